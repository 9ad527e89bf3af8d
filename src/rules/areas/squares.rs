//! Every 2x2 square holds a digit from each of some groups.

use crate::model::Layout;
use crate::model::constraint::{Constraint, Digits, digits_where, only};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::{ClueReading, Convention};
use crate::rules::lines::band;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static ENTROPY: RuleType = RuleType {
    name: "global-entropy",
    noun: "global entropy rule",
    meaning: "Every 2x2 square has a low, a middle and a high digit, as for `entropic-line`.",
    forms: &[""],
    read: |all, it| it.grid().map(|()| all.global_entropy()),
    conventions: &[Convention {
        phrases: &["all 2x2 low middle high"],
        words: "global entropic square region atleast 1 2 3 4 5 6 7 8 9 123 456 789 set",
        says: "Every 2x2 square contains a low, a middle and a high digit.",
        ..Convention::PLAIN
    }],
};

pub(super) static GROUPS: RuleType = RuleType {
    name: "global-groups",
    noun: "global groups rule",
    meaning: "Every 2x2 square has a digit from each group, or from four groups if there are \
              more.",
    forms: &["GROUPS: grid"],
    read: |all, it| it.grid().and_then(|()| all.global_groups(&it.groups()?)),
    conventions: &[Convention {
        reading: ClueReading::Written("1 4 7 / 2 5 8 / 3 6 9: grid"),
        phrases: &["2x2 147 258 369"],
        words: "all square region atleast 1 3 modular set",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Squares {
    squares: Vec<[usize; 4]>,
    groups: Vec<Digits>,
    demand: String,
}

impl Clues {
    pub(crate) fn global_entropy(&mut self) {
        let size = self.size();
        let groups = (0..3).map(|it| digits_where(size, |digit| band(size, digit) == it)).collect();
        let demand = "a low, a middle and a high digit".into();
        self.add_once(ENTROPY.global(), Squares { squares: self.squares(), groups, demand });
    }

    pub(crate) fn global_groups(&mut self, groups: &[Vec<i64>]) -> Added {
        let (groups, text) = self.digit_groups(&GROUPS, &[0], groups)?;
        let demand = format!("digits from {} of the groups {text}", groups.len().min(4));
        self.add_global(
            GROUPS.global().value(text),
            Squares { squares: self.squares(), groups, demand },
        )
    }

    fn squares(&self) -> Vec<[usize; 4]> {
        let square = |cell| {
            let [right, below, across] = [(0, 1), (1, 0), (1, 1)].map(|by| self.step(cell, by));
            Some([cell, right?, below?, across?])
        };
        self.layout.cells().filter_map(square).collect()
    }
}

impl Meaning for Squares {
    fn check(&self, check: &mut Check<'_>) {
        for square in &self.squares {
            let present =
                self.groups.iter().filter(|&&it| it & check.digits_in(square) != 0).count();
            if present + check.blanks_in(square) < self.groups.len().min(4) {
                let (corner, demand) = (check.place(square[0]), &self.demand);
                check.broken(square, format_args!("needs {demand} in the 2x2 square at {corner}"));
            }
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        let (groups, wanted) = (self.groups.clone(), self.groups.len().min(4));
        let step = move |at, met: u64, digit| {
            let met =
                met | groups.iter().position(|it| it & only(digit) != 0).map_or(0, |it| 1 << it);
            (met.count_ones() as usize + 3 - at >= wanted).then_some(met)
        };
        self.squares
            .iter()
            .map(|square| Constraint::automaton(square.to_vec(), step.clone()))
            .collect()
    }
}
