//! A cell is odd, or even.

use crate::model::Cell;
use crate::model::constraint::digits_where;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Allowed;
use crate::rules::{Added, Clues};

pub(super) static ODD: RuleType = RuleType {
    name: "odd",
    noun: "odd cell",
    meaning: "The cell's digit is odd.",
    forms: &["CELLS"],
    read: |all, it| it.each_cell(|cell| all.odd(cell)),
    conventions: &[
        Convention {
            look: ClueLook::Circle,
            colour: "grey",
            phrases: &["circle odd"],
            words: "only",
            remarks: &["1 3 5 7 9"],
            unless: &["all|every|each odd digit|number"],
            says: "A grey circle contains an odd digit.",
            ..Convention::PLAIN
        },
        Convention { look: ClueLook::Square, phrases: &["square odd"], ..Convention::PLAIN },
        Convention { look: ClueLook::Shading, phrases: &["odd"], ..Convention::PLAIN },
    ],
};

pub(super) static EVEN: RuleType = RuleType {
    name: "even",
    noun: "even cell",
    meaning: "The cell's digit is even.",
    forms: &["CELLS"],
    read: |all, it| it.each_cell(|cell| all.even(cell)),
    conventions: &[
        Convention {
            look: ClueLook::Square,
            colour: "grey",
            phrases: &["square even"],
            words: "only",
            remarks: &["2 4 6 8"],
            unless: &["all|every|each even digit|number"],
            says: "A grey square contains an even digit.",
            ..Convention::PLAIN
        },
        Convention { look: ClueLook::Circle, phrases: &["circle even"], ..Convention::PLAIN },
        Convention { look: ClueLook::Shading, phrases: &["even"], ..Convention::PLAIN },
    ],
};

impl Clues {
    pub(crate) fn odd(&mut self, cell: Cell) -> Added {
        self.parity(&ODD, cell, 1)
    }

    pub(crate) fn even(&mut self, cell: Cell) -> Added {
        self.parity(&EVEN, cell, 0)
    }

    fn parity(&mut self, rule: &RuleType, cell: Cell, remainder: i32) -> Added {
        let cells = self.place(rule.noun, &[cell])?;
        let digits =
            digits_where(self.size(), |digit| self.layout.number_of(digit) % 2 == remainder);
        let meaning = Allowed { cell: cells[0], digits };
        self.add(rule.mark(&cells, ""), meaning)
    }
}
