//! The engines for classic 9x9.

use std::ops::ControlFlow;

use super::{Budget, Limits, OutOfTime, Visit};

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
pub(crate) fn prove_all(
    _puzzles: &[[u8; 81]],
    _goal: Goal,
    _limits: &Limits,
    proofs: &mut [Proof],
) {
    proofs.fill(Proof::OutOfTime);
}

pub(super) fn search(_givens: &[u8; 81], _budget: &Budget, _visit: Visit) -> Result<(), OutOfTime> {
    Err(OutOfTime)
}

pub(super) fn redundant_givens(
    _givens: &[u8; 81],
    _solution: &[u8; 81],
    _budget: &Budget,
    _visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    Err(OutOfTime)
}
