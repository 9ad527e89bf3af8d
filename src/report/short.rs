//! `file:line:column: code: message`, one line for each finding.

use std::io::Write;

use super::locate::Location;
use super::{Report, replies, safe};
use crate::explain::words;
use crate::model::{Code, Finding, Side};

/// Writes a line for each finding.
pub fn write(report: &Report, out: &mut Vec<u8>) {
    for finding in &report.findings {
        let location = Location::of(report, finding);
        let message = labelled(report, in_one_line(finding));
        let _ = writeln!(out, "{location}: {}: {}", finding.code, safe::line(&message));
    }
    if let Some(note) = unread_note(report) {
        let _ = writeln!(out, "{}: note: {}", Location::of_record(report), safe::line(&note));
    }
    for (name, reply) in replies::in_words(report, true) {
        let (name, reply) = (name.replace(' ', "-"), labelled(report, reply));
        let _ = writeln!(out, "{}: {name}: {}", Location::of_record(report), safe::line(&reply));
    }
}

/// Some words about a record, after its label if it has one.
pub(crate) fn labelled(report: &Report, words: String) -> String {
    match report.label() {
        Some(label) => format!("[{label}] {words}"),
        None => words,
    }
}

/// A finding's message, which also says whose fault it is where that is not the puzzle's.
pub(crate) fn headline(finding: &Finding) -> String {
    let names_no_side = matches!(finding.code, Code::Repeat | Code::OutOfRange | Code::BrokenRule);
    match finding.side {
        side if side != Side::Puzzle && names_no_side => {
            format!("in the {}, {}", side.noun(), finding.message)
        }
        _ => finding.message.clone(),
    }
}

pub(crate) fn in_one_line(finding: &Finding) -> String {
    match &finding.hint {
        Some(hint) => format!("{}; {hint}", headline(finding)),
        None => headline(finding),
    }
}

pub(crate) fn unread_note(report: &Report) -> Option<String> {
    let unread = words::list(report.unread());
    // The finding of a place that was not read has said it all.
    let is_told = report.entry().is_some_and(|entry| entry.not_read().is_some());
    (!unread.is_empty() && !is_told).then(|| format!("unread, so not checked: {unread}"))
}
