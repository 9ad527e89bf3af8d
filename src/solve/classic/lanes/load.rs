//! Turns grids of bytes, one for each lane of a vector, into boards.
//!
//! Each of the five bits that a cell's byte uses is gathered into a plane, a word for each band.
//! The planes are rearranged and combined into digits for all lanes at once:
//!
//! ```text
//!   by band: rows 0 1 2 | 3 4 5 | 6 7 8     by row of box: rows 0 3 6 | 1 4 7 | 2 5 8
//! ```

use fearless_simd::{prelude::*, u8x32};

use super::board::{CellBits, LaneGrids};
use super::word::{ALL, FIRST_BAND, LaneWord};
use crate::solve::classic::ANY_BUT;

const PLANES: [u8; 5] = [1, 2, 4, 8, ANY_BUT];

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn load<S: Simd, W: LaneWord<S>>(
    simd: S,
    puzzles: &[[u8; 81]],
    boards: &mut LaneGrids<W>,
) {
    let mut planes = [CellBits::<W>::none(simd); PLANES.len()];
    for (lane, puzzle) in puzzles.iter().enumerate() {
        // The last band is read from five cells early, to stay inside the grid.
        for (band, (start, early)) in [(0, 0), (27, 0), (49, 5)].into_iter().enumerate() {
            let cells = u8x32::from_slice(simd, &puzzle[start..start + 32]);
            for (plane, bit) in planes.iter_mut().zip(PLANES) {
                plane.0[band][lane] = (cells & bit).simd_eq(bit).to_bitmask() as u32 >> early;
            }
        }
    }
    for plane in &mut planes {
        *plane = CellBits([row_of_box(plane, 0), row_of_box(plane, 1), row_of_box(plane, 2)]);
    }

    let [ones, twos, fours, eights, any_but] = planes;
    let blank = CellBits([W::splat(simd, ALL); 3]) & !(ones | twos | fours | eights);
    boards.open = blank | any_but;
    for (places, digit) in boards.places.iter_mut().zip(1..) {
        let mut named = CellBits([W::splat(simd, ALL); 3]);
        for (plane, bit) in planes[..4].iter().zip(PLANES) {
            named = named & if digit & bit == 0 { !*plane } else { *plane };
        }
        *places = blank | named & !any_but | any_but & !named;
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn row_of_box<S: Simd, W: LaneWord<S>>(CellBits(bands): &CellBits<W>, row: u32) -> W {
    (bands[0] >> (9 * row)) & FIRST_BAND
        | ((bands[1] >> (9 * row)) & FIRST_BAND) << 9
        | ((bands[2] >> (9 * row)) & FIRST_BAND) << 18
}
