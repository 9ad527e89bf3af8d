//! An arrow whose bulb is several cells, read as one decimal number.

use crate::model::Layout;
use crate::model::constraint::{Constraint, each_digit};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};
use crate::rules::shared::TotalRange;

/// No shaft is long enough for even this many cells.
pub(super) const LONGEST_PILL: usize = 6;

#[derive(Debug)]
pub(super) struct Pill {
    pub pill: Vec<usize>,
    pub shaft: Vec<usize>,
}

/// The number with a digit's one or two figures written after it.
fn join(number: u64, next: i32) -> u64 {
    number * if next < 10 { 10 } else { 100 } + next as u64
}

/// Whether `number`, followed by the digits of `cells`, can lie in the span.
fn can_read(check: &Check<'_>, number: u64, cells: &[usize], span: TotalRange) -> bool {
    number <= span.most as u64
        && match cells.split_first() {
            None => number >= span.least as u64,
            Some((&cell, rest)) => each_digit(check.options(cell))
                .any(|digit| can_read(check, join(number, check.number_of(digit)), rest, span)),
        }
}

impl Meaning for Pill {
    fn check(&self, check: &mut Check<'_>) {
        let span = TotalRange::of(check, &self.shaft);
        if can_read(check, 0, &self.pill, span) {
            return;
        }
        let total = match span {
            TotalRange { least, most } if least == most => least.to_string(),
            TotalRange { least, most } => format!("{least} to {most}"),
        };
        let read = self
            .pill
            .iter()
            .try_fold(0, |n, &cell| Some(join(n, check.number_of(check.digit(cell)?))));
        let pill = read.map_or("cannot read that".into(), |number| format!("reads {number}"));
        let cells = [&self.pill[..], &self.shaft].concat();
        check.broken(&cells, format_args!("totals {total} along its shaft but its pill {pill}"));
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        if layout.number_of(layout.size() as u8) < 10 {
            let figures = self.pill.iter().rev().zip(0..).map(|(&c, at)| (c, -10_i32.pow(at)));
            let terms = figures.chain(self.shaft.iter().map(|&cell| (cell, 1))).collect();
            return vec![Constraint::weighted(layout, terms, 0)];
        }
        let (cells, pill) = ([&self.pill[..], &sorted(&self.shaft)].concat(), self.pill.len());
        let (length, size, below_one) = (cells.len(), layout.size(), layout.number_of(0));
        // The state is the pill's number, less the shaft so far.
        let step = move |at: usize, number: u64, digit: u8| {
            let digit = i32::from(digit) + below_one;
            let next =
                if at < pill { join(number, digit) } else { number.checked_sub(digit as u64)? };
            (next <= ((length - pill.max(at + 1)) * size) as u64).then_some(next)
        };
        vec![Constraint::automaton(cells, step)]
    }
}
