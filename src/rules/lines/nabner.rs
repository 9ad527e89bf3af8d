//! Any two digits on a line differ by at least 2.

use crate::model::constraint::{Constraint, Digits, Relation, all_digits, lowest, only};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::every_pair;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "nabner",
    noun: "nabner line",
    meaning: "Any two digits differ by at least 2.",
    forms: &["LINE"],
    read: |all, it| all.nabner(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        reading: ClueReading::Cells,
        colour: "gold",
        names: "nabner",
        phrases: &[
            "line|nabner not consecutive norepeat",
            "nabner not consecutive",
            "line not consecutive or repeat",
            "line not consecutive or same",
        ],
        words: "set pair anywhere same may or regardless position norepeat",
        remarks: &["nabner|these norepeat"],
        says: "No two digits anywhere on a COLOUR nabner line are consecutive, and digits do \
            not repeat on it.",
        overrules: &["extra-region"],
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Nabner {
    cells: Vec<usize>,
}

impl Clues {
    pub(crate) fn nabner(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let cells = self.different_cells(&RULE, &path)?;
        self.add(RULE.line(&path), Nabner { cells })
    }
}

impl Meaning for Nabner {
    fn check(&self, check: &mut Check<'_>) {
        const DEMAND: &str = "any two of its digits must differ by at least 2";
        for [first, second] in every_pair(&self.cells) {
            if check.digit(first).zip(check.digit(second)).is_some_and(|(a, b)| a.abs_diff(b) < 2) {
                let (a, b) = (check.held(first), check.held(second));
                return check
                    .broken(&[first, second], format_args!("has {a} and {b}, but {DEMAND}"));
            }
        }
        // Taking the lowest free digit each time fits in as many as can be.
        let near = |digits: Digits| digits | digits << 1 | digits >> 1;
        let mut free = all_digits(check.size()) & !near(check.digits_in(&self.cells));
        for _ in 0..check.blanks_in(&self.cells) {
            if free == 0 {
                let fault = format!("has too few digits left for its blanks: {DEMAND}");
                return check.broken(&self.cells, format_args!("{fault}"));
            }
            free &= !near(only(lowest(free)));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let relation = Relation::new(layout.size(), |a, b| a.abs_diff(b) >= 2);
        vec![Constraint::Pairs { pairs: every_pair(&self.cells), relation }]
    }
}
