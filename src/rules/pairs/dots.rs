//! Across a white dot digits differ by a number; across a black dot one is a multiple of the other.

use crate::model::Cell;
use crate::rules::Clues;
use crate::rules::clue::Kind;

pub(super) const WHITE: Kind = Kind { name: "difference", noun: "white dot" };
pub(super) const BLACK: Kind = Kind { name: "ratio", noun: "black dot" };

pub(super) fn in_ratio(a: u8, b: u8, ratio: u8) -> bool {
    u32::from(a.max(b)) == u32::from(a.min(b)) * u32::from(ratio)
}

impl Clues {
    pub(crate) fn difference(&mut self, pair: [Cell; 2], difference: i64) -> Result<(), String> {
        let pair = self.edge(WHITE, pair)?;
        let by = self.digit(WHITE, &pair, ("difference", difference))?;
        self.marks.dot(pair, None);
        let text = if by == 1 { String::new() } else { by.to_string() };
        let demand = format!("its digits must differ by {by}");
        self.add_mark(WHITE, (pair, text), |a, b| a.abs_diff(b) == by, demand)
    }

    pub(crate) fn ratio(&mut self, pair: [Cell; 2], ratio: i64) -> Result<(), String> {
        let pair = self.edge(BLACK, pair)?;
        let ratio = self.digit(BLACK, &pair, ("ratio", ratio))?;
        self.marks.dot(pair, Some(ratio));
        let (text, times) = match ratio {
            2 => (String::new(), "twice".into()),
            _ => (ratio.to_string(), format!("{ratio} times")),
        };
        let demand = format!("one digit must be {times} the other");
        self.add_mark(BLACK, (pair, text), |a, b| in_ratio(a, b, ratio), demand)
    }
}
