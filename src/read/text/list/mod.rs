//! One pair of brackets, and what it turns out to be: a cell, a row, a grid or a list of grids.
//!
//! This file gathers its items. [`close`] decides what it is when it ends.

mod close;
mod flat;

use std::ops::Range;

use super::block::{Blocks, are_whole_grids, as_run, is_whole_grid};
use super::find::{Find, Form, Hints, Sink, Spot};
use super::margin::Lead;
use super::row::Row;
use super::square::Square;
use super::word::{LONGER_THAN_A_ROW, MOST_CELLS};
use crate::read::grid::Token;

/// A list with more rows than this is reported at once, and the rest of it passed over.
const MOST_ROWS: usize = 64;

const ELIDED: &str = "cells were left out where it says `...`, as when NumPy prints a big array; \
                      save it with `np.save`, or print it with `threshold=sys.maxsize`";

/// Where finished lists go.
pub(super) struct Output<'a> {
    pub hints: &'a Hints,
    /// Takes rows that no list encloses, as a loop prints them.
    pub blocks: &'a mut Blocks,
    pub sink: Sink<'a>,
    pub is_used: bool,
}

impl Output<'_> {
    fn find(&mut self, find: Find) {
        if !find.is_faint {
            self.blocks.flush(self.hints, self.sink);
            self.is_used = true;
        }
        (self.sink)(find);
    }

    fn row(&mut self, row: Row) {
        self.blocks.row(row, self.hints, self.sink);
        self.is_used = true;
    }
}

pub(super) struct List {
    extent: Range<usize>,
    opener: u8,
    lead: Lead,
    cells: Vec<Spot>,
    /// Counts cells that were too many to keep, too.
    cell_count: usize,
    /// The number of cells before each `;`, and before each line break.
    semicolons: Vec<usize>,
    line_breaks: Vec<usize>,
    rows: Vec<Row>,
    has_commas: bool,
    /// An item has come since the last comma.
    has_item: bool,
    has_lists: bool,
    has_grids: bool,
    is_elided: bool,
    is_reported: bool,
    /// Only punctuation follows the closing bracket on its line.
    pub ends_line: bool,
    /// Nothing comes before the opening bracket on its line.
    pub starts_line: bool,
}

impl List {
    pub(super) fn new(extent: Range<usize>, opener: u8, lead: Lead) -> Self {
        Self {
            extent,
            opener,
            lead,
            cells: Vec::new(),
            cell_count: 0,
            semicolons: Vec::new(),
            line_breaks: Vec::new(),
            rows: Vec::new(),
            has_commas: false,
            has_item: false,
            has_lists: false,
            has_grids: false,
            is_elided: false,
            is_reported: false,
            ends_line: false,
            starts_line: false,
        }
    }

    /// Where the text that this list may yet report begins.
    pub(super) fn first_needed(&self) -> Option<usize> {
        if self.has_grids || self.is_reported {
            self.rows.first().map(|row| row.extent.start)
        } else {
            Some(self.extent.start)
        }
    }

    pub(super) fn end(&self) -> usize {
        self.extent.end
    }

    pub(super) fn has_cells(&self) -> bool {
        self.cell_count > 0
    }

    pub(super) fn lists_grids(&self) -> bool {
        self.has_grids && self.opener != b'('
    }

    pub(super) fn holds_data(&self) -> bool {
        self.has_cells() || !self.rows.is_empty()
    }

    pub(super) fn has_wide_rows(&self) -> bool {
        self.rows.last().is_some_and(|row| row.width() >= 4 && row.tokens().any(Token::is_cell))
    }

    pub(super) fn is_untouched(&self) -> bool {
        !self.has_cells() && !self.has_lists
    }

    pub(super) fn is_index(&self) -> bool {
        self.cell_count <= 1 && !self.has_lists
    }

    pub(super) fn is_call(&self) -> bool {
        self.opener == b'(' && self.lead == Lead::Name
    }

    pub(super) fn is_spaced(&self) -> bool {
        self.has_cells() && !self.has_commas
    }

    pub(super) fn is_full_row(&self, grid: &Self) -> bool {
        let ends_a_line = self.line_breaks.last() == Some(&self.cell_count);
        let width = grid.rows.last().map_or(if ends_a_line { 4 } else { 9 }, Row::width);
        self.cell_count >= width.max(4) && !self.has_lists
    }

    pub(super) fn cell(&mut self, spot: Spot) {
        (self.has_item, self.cell_count) = (true, self.cell_count + 1);
        if self.cells.len() < MOST_CELLS {
            self.extent.end = self.extent.end.max(spot.span.end);
            self.cells.push(spot);
        }
    }

    /// A comma after no item leaves a blank, as in JavaScript's `[1,,3]`.
    pub(super) fn comma(&mut self, span: Range<usize>) {
        if !self.has_item && !self.has_lists {
            self.cell(Spot { token: Token::Empty, span });
        }
        (self.has_commas, self.has_item) = (true, false);
    }

    pub(super) fn semicolon(&mut self) {
        if self.semicolons.len() < MOST_CELLS {
            self.semicolons.push(self.cell_count);
        }
    }

    pub(super) fn end_line(&mut self) {
        if self.has_cells()
            && self.line_breaks.last() != Some(&self.cell_count)
            && self.cell_count <= MOST_CELLS
        {
            self.line_breaks.push(self.cell_count);
        }
    }

    pub(super) fn elide(&mut self, span: Range<usize>, output: &mut Output) {
        if self.has_grids {
            output.find(Find::fault(span, Form::NestedList, ELIDED));
        } else {
            (self.is_elided, self.has_item) = (true, true);
        }
    }

    pub(super) fn row(&mut self, row: Row, output: &mut Output) {
        self.has_lists = true;
        self.extent.end = self.extent.end.max(row.extent.end);
        if row.width() >= LONGER_THAN_A_ROW || self.is_next_grid(&row, output.hints) {
            return self.grid(as_run(&row), output);
        }
        if self.is_reported {
            return;
        }
        self.rows.push(row);
        if self.rows.len() > MOST_ROWS {
            if are_whole_grids(&self.rows, output.hints) {
                std::mem::take(&mut self.rows).iter().for_each(|row| output.find(as_run(row)));
                self.has_grids = true;
                return;
            }
            if Square::of(&self.rows, output.hints).is_plausible() {
                let cause = format!("more than {MOST_ROWS} rows; give each grid a list of its own");
                output.find(Find::fault(self.rows_extent(), Form::NestedList, cause));
            }
            (self.rows, self.is_reported) = (Vec::new(), true);
        }
    }

    /// Whether a short list that follows grids is one too: empty, or a 4x4 written flat.
    fn is_next_grid(&self, row: &Row, hints: &Hints) -> bool {
        let follows_grids = self.has_grids && self.rows.is_empty() && self.opener == b'[';
        let is_4x4 = || (hints.size == Some(4) || row.width() > 12) && is_whole_grid(row, hints);
        follows_grids && (row.width() == 0 || is_4x4())
    }

    fn rows_extent(&self) -> Range<usize> {
        self.first_needed().unwrap_or(self.extent.start)..self.extent.end
    }

    /// Takes a grid that is an item of this list. Short lists before it were meant as grids too.
    fn grid(&mut self, find: Find, output: &mut Output) {
        if self.opener == b'[' && self.rows.iter().all(|row| row.width() == 0 || row.width() > 12) {
            self.rows.iter().for_each(|row| output.find(as_run(row)));
        }
        self.rows.clear();
        (self.has_lists, self.has_grids, self.is_elided) = (true, true, false);
        output.find(find);
    }
}
