//! A line reads the same in both directions.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Pairwise;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "palindrome",
    noun: "palindrome",
    meaning: "The line reads the same both ways.",
    forms: &["LINE"],
    read: |all, it| all.palindrome(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        colour: "grey",
        names: "palindrome",
        phrases: &["line|palindrome same bothways", "line palindrome", "line|palindrome read same"],
        words: "read same bothways set tip both either",
        remarks: &["read same"],
        says: "A COLOUR line is a palindrome, and reads the same in both directions.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn palindrome(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let mirrored = path.iter().zip(path.iter().rev()).take(path.len() / 2);
        let pairs = mirrored.map(|(&a, &b)| [a, b]).collect();
        let equal = Relation::new(self.size(), |a, b| a == b);
        self.add(RULE.line(&path), Pairwise::clue(pairs, equal, "it must read the same both ways"))
    }
}
