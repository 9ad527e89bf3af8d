//! The digits between the smallest and the largest on a line add up to a total.

use std::sync::Arc;

use crate::model::constraint::{Constraint, only};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, either_way};
use crate::rules::clues::TOTALS;
use crate::rules::outside::REMEMBERS_DIGITS;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "lunchbox",
    noun: "lunchbox",
    meaning: "No digit repeats, and the digits between the smallest and the largest add up to \
              the total.",
    forms: &["TOTAL: LINE"],
    read: |all, it| all.lunchbox(&it.line()?, it.needed_number()?),
    conventions: &[],
};

#[derive(Debug)]
pub(in crate::rules) struct Lunchbox {
    pub cells: Vec<usize>,
    pub total: i32,
}

impl Clues {
    pub(crate) fn lunchbox(&mut self, path: &[Cell], total: i64) -> Added {
        let path = self.place(RULE.noun, path)?;
        if path.len() < 2 || self.different_cells(&RULE, &path)?.len() < path.len() {
            return Err(self.fault(&RULE, &path, "needs 2 cells or more, each once"));
        }
        let total = self.number(&RULE, &path, ("total", total), TOTALS)?;
        self.add(RULE.line(&path).value(total), Lunchbox { cells: either_way(&path), total })
    }
}

impl Meaning for Lunchbox {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let Self { cells, total } = self;
        if check.repeats(cells) {
            return;
        }
        let between = "between its smallest and largest digits";
        let Some(numbers) = check.filled(cells, format_args!("it must total {total} {between}"))
        else {
            return;
        };
        let places = || 0..numbers.len();
        let [a, b] = [1, -1].map(|sign| places().min_by_key(|&at| sign * numbers[at]).unwrap_or(0));
        let found: i32 = numbers.get(a.min(b) + 1..a.max(b)).unwrap_or_default().iter().sum();
        if found != *total {
            check.broken(
                &cells[a.min(b)..=a.max(b)],
                format_args!("totals {found} {between}, not {total}"),
            );
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // Each start is a guess at the smallest and largest digits, in the state's top two bytes.
        // Below those is the filling's total so far, and then the digits met from the first crust.
        const AFTER: u64 = 1 << 31;
        let (length, size, below_one) = (self.cells.len(), layout.size(), layout.number_of(0));
        let total = self.total as u64;
        let step = move |at, state: u64, digit: u8| {
            let (guess, sum, met) = (state >> 48 << 48, state >> 32 & 0xffff, state & 0xffff_ffff);
            let (low, high, bit) =
                ((state >> 56) as u8, (state >> 48) as u8, u64::from(only(digit)));
            let is_crust = digit == low || digit == high;
            let next = match met {
                _ if !(low..=high).contains(&digit) || met & bit != 0 => return None,
                0 if is_crust => state | bit,
                AFTER if is_crust => return None,
                0 | AFTER => state,
                _ if is_crust => (sum == total).then_some(guess | AFTER)?,
                _ => {
                    let sum = Some(sum + (i32::from(digit) + below_one) as u64)
                        .filter(|&it| it <= total)?;
                    guess | sum << 32 | met | if size <= REMEMBERS_DIGITS { bit } else { 0 }
                }
            };
            (at + 1 < length || next & AFTER != 0).then_some(next)
        };
        let guesses =
            |low| (low + length.max(2) - 1..=size).map(move |high| (low << 8 | high) as u64);
        let starts = (1..size).flat_map(guesses).map(|guess| guess << 48).collect();
        let automaton =
            Constraint::Automaton { cells: self.cells.clone(), starts, step: Arc::new(step) };
        vec![Constraint::different(&self.cells), automaton]
    }
}
