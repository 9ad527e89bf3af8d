//! Any `m` cells running along a line leave different remainders when divided by `m`.

use crate::model::Cell;
use crate::model::constraint::{MAX_SIZE, Relation, all_digits};
use crate::rules::convention::{ClueLook, ClueReading, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::Cycle;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "modular-line",
    noun: "modular line",
    meaning: "Any m cells running differ modulo m, which is the number, or else 3.",
    forms: &["LINE", "NUMBER: LINE"],
    read: |all, it| all.modular_line(&it.line()?, it.number()?.unwrap_or(3)),
    conventions: &[
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Threes,
            value: ValueSource::Said("3"),
            colour: "teal",
            names: "modular",
            phrases: &[
                "line|modular 147 258 369 3|modular",
                "line|modular 1 4 7 2 5 8 3 6 9 modular",
                "line|modular 3 different remainder",
                "line 3 modular complete set",
            ],
            words: "set adjacent consecutive contiguous 1 3 anyorder divide when complete residue \
            hollow",
            remarks: &["1 2 3 4 5 6 7 8 9", "147 258 369"],
            says: "Any three adjacent cells on a COLOUR modular line have different remainders \
            when divided by 3.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            value: ValueSource::Said("2"),
            colour: "red",
            names: "parity",
            phrases: &[
                "line alternate odd even",
                "line alternate parity",
                "line adjacent different parity",
                "line adjacent odd even 1",
                "line adjacent opposite parity",
            ],
            words: "adjacent between odd even pair or",
            remarks: &["odd even adjacent vice versa", "odd even adjacent", "vice versa"],
            says: "Digits along a COLOUR line alternate between odd and even.",
            ..Convention::PLAIN
        },
    ],
};

impl Clues {
    pub(crate) fn modular_line(&mut self, path: &[Cell], modulus: i64) -> Added {
        let path = self.place(RULE.noun, path)?;
        let modulus = self.number(&RULE, &path, ("modulus", modulus), 1..=MAX_SIZE as i64)? as u8;
        let same_class = Relation::new(self.size(), |a, b| a % modulus == b % modulus);
        let demand = format!("every {modulus} cells along it must differ modulo {modulus}");
        let classes = usize::from(modulus);
        self.add(
            RULE.line(&path).value(modulus),
            Cycle { path, digits: all_digits(self.size()), classes, same_class, demand },
        )
    }
}
