//! The givens that a proper puzzle does not need.

use std::ops::ControlFlow;

use super::words;
use crate::model::{BLANK, Code, Entry, Finding, Fix, Puzzle, Side};
use crate::solve::{self, Budget, OutOfTime};

pub(super) fn finding(entry: &Entry, solution: &[u8], budget: &Budget) -> Finding {
    let (puzzle, layout) = (&entry.puzzle, &entry.puzzle.layout);
    let mut cells = Vec::new();
    let listed = solve::redundant_givens(puzzle, solution, budget, &mut |cell| {
        cells.push(cell);
        ControlFlow::Continue(())
    });
    let places = words::cells(layout, &cells);
    let message = match cells.len() {
        0 => "not minimal: a given can be removed".to_owned(),
        1 => format!("not minimal: the given at {places} can be removed"),
        many => format!("not minimal: any one of {many} givens can be removed: {places}"),
    };
    let fix = listed.and_then(|()| fix(puzzle, &cells, budget)).ok();
    let finding = Finding::new(Code::RedundantGiven, Side::Puzzle, message).at(layout, &cells);
    Finding { complete: listed.is_ok(), fix, ..finding }
}

/// Givens that can each go cannot always go together, so they are tried one after another.
fn fix(puzzle: &Puzzle, redundant: &[usize], budget: &Budget) -> Result<Fix, OutOfTime> {
    let mut smaller = puzzle.clone();
    let mut cleared = Vec::new();
    for &cell in redundant {
        budget.check()?;
        smaller.givens[cell] = BLANK;
        if solve::count(&smaller, 2, budget)? == 1 {
            cleared.push(cell);
        } else {
            smaller.givens[cell] = puzzle.givens[cell];
        }
    }
    let places = words::cells(&puzzle.layout, &cleared);
    Ok(Fix {
        edits: words::clearing(&puzzle.layout, &cleared),
        words: format!("clearing {places} leaves a minimal puzzle"),
    })
}
