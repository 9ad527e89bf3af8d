//! A line holds an unbroken run of different digits, in any order.

use crate::model::constraint::{Constraint, all_digits};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "renban",
    noun: "renban line",
    meaning: "The digits are an unbroken run, in any order, with no repeat.",
    forms: &["LINE"],
    read: |all, it| all.renban(&it.line()?),
    conventions: &[
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Cells,
            colour: "purple",
            names: "renban",
            phrases: &[
                "line|renban consecutive set|anyorder",
                "renban consecutive",
                "line consecutive norepeat",
                "line consecutive different",
                "line consecutive not gap or repeat",
                "purple|pink line consecutive",
            ],
            words: "consecutive set anyorder norepeat different unbroken",
            remarks: &["anyorder"],
            unless: &[
                "different|unique|distinct set|run|sequence|group|string",
                // An example that goes on from 9 to 1.
                "891|912|7891|8912|9123",
                "8 ? 9 ? 1 ? 2",
            ],
            says: "Each COLOUR line contains a set of consecutive digits in any order, with no \
            repeats.",
            overrules: &["extra-region"],
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Cage,
            reading: ClueReading::Cells,
            phrases: &["cage consecutive set"],
            words: "anyorder norepeat",
            ..Convention::PLAIN
        },
    ],
};

#[derive(Debug)]
struct Renban {
    cells: Vec<usize>,
}

impl Clues {
    pub(crate) fn renban(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let cells = self.different_cells(&RULE, &path)?;
        self.add(RULE.line(&path), Renban { cells })
    }
}

impl Meaning for Renban {
    fn check(&self, check: &mut Check<'_>) {
        let length = self.cells.len();
        for (at, &second) in self.cells.iter().enumerate() {
            for &first in &self.cells[..at] {
                let Some((a, b)) = check.digit(first).zip(check.digit(second)) else { continue };
                if a == b || usize::from(a.abs_diff(b)) >= length {
                    let (a, b) = (check.held(first), check.held(second));
                    let demand = format!("it must hold a run of {length} consecutive digits");
                    let fault = format!("has {a} and {b}, but {demand}");
                    return check.broken(&[first, second], format_args!("{fault}"));
                }
            }
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let length = self.cells.len();
        let runs = (0..=layout.size() - length).map(|start| all_digits(length) << start);
        vec![Constraint::Different { cells: self.cells.clone(), sets: Some(runs.collect()) }]
    }
}
