//! The board in text, with walls round its boxes or regions and some cells in brackets.
//!
//! ```text
//!     1  2   3  4
//!   +------+------+
//! 1 | 1 [2]|[2] 4 |
//! 2 | 3  4 | 1  . |
//!   +------+------+
//! ```

use super::safe;
use super::style::{BAD, FRAME, Palette};
use crate::model::{BLANK, Cell, Entry, Layout, OUT_OF_RANGE, UnitKind};

/// Two boards stand side by side if that takes no more columns than this.
const WIDEST_PAIR: usize = 100;
const GAP: usize = 3;

/// For each cell, a number that it shares with the cells of its box or region.
pub(crate) fn zones(layout: &Layout) -> Vec<usize> {
    let mut zones = vec![0; layout.area()];
    for (index, unit) in layout.units().iter().enumerate().rev() {
        if matches!(unit.kind, UnitKind::Box | UnitKind::Region) {
            unit.cells.iter().for_each(|&cell| zones[cell] = index + 1);
        }
    }
    zones
}

pub(super) struct TextBoard<'a> {
    entry: &'a Entry,
    layout: &'a Layout,
    zones: Vec<usize>,
    /// The characters that a digit needs.
    width: usize,
    palette: Palette,
}

impl<'a> TextBoard<'a> {
    pub(super) fn new(entry: &'a Entry, palette: Palette) -> Self {
        let layout = &*entry.puzzle.layout;
        let width = entry.symbols.name(layout.size() as u8).chars().count();
        Self { entry, layout, zones: zones(layout), width, palette }
    }

    pub(super) fn draw(&self, values: &[u8], marked: &[Cell]) -> Vec<String> {
        let mut lines = vec![self.column_numbers()];
        for row in 0..=self.layout.rows() {
            if (0..self.layout.columns()).any(|column| self.wall_above(row, column)) {
                lines.push(self.rule_above(row));
            }
            if row < self.layout.rows() {
                lines.push(self.row(row, values, marked));
            }
        }
        lines
    }

    pub(super) fn draw_pair(&self, [one, other]: &[Vec<u8>; 2], marked: &[Cell]) -> Vec<String> {
        let (left, right) = (self.draw(one, marked), self.draw(other, marked));
        let width = TextBoard::new(self.entry, Palette::Plain).rule_above(0).len();
        if 2 * width + GAP > WIDEST_PAIR {
            return [left, vec![String::new()], right].concat();
        }
        left.iter().zip(right).map(|(left, right)| format!("{left}{:GAP$}{right}", "")).collect()
    }

    /// The zone at a position that may be one step outside the board.
    fn zone(&self, row: usize, column: usize) -> Option<usize> {
        let inside = row < self.layout.rows() && column < self.layout.columns();
        let cell = inside.then(|| self.layout.index(Cell::new(row, column)))?;
        (!self.layout.is_hole(cell)).then(|| self.zones[cell])
    }

    fn wall_above(&self, row: usize, column: usize) -> bool {
        self.zone(row.wrapping_sub(1), column) != self.zone(row, column)
    }

    fn wall_before(&self, row: usize, column: usize) -> bool {
        self.zone(row, column.wrapping_sub(1)) != self.zone(row, column)
    }

    /// One line: a margin, then each cell, with a joint before each column that has some wall.
    fn line(
        &self,
        margin: &str,
        joint: impl Fn(usize) -> String,
        cell: impl Fn(usize) -> String,
    ) -> String {
        let margin = format!("{margin:>0$} ", self.layout.rows().to_string().len());
        let mut line = self.frame(&margin);
        for column in 0..=self.layout.columns() {
            if (0..self.layout.rows()).any(|row| self.wall_before(row, column)) {
                line += &joint(column);
            }
            if column < self.layout.columns() {
                line += &cell(column);
            }
        }
        line
    }

    fn frame(&self, text: &str) -> String {
        self.palette.paint(FRAME, text)
    }

    fn column_numbers(&self) -> String {
        let number = |column: usize| self.frame(&format!("{:>1$} ", column + 1, self.width + 1));
        self.line("", |_| " ".to_owned(), number)
    }

    fn rule_above(&self, row: usize) -> String {
        let joint = |column: usize| {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let across = self.wall_above(row, left) || self.wall_above(row, column);
            let down = self.wall_before(up, column) || self.wall_before(row, column);
            self.frame([[" ", "|"], ["-", "+"]][usize::from(across)][usize::from(down)])
        };
        let stroke = |column| if self.wall_above(row, column) { "-" } else { " " };
        self.line("", joint, |column| self.frame(&stroke(column).repeat(self.width + 2)))
    }

    fn row(&self, row: usize, values: &[u8], marked: &[Cell]) -> String {
        let wall = |column| self.frame(if self.wall_before(row, column) { "|" } else { " " });
        let cell = |column| {
            let (cell, width) = (Cell::new(row, column), self.width);
            let name = match values[self.layout.index(cell)] {
                _ if self.zone(row, column).is_none() => String::new(),
                BLANK => ".".to_owned(),
                OUT_OF_RANGE => "?".to_owned(),
                digit => safe::line(&self.entry.symbols.name(digit)).into_owned(),
            };
            if marked.contains(&cell) {
                self.palette.paint(BAD, format!("[{name:>width$}]"))
            } else {
                format!(" {name:>width$} ")
            }
        };
        self.line(&(row + 1).to_string(), wall, cell)
    }
}
