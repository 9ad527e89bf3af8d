//! The engine for any layout and any rules.

use std::ops::ControlFlow;

use super::{Budget, OutOfTime, Visit};
use crate::model::Puzzle;

pub(super) fn search(_puzzle: &Puzzle, _budget: &Budget, _visit: Visit) -> Result<(), OutOfTime> {
    Err(OutOfTime)
}

pub(super) fn redundant_givens(
    _puzzle: &Puzzle,
    _solution: &[u8],
    _budget: &Budget,
    _visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    Err(OutOfTime)
}
