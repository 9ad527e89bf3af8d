//! The nearest digit says how far from the clue a stated digit stands.

use super::GridSide;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::Pointer;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "numbered-room",
    noun: "numbered room",
    meaning: "The nearest digit is X, and the clue's digit is in the Xth cell.",
    forms: &["DIGIT: SIDE"],
    read: |all, it| it.outside(all, Clues::numbered_room),
    conventions: &[Convention {
        look: ClueLook::Outside,
        value: ValueSource::Shown,
        names: "numberedroom",
        phrases: &["nth|xth n|x first"],
        words: "direction side position see",
        says: "A clue outside the grid is the digit in the Nth cell from that side, where N \
            is the first digit.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn numbered_room(&mut self, side: GridSide, line: usize, digit: i64) -> Added {
        let view = self.view(&RULE, side, line, digit)?;
        let digit = self.digit(&RULE, &view.cells, ("digit", digit))?;
        self.add(view.stated(&RULE), Pointer { cell: view.cells[0], unit: view.cells, digit })
    }
}
