//! A cell holds a larger digit than its side neighbour.

use crate::model::Cell;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::notation;
use crate::rules::registry::RuleType;
use crate::rules::written::WrittenClue;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "greater-than",
    noun: "greater-than sign",
    meaning: "The first of two neighbours is the larger. `<` may be used too.",
    forms: &["CELL > NEIGHBOUR"],
    read,
    conventions: &[Convention {
        look: ClueLook::Sign,
        names: "inequality",
        phrases: &["inequality|sign point smaller", "inequality open larger"],
        words: "2 toward < > or",
        says: "An inequality sign points to the smaller digit.",
        ..Convention::PLAIN
    }],
};

fn read(clues: &mut Clues, clue: &mut WrittenClue) -> Added {
    let reversed = || clue.place.split_once('<').map(|(smaller, larger)| (larger, smaller));
    let (larger, smaller) =
        clue.place.split_once('>').or_else(reversed).ok_or("a clue reads `r1c1 > r1c2`")?;
    let cell = |word: &str| {
        clue.layout.extra_named(word.trim()).map_or_else(|| notation::cell(word.trim()), Ok)
    };
    clues.greater_than([cell(larger)?, cell(smaller)?])
}

impl Clues {
    pub(crate) fn greater_than(&mut self, [larger, smaller]: [Cell; 2]) -> Added {
        let pair = self.edge(&RULE, [larger, smaller])?;
        let sign = match (larger.row() == smaller.row(), larger < smaller) {
            (true, true) => ">",
            (true, false) => "<",
            (false, true) => "v",
            (false, false) => "^",
        };
        let demand = format!("{} must be the larger", self.name(larger));
        self.add_mark(
            RULE.mark(&pair, sign).lists(pair.map(|it| vec![it]).into()),
            |a, b| a > b,
            demand,
        )
    }
}
