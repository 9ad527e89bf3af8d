//! The engines for classic 9x9.

mod weighted;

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
pub(crate) fn prove_all(puzzles: &[[u8; 81]], goal: Goal, limits: &Limits, proofs: &mut [Proof]) {
    for (givens, proof) in puzzles.iter().zip(proofs) {
        *proof = prove(givens, goal, &limits.budget()).unwrap_or(Proof::OutOfTime);
    }
}

fn prove(givens: &[u8; 81], goal: Goal, budget: &Budget) -> Result<Proof, OutOfTime> {
    let (mut proof, mut solution) = (Proof::NoSolution, [0; 81]);
    search(givens, budget, &mut |found| {
        solution.copy_from_slice(found);
        proof = if proof == Proof::Holds { Proof::ManySolutions } else { Proof::Holds };
        let settled = goal == Goal::Solvable || proof == Proof::ManySolutions;
        if settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if goal == Goal::Minimal && proof == Proof::Holds {
        redundant_givens(givens, &solution, budget, &mut |_| {
            proof = Proof::RedundantGiven;
            ControlFlow::Break(())
        })?;
    }
    Ok(proof)
}

pub(super) fn search(givens: &[u8; 81], budget: &Budget, visit: Visit) -> Result<(), OutOfTime> {
    weighted::search(givens, None, budget, visit)
}

pub(super) fn redundant_givens(
    givens: &[u8; 81],
    solution: &[u8; 81],
    budget: &Budget,
    visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    for cell in (0..81).filter(|&cell| givens[cell] != 0) {
        let mut others = *givens;
        others[cell] = 0;
        let mut needed = false;
        weighted::search(&others, Some((cell, solution[cell])), budget, &mut |_| {
            needed = true;
            ControlFlow::Break(())
        })?;
        if !needed && visit(cell).is_break() {
            break;
        }
    }
    Ok(())
}

#[test]
fn the_empty_grid_has_many_solutions() {
    let mut proofs = [Proof::OutOfTime];
    prove_all(&[[0; 81]], Goal::Unique, &Limits::default(), &mut proofs);
    assert_eq!(proofs, [Proof::ManySolutions]);
}
