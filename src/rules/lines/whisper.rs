//! Each step along a line changes the digit by at least a gap.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::convention::{ClueLook, ClueReading, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::{Pairwise, steps};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "whisper",
    noun: "whisper line",
    meaning: "Each step changes the digit by at least the number, or else by half of N, rounded \
              up.",
    forms: &["LINE", "NUMBER: LINE"],
    read: |all, it| all.whisper(&it.line()?, it.number()?),
    conventions: &[
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            value: ValueSource::Said(""),
            colour: "green",
            names: "german whisper",
            phrases: &[
                "line|whisper adjacent|join|whisper differ|apart atleast #",
                "green line differ atleast #",
            ],
            words: "adjacent differ atleast pair between or whisper apart dutch consecutive",
            remarks: &["mayrepeat"],
            unless: &[
                "or ? ? consecutive",
                "consecutive or",
                "any|every|each|all two|pair ? digit|cell|number on|along|in|of ? line ? ? differ|have",
            ],
            says: "Adjacent digits on a COLOUR line differ by at least #.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            value: ValueSource::Said("4"),
            colour: "orange",
            names: "dutch",
            words: "whisper",
            says: "Adjacent digits on a COLOUR line differ by at least #.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Dot,
            value: ValueSource::Said(""),
            phrases: &["dot differ atleast #"],
            ..Convention::PLAIN
        },
    ],
};

impl Clues {
    /// The usual gap is half the size, rounded up.
    pub(crate) fn whisper(&mut self, path: &[Cell], gap: Option<i64>) -> Added {
        let (path, size) = (self.place(RULE.noun, path)?, self.size());
        let gap = gap.unwrap_or(size.div_ceil(2) as i64);
        let gap = self.number(&RULE, &path, ("gap", gap), 0..=size as i64)?;
        let apart = Relation::new(size, |a, b| i32::from(a.abs_diff(b)) >= gap);
        let demand = format!("neighbours on it must differ by at least {gap}");
        let meaning = Pairwise::clue(steps(&path), apart, demand);
        self.add(RULE.line(&path).value(gap), meaning)
    }
}
