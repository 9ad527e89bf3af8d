//! Some cells add up to a total. Digits may repeat.

use crate::model::Cell;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::clues::TOTALS;
use crate::rules::shared::Total;

const KIND: Kind = Kind { name: "sum", noun: "sum" };

impl Clues {
    pub(crate) fn sum(&mut self, cells: &[Cell], total: i64) -> Result<(), String> {
        let cells = self.place(KIND.noun, cells)?;
        let total = self.number(KIND, &cells, ("total", total), TOTALS)?;
        let drawing = Drawing::Area { cells: cells.clone(), text: total.to_string() };
        self.add(KIND, drawing, Total { cells, total })
    }
}
