//! Maps of a jigsaw's regions, which are written just as grids are.

use crate::model::Entry;
use crate::rules::{Clues, LayoutPlan};

/// A region for each cell, if the labels make as many areas of one piece as a row has cells.
/// No grid's digits can, since they would repeat side by side.
pub(crate) fn of<T: PartialEq>(labels: &[T]) -> Option<Vec<Option<usize>>> {
    let size =
        Some(labels.len().isqrt()).filter(|&size| size >= 4 && size * size == labels.len())?;
    (labels[0] == labels[1] || labels[0] == labels[size]).then_some(())?;
    let mut regions = vec![None; labels.len()];
    while let Some(first) = regions.iter().position(Option::is_none) {
        let (mut found, mut count) = (vec![first], 0);
        while let Some(cell) = found.pop() {
            if labels[cell] == labels[first] && regions[cell].replace(first).is_none() {
                let column = cell % size;
                found.extend(
                    [cell.checked_sub(size), Some(cell + size).filter(|&it| it < labels.len())]
                        .into_iter()
                        .flatten(),
                );
                found.extend(
                    [(column > 0).then(|| cell - 1), (column + 1 < size).then_some(cell + 1)]
                        .into_iter()
                        .flatten(),
                );
                count += 1;
            }
        }
        (count == size).then_some(())?;
    }
    Some(regions)
}

/// Gives an entry regions in place of its boxes, and keeps its other rules.
pub(crate) fn apply(entry: &mut Entry, regions: &[Option<usize>]) -> Result<(), String> {
    let mut plan = LayoutPlan::of(&entry.puzzle.layout).without_boxes();
    plan.regions(regions)?;
    entry.puzzle.layout = plan.finish();
    entry.puzzle = Clues::of(&entry.puzzle).finish(entry.puzzle.givens.clone());
    entry.boxes_assumed = false;
    Ok(())
}
