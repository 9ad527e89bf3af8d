//! One bit for each of many search nodes, so that one instruction works on them all.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

pub(super) const LANES: usize = 512;

/// Lane `n` is bit `n % 64` of word `n / 64`.
pub(super) type Lanes<S> = u64x8<S>;

/// The first `count` lanes.
pub(super) fn first(count: usize) -> [u64; 8] {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32))
}

pub(super) fn has(lanes: &[u64; 8], lane: usize) -> bool {
    lanes[lane / 64] >> (lane % 64) & 1 != 0
}

#[inline(always)]
pub(super) fn count<S: Simd>(lanes: Lanes<S>) -> u32 {
    <[u64; 8]>::from(lanes).iter().map(|word| word.count_ones()).sum()
}

/// In every 64 rows and each word position, swaps bit `a` of row `b` with bit `b` of row `a`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn transpose<S: Simd>(simd: S, rows: &mut [Lanes<S>]) {
    for square in rows.chunks_exact_mut(64) {
        // Swapping the off-diagonal quarters of ever smaller blocks transposes the whole.
        let (mut side, mut low_halves) = (32_u32, u64::MAX >> 32);
        while side > 0 {
            let mask = Lanes::splat(simd, low_halves);
            for block in square.chunks_exact_mut(2 * side as usize) {
                let (upper, lower) = block.split_at_mut(side as usize);
                for (a, b) in upper.iter_mut().zip(lower) {
                    let differing = (*a >> side ^ *b) & mask;
                    *a ^= differing << side;
                    *b ^= differing;
                }
            }
            side /= 2;
            low_halves ^= low_halves << side;
        }
    }
}
