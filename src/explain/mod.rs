//! From a verdict to findings: which cells, in what words, and what would mend them.
//!
//! This runs only for records that are shown, and it never changes a verdict.

mod ambiguity;
mod contradiction;
mod dead_end;
mod present;
mod redundancy;
mod repair;
#[cfg(test)]
mod tests;
mod typo;
pub(crate) mod words;

use crate::judge::{Claim, Verdict, judge_entry};
use crate::model::{
    Code, Detail, Entry, Finding, Layout, Original, Puzzle, Record, Side, Status, Unread,
};
use crate::solve::{Budget, Limits};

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
        Err(cause) => return vec![Finding::new(Code::Malformed, Side::Puzzle, cause)],
    };
    let budget = limits.budget();
    let budget = search.then_some(&budget);
    let mut findings = Vec::new();
    for side in Side::ALL.into_iter().filter(|&side| !verdict.on(side).is_empty()) {
        let mut seen = present::findings(entry, side, verdict.on(side));
        if let Some(fix) = budget.and_then(|budget| typo::fix(entry, side, &seen, budget)) {
            seen.iter_mut().for_each(|finding| finding.fix = Some(fix.clone()));
        }
        findings.extend(seen);
        let proved = |code| proved_finding(code, side, entry, verdict, limits, budget);
        findings.extend(verdict.on(side).iter().filter_map(proved));
    }
    if let (Some(first), Some(budget)) = (findings.first_mut(), budget) {
        first.hint = other_boxes_hint(entry, verdict, claim, budget);
    }
    findings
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
        (Code::NoSolution, Some(budget)) => contradiction::finding(entry, budget),
        (Code::NoSolution, None) => unexplained("the puzzle has no solution"),
        (Code::WrongDigit, Some(budget)) => repair::wrong_digits(entry, budget)?,
        (Code::WrongDigit, None) => unexplained("the answer cannot be completed"),
        (Code::ManySolutions, _) => ambiguity::finding(entry, verdict, budget)?,
        (Code::RedundantGiven, Some(budget)) => {
            redundancy::finding(entry, verdict.solutions.as_ref()?.first()?, budget)
        }
        (Code::RedundantGiven, None) => unexplained("the puzzle has a given that it does not need"),
        (Code::NoAnswer, _) => says(entry.answer_on(side)?.attempt.as_ref().err()?),
        (Code::Duplicate, _) => duplicate(verdict.original.as_ref()?),
        (Code::UnknownRule, _) => says(&unknown_rule(entry, verdict)),
        (Code::OutOfTime, _) => says(&out_of_time(limits)),
        _ => return None,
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

fn unknown_rule(entry: &Entry, verdict: &Verdict) -> String {
    let clues = entry.unread.iter().filter(|part| **part != Unread::RulesText);
    let clues = words::list(clues.map(Unread::name));
    let several = verdict.solutions.as_ref().is_some_and(|solutions| solutions.len() > 1);
    let tail = if several { "; the rules that were read allow several solutions" } else { "" };
    format!("the puzzle may have a rule that was not understood: {clues}{tail}")
}

fn out_of_time(limits: &Limits) -> String {
    match limits.timeout {
        Some(timeout) if !limits.cancel.is_cancelled() => {
            format!("the search did not finish within {} s", timeout.as_secs_f64())
        }
        _ => "the search was cancelled".to_owned(),
    }
}

/// A bare 6x6 does not say which way its boxes lie, and transposing it swaps the two.
fn other_boxes_hint(
    entry: &Entry,
    verdict: &Verdict,
    claim: Claim,
    budget: &Budget,
) -> Option<String> {
    let assumed = entry.puzzle.layout.plain_boxes().filter(|_| entry.boxes_assumed)?;
    let other = assumed.transposed();
    if other == assumed || verdict.original.is_some() || verdict.outcome().status() != Status::Fail
    {
        return None;
    }
    let puzzle = Puzzle { layout: Layout::boxed(other), ..entry.puzzle.clone() };
    let passes = judge_entry(&Entry { puzzle, ..entry.clone() }, claim, budget).outcome().passed();
    passes.then(|| format!("it passes if its boxes are {other}, not {assumed}: use --box {other}"))
}
