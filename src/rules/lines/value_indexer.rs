//! A line's second digit says how much further along its first digit comes again.

use crate::model::constraint::Constraint;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "value-indexer",
    noun: "value indexer",
    meaning: "The line's second digit says how many cells after it the first digit stands again.",
    forms: &["LINE"],
    read: |all, it| all.value_indexer(&it.line()?),
    conventions: &[],
};

#[derive(Debug)]
struct ValueIndexer {
    path: Vec<usize>,
}

impl Clues {
    pub(crate) fn value_indexer(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        if path.len() < 3 {
            return Err(self.fault(&RULE, &path, "has fewer than 3 cells"));
        }
        self.add(RULE.circled_line(&path, &path[..1]), ValueIndexer { path })
    }
}

impl Meaning for ValueIndexer {
    fn check(&self, check: &mut Check<'_>) {
        let (first, second) = (self.path[0], self.path[1]);
        let Some(steps) = check.digit(second).map(|digit| check.number_of(digit) as usize) else {
            return;
        };
        let held = check.held(second);
        let Some(&target) = self.path[2..].get(steps.wrapping_sub(1)) else {
            return check.broken(&[second], format_args!("has {held}, which points at no cell"));
        };
        if check.options(first) & check.options(target) == 0 {
            let (a, b) = (check.held(first), check.held(target));
            check.broken(
                &[first, second, target],
                format_args!("has {held}, so {a} and {b} must be equal"),
            );
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // The state is the steps still to go above the first digit, or 0 once that has come again.
        let (last, below_one) = (self.path.len() - 1, layout.number_of(0));
        vec![Constraint::automaton(self.path.clone(), move |at, state, digit| {
            let next = match (at, state >> 8) {
                (0, _) => u64::from(digit),
                (1, _) => {
                    Some((i32::from(digit) + below_one) as u64).filter(|&it| it > 0)? << 8 | state
                }
                (_, 0) => 0,
                (_, 1) => (state & 0xff == u64::from(digit)).then_some(0)?,
                _ => state - (1 << 8),
            };
            (at < last || next == 0).then_some(next)
        })]
    }
}
