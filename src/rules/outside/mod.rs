//! Clues in the margin, which look along a row, a column or a diagonal.

mod little_killer;
mod sandwich;
mod skyscraper;
mod x_sum;

use super::Clues;
use super::clue::Kind;
use super::clues::TOTALS;
use crate::model::rule::Drawing;

/// Up to this size, an automaton can afford to remember which digits it has met.
const REMEMBERS_DIGITS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

/// A clue's number, and the row or column that it looks along, nearest cell first.
#[derive(Debug)]
struct View {
    cells: Vec<usize>,
    number: i32,
}

impl View {
    fn drawing(&self) -> Drawing {
        Drawing::Outside { cells: self.cells.clone(), text: self.number.to_string() }
    }
}

impl Clues {
    /// `line` is a row beside the left or right side and otherwise a column, counted from 0.
    fn view(&self, kind: Kind, side: Side, line: usize, number: i64) -> Result<View, String> {
        self.need_one_grid(kind)?;
        let (size, across) = (self.size(), matches!(side, Side::Left | Side::Right));
        if line >= size {
            let (unit, number) = (if across { "row" } else { "column" }, line.saturating_add(1));
            return Err(format!("the {} of {unit} {number} is outside the grid", kind.noun));
        }
        let cell = |along| if across { line * size + along } else { along * size + line };
        let mut cells: Vec<_> = (0..size).map(cell).collect();
        if matches!(side, Side::Right | Side::Bottom) {
            cells.reverse();
        }
        Ok(View { number: self.number(kind, &cells, ("number", number), TOTALS)?, cells })
    }
}
