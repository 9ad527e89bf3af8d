//! Two lists of cells hold equal digits at equal positions.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::Pairwise;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "clone",
    noun: "clone",
    meaning: "The lists of cells hold equal digits at equal positions.",
    forms: &["CELLS = CELLS"],
    read: |all, it| {
        let lists = it.equal_lists()?;
        lists[1..].iter().try_for_each(|copy| all.clone_of(&lists[0], copy))
    },
    conventions: &[Convention {
        look: ClueLook::Shading,
        reading: ClueReading::Copies,
        colour: "grey",
        names: "clone",
        phrases: &[
            "region|clone same position|arrangement|clone",
            "region clone",
            "clone same position",
        ],
        words: "same position relative exact exactly other 2 both 1 3 4 5 6",
        remarks: &["same position"],
        says: "Shaded regions that have the same shape are clones, with the same digits in \
            the same positions.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn clone_of(&mut self, cells: &[Cell], copy: &[Cell]) -> Added {
        let (cells, copy) = (self.place(RULE.noun, cells)?, self.place(RULE.noun, copy)?);
        if cells.len() != copy.len() {
            let fault = format!("has halves of {} and {} cells", cells.len(), copy.len());
            return Err(self.fault(&RULE, &cells, &fault));
        }
        let pairs = cells.iter().zip(&copy).map(|(&a, &b)| [a, b]).collect();
        let equal = Relation::new(self.size(), |a, b| a == b);
        let stated = RULE.area(&[&cells[..], &copy].concat()).lists(vec![cells, copy]);
        self.add(stated, Pairwise::clue(pairs, equal, "matching cells must be equal"))
    }
}
