//! Digits rise from a thermometer's bulb. On a slow one they may also stay level.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::{Pairwise, steps};

impl Clues {
    pub(crate) fn thermometer(&mut self, path: &[Cell]) -> Result<(), String> {
        let kind = Kind { name: "thermometer", noun: "thermometer" };
        self.rising(kind, path, |a, b| a < b, "digits must rise from the bulb")
    }

    pub(crate) fn slow_thermometer(&mut self, path: &[Cell]) -> Result<(), String> {
        let kind = Kind { name: "slow-thermometer", noun: "slow thermometer" };
        self.rising(kind, path, |a, b| a <= b, "digits must never fall from the bulb")
    }

    fn rising(
        &mut self,
        kind: Kind,
        path: &[Cell],
        ordered: fn(u8, u8) -> bool,
        demand: &'static str,
    ) -> Result<(), String> {
        let path = self.place(kind.noun, path)?;
        let meaning = Pairwise::clue(steps(&path), Relation::new(self.size(), ordered), demand);
        self.add(kind, Drawing::Line { circled: vec![path[0]], path }, meaning)
    }
}
