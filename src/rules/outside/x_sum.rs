//! The nearest digit says how many of the nearest digits, itself included, add up to a total.

use super::{REMEMBERS_DIGITS, Side, View};
use crate::model::Layout;
use crate::model::constraint::{Constraint, all_digits, each_digit, only};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};
use crate::rules::shared::can_total;

const KIND: Kind = Kind { name: "x-sum", noun: "X-sum" };

#[derive(Debug)]
struct XSum(View);

impl Clues {
    pub(crate) fn x_sum(&mut self, side: Side, line: usize, total: i64) -> Result<(), String> {
        let view = self.view(KIND, side, line, total)?;
        self.add(KIND, view.drawing(), XSum(view))
    }
}

impl Meaning for XSum {
    fn check(&self, check: &mut Check<'_>) {
        let View { cells, number: total } = &self.0;
        let unused = all_digits(check.size()) & !check.digits_in(cells);
        let fits = |x: u8| {
            let rest = &cells[1..usize::from(x)];
            let short = total - i32::from(x) - check.total(rest);
            can_total(unused & !only(x), check.blanks_in(rest), short)
        };
        let first = check.digit(cells[0]);
        if each_digit(first.map_or(unused, only)).any(fits) {
            return;
        }
        let Some(x) = first else {
            return check.broken(cells, format_args!("cannot total {total} with any first digit"));
        };
        let counted = &cells[..usize::from(x)];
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
        let step = move |at: usize, state: u64, digit: u8| {
            if state == DONE {
                return Some(DONE);
            }
            let bit = if size <= REMEMBERS_DIGITS { u64::from(only(digit)) } else { 0 };
            let x = if at == 0 { u64::from(digit) } else { state >> 48 };
            let sum = (state >> 32 & 0xffff) + u64::from(digit);
            if state & bit != 0 || sum > total {
                None
            } else if at as u64 + 1 == x {
                (sum == total).then_some(DONE)
            } else {
                Some(x << 48 | sum << 32 | state & 0xffff_ffff | bit)
            }
        };
        vec![Constraint::automaton(self.0.cells.clone(), step)]
    }
}
