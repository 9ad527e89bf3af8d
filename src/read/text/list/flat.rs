//! A list that holds a grid's cells themselves, with no list for each row.

use super::{ELIDED, List};
use crate::read::grid::commonest;
use crate::read::text::find::{Content, Find, Form, Spot, Written};
use crate::read::text::row::fits;
use crate::read::text::word::{MOST_CELLS, side};

const UNCLOSED: &str = "the list is never closed, so the text may be cut off";

impl List {
    /// The cells in rows, if `;` divides them as in MATLAB, or line breaks do with no commas.
    pub(super) fn in_rows(&self, cells: &[Spot]) -> Option<Written> {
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

    pub(super) fn as_flat_grid(&mut self, is_closed: bool) -> Find {
        let cells = std::mem::take(&mut self.cells);
        let (count, extent) = (self.cell_count, self.extent.clone());
        // What is left of a list that is cut off still has the digits of a 9x9.
        let least = if count > 50 || !is_closed { 9 } else { 0 };
        let size = side(count).unwrap_or(count.isqrt() + 1).max(least);
        let fitting = cells.iter().filter(|spot| fits(&spot.token, size)).count();
        let is_meant = (is_about_a_grid(count) || !is_closed) && fitting * 8 >= cells.len() * 7;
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
        Find { is_faint: !is_meant, ..find }
    }
}

/// Whether so many cells are a grid's, give or take a slip.
fn is_about_a_grid(count: usize) -> bool {
    const SAMURAI_CELLS: usize = 369;
    let is_near = |size: usize| count.abs_diff(size * size) <= size / 2;
    side(count).is_some()
        || count == SAMURAI_CELLS
        || (60..=100).contains(&count)
        || [6, 8, 9, 12, 16, 25].into_iter().any(is_near)
}
