//! The digits between a line's lowest and highest digit add up to a total.

use super::GridSide;
use crate::model::Layout;
use crate::model::constraint::{Constraint, all_digits, only};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, either_way};
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::lines::Lunchbox;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "sandwich",
    noun: "sandwich",
    meaning: "The digits between the row's or column's smallest and largest add up to the total. \
              `r3` or `c5` alone is enough for the side.",
    forms: &["TOTAL: SIDE"],
    read: |all, it| {
        let (side, line) = it.side(false)?;
        all.sandwich(side, line, it.needed_number()?)
    },
    conventions: &[Convention {
        look: ClueLook::Outside,
        value: ValueSource::Shown,
        names: "sandwich",
        phrases: &["sum between 1 N", "sum between lowest highest"],
        words: "crust",
        says: "A clue outside the grid gives the sum of the digits between the 1 and the N in \
            its row or column.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Sandwich(Lunchbox);

impl Clues {
    pub(crate) fn sandwich(&mut self, side: GridSide, line: usize, total: i64) -> Added {
        let view = self.view(&RULE, side, line, total)?;
        let (stated, filling) =
            (view.stated(&RULE), Lunchbox { cells: view.cells, total: view.number });
        self.add(stated, Sandwich(filling))
    }
}

impl Meaning for Sandwich {
    fn check(&self, check: &mut Check<'_>) {
        let (Lunchbox { cells, total }, top) = (&self.0, check.size() as u8);
        if cells.len() < check.size() {
            return self.0.check(check);
        }
        let present = check.digits_in(cells);
        let unused = all_digits(check.size()) & !present & !only(1) & !only(top);
        // Where the digit stands or, if it is not there yet, every blank.
        let places = |digit| -> Vec<usize> {
            let value = (present & only(digit) != 0).then_some(digit);
            (0..cells.len()).filter(|&at| check.digit(cells[at]) == value).collect()
        };
        let filling = |a: usize, b: usize| &cells[a.min(b) + 1..a.max(b)];
        let fits =
            |inner| check.can_total(unused, check.blanks_in(inner), total - check.total(inner));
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
        Lunchbox { cells: either_way(&self.0.cells), ..self.0 }.constraints(layout)
    }
}
