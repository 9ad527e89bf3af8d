//! A line's two ends add up to the same as its inner cells.

use crate::model::Cell;
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind};
use crate::rules::shared::{Ends, EqualTotals};

const KIND: Kind = Kind { name: "double-arrow", noun: "double arrow" };

impl Clues {
    pub(crate) fn double_arrow(&mut self, path: &[Cell]) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        let (ends, inner) = Ends::split(&path);
        if inner.is_empty() {
            return Err(self.fault(KIND, &path, "has no cell between its ends"));
        }
        let groups = vec![ends.to_vec(), inner];
        self.add(KIND, Ends::drawing(path), EqualTotals { groups, describe })
    }
}

fn describe(_: &Check<'_>, group: usize, _: &[usize]) -> String {
    if group == 0 { "at its ends" } else { "between them" }.into()
}
