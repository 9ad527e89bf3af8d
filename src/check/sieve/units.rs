//! Finding repeats in rows, columns and boxes, with another grid in each lane.
//!
//! ```text
//!               grid a   grid b   grid c …
//!   cell r1c1      4       253       1        rank: digit - 1, or past the digits
//!              0010000   0000000  0000010     the digit as a bit, by a byte shuffle
//! ```
//!
//! Each function returns a vector that is not zero in the lanes that have a repeat.

use fearless_simd::{prelude::*, u8x16};

use crate::model::{BoxShape, SIZES};

const DIGITS_PER_PASS: usize = 7;

#[inline(always)]
pub(super) fn repeats<S: Simd>(simd: S, shape: BoxShape, ranks: &[S::u8s]) -> S::u8s {
    let zero = S::u8s::splat(simd, 0);
    let mut repeats = zero;
    for lowest in (0..shape.size()).step_by(DIGITS_PER_PASS) {
        let digits = DIGITS_PER_PASS.min(shape.size() - lowest);
        let test = SumAndUnion::<S> {
            bits: bits(simd, digits),
            lowest: S::u8s::splat(simd, lowest as u8),
            beyond: S::u8s::splat(simd, DIGITS_PER_PASS as u8),
        };
        repeats |= in_every_unit(simd, shape, ranks, test, [zero; 2]);
    }
    repeats
}

/// A 9x9 can give the first pass all eight bits, which leaves little for the second.
#[inline(always)]
pub(super) fn repeats_in_classic<S: Simd>(simd: S, ranks: &[S::u8s]) -> S::u8s {
    let (zero, beyond) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 9));
    let first_eight = SumAndUnion::<S> { bits: bits(simd, 8), lowest: zero, beyond };
    let weights = u8x16::from_fn(simd, |rank| u8::from(rank < 8) + NINE * u8::from(rank == 8));
    let headcount = Headcount::<S> { weights: S::u8s::block_splat(weights), beyond };
    in_every_unit(simd, BoxShape::CLASSIC, ranks, first_eight, [zero; 2])
        | in_every_unit(simd, BoxShape::CLASSIC, ranks, headcount, zero)
}

/// Several times cheaper, where every cell of a 9x9 holds a digit.
#[inline(always)]
pub(super) fn repeats_in_finished_classic<S: Simd>(simd: S, ranks: &[S::u8s]) -> S::u8s {
    let test = Parity::<S> { bits: bits(simd, 8) };
    in_every_unit(simd, BoxShape::CLASSIC, ranks, test, S::u8s::splat(simd, 0))
}

/// A shuffle table from the first ranks to a bit each, and from the rest to nothing.
#[inline(always)]
fn bits<S: Simd>(simd: S, count: usize) -> S::u8s {
    S::u8s::block_splat(u8x16::from_fn(simd, |rank| if rank < count { 1 << rank } else { 0 }))
}

/// A way to sum up cells so that the total over a unit shows whether a digit repeats.
trait Test<S: Simd>: Copy {
    type Total: Copy;

    fn cell(self, rank: S::u8s) -> Self::Total;
    fn join(a: Self::Total, b: Self::Total) -> Self::Total;
    fn fault(total: Self::Total) -> S::u8s;
}

/// Bits that all differ have a sum equal to their union, and a repeat makes the sum larger. With
/// seven bits to a byte, a sum that saturates at 255 is still larger than any union.
#[derive(Clone, Copy)]
struct SumAndUnion<S: Simd> {
    bits: S::u8s,
    lowest: S::u8s,
    beyond: S::u8s,
}

impl<S: Simd> Test<S> for SumAndUnion<S> {
    type Total = [S::u8s; 2];

    #[inline(always)]
    fn cell(self, rank: S::u8s) -> Self::Total {
        [self.bits.swizzle_dyn_within_blocks((rank - self.lowest).min(self.beyond)); 2]
    }

    #[inline(always)]
    fn join([sum, union]: Self::Total, [more, others]: Self::Total) -> Self::Total {
        [sum.saturating_add(more), union | others]
    }

    #[inline(always)]
    fn fault([sum, union]: Self::Total) -> S::u8s {
        sum ^ union
    }
}

/// What eight bits miss in a 9x9: two nines, and nine digits that are all below nine, whose sum and
/// union may both be 255. A nine weighs [`NINE`], and any other digit 1.
#[derive(Clone, Copy)]
struct Headcount<S: Simd> {
    weights: S::u8s,
    beyond: S::u8s,
}

const NINE: u8 = 10;

impl<S: Simd> Test<S> for Headcount<S> {
    type Total = S::u8s;

    #[inline(always)]
    fn cell(self, rank: S::u8s) -> S::u8s {
        self.weights.swizzle_dyn_within_blocks(rank.min(self.beyond))
    }

    #[inline(always)]
    fn join(a: S::u8s, b: S::u8s) -> S::u8s {
        a + b
    }

    #[inline(always)]
    fn fault(total: S::u8s) -> S::u8s {
        let splat = |byte| S::u8s::splat(total.token(), byte);
        total.simd_eq(splat(9)).select(total, total.saturating_sub(splat(2 * NINE - 1)))
    }
}

/// With a bit for each of 1 to 8 and none for 9, nine digits all differ exactly when every bit is
/// set an odd number of times and so once: their XOR is 0xFF.
#[derive(Clone, Copy)]
struct Parity<S: Simd> {
    bits: S::u8s,
}

impl<S: Simd> Test<S> for Parity<S> {
    type Total = S::u8s;

    #[inline(always)]
    fn cell(self, rank: S::u8s) -> S::u8s {
        self.bits.swizzle_dyn_within_blocks(rank)
    }

    #[inline(always)]
    fn join(a: S::u8s, b: S::u8s) -> S::u8s {
        a ^ b
    }

    #[inline(always)]
    fn fault(total: S::u8s) -> S::u8s {
        !total
    }
}

/// Visits each cell once, and shares the total of a row's part in a box between the two.
#[inline(always)]
fn in_every_unit<S: Simd, T: Test<S>>(
    simd: S,
    shape: BoxShape,
    ranks: &[S::u8s],
    test: T,
    nothing: T::Total,
) -> S::u8s {
    let (size, stacks) = (shape.size(), shape.rows);
    let mut faults = S::u8s::splat(simd, 0);
    let mut columns = [nothing; *SIZES.end()];
    for band in ranks.chunks_exact(size * shape.rows) {
        let mut boxes = [nothing; *SIZES.end() / 2];
        for cells in band.chunks_exact(size) {
            let mut row = nothing;
            for (stack, in_box) in boxes[..stacks].iter_mut().enumerate() {
                let mut part = nothing;
                for column in stack * shape.columns..(stack + 1) * shape.columns {
                    let cell = test.cell(cells[column]);
                    columns[column] = T::join(columns[column], cell);
                    part = T::join(part, cell);
                }
                *in_box = T::join(*in_box, part);
                row = T::join(row, part);
            }
            faults |= T::fault(row);
        }
        for &total in &boxes[..stacks] {
            faults |= T::fault(total);
        }
    }
    for &total in &columns[..size] {
        faults |= T::fault(total);
    }
    faults
}
