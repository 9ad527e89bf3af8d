//! Side neighbours with no mark between them must not be related as a mark would say.

use std::collections::BTreeSet;

use super::dots::{BLACK, WHITE, in_ratio};
use crate::model::constraint::MAX_SIZE;
use crate::model::{Cell, Rule};
use crate::rules::clue::{Stated, sorted};
use crate::rules::convention::{ClueLook, ClueReading, Convention, ValueSource};
use crate::rules::registry;
use crate::rules::registry::RuleType;
use crate::rules::shared::Pairwise;
use crate::rules::written::numbers;
use crate::rules::written::{WrittenClue, spaced};
use crate::rules::{Added, Clues};

pub(super) static CONSECUTIVE: RuleType = RuleType {
    name: "non-consecutive",
    noun: "non-consecutive rule",
    meaning: "Neighbours do not differ by 1. Under `rules`, a dot of either colour exempts its \
              pair.",
    forms: &["", "grid", "grid except PAIR = PAIR"],
    read: |all, it| read(all, it, &CONSECUTIVE, Some(&[1]), Clues::non_consecutive),
    conventions: &[
        Convention {
            reading: ClueReading::Written("grid"),
            names: "nonconsecutive",
            phrases: &["adjacent|orthogonal not consecutive", "adjacent|orthogonal nonconsecutive"],
            words: "adjacent orthogonal pair may all",
            says: "Orthogonally adjacent digits cannot be consecutive.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Unmarked("difference"),
            phrases: &["all dot given|show white black", "all dot given|show"],
            words: "possible kropki white or negative",
            says: "All white dots are given.",
            ..Convention::PLAIN
        },
    ],
};

pub(super) static XV: RuleType = RuleType {
    name: "negative-xv",
    noun: "negative XV rule",
    meaning: "Neighbours total neither 5 nor 10. Under `rules`, an X or a V exempts its pair.",
    forms: &["", "grid", "grid except PAIR = PAIR"],
    read: |all, it| read(all, it, &XV, Some(&[5, 10]), Clues::negative_xv),
    conventions: &[
        Convention {
            look: ClueLook::Unmarked("xv"),
            phrases: &["all xv given|show"],
            words: "possible clue pair sign negative",
            says: "All Xs and Vs are given.",
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written("grid"),
            phrases: &["adjacent|orthogonal not sum 5 10"],
            words: "adjacent orthogonal pair may all or either",
            says: "Orthogonally adjacent digits cannot sum to 5 or 10.",
            ..Convention::PLAIN
        },
    ],
};

pub(super) static RATIO: RuleType = RuleType {
    name: "negative-ratio",
    noun: "negative ratio rule",
    meaning: "Neighbours are in none of the ratios. Under `rules` those are the black dots' \
              ratios, or 2 if there is none, and any dot exempts its pair.",
    forms: &["", "NUMBERS: grid", "NUMBERS: grid except PAIR = PAIR"],
    read: |all, it| read(all, it, &RATIO, None, Clues::negative_ratio),
    conventions: &[Convention {
        look: ClueLook::Unmarked("ratio"),
        value: ValueSource::Said("2"),
        phrases: &["all dot given|show white black", "all dot given|show"],
        words: "possible kropki black or negative",
        says: "All black dots are given.",
        ..Convention::PLAIN
    }],
};

pub(super) static DIFFERENCE: RuleType = RuleType {
    name: "negative-difference",
    noun: "negative difference rule",
    meaning: "Neighbours differ by none of the numbers.",
    forms: &["NUMBERS: grid", "NUMBERS: grid except PAIR = PAIR"],
    read: |all, it| read_explicit(all, it, &DIFFERENCE, None),
    conventions: &[Convention {
        reading: ClueReading::Written("grid"),
        value: ValueSource::Said(""),
        phrases: &["adjacent|orthogonal not differ #"],
        words: "adjacent orthogonal pair may all exactly",
        says: "Orthogonally adjacent digits cannot differ by #.",
        ..Convention::PLAIN
    }],
};

pub(super) static SUM: RuleType = RuleType {
    name: "negative-sum",
    noun: "negative sum rule",
    meaning: "Neighbours total none of the numbers.",
    forms: &["NUMBERS: grid", "NUMBERS: grid except PAIR = PAIR"],
    read: |all, it| read_explicit(all, it, &SUM, None),
    conventions: &[
        Convention {
            look: ClueLook::Unmarked("xv"),
            value: ValueSource::Said("10"),
            phrases: &["all x given|show"],
            words: "possible clue pair sign negative",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Unmarked("xv"),
            value: ValueSource::Said("5"),
            phrases: &["all v given|show"],
            words: "possible clue pair sign negative",
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written("grid"),
            value: ValueSource::Said(""),
            phrases: &["adjacent|orthogonal not sum #"],
            words: "adjacent orthogonal pair may all",
            says: "Orthogonally adjacent digits cannot sum to #.",
            ..Convention::PLAIN
        },
    ],
};

/// What a negative rule forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Negative {
    Difference,
    Ratio,
    Sum,
}

impl Negative {
    pub(crate) fn of(name: &str) -> Option<Self> {
        match name {
            _ if name == CONSECUTIVE.name || name == DIFFERENCE.name => Some(Self::Difference),
            _ if name == XV.name || name == SUM.name => Some(Self::Sum),
            _ => (name == RATIO.name).then_some(Self::Ratio),
        }
    }

    /// Whether a mark of this name can exempt its pair.
    pub(crate) fn is_excused_by(self, mark: &str) -> bool {
        if self == Self::Sum {
            mark == super::xv::RULE.name
        } else {
            mark == WHITE.name || mark == BLACK.name
        }
    }
}

fn read(
    clues: &mut Clues,
    clue: &mut WrittenClue,
    rule: &RuleType,
    fixed: Option<&[i64]>,
    switch: fn(&mut Clues),
) -> Added {
    if clue.value.is_some() || !clue.place.is_empty() {
        return read_explicit(clues, clue, rule, fixed);
    }
    switch(clues);
    Ok(())
}

fn read_explicit(
    clues: &mut Clues,
    clue: &mut WrittenClue,
    rule: &RuleType,
    fixed: Option<&[i64]>,
) -> Added {
    let numbers = fixed.map_or_else(|| clue.digits(), |it| Ok(it.to_vec()))?;
    let mut exempt = Vec::new();
    if let Some((grid, pairs)) = clue.place.split_once("except") {
        for pair in pairs.split('=') {
            clue.place = pair;
            exempt.push(clue.pair()?);
        }
        clue.place = grid;
    }
    clue.grid()?;
    clues.add_negative(rule, &numbers, &exempt)
}

impl Clues {
    /// Neighbours do not differ by 1, even across a dot.
    pub(crate) fn strictly_non_consecutive(&mut self) {
        self.forbid_once(&CONSECUTIVE, &[1], &BTreeSet::new());
    }

    /// Neighbours are not related by any of the numbers, apart from the exempt pairs.
    pub(crate) fn negative(
        &mut self,
        negative: Negative,
        numbers: &[i64],
        exempt: &[[Cell; 2]],
    ) -> Added {
        let rule = match (negative, &sorted(numbers)[..]) {
            (Negative::Difference, [1]) => &CONSECUTIVE,
            (Negative::Difference, _) => &DIFFERENCE,
            (Negative::Ratio, _) => &RATIO,
            (Negative::Sum, [5, 10]) => &XV,
            (Negative::Sum, _) => &SUM,
        };
        self.add_negative(rule, numbers, exempt)
    }

    /// Adds a copy of a negative rule from which one more pair is not exempt.
    pub(in crate::rules) fn negative_reaching(&mut self, rule: &dyn Rule, pair: &[usize]) -> Added {
        let (statement, Some(own)) = (rule.statement(), registry::named(rule.name())) else {
            return Ok(());
        };
        let exempt = statement.lists.iter().filter(|it| *it != pair);
        let exempt: Vec<_> =
            exempt.map(|it| [it[0], it[1]].map(|cell| self.layout.position(cell))).collect();
        let numbers = match &*statement.value {
            "" if own.name == XV.name => vec![5, 10],
            "" => vec![1],
            value => numbers(value)?,
        };
        self.add_negative(own, &numbers, &exempt)
    }

    fn add_negative(&mut self, rule: &RuleType, numbers: &[i64], exempt: &[[Cell; 2]]) -> Added {
        const MOST: i64 = 2 * MAX_SIZE as i64;
        let numbers: BTreeSet<i64> = numbers.iter().copied().collect();
        numbers
            .iter()
            .try_for_each(|&it| self.number(rule, &[0], ("number", it), 0..=MOST).map(drop))?;
        let exempt =
            exempt.iter().map(|&pair| self.edge(rule, pair).map(|[a, b]| [a.min(b), a.max(b)]));
        let (stated, meaning) =
            self.forbid(rule, &Vec::from_iter(numbers), &exempt.collect::<Result<_, _>>()?);
        self.add_global(stated, meaning)
    }

    pub(super) fn forbid_once(
        &mut self,
        rule: &RuleType,
        numbers: &[i64],
        exempt: &BTreeSet<[usize; 2]>,
    ) {
        let (stated, meaning) = self.forbid(rule, numbers, exempt);
        self.add_once(stated, meaning);
    }

    fn forbid(
        &self,
        rule: &RuleType,
        numbers: &[i64],
        exempt: &BTreeSet<[usize; 2]>,
    ) -> (Stated, Pairwise) {
        let (which, verb, before, related): (_, _, _, fn(i64, i64, i64) -> bool) =
            match Negative::of(rule.name) {
                Some(Negative::Sum) => (" with no X or V", "total", "", |a, b, sum| a + b == sum),
                Some(Negative::Ratio) => (" with no dot", "be in ratio", "1:", in_ratio),
                _ => (
                    if exempt.is_empty() { "" } else { " with no dot" },
                    "differ by",
                    "",
                    |a, b, by| (a - b).abs() == by,
                ),
            };
        let listed: Vec<_> = numbers.iter().map(|number| format!("{before}{number}")).collect();
        let demand = format!("neighbours{which} must not {verb} {}", listed.join(" or "));
        let mut pairs = self.pairs_apart(&[(0, 1), (1, 0)]);
        pairs.retain(|pair| !exempt.contains(pair));
        let unrelated = self.related(|a, b| !numbers.iter().any(|&number| related(a, b, number)));
        let value = if rule.forms.iter().any(|it| it.contains(':')) {
            spaced(numbers)
        } else {
            String::new()
        };
        let stated =
            rule.global().value(value).lists(exempt.iter().map(|pair| pair.to_vec()).collect());
        (stated, Pairwise::global(pairs, unrelated, demand))
    }
}
