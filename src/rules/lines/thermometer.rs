//! Digits rise from a thermometer's bulb. On a slow one they may also stay level.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::{Pairwise, steps};
use crate::rules::{Added, Clues};

pub(super) static STRICT: RuleType = RuleType {
    name: "thermometer",
    noun: "thermometer",
    meaning: "The digits rise from the bulb, which is the line's first cell.",
    forms: &["LINE"],
    read: |all, it| all.thermometer(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Bulb,
        names: "thermo",
        phrases: &[
            "thermo increase",
            "line increase frombulb",
            "thermo larger than previous 1",
            "thermo larger than previous",
        ],
        words: "increase frombulb start tip adjacent step thick thicker round",
        remarks: &["not consecutive possible"],
        says: "Digits along a grey thermometer increase from the bulb.",
        is_universal: true,
        ..Convention::PLAIN
    }],
};

pub(super) static SLOW: RuleType = RuleType {
    name: "slow-thermometer",
    noun: "slow thermometer",
    meaning: "The digits never fall from the bulb.",
    forms: &["LINE"],
    read: |all, it| all.slow_thermometer(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Bulb,
        colour: "blue",
        names: "slow",
        phrases: &[
            "thermo|frombulb increase or same",
            "thermo|frombulb not decrease",
            "slow thermo increase same",
            "slow increase or same",
        ],
        words: "increase or same stay remain either frombulb start tip read step mayrepeat \
            dark light hollow only",
        remarks: &["not decrease"],
        says: "Along a COLOUR slow thermometer, digits increase or stay the same from the \
            bulb.",
        overrules: &["thermometer"],
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn thermometer(&mut self, path: &[Cell]) -> Added {
        self.rising(&STRICT, path, |a, b| a < b, "digits must rise from the bulb")
    }

    pub(crate) fn slow_thermometer(&mut self, path: &[Cell]) -> Added {
        self.rising(&SLOW, path, |a, b| a <= b, "digits must never fall from the bulb")
    }

    fn rising(
        &mut self,
        rule: &RuleType,
        path: &[Cell],
        ordered: fn(u8, u8) -> bool,
        demand: &'static str,
    ) -> Added {
        let path = self.place(rule.noun, path)?;
        let meaning = Pairwise::clue(steps(&path), Relation::new(self.size(), ordered), demand);
        self.add(rule.circled_line(&path, &path[..1]), meaning)
    }
}
