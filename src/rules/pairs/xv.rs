//! The digits across an X add up to 10, and across a V to 5.

use crate::model::Cell;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "xv",
    noun: "XV mark",
    meaning: "The digits total 10 across an X, and 5 across a V.",
    forms: &["V: PAIR", "X: PAIR"],
    read: |all, it| match it.value.take() {
        Some("X" | "x") => all.xv(it.pair()?, 10),
        Some("V" | "v") => all.xv(it.pair()?, 5),
        _ => Err("a clue starts with `X:` or `V:`".into()),
    },
    conventions: &[
        Convention {
            look: ClueLook::Letter,
            value: ValueSource::Said("X"),
            names: "xv",
            phrases: &["x sum 10", "xv sum 10 5 respectively"],
            words: "or respectively",
            unless: &["x|xs ? v|vs * 5 ? 10 respectively", "v|vs ? x|xs * 10 ? 5 respectively"],
            says: "Digits joined by an X sum to 10.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Letter,
            value: ValueSource::Said("V"),
            names: "xv",
            phrases: &["v sum 5", "xv sum 10 5 respectively"],
            words: "or respectively",
            unless: &["x|xs ? v|vs * 5 ? 10 respectively", "v|vs ? x|xs * 10 ? 5 respectively"],
            says: "Digits joined by a V sum to 5.",
            ..Convention::PLAIN
        },
    ],
};

impl Clues {
    pub(crate) fn xv(&mut self, pair: [Cell; 2], total: i64) -> Added {
        let noun = match total {
            10 => "X",
            5 => "V",
            _ => return Err(format!("the XV mark at {} totals {total}, not 5 or 10", pair[0])),
        };
        let rule = RuleType { noun, ..RULE };
        let pair = self.edge(&rule, pair)?;
        self.marks.xv(pair);
        let demand = format!("its digits must total {total}");
        self.add_mark(rule.mark(&pair, noun).value(noun), |a, b| a + b == total, demand)
    }
}
