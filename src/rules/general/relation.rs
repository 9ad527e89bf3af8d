//! Any relation between two digits, given as the pairs that it allows.

use std::collections::BTreeSet;

use crate::model::Cell;
use crate::model::constraint::{Relation, each_digit, only};
use crate::rules::convention::{ClueLook, ClueReading, Convention, ValueSource};
use crate::rules::notation::{quoted, words};
use crate::rules::registry::RuleType;
use crate::rules::shared::{Pairwise, every_pair, steps};
use crate::rules::written::WrittenClue;
use crate::rules::written::number;
use crate::rules::{Added, Clues};

pub(super) static NEXT: RuleType = RuleType {
    name: "relation",
    noun: "relation",
    meaning: "Each cell and the next are one of the allowed pairs, in that order: `1-2 2-4 3-6` \
              doubles 1, 2 or 3.",
    forms: &["ALLOWED: CELLS"],
    read: |all, it| read(all, it, false),
    conventions: &[
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            value: ValueSource::Said(""),
            allows: Some(|a, b, least| a + b >= least),
            phrases: &["line adjacent sum atleast #"],
            words: "pair",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            value: ValueSource::Said(""),
            allows: Some(|a, b, most| (a - b).abs() <= most),
            phrases: &["line adjacent differ|apart atmost #"],
            words: "pair",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            allows: Some(|a, b, _| a + b > 1 && (2..a + b).all(|it| (a + b) % it != 0)),
            phrases: &["line adjacent sum prime"],
            words: "pair",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            allows: Some(|a, b, _| a.min(b) > 0 && a.max(b) % a.min(b) == 0),
            phrases: &["line adjacent multiple"],
            words: "1 other or pair",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            allows: Some(|a, b, _| a % 2 == b % 2),
            phrases: &["line same parity"],
            words: "adjacent pair",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Steps,
            allows: Some(|a, b, _| (a - b).abs() == 1 || a == 2 * b || b == 2 * a),
            phrases: &["line adjacent consecutive or ratio 2"],
            words: "1 either both pair",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Dot,
            allows: Some(|a, b, _| (a - b).abs() == 1 || a == 2 * b || b == 2 * a),
            phrases: &["dot consecutive or ratio 2", "circle join consecutive or ratio 2"],
            words: "1 either both",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Dot,
            value: ValueSource::Said(""),
            allows: Some(|a, b, sum| a + b == sum),
            phrases: &["dot sum #"],
            ..Convention::PLAIN
        },
    ],
};

pub(super) static EVERY: RuleType = RuleType {
    name: "all-pairs",
    noun: "relation",
    meaning: "Each cell and every later one are one of the allowed pairs.",
    forms: &["ALLOWED: CELLS"],
    read: |all, it| read(all, it, true),
    conventions: &[],
};

/// How a relation that allows no pair is written.
const NONE: &str = "none";

fn read(clues: &mut Clues, clue: &mut WrittenClue, is_every_pair: bool) -> Added {
    let cells = clue.cells()?;
    let (placed, mut allowed) = (clues.place(NEXT.noun, &cells)?, BTreeSet::new());
    for pair in words(clue.text("allowed pairs")?).filter(|&word| word != NONE) {
        let (a, b) = pair
            .split_once('-')
            .ok_or_else(|| format!("{} is not a pair such as 1-2", quoted(pair)))?;
        let digit = |word| clues.digit(&NEXT, &placed, ("digit", number(word)?));
        allowed.insert((digit(a)?, digit(b)?));
    }
    let relation = Relation::new(clues.size(), |a, b| allowed.contains(&(a, b)));
    clues.relation(&cells, relation, is_every_pair, "")
}

impl Clues {
    pub(crate) fn relation(
        &mut self,
        cells: &[Cell],
        relation: Relation,
        is_every_pair: bool,
        title: &str,
    ) -> Added {
        let rule = if is_every_pair { &EVERY } else { &NEXT };
        let cells = self.place(rule.noun, cells)?;
        let pairs = if is_every_pair { every_pair(&cells) } else { steps(&cells) };
        self.count_cells(pairs.len().saturating_sub(cells.len()))?;
        let mut allowed = Vec::new();
        for a in 1..=self.size() as u8 {
            let written = |b| format!("{}-{}", self.layout.number_of(a), self.layout.number_of(b));
            allowed.extend(each_digit(relation.partners(only(a))).map(written));
        }
        let value = if allowed.is_empty() { NONE.into() } else { allowed.join(" ") };
        let meaning = Pairwise::clue(pairs, relation, "only its listed pairs are allowed");
        self.add(rule.line(&cells).value(value).titled(title), meaning)
    }
}
