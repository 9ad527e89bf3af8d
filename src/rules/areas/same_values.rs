//! Sets of cells hold the same digits, each as often, in any order.

use crate::model::constraint::{Constraint, MAX_SIZE, Relation};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};
use crate::rules::registry::RuleType;
use crate::rules::shared::steps;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "same-values",
    noun: "same-values clue",
    meaning: "The lists of cells hold the same digits, each as often, in any order.",
    forms: &["CELLS = CELLS"],
    read: |all, it| {
        let lists = it.equal_lists()?;
        all.same_values(&lists.concat(), lists.len() as i64)
    },
    conventions: &[],
};

#[derive(Debug)]
struct SameValues {
    /// Set by set.
    cells: Vec<usize>,
    set_size: usize,
}

impl Clues {
    /// `cells` lists the sets one after another.
    pub(crate) fn same_values(&mut self, cells: &[Cell], sets: i64) -> Added {
        let cells = self.place(RULE.noun, cells)?;
        let sets =
            self.number(&RULE, &cells, ("set count", sets), 1..=cells.len() as i64)? as usize;
        if !cells.len().is_multiple_of(sets) {
            return Err(self.fault(&RULE, &cells, &format!("does not divide into {sets} sets")));
        }
        let set_size = cells.len() / sets;
        let lists: Vec<_> = cells.chunks(set_size).map(<[_]>::to_vec).collect();
        let in_order = sorted(&lists.iter().map(|list| sorted(list)).collect::<Vec<_>>()).concat();
        self.add(RULE.area(&cells).lists(lists), SameValues { cells: in_order, set_size })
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
        if self.set_size == 1 {
            let relation = Relation::new(layout.size(), |a, b| a == b);
            return vec![Constraint::Pairs { pairs: steps(&self.cells), relation }];
        }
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
