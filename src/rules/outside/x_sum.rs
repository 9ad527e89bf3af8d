//! The nearest digit says how many of the nearest digits, itself included, add up to a total.

use super::{GridSide, REMEMBERS_DIGITS, View};
use crate::model::Layout;
use crate::model::constraint::{Constraint, all_digits, each_digit, only};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "x-sum",
    noun: "X-sum",
    meaning: "The nearest digit is X, and the nearest X digits add up to the total.",
    forms: &["TOTAL: SIDE"],
    read: |all, it| it.outside(all, Clues::x_sum),
    conventions: &[Convention {
        look: ClueLook::Outside,
        value: ValueSource::Shown,
        names: "xsum",
        phrases: &["sum first x|n|xsum"],
        words: "direction side see adjacent read including start x",
        says: "A clue outside the grid gives the sum of the first X digits from that side, \
            where X is the first digit.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct XSum(View);

impl Clues {
    pub(crate) fn x_sum(&mut self, side: GridSide, line: usize, total: i64) -> Added {
        let view = self.view(&RULE, side, line, total)?;
        self.add(view.stated(&RULE), XSum(view))
    }
}

impl Meaning for XSum {
    fn check(&self, check: &mut Check<'_>) {
        let View { cells, number: total } = &self.0;
        let unused = all_digits(check.size()) & !check.digits_in(cells);
        let fits = |digit: u8| match (
            check.number_of(digit),
            cells.get(1..check.number_of(digit) as usize),
        ) {
            (x, Some(rest)) => check.can_total(
                unused & !only(digit),
                check.blanks_in(rest),
                total - x - check.total(rest),
            ),
            (x, None) => x == 0 && *total == 0,
        };
        let first = check.digit(cells[0]);
        if each_digit(first.map_or(unused, only)).any(fits) {
            return;
        }
        let Some(x) = first.map(|digit| check.number_of(digit) as usize) else {
            return check.broken(cells, format_args!("cannot total {total} with any first digit"));
        };
        let Some(counted) = cells.get(..x).filter(|_| x > 0) else {
            return check
                .broken(&cells[..1], format_args!("cannot total {total} in its first {x} cells"));
        };
        let part = if x == 1 { "its first cell".into() } else { format!("its first {x} cells") };
        if check.blanks_in(counted) == 0 {
            let found = check.total(counted);
            check.broken(counted, format_args!("totals {found} in {part}, not {total}"));
        } else {
            check.broken(cells, format_args!("cannot total {total} in {part}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // The state is X, the total so far and the digits met, or `DONE` after X cells.
        const DONE: u64 = u64::MAX;
        let (size, total) = (layout.size(), self.0.number as u64);
        let (length, below_one) = (self.0.cells.len() as u64, layout.number_of(0));
        let step = move |at: usize, state: u64, digit: u8| {
            if state == DONE {
                return Some(DONE);
            }
            let bit = if size <= REMEMBERS_DIGITS { u64::from(only(digit)) } else { 0 };
            let number = (i32::from(digit) + below_one) as u64;
            let x = if at == 0 { number } else { state >> 48 };
            let sum = (state >> 32 & 0xffff) + number;
            if state & bit != 0 || sum > total || x > length {
                None
            } else if at as u64 + 1 >= x {
                (sum == total).then_some(DONE)
            } else {
                Some(x << 48 | sum << 32 | state & 0xffff_ffff | bit)
            }
        };
        vec![Constraint::automaton(self.0.cells.clone(), step)]
    }
}
