//! A cell says how many different digits some cells hold.

use crate::model::constraint::{Constraint, Fact, YES, only};
use crate::model::{Cell, Layout};
use crate::rules::LABELS;
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, distinct};
use crate::rules::registry::RuleType;
use crate::rules::shared::{every_pair, steps};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "count-distinct",
    noun: "count of different digits",
    meaning: "The first cell says how many different digits the others hold.",
    forms: &["CELL = CELLS"],
    read: |all, it| {
        let (cell, lists) = it.cell_and_lists(1)?;
        all.count_distinct(cell, &lists.concat())
    },
    conventions: &[],
};

/// Up to this many cells, each is compared with every other.
const MOST_COMPARED: usize = 16;

#[derive(Debug)]
struct CountDistinct {
    counter: usize,
    cells: Vec<usize>,
}

impl Clues {
    pub(crate) fn count_distinct(&mut self, counter: Cell, cells: &[Cell]) -> Added {
        let lists = self.place_all(&RULE, &[vec![counter], cells.to_vec()])?;
        let meaning = CountDistinct { counter: lists[0][0], cells: distinct(&lists[1]) };
        self.add(RULE.area(&lists.concat()).lists(lists), meaning)
    }
}

impl Meaning for CountDistinct {
    fn check(&self, check: &mut Check<'_>) {
        let all = [&[self.counter], &self.cells[..]].concat();
        let demand = format_args!("{} must count the different digits", check.place(self.counter));
        let Some(numbers) = check.filled(&all, demand) else { return };
        let found = check.digits_in(&self.cells).count_ones() as i32;
        if found != numbers[0] {
            check.broken(&all, format_args!("has {}, but finds {found}", check.held(self.counter)));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        let is_short = self.cells.len() <= MOST_COMPARED;
        if is_short {
            // A cell counts unless an earlier one is the same. The state is twice the count of
            // cells after the first, plus one if the present cell has been matched.
            let pairs = every_pair(&self.cells);
            let ends: Vec<_> =
                pairs.iter().map(|&[a, b]| steps(&self.cells).contains(&[a, b])).collect();
            let below_one = layout.number_of(0);
            let step = move |at: usize, state: u64, value: u8| match (
                ends.get(at),
                state | u64::from(value == YES),
            ) {
                (None, _) => (state as i32 / 2 + 1 == i32::from(value) + below_one).then_some(0),
                (Some(false), state) => Some(state),
                (Some(true), state) => Some(if state % 2 == 1 { state - 1 } else { state + 2 }),
            };
            constraints.push(Constraint::tally(
                pairs.into_iter().map(Fact::Same).collect(),
                &[self.counter],
                step,
            ));
        }
        // Which label a region has says nothing, so labels are only compared.
        let labels = layout.extra_group(LABELS);
        if !is_short
            || !labels.is_some_and(|it| self.cells.iter().all(|cell| it.cells().contains(cell)))
        {
            let is_used = |digit| Fact::Has { cells: self.cells.clone(), digits: only(digit) };
            let facts = (1..=layout.size() as u8).map(is_used).collect();
            constraints.push(Constraint::count(layout, facts, self.counter, 0));
        }
        constraints
    }
}
