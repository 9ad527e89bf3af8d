//! Sixteen depth-first searches in step, one in each SIMD lane.
//!
//! All lanes deduce together, and those that stall guess together. Then they are served one by
//! one: a lane that guessed stacks the alternative, and one that is solved or impossible takes its
//! next alternative or the next puzzle. When the puzzles run out, idle lanes take over
//! alternatives, so a lone hard puzzle also fills the vector.
//!
//! Vector code gets its instruction set by being inlined into the dispatch. Debug builds leave it
//! as calls, which keeps their stack frames small.

mod board;
mod deduce;
mod guess;
mod load;
mod word;

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use board::{LaneGrids, bits};
use word::LANES;

/// A puzzle is reported as slow each time it has taken this many more guesses.
/// The hardest proper puzzles take a few hundred.
const PATIENCE: u32 = 4096;

pub(super) enum LaneEvent<'a> {
    Solved(Solution<'a>),
    Slow,
}

pub(super) struct Solution<'a>(&'a dyn Fn() -> [u8; 81]);

impl Solution<'_> {
    pub(super) fn grid(&self) -> [u8; 81] {
        self.0()
    }
}

/// Is told of an event in the puzzle of that index, and breaks to give up that puzzle.
type Listener<'a> = &'a mut dyn FnMut(usize, LaneEvent) -> ControlFlow<()>;

/// Finds every solution of every puzzle, until `listener` has had enough of each.
/// Once `stop` says so, no more puzzles are begun. Returns how many were.
pub(super) fn explore(
    level: Level,
    puzzles: &[[u8; 81]],
    stop: &dyn Fn() -> bool,
    listener: Listener,
) -> usize {
    dispatch!(level, simd => run(simd, puzzles, stop, listener))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn run<S: Simd>(
    simd: S,
    puzzles: &[[u8; 81]],
    stop: &dyn Fn() -> bool,
    listener: Listener,
) -> usize {
    let mut search = LaneSearch {
        simd,
        puzzles,
        begun: 0,
        waiting: LaneGrids::vacant(simd),
        boards: LaneGrids::vacant(simd),
        alternatives: LaneGrids::vacant(simd),
        busy: 0,
        puzzle_in: [0; LANES],
        untried: Default::default(),
        guesses: vec![0; puzzles.len()],
    };
    loop {
        search.begin_puzzles(stop);
        if search.busy == 0 {
            return search.begun;
        }
        search.step(listener);
    }
}

/// A vector that is wider than the processor's runs as several, whose work overlaps.
struct LaneSearch<'a, S: Simd> {
    simd: S,
    puzzles: &'a [[u8; 81]],
    /// How many puzzles have been given a lane.
    begun: usize,
    /// The vector of puzzles that is being handed out.
    waiting: LaneGrids<u32x16<S>>,
    boards: LaneGrids<u32x16<S>>,
    /// For each lane that has just guessed, what is left if the guess is wrong.
    alternatives: LaneGrids<u32x16<S>>,
    /// A bit for each lane that is at work.
    busy: u32,
    puzzle_in: [usize; LANES],
    untried: [Vec<LaneGrids<u32>>; LANES],
    /// For each puzzle, since it was last reported as slow.
    guesses: Vec<u32>,
}

const EVERY_LANE: u32 = u32::MAX >> (32 - LANES);

impl<S: Simd> LaneSearch<'_, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_puzzles(&mut self, stop: &dyn Fn() -> bool) {
        for lane in bits(EVERY_LANE & !self.busy) {
            let rest = &self.puzzles[self.begun..];
            if rest.is_empty() {
                return;
            }
            if self.begun.is_multiple_of(LANES) {
                if stop() {
                    self.puzzles = &self.puzzles[..self.begun];
                    return;
                }
                load::load(self.simd, &rest[..rest.len().min(LANES)], &mut self.waiting);
            }
            self.occupy(lane, self.begun, &self.waiting.lane(self.begun % LANES));
            self.begun += 1;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, listener: Listener) {
        let round = deduce::deduce(self.simd, &mut self.boards, &mut self.alternatives);
        let (possible, solved, stalled) = (round.possible, round.solved, round.stalled & self.busy);
        // Guessing costs the same for one lane as for all, so a few wait for more.
        let guessed = if 4 * stalled.count_ones() >= self.busy.count_ones() { stalled } else { 0 };
        if guessed != 0 {
            guess::guess(self.simd, &mut self.boards, round.pairs, guessed, &mut self.alternatives);
        }

        for lane in bits(solved) {
            // Giving up a puzzle may have emptied this lane since the round.
            if self.busy >> lane & 1 == 1 {
                let grid = || self.boards.lane(lane).grid();
                if listener(self.puzzle_in[lane], LaneEvent::Solved(Solution(&grid))).is_break() {
                    self.give_up(self.puzzle_in[lane]);
                }
            }
        }
        for lane in bits((solved | !possible) & self.busy) {
            self.backtrack(lane);
        }
        let mut slow = 0;
        for lane in bits(guessed & self.busy) {
            self.defer_alternative(lane);
            let guesses = &mut self.guesses[self.puzzle_in[lane]];
            *guesses = (*guesses + 1) % PATIENCE;
            slow |= u32::from(*guesses == 0) << lane;
        }
        for lane in bits(slow) {
            if listener(self.puzzle_in[lane], LaneEvent::Slow).is_break() {
                self.give_up(self.puzzle_in[lane]);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn occupy(&mut self, lane: usize, puzzle: usize, board: &LaneGrids<u32>) {
        self.boards.set_lane(lane, board);
        self.puzzle_in[lane] = puzzle;
        self.busy |= 1 << lane;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn backtrack(&mut self, lane: usize) {
        match self.untried[lane].last() {
            Some(board) => self.boards.set_lane(lane, board),
            None => self.busy &= !(1 << lane),
        }
        self.untried[lane].pop();
    }

    /// Keeps the alternative to this lane's guess for later, and finds work for an idle lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn defer_alternative(&mut self, lane: usize) {
        self.untried[lane].push(self.alternatives.lane(lane));
        if self.begun == self.puzzles.len()
            && let Some(idle) = bits(EVERY_LANE & !self.busy).next()
        {
            // The oldest alternative is likely to be the most work.
            let board = self.untried[lane].remove(0);
            self.occupy(idle, self.puzzle_in[lane], &board);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn give_up(&mut self, puzzle: usize) {
        for lane in bits(self.busy) {
            if self.puzzle_in[lane] == puzzle {
                self.untried[lane].clear();
                self.busy &= !(1 << lane);
            }
        }
    }
}
