//! From a verdict to findings: which cells, in what words, and what would mend them.
//!
//! This runs only for records that are shown, and it never changes a verdict.

mod ambiguity;
mod contradiction;
mod dead_end;
mod other_reading;
mod present;
mod printed;
mod redundancy;
mod repair;
pub(crate) mod suspects;
#[cfg(test)]
mod tests;
mod typo;
pub(crate) mod words;

use std::time::Duration;

use crate::judge::{AsRead, Claim, Verdict, sure_cells};
use crate::model::{Code, Codes, Detail, Entry, Finding, Message, Original, Record, Side, Unread};
use crate::solve::{Budget, Limits};

const FEW_CLUES: usize = 4;
const TIME_FOR_MANY_CLUES: Duration = Duration::from_secs(1);

/// Without `search`, findings name only what shows at a glance, and have no fix.
pub(crate) fn explain(
    record: &Record,
    verdict: &Verdict,
    claim: Claim,
    limits: &Limits,
    search: bool,
) -> Vec<Finding> {
    let entry = match &record.entry {
        Ok(entry) => entry,
        Err(cause) => return vec![Finding::new(Code::Malformed, Side::Puzzle, cause.clone())],
    };
    let sure = entry.is_unsure().then(|| sure_cells(entry));
    let entry = sure.as_ref().unwrap_or(entry);
    let budget = limits.budget();
    let budget = search.then_some(&budget);
    let mut findings = Vec::new();
    for side in Side::ALL.into_iter().filter(|&side| !verdict.on(side).is_empty()) {
        let mut seen = present::findings(entry, side, verdict.on(side));
        if seen.is_empty() && verdict.on(side).has(Code::BrokenRule) {
            findings.extend(contradiction::in_extra_cells(entry, side, budget));
        }
        if let Some(fix) = budget.and_then(|budget| typo::fix(entry, side, &seen, budget)) {
            seen.iter_mut().for_each(|finding| finding.fix = Some(fix.clone()));
        }
        if let Some(budget) = budget.filter(|_| side == Side::Puzzle && claim.expect.needs_search())
        {
            name_suspects(entry, &mut seen, budget);
        }
        findings.extend(seen);
        let proved = |code| proved_finding(code, side, entry, verdict, limits, budget);
        findings.extend(verdict.on(side).iter().filter_map(proved));
    }
    printed::withhold_blame(entry, &mut findings);
    if let (Some(first), Some(budget)) = (findings.first_mut(), budget)
        && let Some(hint) = other_reading::hint(entry, verdict, claim, budget)
    {
        first.hint = Some(String::from(&*hint));
        first.advice.extend(hint.advice);
    }
    findings
}

/// Gives the repeats in an unfinished puzzle their suspects, which every repeat must hold.
fn name_suspects(entry: &Entry, seen: &mut [Finding], budget: &Budget) {
    let puzzle = &entry.puzzle;
    let first = seen.iter().find(|finding| finding.code == Code::Repeat);
    let Some(first) = first.filter(|_| suspects::apply_to(entry)) else { return };
    let cells: Vec<usize> = first.cells.iter().map(|&cell| puzzle.layout.index(cell)).collect();
    let Ok(found) = suspects::among(puzzle, &cells, budget) else {
        return seen.iter_mut().for_each(|finding| finding.complete = false);
    };
    for finding in seen {
        finding.fix = suspects::fix(entry, &found).or(finding.fix.take());
        finding.suspects = (finding.code == Code::Repeat).then(|| suspects::cells(puzzle, &found));
    }
}

/// The finding for a code that does not show in the digits present.
fn proved_finding(
    code: Code,
    side: Side,
    entry: &Entry,
    verdict: &Verdict,
    limits: &Limits,
    budget: Option<&Budget>,
) -> Option<Finding> {
    let says = |message: &str| Finding::new(code, side, message);
    let unexplained = |message: &str| Finding { complete: false, ..says(message) };
    Some(match (code, budget) {
        // Each clue that is left out makes the search harder, so this can dwarf the verdict.
        (Code::NoSolution, Some(_))
            if entry.puzzle.rules.len() > FEW_CLUES && !limits.is_chosen =>
        {
            let brief = Limits { timeout: Some(TIME_FOR_MANY_CLUES), ..limits.clone() };
            contradiction::finding(entry, &brief.budget())
        }
        (Code::NoSolution, Some(budget)) => contradiction::finding(entry, budget),
        (Code::NoSolution, None) => unexplained("the puzzle has no solution"),
        (Code::WrongDigit, Some(budget)) => repair::wrong_digits(entry, budget)?,
        (Code::WrongDigit, None) => unexplained("the answer cannot be completed"),
        (Code::ManySolutions, _) => ambiguity::finding(entry, verdict, budget)?,
        (Code::RedundantGiven, Some(budget)) => {
            redundancy::finding(entry, verdict.solutions.as_ref()?.first()?, budget)
        }
        (Code::RedundantGiven, None) => unexplained("the puzzle has a given that it does not need"),
        (Code::NoAnswer, _) => {
            Finding::new(code, side, entry.answer_on(side)?.attempt.clone().err()?)
        }
        (Code::Duplicate, _) => duplicate(verdict.original.as_ref()?),
        (Code::UnknownRule, _) => Finding::new(code, side, unknown_rule(entry, verdict)),
        (Code::NotRead, _) => Finding::new(code, side, entry.not_read()?.clone()),
        (Code::OutOfTime, _) => says(&out_of_time(limits)),
        _ => printed::finding(code, side, entry)?,
    })
}

fn duplicate(original: &Original) -> Finding {
    let kind = if original.exact { "a copy" } else { "a shuffled copy" };
    let message = match original.line {
        Some(line) => format!("the puzzle is {kind} of the one at {}:{line}", original.file),
        None => format!("the puzzle is {kind} of record {} in {}", original.record, original.file),
    };
    Finding::new(Code::Duplicate, Side::Puzzle, message).with(Detail::Duplicate(original.clone()))
}

fn unknown_rule(entry: &Entry, verdict: &Verdict) -> Message {
    const MOST_NAMED: usize = 3;
    let (named, clues): (Vec<_>, Vec<_>) =
        entry.unread.iter().partition(|it| matches!(it, Unread::Named(_)));
    let mut clauses: Vec<String> = named.iter().map(|part| part.name().to_owned()).collect();
    clauses.extend(entry.doubt.map(String::from));
    if !clues.is_empty() {
        let more = (clues.len() > MOST_NAMED).then(|| format!("{} more", clues.len() - MOST_NAMED));
        let clues =
            words::list(clues.iter().take(MOST_NAMED).map(|it| it.name().to_owned()).chain(more));
        clauses.push(format!("the puzzle may have a rule that was not understood: {clues}"));
    }
    let as_read = verdict.as_read.map(|it| as_read(it, entry, verdict));
    clauses.extend(as_read.map(|it| format!("by the rules that were read {it}")));
    let advice = named.iter().flat_map(|part| match part {
        Unread::Named(clause) => clause.advice(),
        _ => &[],
    });
    advice.cloned().fold(Message::new(clauses.join("; ")), Message::advising)
}

fn as_read(as_read: AsRead, entry: &Entry, verdict: &Verdict) -> String {
    let stored = entry.grid_on(Side::StoredSolution).map(|it| it.0);
    let first = verdict.solutions.iter().flatten().next().map(Vec::as_slice);
    match as_read {
        AsRead::Unique if stored.is_none() => "it has one solution".into(),
        AsRead::Unique if stored == first => {
            "it has one solution, and that is the stored one".into()
        }
        AsRead::Unique => "it has one solution, but not the stored one".into(),
        AsRead::ManySolutions => "it has several solutions".into(),
        AsRead::NoSolution => "it has no solution".into(),
        AsRead::BrokenRule(side) => {
            let faults = [Code::Repeat, Code::BrokenRule, Code::OutOfRange, Code::ChangedGiven];
            let faults = faults.into_iter().fold(Codes::NONE, |all, code| all | code);
            let grid = match side {
                Side::Puzzle => "the grid",
                Side::Answer => "the answer",
                Side::StoredSolution => "the stored solution",
            };
            let first = present::findings(entry, side, faults).into_iter().next();
            format!(
                "{grid} is wrong{}",
                first.map(|it| format!(": {}", it.message)).unwrap_or_default()
            )
        }
    }
}

fn out_of_time(limits: &Limits) -> String {
    match limits.timeout {
        Some(timeout) if !limits.cancel.is_cancelled() => {
            format!("the search did not finish within {} s", timeout.as_secs_f64())
        }
        _ => "the search was cancelled".to_owned(),
    }
}
