//! Any three cells running along a line hold a low, a middle and a high digit.

use crate::model::Cell;
use crate::model::constraint::{Relation, all_digits};
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Cycle;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "entropic-line",
    noun: "entropic line",
    meaning: "Any three cells running hold a low, a middle and a high digit. Low and high each \
              have N/3 digits, rounded to the nearest.",
    forms: &["LINE"],
    read: |all, it| all.entropic_line(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        reading: ClueReading::Threes,
        colour: "peach",
        names: "entropic",
        phrases: &[
            "line|entropic 3 low middle high",
            "line|entropic 3 123 456 789",
            "line|entropic 1 2 3 4 5 6 7 8 9 entropic",
        ],
        words: "set adjacent consecutive 1 2 3 4 5 6 7 8 9 123 456 789 anyorder or contiguous \
            low middle high",
        remarks: &["1 2 3 4 5 6 7 8 9", "123 456 789"],
        says: "Any three adjacent cells on a COLOUR entropic line contain a low, a middle and \
            a high digit.",
        ..Convention::PLAIN
    }],
};

/// 0 for a low digit, 1 for a middle one and 2 for a high one. Low and high are equally many.
pub(crate) fn band(size: usize, digit: u8) -> u8 {
    let (outer, digit) = ((size + 1) / 3, usize::from(digit));
    u8::from(digit > outer) + u8::from(digit > size - outer)
}

impl Clues {
    pub(crate) fn entropic_line(&mut self, path: &[Cell]) -> Added {
        let (path, size) = (self.place(RULE.noun, path)?, self.size());
        let same_class = Relation::new(size, |a, b| band(size, a) == band(size, b));
        let demand = "every 3 cells along it must hold a low, a middle and a high digit".into();
        self.add(
            RULE.line(&path),
            Cycle { path, digits: all_digits(size), classes: 3, same_class, demand },
        )
    }
}
