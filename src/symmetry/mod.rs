//! Telling when two puzzles are the same one in disguise.
//!
//! The symmetries of a 9x9 or 4x4 are: relabelling the digits, moving rows within a band and
//! columns within a stack, moving bands and stacks, and transposing. Two searches each pick one
//! grid to stand for all its disguises. [`form`] is the quick one, behind [`PuzzleKey`]; [`least`] gives
//! the least string, which is slower and means the same in every program.

mod colours;
mod form;
mod key;
mod latin;
mod least;
mod seen;
#[cfg(test)]
mod tests;

pub(crate) use key::PuzzleKey;
pub(crate) use seen::{FirstSeen, Match, Seen};

use crate::model::Puzzle;

/// Whether disguised copies of this puzzle are found, and not only plain ones.
pub(crate) fn handles(puzzle: &Puzzle) -> bool {
    box_side(puzzle).is_some()
}

/// The least list of values over all symmetries, blanks lowest.
///
/// There is none for a puzzle that [`handles`] refuses, or with a value out of range.
pub(crate) fn canonical(puzzle: &Puzzle) -> Option<Vec<u8>> {
    let side = box_side(puzzle)?;
    if puzzle.givens.iter().any(|&value| usize::from(value) > side * side) {
        return None;
    }
    Some(if side == 2 { least::of::<2>(&puzzle.givens) } else { least::of::<3>(&puzzle.givens) })
}

fn box_side(puzzle: &Puzzle) -> Option<usize> {
    let shape = puzzle.plain_boxes()?;
    (shape.rows == shape.columns && shape.rows <= 3).then_some(shape.rows)
}
