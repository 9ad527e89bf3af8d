//! A line's ends differ by at least a gap, and its inner digits lie outside their range.

use crate::model::Cell;
use crate::model::constraint::all_digits;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Ends;

const KIND: Kind = Kind { name: "lockout", noun: "lockout line" };

impl Clues {
    pub(crate) fn lockout(&mut self, path: &[Cell], gap: i64) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        if path.len() < 2 {
            return Err(self.fault(KIND, &path, "has only one cell"));
        }
        let gap = self.number(KIND, &path, ("gap", gap), 0..=self.size() as i64)? as u8;
        let (ends, inner) = Ends::split(&path);
        let allowed = |low, high| all_digits(usize::from(low) - 1) | !all_digits(usize::from(high));
        self.add(KIND, Ends::drawing(path), Ends { ends, inner, gap, allowed, side: "outside" })
    }
}
