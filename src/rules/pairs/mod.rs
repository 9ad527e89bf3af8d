//! Rules on pairs of cells: marks between neighbours, their negative rules, and chess moves.

mod chess;
mod dots;
mod greater_than;
mod negative;
mod xv;

pub(super) use negative::Marks;

use super::Clues;
use super::clue::Kind;
use super::shared::Pairwise;
use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::model::rule::Drawing;

impl Clues {
    /// The cells of a mark on the edge between two side neighbours.
    fn edge(&self, kind: Kind, [a, b]: [Cell; 2]) -> Result<[usize; 2], String> {
        let cells = self.place(kind.noun, &[a, b])?;
        if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) != 1 {
            return Err(format!("the {} joins {a} and {b}, which are not neighbours", kind.noun));
        }
        Ok([cells[0], cells[1]])
    }

    fn add_mark(
        &mut self,
        kind: Kind,
        (pair, text): ([usize; 2], String),
        holds: impl Fn(u8, u8) -> bool,
        demand: String,
    ) -> Result<(), String> {
        let meaning = Pairwise::clue(vec![pair], Relation::new(self.size(), holds), demand);
        self.add(kind, Drawing::Mark { cells: pair.to_vec(), text }, meaning)
    }
}
