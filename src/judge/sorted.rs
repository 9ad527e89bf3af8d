//! The fast twin of [`judge`](super::judge): outcomes from the sieve's signs and the classic
//! engines' proofs, with no record built.
//!
//! A record is sorted into one byte, its *bin*: five bits of signs, and three for its proof.

use super::{Claim, Outcome};
use crate::check::sieve::{GridView, sign};
use crate::model::{BLANK, BoxShape, Code, Codes, Expect};
use crate::solve::Limits;
use crate::solve::classic::{self, Goal, Proof};

const PROOF_SHIFT: u32 = 5;
/// A bin's top bits index this list. They are zero until the puzzle has been searched.
const PROOFS: [Option<Proof>; 6] = [
    None,
    Some(Proof::Holds),
    Some(Proof::NoSolution),
    Some(Proof::ManySolutions),
    Some(Proof::RedundantGiven),
    Some(Proof::OutOfTime),
];

/// The outcome of each bin; `None` where only the plain judge can tell.
pub(crate) type Outcomes = [Option<Outcome>; 256];

pub(crate) fn outcomes(claim: Claim, answered: bool) -> Outcomes {
    std::array::from_fn(|bin| outcome(bin as u8, claim, answered))
}

fn outcome(bin: u8, claim: Claim, answered: bool) -> Option<Outcome> {
    let has = |sign: u8| bin & sign != 0;
    let proof = *PROOFS.get(usize::from(bin >> PROOF_SHIFT))?;
    let unsearched = claim.expect.needs_search() && proof.is_none() && !has(sign::PUZZLE_REPEAT);
    if unsearched || (claim.partial && has(sign::ANSWER_BLANK)) {
        return None;
    }
    let lone_blank = has(sign::PUZZLE_BLANK) && !answered;
    let puzzle = Codes::when(has(sign::PUZZLE_REPEAT), Code::Repeat)
        | Codes::when(lone_blank && claim.expect == Expect::Solved, Code::Blank)
        | Codes::when(proof == Some(Proof::NoSolution), Code::NoSolution)
        | Codes::when(proof == Some(Proof::ManySolutions), Code::ManySolutions)
        | Codes::when(proof == Some(Proof::RedundantGiven), Code::RedundantGiven)
        | Codes::when(proof == Some(Proof::OutOfTime), Code::OutOfTime);
    let answer = Codes::when(has(sign::ANSWER_REPEAT), Code::Repeat)
        | Codes::when(has(sign::ANSWER_BLANK), Code::Blank)
        | Codes::when(has(sign::CHANGED_GIVEN), Code::ChangedGiven);
    let unproved = lone_blank && claim.expect == Expect::Consistent;
    let outcome = Outcome::new(puzzle, answered.then_some(answer), Codes::NONE, unproved);
    Some(outcome.with_finished(Outcome::counts_as_finished(has(sign::PUZZLE_BLANK), claim.expect)))
}

/// Turns signs into bins, by searching the classic puzzles that have no repeat.
pub(crate) fn prove(batch: &GridView, expect: Expect, limits: &Limits, signs: &mut [u8]) {
    let goal = match expect {
        _ if batch.shape != BoxShape::CLASSIC => return,
        Expect::Consistent | Expect::Solved => return,
        Expect::Solvable => Goal::Solvable,
        Expect::Unique => Goal::Unique,
        Expect::Minimal => Goal::Minimal,
    };
    let searchable = |signs: u8| signs & sign::PUZZLE_REPEAT == 0;
    let mut puzzles = Vec::with_capacity(signs.len());
    for index in (0..signs.len()).filter(|&index| searchable(signs[index])) {
        puzzles.push(classic_values(batch, index));
    }
    let mut proofs = vec![Proof::OutOfTime; puzzles.len()];
    classic::prove_all(&puzzles, goal, limits, &mut proofs);
    for (bin, proof) in signs.iter_mut().filter(|signs| searchable(**signs)).zip(proofs) {
        let place = PROOFS.iter().position(|&listed| listed == Some(proof)).unwrap_or(0);
        *bin |= (place as u8) << PROOF_SHIFT;
    }
}

fn classic_values(batch: &GridView, index: usize) -> [u8; 81] {
    let mut values = [BLANK; 81];
    let cells = values.iter_mut().zip(&batch.puzzle(index)[..81]);
    if let [(first, 9), _] = batch.encoding.runs {
        // The usual case, written so that it vectorises.
        for (value, &byte) in cells {
            let rank = byte.wrapping_sub(first);
            *value = if rank < 9 { rank + 1 } else { BLANK };
        }
    } else {
        cells.for_each(|(value, &byte)| *value = batch.encoding.value(byte));
    }
    values
}
