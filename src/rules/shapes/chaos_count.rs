//! A digit counts cells that are in one cell's region.

use crate::model::constraint::{Constraint, Fact, YES};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};
use crate::rules::registry::RuleType;
use crate::rules::shared::steps;
use crate::rules::{Added, Clues};

pub(super) static ARROW: RuleType = RuleType {
    name: "chaos-arrow",
    noun: "chaos arrow",
    meaning: "The cell's digit, plus the number, counts the cells that run on in one region from \
              the first cell of the lines, which they all share. With no lines it looks all four \
              ways from the cell.",
    forms: &["CELL", "NUMBER: CELL = CELLS = CELLS"],
    read: |all, it| {
        let (cell, arms) = it.cell_and_lists(0)?;
        all.chaos_arrow(cell, &arms, it.number()?.unwrap_or(0))
    },
    conventions: &[],
};

pub(super) static COUNT: RuleType = RuleType {
    name: "chaos-count",
    noun: "chaos count",
    meaning: "The cell's digit, plus the number, counts the listed cells that are in the first \
              one's region. With no list it counts in the 3x3 square around the cell.",
    forms: &["CELL", "NUMBER: CELL = CELLS"],
    read: |all, it| {
        let (cell, lists) = it.cell_and_lists(0)?;
        all.chaos_count(cell, &lists.concat(), it.number()?.unwrap_or(0))
    },
    conventions: &[],
};

/// A count of the first cell, and of those along each arm until one is in another region.
#[derive(Debug)]
struct RegionCount {
    counter: usize,
    more: i32,
    /// Labels. Each arm starts with the first cell's.
    arms: Vec<Vec<usize>>,
}

impl Clues {
    pub(crate) fn chaos_arrow(&mut self, counter: Cell, arms: &[Vec<Cell>], more: i64) -> Added {
        let mut lists = self.place_all(&ARROW, &[&[vec![counter]], arms].concat())?;
        if arms.is_empty() {
            let (cell, ways) = (lists[0][0], [(-1, 0), (0, -1), (0, 1), (1, 0)]);
            lists.extend(
                ways.map(|by| std::iter::successors(Some(cell), |&it| self.step(it, by)).collect()),
            );
        }
        if lists[1..].iter().any(|arm| arm[0] != lists[1][0]) {
            return Err(self.fault(&ARROW, &lists[0], "has lines that do not start at one cell"));
        }
        let arms = lists[1..].to_vec();
        self.add_region_count(&ARROW, lists, arms, more)
    }

    pub(crate) fn chaos_count(&mut self, counter: Cell, cells: &[Cell], more: i64) -> Added {
        let cell = self.place(COUNT.noun, &[counter])?[0];
        let around = [4, 0, 1, 2, 3, 5, 6, 7, 8]
            .into_iter()
            .filter_map(|at| self.step(cell, (at / 3 - 1, at % 3 - 1)));
        let cells =
            if cells.is_empty() { around.collect() } else { self.place(COUNT.noun, cells)? };
        let arms = cells[1..].iter().map(|&other| vec![cells[0], other]).collect();
        self.add_region_count(&COUNT, vec![vec![cell], cells], arms, more)
    }

    fn add_region_count(
        &mut self,
        rule: &RuleType,
        lists: Vec<Vec<usize>>,
        mut arms: Vec<Vec<usize>>,
        more: i64,
    ) -> Added {
        let (labels, counter) = (self.labels(rule)?, lists[0][0]);
        if lists[1..].concat().iter().any(|&cell| cell >= labels.count) {
            return Err(self.fault(rule, &lists[0], "counts cells outside the grid"));
        }
        let more = self.number(rule, &lists[0], ("number", more), 0..=self.size() as i64)?;
        arms.retain(|arm| arm.len() > 1);
        arms.iter_mut().flatten().for_each(|cell| *cell += labels.first);
        self.count_cells(arms.concat().len())?;
        self.add(
            rule.mark(&[counter], "").value(more).lists(lists),
            RegionCount { counter, more, arms: sorted(&arms) },
        )
    }
}

impl Meaning for RegionCount {
    fn check(&self, check: &mut Check<'_>) {
        let cells = [vec![self.counter], self.arms.concat()].concat();
        let Some(numbers) = check.filled(&cells, format_args!("no region gives that count")) else {
            return;
        };
        let run = |arm: &Vec<usize>| {
            arm[1..].iter().take_while(|&&it| check.digit(it) == check.digit(arm[0])).count()
        };
        let found = 1 + self.arms.iter().map(run).sum::<usize>() as i32 - self.more;
        if found != numbers[0] {
            check.broken(
                &cells,
                format_args!("has {}, but counts {found}", check.held(self.counter)),
            );
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let facts = self.arms.iter().flat_map(|arm| steps(arm)).map(Fact::Same).collect();
        let ends: Vec<bool> =
            self.arms.iter().flat_map(|arm| (2..=arm.len()).map(|it| it == arm.len())).collect();
        let more = self.more + layout.number_of(0);
        // The state is twice the count after the first cell, plus one if the present arm has ended.
        vec![Constraint::tally(facts, &[self.counter], move |at, state, value| {
            match ends.get(at) {
                None => (state as i32 / 2 + 1 == i32::from(value) + more).then_some(0),
                Some(&is_last) => {
                    let state = if state % 2 == 0 && value == YES { state + 2 } else { state | 1 };
                    Some(state & !u64::from(is_last))
                }
            }
        })]
    }
}
