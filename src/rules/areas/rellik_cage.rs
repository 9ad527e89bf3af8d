//! No digit repeats in a cage, and no selection of its digits adds up to its number.

use crate::model::constraint::Constraint;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::clues::TOTALS;
use crate::rules::registry::RuleType;
use crate::rules::shared::{can_total, digit_set};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "rellik-cage",
    noun: "rellik cage",
    meaning: "No digit repeats, and no one or more of the digits add up to the number.",
    forms: &["TOTAL: CELLS"],
    read: |all, it| all.rellik_cage(&it.cells()?, it.needed_number()?),
    conventions: &[],
};

#[derive(Debug)]
struct Rellik {
    cells: Vec<usize>,
    total: i32,
}

impl Clues {
    pub(crate) fn rellik_cage(&mut self, cells: &[Cell], total: i64) -> Added {
        let cells = self.different_cells(&RULE, &self.place(RULE.noun, cells)?)?;
        let total = self.number(&RULE, &cells, ("total", total), TOTALS)?;
        self.add(RULE.area(&cells).value(total), Rellik { cells, total })
    }
}

impl Meaning for Rellik {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let (held, total) = (check.digits_in(&self.cells), self.total);
        if !check.repeats(&self.cells)
            && (1..=self.cells.len()).any(|it| check.can_total(held, it, total))
        {
            check.broken(&self.cells, format_args!("has digits that add up to {total}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (length, total, below_one) = (self.cells.len(), self.total, layout.number_of(0));
        let reaches =
            move |set, count: usize| can_total(set, count, total - count as i32 * below_one);
        digit_set(layout, &self.cells, move |set| !(1..=length).any(|count| reaches(set, count)))
    }
}
