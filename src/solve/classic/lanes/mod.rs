//! Sixteen depth-first searches in step, one in each SIMD lane.
//!
//! All lanes deduce together. Then those that are solved, impossible or stalled are served one by
//! one: a stalled lane guesses and stacks the alternative, and a finished one takes its next
//! alternative or the next puzzle. When the puzzles run out, idle lanes take over alternatives, so
//! a lone hard puzzle also fills the vector.

mod board;
mod deduce;
mod guess;
mod load;

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch, prelude::*};

use board::{Board, Cells, LANES, Word, bits};

/// A puzzle is reported as slow each time it has taken this many more guesses.
/// The hardest proper puzzles take a few hundred.
const PATIENCE: u32 = 4096;

pub(super) enum Event<'a> {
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
type Listener<'a> = &'a mut dyn FnMut(usize, Event) -> ControlFlow<()>;

/// Finds every solution of every puzzle, until `listener` has had enough of each.
/// Once `stop` says so, no more puzzles are begun. Returns how many were.
pub(super) fn explore(
    level: Level,
    puzzles: &[[u8; 81]],
    stop: &dyn Fn() -> bool,
    listener: Listener,
) -> usize {
    dispatch!(level, simd => Search::new(simd, puzzles).run(simd, stop, listener))
}

struct Search<'a, S: Simd> {
    puzzles: &'a [[u8; 81]],
    /// How many puzzles have been given a lane.
    begun: usize,
    /// The group of sixteen puzzles that is being handed out.
    waiting: Board<Word<S>>,
    boards: Board<Word<S>>,
    /// A bit for each lane that is at work.
    busy: u32,
    puzzle_in: [usize; LANES],
    untried: [Vec<Board<u32>>; LANES],
    guesses: Vec<u32>,
}

const EVERY_LANE: u32 = u32::MAX >> (32 - LANES);

impl<'a, S: Simd> Search<'a, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(simd: S, puzzles: &'a [[u8; 81]]) -> Self {
        Self {
            puzzles,
            begun: 0,
            waiting: Board::vacant(simd),
            boards: Board::vacant(simd),
            busy: 0,
            puzzle_in: [0; LANES],
            untried: Default::default(),
            guesses: vec![0; puzzles.len()],
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(&mut self, simd: S, stop: &dyn Fn() -> bool, listener: Listener) -> usize {
        loop {
            self.begin_puzzles(simd, stop);
            if self.busy == 0 {
                return self.begun;
            }
            let round = deduce::deduce(simd, &mut self.boards);

            for lane in bits(round.solved & self.busy) {
                let grid = || self.boards.lane(lane).grid();
                // Giving up a puzzle may have emptied this lane since the round.
                if self.is_busy(lane)
                    && listener(self.puzzle_in[lane], Event::Solved(Solution(&grid))).is_break()
                {
                    self.give_up(self.puzzle_in[lane]);
                }
            }
            let stalled = round.stalled & self.busy;
            for lane in bits((round.solved | round.impossible) & self.busy) {
                self.backtrack(lane);
            }
            let mut slow = 0;
            for lane in bits(stalled) {
                self.guess(lane, round.pairs.lane(lane));
                let guesses = &mut self.guesses[self.puzzle_in[lane]];
                *guesses = (*guesses + 1) % PATIENCE;
                slow |= u32::from(*guesses == 0) << lane;
            }
            for lane in bits(slow) {
                if listener(self.puzzle_in[lane], Event::Slow).is_break() {
                    self.give_up(self.puzzle_in[lane]);
                }
            }
        }
    }

    fn is_busy(&self, lane: usize) -> bool {
        self.busy >> lane & 1 == 1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_puzzles(&mut self, simd: S, stop: &dyn Fn() -> bool) {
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
                load::load(simd, &rest[..rest.len().min(LANES)], &mut self.waiting);
            }
            self.boards.set_lane(lane % LANES, &self.waiting.lane(self.begun % LANES));
            self.puzzle_in[lane] = self.begun;
            self.begun += 1;
            self.busy |= 1 << lane;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn backtrack(&mut self, lane: usize) {
        match self.untried[lane].last() {
            Some(board) => self.boards.set_lane(lane, board),
            None => self.busy &= !(1 << lane),
        }
        self.untried[lane].pop();
    }

    /// Tries the lowest candidate of a cell here, and leaves the others for later or for an idle
    /// lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn guess(&mut self, lane: usize, pairs: Cells<u32>) {
        let (word, bit) = guess::cell_to_guess(self.boards.open.lane(lane), pairs);
        self.boards.open.0[word][lane] &= !(1 << bit);
        let mut candidates = 0;
        for (digit, places) in self.boards.places.iter().enumerate() {
            candidates |= (places.0[word][lane] >> bit & 1) << digit;
        }

        let untried = &mut self.untried[lane];
        untried.push(self.boards.lane(lane));
        let last = untried.len() - 1;
        untried[last].places[candidates.trailing_zeros() as usize].0[word] &= !(1 << bit);
        for digit in bits(candidates & (candidates - 1)) {
            self.boards.places[digit].0[word][lane] &= !(1 << bit);
        }

        if self.begun == self.puzzles.len()
            && let Some(idle) = bits(EVERY_LANE & !self.busy).next()
        {
            // The oldest alternative is likely to be the most work.
            self.boards.set_lane(idle, &untried.remove(0));
            self.puzzle_in[idle] = self.puzzle_in[lane];
            self.busy |= 1 << idle;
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
