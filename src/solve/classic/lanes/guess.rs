//! Guessing, in all stalled lanes at once.
//!
//! The guess is made in the two-candidate cell with most open peers. On the hardest puzzles that
//! makes the tree less than half of what the first such cell gives. Where no cell has two
//! candidates, one with three is taken. Peers are counted for all cells together,
//! in binary, with a word for each place value:
//!
//! ```text
//!   cell    0  1  2  3 ...
//!   ones    1  0  1  0
//!   twos    0  1  1  0
//!   fours   1  1  0  0     counts 5 6 3 0 ...
//! ```

use fearless_simd::prelude::*;

use super::board::{CellBits, LaneGrids};
use super::word::{ALL, LaneWord, lanes_holding, next_band, next_line, next_stack, previous_line};

/// A cell and its peers number 21.
const PLACE_VALUES: usize = 5;
type LaneCounts<W> = [W; PLACE_VALUES];

/// In each `stalled` lane, leaves a cell only its lowest candidate. The same lane of
/// `alternatives` gets the board with the other candidates instead.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn guess<S: Simd, W: LaneWord<S>>(
    simd: S,
    boards: &mut LaneGrids<W>,
    pairs: CellBits<W>,
    stalled: u32,
    alternatives: &mut LaneGrids<W>,
) {
    let peers = open_peers(simd, boards.open);
    let mut best = boards.open;
    if stalled & lanes_holding(pairs.columns(), 0) != 0 {
        best = preferring(best, !with_four_or_more(simd, boards));
    }
    best = preferring(best, pairs);
    for place in (0..PLACE_VALUES).rev() {
        best = preferring(best, CellBits([peers[0][place], peers[1][place], peers[2][place]]));
    }

    let zero = W::splat(simd, 0);
    let mut wanted = W::Mask::from_bitmask(simd, stalled.into());
    for word in &mut best.0 {
        let lowest = wanted.select(*word & (zero - *word), zero);
        wanted &= word.simd_eq(zero);
        *word = lowest;
    }

    alternatives.open = boards.open & !(best & pairs);
    boards.open = boards.open & !best;
    let mut guessed = CellBits::none(simd);
    for (places, alternative) in boards.places.iter_mut().zip(&mut alternatives.places) {
        let here = *places & best;
        *alternative = *places & (guessed | !best);
        *places = *places & !guessed;
        guessed = guessed | here;
    }
}

/// The cells that have at least four candidates.
#[cfg_attr(not(debug_assertions), inline(always))]
fn with_four_or_more<S: Simd, W: LaneWord<S>>(simd: S, boards: &LaneGrids<W>) -> CellBits<W> {
    let mut at_least = [CellBits::none(simd); 4];
    for &places in &boards.places {
        let [one, two, three, four] = at_least;
        at_least = [one | places, two | one & places, three | two & places, four | three & places];
    }
    at_least[3]
}

/// Narrows the choices to the preferred ones, in the lanes that have any.
#[cfg_attr(not(debug_assertions), inline(always))]
fn preferring<S: Simd, W: LaneWord<S>>(
    mut choices: CellBits<W>,
    preferred: CellBits<W>,
) -> CellBits<W> {
    let narrowed = choices & preferred;
    let none = narrowed.columns().simd_eq(W::splat(choices.0[0].token(), 0));
    for (choices, narrowed) in choices.0.iter_mut().zip(narrowed.0) {
        *choices = none.select(*choices, narrowed);
    }
    choices
}

/// For each cell, how many cells are open in its box, and in its column and row outside the box.
#[cfg_attr(not(debug_assertions), inline(always))]
fn open_peers<S: Simd, W: LaneWord<S>>(simd: S, open: CellBits<W>) -> [LaneCounts<W>; 3] {
    let zero = W::splat(simd, 0);
    let counts = |[ones, twos]: [W; 2]| [ones, twos, zero, zero, zero];

    let [ones, twos] = add_bits(open.0);
    let mut shared = counts([ones, twos]);
    shared = add(shared, counts([next_line(ones), next_line(twos)]));
    shared = add(shared, counts([previous_line(ones), previous_line(twos)]));
    let next = [next_band(ones) & ALL, next_band(twos) & ALL];
    shared = add(shared, add(counts(next), counts([next_band(next[0]), next_band(next[1])])));
    // These are at most 9 + 6.
    shared[4] = zero;

    let mut peers = [shared; 3];
    for (peers, row) in peers.iter_mut().zip(open.0) {
        let [ones, twos] = add_bits([row, next_line(row), previous_line(row)]);
        let next = [next_stack(ones), next_stack(twos)];
        *peers = add(shared, add(counts(next), counts([next_stack(next[0]), next_stack(next[1])])));
    }
    peers
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn add_bits<S: Simd, W: LaneWord<S>>([a, b, c]: [W; 3]) -> [W; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn add<S: Simd, W: LaneWord<S>>(mut sum: LaneCounts<W>, other: LaneCounts<W>) -> LaneCounts<W> {
    let mut carry = W::splat(sum[0].token(), 0);
    for (sum, other) in sum.iter_mut().zip(other) {
        [*sum, carry] = add_bits([*sum, other, carry]);
    }
    sum
}
