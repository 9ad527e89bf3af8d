//! A vector of 27-bit words, one in each lane, and the ways to move bits about within them.
//!
//! ```text
//!   bit      0 1 2  3 4 5  6 7 8    9 ... 17    18 ... 26    27 ... 31
//!   band     0                      1           2            spare
//!   stack    0      1      2
//!   line     0 1 2  0 1 2  0 1 2
//! ```

use fearless_simd::prelude::*;

/// The same on every machine, so that solutions come in the same order.
pub(super) const LANES: usize = 16;

/// A vector of `u32`.
pub(super) trait LaneWord<S: Simd>: SimdInt<S, Element = u32> {}
impl<S: Simd, W: SimdInt<S, Element = u32>> LaneWord<S> for W {}

pub(super) const ALL: u32 = 0o777_777_777;
/// The first of each box's three bits.
pub(super) const BOXES: u32 = 0o111_111_111;
pub(super) const FIRST_BAND: u32 = 0o000_000_777;
const FIRST_STACK: u32 = 0o007_007_007;

/// A bit for each lane that equals `value`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn lanes_holding<S: Simd, W: LaneWord<S>>(word: W, value: u32) -> u32 {
    word.simd_eq(W::splat(word.token(), value)).to_bitmask() as u32
}

/// Copies the first bit of each box to the other two.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn whole_boxes<S: Simd, W: LaneWord<S>>(word: W) -> W {
    let first = word & BOXES;
    (first << 3) - first
}

/// The bits of `inside` under the mask, and of `outside` elsewhere.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn blend<S: Simd, W: LaneWord<S>>(mask: u32, inside: W, outside: W) -> W {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = inside.token().level().as_avx512() {
        let mut blended = outside;
        blend_avx512(avx512, mask, inside.as_slice(), blended.as_mut_slice());
        return blended;
    }
    (inside ^ outside) & mask ^ outside
}

// Left to itself, the compiler spends two instructions on a blend.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn blend_avx512(avx512: Avx512, mask: u32, inside: &[u32], outside: &mut [u32]) {
        use fearless_simd::u32x16;
        use std::arch::x86_64::_mm512_ternarylogic_epi32;

        let blended = _mm512_ternarylogic_epi32::<0xE4>(
            u32x16::from_slice(avx512, inside).into(),
            u32x16::from_slice(avx512, outside).into(),
            u32x16::splat(avx512, mask).into(),
        );
        u32x16::simd_from(avx512, blended).store_slice(outside);
    }
);

// Each bit takes the value of its neighbour, wrapping round after three. `next_band` needs the
// spare bits clear, and may leave rubbish in them. The two for lines keep them clear.

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn next_line<S: Simd, W: LaneWord<S>>(word: W) -> W {
    blend(BOXES << 2, word << 2, word >> 1)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn previous_line<S: Simd, W: LaneWord<S>>(word: W) -> W {
    blend(BOXES * 6, word << 1, word >> 2)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn next_stack<S: Simd, W: LaneWord<S>>(word: W) -> W {
    blend(FIRST_STACK << 6, word << 6, word >> 3)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn next_band<S: Simd, W: LaneWord<S>>(word: W) -> W {
    word >> 9 | word << 18
}
