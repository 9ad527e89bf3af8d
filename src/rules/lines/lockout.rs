//! A line's ends differ by at least a gap, and its inner digits lie outside their range.

use crate::model::Cell;
use crate::model::constraint::all_digits;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::Ends;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "lockout",
    noun: "lockout line",
    meaning: "The ends differ by at least the number, and the inner digits lie outside their \
              range.",
    forms: &["NUMBER: LINE"],
    read: |all, it| all.lockout(&it.line()?, it.needed_number()?),
    conventions: &[Convention {
        look: ClueLook::DiamondEnds,
        value: ValueSource::Said("4"),
        colour: "blue",
        names: "lockout",
        phrases: &["line|lockout diamond differ atleast # outside|between"],
        words: "not or same range outside between remaining other",
        says: "The diamonds at the ends of a COLOUR lockout line differ by at least #, and \
            the digits on it lie outside their range.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn lockout(&mut self, path: &[Cell], gap: i64) -> Added {
        let path = self.place(RULE.noun, path)?;
        if path.len() < 2 {
            return Err(self.fault(&RULE, &path, "has only one cell"));
        }
        let gap = self.number(&RULE, &path, ("gap", gap), 0..=self.size() as i64)? as u8;
        let (ends, inner) = Ends::split(&path);
        let allowed = |low, high| all_digits(usize::from(low) - 1) | !all_digits(usize::from(high));
        self.add(
            RULE.circled_line(&path, &ends).value(gap),
            Ends { ends, inner, gap, allowed, side: "outside" },
        )
    }
}
