//! A line, or a loop, can be cut into pieces that each add up to a total.

use std::sync::Arc;

use crate::model::constraint::{Constraint, all_digits, only};
use crate::model::{Cell, Layout};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, either_way};
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::written::number;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "sum-line",
    noun: "sum line",
    meaning: "The line can be cut into pieces that each add up to the total. A loop may be cut \
              anywhere, and lists its first cell only once.",
    forms: &["TOTAL: LINE", "TOTAL loop: LINE"],
    read: |all, it| {
        let value = it.text("total")?;
        all.sum_line(&it.line()?, number(value.trim_end_matches("loop"))?, value.ends_with("loop"))
    },
    conventions: &[Convention {
        look: ClueLook::Line,
        value: ValueSource::Said(""),
        colour: "grey",
        phrases: &["line set|segment sum # contiguous|divide"],
        words: "1 or more atleast contiguous divide not overlap adjacent may set segment",
        remarks: &["set|segment not overlap", "mayrepeat"],
        says: "Each COLOUR line can be divided into groups of adjacent digits that sum to #.",
        ..Convention::PLAIN
    }],
};

const LARGEST_TOTAL: i64 = 1_000;

#[derive(Debug)]
struct SumLine {
    path: Vec<usize>,
    total: i32,
    is_loop: bool,
}

impl Clues {
    pub(crate) fn sum_line(&mut self, path: &[Cell], total: i64, is_loop: bool) -> Added {
        let path = self.place(RULE.noun, path)?;
        let total = self.number(&RULE, &path, ("total", total), 1..=LARGEST_TOTAL)?;
        let stated = RULE.line(&path).value(if is_loop {
            format!("{total} loop")
        } else {
            total.to_string()
        });
        let turned = |by: usize| either_way(&[&path[by..], &path[..by]].concat());
        let path = (0..if is_loop { path.len() } else { 1 }).map(turned).min().unwrap_or_default();
        self.add(stated, SumLine { path, total, is_loop })
    }
}

impl Meaning for SumLine {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let total = self.total;
        let demand = format_args!("it must divide into pieces that total {total}");
        let Some(numbers) = check.filled(&self.path, demand) else { return };
        let divides_from = |start: usize| {
            let mut along = numbers[start..].iter().chain(&numbers[..start]);
            along.try_fold(0, |piece, it| (piece + it <= total).then_some((piece + it) % total))
                == Some(0)
        };
        let mut starts = 0..if self.is_loop { numbers.len() } else { 1 };
        if numbers.iter().all(|&number| number == 0) || !starts.any(divides_from) {
            check.broken(
                &self.path,
                format_args!("reads {}, but {demand}", check.reading(&self.path)),
            );
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // The state is what the present piece held at the start of the line, above what it holds now.
        let (last, total, below_one) =
            (self.path.len() - 1, self.total as u64, layout.number_of(0));
        let step = move |at, state: u64, digit: u8| {
            let (start, piece) =
                (state >> 32, (state & 0xffff) + (i32::from(digit) + below_one) as u64);
            (piece <= total && (at < last || piece % total == start))
                .then_some((start << 32) | (piece % total))
        };
        let starts = (0..if self.is_loop { total } else { 1 }).map(|it| it << 32 | it).collect();
        let pieces =
            Constraint::Automaton { cells: self.path.clone(), starts, step: Arc::new(step) };
        // Zeros alone make no piece.
        let is_not_zero =
            |&cell| Constraint::Allowed { cell, digits: all_digits(layout.size()) & !only(1) };
        let some = layout
            .starts_at_zero()
            .then(|| Constraint::Any(self.path.iter().map(is_not_zero).collect()));
        [pieces].into_iter().chain(some).collect()
    }
}
