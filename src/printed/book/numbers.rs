//! The numbers of a book's grids, which may start again in each section.

use std::collections::{HashMap, HashSet};

use super::Title;

/// A title with more numbers than this has its own among the last.
const MOST_NUMBERS: usize = 10;
const SMALLEST_ID: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct PuzzleNumber {
    pub section: usize,
    pub value: u64,
}

/// One side of a book: its puzzles, or its solutions.
pub(super) struct Numbering {
    pub numbers: Vec<Option<PuzzleNumber>>,
    /// For each grid, what its title has beside its number: "easy".
    series: Vec<String>,
}

impl Numbering {
    pub(super) fn of(titles: &[Title]) -> Self {
        // In "Level 2, puzzle 14", the number that counts is the one that varies most.
        let from_end = |title: &Title, back: usize| title.numbers.len().checked_sub(back + 1);
        let variety = |back: &usize| {
            titles
                .iter()
                .filter_map(|it| Some(it.numbers[from_end(it, *back)?]))
                .collect::<HashSet<_>>()
                .len()
        };
        let most = titles.iter().map(|it| it.numbers.len()).max().unwrap_or(0).min(MOST_NUMBERS);
        // Of two that vary alike, the larger is an id.
        let largest = |back: &usize| {
            titles.iter().filter_map(|it| Some(it.numbers[from_end(it, *back)?])).max()
        };
        let back = (0..most)
            .rev()
            .max_by_key(|it| (variety(it), largest(it) < Some(SMALLEST_ID)))
            .unwrap_or(0);
        let split = |title: &Title| {
            let mut others = title.numbers.clone();
            let value = from_end(title, back).or(from_end(title, 0)).map(|at| others.remove(at));
            (value, format!("{:?}{others:?}", title.words))
        };
        let (values, series): (Vec<Option<u64>>, Vec<String>) = titles.iter().map(split).unzip();
        // Where every grid has the same number, it is the book's: "Volume 2".
        let is_counting = titles.len() < 3 || variety(&back) > 1;
        let values: Vec<Option<u64>> =
            values.into_iter().map(|it| it.filter(|_| is_counting)).collect();
        let (mut section, mut seen) = (0, HashSet::new());
        let number = |(at, value): (usize, &Option<u64>)| {
            let (value, next) = ((*value)?, values[at + 1..].iter().flatten().next());
            let is_first = seen.len() > 1 && seen.iter().all(|&it| it >= value);
            let goes_on = |next: &u64| *next > value && seen.contains(next);
            let is_new_series = at > 0 && series[at] != series[at - 1];
            let lasts = series.get(at + 1).is_none_or(|it| *it == series[at]);
            let has_fallen = seen.iter().any(|&it| it >= value);
            let starts_again = seen.contains(&value)
                && (next.is_some_and(goes_on)
                    || is_new_series && (is_first || seen.len() == 1)
                    || is_first && next.is_none_or(|it| *it > value));
            let is_overlapping = seen.contains(&value) || next.is_some_and(goes_on);
            if starts_again || is_new_series && lasts && has_fallen && is_overlapping {
                (section, seen) = (section + 1, HashSet::new());
            }
            seen.insert(value);
            Some(PuzzleNumber { section, value })
        };
        Self { numbers: values.iter().enumerate().map(number).collect(), series }
    }

    pub(super) fn is_numbered(&self) -> bool {
        2 * self.numbers.iter().flatten().count() > self.numbers.len()
    }

    /// Moves each solution to the section of puzzles whose titles have the same words.
    pub(super) fn align_with(&mut self, puzzles: &Self) {
        let mut sections: HashMap<&str, HashSet<usize>> = HashMap::new();
        for (number, series) in puzzles.numbers.iter().zip(&puzzles.series) {
            sections.entry(series).or_default().extend(number.map(|it| it.section));
        }
        let last = sections.values().flatten().copied().max().unwrap_or(0);
        for (number, series) in self.numbers.iter_mut().zip(&self.series) {
            let Some(number) = number else { continue };
            let named = sections
                .get(series.as_str())
                .filter(|it| it.len() == 1)
                .and_then(|it| it.iter().next());
            number.section = named.copied().unwrap_or(number.section.min(last));
        }
    }

    /// The grids whose number is doubled or follows a gap, each with what is wrong.
    /// `is_partly_read` says whether pages were left out between two grids.
    pub(super) fn faults(
        &self,
        is_partly_read: &dyn Fn(usize, usize) -> bool,
    ) -> Vec<(usize, String)> {
        let mut sorted: Vec<(PuzzleNumber, usize)> =
            self.numbers.iter().zip(0..).filter_map(|(it, at)| Some(((*it)?, at))).collect();
        sorted.sort_unstable();
        let mut faults = Vec::new();
        let sections = || sorted.chunk_by(|a, b| a.0.section == b.0.section);
        let start_at_one = sections().any(|it| it[0].0.value == 1);
        for section in sections() {
            // Numbers that are far apart are ids, and none is missing.
            let ((PuzzleNumber { value: first, .. }, at), count) =
                (section[0], section.len() as u64);
            let slack = if start_at_one { 2 } else { 0 };
            let is_dense = section[section.len() - 1].0.value - first < 2 * count + slack;
            if start_at_one
                && (2..=count + 1).contains(&first)
                && !is_partly_read(at.wrapping_sub(1), at)
            {
                faults.push((at, format!("number 1 is missing: the section starts at {first}")));
            }
            for (at, pair) in section.windows(2).enumerate() {
                let (before, value) = (pair[0].0.value, pair[1].0.value);
                // In 1, 2, 2, 4 the doubled number is the one fault.
                let is_doubled = |at: usize| {
                    section.get(at..at.wrapping_add(2)).is_some_and(|it| it[0].0 == it[1].0)
                };
                let fault = match value - before {
                    0 => format!("number {value} is printed twice"),
                    _ if is_partly_read(pair[0].1, pair[1].1) => continue,
                    2 if is_doubled(at.wrapping_sub(1)) || is_doubled(at + 1) => continue,
                    2 if is_dense => {
                        format!("number {} is missing: {value} follows {before}", before + 1)
                    }
                    3.. if is_dense => format!(
                        "numbers {} to {} are missing: {value} follows {before}",
                        before + 1,
                        value - 1
                    ),
                    _ => continue,
                };
                faults.push((pair[1].1, fault));
            }
        }
        faults
    }
}
