//! Turns grids, which lie along memory, into one vector for each cell.
//!
//! ```text
//!   in, 16 cells of each grid          out, one cell of every grid
//!   vector 0   a0 a1 … a15 | q0 …      vector 0    a0  b0  … p0  | q0  …
//!   vector 1   b0 b1 … b15 | r0 …      vector 1    a1  b1  … p1  | q1  …
//!   …                                  …
//!   vector 15  p0 p1 … p15 | …         vector 15   a15 b15 … p15 | q15 …
//! ```
//!
//! Bytes never leave their 16-byte block, which is the cheap kind of shuffle everywhere.
#![allow(unsafe_code)]

use fearless_simd::{prelude::*, u8x16};

use super::GridStarts;

pub(super) const TILE: usize = 16;
const MOST_LANES: usize = 64;

/// A grid for each lane. Bounds are checked once here, since checking each load doubles its cost.
pub(super) struct GridPerLane<'a> {
    bytes: &'a [u8],
    /// Each is followed by at least `area` bytes.
    starts: [u32; MOST_LANES],
    area: usize,
}

impl<'a> GridPerLane<'a> {
    /// Lanes past the last start repeat the first grid.
    #[inline(always)]
    pub(super) fn new(
        bytes: &'a [u8],
        area: usize,
        spots: &[GridStarts],
        start: fn(GridStarts) -> u32,
    ) -> Self {
        let mut starts = [start(spots[0]); MOST_LANES];
        let mut last = 0;
        for (slot, &spot) in starts.iter_mut().zip(spots) {
            *slot = start(spot);
            last = last.max(*slot);
        }
        assert!(bytes.get(last as usize..).is_some_and(|rest| rest.len() >= area));
        Self { bytes, starts, area }
    }

    /// Fills a tile for each 16 cells, which [`finish`] then turns into a vector for each cell.
    /// The last tile ends with the grid, and so may overlap the one before.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, tiles: &mut [[S::u8s; TILE]]) {
        // Going along a few grids at a time keeps their addresses in registers.
        for index in 0..TILE / 2 {
            for (number, tile) in tiles.iter_mut().enumerate() {
                let first = (number * TILE).min(self.area - TILE);
                let (a, b) =
                    (self.gather(simd, index, first), self.gather(simd, index + TILE / 2, first));
                (tile[2 * index], tile[2 * index + 1]) = interleave_blocks(simd, a, b);
            }
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, index: usize, first: usize) -> S::u8s {
        let one = self.block(simd, index, first);
        if S::u8s::LEN == TILE {
            return S::u8s::from_slice(simd, one.as_slice());
        }
        let two = one.combine(self.block(simd, TILE + index, first));
        if S::u8s::LEN == 2 * TILE {
            return S::u8s::from_slice(simd, two.as_slice());
        }
        let third = self.block(simd, 2 * TILE + index, first);
        let four = two.combine(third.combine(self.block(simd, 3 * TILE + index, first)));
        S::u8s::from_slice(simd, four.as_slice())
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, lane: usize, first: usize) -> u8x16<S> {
        assert!(first < self.area && self.area - first >= TILE);
        let at = self.starts[lane] as usize + first;
        // SAFETY: `new` checked that every start has `area` bytes after it, and the block ends
        // within those.
        u8x16::from_slice(simd, unsafe { self.bytes.get_unchecked(at..at + TILE) })
    }
}

/// Four perfect shuffles swap the four bits of the vector's number with those of the byte's.
/// Loading did the first.
#[inline(always)]
pub(super) fn finish<S: Simd>(simd: S, tile: [S::u8s; TILE]) -> [S::u8s; TILE] {
    shuffle(simd, shuffle(simd, shuffle(simd, tile)))
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, vectors: [S::u8s; TILE]) -> [S::u8s; TILE] {
    let mut out = vectors;
    for index in 0..TILE / 2 {
        (out[2 * index], out[2 * index + 1]) =
            interleave_blocks(simd, vectors[index], vectors[index + TILE / 2]);
    }
    out
}

/// Interleaves each 16-byte block of `a` with the same block of `b`.
#[inline(always)]
fn interleave_blocks<S: Simd>(simd: S, a: S::u8s, b: S::u8s) -> (S::u8s, S::u8s) {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(pair) = x86::interleave_blocks(simd, a, b) {
        return pair;
    }
    let _ = simd;
    assert_eq!(S::u8s::LEN, TILE, "only x86 has vectors of several blocks");
    a.interleave(b)
}

/// The portable `interleave` crosses blocks, which costs twice as much here.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86 {
    #[cfg(target_arch = "x86")]
    use std::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use std::arch::x86_64::*;

    use fearless_simd::{kernel, prelude::*, u8x32, u8x64};

    #[inline(always)]
    pub(super) fn interleave_blocks<S: Simd>(
        simd: S,
        a: S::u8s,
        b: S::u8s,
    ) -> Option<(S::u8s, S::u8s)> {
        let (a, b) = (a.as_slice(), b.as_slice());
        if S::u8s::LEN == 64 {
            let cpu = simd.level().as_avx512()?;
            let (a, b) = (u8x64::from_slice(cpu, a), u8x64::from_slice(cpu, b));
            let (low, high) = unpack_512(cpu, a.into(), b.into());
            let (low, high): (u8x64<_>, u8x64<_>) = (low.simd_into(cpu), high.simd_into(cpu));
            Some((
                S::u8s::from_slice(simd, low.as_slice()),
                S::u8s::from_slice(simd, high.as_slice()),
            ))
        } else if S::u8s::LEN == 32 {
            let cpu = simd.level().as_avx2()?;
            let (a, b) = (u8x32::from_slice(cpu, a), u8x32::from_slice(cpu, b));
            let (low, high) = unpack_256(cpu, a.into(), b.into());
            let (low, high): (u8x32<_>, u8x32<_>) = (low.simd_into(cpu), high.simd_into(cpu));
            Some((
                S::u8s::from_slice(simd, low.as_slice()),
                S::u8s::from_slice(simd, high.as_slice()),
            ))
        } else {
            None
        }
    }

    kernel!(
        #[inline(always)]
        fn unpack_256(cpu: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
            (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b))
        }
    );

    kernel!(
        #[inline(always)]
        fn unpack_512(cpu: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
            (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b))
        }
    );
}
