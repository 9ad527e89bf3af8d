//! A cell holds a larger digit than its side neighbour.

use crate::model::Cell;
use crate::rules::Clues;
use crate::rules::clue::Kind;

const KIND: Kind = Kind { name: "greater-than", noun: "greater-than sign" };

impl Clues {
    pub(crate) fn greater_than(&mut self, [larger, smaller]: [Cell; 2]) -> Result<(), String> {
        let pair = self.edge(KIND, [larger, smaller])?;
        let sign = match (larger.row() == smaller.row(), larger < smaller) {
            (true, true) => ">",
            (true, false) => "<",
            (false, true) => "v",
            (false, false) => "^",
        };
        let demand = format!("{larger} must be the larger");
        self.add_mark(KIND, (pair, sign.into()), |a, b| a > b, demand)
    }
}
