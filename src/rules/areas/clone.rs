//! Two lists of cells hold equal digits at equal positions.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::model::rule::Drawing;
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Pairwise;

const KIND: Kind = Kind { name: "clone", noun: "clone" };

impl Clues {
    pub(crate) fn clone_of(&mut self, cells: &[Cell], copy: &[Cell]) -> Result<(), String> {
        let (cells, copy) = (self.place(KIND.noun, cells)?, self.place(KIND.noun, copy)?);
        if cells.len() != copy.len() {
            let fault = format!("has halves of {} and {} cells", cells.len(), copy.len());
            return Err(self.fault(KIND, &cells, &fault));
        }
        let pairs = cells.iter().zip(&copy).map(|(&a, &b)| [a, b]).collect();
        let equal = Relation::new(self.size(), |a, b| a == b);
        let drawing = Drawing::Area { cells: [cells, copy].concat(), text: String::new() };
        self.add(KIND, drawing, Pairwise::clue(pairs, equal, "matching cells must be equal"))
    }
}
