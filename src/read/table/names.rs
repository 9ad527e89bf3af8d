//! What a column's name hints at, and finding a column by the name that the user gave.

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
pub enum Hint {
    Puzzle,
    Answer,
}

/// Names that mean the role even where the content does not bear them out.
const SURELY_PUZZLE: [&str; 4] = ["puzzle", "quiz", "quizze", "question"];
const SURELY_ANSWER: [&str; 7] =
    ["solution", "answer", "prediction", "response", "completion", "generation", "assistant"];

const MAYBE_PUZZLE: [&str; 14] = [
    "sudoku", "grid", "board", "input", "prompt", "problem", "given", "clue", "initial", "mission",
    "unsolved", "user", "feature", "x",
];
const MAYBE_ANSWER: [&str; 13] = [
    "solved", "reply", "replie", "expected", "sol", "label", "target", "output", "pred", "truth",
    "key", "attempt", "y",
];

fn is_among(word: &str, words: &[&str]) -> bool {
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    words.iter().any(|known| singular.eq_ignore_ascii_case(known))
}

/// The words of `ground_truth` or `solvedBoard`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in name.split(|char: char| !char.is_ascii_alphabetic()) {
        while !rest.is_empty() {
            let is_hump =
                |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let end = rest.as_bytes().windows(2).position(is_hump).map_or(rest.len(), |at| at + 1);
            words.push(&rest[..end]);
            rest = &rest[end..];
        }
    }
    words
}

/// The innermost part of a dotted name counts first, and `solved_board` is an answer.
pub fn hint(name: &str) -> Option<Hint> {
    let mut hint = None;
    for words in name.rsplit('.').map(words) {
        let has = |known: &[&str]| words.iter().any(|word| is_among(word, known));
        if has(&SURELY_ANSWER) || has(&MAYBE_ANSWER) {
            return Some(Hint::Answer);
        } else if has(&SURELY_PUZZLE) {
            return Some(Hint::Puzzle);
        } else if has(&MAYBE_PUZZLE) {
            hint = Some(Hint::Puzzle);
        }
    }
    hint
}

/// The role of a column that is called just `puzzle`, `answer` or the like.
pub fn sure_hint(name: &str) -> Option<Hint> {
    let last = name.trim_end_matches(".content").rsplit('.').next().unwrap_or(name);
    let puzzle = is_among(last, &SURELY_PUZZLE).then_some(Hint::Puzzle);
    puzzle.or(is_among(last, &SURELY_ANSWER).then_some(Hint::Answer))
}

pub fn means_one_grid(name: &str) -> bool {
    ["board", "grid", "puzzle", "sudoku"].iter().any(|word| is_called(name, word))
}

/// What is left of `easy_solution2` without the words that give its role.
pub fn stem(name: &str) -> String {
    let own = words(name).into_iter().filter(|word| hint(word).is_none()).map(str::to_lowercase);
    own.chain(name.matches(char::is_numeric).map(str::to_owned)).collect()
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
