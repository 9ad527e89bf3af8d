//! The sieve's one kernel, for every size and instruction set. Each lane is another grid.
//!
//! ```text
//!               grid a  grid b  grid c …
//!   cell r1c1     '5'     '.'     '2'        bytes, after the transposition
//!                  4      253      1         rank: digit - 1, or past the digits
//! ```
//!
//! No branch depends on one grid's faults, so wrong grids cost what right ones do.

use fearless_simd::prelude::*;

use super::transpose::{Group, TILE};
use super::units;
use super::{Batch, sign};
use crate::model::{BoxShape, Encoding, SIZES};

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
        let mut room = [[zero; ROOM]; 2];
        let [puzzle, answer] = &mut room;
        let (puzzle, answer) = (&mut puzzle[..area], &mut answer[..area]);

        for (spots, signs) in batch.spots.chunks(S::u8s::LEN).zip(signs.chunks_mut(S::u8s::LEN)) {
            let glance = self.read(&Group::new(batch.puzzles, area, spots, |it| it.puzzle), puzzle);
            let mut foreign = glance.foreign;
            let mut found = self.flag(glance.blank, sign::PUZZLE_BLANK);
            let mut puzzle_may_repeat = true;
            if let Some(answers) = batch.answers {
                let glance = self.read(&Group::new(answers, area, spots, |it| it.answer), answer);
                let repeat = self.repeats(answer, &glance);
                let changed = self.changes(puzzle, answer);
                foreign |= glance.foreign;
                found |= self.flag(glance.blank, sign::ANSWER_BLANK)
                    | self.flag(repeat, sign::ANSWER_REPEAT)
                    | self.flag(changed, sign::CHANGED_GIVEN);
                // Givens that a repeat-free answer keeps cannot repeat.
                puzzle_may_repeat = !(repeat | changed).simd_eq(zero).all_true();
            }
            if puzzle_may_repeat {
                found |= self.flag(self.repeats(puzzle, &glance), sign::PUZZLE_REPEAT);
            }
            found |= self.flag(foreign, sign::FOREIGN);
            signs.copy_from_slice(&found.as_slice()[..signs.len()]);
        }
    }

    /// Fills `ranks` with each cell's digit - 1, or a larger number where there is no digit.
    #[inline(always)]
    fn read(self, group: &Group, ranks: &mut [S::u8s]) -> Glance<S> {
        let area = ranks.len();
        let mut glance = Glance { blank: self.splat(0), foreign: self.splat(0) };
        for first in (0..area - area % TILE).step_by(TILE) {
            let cells = group.tile(self.simd, first);
            for (rank, &cell) in ranks[first..first + TILE].iter_mut().zip(&cells) {
                *rank = self.rank(cell, &mut glance);
            }
        }
        let left = area % TILE;
        if left != 0 {
            let cells = group.tile(self.simd, area - TILE);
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
    fn repeats(self, ranks: &[S::u8s], glance: &Glance<S>) -> S::u8s {
        if ROOM == 81 && glance.blank.simd_eq(self.splat(0)).all_true() {
            units::repeats_in_finished_classic(self.simd, ranks)
        } else {
            units::repeats(self.simd, self.shape, ranks)
        }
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
