//! Regions and cages that a format gives only by which cells join.

use crate::model::Cell;
use crate::rules::Clues;

/// For each of `area` cells, the first of the cells that the pairs join it to.
pub(super) fn joined(area: usize, pairs: impl IntoIterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut firsts: Vec<usize> = (0..area).collect();
    for [a, b] in pairs {
        let (a, b) = (firsts[a], firsts[b]);
        if a != b {
            firsts.iter_mut().filter(|first| **first == a.max(b)).for_each(|it| *it = a.min(b));
        }
    }
    firsts
}

/// Every pair of side neighbours in a square grid, the earlier cell first.
pub(super) fn neighbours(size: usize) -> impl Iterator<Item = [usize; 2]> {
    let across = (0..size * size).filter(move |cell| cell % size + 1 < size);
    across.map(|cell| [cell, cell + 1]).chain((size..size * size).map(move |it| [it - size, it]))
}

/// Adds the cages that [`joined`] found. Each has its total in one of its cells.
pub(super) fn add_cages(
    clues: &mut Clues,
    size: usize,
    firsts: &[usize],
    totals: &[Option<usize>],
) -> Result<(), String> {
    let position = |cell: usize| Cell::new(cell / size, cell % size);
    for first in (0..firsts.len()).filter(|&cell| firsts[cell] == cell) {
        let cage = (first..firsts.len()).filter(|&cell| firsts[cell] == first);
        let stated: Vec<usize> = cage.clone().filter_map(|cell| totals[cell]).collect();
        let [total] = stated[..] else {
            let (first, count) = (position(first), stated.len());
            return Err(format!("the cage at {first} has {count} totals, not 1"));
        };
        clues.killer_cage(&cage.map(position).collect::<Vec<_>>(), Some(total as i64))?;
    }
    Ok(())
}
