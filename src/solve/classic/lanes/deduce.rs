//! One round of singles and locked candidates, in every lane at once and without a branch.
//!
//! A triad is the three cells that a box shares with a row or a column. In a band, a digit takes
//! one row triad in each row and each box: a permutation within a 3x3 matrix. So it does with
//! the column triads of a stack. One word holds a digit's three matrices of either kind:
//!
//! ```text
//!   band            0             1             2
//!   stack       0   1   2     0   1   2     0   1   2
//!   line       012 012 012   012 012 012   012 012 012     the row, or the column, of that box
//! ```
//!
//! A triad stays if the rest of its matrix still holds a permutation. That one rule gives pointing
//! and claiming, clears the row and column of a placed digit, and turns every hidden single into
//! the only place in its box.

use fearless_simd::prelude::*;

use super::board::{CellBits, LaneGrids};
use super::word::{
    ALL, BOXES, FIRST_BAND, LaneWord, blend, lanes_holding, next_band, next_line, next_stack,
    previous_line, whole_boxes,
};

/// What a round found, as a bit for each lane.
pub(super) struct Round<W> {
    pub possible: u32,
    pub solved: u32,
    /// Hardly any cell was settled, and some are open.
    pub stalled: u32,
    /// The cells with exactly two candidates.
    pub pairs: CellBits<W>,
}

/// Overwrites `scratch`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn deduce<S: Simd, W: LaneWord<S>>(
    simd: S,
    boards: &mut LaneGrids<W>,
    scratch: &mut LaneGrids<W>,
) -> Round<W> {
    let none = CellBits::none(simd);

    // Each digit sees what the digits before it have just lost, which saves a round in ten.
    // Its place in `scratch` holds the cells of the later digits, and afterwards its own singles.
    let mut later = none;
    for (noted, &places) in scratch.places.iter_mut().zip(&boards.places).rev() {
        (*noted, later) = (later, later | places);
    }
    let (mut earlier, mut taken) = (none, none);
    let (mut boxes_served, mut columns_served) = (W::splat(simd, ALL), W::splat(simd, ALL));
    for (kept, noted) in boards.places.iter_mut().zip(&mut scratch.places) {
        let later = *noted;
        let mut places = *kept & !taken;
        places = keep_naked_singles(places, earlier | later);
        places = keep_in_stacks(places);
        places = keep_in_bands(places);

        let columns = places.columns();
        let other_columns = next_line(columns) | previous_line(columns);
        let [top, middle, bottom] = places.0;
        let other_rows = CellBits([middle | bottom, top | bottom, top | middle]);
        let singles = places & !(other_rows | CellBits([other_columns; 3]));
        boxes_served &= columns | other_columns;
        columns_served &= columns | columns >> 9 | columns >> 18;

        (*kept, *noted) = (places, singles);
        taken = taken | singles;
        earlier = earlier | places;
    }

    let (mut once, mut twice, mut thrice) = (none, none, none);
    for (places, &singles) in boards.places.iter_mut().zip(&scratch.places) {
        *places = *places & !taken | singles;
        thrice = thrice | twice & *places;
        twice = twice | once & *places;
        once = once | *places;
    }

    let served = once.full_columns() & boxes_served & (columns_served | !FIRST_BAND);
    let possible = lanes_holding(served, ALL);
    // With every cell taken, each digit is once in each box. It is in each column, or the lane
    // would be impossible, and in each row, since the bands were pruned last.
    let solved = possible & lanes_holding(taken.full_columns(), ALL);
    let settled = (boards.open & !twice).columns();
    // After a round that settles one cell, a guess gains more than another round would.
    let stalled =
        possible & lanes_holding(settled & (settled - 1), 0) & !lanes_holding(twice.columns(), 0);
    boards.open = twice;
    Round { possible, solved, stalled, pairs: twice & !thrice }
}

/// Where the digit has a cell to itself, it leaves the rest of that box.
#[cfg_attr(not(debug_assertions), inline(always))]
fn keep_naked_singles<S: Simd, W: LaneWord<S>>(
    places: CellBits<W>,
    rivals: CellBits<W>,
) -> CellBits<W> {
    let alone = (places & !rivals).columns();
    let boxes = whole_boxes(alone | alone >> 1 | alone >> 2);
    places & !(rivals & CellBits([boxes; 3]))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn keep_in_stacks<S: Simd, W: LaneWord<S>>(places: CellBits<W>) -> CellBits<W> {
    let triads = places.columns();
    let (one, other) = (next_line(triads), previous_line(triads));
    let completed = next_band(one & next_band(other) | other & next_band(one));
    places & CellBits([completed; 3])
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn keep_in_bands<S: Simd, W: LaneWord<S>>(places: CellBits<W>) -> CellBits<W> {
    let [top, middle, bottom] = places.0;
    let top = top | top >> 1 | top >> 2;
    let middle = middle << 1 | middle | middle >> 1;
    let bottom = bottom << 2 | bottom << 1 | bottom;
    let triads = blend(BOXES, top, blend(BOXES << 1, middle, bottom));
    // A row's bit says whether it and the next row can fill the two other boxes,
    // which is what the row after those needs to know.
    let below = next_line(triads);
    let completed = next_stack(triads & next_stack(below) | below & next_stack(triads));
    places
        & CellBits([
            whole_boxes(completed >> 1),
            whole_boxes(completed >> 2),
            whole_boxes(completed),
        ])
}
