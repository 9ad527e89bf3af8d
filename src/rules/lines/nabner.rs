//! Any two digits on a line differ by at least 2.

use crate::model::constraint::{Constraint, Digits, Relation, all_digits, lowest, only};
use crate::model::{Cell, Layout};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};

const KIND: Kind = Kind { name: "nabner", noun: "nabner line" };

#[derive(Debug)]
struct Nabner {
    cells: Vec<usize>,
}

impl Clues {
    pub(crate) fn nabner(&mut self, path: &[Cell]) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        let cells = self.different_cells(KIND, &path)?;
        self.add_line(KIND, path, Nabner { cells })
    }
}

impl Nabner {
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let with_earlier =
            |(at, &b): (usize, &usize)| self.cells[..at].iter().map(move |&a| [a, b]);
        self.cells.iter().enumerate().flat_map(with_earlier)
    }
}

impl Meaning for Nabner {
    fn check(&self, check: &mut Check<'_>) {
        const DEMAND: &str = "any two of its digits must differ by at least 2";
        for [first, second] in self.pairs() {
            if check.digit(first).zip(check.digit(second)).is_some_and(|(a, b)| a.abs_diff(b) < 2) {
                let (a, b) = (check.held(first), check.held(second));
                return check
                    .broken(&[first, second], format_args!("has {a} and {b}, but {DEMAND}"));
            }
        }
        // Taking the lowest free digit each time fits in as many as can be.
        let near = |digits: Digits| digits | digits << 1 | digits >> 1;
        let mut free = all_digits(check.size()) & !near(check.digits_in(&self.cells));
        for _ in 0..check.blanks_in(&self.cells) {
            if free == 0 {
                let fault = format!("has too few digits left for its blanks: {DEMAND}");
                return check.broken(&self.cells, format_args!("{fault}"));
            }
            free &= !near(only(lowest(free)));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let relation = Relation::new(layout.size(), |a, b| a.abs_diff(b) >= 2);
        vec![Constraint::Pairs { pairs: self.pairs().collect(), relation }]
    }
}
