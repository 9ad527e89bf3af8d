//! Digits, each times its weight, add up to a total.

use std::ops::RangeInclusive;

use crate::model::constraint::Constraint;
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::clues::TOTALS;
use crate::rules::registry::RuleType;
use crate::rules::written::{WrittenClue, spaced};
use crate::rules::written::{number, numbers};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "weighted-sum",
    noun: "weighted sum",
    meaning: "The digits, each times its weight, add up to the total: `0 by 1 1 -1` makes the \
              first two total the third.",
    forms: &["TOTAL by WEIGHTS: CELLS"],
    read,
    conventions: &[],
};

const WEIGHTS: RangeInclusive<i64> = -100..=100;

#[derive(Debug)]
struct WeightedSum {
    cells: Vec<usize>,
    weights: Vec<i32>,
    total: i32,
}

fn read(clues: &mut Clues, clue: &mut WrittenClue) -> Added {
    let parts = clue.text("total, `by` and its weights")?.split_once("by");
    let (total, weights) = parts.ok_or("a clue has `by` between its total and its weights")?;
    clues.weighted_sum(&clue.cells()?, &numbers(weights)?, number(total)?)
}

impl Clues {
    pub(crate) fn weighted_sum(&mut self, cells: &[Cell], weights: &[i64], total: i64) -> Added {
        let cells = self.place(RULE.noun, cells)?;
        if weights.len() != cells.len() {
            let fault = format!("has {} weights for {} cells", weights.len(), cells.len());
            return Err(self.fault(&RULE, &cells, &fault));
        }
        let stated = RULE.area(&cells).value(format!("{total} by {}", spaced(weights)));
        let total = self.number(&RULE, &cells, ("total", total), -TOTALS.end()..=*TOTALS.end())?;
        let weights = weights.iter().map(|&it| self.number(&RULE, &cells, ("weight", it), WEIGHTS));
        let weights = weights.collect::<Result<_, _>>()?;
        self.add(stated, WeightedSum { cells, weights, total })
    }
}

impl Meaning for WeightedSum {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let total = self.total;
        let Some(numbers) = check.filled(&self.cells, format_args!("it must come to {total}"))
        else {
            return;
        };
        let found: i32 =
            numbers.iter().zip(&self.weights).map(|(number, weight)| number * weight).sum();
        if found != total {
            check.broken(&self.cells, format_args!("comes to {found}, not {total}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let terms = self.cells.iter().copied().zip(self.weights.iter().copied());
        vec![Constraint::weighted(layout, terms.collect(), self.total)]
    }
}
