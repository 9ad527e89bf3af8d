//! The sieve's one kernel, for every size and instruction set. Each lane is another grid.
//!
//! ```text
//!               grid a  grid b  grid c …
//!   cell r1c1     '5'     '.'     '2'        bytes, after the transposition
//!                  4      253      1         rank: digit - 1, or past the digits
//!               0010000    0    0000010      a bit, seven digits at a time
//! ```
//!
//! Bits that all differ have a sum equal to their union, and a repeat makes the sum larger. With
//! seven bits to a byte a sum that saturates at 255 is still larger than any union. There is no
//! branch on a grid's content, so wrong grids cost what right ones do.

use fearless_simd::{prelude::*, u8x16};

use super::transpose::{self, MOST_LANES, TILE};
use super::{Batch, Spot, sign};
use crate::model::{BoxShape, Encoding, SIZES};

const DIGITS_PER_PASS: usize = 7;
const MOST_CELLS: usize = *SIZES.end() * *SIZES.end();

#[inline(always)]
pub(super) fn sieve<S: Simd>(simd: S, batch: &Batch, signs: &mut [u8]) {
    // Constants let the compiler unroll the classic case and drop its second run of symbols.
    let [low, (_, high_count)] = batch.encoding.runs;
    if batch.shape == BoxShape::CLASSIC && high_count == 0 {
        let encoding = Encoding { runs: [low, (0, 0)], ..batch.encoding };
        Kernel::<S, 81> { simd, shape: BoxShape::CLASSIC, encoding }.sieve(batch, signs);
    } else {
        Kernel::<S, MOST_CELLS> { simd, shape: batch.shape, encoding: batch.encoding }
            .sieve(batch, signs);
    }
}

#[derive(Clone, Copy)]
struct Kernel<S: Simd, const ROOM: usize> {
    simd: S,
    shape: BoxShape,
    encoding: Encoding,
}

/// What reading a grid shows. A lane that is not zero means yes.
struct Glance<S: Simd> {
    blank: S::u8s,
    foreign: S::u8s,
}

impl<S: Simd, const ROOM: usize> Kernel<S, ROOM> {
    #[inline(always)]
    fn sieve(self, batch: &Batch, signs: &mut [u8]) {
        let zero = self.splat(0);
        let area = self.shape.size() * self.shape.size();
        let mut room = [[zero; ROOM]; 3];
        let [puzzle, answer, bits] = &mut room;
        let (puzzle, answer, bits) = (&mut puzzle[..area], &mut answer[..area], &mut bits[..area]);

        for (spots, signs) in batch.spots.chunks(S::u8s::LEN).zip(signs.chunks_mut(S::u8s::LEN)) {
            let glance = self.read(batch.puzzles, spots, |spot| spot.puzzle, puzzle);
            let mut foreign = glance.foreign;
            let mut found = self.flag(glance.blank, sign::PUZZLE_BLANK);
            let mut puzzle_may_repeat = true;
            if let Some(answers) = batch.answers {
                let glance = self.read(answers, spots, |spot| spot.answer, answer);
                let (repeat, changed) = (self.repeats(answer, bits), self.changes(puzzle, answer));
                foreign |= glance.foreign;
                found |= self.flag(glance.blank, sign::ANSWER_BLANK)
                    | self.flag(repeat, sign::ANSWER_REPEAT)
                    | self.flag(changed, sign::CHANGED_GIVEN);
                // Givens that a repeat-free answer keeps cannot repeat.
                puzzle_may_repeat = !(repeat | changed).simd_eq(zero).all_true();
            }
            if puzzle_may_repeat {
                found |= self.flag(self.repeats(puzzle, bits), sign::PUZZLE_REPEAT);
            }
            found |= self.flag(foreign, sign::FOREIGN);
            signs.copy_from_slice(&found.as_slice()[..signs.len()]);
        }
    }

    /// Fills `ranks` with each cell's digit - 1, or a larger number where there is no digit.
    #[inline(always)]
    fn read(
        self,
        bytes: &[u8],
        spots: &[Spot],
        start: impl Fn(Spot) -> u32,
        ranks: &mut [S::u8s],
    ) -> Glance<S> {
        let area = ranks.len();
        let mut grids = [&bytes[..area]; MOST_LANES];
        for (grid, &spot) in grids.iter_mut().zip(spots) {
            *grid = &bytes[start(spot) as usize..][..area];
        }
        let mut glance = Glance { blank: self.splat(0), foreign: self.splat(0) };
        for first in (0..area - area % TILE).step_by(TILE) {
            let cells = transpose::tile(self.simd, &grids, first);
            for (rank, &cell) in ranks[first..first + TILE].iter_mut().zip(&cells) {
                *rank = self.rank(cell, &mut glance);
            }
        }
        let left = area % TILE;
        if left != 0 {
            let cells = transpose::tile(self.simd, &grids, area - TILE);
            for (rank, &cell) in ranks[area - left..].iter_mut().zip(&cells[TILE - left..]) {
                *rank = self.rank(cell, &mut glance);
            }
        }
        glance
    }

    #[inline(always)]
    fn rank(self, cell: S::u8s, glance: &mut Glance<S>) -> S::u8s {
        let Encoding { runs: [(low, low_count), (high, high_count)], blanks } = self.encoding;
        let mut rank = cell - self.splat(low);
        if high_count != 0 {
            let in_high = (cell - self.splat(high)).saturating_add(self.splat(low_count));
            rank = rank.simd_lt(self.splat(low_count)).select(rank, in_high);
        }
        let not_digit = rank.saturating_sub(self.splat(self.shape.size() as u8 - 1));
        let not_blank = (cell ^ self.splat(blanks[0])).min(cell ^ self.splat(blanks[1]));
        glance.blank |= not_digit;
        glance.foreign |= not_digit.min(not_blank);
        rank
    }

    #[inline(always)]
    fn repeats(self, ranks: &[S::u8s], bits: &mut [S::u8s]) -> S::u8s {
        let BoxShape { rows, columns } = self.shape;
        let size = self.shape.size();
        let mut repeats = self.splat(0);
        for lowest in (0..size).step_by(DIGITS_PER_PASS) {
            let digits = DIGITS_PER_PASS.min(size - lowest);
            let table = u8x16::from_fn(self.simd, |at| if at < digits { 1 << at } else { 0 });
            let table = S::u8s::block_splat(table);
            for (bit, &rank) in bits.iter_mut().zip(ranks) {
                let at = (rank - self.splat(lowest as u8)).min(self.splat(DIGITS_PER_PASS as u8));
                *bit = table.swizzle_dyn_within_blocks(at);
            }
            for unit in 0..size {
                let corner = unit / rows * rows * size + unit % rows * columns;
                repeats |= self.excess(&bits[unit * size..], 1, size)
                    | self.excess(&bits[unit..], size, 1)
                    | self.excess(&bits[corner..], rows, columns);
            }
        }
        repeats
    }

    /// How the sum differs from the union over a rectangle of cells that starts at `bits[0]`.
    #[inline(always)]
    fn excess(self, bits: &[S::u8s], rows: usize, columns: usize) -> S::u8s {
        let (mut sum, mut union) = (self.splat(0), self.splat(0));
        for row in 0..rows {
            for &bit in &bits[row * self.shape.size()..][..columns] {
                sum = sum.saturating_add(bit);
                union |= bit;
            }
        }
        sum ^ union
    }

    #[inline(always)]
    fn changes(self, puzzle: &[S::u8s], answer: &[S::u8s]) -> S::u8s {
        let mut changes = self.splat(0);
        for (&given, &answered) in puzzle.iter().zip(answer) {
            let is_digit = self.splat(self.shape.size() as u8).saturating_sub(given);
            changes |= is_digit.min(given ^ answered);
        }
        changes
    }

    #[inline(always)]
    fn flag(self, lanes: S::u8s, sign: u8) -> S::u8s {
        lanes.simd_eq(self.splat(0)).select(self.splat(0), self.splat(sign))
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> S::u8s {
        S::u8s::splat(self.simd, byte)
    }
}
