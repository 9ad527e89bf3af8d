//! Every step along a line changes the digit by the same amount.

use crate::model::constraint::Constraint;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, either_way};
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "sequence-line",
    noun: "sequence line",
    meaning: "Every step changes the digit by the same amount, which may be 0.",
    forms: &["LINE"],
    read: |all, it| all.sequence_line(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        colour: "grey",
        phrases: &["line arithmetic set|progression"],
        says: "Digits along a COLOUR line form an arithmetic sequence.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Sequence {
    path: Vec<usize>,
}

impl Clues {
    pub(crate) fn sequence_line(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        self.add(RULE.line(&path), Sequence { path: either_way(&path) })
    }
}

impl Meaning for Sequence {
    fn check(&self, check: &mut Check<'_>) {
        const DEMAND: &str = "its steps must all be equal";
        let Some(numbers) = check.filled(&self.path, format_args!("{DEMAND}")) else { return };
        if numbers.windows(3).any(|it| it[1] - it[0] != it[2] - it[1]) {
            check.broken(
                &self.path,
                format_args!("reads {}, but {DEMAND}", check.reading(&self.path)),
            );
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        // The state is the last two digits.
        vec![Constraint::automaton(self.path.clone(), |at, state, digit| {
            let (before, last, digit) = (state >> 8, state & 0xff, u64::from(digit));
            (at < 2 || before + digit == 2 * last).then_some(last << 8 | digit)
        })]
    }
}
