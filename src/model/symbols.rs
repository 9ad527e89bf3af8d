//! How a file writes its digits.

use std::sync::Arc;

use super::{BLANK, OUT_OF_RANGE};

/// A file's own names for its digits, which messages use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// Decimal numbers from 1.
    #[default]
    Numbers,
    /// One character for each digit, lowest first.
    Alphabet(Arc<[char]>),
}

impl Symbols {
    pub(crate) fn alphabet(letters: &str) -> Self {
        Self::Alphabet(letters.chars().collect())
    }

    /// The name of a digit, counted from 1.
    pub(crate) fn name(&self, digit: u8) -> String {
        let letter = match self {
            Self::Numbers => None,
            Self::Alphabet(letters) => letters.get(usize::from(digit).wrapping_sub(1)),
        };
        letter.map_or_else(|| digit.to_string(), char::to_string)
    }
}

/// A way to write a value in one byte, regular enough for a SIMD kernel to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    /// The digits, as two runs of consecutive bytes, each a first byte and a length:
    /// `1-9A-G` is `[(b'1', 9), (b'A', 7)]`. The second may be empty.
    pub runs: [(u8, u8); 2],
    /// The bytes that mean blank, which may be the same one twice. Neither is in a run.
    pub blanks: [u8; 2],
}

impl Encoding {
    /// Bytes that are the values themselves.
    pub(crate) const fn raw(size: usize) -> Self {
        Self { runs: [(1, size as u8), (0, 0)], blanks: [BLANK; 2] }
    }

    /// `1`-`9` then `A` onward, with `.` or `0` for a blank.
    pub(crate) const fn text(size: usize) -> Self {
        let letters = size.saturating_sub(9) as u8;
        Self { runs: [(b'1', size as u8 - letters), (b'A', letters)], blanks: *b".0" }
    }

    pub(crate) fn value(self, byte: u8) -> u8 {
        let [(low, low_count), (high, high_count)] = self.runs;
        if byte.wrapping_sub(low) < low_count {
            byte.wrapping_sub(low) + 1
        } else if byte.wrapping_sub(high) < high_count {
            byte.wrapping_sub(high) + low_count + 1
        } else if self.blanks.contains(&byte) {
            BLANK
        } else {
            OUT_OF_RANGE
        }
    }
}
