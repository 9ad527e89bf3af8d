//! Cells add up to a number, or to the same as other cells.

use std::fmt;

use crate::model::Layout;
use crate::model::constraint::{Constraint, Digits, each_digit, highest, only};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, distinct, sorted};

/// The least and the most that some cells can still total.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TotalRange {
    pub least: i32,
    pub most: i32,
}

impl TotalRange {
    pub(crate) fn of(check: &Check<'_>, cells: &[usize]) -> Self {
        let (total, blanks) = (check.total(cells), check.blanks_in(cells) as i32);
        let [least, most] = [1, check.size() as u8].map(|it| total + blanks * check.number_of(it));
        Self { least, most }
    }

    /// "17", "at least 17" or "at most 17": the bound that keeps it from a total that it misses.
    pub(crate) fn missing(self, total: i32) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self { least, .. } if least > total => write!(f, "at least {least}"),
            Self { most, .. } => write!(f, "at most {most}"),
        })
    }
}

/// Whether `count` different digits of a set can add up to `total`.
pub(crate) fn can_total(digits: Digits, count: usize, total: i32) -> bool {
    let Some(spare) = (digits.count_ones() as usize).checked_sub(count) else { return false };
    let least: i32 = each_digit(digits).take(count).map(i32::from).sum();
    let most: i32 = each_digit(digits).skip(spare).map(i32::from).sum();
    if total <= least || total >= most {
        return total == least || total == most;
    }
    let top = highest(digits);
    let rest = digits & !only(top);
    can_total(rest, count - 1, total - i32::from(top)) || can_total(rest, count, total)
}

/// Cells whose digits, which may repeat, add up to a number.
#[derive(Debug)]
pub(crate) struct SumOfCells {
    pub cells: Vec<usize>,
    pub total: i32,
}

impl Meaning for SumOfCells {
    fn check(&self, check: &mut Check<'_>) {
        let (span, total) = (TotalRange::of(check, &self.cells), self.total);
        if !(span.least..=span.most).contains(&total) {
            check.broken(&self.cells, format_args!("totals {}, not {total}", span.missing(total)));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        vec![Constraint::total(layout, &self.cells, self.total)]
    }
}

/// Groups of cells, none of them empty, that all have one total.
pub(crate) struct EqualTotals {
    pub groups: Vec<Vec<usize>>,
    /// How a message refers to a group, given its place in the list: "in its bulb".
    pub describe: fn(&Check<'_>, usize, &[usize]) -> String,
}

/// Without the function's address.
impl fmt::Debug for EqualTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.groups.fmt(f)
    }
}

impl Meaning for EqualTotals {
    fn sees_dead_ends(&self) -> bool {
        // A cell that is in two groups cannot be low for one and high for the other.
        let cells = self.groups.concat();
        distinct(&cells).len() == cells.len()
    }

    fn check(&self, check: &mut Check<'_>) {
        let spans = self.groups.iter().map(|cells| TotalRange::of(check, cells)).enumerate();
        let low = spans.clone().min_by_key(|(_, span)| span.most);
        let high = spans.min_by_key(|(_, span)| -span.least);
        if let (Some((low, small)), Some((high, large))) = (low, high)
            && small.most < large.least
        {
            let mut parts = [(low, small.missing(large.least)), (high, large.missing(small.most))];
            parts.sort_by_key(|&(group, _)| group);
            let [a, b] = parts.map(|(group, total)| {
                format!("{total} {}", (self.describe)(check, group, &self.groups[group]))
            });
            let cells = [&self.groups[low][..], &self.groups[high]].concat();
            check.broken(&cells, format_args!("totals {a} but {b}"));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        // Comparing every group with every other prunes more, but is quadratic.
        const FEW: usize = 6;
        let mut groups: Vec<_> = self.groups.iter().map(|cells| sorted(cells)).collect();
        groups.sort_by_cached_key(|cells| (cells.len(), cells.clone()));
        let lone_cell = groups.first().is_some_and(|cells| cells.len() == 1);
        let anchors = if lone_cell || groups.len() > FEW { 1 } else { groups.len() };
        let mut constraints = Vec::new();
        for (at, anchor) in groups.iter().enumerate().take(anchors) {
            let later = groups[at + 1..].iter();
            constraints.extend(later.map(|other| Constraint::balance(layout, other, anchor)));
        }
        constraints
    }
}
