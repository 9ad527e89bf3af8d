//! Every middle digit has the lowest digit above it, or the highest below it.

use crate::model::Layout;
use crate::model::constraint::{Constraint, all_digits, only};
use crate::rules::Clues;
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::Convention;
use crate::rules::registry::RuleType;

pub(super) static RULE: RuleType = RuleType {
    name: "dutch-flatmates",
    noun: "Dutch flatmates rule",
    meaning: "Every 5 has a 1 just above it or a 9 just below it. At other sizes these are the \
              middle, lowest and highest digits.",
    forms: &[""],
    read: |all, it| it.grid().map(|()| all.dutch_flatmates()),
    conventions: &[Convention {
        names: "flatmate",
        phrases: &["5 1 above 9 below or"],
        words: "all either dutch",
        remarks: &["both may", "both not need"],
        says: "Every 5 has a 1 directly above it or a 9 directly below it.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Flatmates {
    middle: u8,
    /// Each cell, and the digits that may keep it company with their cells.
    cells: Vec<(usize, Vec<(usize, u8)>)>,
}

impl Clues {
    pub(crate) fn dutch_flatmates(&mut self) {
        let size = self.size() as u8;
        let mates = |cell| {
            [(-1, 1), (1, size)]
                .into_iter()
                .filter_map(|(down, digit)| Some((self.step(cell, (down, 0))?, digit)))
                .collect()
        };
        let cells = self.layout.cells().map(|cell| (cell, mates(cell))).collect();
        self.add_once(RULE.global(), Flatmates { middle: size.div_ceil(2), cells });
    }
}

impl Meaning for Flatmates {
    fn check(&self, check: &mut Check<'_>) {
        for (cell, mates) in &self.cells {
            let has_mate =
                mates.iter().any(|&(mate, digit)| check.options(mate) & only(digit) != 0);
            if check.digit(*cell) == Some(self.middle) && !has_mate {
                let [low, high] = [1, check.size() as u8].map(|digit| check.symbol(digit));
                let cells: Vec<_> = mates.iter().map(|mate| mate.0).chain([*cell]).collect();
                let held = check.held(*cell);
                check.broken(
                    &cells,
                    format_args!("is broken by {held}: it needs {low} above it or {high} below it"),
                );
            }
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let others = all_digits(layout.size()) & !only(self.middle);
        let choice = |(cell, mates): &(usize, Vec<(usize, u8)>)| {
            let cases =
                mates.iter().map(|&(mate, digit)| (mate, only(digit))).chain([(*cell, others)]);
            Constraint::Any(
                cases.map(|(cell, digits)| Constraint::Allowed { cell, digits }).collect(),
            )
        };
        self.cells.iter().map(choice).collect()
    }
}
