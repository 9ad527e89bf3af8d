//! Whether a word is meant as a grid, told from its length and what it is made of.

use super::find::Hints;
use super::word::{LONGER_THAN_A_ROW, side};
use super::{hodoku, sukaku};
use crate::cells::rounded_to_a_float;
use crate::model::BoxShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Grid,
    /// Cells, but not a square number of them.
    Misfit,
    /// Belongs to one of the variant formats.
    Variant,
    /// What a spreadsheet left of a grid.
    Float,
    /// SudokuWiki's packed candidates.
    Packed,
}

/// What a word is made of.
#[derive(Default)]
struct Census {
    length: usize,
    /// Digits from 1, and stated symbols.
    digits: usize,
    /// Of those, the digits above 4.
    high: usize,
    zeros: usize,
    dots: usize,
    upper: usize,
    lower: usize,
    /// The last letter used, from 1 for `A`, apart from `x`.
    top_letter: usize,
}

impl Census {
    fn of(word: &[u8], hints: &Hints) -> Self {
        let mut census = Self { length: word.len(), ..Self::default() };
        for &byte in word {
            match byte {
                b'0' => census.zeros += 1,
                b'.' => census.dots += 1,
                b'1'..=b'4' => census.digits += 1,
                b'5'..=b'9' => (census.digits, census.high) = (census.digits + 1, census.high + 1),
                _ if hints.is_digit(byte) => census.digits += 1,
                b'x' | b'X' => {}
                // Typed for a zero. The grid is then refused, which is better than not seen.
                b'O' | b'o' if word.len() < 100 && word.len() > 70 => census.zeros += 1,
                b'A'..=b'Z' | b'a'..=b'z' => {
                    census.upper += usize::from(byte.is_ascii_uppercase());
                    census.lower += usize::from(byte.is_ascii_lowercase());
                    census.top_letter = census.top_letter.max(usize::from(byte & 0x1f));
                }
                _ => {}
            }
        }
        census
    }

    fn letters(&self) -> usize {
        self.upper + self.lower
    }

    /// Whether it has nothing but blanks.
    fn is_empty(&self) -> bool {
        self.digits + self.letters() == 0
    }

    /// A line of dashes, stars or underscores is a rule, not an empty grid.
    fn is_rule(&self) -> bool {
        self.is_empty() && self.zeros + self.dots < self.length
    }

    /// Whether the symbols suit a grid of this size, allowing for a few slips.
    fn suits(&self, size: usize) -> bool {
        let slips = self.length / 24 + 1;
        let is_one_case = self.upper.min(self.lower) <= slips;
        let is_lettered = self.digits == 0 && is_one_case && self.top_letter <= size;
        match size {
            4 => self.high + self.letters() <= 2 && self.letters() < self.digits.max(1),
            ..=9 => self.letters() <= slips || is_lettered && size == 9 && self.top_letter > 6,
            _ => {
                is_one_case && (self.digits > self.letters() / 8 || is_lettered || self.dots > size)
            }
        }
    }
}

/// `leads` says that the word is the first on its line, where a broken grid would stand too.
pub(super) fn kind(word: &[u8], leads: bool, hints: &Hints) -> Option<Kind> {
    let length = word.len();
    if length < LONGER_THAN_A_ROW && length != 16 {
        if hints.size == Some(4) && (14..=20).contains(&length) {
            let census = Census::of(word, hints);
            if census.digits >= 4 && census.high + census.letters() == 0 {
                return Some(Kind::Misfit);
            }
        }
        let is_float = leads && word.contains(&b'+');
        return (is_float && rounded_to_a_float(str::from_utf8(word).ok()?).is_some())
            .then_some(Kind::Float);
    }
    if word.starts_with(b"S9B") && length == 165 {
        return Some(Kind::Packed);
    }
    let census = Census::of(word, hints);
    if census.is_rule() {
        return None;
    }
    let is_marked = length == sukaku::LENGTH || hodoku::has_marks(word);
    if is_square_grid(word, &census, leads, hints) || is_marked && census.suits(9) {
        return Some(Kind::Grid);
    }
    (length != 16 && is_misshapen_grid(word, &census, leads, hints)).then_some(Kind::Misfit)
}

/// Later in a line, where ids and hashes stand too, a small grid must have no slip in it.
fn is_square_grid(word: &[u8], census: &Census, leads: bool, hints: &Hints) -> bool {
    let Some(size) = side(word.len()).filter(|&size| census.suits(size)) else { return false };
    let is_boxed = BoxShape::usual(size).is_some() || hints.size == Some(size);
    let is_in_range = |&byte: &u8| !byte.is_ascii_digit() || usize::from(byte - b'0') <= size;
    let is_clean = size >= 9 || census.letters() == 0 && word.iter().all(is_in_range);
    is_boxed && (leads || is_clean && (!census.is_empty() || size == 9))
}

fn is_misshapen_grid(word: &[u8], census: &Census, leads: bool, hints: &Hints) -> bool {
    let length = word.len();
    let is_near = |size: usize| length.abs_diff(size * size) <= size && census.suits(size);
    let is_decimal = census.dots == 1 && word[..3].contains(&b'.') && census.zeros * 4 < length;
    let holds_a_grid =
        |size: usize| size <= 9 && census.digits + census.zeros + census.dots >= size * size;
    if census.is_empty() {
        leads && (is_near(9) || hints.size.is_some_and(is_near))
    } else if census.letters() <= 4 && census.digits > 0 && !is_decimal {
        // Dots that lead to a page number have few digits.
        leads || length >= 50 && census.digits >= 4 || hints.size.is_some_and(is_near)
    } else {
        let is_cut = |size| hints.is_line_file && leads && size > 9 && census.suits(size);
        [9, 12, 16, 25].into_iter().any(is_near) || hints.size.is_some_and(is_cut)
            // A lost line break runs a grid into the word before it.
            || hints.is_line_file && length > 50 && hints.size.is_some_and(holds_a_grid)
    }
}

/// Whether a word could be a row of a 16x16.
pub(super) fn is_row_of_16(word: &[u8], hints: &Hints) -> bool {
    let census = Census::of(word, hints);
    let is_one_case = census.upper.min(census.lower) == 0;
    word.len() == 16 && is_one_case && census.top_letter <= 16 && census.dots > 0
}

/// Whether a word is mostly digits and blanks, and has too many blanks for a hash.
pub(super) fn is_remnant(word: &[u8], hints: &Hints) -> bool {
    let census = Census::of(word, hints);
    let blanks = census.zeros + census.dots;
    let is_mostly_cells = (census.digits + blanks) * 4 >= word.len() * 3;
    is_mostly_cells && census.digits >= 2 && (blanks * 4 >= word.len() || word.len() > 70)
}
