//! A cell holds one of the digits listed for it.

use crate::model::Cell;
use crate::model::constraint::{all_digits, each_digit, only};
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Allowed;

const KIND: Kind = Kind { name: "candidates", noun: "candidate list" };

impl Clues {
    /// A list of every digit adds no rule, and an empty one can never be met.
    pub(crate) fn candidates(&mut self, cell: Cell, listed: &[i64]) -> Result<(), String> {
        let cells = self.place(KIND.noun, &[cell])?;
        let mut digits = 0;
        for &digit in listed {
            digits |= only(self.digit(KIND, &cells, ("digit", digit))?);
        }
        if digits == all_digits(self.size()) {
            return Ok(());
        }
        let names: Vec<_> = each_digit(digits).map(|d| d.to_string()).collect();
        let text = names.join(if self.size() > 9 { " " } else { "" });
        let meaning = Allowed { cell: cells[0], digits };
        self.add(KIND, Drawing::Mark { cells, text }, meaning)
    }
}
