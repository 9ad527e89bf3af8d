//! Any `m` cells running along a line leave different remainders when divided by `m`.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Cycle;

const KIND: Kind = Kind { name: "modular-line", noun: "modular line" };

impl Clues {
    pub(crate) fn modular_line(&mut self, path: &[Cell], modulus: i64) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        let modulus = self.digit(KIND, &path, ("modulus", modulus))?;
        let same_class = Relation::new(self.size(), |a, b| a % modulus == b % modulus);
        let demand = format!("every {modulus} cells along it must differ modulo {modulus}");
        let classes = usize::from(modulus);
        self.add_line(KIND, path.clone(), Cycle { path, classes, same_class, demand })
    }
}
