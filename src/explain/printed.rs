//! The findings that only pictures and books have.

use super::words;
use crate::model::{Code, Detail, Entry, Finding, OtherPuzzle, Side};

pub(super) fn finding(code: Code, side: Side, entry: &Entry) -> Option<Finding> {
    let print = entry.print.as_ref()?;
    match code {
        Code::UnsureReading if !entry.is_unsure() => {
            let (layout, cells) = (&entry.puzzle.layout, &print.writer_unknown);
            let message = "the verdict depends on digits that may be printed or a player's";
            Some(Finding::new(code, side, message).at(layout, cells))
        }
        Code::UnsureReading => unsure(side, entry),
        Code::WrongNumber => Some(Finding::new(code, side, print.misnumbered.as_ref()?)),
        Code::WrongAnswerNumber => {
            let other = print.answer_solves.as_ref()?;
            let message = format!("the answer belongs to another puzzle: {}", name(other));
            Some(Finding::new(code, side, message).with(Detail::OtherPuzzle(other.clone())))
        }
        _ => None,
    }
}

/// Where some givens may be a player's, blames none: the printed ones are the least likely to be wrong.
pub(super) fn withhold_blame(entry: &Entry, findings: &mut [Finding]) {
    if entry.print.as_ref().is_some_and(|it| !it.writer_unknown.is_empty()) {
        for finding in findings.iter_mut().filter(|it| it.side == Side::Puzzle) {
            (finding.fix, finding.suspects) = (None, None);
        }
    }
}

fn unsure(side: Side, entry: &Entry) -> Option<Finding> {
    let (layout, cells) = (&entry.puzzle.layout, entry.unsure_on(side));
    let in_puzzle = entry.unsure_on(Side::Puzzle);
    // One picture holds both the puzzle and the player's digits, and its doubts are told once.
    if side != Side::Puzzle && cells.iter().all(|cell| in_puzzle.contains(cell)) {
        return None;
    }
    let owner = if side == Side::Puzzle { "" } else { " of the answer" };
    let message = format!("{}{owner} could not be read for sure", words::cells(layout, cells));
    Some(Finding::new(Code::UnsureReading, side, message).at(layout, cells))
}

fn name(other: &OtherPuzzle) -> String {
    let mut name = other.label.clone().unwrap_or_else(|| format!("record {}", other.record));
    name.extend(other.page.map(|page| format!(" on page {page}")));
    name.extend(other.file.iter().map(|file| format!(" in {file}")));
    name
}
