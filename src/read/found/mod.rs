//! Whether a file that was found in a folder has anything to do with Sudoku.
//!
//! A file that is named is taken to hold Sudokus. One that is found must show one before anything
//! in it is reported. The less its words speak of Sudoku, the plainer that one must be.

mod digits;

use std::cell::LazyCell;

use memchr::memmem;

use super::shape::{CLASSIC, Expected, LONGER_THAN_A_ROW, SLIPS, is_sudoku, repeats};
use super::text::field;
use crate::io::input::{ReadOptions, limits};
use crate::io::pieces::ShowsSudoku;
use crate::model::{BLANK, Entry, Record, Source};
use crate::setters;

/// Enough of a text to tell words from data.
const START: usize = 4096;
/// A text with so many likely places, and no Sudoku in any, is a table of other numbers.
const MOST_PLACES: usize = 12;
/// No 9x9 with one solution has fewer.
const FEWEST_GIVENS: usize = 17;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// Only a whole Sudoku with hardly a slip counts, and no small one.
    Other,
    /// It speaks of boards or solutions, or has hardly any words. Small and damaged grids count.
    Grids,
    /// It speaks of Sudokus or puzzles, or is a few lines of digits. Any grid counts, however wrong.
    Sudoku,
}

fn has_few_words(text: &[u8]) -> bool {
    let start = &text[..text.len().min(START)];
    let count = |is_one: fn(&u8) -> bool| start.iter().filter(|byte| is_one(byte)).count();
    let letters = match start.is_ascii() {
        true => count(u8::is_ascii_alphabetic),
        false => String::from_utf8_lossy(start).matches(char::is_alphabetic).map(str::len).sum(),
    };
    // A large grid has letters for digits, and its blanks show it.
    letters * 8 <= start.len() || count(|it| b"._".contains(it)) * 4 >= start.len()
}

fn speaks_of_sudoku(text: &[u8]) -> bool {
    let text = &text[..text.len().min(limits::HEAD)];
    let mut lines =
        text.split(|&byte| byte == b'\n').filter(|line| !matches!(line, [] | [b'#', ..]));
    let starts_with_id =
        lines.next().is_some_and(|line| setters::is_puzzle(&String::from_utf8_lossy(line)));
    let words = ["udoku", "UDOKU", "uzzle", "UZZLE", "quizzes"];
    starts_with_id || words.iter().any(|word| memmem::find(text, word.as_bytes()).is_some())
}

fn subject(text: &[u8]) -> Subject {
    let text = &text[..text.len().min(limits::HEAD)];
    let starts_word =
        |at: usize| at == 0 || !text[at - 1].is_ascii_lowercase() || text[at].is_ascii_uppercase();
    let has = |word: &&str| memmem::find_iter(text, word).any(starts_word);
    if speaks_of_sudoku(text) || text.len() < START && has_few_words(text) {
        Subject::Sudoku
    } else if has_few_words(text) || ["board", "Board", "solution", "Solution"].iter().any(has) {
        Subject::Grids
    } else {
        Subject::Other
    }
}

/// A quick test that most prose and code fails, so that it need not be read.
pub(super) fn may_show_sudoku(text: &[u8]) -> bool {
    let count = |around: &[u8], mark: &str| memmem::find_iter(around, mark).count();
    // An object for each cell takes more room than is looked at.
    let has_objects =
        |around: &[u8]| count(around, "},") >= CLASSIC && count(around, ":") >= 2 * CLASSIC;
    let allows_small = LazyCell::new(|| subject(text) != Subject::Other);
    let places = digits::places(text).filter(|it| !it.is_small || *allows_small);
    speaks_of_sudoku(text)
        || has_few_words(text) && (text.len() < START || shows_sudoku(&text[..START]))
        || places
            .map(|it| &text[it.around])
            .take(MOST_PLACES)
            .any(|it| has_objects(it) || shows_sudoku(it))
}

/// The test that one record of a file must pass. `head` is empty unless the file is text.
pub(super) fn proof(head: &[u8], options: &ReadOptions) -> ShowsSudoku {
    let (is_text, has_own_rules) = (!head.is_empty(), options.variants.is_empty());
    let subject = if is_text { subject(head) } else { Subject::Grids };
    Box::new(move |record: &Record| {
        let shows = |entry: &Entry| match subject {
            Subject::Other => has_grid(entry, is_plain_sudoku),
            Subject::Grids => has_grid(entry, is_sudoku),
            Subject::Sudoku => {
                has_grid(entry, is_sudoku)
                    || is_all_digits(entry, &record.source)
                    || has_own_rules && !entry.puzzle.rules.is_empty()
            }
        };
        let is_refused = record
            .entry
            .as_ref()
            .is_ok_and(|it| it.not_read().is_some_and(|why| !why.advice().is_empty()));
        let has_damaged = || matches!(&record.source, Source::Text(it) if shows_sudoku(&it.text));
        record
            .entry
            .as_ref()
            .is_ok_and(|it| if it.has_unread_grid() { !is_text } else { shows(it) })
            || (subject == Subject::Sudoku || is_refused) && has_damaged()
            || subject == Subject::Sudoku
                && record.entry.is_err()
                && is_start_of_sudoku(&record.source)
            || subject == Subject::Grids && record.entry.is_err() && has_damaged()
    })
}

/// Whether some text is nothing but the first rows of a 9x9 puzzle, as a file that was cut off is.
fn is_start_of_sudoku(source: &Source) -> bool {
    let Source::Text(excerpt) = source else { return false };
    let cells = excerpt.text.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.');
    let values: Vec<u8> = cells.map(|byte| byte.saturating_sub(b'0')).collect();
    let givens = values.iter().filter(|&&it| it != BLANK).count();
    (LONGER_THAN_A_ROW..CLASSIC * CLASSIC).contains(&values.len())
        && !excerpt.text.iter().any(u8::is_ascii_alphabetic)
        && givens >= CLASSIC
        && repeats(&values, CLASSIC) == 0
}

fn has_grid(entry: &Entry, is_real: fn(&[u8], usize) -> bool) -> bool {
    let size = entry.puzzle.layout.size();
    let answer = entry.answer.as_ref().and_then(|it| it.attempt.as_ref().ok()).map(|it| &it.values);
    answer
        .into_iter()
        .chain([&entry.puzzle.givens])
        .any(|it| it.len() != size * size || is_real(it, size))
}

fn is_plain_sudoku(values: &[u8], size: usize) -> bool {
    let givens = values.iter().filter(|&&it| it != BLANK).count();
    size >= CLASSIC
        && givens >= FEWEST_GIVENS
        && is_sudoku(values, size)
        && repeats(values, size) <= 2 * SLIPS
}

/// Whether a grid is written as a Sudoku is, however wrong it may be.
fn is_all_digits(entry: &Entry, source: &Source) -> bool {
    let size = entry.puzzle.layout.size();
    let has_highest = entry.puzzle.givens.iter().any(|&it| usize::from(it) == size);
    // A small matrix of other numbers has zeros where a puzzle may have dots.
    let has_dots = || {
        let is_dotted = |text: &[u8]| memchr::memchr_iter(b'.', text).count() >= size * size / 2;
        entry.puzzle.given_cells().next().is_some()
            && matches!(source, Source::Text(it) if is_dotted(&it.text) && memmem::find(&it.text, b"..").is_some())
    };
    entry.strays.is_empty() && (size == CLASSIC || size < CLASSIC && (has_highest || has_dots()))
}

/// Whether some text has a real grid, whole or damaged.
pub(super) fn shows_sudoku(text: &[u8]) -> bool {
    field::look(text, &Expected::default()).is_real
}
