//! The digits across an X add up to 10, and across a V to 5.

use crate::model::Cell;
use crate::rules::Clues;
use crate::rules::clue::Kind;

impl Clues {
    pub(crate) fn xv(&mut self, pair: [Cell; 2], total: i64) -> Result<(), String> {
        let noun = match total {
            10 => "X",
            5 => "V",
            _ => return Err(format!("the XV mark at {} totals {total}, not 5 or 10", pair[0])),
        };
        let kind = Kind { name: "xv", noun };
        let pair = self.edge(kind, pair)?;
        self.marks.xv(pair);
        let demand = format!("its digits must total {total}");
        self.add_mark(kind, (pair, noun.into()), |a, b| i64::from(a + b) == total, demand)
    }
}
