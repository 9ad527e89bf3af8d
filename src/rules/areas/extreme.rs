//! A minimum is smaller, and a maximum larger, than each side neighbour without the same mark.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::clue::distinct;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Pairwise;
use crate::rules::{Added, Clues};

pub(super) static MINIMUM: RuleType = RuleType {
    name: "minimum",
    noun: "minimum",
    meaning: "The cell is smaller than each neighbour without the same mark.",
    forms: &["CELLS"],
    read: |all, it| all.minimum(&it.cells()?),
    conventions: &[Convention {
        look: ClueLook::Shading,
        reading: ClueReading::Together,
        colour: "grey",
        phrases: &["smaller than adjacent|orthogonal|border|touch"],
        words: "adjacent orthogonal border touch unshaded 4 arrow point inward facing",
        says: "A grey cell whose arrows point inward is smaller than its orthogonal \
            neighbours.",
        ..Convention::PLAIN
    }],
};

pub(super) static MAXIMUM: RuleType = RuleType {
    name: "maximum",
    noun: "maximum",
    meaning: "The cell is larger than each neighbour without the same mark.",
    forms: &["CELLS"],
    read: |all, it| all.maximum(&it.cells()?),
    conventions: &[Convention {
        look: ClueLook::Shading,
        reading: ClueReading::Together,
        colour: "grey",
        names: "fortress",
        phrases: &["larger than adjacent|orthogonal|border|touch"],
        words: "adjacent orthogonal border touch unshaded 4 arrow point outward facing",
        says: "A grey cell whose arrows point outward is larger than its orthogonal \
            neighbours.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    /// Takes all the puzzle's minimum cells at once.
    pub(crate) fn minimum(&mut self, marked: &[Cell]) -> Added {
        self.extremes(&MINIMUM, marked, |a, b| a < b, "it must be smaller than its neighbours")
    }

    /// Takes all the puzzle's maximum cells at once.
    pub(crate) fn maximum(&mut self, marked: &[Cell]) -> Added {
        self.extremes(&MAXIMUM, marked, |a, b| a > b, "it must be larger than its neighbours")
    }

    fn extremes(
        &mut self,
        rule: &RuleType,
        marked: &[Cell],
        beats: fn(u8, u8) -> bool,
        demand: &'static str,
    ) -> Added {
        let placed = marked.iter().map(|&cell| Ok(self.place(rule.noun, &[cell])?[0]));
        let marked = distinct(&placed.collect::<Result<Vec<_>, String>>()?);
        let relation = Relation::new(self.size(), beats);
        for &cell in &marked {
            let neighbours = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| self.step(cell, by));
            let plain = neighbours.into_iter().flatten().filter(|n| !marked.contains(n));
            let meaning = Pairwise::clue(plain.map(|n| [cell, n]).collect(), relation, demand);
            self.add(rule.mark(&[cell], ""), meaning)?;
        }
        Ok(())
    }
}
