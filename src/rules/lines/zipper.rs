//! Cells equally far from a line's middle share one total, which a middle cell holds.

use crate::model::Cell;
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind};
use crate::rules::shared::EqualTotals;

const KIND: Kind = Kind { name: "zipper-line", noun: "zipper line" };

impl Clues {
    pub(crate) fn zipper_line(&mut self, path: &[Cell]) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        let group = |at: usize| match path.len() - 1 - at {
            mirror if mirror == at => vec![path[at]],
            mirror => vec![path[at], path[mirror]],
        };
        let groups = (0..path.len().div_ceil(2)).map(group).collect();
        self.add_line(KIND, path, EqualTotals { groups, describe })
    }
}

fn describe(check: &Check<'_>, _: usize, cells: &[usize]) -> String {
    match *cells {
        [a, b] => format!("at {} and {}", check.place(a), check.place(b)),
        _ => "in its middle".into(),
    }
}
