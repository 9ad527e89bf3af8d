//! A cell holds one of the digits listed for it.

use crate::model::Cell;
use crate::model::constraint::all_digits;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::Allowed;
use crate::rules::written::numbers;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "candidates",
    noun: "candidate list",
    meaning: "The cell holds one of the listed digits.",
    forms: &["DIGITS: CELLS"],
    read: |all, it| {
        let digits = it.text("digits")?;
        let digits = if digits == NONE { Vec::new() } else { numbers(digits)? };
        it.each_cell(|cell| all.candidates(cell, &digits))
    },
    conventions: &[Convention {
        look: ClueLook::Digits,
        value: ValueSource::Shown,
        phrases: &["small candidate|pencilmark"],
        words: "only 1 possible",
        says: "Small digits in a cell are its only candidates.",
        ..Convention::PLAIN
    }],
};

/// How an empty list is written.
const NONE: &str = "none";

impl Clues {
    /// A list of every digit adds no rule, and an empty one can never be met.
    pub(crate) fn candidates(&mut self, cell: Cell, listed: &[i64]) -> Added {
        let cells = self.place(RULE.noun, &[cell])?;
        let digits = self.digits(&RULE, &cells, listed)?;
        if digits == all_digits(self.size()) {
            return Ok(());
        }
        let value = self.listed(digits);
        let mark =
            RULE.mark(&cells, if self.size() > 9 { value.clone() } else { value.replace(' ', "") });
        self.add(
            mark.value(if digits == 0 { NONE } else { &value }),
            Allowed { cell: cells[0], digits },
        )
    }
}
