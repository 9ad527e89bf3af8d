//! One puzzle at a time, branching where it has failed before.
//!
//! A solution meets 324 needs: each cell needs a digit, and each unit a place for each digit.
//! The search branches on the need with the fewest options for the dead ends that it has caused.
//! A sparse impossible grid has a small contradiction and a vast free remainder; this finds the
//! contradiction and stays on it, where a fixed order would meet it once for each way of filling
//! the remainder.

use std::ops::ControlFlow;

use super::ANY_BUT;
use crate::solve::{Budget, OutOfTime, Visit};

/// A digit in a cell, as `cell * 9 + digit - 1`.
type Placement = u16;

const NEEDS: usize = 324;
/// Added to the option count of a need that is met.
const MET: u8 = 64;
const GUESSES_PER_CHECK: u32 = 64;

/// The four needs that each candidate meets, and the nine candidates that meet each need.
static LINKS: ([[u16; 4]; 729], [[Placement; 9]; NEEDS]) = {
    let (mut needs, mut options, mut filled) = ([[0; 4]; 729], [[0; 9]; NEEDS], [0; NEEDS]);
    let mut candidate = 0;
    while candidate < 729 {
        let (cell, digit) = (candidate / 9, candidate % 9);
        let (row, column) = (cell / 9, cell % 9);
        let block = row / 3 * 3 + column / 3;
        let met = [cell, 81 + row * 9 + digit, 162 + column * 9 + digit, 243 + block * 9 + digit];
        let mut kind = 0;
        while kind < 4 {
            let need = met[kind];
            needs[candidate][kind] = need as u16;
            options[need][filled[need]] = candidate as Placement;
            filled[need] += 1;
            kind += 1;
        }
        candidate += 1;
    }
    (needs, options)
};

fn needs_of(candidate: Placement) -> [usize; 4] {
    LINKS.0[usize::from(candidate)].map(usize::from)
}

#[derive(Clone)]
struct WeightedState {
    possible: [bool; 729],
    /// How many candidates are left for each need.
    options: [u8; NEEDS],
    grid: [u8; 81],
}

impl WeightedState {
    fn options_of(&self, need: usize) -> impl Iterator<Item = Placement> {
        LINKS.1[need].into_iter().filter(|&candidate| self.possible[usize::from(candidate)])
    }

    fn remove(&mut self, candidate: Placement) {
        let was_possible = std::mem::take(&mut self.possible[usize::from(candidate)]);
        for need in needs_of(candidate) {
            self.options[need] -= u8::from(was_possible);
        }
    }

    fn place(&mut self, candidate: Placement) {
        self.grid[usize::from(candidate / 9)] = (candidate % 9) as u8 + 1;
        for need in needs_of(candidate) {
            self.options[need] += MET;
            for rival in LINKS.1[need] {
                self.remove(rival);
            }
        }
    }
}

pub(super) fn search(givens: &[u8; 81], budget: &Budget, visit: Visit) -> Result<(), OutOfTime> {
    budget.check()?;
    let mut state = WeightedState { possible: [true; 729], options: [9; NEEDS], grid: [0; 81] };
    for (cell, &given) in (0..).zip(givens).filter(|(_, given)| **given != 0) {
        let candidate = cell * 9 + Placement::from(given & !ANY_BUT) - 1;
        if given & ANY_BUT != 0 {
            state.remove(candidate);
        } else if state.possible[usize::from(candidate)] {
            state.place(candidate);
        } else {
            return Ok(());
        }
    }

    let mut dead_ends = [1u32; NEEDS];
    let mut untried = Vec::new();
    let mut guesses = 0u32;
    loop {
        let (mut need, mut fewest) = (0, MET);
        for (other, &options) in state.options.iter().enumerate() {
            if options <= 1 {
                (need, fewest) = (other, options);
                break;
            }
            if options < MET
                && (fewest == MET
                    || u64::from(options) * u64::from(dead_ends[need])
                        < u64::from(fewest) * u64::from(dead_ends[other]))
            {
                (need, fewest) = (other, options);
            }
        }
        let first = state.options_of(need).next();
        if let Some(candidate) = first {
            if fewest > 1 {
                if guesses.is_multiple_of(GUESSES_PER_CHECK) {
                    budget.check()?;
                }
                guesses = guesses.wrapping_add(1);
                let mut other = state.clone();
                other.remove(candidate);
                untried.push(other);
            }
            state.place(candidate);
            continue;
        }
        if fewest == 0 {
            dead_ends[need] = dead_ends[need].saturating_add(1);
        } else if visit(&state.grid) == ControlFlow::Break(()) {
            return Ok(());
        }
        let Some(next) = untried.pop() else { return Ok(()) };
        state = next;
    }
}
