//! Counting the solutions of many puzzles, with each puzzle on the engine that suits it.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::lanes::{self, LaneEvent};
use super::weighted;
use crate::solve::{Budget, OutOfTime};

/// How many solutions the lanes found, up to the limit, or `None` if they did not finish.
pub(super) type LaneCount = Option<u8>;

/// Counts in the lanes, which spend a bounded time on each puzzle, and begin none after `stop`.
/// Writes a solution of each puzzle that has one into `solutions`, unless that is empty.
pub(super) fn tally(
    level: Level,
    puzzles: &[[u8; 81]],
    limit: u8,
    stop: &dyn Fn() -> bool,
    solutions: &mut [[u8; 81]],
) -> Vec<LaneCount> {
    let mut tallies = vec![Some(0); puzzles.len()];
    let begun = lanes::explore(level, puzzles, stop, &mut |puzzle, event| match (
        event,
        &mut tallies[puzzle],
    ) {
        (LaneEvent::Solved(found), Some(count)) => {
            if let Some(solution) = solutions.get_mut(puzzle) {
                *solution = found.grid();
            }
            *count += 1;
            enough(*count, limit)
        }
        (_, tally) => {
            *tally = None;
            ControlFlow::Break(())
        }
    });
    tallies[begun..].fill(None);
    tallies
}

/// Counts again what the lanes did not finish, for as long as the budget allows.
pub(super) fn recount(
    givens: &[u8; 81],
    limit: u8,
    budget: &Budget,
    mut solution: Option<&mut [u8; 81]>,
) -> Result<u8, OutOfTime> {
    let mut count = 0;
    weighted::search(givens, budget, &mut |found| {
        if let Some(solution) = &mut solution {
            solution.copy_from_slice(found);
        }
        count += 1;
        enough(count, limit)
    })?;
    Ok(count)
}

fn enough(count: u8, limit: u8) -> ControlFlow<()> {
    if count < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
