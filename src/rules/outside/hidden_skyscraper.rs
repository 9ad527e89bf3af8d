//! Reading from the clue, a stated digit is the first that is smaller than one before it.

use super::GridSide;
use crate::model::Layout;
use crate::model::constraint::Constraint;
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "hidden-skyscraper",
    noun: "hidden skyscraper clue",
    meaning: "Reading from the clue, this digit is the first that is smaller than one before it.",
    forms: &["DIGIT: SIDE"],
    read: |all, it| it.outside(all, Clues::hidden_skyscraper),
    conventions: &[],
};

#[derive(Debug)]
struct Hidden {
    cells: Vec<usize>,
    digit: u8,
}

impl Clues {
    pub(crate) fn hidden_skyscraper(&mut self, side: GridSide, line: usize, digit: i64) -> Added {
        let view = self.view(&RULE, side, line, digit)?;
        let digit = self.digit(&RULE, &view.cells, ("digit", digit))?;
        self.add(view.stated(&RULE), Hidden { cells: view.cells, digit })
    }
}

impl Meaning for Hidden {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let (cells, wanted) = (&self.cells, check.symbol(self.digit));
        let Some(numbers) = check.filled(cells, format_args!("it must hide {wanted} first")) else {
            return;
        };
        match (1..cells.len()).find(|&at| numbers[at] < numbers[at - 1]) {
            Some(at) if check.digit(cells[at]) == Some(self.digit) => {}
            Some(at) => check.broken(
                &cells[..=at],
                format_args!("first hides {}, not {wanted}", check.held(cells[at])),
            ),
            None => check.broken(cells, format_args!("hides no digit, but must hide {wanted}")),
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        // The state is the tallest digit so far.
        const DONE: u64 = u64::MAX;
        let (last, hidden) = (self.cells.len() - 1, self.digit);
        vec![Constraint::automaton(self.cells.clone(), move |at, tallest, digit| {
            match digit == hidden {
                is_hidden if tallest == DONE => (!is_hidden).then_some(DONE),
                true => (tallest > digit.into()).then_some(DONE),
                false => (tallest < digit.into() && at < last).then_some(digit.into()),
            }
        })]
    }
}
