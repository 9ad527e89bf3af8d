//! The engines for classic 9x9.
//!
//! Every puzzle starts in the [`lanes`]. The rare one that keeps them guessing starts again
//! in the [`weighted`] search, whose steps are far slower but which does not get lost in a sparse
//! grid. Very many solutions are counted by [`boxes`], without a search.

mod boxes;
mod count;
mod lanes;
mod minimal;
#[cfg(test)]
mod tests;
mod weighted;

use std::ops::ControlFlow;
use std::time::Duration;

use fearless_simd::Level;

use super::{Budget, Limits, OutOfTime, Visit};
use lanes::LaneEvent;

/// Added to a digit in a grid for the engines, it means that the cell holds any other digit.
const ANY_BUT: u8 = 0x80;

/// How far a proof must go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Solvable,
    Unique,
    Minimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// The goal is met.
    Holds,
    NoSolution,
    ManySolutions,
    RedundantGiven,
    OutOfTime,
}

/// Proves or disproves the goal for each puzzle, none of which has a repeat.
pub(crate) fn prove_all(puzzles: &[[u8; 81]], goal: Goal, limits: &Limits, proofs: &mut [Proof]) {
    prove_all_at(Level::new(), puzzles, goal, limits, proofs);
}

fn prove_all_at(
    level: Level,
    puzzles: &[[u8; 81]],
    goal: Goal,
    limits: &Limits,
    proofs: &mut [Proof],
) {
    assert_eq!(puzzles.len(), proofs.len());
    let limit = if goal == Goal::Solvable { 1 } else { 2 };
    let mut solutions = vec![[0; 81]; if goal == Goal::Minimal { puzzles.len() } else { 0 }];
    let tallies = count::tally(level, puzzles, limit, &|| stopped(limits), &mut solutions);
    for (index, tally) in tallies.into_iter().enumerate() {
        let recount =
            || count::recount(&puzzles[index], limit, &limits.budget(), solutions.get_mut(index));
        proofs[index] = match tally.map_or_else(recount, Ok) {
            Ok(0) => Proof::NoSolution,
            Ok(1) => Proof::Holds,
            Ok(_) => Proof::ManySolutions,
            Err(OutOfTime) => Proof::OutOfTime,
        };
    }
    if goal == Goal::Minimal {
        minimal::prove_all(level, puzzles, &solutions, limits, proofs);
    }
}

/// Whether a fresh budget would be spent already. This needs no clock.
fn stopped(limits: &Limits) -> bool {
    limits.cancel.is_cancelled() || limits.timeout == Some(Duration::ZERO)
}

pub(super) fn search(givens: &[u8; 81], budget: &Budget, visit: Visit) -> Result<(), OutOfTime> {
    search_at(Level::new(), givens, budget, visit)
}

fn search_at(
    level: Level,
    givens: &[u8; 81],
    budget: &Budget,
    visit: Visit,
) -> Result<(), OutOfTime> {
    each_solution_at(level, givens, budget, &mut |grid| visit(&grid()))
}

/// Is told of each solution, whose grid is only worked out if it asks.
type Notice<'a> = &'a mut dyn FnMut(&dyn Fn() -> [u8; 81]) -> ControlFlow<()>;

/// Counts into `found`, up to a limit of at least 1.
pub(super) fn count(
    givens: &[u8; 81],
    limit: u64,
    budget: &Budget,
    found: &mut u64,
) -> Result<(), OutOfTime> {
    /// The search finds this many in about the time that counting by boxes needs to get ready.
    const FEW: u64 = 10_000;
    let search = |limit: u64, found: &mut u64| {
        *found = 0;
        each_solution_at(Level::new(), givens, budget, &mut |_| {
            *found += 1;
            if *found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    };
    if limit <= 4 * FEW {
        return search(limit, found);
    }
    search(FEW, found)?;
    if *found < FEW {
        return Ok(());
    }
    let mut all = 0;
    let outcome =
        boxes::count(givens, limit, budget, &mut all).unwrap_or_else(|| search(limit, &mut all));
    *found = all.max(FEW);
    outcome
}

fn each_solution_at(
    level: Level,
    givens: &[u8; 81],
    budget: &Budget,
    notice: Notice,
) -> Result<(), OutOfTime> {
    budget.check()?;
    let (mut visited, mut lost, mut outcome) = (false, false, Ok(()));
    lanes::explore(level, &[*givens], &|| false, &mut |_, event| match event {
        LaneEvent::Solved(solution) => {
            visited = true;
            notice(&|| solution.grid())
        }
        // Starting again after a visit would show a solution twice.
        LaneEvent::Slow => {
            (lost, outcome) = (!visited, budget.check());
            if lost || outcome.is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }
    });
    let mut visit = |grid: &[u8]| notice(&|| std::array::from_fn(|cell| grid[cell]));
    if lost { weighted::search(givens, budget, &mut visit) } else { outcome }
}

pub(super) fn redundant_givens(
    givens: &[u8; 81],
    solution: &[u8; 81],
    budget: &Budget,
    visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    minimal::redundant_givens(Level::new(), givens, solution, budget, visit)
}
