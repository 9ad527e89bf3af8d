//! One pair of brackets, and what it turns out to be: a cell, a row, a grid or a list of grids.

use std::ops::Range;

use super::block::{Blocks, are_whole_grids, as_run};
use super::find::{Content, Find, Form, Hints, Sink, Spot, Written};

use super::margin::Lead;
use super::row::{Row, fits};
use super::square::Square;
use super::word::{LONGER_THAN_A_ROW, MOST_CELLS, side};
use crate::read::grid::{Token, commonest};

/// A list with more rows than this is reported at once, and the rest of it passed over.
const MOST_ROWS: usize = 64;

const ELIDED: &str = "cells were left out where it says `...`, as when NumPy prints a big array; \
                      save it with `np.save`, or print it with `threshold=sys.maxsize`";
const UNCLOSED: &str = "the list is never closed, so the text may be cut off";
const UNCLOSED_NOTE: &str = "a list lacks its last bracket, so the text may be cut off";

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
        let is_run = row.width() >= LONGER_THAN_A_ROW;
        if is_run
            || self.has_grids
                && self.rows.is_empty()
                && self.opener == b'['
                && (row.width() == 0 || output.hints.size == Some(4) || row.width() > 12)
                && are_runs(&row, output.hints)
        {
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

    /// Ends the list, at `end` if it has a closing bracket.
    pub(super) fn finish(
        mut self,
        end: Option<usize>,
        mut parent: Option<&mut Self>,
        output: &mut Output,
    ) {
        self.extent.end = end.unwrap_or(self.extent.end);
        // A grid that breaks off after a row has nothing else left on its line.
        self.ends_line |= end.is_none() && self.rows.first().is_some_and(|row| row.width() >= 9);
        let is_wrapper = self.opener == b'(' && self.rows.len() == 1 && !self.has_grids;
        if let Some(row) = self.rows.pop_if(|_| is_wrapper) {
            return self.pass_on(row, parent, output);
        }
        let is_among_grids =
            parent.as_ref().is_some_and(|parent| parent.has_grids && parent.opener == self.opener);
        let find = if !self.rows.is_empty() {
            self.as_grid(end.is_some(), is_among_grids, output)
        } else if self.has_grids || self.is_reported {
            parent.iter_mut().for_each(|parent| (parent.has_lists, parent.has_item) = (true, true));
            return;
        } else if self.cell_count >= LONGER_THAN_A_ROW {
            Some(self.as_flat_grid(end.is_some()))
        } else {
            return self.finish_short(end.is_some(), parent, output);
        };
        match (find, parent) {
            (Some(find), Some(parent)) if !find.is_faint => parent.grid(find, output),
            (Some(find), None) if self.is_listed(output.hints) => {
                output.find(Find { is_faint: false, ..find })
            }
            (Some(find), _) if !find.is_faint || self.is_alone() => output.find(find),
            (_, Some(parent)) => {
                parent.has_lists = true;
                parent.has_item = true;
            }
            _ => {}
        }
    }

    /// Whether the list is all that its lines hold, apart from a name for it.
    fn is_alone(&self) -> bool {
        self.ends_line
            && self.opener != b'('
            && matches!(self.lead, Lead::Nothing | Lead::RowLabel | Lead::Assignment)
    }

    /// Whether the list has lines to itself in a file of such lists, all meant as grids.
    fn is_listed(&self, hints: &Hints) -> bool {
        let is_list_file = matches!(hints.only_form, Some(Form::NestedList | Form::FlatList));
        is_list_file && self.starts_line && self.ends_line && self.opener == b'['
    }

    fn finish_short(mut self, is_closed: bool, parent: Option<&mut Self>, output: &mut Output) {
        let is_call = self.is_call();
        let mut parent = parent;
        if let Some(parent) = &mut parent {
            parent.is_elided |= self.is_elided;
            if let Some(spot) = self.cells.pop_if(|_| is_call && self.cell_count == 1) {
                return parent.cell(spot);
            }
            if parent.has_cells() && parent.rows.is_empty() && self.cell_count < 4 {
                return parent
                    .cell(Spot { token: Token::Other("a list".into()), span: self.extent });
            }
        }
        if is_closed || self.has_cells() {
            let row = Row::of_list(self.extent.clone(), std::mem::take(&mut self.cells));
            match self.in_rows(&row.spots) {
                Some(written)
                    if parent.as_ref().is_none_or(|parent| parent.rows.is_empty())
                        && row.width() >= 12
                        && row.tokens().all(|token| fits(token, 9)) =>
                {
                    output.find(Find::new(self.extent, Form::NestedList, Content::Grid(written)));
                }
                _ => self.pass_on(row, parent, output),
            }
        }
    }

    /// Hands a row to the enclosing list, or else reads it on its own.
    fn pass_on(&self, row: Row, parent: Option<&mut Self>, output: &mut Output) {
        if let Some(parent) = parent {
            return parent.row(row, output);
        }
        let is_cells = row.tokens().filter(|token| token.is_cell()).count() * 4 >= row.width() * 3;
        let is_row = matches!(self.lead, Lead::Nothing | Lead::RowLabel | Lead::Name);
        if self.is_elided && row.width() >= 6 && is_cells && self.lead == Lead::Nothing {
            output.find(Find::fault(row.extent, Form::FlatList, ELIDED));
        } else if row.width() >= 4 && is_cells && is_row {
            output.row(row);
        } else if row.width() == 16
            && is_cells
            && are_whole_grids(std::slice::from_ref(&row), output.hints)
        {
            output.find(as_run(&row));
        } else if self.is_alone() {
            let is_empty = self.starts_line && self.opener == b'[' && row.width() == 0;
            let is_bare = is_empty || self.is_listed(output.hints);
            output.find(Find { is_faint: !is_bare, ..as_run(&row) });
        }
    }

    /// The cells in rows, if `;` divides them as in MATLAB, or line breaks do with no commas.
    fn in_rows(&self, cells: &[Spot]) -> Option<Written> {
        let by_semicolons = self.semicolons.len() >= 2 && self.semicolons.len() * 3 < cells.len();
        let by_lines =
            self.semicolons.is_empty() && !self.has_commas && self.line_breaks.len() >= 3;
        let breaks = if by_semicolons { &self.semicolons } else { &self.line_breaks };
        let (mut written, mut start) = (Written::default(), 0);
        for &end in breaks.iter().chain([&cells.len()]).filter(|_| by_semicolons || by_lines) {
            if (start + 1..=cells.len()).contains(&end) {
                written.push_row(cells[start..end].iter().cloned());
                start = end;
            }
        }
        let rows = &written.cells.rows;
        // NumPy wraps a long flat array at any width.
        let is_meant = by_semicolons || rows.len().abs_diff(commonest(rows)) <= 1;
        (!rows.is_empty() && is_meant).then_some(written)
    }

    fn as_flat_grid(&mut self, is_closed: bool) -> Find {
        let cells = std::mem::take(&mut self.cells);
        let (count, extent) = (self.cell_count, self.extent.clone());
        let size = side(count).unwrap_or(count.isqrt() + 1).max(if count > 50 { 9 } else { 0 });
        let fitting = cells.iter().filter(|spot| fits(&spot.token, size)).count();
        let is_near = [6, 8, 9, 12, 16, 25]
            .iter()
            .any(|size: &usize| count.abs_diff(size * size) <= size / 2)
            || (60..=100).contains(&count)
            || side(count).is_some()
            || count == 369
            || !is_closed;
        let find = if self.is_elided {
            Find::fault(extent, Form::FlatList, ELIDED)
        } else if !is_closed {
            Find::fault(extent, Form::FlatList, UNCLOSED)
        } else if count > MOST_CELLS {
            Find::fault(extent, Form::FlatList, format!("{count} cells, more than any grid has"))
        } else {
            let written =
                self.in_rows(&cells).unwrap_or_else(|| Written::run(cells.iter().cloned()));
            Find::new(extent, Form::FlatList, Content::Grid(written))
        };
        Find { is_faint: !is_near || fitting * 8 < cells.len() * 7, ..find }
    }

    fn as_grid(
        &mut self,
        is_closed: bool,
        is_among_grids: bool,
        output: &mut Output,
    ) -> Option<Find> {
        let extent = self.rows_extent();
        let rows = std::mem::take(&mut self.rows);
        if are_whole_grids(&rows, output.hints) && !self.is_elided {
            rows.iter().for_each(|row| output.find(as_run(row)));
            return None;
        }
        let square = Square::of(&rows, output.hints);
        let (is_exact, is_plausible) = (square.is_exact(), square.is_plausible());
        let is_cells = |row: &Row| row.width() >= 4 && row.tokens().all(Token::is_cell);
        let is_wide = |row: &Row| row.width() >= 9 && is_cells(row);
        if self.is_elided {
            let is_print = rows.len() >= 2 && rows.iter().all(is_cells);
            return Some(Find {
                is_faint: !is_print,
                ..Find::fault(extent, Form::NestedList, ELIDED)
            });
        }
        if !is_closed && !is_exact && !is_plausible && rows.iter().all(is_cells) && !is_among_grids
        {
            // Labels or code may lie between the rows.
            rows.into_iter().for_each(|row| output.row(row));
            return None;
        }
        let is_meant = is_plausible
            || is_among_grids
            || rows.len() >= 2 && rows.iter().all(is_wide) && self.opener != b'(';
        let mut find = Find { extent, is_faint: !is_meant, ..square.find() };
        if !is_closed && is_exact {
            find.note = Some(UNCLOSED_NOTE);
        }
        Some(find)
    }
}

/// Whether a list among grids is one itself, written flat.
fn are_runs(row: &Row, hints: &Hints) -> bool {
    row.width() == 0 || are_whole_grids(std::slice::from_ref(row), hints)
}
