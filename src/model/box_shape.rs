//! Sizes, boxes and the blank. The npm package's smallest module takes this file and `quick.rs`
//! alone, so neither may use `std`.

use core::fmt;
use core::ops::RangeInclusive;

pub(crate) const BLANK: u8 = 0;

/// The numbers of digits that a square grid may have.
pub(crate) const SIZES: RangeInclusive<usize> = 4..=25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    pub rows: usize,
    pub columns: usize,
}

impl BoxShape {
    pub(crate) const CLASSIC: Self = Self { rows: 3, columns: 3 };

    /// The squarest wide box: 2x3 for 6, 3x4 for 12. A prime size has none.
    pub(crate) fn usual(size: usize) -> Option<Self> {
        if !SIZES.contains(&size) {
            return None;
        }
        let rows = (2..=size.isqrt()).rev().find(|&rows| size.is_multiple_of(rows))?;
        Some(Self { rows, columns: size / rows })
    }

    pub(crate) fn size(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
