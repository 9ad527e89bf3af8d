//! Whether a file that was found in a folder has anything to do with Sudoku.
//!
//! A file that is named is taken to hold Sudokus. One that is found must show one, whole or
//! plainly damaged, before anything in it is reported.

use memchr::memmem;

use super::shape::{CLASSIC, Expected, FEWEST_CELLS, is_sudoku};
use super::text::field;
use crate::io::input::ReadOptions;
use crate::io::pieces::Proof;
use crate::model::{BLANK, Entry, Record, Source};

/// What a text is about, as far as its words show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Other,
    /// It speaks of boards or solutions, so sixteen small numbers may be a grid.
    Boards,
    /// It speaks of Sudokus or puzzles, or has hardly any words, so any grid at all may be one.
    Sudoku,
}

fn subject(text: &[u8]) -> Subject {
    /// Enough to tell words from data.
    const START: usize = 4096;
    let has =
        |words: &[&str]| words.iter().any(|word| memmem::find(text, word.as_bytes()).is_some());
    let start = &text[..text.len().min(START)];
    let letters = start.iter().filter(|byte| byte.is_ascii_lowercase()).count();
    if letters * 16 <= start.len() || has(&["udoku", "UDOKU", "uzzle", "quizzes"]) {
        Subject::Sudoku
    } else if has(&["oard", "olution"]) {
        Subject::Boards
    } else {
        Subject::Other
    }
}

/// The test that one record of a file must pass. `head` is empty unless the file is text.
pub(super) fn proof(head: &[u8], options: &ReadOptions) -> Proof {
    let (subject, is_text) = (subject(head), !head.is_empty());
    let least = if subject == Subject::Other { CLASSIC } else { 0 };
    let has_own_rules = options.variants.is_empty();
    Box::new(move |record: &Record| {
        let shows = |entry: &Entry| {
            has_own_rules && !entry.puzzle.rules.is_empty()
                || has_sudoku(entry) && entry.puzzle.layout.size() >= least
                || subject == Subject::Sudoku && is_text && is_all_digits(entry)
        };
        record
            .entry
            .as_ref()
            .is_ok_and(|it| if it.has_unread_grid() { !is_text } else { shows(it) })
            || matches!(&record.source, Source::Text(excerpt) if shows_sudoku(&excerpt.text, least))
    })
}

fn has_sudoku(entry: &Entry) -> bool {
    let size = entry.puzzle.layout.size();
    let answer = entry.answer.as_ref().and_then(|it| it.attempt.as_ref().ok()).map(|it| &it.values);
    answer
        .into_iter()
        .chain([&entry.puzzle.givens])
        .any(|it| it.len() != size * size || is_sudoku(it, size))
}

/// Whether a grid is written as a Sudoku is, however wrong it may be.
fn is_all_digits(entry: &Entry) -> bool {
    let size = entry.puzzle.layout.size();
    let has_highest = entry.puzzle.givens.iter().any(|&it| it != BLANK && usize::from(it) == size);
    entry.strays.is_empty() && (size == CLASSIC || size < CLASSIC && has_highest)
}

/// Whether some text has a real grid of at least this size.
pub(super) fn shows_sudoku(text: &[u8], least: usize) -> bool {
    let look = field::look(text, &Expected::default());
    look.is_real && look.size >= least
}

/// A quick test that most prose and code fails, and that any text passes if [`proof`] could.
pub(super) fn may_show_sudoku(text: &[u8]) -> bool {
    let mut stretch = Stretch::default();
    let (mut at, mut has_small_grid) = (0, false);
    while let Some(digit) = next_digit(text, at) {
        let start = digit - text[at..digit].iter().rev().take_while(|&&it| is_in_word(it)).count();
        let end = digit + text[digit..].iter().take_while(|&&it| is_in_word(it)).count();
        stretch.pass(&text[at..start]);
        stretch.add(&text[start..end]);
        if stretch.givens >= FEWEST_CELLS && stretch.digits.count_ones() as usize >= CLASSIC - 2 {
            return true;
        }
        has_small_grid |= stretch.cells >= 16 && stretch.digits.count_ones() >= 3;
        at = end;
    }
    subject(text) >= if has_small_grid { Subject::Boards } else { Subject::Sudoku }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.'
}

fn next_digit(text: &[u8], from: usize) -> Option<usize> {
    // With no early exit inside a chunk, the compiler tests all its bytes at once.
    let has_digit =
        |chunk: &[u8; 32]| chunk.iter().fold(false, |has, byte| has | byte.is_ascii_digit());
    let skipped =
        from + 32 * text[from..].as_chunks().0.iter().take_while(|it| !has_digit(it)).count();
    Some(skipped + text[skipped..].iter().position(u8::is_ascii_digit)?)
}

/// Digits with only a few different words among them, such as `null` or the keys of a cell.
#[derive(Default)]
struct Stretch {
    /// A bit for each word's hash, and for each digit but 0.
    words: u64,
    digits: u16,
    cells: usize,
    givens: usize,
}

impl Stretch {
    const MOST_WORDS: u32 = 10;

    /// Goes past text with no digits.
    fn pass(&mut self, gap: &[u8]) {
        for word in gap
            .rsplit(|&byte| !is_in_word(byte))
            .filter(|it| it.len() > 1 && it[0].is_ascii_alphabetic())
        {
            if self.cells == 0 || !self.add_word(word) {
                break;
            }
        }
    }

    /// Says whether the stretch goes on.
    fn add_word(&mut self, word: &[u8]) -> bool {
        // `r1c1` and `r1c2` are one word.
        let letters = word.iter().filter(|it| !it.is_ascii_digit());
        self.words |= 1
            << (letters.fold(0_u32, |hash, &it| (hash ^ u32::from(it)).wrapping_mul(0x9e37_79b9))
                >> 26);
        let goes_on = self.words.count_ones() <= Self::MOST_WORDS;
        if !goes_on {
            *self = Self::default();
        }
        goes_on
    }

    /// Adds a word with a digit in it.
    fn add(&mut self, word: &[u8]) {
        let is_cell = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'_');
        let is_number = word.iter().all(is_cell) && (word.len() != 2 || word <= &b"25"[..]);
        let is_run = word.len() >= CLASSIC
            && word[0] != b'_'
            && !word.starts_with(b"0x")
            && word.iter().filter(|it| !it.is_ascii_alphabetic() || b"xX".contains(it)).count() * 2
                > word.len();
        if !is_number && !is_run {
            self.add_word(word);
            return;
        }
        for &byte in word {
            self.cells += 1;
            if let b'1'..=b'9' = byte {
                self.givens += 1;
                self.digits |= 1 << (byte - b'0');
            }
        }
    }
}
