//! A row for each record, safe to open in a spreadsheet.

use super::{Report, safe, short};
use crate::model::Side;

/// The names of the columns, as a line.
pub const HEADER: &str = "file,line,page,record,label,status,codes,findings,grid,answer,unsure,\
                          correct,credit\n";

/// Writes one row.
pub fn write(report: &Report, out: &mut Vec<u8>) {
    let spelled = |side| {
        let entry = report.entry().filter(|entry| entry.not_read().is_none())?;
        Some(entry.puzzle.layout.spell(entry.grid_on(side)?.0))
    };
    let findings: Vec<String> = report.findings.iter().map(short::in_one_line).collect();
    let fields = [
        text(report.file.as_deref().unwrap_or_default()),
        plain(report.line()),
        plain(report.page()),
        plain([report.number]),
        text(report.label().unwrap_or_default()),
        plain([report.status()]),
        plain(report.outcome().codes()),
        text(&findings.join(" | ")),
        grid(spelled(Side::Puzzle)),
        grid(spelled(Side::Answer).or_else(|| spelled(Side::StoredSolution))),
        plain(report.unsure()),
        plain(report.outcome().answer_is_right()),
        plain(report.verdict.credit.map(|credit| credit.share)),
    ];
    out.extend_from_slice(fields.join(",").as_bytes());
    out.push(b'\n');
}

/// Words and numbers of our own, with spaces between them.
fn plain(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// A spreadsheet would round a grid that looks like a number to its first 15 digits.
fn grid(spelled: Option<String>) -> String {
    let spelled = spelled.unwrap_or_default();
    if looks_like_a_number(spelled.as_bytes()) { format!("'{spelled}") } else { spelled }
}

pub(super) fn looks_like_a_number(grid: &[u8]) -> bool {
    // Only an E, as a 16x16 has, can leave a number in doubt. Parsing so many digits is slow.
    match grid.iter().filter(|byte| !byte.is_ascii_digit()).take(3).count() {
        0 => !grid.is_empty(),
        1 if grid.contains(&b'.') => true,
        1 | 2 => str::from_utf8(grid).is_ok_and(|grid| grid.parse::<f64>().is_ok()),
        _ => false,
    }
}

/// Users' text, with an apostrophe before what a spreadsheet would run as a formula.
pub(super) fn text(text: &str) -> String {
    let text = safe::line(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula { "'" } else { "" };
    // Some spreadsheets cut fields at semicolons.
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
