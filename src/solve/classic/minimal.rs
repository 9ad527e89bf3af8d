//! Which givens of a proper puzzle can go.
//!
//! A given is needed exactly when some solution of the other givens has another digit in its cell.

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::count::{recount, tally};
use super::{ANY_BUT, Proof, stopped};
use crate::solve::{Budget, Limits, OutOfTime};

/// Enough searches at a time to keep the lanes full.
const TRIALS_PER_WAVE: usize = 128;

/// Turns `Holds` into `RedundantGiven` for each puzzle that has one. The puzzles are tried in
/// waves, a few givens each, since the first redundant given settles the matter.
pub(super) fn prove_all(
    level: Level,
    puzzles: &[[u8; 81]],
    solutions: &[[u8; 81]],
    limits: &Limits,
    proofs: &mut [Proof],
) {
    let mut doubts: Vec<(usize, u128)> = (0..puzzles.len())
        .filter(|&index| proofs[index] == Proof::Holds)
        .map(|index| (index, doubtful_givens(&puzzles[index], &solutions[index])))
        .collect();
    let mut unfinished = Vec::new();
    while !doubts.is_empty() {
        let share = TRIALS_PER_WAVE.div_ceil(doubts.len());
        let (mut trials, mut sources) = (Vec::new(), Vec::new());
        for (index, givens) in &mut doubts {
            for cell in cells(*givens).take(share) {
                *givens ^= 1 << cell;
                trials.push(contradicted(&puzzles[*index], cell));
                sources.push((*index, cell));
            }
        }
        let tallies = tally(level, &trials, 1, &|| stopped(limits), &mut []);
        for ((index, cell), tally) in sources.into_iter().zip(tallies) {
            match tally {
                Some(0) => proofs[index] = Proof::RedundantGiven,
                Some(_) => {}
                None => unfinished.push((index, cell)),
            }
        }
        doubts.retain(|&(index, givens)| givens != 0 && proofs[index] == Proof::Holds);
    }

    unfinished.sort_unstable();
    for trials in unfinished.chunk_by(|a, b| a.0 == b.0) {
        let budget = limits.budget();
        for &(index, cell) in trials {
            if proofs[index] == Proof::Holds {
                proofs[index] =
                    match recount(&contradicted(&puzzles[index], cell), 1, &budget, None) {
                        Ok(0) => Proof::RedundantGiven,
                        Ok(_) => Proof::Holds,
                        Err(OutOfTime) => Proof::OutOfTime,
                    };
            }
        }
    }
}

pub(super) fn redundant_givens(
    level: Level,
    givens: &[u8; 81],
    solution: &[u8; 81],
    budget: &Budget,
    visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    let doubtful = doubtful_givens(givens, solution);
    let trials: Vec<_> = cells(doubtful).map(|cell| contradicted(givens, cell)).collect();
    let tallies = tally(level, &trials, 1, &|| budget.check().is_err(), &mut []);
    for ((cell, trial), tally) in cells(doubtful).zip(&trials).zip(tallies) {
        let others = tally.map_or_else(|| recount(trial, 1, budget, None), Ok)?;
        if others == 0 && visit(cell).is_break() {
            break;
        }
    }
    Ok(())
}

fn contradicted(givens: &[u8; 81], cell: usize) -> [u8; 81] {
    let mut trial = *givens;
    trial[cell] |= ANY_BUT;
    trial
}

fn cells(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The givens that only a search can show to be needed.
///
/// Two digits can trade places in any set of rows that is closed under sharing a column or a box
/// of those digits. If such a set holds just one given of the two, the trade is another solution
/// of the other givens.
fn doubtful_givens(givens: &[u8; 81], solution: &[u8; 81]) -> u128 {
    // By digit: its column and box in each row, its row in each column and box, and the rows where
    // it is given.
    let (mut units, mut row_in, mut given_rows) = ([[[0; 2]; 9]; 9], [[0u8; 18]; 9], [0u32; 9]);
    let mut doubtful = 0;
    for (cell, &digit) in solution.iter().enumerate() {
        let (digit, row, column) = (usize::from(digit - 1), cell / 9, cell % 9);
        units[digit][row] = [column, 9 + row / 3 * 3 + column / 3];
        for unit in units[digit][row] {
            row_in[digit][unit] = row as u8;
        }
        given_rows[digit] |= u32::from(givens[cell] != 0) << row;
        doubtful |= u128::from(givens[cell] != 0) << cell;
    }
    let can_trade = |digit: usize, other: usize, row: usize| {
        let fixed = given_rows[other] | given_rows[digit] & !(1 << row);
        let (mut reached, mut followed) = (1u32 << row, 0);
        while reached != followed && reached & fixed == 0 {
            let row = (reached ^ followed).trailing_zeros() as usize;
            followed |= 1 << row;
            for unit in units[digit][row] {
                reached |= 1 << row_in[other][unit];
            }
        }
        reached & fixed == 0
    };
    for cell in cells(doubtful) {
        let digit = usize::from(solution[cell] - 1);
        if (0..9).any(|other| other != digit && can_trade(digit, other, cell / 9)) {
            doubtful ^= 1 << cell;
        }
    }
    doubtful
}
