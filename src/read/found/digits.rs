//! Finds the places in prose or code where digits follow each other as a Sudoku's do.
//!
//! Whatever the layout, a 9x9's givens fall into about nine runs with no repeat, and few different
//! words stand among them, such as `null` or the keys of a cell.

use std::ops::Range;

use super::FEWEST_GIVENS;
use crate::read::shape::{CLASSIC, FEWEST_CELLS};

/// Labels and slips add some runs to the nine rows.
const RUNS: usize = 13;
const MOST_WORDS: u32 = 10;
/// How much text on either side of a place holds its whole grid.
const REACH: usize = 1200;

pub(super) struct LikelyPlace {
    pub around: Range<usize>,
    /// Its digits are those of a 4x4 or a 6x6.
    pub is_small: bool,
}

pub(super) fn places(text: &[u8]) -> impl Iterator<Item = LikelyPlace> {
    let (mut stretch, mut at) = (DigitStretch::default(), 0);
    std::iter::from_fn(move || {
        while let Some(digit) = next_digit(text, at) {
            let start =
                digit - text[at..digit].iter().rev().take_while(|&&it| is_in_word(it)).count();
            let end = digit + text[digit..].iter().take_while(|&&it| is_in_word(it)).count();
            stretch.pass(&text[at..start]);
            at = end;
            if let Some(is_small) = stretch.add(&text[start..end]) {
                let line = memchr::memrchr(
                    b'\n',
                    &text[start.saturating_sub(2 * REACH)..start.saturating_sub(REACH)],
                );
                let from = line.map_or(start.saturating_sub(REACH), |it| {
                    start.saturating_sub(2 * REACH) + it + 1
                });
                if !is_small {
                    (stretch, at) = (DigitStretch::default(), text.len().min(end + REACH / 2));
                }
                return Some(LikelyPlace { around: from..text.len().min(end + REACH), is_small });
            }
        }
        None
    })
}

#[inline]
fn is_in_word(byte: u8) -> bool {
    const IS_IN_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < 128 {
            table[byte] = (byte as u8).is_ascii_alphanumeric() || matches!(byte as u8, b'_' | b'.');
            byte += 1;
        }
        table
    };
    IS_IN_WORD[usize::from(byte)]
}

fn next_digit(text: &[u8], from: usize) -> Option<usize> {
    // With no early exit inside a chunk, the compiler tests all its bytes at once.
    let has_digit =
        |chunk: &[u8; 16]| chunk.iter().fold(false, |has, byte| has | byte.is_ascii_digit());
    let skipped =
        from + 16 * text[from..].as_chunks().0.iter().take_while(|it| !has_digit(it)).count();
    Some(skipped + text[skipped..].iter().position(u8::is_ascii_digit)?)
}

/// Digits of which none repeats.
#[derive(Clone, Copy, Default)]
struct DigitRun {
    /// A bit for each digit.
    digits: u16,
    cells: u16,
    /// How many of its cells are words by themselves.
    lone: u16,
}

#[derive(Default)]
struct DigitStretch {
    /// A bit for each word's hash.
    words: u64,
    /// The latest runs, in a ring.
    runs: [DigitRun; RUNS],
    latest: usize,
    cells: usize,
}

impl DigitStretch {
    /// Goes past text with no digits.
    fn pass(&mut self, gap: &[u8]) {
        let mut words = gap
            .split(|&byte| !is_in_word(byte))
            .filter(|it| it.len() > 1 && it[0].is_ascii_alphabetic());
        while self.cells > 0
            && let Some(word) = words.next()
        {
            self.add_word(word);
        }
    }

    fn add_word(&mut self, word: &[u8]) {
        // `r1c1` and `r1c2` are one word, and `100` and `200` are two.
        let is_label = word.len() <= 8 && word[0].is_ascii_alphabetic();
        let bytes = word.iter().filter(|it| !is_label || !it.is_ascii_digit());
        self.words |= 1
            << (bytes.fold(0_u32, |hash, &it| (hash ^ u32::from(it)).wrapping_mul(0x9e37_79b9))
                >> 26);
        if self.words.count_ones() > MOST_WORDS {
            *self = Self::default();
        }
    }

    /// Adds a word with a digit in it. If that completes a likely grid, says whether it is small.
    fn add(&mut self, word: &[u8]) -> Option<bool> {
        if !is_cells(word) {
            if self.cells > 0 {
                self.add_word(word);
            }
            return None;
        }
        let (cells, is_lone) = (if word.len() == 2 { b"0" } else { word }, word.len() <= 2);
        for &byte in cells {
            let bit = if matches!(byte, b'1'..=b'9') { 1 << (byte - b'1') } else { 0 };
            if self.runs[self.latest].digits & bit != 0 {
                self.latest = (self.latest + 1) % RUNS;
                self.runs[self.latest] = DigitRun::default();
            }
            let DigitRun { digits, cells, lone } = &mut self.runs[self.latest];
            (*digits, *cells, *lone) = (
                *digits | bit,
                cells.saturating_add(1),
                lone.saturating_add((is_lone && bit != 0).into()),
            );
        }
        self.cells += cells.len();
        (self.cells >= 16).then(|| self.likely_grid())?
    }

    fn likely_grid(&self) -> Option<bool> {
        let sum = |part: fn(&DigitRun) -> u32| self.runs.iter().map(part).sum::<u32>() as usize;
        let (givens, cells) = (sum(|it| it.digits.count_ones()), sum(|it| it.cells.into()));
        let digits = self.runs.iter().fold(0, |all, run| all | run.digits);
        let is_long = cells >= CLASSIC * (CLASSIC - 1) || sum(|it| it.lone.into()) >= FEWEST_GIVENS;
        if digits.count_ones() as usize >= CLASSIC - 2 {
            return (is_long && givens > FEWEST_CELLS).then_some(false);
        }
        let is_small = digits < 1 << 6
            && digits.count_ones() >= 3
            && self.runs.iter().any(|run| run.digits.count_ones() > 2);
        // Such digits may also be the start of a 9x9, so they count only as the cells go by.
        (is_small && self.cells == cells && matches!(cells, 16 | 36)).then_some(true)
    }
}

/// Whether a word is one cell, or a box's, a row's or a grid's cells in a run.
fn is_cells(word: &[u8]) -> bool {
    let letters = word.iter().filter(|it| it.is_ascii_alphabetic() && !b"xX".contains(it)).count();
    let is_decimal = || word.contains(&b'0') && word.contains(&b'.');
    match word.len() {
        1 => true,
        2 => (&b"10"[..]..=b"25").contains(&word) && word[1].is_ascii_digit(),
        _ if word.starts_with(b"0x") || is_decimal() => false,
        3 | 4 | 6 | 8 | 9 => letters == 0,
        16 => letters == 0 || word.contains(&b'.') && !word.iter().any(u8::is_ascii_lowercase),
        length => length >= 36 && (letters <= 2 || length >= 144 && letters * 2 < length),
    }
}

#[cfg(test)]
mod tests {
    use super::super::may_show_sudoku;
    use crate::model::BoxShape;
    use crate::samples::{punch, solved};

    #[test]
    fn a_grid_is_noticed_in_any_layout_and_anywhere_in_a_program() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let code = |lines: usize| {
            (0..lines)
                .map(|at| format!("let name{at} = call(other{at}, {at});\n"))
                .collect::<String>()
        };
        for round in 0..300 {
            let solution = solved(BoxShape::CLASSIC, rng);
            let grid = punch(&solution, [22, 36, 81][round % 3], rng);
            let blank = rng.choice(["0", ".", "_"]).unwrap();
            let (open, cell, row, close, blank) = [
                ("\"", "", "", "\"", blank),
                ("\"\"\"\n", "", "\n", "\n\"\"\"", blank),
                ("\n", " ", "\n", "\n", blank),
                ("[[", ", ", "],\n    [", "]]", rng.choice(["0", "null", "None"]).unwrap()),
                ("[", ",", ",", "]", "0"),
            ][round % 5];
            let written =
                |&value: &u8| if value == 0 { blank.to_owned() } else { value.to_string() };
            let rows: Vec<_> = grid
                .chunks(9)
                .map(|it| it.iter().map(written).collect::<Vec<_>>().join(cell))
                .collect();
            let (above, below) = (code(rng.usize(5..300)), code(50));
            assert!(!may_show_sudoku([above.as_str(), &below].concat().as_bytes()));
            let text = format!("{above}level = {open}{}{close};\n{below}", rows.join(row));
            assert!(may_show_sudoku(text.as_bytes()), "{}", rows.join(row));
        }
    }
}
