//! The digits between a line's lowest and highest digit add up to a total.

use super::{REMEMBERS_DIGITS, Side, View};
use crate::model::Layout;
use crate::model::constraint::{Constraint, all_digits, only};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};
use crate::rules::shared::can_total;

const KIND: Kind = Kind { name: "sandwich", noun: "sandwich" };

#[derive(Debug)]
struct Sandwich(View);

impl Clues {
    pub(crate) fn sandwich(&mut self, side: Side, line: usize, total: i64) -> Result<(), String> {
        let view = self.view(KIND, side, line, total)?;
        self.add(KIND, view.drawing(), Sandwich(view))
    }
}

impl Meaning for Sandwich {
    fn check(&self, check: &mut Check<'_>) {
        let (View { cells, number: total }, top) = (&self.0, check.size() as u8);
        let present = check.digits_in(cells);
        let unused = all_digits(check.size()) & !present & !only(1) & !only(top);
        // Where the digit stands or, if it is not there yet, every blank.
        let places = |digit| -> Vec<usize> {
            let value = (present & only(digit) != 0).then_some(digit);
            (0..cells.len()).filter(|&at| check.digit(cells[at]) == value).collect()
        };
        let filling = |a: usize, b: usize| &cells[a.min(b) + 1..a.max(b)];
        let fits = |inner| can_total(unused, check.blanks_in(inner), total - check.total(inner));
        let (lows, highs) = (places(1), places(top));
        if lows.iter().any(|&a| highs.iter().any(|&b| a != b && fits(filling(a, b)))) {
            return;
        }
        let between = format!("between {} and {}", check.symbol(1), check.symbol(top));
        match (&lows[..], &highs[..]) {
            (&[a], &[b]) if check.blanks_in(&cells[a.min(b)..=a.max(b)]) == 0 => {
                let fault = format!("totals {} {between}, not {total}", check.total(filling(a, b)));
                check.broken(&cells[a.min(b)..=a.max(b)], format_args!("{fault}"));
            }
            _ => check.broken(cells, format_args!("cannot total {total} {between}")),
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // The state is 0 before the filling and `AFTER` past it. Inside, it is the total so far
        // above the digits met, which include the first crust.
        const AFTER: u64 = u64::MAX;
        let (size, total) = (layout.size(), self.0.number as u64);
        let step = move |at, state: u64, digit: u8| {
            let (bit, crust) = (u64::from(only(digit)), digit == 1 || usize::from(digit) == size);
            let next = match state {
                0 if crust => bit,
                AFTER if crust => return None,
                0 | AFTER => state,
                _ if state & bit != 0 => return None,
                _ if crust => (state >> 32 == total).then_some(AFTER)?,
                _ => {
                    let met = if size <= REMEMBERS_DIGITS { bit } else { 0 };
                    Some((state | met) + (u64::from(digit) << 32)).filter(|s| s >> 32 <= total)?
                }
            };
            (at + 1 < size || next == AFTER).then_some(next)
        };
        vec![Constraint::automaton(self.0.cells.clone(), step)]
    }
}
