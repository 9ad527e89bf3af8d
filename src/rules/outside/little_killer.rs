//! The digits along a diagonal, up to the grid's edge, add up to a total.

use crate::model::Cell;
use crate::rules::clues::TOTALS;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::notation;
use crate::rules::registry::RuleType;
use crate::rules::shared::SumOfCells;
use crate::rules::written::{DIRECTIONS, WrittenClue};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "little-killer",
    noun: "little killer",
    meaning: "The digits along the diagonal, from its first cell in the grid, add up to the \
              total.",
    forms: &["TOTAL: CELL DIRECTION"],
    read,
    conventions: &[Convention {
        look: ClueLook::OutsideArrow,
        value: ValueSource::Shown,
        names: "littlekiller",
        phrases: &["diagonal|littlekiller sum", "outside arrow direction sum", "littlekiller cage"],
        words: "sum line mayrepeat ifallowed other arrowed cage",
        remarks: &["mayrepeat"],
        says: "A clue outside the grid gives the sum of the digits along the indicated \
            diagonal.",
        ..Convention::PLAIN
    }],
};

fn read(clues: &mut Clues, clue: &mut WrittenClue) -> Added {
    let place = match notation::words(clue.place).collect::<Vec<_>>()[..] {
        [first, direction] => {
            DIRECTIONS.iter().find(|it| it.0 == direction).map(|it| (first, it.1))
        }
        _ => None,
    };
    let (first, step) =
        place.ok_or("a place is the first cell and a direction: `r1c3 down-right`")?;
    clues.little_killer(notation::cell(first)?, step, clue.needed_number()?)
}

impl Clues {
    /// `first` is in the grid, and `step` is rows down and columns right, each 1 or -1.
    pub(crate) fn little_killer(&mut self, first: Cell, step: (isize, isize), total: i64) -> Added {
        let start = self.place(RULE.noun, &[first])?;
        if !matches!(step, (1 | -1, 1 | -1)) {
            return Err(self.fault(&RULE, &start, "does not run diagonally"));
        }
        let total = self.number(&RULE, &start, ("total", total), TOTALS)?;
        let cells: Vec<_> =
            std::iter::successors(Some(start[0]), |&c| self.step(c, step)).collect();
        self.add(RULE.outside(&cells).value(total), SumOfCells { cells, total })
    }
}
