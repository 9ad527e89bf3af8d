//! Any three cells running along a line hold a low, a middle and a high digit.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Cycle;

const KIND: Kind = Kind { name: "entropic-line", noun: "entropic line" };

/// 0 for a low digit, 1 for a middle one and 2 for a high one. Low and high are equally many.
pub(crate) fn band(size: usize, digit: u8) -> u8 {
    let (outer, digit) = ((size + 1) / 3, usize::from(digit));
    u8::from(digit > outer) + u8::from(digit > size - outer)
}

impl Clues {
    pub(crate) fn entropic_line(&mut self, path: &[Cell]) -> Result<(), String> {
        let (path, size) = (self.place(KIND.noun, path)?, self.size());
        let same_class = Relation::new(size, |a, b| band(size, a) == band(size, b));
        let demand = "every 3 cells along it must hold a low, a middle and a high digit".into();
        self.add_line(KIND, path.clone(), Cycle { path, classes: 3, same_class, demand })
    }
}
