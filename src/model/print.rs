//! What only a picture or a book says about a record.

use std::sync::Arc;

use super::{Cell, Side};

/// Where a grid is printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PrintedAt {
    /// The page of a PDF, counted from 1.
    pub page: Option<u32>,
    /// Which of several grids on its page or in its picture, counted from 1.
    pub grid: Option<usize>,
    /// Its digits were recognised in a picture, not read from text.
    pub recognised: bool,
    /// The grid as printed, as a JPEG, if that was asked for.
    pub crop: Option<Vec<u8>>,
}

/// What the user says a cell of a picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Correction {
    pub cell: Cell,
    /// 0 is a blank.
    pub digit: u8,
    /// It is a player's. Otherwise it is whose it was read to be.
    pub by_player: bool,
}

/// Doubts about the reading, and faults that only the rest of the book shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Print {
    /// The puzzle's cells that may be misread. They hold the best guess.
    pub unsure: Vec<usize>,
    pub unsure_in_answer: Vec<usize>,
    /// Givens that may be a player's digits.
    pub writer_unknown: Vec<usize>,
    /// What is wrong with its number: "puzzle 4 is missing: 5 follows 3".
    pub misnumbered: Option<String>,
    /// The puzzle whose givens the answer keeps, where that is not its own.
    pub answer_solves: Option<OtherPuzzle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OtherPuzzle {
    /// Its input, if the book is several.
    pub file: Option<Arc<str>>,
    /// Counted from 1 in its input.
    pub record: u64,
    pub label: Option<String>,
    pub page: Option<u32>,
}

impl Print {
    pub(crate) fn unsure_on(&self, side: Side) -> &[usize] {
        match side {
            Side::Puzzle => &self.unsure,
            Side::Answer => &self.unsure_in_answer,
            Side::StoredSolution => &[],
        }
    }
}
