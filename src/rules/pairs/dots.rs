//! Across a white dot digits differ by a number; across a black dot one is a multiple of the other.

use crate::model::Cell;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static WHITE: RuleType = RuleType {
    name: "difference",
    noun: "white dot",
    meaning: "Across a white dot, the digits differ by its number, or else by 1.",
    forms: &["PAIR", "NUMBER: PAIR"],
    read: |all, it| all.difference(it.pair()?, it.number()?.unwrap_or(1)),
    conventions: &[
        Convention {
            look: ClueLook::Dot,
            value: ValueSource::Said("1"),
            colour: "white",
            names: "kropki",
            phrases: &[
                "dot consecutive",
                "circle join consecutive",
                "dot differ|apart #",
                "circle join differ|apart #",
            ],
            words: "differ exactly",
            says: "Digits joined by a white dot are consecutive.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Dot,
            value: ValueSource::Shown,
            colour: "white",
            phrases: &[
                "dot differ digit given|show",
                "circle join|between differ digit given|show",
            ],
            says: "Digits joined by a white dot with a number differ by the number shown.",
            ..Convention::PLAIN
        },
    ],
};

pub(super) static BLACK: RuleType = RuleType {
    name: "ratio",
    noun: "black dot",
    meaning: "Across a black dot, one digit is its number times the other, or else twice the \
              other.",
    forms: &["PAIR", "NUMBER: PAIR"],
    read: |all, it| all.ratio(it.pair()?, it.number()?.unwrap_or(2)),
    conventions: &[
        Convention {
            look: ClueLook::Dot,
            value: ValueSource::Said("2"),
            colour: "black",
            names: "kropki",
            phrases: &[
                "dot double other",
                "dot ratio #",
                "dot double ratio 2",
                "circle join ratio #",
            ],
            words: "1 ratio other exactly relationship",
            remarks: &["1 double other"],
            says: "Digits joined by a black dot are in a 1:2 ratio.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Dot,
            value: ValueSource::Shown,
            colour: "black",
            phrases: &["dot ratio digit given|show"],
            says: "Digits joined by a black dot with a number are in the ratio shown.",
            ..Convention::PLAIN
        },
    ],
};

pub(super) fn in_ratio(a: i64, b: i64, ratio: i64) -> bool {
    a.max(b) == a.min(b) * ratio
}

impl Clues {
    pub(crate) fn difference(&mut self, pair: [Cell; 2], difference: i64) -> Added {
        let pair = self.edge(&WHITE, pair)?;
        self.number(&WHITE, &pair, ("difference", difference), 1..=self.size() as i64)?;
        self.marks.dot(pair, None);
        let text = if difference == 1 { String::new() } else { difference.to_string() };
        let demand = format!("its digits must differ by {difference}");
        self.add_mark(
            WHITE.mark(&pair, &text).value(&text),
            |a, b| (a - b).abs() == difference,
            demand,
        )
    }

    pub(crate) fn ratio(&mut self, pair: [Cell; 2], ratio: i64) -> Added {
        let pair = self.edge(&BLACK, pair)?;
        self.number(&BLACK, &pair, ("ratio", ratio), 1..=self.size() as i64)?;
        self.marks.dot(pair, Some(ratio));
        let (text, times) = match ratio {
            2 => (String::new(), "twice".into()),
            _ => (ratio.to_string(), format!("{ratio} times")),
        };
        let demand = format!("one digit must be {times} the other");
        self.add_mark(BLACK.mark(&pair, &text).value(&text), |a, b| in_ratio(a, b, ratio), demand)
    }
}
