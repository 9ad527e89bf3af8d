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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::printed) struct Title {
    /// Those that are not a page's number, nor a size such as 9x9.
    pub numbers: Vec<u64>,
    /// In lower case, without the words for a puzzle or a solution: "easy".
    pub words: Vec<String>,
    pub names_a_grid: bool,
    pub names_a_solution: bool,
}

impl Title {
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
                title.numbers.extend((!is_page).then_some(u64::from(number)));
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
