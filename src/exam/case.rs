//! One grid of an exam, labelled by the same judge as any other.

use serde::Serialize;

use crate::check::plain;
use crate::explain::{explain, words};
use crate::judge::{Claim, judge};
use crate::model::{
    BLANK, BoxShape, Entry, Expect, OUT_OF_RANGE, Puzzle, Record, Source, Stray, UnitKind,
};
use crate::solve::{self, Limits};

pub(super) type CaseRows = Vec<Vec<i32>>;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Case {
    /// A list of rows, with 0 for a blank.
    pub grid: CaseRows,
    pub valid: bool,
    pub why: String,
    /// `None` if the grid is misshapen.
    #[serde(skip)]
    pub(super) puzzle: Option<Puzzle>,
    #[serde(skip)]
    pub(super) repeats: Vec<CaseRepeat>,
}

#[derive(Clone, Debug)]
pub(super) struct CaseRepeat {
    pub kind: UnitKind,
    /// The unit's number, from 1.
    pub number: usize,
    pub digit: u8,
    /// All that the unit holds, in order.
    pub values: Vec<u8>,
    pub cells: Vec<usize>,
}

/// Each asks more of a validator than the one before, and an exercise may promise to have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GridSort {
    Filled,
    WithBlanks,
    OutOfRange,
    Misshapen,
}

impl Case {
    pub(super) fn new(grid: CaseRows, expect: Expect) -> Self {
        if let Some(why) = misshape(&grid) {
            return Self { grid, valid: false, why, puzzle: None, repeats: Vec::new() };
        }
        let cells = grid.concat();
        let value = |&cell: &i32| if (0..=9).contains(&cell) { cell as u8 } else { OUT_OF_RANGE };
        let puzzle = Puzzle::boxed(BoxShape::CLASSIC, cells.iter().map(value).collect());
        let strays = (0..81).filter(|&cell| puzzle.givens[cell] == OUT_OF_RANGE);
        let strays = strays.map(|cell| Stray { cell, text: cells[cell].to_string() }).collect();
        let record =
            Record::new(Source::Memory, Ok(Entry { strays, ..Entry::new(puzzle.clone()) }));
        let (claim, limits) = (Claim { expect, ..Claim::default() }, unlimited());
        let findings = explain(&record, &judge(&record, claim, &limits), claim, &limits, false);
        let why =
            findings.first().map_or_else(|| why_valid(&puzzle, expect), |it| it.message.clone());
        let repeats =
            plain::repeats(&puzzle, &puzzle.givens).into_iter().map(|repeat| CaseRepeat {
                kind: repeat.unit.kind,
                number: repeat.unit.number,
                digit: repeat.digit,
                values: repeat.unit.cells.iter().map(|&cell| puzzle.givens[cell]).collect(),
                cells: repeat.unit.cells.to_vec(),
            });
        let repeats = repeats.collect();
        Self { grid, valid: findings.is_empty(), why, puzzle: Some(puzzle), repeats }
    }

    pub(super) fn kind(&self) -> GridSort {
        match &self.puzzle {
            None => GridSort::Misshapen,
            Some(puzzle) if puzzle.givens.contains(&OUT_OF_RANGE) => GridSort::OutOfRange,
            Some(puzzle) if puzzle.givens.contains(&BLANK) => GridSort::WithBlanks,
            Some(_) => GridSort::Filled,
        }
    }

    pub(super) fn count(&self, value: u8) -> usize {
        self.puzzle.iter().flat_map(|puzzle| &puzzle.givens).filter(|&&it| it == value).count()
    }

    pub(super) fn has_diagonal_repeat(&self) -> bool {
        let repeats = |digits: Vec<i32>| {
            (1..=9).any(|digit| digits.iter().filter(|&&it| it == digit).count() > 1)
        };
        self.puzzle.is_some()
            && (repeats((0..9).map(|row| self.grid[row][row]).collect())
                || repeats((0..9).map(|row| self.grid[row][8 - row]).collect()))
    }

    pub(super) fn is_unsolvable(&self) -> bool {
        self.puzzle.iter().any(|it| solve::is_solvable(it, &unlimited().budget()) == Ok(false))
    }
}

/// A label must not depend on the machine's speed.
pub(super) fn unlimited() -> Limits {
    Limits { timeout: None, ..Limits::default() }
}

fn misshape(grid: &CaseRows) -> Option<String> {
    if grid.len() != 9 {
        return Some(format!("the grid has {}, not 9", words::count(grid.len(), "row")));
    }
    let (index, row) = grid.iter().enumerate().find(|(_, row)| row.len() != 9)?;
    Some(format!("row {} has {}, not 9", index + 1, words::count(row.len(), "cell")))
}

fn why_valid(puzzle: &Puzzle, expect: Expect) -> String {
    match expect {
        _ if !puzzle.givens.contains(&BLANK) => "every row, column and box holds 1 to 9 once each",
        Expect::Solvable => "the puzzle has a solution",
        Expect::Unique => "the puzzle has exactly one solution",
        Expect::Minimal => "the puzzle has exactly one solution, and needs every given",
        _ => "no digit is twice in a row, column or box, and blanks are allowed",
    }
    .to_owned()
}
