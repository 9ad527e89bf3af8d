//! What the tests of the rules share.

mod definitions;
mod examples;
mod layouts;
mod properties;

use std::sync::Arc;

use super::samples::switch;
use super::{Clues, LayoutPlan};
use crate::model::{BoxShape, Cell, Encoding, Layout, Puzzle};

type Add = fn(&mut Clues) -> Result<(), String>;

/// Cells written as a row and a column from 1: 23 is r2c3.
fn at<const N: usize>(cells: [usize; N]) -> [Cell; N] {
    cells.map(|cell| Cell::new(cell / 10 - 1, cell % 10 - 1))
}

/// The usual boxes, or none at a prime size.
fn layout(size: usize) -> Arc<Layout> {
    BoxShape::usual(size).map_or_else(|| LayoutPlan::latin(size).unwrap().finish(), Layout::boxed)
}

fn classic() -> Clues {
    Clues::new(layout(9))
}

/// A puzzle whose first rows start as given, with spaces between them.
fn puzzle(size: usize, add: Add, rows: &str) -> Puzzle {
    let mut clues = Clues::new(layout(size));
    add(&mut clues).unwrap();
    let text: String = rows.split(' ').map(|row| format!("{row:.<size$}")).collect();
    clues.finish(text.bytes().map(|byte| Encoding::text(size).value(byte)).collect())
}

/// "r1c1 r1c2"
fn names(layout: &Layout, cells: &[usize]) -> String {
    cells.iter().map(|&cell| layout.position(cell).to_string()).collect::<Vec<_>>().join(" ")
}
