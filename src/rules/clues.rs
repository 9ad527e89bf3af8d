//! Collecting a puzzle's rules, and the checks that their constructors share.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::clue::{Clue, Kind, Meaning, distinct, drawn_cells};
use super::pairs::Marks;
use crate::model::rule::Drawing;
use crate::model::{BLANK, Cell, Layout, Puzzle, Rule, UnitKind};

/// The most cells that one clue may list.
const LONGEST_CLUE: usize = 1_000;
/// The most cells that all clues together may list.
const MOST_CLUE_CELLS: usize = 20_000;
/// The totals that a clue may state. Larger ones than any clue can reach are merely broken.
pub(super) const TOTALS: RangeInclusive<i64> = 0..=1_000_000;

/// The rules of one puzzle. Each rule's file adds its constructor here.
pub(crate) struct Clues {
    pub(super) layout: Arc<Layout>,
    pub(super) marks: Marks,
    pub(super) cages: usize,
    rules: Vec<Arc<dyn Rule>>,
    listed_cells: usize,
}

impl Clues {
    pub(crate) fn new(layout: Arc<Layout>) -> Self {
        Self { layout, marks: Marks::default(), cages: 0, rules: Vec::new(), listed_cells: 0 }
    }

    /// The rules that a puzzle already has, to add to.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self {
            marks: Marks::of(&puzzle.rules),
            cages: puzzle.units().filter(|unit| unit.kind == UnitKind::Cage).count(),
            rules: puzzle.rules.clone(),
            ..Self::new(puzzle.layout.clone())
        }
    }

    /// The puzzle with these rules. Cells past the end of `givens` are blank.
    pub(crate) fn finish(mut self, mut givens: Vec<u8>) -> Puzzle {
        self.add_negative_rules();
        givens.resize(self.layout.area(), BLANK);
        Puzzle { layout: self.layout, rules: self.rules, givens }
    }

    /// The indices of a clue's cells, which must lie in the grid and be at least one.
    pub(crate) fn place(&self, noun: &str, cells: &[Cell]) -> Result<Vec<usize>, String> {
        let layout = &self.layout;
        let Some(first) = cells.first() else { return Err(format!("one {noun} has no cells")) };
        if cells.len() > LONGEST_CLUE {
            return Err(format!("the {noun} at {first} has more than {LONGEST_CLUE} cells"));
        }
        let index = |&cell: &Cell| {
            let inside = cell.row() < layout.rows() && cell.column() < layout.columns();
            match inside.then(|| layout.index(cell)) {
                Some(index) if !layout.is_hole(index) => Ok(index),
                _ if cell == *first => Err(format!("the {noun} at {first} is outside the grid")),
                _ => Err(format!("the {noun} at {first} has {cell}, which is outside the grid")),
            }
        };
        cells.iter().map(index).collect()
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size()
    }

    /// "the cage at r1c1", and then the fault, for cells that have been placed.
    pub(super) fn fault(&self, kind: Kind, cells: &[usize], fault: &str) -> String {
        format!("the {} at {} {fault}", kind.noun, self.layout.position(cells[0]))
    }

    /// One of a clue's numbers, which must lie in a range.
    pub(super) fn number(
        &self,
        kind: Kind,
        cells: &[usize],
        (what, number): (&str, i64),
        range: RangeInclusive<i64>,
    ) -> Result<i32, String> {
        i32::try_from(number).ok().filter(|_| range.contains(&number)).ok_or_else(|| {
            let (low, high) = range.into_inner();
            self.fault(kind, cells, &format!("has the {what} {number}, outside {low} to {high}"))
        })
    }

    /// A clue's number that must be one of the puzzle's digits.
    pub(super) fn digit(
        &self,
        kind: Kind,
        cells: &[usize],
        number: (&str, i64),
    ) -> Result<u8, String> {
        self.number(kind, cells, number, 1..=self.size() as i64).map(|digit| digit as u8)
    }

    /// Each cell once, of a clue in which no digit may repeat.
    pub(super) fn different_cells(
        &self,
        kind: Kind,
        cells: &[usize],
    ) -> Result<Vec<usize>, String> {
        let (different, size) = (distinct(cells), self.size());
        if different.len() > size {
            let fault = format!("has {} cells, but there are only {size} digits", different.len());
            return Err(self.fault(kind, cells, &fault));
        }
        Ok(different)
    }

    pub(super) fn add(
        &mut self,
        kind: Kind,
        drawing: Drawing,
        meaning: impl Meaning,
    ) -> Result<(), String> {
        self.listed_cells += drawn_cells(&drawing).len();
        if self.listed_cells > MOST_CLUE_CELLS {
            return Err(format!("the clues list more than {MOST_CLUE_CELLS} cells in all"));
        }
        self.rules.push(Arc::new(Clue {
            kind,
            drawing: Some(drawing),
            meaning: Box::new(meaning),
        }));
        Ok(())
    }

    /// Adds a line with no circled cell.
    pub(super) fn add_line(
        &mut self,
        kind: Kind,
        path: Vec<usize>,
        meaning: impl Meaning,
    ) -> Result<(), String> {
        self.add(kind, Drawing::Line { path, circled: Vec::new() }, meaning)
    }

    /// Adds a rule over the whole grid, unless the puzzle has it already.
    pub(super) fn add_global(&mut self, kind: Kind, meaning: impl Meaning) {
        if !self.rules.iter().any(|rule| rule.name() == kind.name) {
            self.rules.push(Arc::new(Clue { kind, drawing: None, meaning: Box::new(meaning) }));
        }
    }

    /// The cell some rows and columns away, if there is one.
    pub(super) fn step(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (layout, from) = (&self.layout, self.layout.position(cell));
        let row = from.row().checked_add_signed(down).filter(|&row| row < layout.rows())?;
        let column = from.column().checked_add_signed(right).filter(|&c| c < layout.columns())?;
        Some(layout.index(Cell::new(row, column))).filter(|&cell| !layout.is_hole(cell))
    }

    /// Every pair of cells that one of these steps joins.
    pub(super) fn pairs_apart(&self, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let pairs = |cell| steps.iter().filter_map(move |&by| Some([cell, self.step(cell, by)?]));
        self.layout.cells().flat_map(pairs).collect()
    }

    /// Refuses a clue that counts along whole rows or columns, where grids overlap.
    pub(super) fn need_one_grid(&self, kind: Kind) -> Result<(), String> {
        if self.layout.area() == self.size() * self.size() {
            return Ok(());
        }
        Err(format!("the {} needs a single grid, not overlapping ones", kind.noun))
    }

    /// The cells of each box or, if there are no boxes, of each jigsaw region.
    pub(super) fn regions(&self, kind: Kind) -> Result<Vec<&[usize]>, String> {
        let regions = super::plan::regions(self.layout.units());
        if regions.is_empty() {
            return Err(format!("the {} needs boxes or regions", kind.noun));
        }
        Ok(regions)
    }
}
