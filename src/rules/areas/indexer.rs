//! Digit `v` at position `p` of a row, column or box puts digit `p` at its position `v`.

use crate::model::Cell;
use crate::rules::GridSide;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Pointer;
use crate::rules::{Added, Clues};

pub(super) static ROW: RuleType = RuleType {
    name: "row-indexer",
    noun: "row indexer",
    meaning: "Digit v at row r, column c puts r at row v, column c.",
    forms: &["CELLS"],
    read: |all, it| it.each_cell(|cell| all.indexer(Indexer::Row, cell)),
    conventions: &[Convention {
        look: ClueLook::Shading,
        colour: "blue",
        names: "rowindexer",
        phrases: &["rowindexer column"],
        words: "row own",
        says: "The COLOUR cells are row indexers: a digit gives the row in its column that \
            holds its own row number.",
        ..Convention::PLAIN
    }],
};

pub(super) static COLUMN: RuleType = RuleType {
    name: "column-indexer",
    noun: "column indexer",
    meaning: "Digit v at row r, column c puts c at row r, column v.",
    forms: &["CELLS"],
    read: |all, it| it.each_cell(|cell| all.indexer(Indexer::Column, cell)),
    conventions: &[
        Convention {
            look: ClueLook::Shading,
            colour: "red",
            names: "columnindexer",
            phrases: &["columnindexer row"],
            words: "column own",
            says: "The COLOUR cells are column indexers: a digit gives the column in its row that \
            holds its own column number.",
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written("r1c1-r9c1"),
            phrases: &["column1 row show|index"],
            words: "position location index row column own respectively all same 1 5 9 or",
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written("r1c5-r9c5"),
            phrases: &["column1 5 row show|index", "column5 5 row|same"],
            words: "position location index row column own respectively all same 1 9 column9 true \
            or",
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written("r1c9-r9c9"),
            phrases: &["column1 9 row show|index", "column9 9 row|same", "column5 9 row|same"],
            words: "position location index row column own respectively all same 1 5 column5 true \
            or",
            ..Convention::PLAIN
        },
    ],
};

pub(super) static BOX: RuleType = RuleType {
    name: "box-indexer",
    noun: "box indexer",
    meaning: "Digit v at position p of a box or region puts p at its position v.",
    forms: &["CELLS"],
    read: |all, it| it.each_cell(|cell| all.indexer(Indexer::Box, cell)),
    conventions: &[Convention {
        look: ClueLook::Shading,
        colour: "green",
        names: "boxindexer",
        phrases: &["boxindexer position"],
        words: "box own",
        says: "The COLOUR cells are box indexers: a digit gives the position in its box that \
            holds its own position number.",
        ..Convention::PLAIN
    }],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Indexer {
    /// The digit names a row, in the cell's own column.
    Row,
    /// The digit names a column, in the cell's own row.
    Column,
    /// The digit names a position in the cell's own box or region.
    Box,
}

impl Clues {
    pub(crate) fn indexer(&mut self, indexer: Indexer, cell: Cell) -> Added {
        let rule = match indexer {
            Indexer::Row => &ROW,
            Indexer::Column => &COLUMN,
            Indexer::Box => &BOX,
        };
        self.need_whole_lines(rule)?;
        let cells = self.place(rule.noun, &[cell])?;
        let unit = match indexer {
            _ if cells[0] >= self.layout.area() => {
                return Err(self.fault(rule, &cells, "is outside the grid"));
            }
            Indexer::Row => GridSide::Top.view(cell.column(), &self.layout),
            Indexer::Column => GridSide::Left.view(cell.row(), &self.layout),
            Indexer::Box => {
                let region = self.regions(rule)?.into_iter().find(|it| it.contains(&cells[0]));
                region.ok_or_else(|| self.fault(rule, &cells, "is in no region"))?.to_vec()
            }
        };
        let position = unit.partition_point(|&other| other <= cells[0]) as i64;
        let digit = self.digit(rule, &cells, ("position", position))?;
        self.add(rule.area(&cells), Pointer { cell: cells[0], unit, digit })
    }
}
