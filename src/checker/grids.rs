//! A [`Grid`] from text, and under a checker's options.

use std::str::FromStr;

use super::Checker;
use crate::cells::{Cells, GridReader, Token};
use crate::error::Error;
use crate::grid::Grid;
use crate::model::{BLANK, Entry, Expect, Record, Side, Source, Symbols};
use crate::read::{ErrorKind, ReadOptions};

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let report = Checker::new(Expect::Consistent).explain(false).check_text(text)?;
        let only_a_grid = |entry: &Entry| {
            entry.answer.is_none() && entry.stored_solution.is_none() && entry.unread.is_empty()
        };
        let cause = match (report.grid(Side::Puzzle), report.findings().first()) {
            (Some(grid), _) if report.entry().is_some_and(only_a_grid) => return Ok(grid),
            (None, Some(fault)) => fault.message(),
            _ => "the text holds more than a grid: use Checker::check_text",
        };
        Err(Error::new(ErrorKind::InvalidGrid, cause))
    }
}

impl Checker {
    /// The options that say what a grid's rules are, without those for how it is written.
    pub(super) fn layout_options(&self) -> ReadOptions {
        let ReadOptions { size, box_shape, ref variants, .. } = self.settings.read;
        ReadOptions { size, box_shape, variants: variants.clone(), ..ReadOptions::default() }
    }

    /// The record of a grid, under this checker's size, boxes and variants.
    pub(super) fn record_of(&self, grid: &Grid) -> Record {
        let (puzzle, options) = (grid.puzzle(), self.layout_options());
        let is_plain =
            options.size.is_none() && options.box_shape.is_none() && options.variants.is_empty();
        let entry = match puzzle.plain_boxes() {
            _ if is_plain => Ok(Entry::new(puzzle.clone())),
            None if options.variants.is_empty() => Ok(Entry::new(puzzle.clone())),
            None => Err("a rule cannot be added to a grid that is a variant already".into()),
            boxes => {
                let token = |&value: &u8| match value {
                    BLANK => Token::Empty,
                    digit => i64::from(digit).into(),
                };
                let tokens = puzzle.givens.iter().map(token).collect();
                let cells =
                    Cells { tokens, rows: vec![grid.size(); grid.size()], boxes, is_listed: false };
                let entry = GridReader::new(&options).entry(&cells).map_err(|misfit| misfit.cause);
                entry.map(|entry| Entry { symbols: Symbols::Numbers, ..entry })
            }
        };
        Record::new(Source::Memory, entry)
    }
}
