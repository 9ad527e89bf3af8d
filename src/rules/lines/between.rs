//! A line's inner digits lie strictly between the digits at its ends.

use crate::model::Cell;
use crate::model::constraint::all_digits;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Ends;

const KIND: Kind = Kind { name: "between-line", noun: "between line" };

impl Clues {
    pub(crate) fn between_line(&mut self, path: &[Cell]) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        let (ends, inner) = Ends::split(&path);
        let allowed = |low, high| all_digits(usize::from(high) - 1) & !all_digits(usize::from(low));
        let meaning = Ends { ends, inner, gap: 0, allowed, side: "strictly between" };
        self.add(KIND, Ends::drawing(path), meaning)
    }
}
