//! Where to guess when deduction stalls.

use super::board::{Cells, cell_at};

/// For each bit of each word, the cells in the same row, column or box.
static PEERS: [[u128; 32]; 3] = {
    let mut peers = [[0; 32]; 3];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (from, to) = (pair / 81, pair % 81);
        let (a, b) = (cell_at(from / 27, from % 27), cell_at(to / 27, to % 27));
        if a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[from / 27][from % 27] |= 1 << (to / 27 * 32 + to % 27);
        }
        pair += 1;
    }
    peers
};

#[inline(always)]
fn joined(Cells([top, middle, bottom]): Cells<u32>) -> u128 {
    u128::from(top) | u128::from(middle) << 32 | u128::from(bottom) << 64
}

/// The word and bit of the two-candidate cell with most open peers, or failing that of any open
/// cell. On the hardest puzzles this makes the tree under half of what the first such cell gives.
#[inline(always)]
pub(super) fn cell_to_guess(open: Cells<u32>, pairs: Cells<u32>) -> (usize, usize) {
    let mut choices = if joined(pairs) == 0 { joined(open) } else { joined(pairs) };
    let open = joined(open);
    let mut best = 0;
    while choices != 0 {
        let at = choices.trailing_zeros();
        choices &= choices - 1;
        let peers = PEERS.as_flattened()[at as usize];
        best = best.max((peers & open).count_ones() << 7 | at);
    }
    (best as usize >> 5 & 3, best as usize & 31)
}
