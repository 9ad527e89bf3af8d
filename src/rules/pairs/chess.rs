//! Cells a knight's move, or a king's move, apart hold different digits.

use crate::model::constraint::Relation;
use crate::rules::Clues;
use crate::rules::convention::Convention;
use crate::rules::registry::RuleType;
use crate::rules::shared::Pairwise;

pub(super) static KNIGHT: RuleType = RuleType {
    name: "anti-knight",
    noun: "anti-knight rule",
    meaning: "Cells a knight's move apart differ.",
    forms: &[""],
    read: |all, it| it.grid().map(|()| all.anti_knight()),
    conventions: &[Convention {
        names: "antiknight",
        phrases: &["knight not same", "knight different|norepeat|differ", "knight not move away"],
        words: "king move apart away single either or all pair share may only another",
        says: "Cells a knight's move apart cannot contain the same digit.",
        ..Convention::PLAIN
    }],
};

pub(super) static KING: RuleType = RuleType {
    name: "anti-king",
    noun: "anti-king rule",
    meaning: "Cells a king's move apart differ.",
    forms: &[""],
    read: |all, it| it.grid().map(|()| all.anti_king()),
    conventions: &[Convention {
        names: "antiking",
        phrases: &[
            "king not same",
            "king different|norepeat|differ",
            "king not move away",
            "diagonally adjacent|touch not same",
        ],
        words: "knight move apart away single either or all pair share may even only another",
        says: "Cells a king's move apart cannot contain the same digit.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn anti_knight(&mut self) {
        let moves = [(1, -2), (1, 2), (2, -1), (2, 1)];
        self.chess(&KNIGHT, &moves, "cells a knight's move apart must differ");
    }

    pub(crate) fn anti_king(&mut self) {
        self.chess(&KING, &[(0, 1), (1, -1), (1, 0), (1, 1)], "cells that touch must differ");
    }

    fn chess(&mut self, rule: &RuleType, moves: &[(isize, isize)], demand: &'static str) {
        let mut pairs = self.pairs_apart(moves);
        // In one grid, equal side neighbours are already a repeat in their row or column.
        if self.has_whole_lines() {
            let columns = self.layout.columns();
            pairs.retain(|&[a, b]| a / columns != b / columns && a % columns != b % columns);
        }
        let differ = Relation::new(self.size(), |a, b| a != b);
        self.add_once(rule.global(), Pairwise::global(pairs, differ, demand));
    }
}
