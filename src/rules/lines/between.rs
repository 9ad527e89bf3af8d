//! A line's inner digits lie strictly between the digits at its ends.

use crate::model::Cell;
use crate::model::constraint::all_digits;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Ends;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "between-line",
    noun: "between line",
    meaning: "The inner digits lie strictly between those at the ends.",
    forms: &["LINE"],
    read: |all, it| all.between_line(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::CircledEnds,
        colour: "grey",
        names: "betweenline",
        phrases: &[
            "line|betweenline between circle|tip",
            "line larger smaller than circle",
            "line|betweenline larger smaller than circle 1 other",
            "betweenline between outside",
        ],
        words: "between either both 2 mayrepeat ifallowed other thin",
        remarks: &["mayrepeat"],
        unless: &["circle|circled * between digit|value|number on|along ? ? line"],
        says: "Digits on a COLOUR line lie strictly between the digits in the circles at its \
            ends.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn between_line(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let (ends, inner) = Ends::split(&path);
        let allowed = |low, high| all_digits(usize::from(high) - 1) & !all_digits(usize::from(low));
        let meaning = Ends { ends, inner, gap: 0, allowed, side: "strictly between" };
        self.add(RULE.circled_line(&path, &ends), meaning)
    }
}
