//! Some cells add up to a total. Digits may repeat.

use crate::model::Cell;
use crate::rules::clues::TOTALS;
use crate::rules::convention::{ClueLook, ClueReading, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::SumOfCells;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "sum",
    noun: "sum",
    meaning: "The digits add up to the total.",
    forms: &["TOTAL: CELLS"],
    read: |all, it| all.sum(&it.cells()?, it.needed_number()?),
    conventions: &[
        Convention {
            look: ClueLook::Cage,
            value: ValueSource::Shown,
            phrases: &["cage mayrepeat"],
            words: "small clue corner ifgiven sum ifallowed other",
            says: "Digits in a cage may repeat, and sum to its small clue.",
            overrules: &["killer-cage"],
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Cells,
            value: ValueSource::Said(""),
            phrases: &["line sum #"],
            words: "mayrepeat ifallowed other",
            ..Convention::PLAIN
        },
    ],
};

impl Clues {
    pub(crate) fn sum(&mut self, cells: &[Cell], total: i64) -> Added {
        let cells = self.place(RULE.noun, cells)?;
        let total = self.number(&RULE, &cells, ("total", total), TOTALS)?;
        self.add(RULE.area(&cells).value(total), SumOfCells { cells, total })
    }
}
