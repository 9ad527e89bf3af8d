//! Sets of cells hold the same digits, each as often, in any order.

use crate::model::constraint::{Constraint, MAX_SIZE};
use crate::model::rule::Drawing;
use crate::model::{Cell, Layout};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};

const KIND: Kind = Kind { name: "same-values", noun: "same-values clue" };

#[derive(Debug)]
struct SameValues {
    /// Set by set.
    cells: Vec<usize>,
    set_size: usize,
}

impl Clues {
    /// `cells` lists the sets one after another.
    pub(crate) fn same_values(&mut self, cells: &[Cell], sets: i64) -> Result<(), String> {
        let cells = self.place(KIND.noun, cells)?;
        let sets = self.number(KIND, &cells, ("set count", sets), 1..=cells.len() as i64)? as usize;
        if !cells.len().is_multiple_of(sets) {
            return Err(self.fault(KIND, &cells, &format!("does not divide into {sets} sets")));
        }
        let drawing = Drawing::Area { cells: cells.clone(), text: String::new() };
        self.add(KIND, drawing, SameValues { set_size: cells.len() / sets, cells })
    }
}

impl Meaning for SameValues {
    fn check(&self, check: &mut Check<'_>) {
        let mut needed = [0; MAX_SIZE + 1];
        for set in self.cells.chunks(self.set_size) {
            for digit in set.iter().filter_map(|&cell| check.digit(cell)) {
                let count = set.iter().filter(|&&cell| check.digit(cell) == Some(digit)).count();
                needed[usize::from(digit)] = count.max(needed[usize::from(digit)]);
            }
        }
        if needed.iter().sum::<usize>() > self.set_size {
            check.broken(&self.cells, format_args!("has sets that cannot hold the same digits"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (first, others) = self.cells.split_at(self.set_size);
        let (half, mut constraints) = (self.set_size, Vec::new());
        for other in others.chunks(half) {
            for counted in 1..=layout.size() as u8 {
                // The state counts one digit up through the first set and down through the other.
                let step = move |at, count: u64, digit| {
                    let met = u64::from(digit == counted);
                    let count = if at < half { count + met } else { count.checked_sub(met)? };
                    (at + 1 < 2 * half || count == 0).then_some(count)
                };
                constraints.push(Constraint::automaton([first, other].concat(), step));
            }
        }
        constraints
    }
}
