//! The one wrong cell, or two swapped cells, behind all of a grid's faults.

use super::words;
use crate::check::plain;
use crate::model::{BLANK, Code, Entry, Finding, Fix, Side};
use crate::solve::{self, Budget};

pub(super) fn fix(entry: &Entry, side: Side, findings: &[Finding], budget: &Budget) -> Option<Fix> {
    let (values, _) = entry.grid_on(side)?;
    let layout = &entry.puzzle.layout;
    let suspects: Vec<usize> = findings.first()?.cells.iter().map(|&at| layout.index(at)).collect();
    let search = TypoSearch { entry, side, findings, values, suspects, budget };
    let blanks_are_a_fault = findings.iter().any(|finding| finding.code == Code::Blank);
    match plain::blanks(layout, values).count() {
        0 => search.one_change().or_else(|| search.one_swap()),
        1 if blanks_are_a_fault => search.one_change(),
        _ if blanks_are_a_fault => None,
        _ => search.one_culprit(),
    }
}

struct TypoSearch<'a> {
    entry: &'a Entry,
    side: Side,
    findings: &'a [Finding],
    values: &'a [u8],
    /// The first finding's cells, one of which must change.
    suspects: Vec<usize>,
    budget: &'a Budget<'a>,
}

impl TypoSearch<'_> {
    fn one_change(&self) -> Option<Fix> {
        let Entry { puzzle, symbols, .. } = self.entry;
        let digits = |cell| (1..=puzzle.layout.size() as u8).map(move |digit| (cell, digit));
        let mut changes = self.suspects.iter().copied().flat_map(digits);
        let (cell, digit) = changes.find(|&change| self.mends(&[change]))?;
        let (place, name) = (puzzle.layout.position(cell), symbols.name(digit));
        let action = match self.values[cell] {
            BLANK => format!("putting {name} in {place}"),
            _ => format!("changing {place} to {name}"),
        };
        Some(self.fix(&[(cell, digit)], format!("{action} makes the {} right", self.noun())))
    }

    fn one_swap(&self) -> Option<Fix> {
        let layout = &self.entry.puzzle.layout;
        let swap = |a: usize, b: usize| [(a, self.values[b]), (b, self.values[a])];
        let swaps = |&a: &usize| layout.cells().map(move |b| swap(a.min(b), a.max(b)));
        let swap = self.suspects.iter().flat_map(swaps).find(|swap| self.mends(swap))?;
        let places = words::cells(layout, &swap.map(|(cell, _)| cell));
        Some(self.fix(&swap, format!("swapping {places} makes the {} right", self.noun())))
    }

    /// In a grid with blanks, the only cell whose clearing removes every fault.
    fn one_culprit(&self) -> Option<Fix> {
        let mut culprits = self.suspects.iter().filter(|&&cell| self.mends(&[(cell, BLANK)]));
        let (&cell, None) = (culprits.next()?, culprits.next()) else { return None };
        let place = self.entry.puzzle.layout.position(cell);
        Some(self.fix(&[(cell, BLANK)], format!("clearing {place} leaves no rule broken")))
    }

    fn mends(&self, changes: &[(usize, u8)]) -> bool {
        let puzzle = &self.entry.puzzle;
        let touches = |finding: &Finding| {
            changes.iter().any(|&(cell, _)| finding.cells.contains(&puzzle.layout.position(cell)))
        };
        if !self.findings.iter().all(touches) {
            return false;
        }
        let mut values = self.values.to_vec();
        changes.iter().for_each(|&(cell, value)| values[cell] = value);
        let keeps_givens = || plain::changed_givens(puzzle, &values).next().is_none();
        // Rules other than units can be slow to check, so only they are tried against the clock.
        !plain::has_repeat(puzzle, &values)
            && (self.side == Side::Puzzle || keeps_givens())
            && (puzzle.rules.is_empty() || self.budget.check().is_ok())
            && plain::obeys_rules(puzzle, &values)
            && (puzzle.layout.extra_cells() == 0
                || values.contains(&BLANK)
                || solve::is_solvable(&puzzle.with_givens(values), self.budget) == Ok(true))
    }

    fn noun(&self) -> &'static str {
        if self.side == Side::Puzzle { "grid" } else { self.side.noun() }
    }

    fn fix(&self, changes: &[(usize, u8)], words: String) -> Fix {
        let layout = &self.entry.puzzle.layout;
        let edits = changes.iter().map(|&(cell, value)| words::edit(layout, cell, value));
        Fix { edits: edits.collect(), words }
    }
}
