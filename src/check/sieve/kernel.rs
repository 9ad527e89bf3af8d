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

use super::transpose::{self, GridPerLane, TILE};
use super::units;
use super::{GridView, sign};
use crate::model::{BoxShape, Encoding, SIZES};

const CLASSIC_TILES: usize = 81_usize.div_ceil(TILE);
const MOST_TILES: usize = (*SIZES.end() * *SIZES.end()).div_ceil(TILE);

#[inline(always)]
pub(super) fn sieve<S: Simd>(simd: S, batch: &GridView, signs: &mut [u8]) {
    // Constants let the compiler unroll the classic case and drop its second run of symbols.
    let [low, (_, high_count)] = batch.encoding.runs;
    if batch.shape == BoxShape::CLASSIC && high_count == 0 {
        let encoding = Encoding { runs: [low, (0, 0)], ..batch.encoding };
        Kernel::<S, CLASSIC_TILES> { simd, shape: BoxShape::CLASSIC, encoding }.sieve(batch, signs);
    } else {
        Kernel::<S, MOST_TILES> { simd, shape: batch.shape, encoding: batch.encoding }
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
    /// Every cell of every lane holds a digit.
    is_finished: bool,
}

impl<S: Simd, const ROOM: usize> Kernel<S, ROOM> {
    #[inline(always)]
    fn sieve(self, batch: &GridView, signs: &mut [u8]) {
        let zero = self.splat(0);
        let area = self.shape.size() * self.shape.size();
        let [puzzle_room, answer_room] = &mut [[[zero; TILE]; ROOM]; 2];

        for (spots, signs) in batch.spots.chunks(S::u8s::LEN).zip(signs.chunks_mut(S::u8s::LEN)) {
            let group = GridPerLane::new(batch.puzzles, area, spots, |it| it.puzzle);
            let (puzzle, glance) = self.read(&group, puzzle_room);
            let mut foreign = glance.foreign;
            let mut found = self.flag(glance.blank, sign::PUZZLE_BLANK);
            let mut puzzle_may_repeat = true;
            if let Some(answers) = batch.answers {
                let group = GridPerLane::new(answers, area, spots, |it| it.answer);
                let (answer, glance) = self.read(&group, answer_room);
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

    /// Each cell's digit - 1, or a larger number where there is no digit.
    #[inline(always)]
    fn read<'r>(
        self,
        group: &GridPerLane,
        room: &'r mut [[S::u8s; TILE]; ROOM],
    ) -> (&'r [S::u8s], Glance<S>) {
        let area = self.shape.size() * self.shape.size();
        let tiles = &mut room[..area.div_ceil(TILE)];
        group.load(self.simd, tiles);
        let (whole, last) = tiles.split_at_mut(area / TILE);
        let mut highest = self.splat(0);
        for tile in whole {
            let cells = transpose::finish(self.simd, *tile);
            highest = self.rank_all(&cells, tile, highest);
        }
        if let [tile] = last {
            let cells = transpose::finish(self.simd, *tile);
            highest = self.rank_all(&cells[TILE - area % TILE..], tile, highest);
        }
        let ranks = &room.as_flattened()[..area];
        let blank = self.not_digit(highest);
        let is_finished = blank.simd_eq(self.splat(0)).all_true();
        let foreign = if is_finished { blank } else { self.foreign(ranks) };
        (ranks, Glance { blank, foreign, is_finished })
    }

    /// Returns the highest rank so far.
    #[inline(always)]
    fn rank_all(self, cells: &[S::u8s], ranks: &mut [S::u8s], mut highest: S::u8s) -> S::u8s {
        for (rank, &cell) in ranks.iter_mut().zip(cells) {
            *rank = self.rank(cell);
            highest = highest.max(*rank);
        }
        highest
    }

    /// Moves the digits to the lowest ranks. No two bytes share a rank, so blanks stay known.
    #[inline(always)]
    fn rank(self, cell: S::u8s) -> S::u8s {
        let [(low, low_count), (high, high_count)] = self.encoding.runs;
        let rank = cell - self.splat(low);
        if high_count == 0 {
            return rank;
        }
        // The bytes from the end of the first run turn round until the second run comes first.
        let gap = high.wrapping_sub(low).wrapping_sub(low_count);
        let in_gap = (rank - self.splat(low_count)).simd_lt(self.splat(gap));
        let turned = in_gap.select(rank - self.splat(gap + low_count), rank - self.splat(gap));
        rank.simd_lt(self.splat(low_count)).select(rank, turned)
    }

    #[inline(always)]
    fn not_digit(self, rank: S::u8s) -> S::u8s {
        rank.saturating_sub(self.splat(self.shape.size() as u8 - 1))
    }

    #[inline(always)]
    fn foreign(self, ranks: &[S::u8s]) -> S::u8s {
        let [one, other] = self.encoding.blanks;
        let (one, other) = (self.rank(self.splat(one)), self.rank(self.splat(other)));
        let mut foreign = self.splat(0);
        for &rank in ranks {
            foreign |= self.not_digit(rank).min(rank ^ one).min(rank ^ other);
        }
        foreign
    }

    #[inline(always)]
    fn repeats(self, ranks: &[S::u8s], glance: &Glance<S>) -> S::u8s {
        match ROOM {
            CLASSIC_TILES if glance.is_finished => {
                units::repeats_in_finished_classic(self.simd, ranks)
            }
            CLASSIC_TILES => units::repeats_in_classic(self.simd, ranks),
            _ => units::repeats(self.simd, self.shape, ranks),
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
