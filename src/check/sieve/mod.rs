//! Sorts grids of rows, columns and boxes by their kinds of fault, many at a time.

mod kernel;
#[cfg(test)]
mod tests;
mod transpose;
mod units;

use fearless_simd::{Level, dispatch};

use crate::model::{BoxShape, Encoding};

/// What the sieve saw in one record, as bits.
pub(crate) mod sign {
    pub(crate) const PUZZLE_REPEAT: u8 = 1;
    pub(crate) const PUZZLE_BLANK: u8 = 1 << 1;
    pub(crate) const ANSWER_REPEAT: u8 = 1 << 2;
    pub(crate) const ANSWER_BLANK: u8 = 1 << 3;
    pub(crate) const CHANGED_GIVEN: u8 = 1 << 4;
    /// Some byte is outside the encoding. This value stands alone: the sieve says nothing else.
    pub(crate) const FOREIGN: u8 = u8::MAX;
}

/// Where one record's grids start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridStarts {
    pub puzzle: u32,
    pub answer: u32,
}

/// A view of grids that have one byte a cell. Nothing is copied.
#[derive(Clone, Copy)]
pub(crate) struct GridView<'a> {
    pub shape: BoxShape,
    pub encoding: Encoding,
    pub puzzles: &'a [u8],
    /// In a text file these are the same bytes as `puzzles`.
    pub answers: Option<&'a [u8]>,
    pub spots: &'a [GridStarts],
}

impl<'a> GridView<'a> {
    #[inline]
    pub(crate) fn area(&self) -> usize {
        self.shape.size() * self.shape.size()
    }

    #[inline]
    pub(crate) fn puzzle(&self, index: usize) -> &'a [u8] {
        &self.puzzles[self.spots[index].puzzle as usize..][..self.area()]
    }

    #[inline]
    pub(crate) fn answer(&self, index: usize) -> Option<&'a [u8]> {
        Some(&self.answers?[self.spots[index].answer as usize..][..self.area()])
    }
}

/// The spots of `count` grids that lie end to end.
pub(crate) fn packed_spots(area: usize, count: usize) -> impl Iterator<Item = GridStarts> {
    (0..count)
        .map(move |index| (index * area) as u32)
        .map(|at| GridStarts { puzzle: at, answer: at })
}

/// Replaces `signs` with the [`sign`] bits of each record.
pub(crate) fn sieve(batch: &GridView, signs: &mut Vec<u8>) {
    sieve_on(Level::new(), batch, signs);
}

fn sieve_on(level: Level, batch: &GridView, signs: &mut Vec<u8>) {
    signs.resize(batch.spots.len(), 0);
    dispatch!(level, simd => kernel::sieve(simd, batch, signs));
}
