//! Every step along a line changes the digit by the same amount, up or down.

use crate::model::constraint::Constraint;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, either_way};
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "same-difference-line",
    noun: "same difference line",
    meaning: "Every step changes the digit by the same amount, up or down.",
    forms: &["LINE"],
    read: |all, it| all.same_difference_line(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        reading: ClueReading::Threes,
        colour: "grey",
        names: "samedifference",
        phrases: &["line|samedifference adjacent samedifference", "line adjacent constant differ"],
        words: "pair adjacent 1 between",
        remarks: &["different may differ", "different may", "determined|deduced solver"],
        says: "Each pair of adjacent digits on a COLOUR line has the same difference.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct SameDifference {
    path: Vec<usize>,
}

impl Clues {
    pub(crate) fn same_difference_line(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        self.add(RULE.line(&path), SameDifference { path: either_way(&path) })
    }
}

impl Meaning for SameDifference {
    fn check(&self, check: &mut Check<'_>) {
        let demand = format_args!("all its steps must have one difference");
        let Some(numbers) = check.filled(&self.path, demand) else { return };
        if numbers.windows(3).any(|it| it[0].abs_diff(it[1]) != it[1].abs_diff(it[2])) {
            check.broken(
                &self.path,
                format_args!("reads {}, but {demand}", check.reading(&self.path)),
            );
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        // The state is the difference, and below it in the lowest byte the last digit.
        let step = |at: usize, state: u64, digit: u8| {
            let difference = if at == 0 { 0 } else { u64::from(digit.abs_diff(state as u8)) };
            (at < 2 || difference == state >> 8).then_some(difference << 8 | u64::from(digit))
        };
        vec![Constraint::automaton(self.path.clone(), step)]
    }
}
