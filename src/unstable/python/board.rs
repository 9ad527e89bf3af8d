//! A report's board as data, for a notebook to draw.

use serde::Serialize;

use crate::model::{BLANK, Code, Finding, OUT_OF_RANGE, Side};
use crate::report::{Report, json, safe, short, zones};

const MOST_FINDINGS: usize = 12;

#[derive(Serialize)]
struct Square {
    text: String,
    /// A number that the cells of a box or region share. There is none outside every grid.
    zone: Option<usize>,
    given: bool,
    marked: bool,
}

#[derive(Serialize)]
struct Board {
    /// Those of the grid that has the first fault. A malformed record has none.
    rows: Vec<Vec<Square>>,
    /// What is wrong and what would help. It is empty on a pass.
    caption: Vec<String>,
}

/// The board and its caption, as JSON.
pub fn board(report: &Report) -> String {
    json::text(&Board { rows: rows(report).unwrap_or_default(), caption: caption(report) })
}

fn caption(report: &Report) -> Vec<String> {
    if report.passed() {
        return Vec::new();
    }
    let (shown, rest) = report.findings().split_at(report.findings().len().min(MOST_FINDINGS));
    let faults = shown.iter().map(|it| format!("{}: {}", it.code(), short::in_one_line(it)));
    let more = (!rest.is_empty()).then(|| format!("and {} more", rest.len()));
    let fixes = report.findings().iter().filter_map(|finding| finding.fix.as_ref());
    let mut helps: Vec<_> = fixes.map(|fix| format!("help: {}", fix.words)).collect();
    helps.dedup();
    let note = short::unread_note(report).map(|note| format!("note: {note}"));
    faults.chain(more).chain(helps).chain(note).map(|it| safe::line(&it).into_owned()).collect()
}

fn rows(report: &Report) -> Option<Vec<Vec<Square>>> {
    let entry = report.entry()?;
    let layout = &entry.puzzle.layout;
    let sides = report.findings().iter().map(Finding::side).chain([Side::Answer, Side::Puzzle]);
    let (side, (values, strays)) = sides.filter_map(|it| Some((it, entry.grid_on(it)?))).next()?;

    let zones = zones(layout);
    // Blanks would drown any other fault.
    let mut findings: Vec<_> = report.findings().iter().filter(|it| it.side() == side).collect();
    if findings.len() > 1 {
        findings.retain(|finding| finding.code() != Code::Blank);
    }
    let square = |cell: usize| {
        let text = match values[cell] {
            BLANK => String::new(),
            OUT_OF_RANGE => {
                strays.iter().find(|it| it.cell == cell).map_or("?".into(), |it| it.text.clone())
            }
            digit => entry.symbols.name(digit),
        };
        Square {
            text: safe::line(&text).into_owned(),
            zone: (!layout.is_hole(cell)).then(|| zones[cell]),
            given: entry.puzzle.givens[cell] != BLANK,
            marked: findings.iter().any(|it| it.cells().contains(&layout.position(cell))),
        }
    };
    let row = |start| (start..start + layout.columns()).map(&square).collect();
    Some((0..layout.area()).step_by(layout.columns()).map(row).collect())
}
