//! A cage holds as many odd digits as even ones, and as many low as high.

use crate::model::constraint::{Constraint, Digits, all_digits, digits_where};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::digit_set;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "equality-cage",
    noun: "equality cage",
    meaning: "No digit repeats. As many digits are odd as even, and as many are low as high. A \
              middle digit is neither, and cannot be used.",
    forms: &["CELLS"],
    read: |all, it| all.equality_cage(&it.cells()?),
    conventions: &[Convention {
        look: ClueLook::Cage,
        phrases: &["cage same count low high odd even"],
        words: "1 2 3 4 6 7 8 9 norepeat",
        says: "Each cage has the same number of low and high digits, and of odd and even \
            digits, with no repeats.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct Equality {
    cells: Vec<usize>,
}

impl Clues {
    pub(crate) fn equality_cage(&mut self, cells: &[Cell]) -> Added {
        let cells = self.different_cells(&RULE, &self.place(RULE.noun, cells)?)?;
        self.add(RULE.area(&cells), Equality { cells })
    }
}

/// The kinds of digit that must each fill half of a cage.
fn halves(layout: &Layout) -> [(&'static str, Digits); 4] {
    let size = layout.size();
    let odd = digits_where(size, |digit| layout.number_of(digit) % 2 == 1);
    let low = all_digits(size / 2);
    [("odd", odd), ("even", !odd), ("low", low), ("high", low << size.div_ceil(2))]
}

impl Meaning for Equality {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        if check.repeats(&self.cells) {
            return;
        }
        let (length, blanks) = (self.cells.len(), check.blanks_in(&self.cells));
        for (kind, digits) in halves(check.board.layout) {
            let found = (check.digits_in(&self.cells) & digits).count_ones() as usize;
            if !(2 * found..=2 * (found + blanks)).contains(&length) {
                let fault =
                    format!("has {kind} digits in {found} of its {length} cells, not in half");
                return check.broken(&self.cells, format_args!("{fault}"));
            }
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (length, halves) = (self.cells.len() as u32, halves(layout));
        digit_set(layout, &self.cells, move |set| {
            halves.iter().all(|it| 2 * (set & it.1).count_ones() == length)
        })
    }
}
