//! Cut wherever it enters another box or region, a line has one total in every piece.

use crate::model::Cell;
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind};
use crate::rules::shared::EqualTotals;

const KIND: Kind = Kind { name: "region-sum-line", noun: "region sum line" };

impl Clues {
    /// Cells that are in no region are left out.
    pub(crate) fn region_sum_line(&mut self, path: &[Cell]) -> Result<(), String> {
        let (path, regions) = (self.place(KIND.noun, path)?, self.regions(KIND)?);
        let with_region = |&cell| Some((cell, regions.iter().position(|it| it.contains(&cell))?));
        let cells: Vec<_> = path.iter().filter_map(with_region).collect();
        let pieces = cells.chunk_by(|a, b| a.1 == b.1);
        let groups = pieces.map(|piece| piece.iter().map(|&(cell, _)| cell).collect()).collect();
        self.add_line(KIND, path, EqualTotals { groups, describe })
    }
}

fn describe(check: &Check<'_>, _: usize, cells: &[usize]) -> String {
    format!("in its piece from {}", check.place(cells[0]))
}
