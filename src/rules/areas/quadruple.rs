//! Each listed digit is in the four cells at least as often as it is listed.

use crate::model::constraint::Constraint;
use crate::model::rule::Drawing;
use crate::model::{Cell, Layout};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning, distinct};

const KIND: Kind = Kind { name: "quadruple", noun: "quadruple" };

#[derive(Debug)]
struct Quadruple {
    cells: Vec<usize>,
    listed: Vec<u8>,
}

impl Clues {
    pub(crate) fn quadruple(&mut self, cells: &[Cell], listed: &[i64]) -> Result<(), String> {
        let cells = distinct(&self.place(KIND.noun, cells)?);
        if cells.len() != 4 {
            return Err(self.fault(KIND, &cells, "does not have 4 cells"));
        }
        if listed.len() > 4 {
            return Err(self.fault(KIND, &cells, "lists more than 4 digits"));
        }
        let listed = listed.iter().map(|&digit| self.digit(KIND, &cells, ("digit", digit)));
        let listed = listed.collect::<Result<Vec<_>, _>>()?;
        let text = listed.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        self.add(KIND, Drawing::Mark { cells: cells.clone(), text }, Quadruple { cells, listed })
    }
}

impl Meaning for Quadruple {
    fn check(&self, check: &mut Check<'_>) {
        let mut missing = self.listed.clone();
        for digit in self.cells.iter().filter_map(|&cell| check.digit(cell)) {
            if let Some(at) = missing.iter().position(|&listed| listed == digit) {
                missing.remove(at);
            }
        }
        let blanks = check.blanks_in(&self.cells);
        if missing.len() > blanks {
            let names: Vec<_> = missing.iter().map(|&digit| check.symbol(digit)).collect();
            let room = if blanks == 0 { "" } else { ", and has too few blanks for them" };
            check.broken(&self.cells, format_args!("lacks {}{room}", names.join(" and ")));
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        let listed = self.listed.clone();
        // The state has a bit for each listed digit that has been met.
        let step = move |at, met: u64, digit| {
            let wanted = (0..listed.len()).find(|&i| listed[i] == digit && met >> i & 1 == 0);
            let met = met | wanted.map_or(0, |i| 1 << i);
            (at < 3 || met.count_ones() as usize == listed.len()).then_some(met)
        };
        vec![Constraint::automaton(self.cells.clone(), step)]
    }
}
