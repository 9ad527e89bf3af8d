//! Digit `v` at position `p` of a row, column or box puts digit `p` at its position `v`.

use crate::model::constraint::{Constraint, Relation};
use crate::model::rule::Drawing;
use crate::model::{Cell, Layout};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Indexer {
    /// The digit names a row, in the cell's own column.
    Row,
    /// The digit names a column, in the cell's own row.
    Column,
    /// The digit names a position in the cell's own box or region.
    Box,
}

#[derive(Debug)]
struct Index {
    cell: usize,
    /// The cell's position in `unit`, from 1.
    position: u8,
    unit: Vec<usize>,
}

impl Clues {
    pub(crate) fn indexer(&mut self, indexer: Indexer, cell: Cell) -> Result<(), String> {
        let kind = match indexer {
            Indexer::Row => Kind { name: "row-indexer", noun: "row indexer" },
            Indexer::Column => Kind { name: "column-indexer", noun: "column indexer" },
            Indexer::Box => Kind { name: "box-indexer", noun: "box indexer" },
        };
        self.need_one_grid(kind)?;
        let (cells, size) = (self.place(kind.noun, &[cell])?, self.size());
        let unit: Vec<_> = match indexer {
            Indexer::Row => (0..size).map(|row| row * size + cell.column()).collect(),
            Indexer::Column => (0..size).map(|column| cell.row() * size + column).collect(),
            Indexer::Box => {
                let region = self.regions(kind)?.into_iter().find(|it| it.contains(&cells[0]));
                region.ok_or_else(|| self.fault(kind, &cells, "is in no region"))?.to_vec()
            }
        };
        let position = unit.partition_point(|&other| other <= cells[0]) as u8;
        let meaning = Index { cell: cells[0], position, unit };
        self.add(kind, Drawing::Area { cells, text: String::new() }, meaning)
    }
}

impl Meaning for Index {
    fn check(&self, check: &mut Check<'_>) {
        let Some(digit) = check.digit(self.cell) else { return };
        let target = self.unit[usize::from(digit) - 1];
        if let Some(found) = check.digit(target).filter(|&found| found != self.position) {
            let [digit, wanted, found] = [digit, self.position, found].map(|d| check.symbol(d));
            let place = check.place(target);
            let fault = format!("holds {digit}, so {place} must be {wanted}, not {found}");
            check.broken(&[self.cell, target], format_args!("{fault}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // The converse holds too, because the unit has the digit `position` only once.
        let point = |(index, &target): (u8, &usize)| Constraint::Pairs {
            pairs: vec![[self.cell, target]],
            relation: Relation::new(layout.size(), |a, b| (a == index) == (b == self.position)),
        };
        (1..).zip(&self.unit).map(point).collect()
    }
}
