//! A minimum is smaller, and a maximum larger, than each side neighbour without the same mark.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::{Kind, distinct};
use crate::rules::shared::Pairwise;

impl Clues {
    /// Takes all the puzzle's minimum cells at once.
    pub(crate) fn minimum(&mut self, marked: &[Cell]) -> Result<(), String> {
        let kind = Kind { name: "minimum", noun: "minimum" };
        self.extremes(kind, marked, |a, b| a < b, "it must be smaller than its neighbours")
    }

    /// Takes all the puzzle's maximum cells at once.
    pub(crate) fn maximum(&mut self, marked: &[Cell]) -> Result<(), String> {
        let kind = Kind { name: "maximum", noun: "maximum" };
        self.extremes(kind, marked, |a, b| a > b, "it must be larger than its neighbours")
    }

    fn extremes(
        &mut self,
        kind: Kind,
        marked: &[Cell],
        beats: fn(u8, u8) -> bool,
        demand: &'static str,
    ) -> Result<(), String> {
        let placed = marked.iter().map(|&cell| Ok(self.place(kind.noun, &[cell])?[0]));
        let marked = distinct(&placed.collect::<Result<Vec<_>, String>>()?);
        let relation = Relation::new(self.size(), beats);
        for &cell in &marked {
            let neighbours = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| self.step(cell, by));
            let plain = neighbours.into_iter().flatten().filter(|n| !marked.contains(n));
            let meaning = Pairwise::clue(plain.map(|n| [cell, n]).collect(), relation, demand);
            self.add(kind, Drawing::Mark { cells: vec![cell], text: String::new() }, meaning)?;
        }
        Ok(())
    }
}
