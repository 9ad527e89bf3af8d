//! The variants: a [`LayoutPlan`] builds a layout, and [`Clues`] adds further rules to it.
//!
//! These two are the gate. They refuse a bad definition with a message that names the part, and
//! nothing that they accept can later panic, overflow or exhaust memory.
//!
//! Each rule is one file, which holds its name and description, its constructor, its plain
//! definition with its messages, and the constraints that the search enforces for it. Its folder's
//! `RULES` lists it, and the puzzle file, the manual and the tests all work from those lists.

mod areas;
mod check;
mod clue;
mod clues;
pub(crate) mod convention;
mod general;
mod identity;
mod layout_names;
mod lines;
pub(crate) mod notation;
mod outside;
mod pairs;
mod plan;
pub(crate) mod registry;
#[cfg(test)]
pub(crate) mod samples;
mod shapes;
mod shared;
#[cfg(test)]
mod tests;
mod without;
pub(crate) mod written;

pub(crate) use areas::Indexer;
pub(crate) use clues::{Added, Clues};
pub(crate) use general::DEEPEST_CHOICE;
pub(crate) use identity::RuleSet;
pub(crate) use outside::GridSide;
pub(crate) use pairs::Negative;
pub(crate) use plan::{Diagonal, LayoutPlan, SAMURAI};
pub(crate) use shapes::LABELS;
pub(crate) use without::without;

use crate::model::Puzzle;

/// The names of the rules beyond one grid's rows, columns and boxes, each once.
pub(crate) fn applied(puzzle: &Puzzle) -> Vec<&'static str> {
    let mut names = layout_names::of(&puzzle.layout);
    names.extend(puzzle.rule_names());
    names
}
