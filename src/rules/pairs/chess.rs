//! Cells a knight's move, or a king's move, apart hold different digits.

use crate::model::constraint::Relation;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Pairwise;

impl Clues {
    pub(crate) fn anti_knight(&mut self) {
        let kind = Kind { name: "anti-knight", noun: "anti-knight rule" };
        let moves = [(1, -2), (1, 2), (2, -1), (2, 1)];
        self.chess(kind, &moves, "cells a knight's move apart must differ");
    }

    pub(crate) fn anti_king(&mut self) {
        let kind = Kind { name: "anti-king", noun: "anti-king rule" };
        self.chess(kind, &[(0, 1), (1, -1), (1, 0), (1, 1)], "cells that touch must differ");
    }

    fn chess(&mut self, kind: Kind, moves: &[(isize, isize)], demand: &'static str) {
        let mut pairs = self.pairs_apart(moves);
        // In one grid, equal side neighbours are already a repeat in their row or column.
        if self.need_one_grid(kind).is_ok() {
            pairs.retain(|&[a, b]| b - a != 1 && b - a != self.size());
        }
        let differ = Relation::new(self.size(), |a, b| a != b);
        self.add_global(kind, Pairwise::global(pairs, differ, demand));
    }
}
