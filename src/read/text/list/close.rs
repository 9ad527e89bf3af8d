//! What a list is, decided when it ends.

use super::{ELIDED, List, Output};
use crate::read::grid::Token;
use crate::read::text::block::{are_whole_grids, as_run, is_whole_grid};
use crate::read::text::find::{Content, Find, Form, Hints, Spot};
use crate::read::text::margin::Lead;
use crate::read::text::row::{Row, fits};
use crate::read::text::square::Square;
use crate::read::text::word::LONGER_THAN_A_ROW;

const UNCLOSED_NOTE: &str = "a list lacks its last bracket, so the text may be cut off";

impl List {
    /// Ends the list, at `end` if it has a closing bracket.
    pub(in crate::read::text) fn finish(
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
            self.as_nested_grid(end.is_some(), is_among_grids, output)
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

    /// Ends a list of a few cells: one cell as in `Some(5)`, a row, or a small grid.
    fn finish_short(mut self, is_closed: bool, mut parent: Option<&mut Self>, output: &mut Output) {
        let is_call = self.is_call();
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
            let could_be_a_grid = parent.as_ref().is_none_or(|parent| parent.rows.is_empty())
                && row.width() >= 12
                && row.tokens().all(|token| fits(token, 9));
            match self.in_rows(&row.spots).filter(|_| could_be_a_grid) {
                Some(written) => {
                    output.find(Find::new(self.extent, Form::NestedList, Content::Grid(written)));
                }
                None => self.pass_on(row, parent, output),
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
        } else if row.width() == 16 && is_cells && is_whole_grid(&row, output.hints) {
            output.find(as_run(&row));
        } else if self.is_alone() {
            let is_empty = self.starts_line && self.opener == b'[' && row.width() == 0;
            let is_bare = is_empty || self.is_listed(output.hints);
            output.find(Find { is_faint: !is_bare, ..as_run(&row) });
        }
    }

    /// A list of rows as a grid. `None` if the rows were handed on one by one instead.
    fn as_nested_grid(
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
