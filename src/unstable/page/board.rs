//! A puzzle as things to draw. Cells are indices, row by row.

use serde::Serialize;

use crate::model::rule::Drawing;
use crate::model::{BLANK, Entry, OUT_OF_RANGE, Puzzle, Rule, Side, UnitKind};

#[derive(Serialize)]
pub(super) struct Board {
    rows: usize,
    columns: usize,
    /// The name of each digit, lowest first.
    symbols: Vec<String>,
    /// What each cell shows: nothing for a blank, and `null` for a hole.
    cells: Vec<Option<String>>,
    /// Whether each cell shows its given.
    given: Vec<bool>,
    /// Whether the cells show an answer.
    answered: bool,
    /// Boxes or jigsaw pieces.
    regions: Vec<Vec<usize>>,
    shaded: Vec<Vec<usize>>,
    diagonals: Vec<Vec<usize>>,
    clues: Vec<Clue>,
}

#[derive(Serialize)]
struct Clue {
    rule: &'static str,
    label: String,
    shape: &'static str,
    cells: Vec<usize>,
    circled: Vec<usize>,
    text: String,
}

impl Board {
    pub(super) fn of(entry: &Entry) -> Self {
        let Entry { puzzle, symbols, .. } = entry;
        let layout = &puzzle.layout;
        let answer = entry.grid_on(Side::Answer);
        let (values, strays) = answer.unwrap_or((&puzzle.givens, &entry.strays));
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
        Self {
            rows: layout.rows(),
            columns: layout.columns(),
            symbols: (1..=layout.size() as u8).map(|digit| symbols.name(digit)).collect(),
            cells: (0..layout.area()).map(shown).collect(),
            given: puzzle.givens.iter().zip(values).map(is_given).collect(),
            answered: answer.is_some(),
            regions: units(&[UnitKind::Box, UnitKind::Region]),
            shaded: units(&[UnitKind::ExtraRegion]),
            diagonals: units(&[UnitKind::Diagonal]),
            clues: drawn(puzzle).map(|(rule, drawing)| clue(puzzle, rule, drawing)).collect(),
        }
    }
}

/// The rules that have a drawing, in the order of a board's clues.
pub(super) fn drawn(puzzle: &Puzzle) -> impl Iterator<Item = (&dyn Rule, Drawing)> {
    puzzle.rules.iter().filter_map(|rule| Some((&**rule, rule.drawing()?)))
}

fn clue(puzzle: &Puzzle, rule: &dyn Rule, drawing: Drawing) -> Clue {
    let (shape, cells, circled, text) = match drawing {
        Drawing::Area { cells, text } => ("area", cells, Vec::new(), text),
        Drawing::Line { path, circled } => ("line", path, circled, String::new()),
        Drawing::Mark { cells, text } => ("mark", cells, Vec::new(), text),
        Drawing::Outside { cells, text } => ("outside", cells, Vec::new(), text),
    };
    Clue { rule: rule.name(), label: rule.label(&puzzle.layout), shape, cells, circled, text }
}
