//! A puzzle as things to draw. Cells are indices, row by row.

use serde::Serialize;

use crate::model::rule::ClueDrawing;
use crate::model::{BLANK, BoxShape, Entry, Layout, OUT_OF_RANGE, Puzzle, Rule, Side, UnitKind};
use crate::report::Report;
use crate::rules;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub rows: usize,
    pub columns: usize,
    /// The name of each digit, lowest first.
    pub symbols: Vec<String>,
    /// What each cell shows: nothing for a blank, and `null` for a hole.
    pub cells: Vec<Option<String>>,
    /// Whether each cell shows its given.
    pub given: Vec<bool>,
    /// Whether the cells show an answer.
    pub answered: bool,
    /// Every group of cells in which no digit may repeat.
    units: Vec<Vec<usize>>,
    /// Boxes or jigsaw pieces.
    pub regions: Vec<Vec<usize>>,
    /// The shape of a box, as `2x3`, and the shapes that a grid of this size could have.
    #[serde(rename = "box")]
    box_shape: Option<String>,
    box_choices: Vec<String>,
    pub title: Option<String>,
    /// The names of the rules beyond the classic ones.
    pub rules: Vec<&'static str>,
    /// The rules as the setter worded them.
    rules_text: Option<String>,
    shaded: Vec<Vec<usize>>,
    diagonals: Vec<Vec<usize>>,
    clues: Vec<DrawnClue>,
}

#[derive(PartialEq, Serialize)]
pub(super) struct DrawnClue {
    rule: &'static str,
    label: String,
    shape: &'static str,
    cells: Vec<usize>,
    circled: Vec<usize>,
    text: String,
}

impl Board {
    /// The board that shows one of a record's grids, if it has that one.
    pub fn of(report: &Report, side: Side) -> Option<Self> {
        let entry = report.entry()?;
        let Entry { puzzle, symbols, .. } = entry;
        let layout = &puzzle.layout;
        let (values, strays) = entry.grid_on(side)?;
        let shown = |cell: usize| match values[cell] {
            _ if layout.is_hole(cell) => None,
            BLANK => Some(String::new()),
            OUT_OF_RANGE => {
                let stray = strays.iter().find(|stray| stray.cell == cell);
                Some(stray.map_or_else(|| "?".to_owned(), |stray| stray.text.clone()))
            }
            digit => Some(symbols.name(digit)),
        };
        let units = |kinds: &[UnitKind]| {
            let units = layout.units().iter().filter(|unit| kinds.contains(&unit.kind));
            units.map(|unit| unit.cells.clone()).collect()
        };
        let is_given = |(&given, &value): (&u8, &u8)| given != BLANK && given == value;
        Some(Self {
            box_shape: box_shape(layout).map(|shape| shape.to_string()),
            box_choices: box_choices(layout.size()).map(|shape| shape.to_string()).collect(),
            rules_text: entry.rules_text.clone(),
            title: entry.title.clone(),
            rules: rules::applied(puzzle),
            rows: layout.rows(),
            columns: layout.columns(),
            symbols: (1..=layout.size() as u8).map(|digit| symbols.name(digit)).collect(),
            cells: (0..layout.area()).map(shown).collect(),
            given: puzzle.givens.iter().zip(values).map(is_given).collect(),
            answered: side != Side::Puzzle,
            units: layout.units().iter().map(|unit| unit.cells.clone()).collect(),
            regions: units(&[UnitKind::Box, UnitKind::Region]),
            shaded: units(&[UnitKind::ExtraRegion]),
            diagonals: units(&[UnitKind::Diagonal]),
            clues: clues(puzzle),
        })
    }
}

fn box_shape(layout: &Layout) -> Option<BoxShape> {
    let first = layout.units().iter().find(|unit| unit.kind == UnitKind::Box)?;
    let row = |cell: &usize| layout.position(*cell).row();
    let columns = first.cells.chunk_by(|a, b| row(a) == row(b)).next()?.len();
    Some(BoxShape { rows: first.cells.len() / columns, columns })
}

fn box_choices(size: usize) -> impl Iterator<Item = BoxShape> {
    let heights = (2..size).filter(move |&rows| size.is_multiple_of(rows));
    heights.map(move |rows| BoxShape { rows, columns: size / rows })
}

/// The rules that have a drawing, in the order of a board's clues.
pub(super) fn drawn(puzzle: &Puzzle) -> impl Iterator<Item = (&dyn Rule, ClueDrawing)> {
    puzzle.rules.iter().filter_map(|rule| Some((&**rule, rule.drawing()?)))
}

pub(super) fn clues(puzzle: &Puzzle) -> Vec<DrawnClue> {
    drawn(puzzle).map(|(rule, drawing)| clue(puzzle, rule, drawing)).collect()
}

fn clue(puzzle: &Puzzle, rule: &dyn Rule, drawing: ClueDrawing) -> DrawnClue {
    let (shape, cells, circled, text) = match drawing {
        ClueDrawing::Area { cells, text } => ("area", cells, Vec::new(), text),
        ClueDrawing::Line { path, circled } => ("line", path, circled, String::new()),
        ClueDrawing::Mark { cells, text } => ("mark", cells, Vec::new(), text),
        ClueDrawing::Outside { cells, text } => ("outside", cells, Vec::new(), text),
    };
    DrawnClue { rule: rule.name(), label: rule.label(&puzzle.layout), shape, cells, circled, text }
}
