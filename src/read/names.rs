//! What a name says of a role, and finding a column by the name that the user gave.

use crate::io::input::InputError;
use crate::model::{Advice, Message, OptionName};

/// Leaves it to the user which of some columns holds the answers.
pub fn choose_answer(cause: String, labels: &[String]) -> InputError {
    let names = labels.iter().map(|label| label.trim_matches('`').to_owned());
    let message = Message::new(cause)
        .advising(Advice::choose(OptionName::AnswerColumn, names, "names the answers"))
        .advising(Advice::set(OptionName::AnswerColumn, "none", "checks the puzzles alone"));
    InputError::new(message)
}

/// Leaves it to the user which of some columns holds the puzzles.
pub fn choose_puzzle(cause: String, labels: &[String]) -> InputError {
    let names = labels.iter().map(|label| label.trim_matches('`').to_owned());
    let advice = Advice::choose(OptionName::PuzzleColumn, names, "names the puzzles");
    InputError::new(Message::new(cause).advising(advice))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    Answer,
}

/// Words that mean the role even where the content does not bear them out.
const SURELY_PUZZLE: &str = "puzzle quiz quizze question";
const SURELY_ANSWER: &str = "solution answer prediction response completion generation assistant \
                             reply replie loesung solucion solucao soluzione";
/// Words for a grid, whatever its role.
const GRID: &str = "sudoku grid board";
const MAYBE_PUZZLE: &str =
    "input prompt problem given clue initial mission unsolved user feature start starting original";
const MAYBE_ANSWER: &str =
    "expected sol soln label target output pred truth key attempt result end finish";
/// These say what a grid is like, where the others say that it belongs to a puzzle.
const FINISHED: &str = "solved complete completed full filled finished";
pub const LEVELS: &str = "easy medium hard expert extreme evil beginner intermediate advanced";
/// Words that make no difference to which puzzle is meant.
const FILLERS: &str = "a the its this here is and of to for my your model correct final ground \
                       corresponding string str text data content array";

fn is_among(word: &str, words: &str) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    let is_it =
        |known: &[u8]| [word, singular].iter().any(|it| it.as_bytes().eq_ignore_ascii_case(known));
    words.as_bytes().split(|&byte| byte == b' ').any(is_it)
}

/// Whether a name or a line has one of some words, which are parted by spaces.
pub fn has_word(name: &str, known: &str) -> bool {
    words(name).any(|word| is_among(word, known))
}

/// The words of `ground_truth` or `solvedBoard`.
pub fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|char: char| !char.is_alphabetic()).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let is_hump =
                |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let end = rest.as_bytes().windows(2).position(is_hump).map_or(rest.len(), |at| at + 1);
            let word;
            (word, rest) = rest.split_at(end);
            (!word.is_empty()).then_some(word)
        })
    })
}

fn role_of_word(word: &str) -> Option<Role> {
    let is = |lists: [&str; 3]| lists.iter().any(|list| is_among(word, list));
    is([SURELY_ANSWER, MAYBE_ANSWER, FINISHED])
        .then_some(Role::Answer)
        .or_else(|| is([SURELY_PUZZLE, MAYBE_PUZZLE, GRID]).then_some(Role::Puzzle))
}

/// The innermost part of a dotted name counts first, and `solved_board` is an answer.
pub fn role(name: &str) -> Option<Role> {
    let mut role = None;
    for part in name.rsplit('.') {
        let has = |role| words(part).any(|word| role_of_word(word) == Some(role));
        if has(Role::Answer) {
            return Some(Role::Answer);
        } else if has_word(part, SURELY_PUZZLE) {
            return Some(Role::Puzzle);
        } else if has(Role::Puzzle) {
            role = Some(Role::Puzzle);
        }
    }
    let by_letter = |letter, role| has_word(name, letter).then_some(role);
    role.or_else(|| by_letter("y", Role::Answer)).or_else(|| by_letter("x", Role::Puzzle))
}

/// The role of a name that ends in `puzzle`, `answer` or the like.
pub fn sure_role(name: &str) -> Option<Role> {
    let last = words(name.trim_end_matches(".content")).last()?;
    let puzzle = is_among(last, SURELY_PUZZLE).then_some(Role::Puzzle);
    puzzle.or(is_among(last, SURELY_ANSWER).then_some(Role::Answer))
}

/// Whether a column holds a model's thoughts, which may quote any grid or rule.
pub fn is_reasoning(name: &str) -> bool {
    role(name).is_none() && has_word(name, "reasoning thought thinking rationale explanation")
}

/// Whether a column says where a puzzle is from, so that a link in it only repeats that puzzle.
pub fn cites(name: &str) -> bool {
    role(name).is_none() && has_word(name, "origin source url")
}

pub fn is_plural(name: &str) -> bool {
    words(name).last().is_some_and(|word| word.ends_with(['s', 'S']))
}

/// Whether a name says that its value is a grid: `board`, `easyPuzzle`, `solution`.
pub fn says_grid(name: &str) -> bool {
    [GRID, "puzzle solution"].iter().any(|known| has_word(name, known))
}

/// Whether a name is nothing but a word for one grid.
pub fn is_one_grid(name: &str) -> bool {
    GRID.split(' ').chain(["puzzle", "solution", "answer"]).any(|word| is_called(name, word))
}

/// Whether a name only describes a grid, as `solvedBoard` does.
pub fn only_describes(name: &str) -> bool {
    has_word(name, FINISHED) && says_grid(name) && !has_word(name, SURELY_ANSWER)
}

/// Whether two names are those of like things: `level1` and `level2`, or `easy` and `hard`.
pub fn are_siblings(one: &str, other: &str) -> bool {
    let is_level = |name: &str| words(name).count() == 1 && has_word(name, LEVELS);
    let has_number = |name: &str| name.contains(|char: char| char.is_ascii_digit());
    let is_numbered_alike = has_number(one) && has_number(other) && words(one).eq(words(other));
    one != other
        && words(one).next().is_some()
        && (is_numbered_alike || is_level(one) && is_level(other))
}

/// What tells one pair from another: `easy` and `2` in `easy_solution2`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stem {
    pub words: Vec<String>,
    pub number: String,
}

impl Stem {
    pub fn of(name: &str) -> Self {
        let name = &without_times(name);
        let has_role_word = words(name).any(|word| role_of_word(word).is_some());
        let is_own = |word: &&str| {
            let gives_role =
                role_of_word(word).is_some() || !has_role_word && is_among(word, "x y");
            !gives_role && !is_among(word, FILLERS)
        };
        let numbers = name.split(|char: char| !char.is_ascii_digit());
        Self {
            words: words(name).filter(is_own).map(str::to_lowercase).collect(),
            number: numbers.flat_map(|it| it.parse::<u64>()).map(|it| format!("{it} ")).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && self.number.is_empty()
    }
}

/// A label without the time that a log puts before it, or that a solver puts after it.
fn without_times(name: &str) -> String {
    let is_stamp =
        |word: &&str| word.matches([':', '-', '/']).count() > 1 || has_word(word, "info debug");
    let is_end = |word: &&str| {
        word.starts_with('(')
            || has_word(word, "in found after took")
                && word.bytes().all(|it| it.is_ascii_lowercase())
    };
    name.split(' ')
        .skip_while(is_stamp)
        .take_while(|word| !is_end(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether `wanted` is the name in any case, or the end of it after a dot.
pub fn is_called(name: &str, wanted: &str) -> bool {
    if name.strip_suffix(".content").is_some_and(|speaker| is_called(speaker, wanted)) {
        return true;
    }
    let start = name.len().saturating_sub(wanted.len());
    name.split_at_checked(start).is_some_and(|(outer, last)| {
        last.eq_ignore_ascii_case(wanted) && (outer.is_empty() || outer.ends_with('.'))
    })
}

/// The position of the one name that `wanted` means, if any does.
pub fn find(names: &[&str], wanted: &str) -> Result<Option<usize>, InputError> {
    let tests: [fn(&str, &str) -> bool; 2] = [|name, wanted| name == wanted, is_called];
    for test in tests {
        let found: Vec<_> = (0..names.len()).filter(|&at| test(names[at], wanted)).collect();
        match found[..] {
            [] => {}
            [one] => return Ok(Some(one)),
            _ => {
                let all = listed(found.iter().map(|&at| quoted(names[at])));
                let wanted = quoted(wanted);
                return Err(InputError::new(format!(
                    "{wanted} could be any of {all}; give the whole name, or the column's number"
                )));
            }
        }
    }
    Ok(None)
}

pub fn rival_answers(labels: impl IntoIterator<Item = String>) -> InputError {
    let labels: Vec<String> = labels.into_iter().collect();
    choose_answer(format!("{} could each be the answer", listed(labels.clone())), &labels)
}

pub fn not_found(wanted: &str, labels: impl IntoIterator<Item = String>) -> InputError {
    InputError::new(format!("there is no column {}, only {}", quoted(wanted), listed(labels)))
}

/// A user's text, short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// "a, b and c"
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 12;
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > SHOWN + 1 {
        let more = items.drain(SHOWN..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}
