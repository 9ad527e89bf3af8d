//! The digits along an arrow's shaft add up to the number in its bulb.

use super::pill::{LONGEST_PILL, Pill};
use crate::model::Cell;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind};
use crate::rules::shared::EqualTotals;

const KIND: Kind = Kind { name: "arrow", noun: "arrow" };

impl Clues {
    /// The path's first cell lies in the bulb and is not counted. A longer bulb is a pill.
    pub(crate) fn arrow(&mut self, bulb: &[Cell], path: &[Cell]) -> Result<(), String> {
        let (bulb, path) = (self.place(KIND.noun, bulb)?, self.place(KIND.noun, path)?);
        let shaft = path[1..].to_vec();
        if !bulb.contains(&path[0]) {
            return Err(self.fault(KIND, &path, "does not start in its bulb"));
        }
        if shaft.is_empty() {
            return Err(self.fault(KIND, &path, "has no shaft"));
        }
        if bulb.len() > LONGEST_PILL {
            let fault = format!("has more than {LONGEST_PILL} cells in its pill");
            return Err(self.fault(KIND, &path, &fault));
        }
        let drawing = Drawing::Line { path, circled: bulb.clone() };
        match bulb.len() {
            1 => self.add(KIND, drawing, EqualTotals { groups: vec![shaft, bulb], describe }),
            _ => self.add(KIND, drawing, Pill { pill: bulb, shaft }),
        }
    }
}

fn describe(_: &Check<'_>, group: usize, _: &[usize]) -> String {
    if group == 0 { "along its shaft" } else { "in its bulb" }.into()
}
