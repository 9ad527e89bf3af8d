//! Backtracking and clause learning take turns, and the first to finish ends the search.
//!
//! Turns are counted in work and not in time, so solutions always come in the same order.

use std::iter::repeat;
use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Level;

use super::backtrack::Backtrack;
use super::learning::Learner;
use super::network::Network;
use super::wide::Wide;
use crate::model::BLANK;
use crate::model::constraint::{Digits, lowest};
use crate::solve::{Budget, OutOfTime, Visit};

/// After this many solutions backtracking goes on alone, so that no more need remembering.
const MOST_REMEMBERED: usize = 1_000;

/// How far a search has got.
pub(super) enum SearchProgress {
    /// The domains, of the variables that tell solutions apart at least, all fixed.
    Solution(Vec<Digits>),
    /// There is no further solution.
    Exhausted,
    Paused,
}

/// When each way of searching starts. 200,000 steps of work are about a millisecond.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    /// The work before backtracking moves to SIMD lanes, if it can.
    pub plain_work: u64,
    /// The instruction set for those lanes, if not the machine's best.
    pub level: Option<Level>,
    /// The work in lanes before learning has a turn, in a puzzle with no sums.
    pub wide_work: u64,
    /// The conflicts in learning's first turn. Each later turn is half as long again.
    pub conflicts: u64,
}

impl Schedule {
    pub(super) const USUAL: Self =
        Self { plain_work: 600_000, level: None, wide_work: 5_000_000, conflicts: 1_000 };
}

pub(super) fn search(
    network: &Network,
    start: Vec<Digits>,
    schedule: Schedule,
    budget: &Budget,
    visit: Visit,
) -> Result<(), OutOfTime> {
    if start.contains(&0) {
        return Ok(());
    }
    let mut shown = SolutionFilter { network, visit, grids: Vec::new(), foreign: Vec::new() };
    let mut plain = Backtrack::new(network, start);
    if shown.turn(schedule.plain_work, |work| plain.advance(work, budget))?.is_break() {
        return Ok(());
    }
    let mut wide = None;
    if !shown.is_full() {
        let level = schedule.level.unwrap_or_else(Level::new);
        wide = Wide::new(level, network, &plain.root, &plain.blame, budget)?;
    }
    if wide.is_some() {
        // The lanes start from the root again.
        shown.foreign = (0..shown.grids.len()).step_by(network.solution_vars).collect();
    }

    // Learning is at its best on large grids, and at its worst on sums.
    let (mut work, backtracking_share) = match (wide.is_some(), network.has_sums) {
        (true, true) => (schedule.wide_work.saturating_mul(40), 16.0),
        (true, false) => (schedule.wide_work, 3.0),
        (false, true) => (schedule.wide_work, 1.0),
        (false, false) => (0, 0.03),
    };
    let (mut learner, mut conflicts) = (None::<Learner>, schedule.conflicts);
    loop {
        let flow = match wide.as_mut() {
            Some(wide) => shown.turn(work, |work| wide.advance(work, budget))?,
            None => shown.turn(work, |work| plain.advance(work, budget))?,
        };
        if flow.is_break() {
            return Ok(());
        }
        learner.take_if(|learner| learner.is_full());
        let before = learner.as_ref().map_or(0, Learner::work);
        if learner.is_none() && !shown.is_full() {
            learner = Learner::new(network, &plain.root, budget)?;
        }
        let Some(learner) = learner.as_mut().filter(|_| !shown.is_full()) else {
            work = u64::MAX;
            continue;
        };
        if shown.learning_turn(learner, conflicts)?.is_break() {
            return Ok(());
        }
        work = (learner.work().saturating_sub(before) as f64 * backtracking_share) as u64;
        conflicts = conflicts.saturating_add(conflicts.div_ceil(2));
    }
}

/// Shows each solution once, whichever search finds it.
struct SolutionFilter<'a, 'v> {
    network: &'a Network,
    visit: Visit<'v>,
    /// The first solutions, end to end.
    grids: Vec<u8>,
    /// Where those start that the present backtracking search did not find.
    foreign: Vec<usize>,
}

impl SolutionFilter<'_, '_> {
    fn is_full(&self) -> bool {
        self.grids.len() >= MOST_REMEMBERED * self.network.solution_vars
    }

    /// One turn of backtracking. It breaks if the search is over.
    fn turn(
        &mut self,
        mut work: u64,
        mut advance: impl FnMut(&mut u64) -> Result<SearchProgress, OutOfTime>,
    ) -> Result<ControlFlow<()>, OutOfTime> {
        loop {
            match advance(&mut work)? {
                SearchProgress::Solution(domains) if self.show(&domains).is_continue() => {}
                SearchProgress::Solution(_) | SearchProgress::Exhausted => return Ok(Break(())),
                SearchProgress::Paused => return Ok(Continue(())),
            }
        }
    }

    fn learning_turn(
        &mut self,
        learner: &mut Learner,
        mut conflicts: u64,
    ) -> Result<ControlFlow<()>, OutOfTime> {
        while conflicts > 0 && !self.is_full() {
            let at = self.grids.len();
            match learner.advance(&mut conflicts, &self.grids)? {
                SearchProgress::Solution(domains) if self.show(&domains).is_continue() => {
                    self.foreign.push(at)
                }
                SearchProgress::Solution(_) | SearchProgress::Exhausted => return Ok(Break(())),
                SearchProgress::Paused => break,
            }
        }
        Ok(Continue(()))
    }

    fn show(&mut self, domains: &[Digits]) -> ControlFlow<()> {
        let (at, remember) = (self.grids.len(), !self.is_full());
        let holes = &self.network.holes;
        let values =
            domains[..self.network.solution_vars].iter().zip(holes.iter().chain(repeat(&false)));
        self.grids.extend(values.map(|(&digits, &hole)| if hole { BLANK } else { lowest(digits) }));
        let grid = &self.grids[at..];
        let is_new = self.foreign.iter().all(|&other| self.grids[other..][..grid.len()] != *grid);
        let flow = if is_new { (self.visit)(&grid[..holes.len()]) } else { Continue(()) };
        if !(is_new && remember) {
            self.grids.truncate(at);
        }
        flow
    }
}
