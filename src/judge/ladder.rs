//! Everything that can be said of one grid, whatever was claimed.

use super::Verdict;
use crate::check::plain;
use crate::model::{Code, Puzzle, Side};
use crate::solve::{self, Budget};

/// The rungs that people confuse. `None` means that time ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ladder {
    /// No repeat, no value out of range and no broken rule.
    pub consistent: bool,
    pub blanks: usize,
    pub solvable: Option<bool>,
    pub unique: Option<bool>,
}

impl Ladder {
    /// Searches only for what the verdict does not already hold.
    pub(crate) fn climb(puzzle: &Puzzle, verdict: &Verdict, budget: &Budget) -> Self {
        let consistent = plain::obeys_rules(puzzle, &puzzle.givens);
        let faults = verdict.on(Side::Puzzle);
        let count = match &verdict.solutions {
            Some(solutions) => Some(solutions.len()),
            None if !consistent || faults.has(Code::NoSolution) => Some(0),
            None if faults.has(Code::OutOfTime) => None,
            None => solve::solutions(puzzle, 2, budget).ok().map(|found| found.len()),
        };
        Self {
            consistent,
            blanks: plain::blanks(&puzzle.layout, &puzzle.givens).count(),
            solvable: count.map(|count| count > 0),
            unique: count.map(|count| count == 1),
        }
    }
}
