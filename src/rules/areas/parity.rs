//! A cell is odd, or even.

use crate::model::Cell;
use crate::model::constraint::digits_where;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Allowed;

impl Clues {
    pub(crate) fn odd(&mut self, cell: Cell) -> Result<(), String> {
        self.parity(Kind { name: "odd", noun: "odd cell" }, cell, 1)
    }

    pub(crate) fn even(&mut self, cell: Cell) -> Result<(), String> {
        self.parity(Kind { name: "even", noun: "even cell" }, cell, 0)
    }

    fn parity(&mut self, kind: Kind, cell: Cell, remainder: u8) -> Result<(), String> {
        let cells = self.place(kind.noun, &[cell])?;
        let digits = digits_where(self.size(), |digit| digit % 2 == remainder);
        let meaning = Allowed { cell: cells[0], digits };
        self.add(kind, Drawing::Mark { cells, text: String::new() }, meaning)
    }
}
