//! Each listed digit is in the four cells at least as often as it is listed.

use crate::model::Cell;
use crate::rules::clue::{distinct, sorted};
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::shared::DigitCounts;
use crate::rules::written::{WrittenClue, spaced};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "quadruple",
    noun: "quadruple",
    meaning: "Each listed digit is in the 2x2 square at least as often as it is listed. The cell \
              is its top left.",
    forms: &["DIGITS: CELL"],
    read,
    conventions: &[Convention {
        look: ClueLook::Corner,
        value: ValueSource::Shown,
        names: "quadruple",
        phrases: &["circle|quadruple touch", "circle|quadruple adjacent|join 4|1"],
        words: "4 atleast once 1 touch adjacent square 2x2 anyorder somewhere among \
            intersection larger region",
        remarks: &["mayrepeat", "if double circle", "atleast double touch"],
        says: "Digits in a circle appear in the four surrounding cells.",
        ..Convention::PLAIN
    }],
};

fn read(clues: &mut Clues, clue: &mut WrittenClue) -> Added {
    let cells = sorted(&clue.cells()?);
    let square =
        [0, 1, 2, 3].map(|at| Cell::new(cells[0].row() + at / 2, cells[0].column() + at % 2));
    if cells.len() != 1 && cells != square {
        return Err("a place is a 2x2 block, or its top-left cell".into());
    }
    clues.quadruple(&square, &clue.digits()?)
}

impl Clues {
    pub(crate) fn quadruple(&mut self, cells: &[Cell], listed: &[i64]) -> Added {
        let cells = distinct(&self.place(RULE.noun, cells)?);
        if cells.len() != 4 {
            return Err(self.fault(&RULE, &cells, "does not have 4 cells"));
        }
        if listed.len() > 4 {
            return Err(self.fault(&RULE, &cells, "lists more than 4 digits"));
        }
        let digits = listed.iter().map(|&digit| self.digit(&RULE, &cells, ("digit", digit)));
        let meaning = DigitCounts::of_list(&cells, &digits.collect::<Result<Vec<_>, _>>()?, false);
        self.add(RULE.mark(&cells, spaced(listed)).value(spaced(&sorted(listed))), meaning)
    }
}
