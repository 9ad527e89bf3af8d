//! An answer given cell by cell: `r3c4=7`, `(3, 4): 7`, `put 7 in row 3, column 4`.

use std::ops::Range;

use super::words::{is_among, words};
use crate::model::{Attempt, BLANK, Entry, OUT_OF_RANGE, Stray};

/// How far before a cell's name the words that belong to its move are looked for.
const REACH: usize = 24;

pub(super) struct Move {
    pub row: usize,
    pub column: usize,
    pub digit: usize,
    pub span: Range<usize>,
}

/// The moves in part of a text, in order.
pub(super) fn all(text: &[u8], within: Range<usize>) -> Vec<Move> {
    let text = &text[..within.end];
    let starts = memchr::memchr3_iter(b'r', b'R', b'(', &text[within.start..]);
    starts.filter_map(|at| move_at(text, within.start, within.start + at)).collect()
}

/// A grid after some moves, of which the later replace the earlier.
pub(super) fn played(moves: &[Move], mut grid: Attempt, puzzle: &Entry) -> Result<Attempt, String> {
    let layout = &puzzle.puzzle.layout;
    let counts_from_zero = moves.iter().any(|it| it.row == 0 || it.column == 0)
        && moves.iter().all(|it| it.row < layout.rows() && it.column < layout.columns());
    let first = usize::from(!counts_from_zero);
    let mut written = vec![None; grid.values.len()];
    for &Move { row, column, digit, .. } in moves {
        let (down, across) = (row.wrapping_sub(first), column.wrapping_sub(first));
        let is_inside = down < layout.rows() && across < layout.columns();
        if !is_inside || layout.is_hole(down * layout.columns() + across) {
            return Err(format!(
                "the answer fills r{row}c{column}, which the puzzle does not have"
            ));
        }
        written[down * layout.columns() + across] = Some(digit);
    }
    grid.strays.retain(|stray| written[stray.cell].is_none());
    for (cell, digit) in written.into_iter().enumerate() {
        match digit {
            Some(0) => grid.values[cell] = BLANK,
            Some(digit) if digit <= layout.size() => grid.values[cell] = digit as u8,
            Some(digit) => {
                grid.values[cell] = OUT_OF_RANGE;
                grid.strays.push(Stray { cell, text: digit.to_string() });
            }
            None => {}
        }
    }
    Ok(grid)
}

fn move_at(text: &[u8], floor: usize, start: usize) -> Option<Move> {
    let before = &text[start.saturating_sub(REACH).max(floor)..start];
    let is_in_word =
        before.last().is_some_and(u8::is_ascii_alphabetic) && !before.ends_with(b"\\n");
    if is_in_word && text[start] != b'(' {
        return None;
    }
    let mut rest = Rest(&text[start..]);
    let (row, column) = rest.cell()?;
    let digit = rest.clone().digit_after();
    let (digit, rest) = digit.or_else(|| Some((digit_before(before)?, rest)))?;
    let is_supposed = last_words(before).take(2).any(|word| {
        is_among(
            &word.to_ascii_lowercase(),
            &["if", "suppose", "assume", "assuming", "not", "whether"],
        )
    });
    let is_ruled_out = rest.clone().any_of(&["would", "is impossible", "is not", "fails"]);
    let span = start..text.len() - rest.0.len();
    (!is_supposed && !is_ruled_out).then_some(Move { row, column, digit, span })
}

/// The words of the sentence so far, last first.
fn last_words(before: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(before.rsplit(|byte| b".,:;\n".contains(byte)).next().unwrap_or_default()).rev()
}

/// The 7 of "place 7 in".
fn digit_before(before: &[u8]) -> Option<usize> {
    let before = before.trim_ascii_end();
    let before = before.strip_suffix(b"cell").unwrap_or(before).trim_ascii_end();
    let before =
        [" in", " at", " into"].iter().find_map(|it| before.strip_suffix(it.as_bytes()))?;
    let length = before.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (before, digit) = before.split_at(before.len() - length);
    let verb = last_words(before).find(|word| *word != b"a")?.to_ascii_lowercase();
    Rest(digit).number().filter(|_| is_among(&verb, &["place", "put", "write", "enter", "fill"]))
}

/// The text that is still to be read.
#[derive(Clone)]
struct Rest<'a>(&'a [u8]);

impl Rest<'_> {
    /// Passes over a few spaces, quotes and marks of emphasis.
    fn skip_padding(&mut self) {
        let padding = self.0.iter().take(16).take_while(|byte| b" \t\"'*`$\\".contains(byte));
        self.0 = &self.0[padding.count()..];
    }

    fn any_of(&mut self, words: &[&str]) -> bool {
        self.skip_padding();
        let starts = |word: &&&str| {
            self.0.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        };
        words.iter().find(starts).map(|word| self.0 = &self.0[word.len()..]).is_some()
    }

    fn expect(&mut self, words: &[&str]) -> Option<()> {
        self.any_of(words).then_some(())
    }

    /// A comma, and the line break that follows it in printed JSON.
    fn skip_comma(&mut self) {
        if self.any_of(&[","]) {
            self.any_of(&["\n", "\r\n"]);
        }
    }

    fn number(&mut self) -> Option<usize> {
        self.skip_padding();
        let length = self.0.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        (length > 0).then(|| digits.iter().fold(0, |sum, it| sum * 10 + usize::from(it - b'0')))
    }

    fn named_number(&mut self, names: &[&str]) -> Option<usize> {
        self.expect(names)?;
        self.any_of(&[":", "="]);
        self.number()
    }

    fn cell(&mut self) -> Option<(usize, usize)> {
        if self.any_of(&["("]) {
            let row = self.number()?;
            let column = self.named_number(&[","])?;
            return self.expect(&[")"]).map(|()| (row, column));
        }
        let row = self.named_number(&["row", "r"])?;
        self.skip_comma();
        Some((row, self.named_number(&["column", "col", "c"])?))
    }

    fn digit_after(mut self) -> Option<(usize, Self)> {
        const LINKS: &[&str] =
            &["->", "=>", ":=", "=", ":", "→", "←", "is", "to", "must be", "should be", "with"];
        self.any_of(&[")"]);
        let digit = if self.any_of(LINKS) {
            self.number()?
        } else {
            self.skip_comma();
            self.named_number(&["value", "val", "digit", "number", "num", "v"])?
        };
        // `r3c4: 2,7` and `r3c4 = 2 or 7` list candidates.
        let is_listed =
            matches!(self.0, [b',' | b'/', b'0'..=b'9', ..]) || self.0.starts_with(b" or ");
        (!is_listed).then_some((digit, self))
    }
}
