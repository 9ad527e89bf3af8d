//! The givens that may be the one typo in an unfinished puzzle.

use super::words;
use crate::check::plain;
use crate::model::{BLANK, Cell, Entry, Fix, Puzzle};
use crate::solve::{self, Budget, OutOfTime};

/// A change of one given that leaves exactly one solution.
pub(crate) struct Suspect {
    cell: usize,
    /// Each digit that would do. There is at least one.
    pub(crate) digits: Vec<u8>,
    /// The other givens settle the cell by themselves.
    is_settled: bool,
}

/// Whether one wrong given can be looked for. A rule that was not read may change every count.
pub(super) fn apply_to(entry: &Entry) -> bool {
    let puzzle = &entry.puzzle;
    !entry.has_unread_clue()
        && !entry.is_unsure()
        && plain::blanks(&puzzle.layout, &puzzle.givens).next().is_some()
}

/// The suspects among `cells`, which are givens that clash, so that one of them must change.
pub(super) fn among(
    puzzle: &Puzzle,
    cells: &[usize],
    budget: &Budget,
) -> Result<Vec<Suspect>, OutOfTime> {
    cells.iter().filter_map(|&cell| suspect(puzzle, cell, budget).transpose()).collect()
}

pub(crate) fn suspect(
    puzzle: &Puzzle,
    cell: usize,
    budget: &Budget,
) -> Result<Option<Suspect>, OutOfTime> {
    let mut changed = puzzle.clone();
    let mut solutions_with = |digit| {
        changed.givens[cell] = digit;
        budget.check()?;
        match plain::obeys_rules(&changed, &changed.givens) {
            true => solve::solutions(&changed, 2, budget),
            false => Ok(Vec::new()),
        }
    };
    match &solutions_with(BLANK)?[..] {
        [] => return Ok(None),
        [only] => return Ok(Some(Suspect { cell, digits: vec![only[cell]], is_settled: true })),
        _ => {}
    }
    let mut digits = Vec::new();
    for digit in (1..=puzzle.layout.size() as u8).filter(|&digit| digit != puzzle.givens[cell]) {
        if solutions_with(digit)?.len() == 1 {
            digits.push(digit);
        }
    }
    Ok((!digits.is_empty()).then_some(Suspect { cell, digits, is_settled: false }))
}

pub(super) fn cells(puzzle: &Puzzle, suspects: &[Suspect]) -> Vec<Cell> {
    suspects.iter().map(|suspect| puzzle.layout.position(suspect.cell)).collect()
}

/// A typo is called likely only if it is the only suspect.
pub(super) fn fix(entry: &Entry, suspects: &[Suspect]) -> Option<Fix> {
    let layout = &entry.puzzle.layout;
    let &Suspect { cell, ref digits, .. } = suspects.iter().min_by_key(|it| !it.is_settled)?;
    let (place, digit) = (layout.position(cell), digits[0]);
    // Only the original can tell which of several digits is meant.
    let named = if suspects.len() == 1 { &digits[..] } else { &digits[..1] };
    let name = named.iter().map(|&it| entry.symbols.name(it)).collect::<Vec<_>>().join(" or ");
    let change = format!("changing {place} to {name} gives exactly one solution");
    let words = match suspects.len() {
        1 => format!("likely typo: {change}"),
        _ => {
            let places = words::list(cells(&entry.puzzle, suspects));
            format!("any one of {places} could be a typo; for example, {change}")
        }
    };
    Some(Fix { edits: vec![words::edit(layout, cell, digit)], words })
}
