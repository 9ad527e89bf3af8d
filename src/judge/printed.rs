//! What can be proved of a grid that may have been misread.

use super::{Claim, Verdict, judge_as_read};
use crate::check::plain;
use crate::model::{BLANK, Code, Codes, Entry, Expect, Print, Side};
use crate::solve::Budget;

pub(super) fn judge(entry: &Entry, print: &Print, claim: Claim, budget: &Budget) -> Verdict {
    let is_unsure = Side::ALL.iter().any(|&side| !print.unsure_on(side).is_empty());
    let mut verdict = if entry.is_marked_print() && !claim.encoded_only {
        // Markings may change the regions, or be taken for digits: not even a repeat is certain.
        Verdict::only(Code::UnknownRule)
    } else if is_unsure {
        judge_sure_cells(&sure_cells(entry), claim, budget)
    } else {
        judge_as_read(entry, claim, budget)
    };
    for side in Side::ALL {
        verdict.add(side, Codes::when(!print.unsure_on(side).is_empty(), Code::UnsureReading));
    }
    if verdict.outcome().passed() && may_owe_its_pass_to_a_player(entry, print, claim, budget) {
        verdict.add(Side::Puzzle, Code::UnsureReading);
    }
    if verdict.on(Side::Puzzle).has(Code::ManySolutions)
        && may_have_lost_givens(entry, claim, budget)
    {
        verdict = Verdict::only(Code::UnsureReading);
    }
    verdict.add(Side::Puzzle, Codes::when(print.misnumbered.is_some(), Code::WrongNumber));
    if print.answer_solves.is_some() && verdict.on(Side::Answer).has(Code::ChangedGiven) {
        verdict.remove(Side::Answer, Code::ChangedGiven);
        verdict.add(Side::Answer, Code::WrongAnswerNumber);
    }
    verdict
}

/// A player's digits that are taken as givens can make a puzzle seem to have one solution.
fn may_owe_its_pass_to_a_player(
    entry: &Entry,
    print: &Print,
    claim: Claim,
    budget: &Budget,
) -> bool {
    if print.writer_unknown.is_empty() || !matches!(claim.expect, Expect::Unique | Expect::Minimal)
    {
        return false;
    }
    let mut printed = entry.clone();
    print.writer_unknown.iter().for_each(|&cell| printed.puzzle.givens[cell] = BLANK);
    !judge_as_read(&printed, claim, budget).outcome().passed()
}

/// Givens that are taken for a player's can make a puzzle seem to have several solutions. That is
/// the likelier story if a picture's digits, all together, are a proper puzzle with much left to do.
fn may_have_lost_givens(entry: &Entry, claim: Claim, budget: &Budget) -> bool {
    let answer =
        entry.answer.as_ref().filter(|it| it.source.printed().is_some_and(|it| it.recognised));
    let attempt = answer.and_then(|it| it.attempt.as_ref().ok()).filter(|it| it.in_progress);
    attempt.is_some_and(|attempt| {
        let puzzle = entry.puzzle.with_givens(attempt.values.clone());
        2 * plain::blanks(&puzzle.layout, &puzzle.givens).count() > puzzle.givens.len()
            && judge_as_read(&Entry::new(puzzle), claim, budget).outcome().passed()
    })
}

/// The entry without the digits that are in doubt.
pub(crate) fn sure_cells(entry: &Entry) -> Entry {
    let mut sure = entry.clone();
    entry.unsure_on(Side::Puzzle).iter().for_each(|&cell| sure.puzzle.givens[cell] = BLANK);
    if let Some(Ok(attempt)) = sure.answer.as_mut().map(|answer| &mut answer.attempt) {
        for &cell in entry.unsure_on(Side::Answer) {
            attempt.values[cell] = sure.puzzle.givens[cell];
        }
    }
    sure
}

/// Keeps only the faults that stay whatever the unsure cells hold.
fn judge_sure_cells(sure: &Entry, claim: Claim, budget: &Budget) -> Verdict {
    let mut verdict = judge_as_read(sure, claim, budget);
    verdict.solutions = None;
    verdict.remove(Side::Puzzle, Code::ManySolutions);
    verdict.remove(Side::Puzzle, Code::RedundantGiven);
    // Print too poor to show every total may also have hidden a border, which no cell is listed for.
    if !sure.puzzle.rules.is_empty() {
        verdict.remove(Side::Puzzle, Code::NoSolution);
    }
    for side in Side::ALL {
        let Some((values, _)) = sure.grid_on(side) else { continue };
        let mut blanks = plain::blanks(&sure.puzzle.layout, values);
        if blanks.all(|cell| sure.unsure_on(side).contains(&cell)) {
            verdict.remove(side, Code::Blank);
        }
    }
    verdict
}
