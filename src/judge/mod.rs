//! From what was checked and proved to a verdict: the meaning of each `--expect`.

mod as_read;
mod ladder;
mod outcome;
mod printed;
pub(crate) mod sorted;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub(crate) use as_read::AsRead;
pub(crate) use ladder::Ladder;
pub use outcome::Outcome;
pub(crate) use printed::sure_cells;

use crate::check::plain;
use crate::model::{Answer, Code, Codes, Credit, Entry, Expect, Original, Puzzle, Record, Side};
use crate::solve::{self, Budget, Limits, OutOfTime};

/// What a record is held to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claim {
    pub expect: Expect,
    /// An answer may have blanks, so long as it can be completed.
    pub partial: bool,
    /// What was not understood does not leave the record undecided.
    pub encoded_only: bool,
}

/// A record's kinds of fault, and what the search found on the way. Nothing is explained yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdict {
    faults: [Codes; Side::ALL.len()],
    /// The puzzle's solutions, two at most, if they were counted.
    pub solutions: Option<Vec<Vec<u8>>>,
    pub original: Option<Original>,
    pub credit: Option<Credit>,
    /// What the rules that were read give, if some were not.
    pub as_read: Option<AsRead>,
    answered: bool,
    /// The answer rightly says that there is no solution.
    rightly_denied: bool,
    unproved: bool,
    finished: bool,
}

impl Verdict {
    pub(crate) fn on(&self, side: Side) -> Codes {
        self.faults[side as usize]
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let answer = self.answered.then(|| self.on(Side::Answer));
        let stored = self.on(Side::StoredSolution);
        let outcome = Outcome::new(self.on(Side::Puzzle), answer, stored, self.unproved)
            .with_finished(self.finished);
        if self.rightly_denied { outcome.with_right_answer() } else { outcome }
    }

    /// The only solution, unless a rule that was not understood may forbid it.
    pub(crate) fn solution(&self) -> Option<&[u8]> {
        match self.solutions.as_deref()? {
            [only] if !self.on(Side::Puzzle).has(Code::UnknownRule) => Some(only),
            _ => None,
        }
    }

    pub(crate) fn mark_duplicate(&mut self, original: Original) {
        self.add(Side::Puzzle, Code::Duplicate);
        self.original = Some(original);
    }

    fn only(code: Code) -> Self {
        let mut verdict = Self::default();
        verdict.add(Side::Puzzle, code);
        verdict
    }

    fn add(&mut self, side: Side, codes: impl Into<Codes>) {
        self.faults[side as usize] |= codes;
    }

    fn remove(&mut self, side: Side, code: Code) {
        self.faults[side as usize] = self.on(side).without(code);
    }
}

pub(crate) fn judge(record: &Record, claim: Claim, limits: &Limits) -> Verdict {
    match &record.entry {
        Ok(entry) => judge_entry(entry, claim, &limits.budget()),
        Err(_) => Verdict::only(Code::Malformed),
    }
}

pub(crate) fn judge_entry(entry: &Entry, claim: Claim, budget: &Budget) -> Verdict {
    match &entry.print {
        _ if entry.not_read().is_some() => Verdict::only(Code::NotRead),
        Some(print) => printed::judge(entry, print, claim, budget),
        None => judge_as_read(entry, claim, budget),
    }
}

fn judge_as_read(entry: &Entry, claim: Claim, budget: &Budget) -> Verdict {
    if entry.has_unread_grid() {
        return Verdict::only(Code::UnknownRule);
    }
    let puzzle = &entry.puzzle;
    let has_blank = has_blank(puzzle, &puzzle.givens);
    let answered = entry.answer.is_some();
    let unproved = has_blank && !answered && claim.expect == Expect::Consistent;
    let finished = Outcome::counts_as_finished(has_blank, claim.expect);
    let mut verdict = Verdict { answered, unproved, finished, ..Verdict::default() };

    verdict.add(Side::Puzzle, plain::faults(puzzle, &puzzle.givens));
    prove_extra_cells(entry, Side::Puzzle, budget, &mut verdict);
    let searchable = verdict.on(Side::Puzzle).is_empty();
    let must_be_full = claim.expect == Expect::Solved && !answered;
    verdict.add(Side::Puzzle, Codes::when(must_be_full && has_blank, Code::Blank));
    for side in [Side::Answer, Side::StoredSolution] {
        if let Some(answer) = entry.answer_on(side) {
            verdict.add(side, answer_faults(puzzle, answer, side, claim));
            prove_extra_cells(entry, side, budget, &mut verdict);
        }
    }

    if searchable {
        if prove_puzzle(entry, claim.expect, budget, &mut verdict).is_err() {
            verdict.add(Side::Puzzle, Code::OutOfTime);
        }
        if prove_progress(entry, budget, &mut verdict).is_err() {
            verdict.add(Side::Answer, Code::OutOfTime);
        }
    }

    let mended_by_rules = [Code::ManySolutions, Code::NoSolution, Code::BrokenRule];
    let is_in_doubt = entry.doubt.is_some()
        && mended_by_rules.iter().any(|&code| verdict.on(Side::Puzzle).has(code));
    if !claim.encoded_only && (entry.has_unread_clue() || is_in_doubt) {
        // A rule that was not read may forbid what the others allow, or allow what they forbid.
        let as_read = AsRead::of(entry, &mut verdict, budget);
        let solutions = verdict.solutions;
        return Verdict { as_read, solutions, answered, ..Verdict::only(Code::UnknownRule) };
    }
    if entry.answer.as_ref().is_some_and(Answer::says_no_solution) {
        judge_denial(puzzle, claim, budget, &mut verdict);
    }
    verdict
}

/// An answer that says "no solution" has no grid, which is a fault only if there is a solution.
fn judge_denial(puzzle: &Puzzle, claim: Claim, budget: &Budget, verdict: &mut Verdict) {
    let faults = verdict.on(Side::Puzzle);
    if faults.has(Code::OutOfRange) {
        return;
    }
    let is_broken = faults.has(Code::Repeat) || faults.has(Code::BrokenRule);
    let is_solvable = match is_broken || faults.has(Code::NoSolution) {
        true => Ok(false),
        false => solve::is_solvable(puzzle, budget),
    };
    if is_solvable != Ok(true) {
        verdict.remove(Side::Answer, Code::NoAnswer);
    }
    verdict.rightly_denied = is_solvable == Ok(false);
    let is_unmet = verdict.rightly_denied && !is_broken && claim.expect != Expect::Consistent;
    verdict.add(Side::Puzzle, Codes::when(is_unmet, Code::NoSolution));
    verdict.add(Side::Answer, Codes::when(is_solvable.is_err(), Code::OutOfTime));
}

fn has_blank(puzzle: &Puzzle, values: &[u8]) -> bool {
    plain::blanks(&puzzle.layout, values).next().is_some()
}

/// The faults of an answer that show without a search.
fn answer_faults(puzzle: &Puzzle, answer: &Answer, side: Side, claim: Claim) -> Codes {
    let Ok(attempt) = &answer.attempt else { return Code::NoAnswer.into() };
    let values = &attempt.values;
    let may_have_blanks = side == Side::Answer
        && (claim.partial || attempt.in_progress)
        && claim.expect != Expect::Solved;
    plain::faults(puzzle, values)
        | Codes::when(plain::changed_givens(puzzle, values).next().is_some(), Code::ChangedGiven)
        | Codes::when(!may_have_blanks && has_blank(puzzle, values), Code::Blank)
}

/// The grid on one side, if it has shown no fault.
fn faultless<'a>(entry: &'a Entry, verdict: &Verdict, side: Side) -> Option<&'a [u8]> {
    entry.grid_on(side).filter(|_| verdict.on(side).is_empty()).map(|(values, _)| values)
}

/// A finished grid is right only if its extra cells can be filled too.
fn prove_extra_cells(entry: &Entry, side: Side, budget: &Budget, verdict: &mut Verdict) {
    let puzzle = &entry.puzzle;
    let grid = faultless(entry, verdict, side).filter(|_| puzzle.layout.extra_cells() > 0);
    if let Some(grid) = grid.filter(|grid| !has_blank(puzzle, grid)) {
        match solve::is_solvable(&puzzle.with_givens(grid.to_vec()), budget) {
            Ok(holds) => verdict.add(side, Codes::when(!holds, Code::BrokenRule)),
            Err(OutOfTime) => verdict.add(side, Code::OutOfTime),
        }
    }
}

fn prove_puzzle(
    entry: &Entry,
    expect: Expect,
    budget: &Budget,
    verdict: &mut Verdict,
) -> Result<(), OutOfTime> {
    let puzzle = &entry.puzzle;
    if !expect.needs_search() {
        return Ok(());
    }
    if expect == Expect::Solvable {
        let mut grids = Side::ALL.iter().filter_map(|&side| faultless(entry, verdict, side));
        let shown = grids.any(|grid| !has_blank(puzzle, grid));
        let impossible = !shown && !solve::is_solvable(puzzle, budget)?;
        verdict.add(Side::Puzzle, Codes::when(impossible, Code::NoSolution));
        return Ok(());
    }
    let code = match verdict.solutions.insert(solve::solutions(puzzle, 2, budget)?).as_slice() {
        [] => Code::NoSolution.into(),
        [only] if expect == Expect::Minimal => {
            let mut redundant = false;
            solve::redundant_givens(puzzle, only, budget, &mut |_| {
                redundant = true;
                ControlFlow::Break(())
            })?;
            Codes::when(redundant, Code::RedundantGiven)
        }
        [_] => Codes::NONE,
        _ => Code::ManySolutions.into(),
    };
    verdict.add(Side::Puzzle, code);
    Ok(())
}

/// A partial answer must still be completable. If it is not, the player or the puzzle is at fault.
fn prove_progress(entry: &Entry, budget: &Budget, verdict: &mut Verdict) -> Result<(), OutOfTime> {
    let puzzle = &entry.puzzle;
    let Some(progress) = faultless(entry, verdict, Side::Answer) else { return Ok(()) };
    if !has_blank(puzzle, progress)
        || verdict.on(Side::Puzzle).has(Code::NoSolution)
        || solve::is_solvable(&puzzle.with_givens(progress.to_vec()), budget)?
    {
        return Ok(());
    }
    if verdict.solutions.is_some() || solve::is_solvable(puzzle, budget)? {
        verdict.add(Side::Answer, Code::WrongDigit);
    } else {
        verdict.add(Side::Puzzle, Code::NoSolution);
    }
    Ok(())
}
