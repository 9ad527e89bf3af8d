//! Puts together the cages that lines just inside the cells' sides enclose.

use crate::model::Cell;

/// The step across and down to the neighbour on each side of a cell. Opposite sides are adjacent.
pub(super) const SIDES: [(isize, isize); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];

pub(super) fn neighbour(size: usize, cell: usize, side: usize) -> Option<usize> {
    let step = |at: usize, by| at.checked_add_signed(by).filter(|&it| it < size);
    Some(step(cell / size, SIDES[side].1)? * size + step(cell % size, SIDES[side].0)?)
}

/// The cells of each cage, in reading order. `None` if some lines do not close round a cage.
/// `has_line` takes a cell and the index of one of [`SIDES`].
pub(super) fn enclosed(
    size: usize,
    has_line: impl Fn(usize, usize) -> bool,
) -> Option<Vec<Vec<usize>>> {
    let neighbour = |cell, side| neighbour(size, cell, side);
    let (mut is_taken, mut cages) = (vec![false; size * size], Vec::new());
    for first in 0..size * size {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut area, mut next, mut own_lines, mut gaps) = (vec![first], 0, 0, 0);
        while let Some(&cell) = area.get(next) {
            next += 1;
            for side in 0..SIDES.len() {
                match neighbour(cell, side).filter(|&it| !has_line(it, side ^ 1)) {
                    _ if has_line(cell, side) => own_lines += 1,
                    Some(other) if is_taken[other] => {}
                    Some(other) => {
                        is_taken[other] = true;
                        area.push(other);
                    }
                    None => gaps += 1,
                }
            }
        }
        let has_line_within = area.iter().any(|&cell| {
            (0..SIDES.len()).any(|side| {
                has_line(cell, side) && neighbour(cell, side).is_some_and(|it| area.contains(&it))
            })
        });
        // Cells that are in no cage have no lines of their own.
        if own_lines > 0 {
            (gaps == 0 && !has_line_within).then_some(())?;
            area.sort_unstable();
            cages.push(area);
        }
    }
    Some(cages)
}

pub(super) fn cells(size: usize, cage: &[usize]) -> Vec<Cell> {
    cage.iter().map(|it| Cell::new(it / size, it % size)).collect()
}
