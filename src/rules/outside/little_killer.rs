//! The digits along a diagonal, up to the grid's edge, add up to a total.

use crate::model::Cell;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::clues::TOTALS;
use crate::rules::shared::Total;

const KIND: Kind = Kind { name: "little-killer", noun: "little killer" };

impl Clues {
    /// `first` is in the grid, and `step` is rows down and columns right, each 1 or -1.
    pub(crate) fn little_killer(
        &mut self,
        first: Cell,
        step: (isize, isize),
        total: i64,
    ) -> Result<(), String> {
        let start = self.place(KIND.noun, &[first])?;
        if !matches!(step, (1 | -1, 1 | -1)) {
            return Err(self.fault(KIND, &start, "does not run diagonally"));
        }
        let total = self.number(KIND, &start, ("total", total), TOTALS)?;
        let cells: Vec<_> =
            std::iter::successors(Some(start[0]), |&c| self.step(c, step)).collect();
        let drawing = Drawing::Outside { cells: cells.clone(), text: total.to_string() };
        self.add(KIND, drawing, Total { cells, total })
    }
}
