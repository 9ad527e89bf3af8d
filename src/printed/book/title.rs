//! What a grid's printed title says.

/// Words for a solution, in the languages that most books are in.
const SOLUTION_WORDS: [&str; 16] = [
    "solution",
    "answer",
    "solved",
    "key",
    "lösung",
    "loesung",
    "solución",
    "solucion",
    "soluzion",
    "solução",
    "oplossing",
    "lösning",
    "rozwiązani",
    "решени",
    "解答",
    "答",
];
const PUZZLE_WORDS: [&str; 11] =
    ["puzzle", "sudoku", "grid", "game", "no", "nr", "n", "nº", "number", "grille", "rätsel"];
const PAGE_WORDS: [&str; 6] = ["page", "p", "pg", "seite", "página", "pagina"];
/// A number before one of these, or after one of the next, measures something.
const UNITS: [&str; 15] = [
    "point", "pt", "punkte", "punto", "ponto", "minute", "min", "second", "sec", "clue", "given",
    "hint", "star", "digit", "puzzle",
];
const MEASURES: [&str; 11] = [
    "point",
    "score",
    "seed",
    "rating",
    "difficulty",
    "clue",
    "given",
    "time",
    "copyright",
    "of",
    "volume",
];
/// Beside a rule's name, these say nothing about it.
const GRADES: [&str; 16] = [
    "very",
    "easy",
    "medium",
    "moderate",
    "hard",
    "difficult",
    "tough",
    "expert",
    "evil",
    "gentle",
    "fiendish",
    "extreme",
    "beginner",
    "level",
    "volume",
    "book",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::printed) struct Title {
    /// Those that are not a page's number, a size such as 9x9 or a measure such as 25 points.
    pub numbers: Vec<u64>,
    /// In lower case, without the words for a puzzle or a solution: "easy".
    pub words: Vec<String>,
    pub names_a_grid: bool,
    pub names_a_solution: bool,
}

fn is_among(list: &[&str], word: &str) -> bool {
    list.contains(&word.trim_end_matches('s'))
}

impl Title {
    /// Longer text is prose.
    pub(in crate::printed) const MOST_WORDS: usize = 7;

    /// Whether it is nothing but a number, as a page has.
    #[cfg(feature = "pdf")]
    pub(in crate::printed) fn is_bare(&self) -> bool {
        self.numbers.len() == 1 && !self.names_a_grid && self.words.iter().all(|it| it == "of")
    }

    pub(in crate::printed) fn is_heading_with(&self, words: &[&str]) -> bool {
        self.words.len() < Self::MOST_WORDS && self.words.iter().any(|it| words.contains(&&**it))
    }

    /// A heading without its number and its grade, so that "No. 3: Killer, hard" is "Killer".
    /// Prose stays as it is, but for a hint.
    pub(in crate::printed) fn without_numbering(text: &str) -> String {
        let words = || text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        if words().next().is_some_and(|it| is_among(&["hint", "tip"], &it.to_lowercase())) {
            return String::new();
        } else if words().count() > Self::MOST_WORDS || text.ends_with('.') {
            return text.to_owned();
        }
        let is_kept = |word: &&str| {
            let word = word.to_lowercase();
            let is_numbering = word.starts_with(|it: char| it.is_ascii_digit())
                || [&PUZZLE_WORDS[..], &SOLUTION_WORDS, &GRADES, &UNITS]
                    .iter()
                    .any(|it| is_among(it, &word));
            word == "sudoku" || !is_numbering
        };
        words().filter(is_kept).collect::<Vec<_>>().join(" ")
    }

    pub(in crate::printed) fn of(text: &str) -> Self {
        let letters: Vec<char> = text.to_lowercase().chars().collect();
        let kind = |it: &char| (it.is_ascii_digit(), it.is_alphabetic() || *it == '×');
        let runs =
            letters.chunk_by(|a, b| kind(a) == kind(b)).filter(|it| kind(&it[0]) != (false, false));
        let tokens: Vec<String> = runs.map(|it| it.iter().collect()).collect();
        let token = |at: usize| tokens.get(at).map_or("", String::as_str);
        let is_size = |at: usize| {
            matches!(token(at), "x" | "×") && token(at.wrapping_sub(1)) == token(at + 1)
        };
        let mut title = Self { names_a_grid: text.contains(['#', '№']), ..Self::default() };
        let mut cites_a_page = false;
        for (at, word) in tokens.iter().enumerate() {
            let before = at.wrapping_sub(1);
            if is_size(before) || is_size(at) || is_size(at + 1) {
                continue;
            }
            if let Ok(number) = word.parse::<u32>() {
                let is_page = PAGE_WORDS.contains(&token(before));
                cites_a_page |= is_page;
                // In "Puzzle 3, clues: 28" the word goes with the second number.
                let has_own_number = token(at + 2).parse::<u32>().is_ok();
                let is_measure = is_among(&MEASURES, token(before))
                    && !(token(before) == "of" && title.numbers.is_empty())
                    || is_among(&UNITS, token(at + 1)) && !has_own_number;
                title.numbers.extend((!is_page && !is_measure).then_some(u64::from(number)));
            } else if SOLUTION_WORDS.iter().any(|it| word.starts_with(it)) {
                (title.names_a_grid, title.names_a_solution) = (true, true);
            } else if PUZZLE_WORDS.contains(&word.trim_end_matches('s')) {
                title.names_a_grid = true;
            } else {
                title.words.push(word.clone());
            }
        }
        // "Puzzle 4 (solution on page 90)" is a puzzle.
        title.names_a_solution &= !cites_a_page;
        title
    }
}
