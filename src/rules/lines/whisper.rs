//! Each step along a line changes the digit by at least a gap.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::{Pairwise, steps};

const KIND: Kind = Kind { name: "whisper", noun: "whisper line" };

impl Clues {
    /// The usual gap is half the size, rounded up.
    pub(crate) fn whisper(&mut self, path: &[Cell], gap: Option<i64>) -> Result<(), String> {
        let (path, size) = (self.place(KIND.noun, path)?, self.size());
        let gap = gap.unwrap_or(size.div_ceil(2) as i64);
        let gap = self.number(KIND, &path, ("gap", gap), 0..=size as i64)?;
        let apart = Relation::new(size, |a, b| i32::from(a.abs_diff(b)) >= gap);
        let demand = format!("neighbours on it must differ by at least {gap}");
        let meaning = Pairwise::clue(steps(&path), apart, demand);
        self.add_line(KIND, path, meaning)
    }
}
