//! A report's board and caption as JSON, for `_notebook.py` to draw.

use serde_json::{Value, json};
use sudoku_check::unstable::{Board, ScreenFault, printable};
use sudoku_check::{Code, Finding, Report, Side};

const MOST_FINDINGS: usize = 12;

pub(crate) fn board(report: &Report) -> String {
    json!({"rows": rows(report).unwrap_or_default(), "caption": caption(report)}).to_string()
}

/// What is wrong and what would help. It is empty on a pass.
fn caption(report: &Report) -> Vec<String> {
    if report.passed() {
        return Vec::new();
    }
    let faults: Vec<_> = report.findings().iter().map(|it| ScreenFault::of(it, report)).collect();
    let (shown, rest) = faults.split_at(faults.len().min(MOST_FINDINGS));
    let shown = shown.iter().map(|ScreenFault { code, message, hint, .. }| match hint {
        Some(hint) => format!("{code}: {message}; {hint}"),
        None => format!("{code}: {message}"),
    });
    let more = (!rest.is_empty()).then(|| format!("and {} more", rest.len()));
    let mut helps: Vec<_> =
        faults.iter().filter_map(|it| Some(format!("help: {}", it.fix.as_ref()?.words))).collect();
    helps.dedup();
    let unread = report.unread().collect::<Vec<_>>().join(", ");
    let note = (!unread.is_empty()).then(|| format!("note: unread, so not checked: {unread}"));
    shown.chain(more).chain(helps).chain(note).map(|it| printable(&it).into_owned()).collect()
}

/// The squares of the grid that has the first fault. A malformed record has none.
fn rows(report: &Report) -> Option<Vec<Vec<Value>>> {
    let mut sides = report.findings().iter().map(Finding::side).chain([Side::Answer, Side::Puzzle]);
    let (side, board) = sides.find_map(|side| Some((side, Board::of(report, side)?)))?;
    // Blanks would drown any other fault.
    let mut findings: Vec<_> = report.findings().iter().filter(|it| it.side() == side).collect();
    if findings.len() > 1 {
        findings.retain(|finding| finding.code() != Code::Blank);
    }
    let marked: Vec<_> = (findings.iter().flat_map(|it| it.cells()))
        .map(|cell| cell.row() * board.columns + cell.column())
        .collect();
    let square = |cell: usize| {
        let region = board.regions.iter().position(|region| region.contains(&cell));
        let text = board.cells[cell].as_deref();
        json!({
            "text": printable(text.unwrap_or_default()),
            "zone": text.map(|_| region.unwrap_or(board.regions.len())),
            "given": board.given[cell],
            "marked": marked.contains(&cell),
        })
    };
    let row = |start| (start..start + board.columns).map(&square).collect();
    Some((0..board.cells.len()).step_by(board.columns).map(row).collect())
}
