//! A cell's number is a position along a unit, and a stated digit stands there.

use crate::model::Layout;
use crate::model::constraint::{Constraint, digits_where};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;

#[derive(Debug)]
pub(crate) struct Pointer {
    pub cell: usize,
    pub unit: Vec<usize>,
    pub digit: u8,
}

impl Meaning for Pointer {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let Some(digit) = check.digit(self.cell) else { return };
        let Some(&target) = self.unit.get((check.number_of(digit) as usize).wrapping_sub(1)) else {
            return check.broken(
                &[self.cell],
                format_args!("holds {}, which points at no cell", check.symbol(digit)),
            );
        };
        if let Some(found) = check.digit(target).filter(|&found| found != self.digit) {
            let [digit, wanted, found] = [digit, self.digit, found].map(|d| check.symbol(d));
            let place = check.place(target);
            let fault = format!("holds {digit}, so {place} must be {wanted}, not {found}");
            check.broken(&[self.cell, target], format_args!("{fault}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // The converse holds too, because the unit has the digit only once.
        let point = |(position, &target): (i32, &usize)| {
            let holds = |a, b| (layout.number_of(a) == position) == (b == self.digit);
            Constraint::pair(layout, [self.cell, target], holds)
        };
        let positions = 1..=self.unit.len() as i32;
        let digits = digits_where(layout.size(), |it| positions.contains(&layout.number_of(it)));
        positions
            .zip(&self.unit)
            .map(point)
            .chain([Constraint::Allowed { cell: self.cell, digits }])
            .collect()
    }
}
