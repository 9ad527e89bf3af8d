//! The variants: a [`Plan`] builds a layout, and [`Clues`] adds further rules to it.
//!
//! These two are the gate. They refuse a bad definition with a message that names the part, and
//! nothing that they accept can later panic, overflow or exhaust memory.
//!
//! Each rule is one file, which holds its constructor, its plain definition with its messages,
//! and the constraints that the search enforces for it.

mod areas;
mod clue;
mod clues;
mod layout_names;
mod lines;
mod outside;
mod pairs;
mod plan;
#[cfg(test)]
pub(crate) mod samples;
mod shared;
#[cfg(test)]
mod tests;

pub(crate) use areas::Indexer;
pub(crate) use clues::Clues;
pub(crate) use outside::Side;
pub(crate) use plan::{Diagonal, Plan, SAMURAI};

use crate::model::Puzzle;

/// The names of the rules beyond one grid's rows, columns and boxes, each once.
pub(crate) fn applied(puzzle: &Puzzle) -> Vec<&'static str> {
    let mut names = layout_names::of(&puzzle.layout);
    names.extend(puzzle.rule_names());
    names
}
