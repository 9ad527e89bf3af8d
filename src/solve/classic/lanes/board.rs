//! A puzzle's candidates as bits, for one puzzle (`u32`) or one in each lane (`Word`).
//!
//! A set of cells is three words. Word `r` holds row `r` of every box:
//!
//! ```text
//!             word 0                  word 1                  word 2
//!    0  1  2 | 3  4  5 | 6  7  8      (row 1)                 (row 2)
//!    9 10 11 |12 13 14 |15 16 17      (row 4)                 (row 5)
//!   18 19 20 |21 22 23 |24 25 26      (row 7)                 (row 8)
//! ```
//!
//! So each octal digit is a box, and the OR of the three words says which columns of each box
//! the set touches.

use std::ops::{BitAnd, BitOr, IndexMut, Not};

use fearless_simd::prelude::*;

use super::word::LaneWord;

#[derive(Clone, Copy)]
pub(super) struct CellBits<W>(pub [W; 3]);

impl<W: Copy + BitAnd<Output = W>> BitAnd for CellBits<W> {
    type Output = Self;
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitand(self, other: Self) -> Self {
        Self([self.0[0] & other.0[0], self.0[1] & other.0[1], self.0[2] & other.0[2]])
    }
}

impl<W: Copy + BitOr<Output = W>> BitOr for CellBits<W> {
    type Output = Self;
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1], self.0[2] | other.0[2]])
    }
}

/// Also sets the five spare bits of each word, so use it only to take cells away.
impl<W: Copy + Not<Output = W>> Not for CellBits<W> {
    type Output = Self;
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2]])
    }
}

impl<W> CellBits<W>
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + IndexMut<usize, Output = u32>,
{
    #[inline(always)]
    pub(super) fn none<S: Simd>(simd: S) -> Self
    where
        W: LaneWord<S>,
    {
        Self([W::splat(simd, 0); 3])
    }

    /// The columns of each box that hold any of the cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn columns(self) -> W {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The columns of each box that are full.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn full_columns(self) -> W {
        self.0[0] & self.0[1] & self.0[2]
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> CellBits<u32> {
        CellBits([self.0[0][lane], self.0[1][lane], self.0[2][lane]])
    }

    #[inline(always)]
    fn set_lane(&mut self, lane: usize, cells: CellBits<u32>) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = cells.0;
    }
}

#[derive(Clone, Copy)]
pub(super) struct LaneGrids<W> {
    /// Where each digit is or may go.
    pub places: [CellBits<W>; 9],
    /// The cells that had several candidates when last counted.
    pub open: CellBits<W>,
}

impl<W> LaneGrids<W>
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + IndexMut<usize, Output = u32>,
{
    #[inline(always)]
    pub(super) fn vacant<S: Simd>(simd: S) -> Self
    where
        W: LaneWord<S>,
    {
        Self { places: [CellBits::none(simd); 9], open: CellBits::none(simd) }
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> LaneGrids<u32> {
        LaneGrids {
            places: std::array::from_fn(|digit| self.places[digit].lane(lane)),
            open: self.open.lane(lane),
        }
    }

    #[inline(always)]
    pub(super) fn set_lane(&mut self, lane: usize, board: &LaneGrids<u32>) {
        self.open.set_lane(lane, board.open);
        for (to, from) in self.places.iter_mut().zip(&board.places) {
            to.set_lane(lane, *from);
        }
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

impl LaneGrids<u32> {
    /// The digits of a solved board.
    pub(super) fn grid(&self) -> [u8; 81] {
        let mut grid = [0; 81];
        for (places, digit) in self.places.iter().zip(1..) {
            for (word, &cells) in places.0.iter().enumerate() {
                bits(cells).for_each(|bit| grid[bit / 9 * 27 + word * 9 + bit % 9] = digit);
            }
        }
        grid
    }
}
