//! A report's board as data, for a notebook to draw.

use serde::Serialize;

use crate::model::{BLANK, Code, Finding, OUT_OF_RANGE, Side, UnitKind};
use crate::report::{Report, json, safe};

#[derive(Serialize)]
struct Square {
    text: String,
    /// A number that the cells of a box or region share. There is none outside every grid.
    zone: Option<usize>,
    given: bool,
    marked: bool,
}

/// The rows of the grid that has the first fault, as JSON. A malformed record has none.
pub fn board(report: &Report) -> String {
    json::text(&rows(report).unwrap_or_default())
}

fn rows(report: &Report) -> Option<Vec<Vec<Square>>> {
    let entry = report.entry()?;
    let layout = &entry.puzzle.layout;
    let sides = report.findings().iter().map(Finding::side).chain([Side::Answer, Side::Puzzle]);
    let (side, (values, strays)) = sides.filter_map(|it| Some((it, entry.grid_on(it)?))).next()?;

    let mut zones = vec![0; layout.area()];
    for (index, unit) in layout.units().iter().enumerate().rev() {
        if matches!(unit.kind, UnitKind::Box | UnitKind::Region) {
            unit.cells.iter().for_each(|&cell| zones[cell] = index + 1);
        }
    }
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
