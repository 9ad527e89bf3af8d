//! A line reads the same in both directions.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Pairwise;

const KIND: Kind = Kind { name: "palindrome", noun: "palindrome" };

impl Clues {
    pub(crate) fn palindrome(&mut self, path: &[Cell]) -> Result<(), String> {
        let path = self.place(KIND.noun, path)?;
        let mirrored = path.iter().zip(path.iter().rev()).take(path.len() / 2);
        let pairs = mirrored.map(|(&a, &b)| [a, b]).collect();
        let equal = Relation::new(self.size(), |a, b| a == b);
        self.add_line(KIND, path, Pairwise::clue(pairs, equal, "it must read the same both ways"))
    }
}
