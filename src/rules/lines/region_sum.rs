//! Cut wherever it enters another box or region, a line has one total in every piece.

use crate::model::Cell;
use crate::rules::check::Check;
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::EqualTotals;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "region-sum-line",
    noun: "region sum line",
    meaning: "Cut wherever it enters another box (or region, if there are no boxes), every piece \
              has one total.",
    forms: &["LINE"],
    read: |all, it| all.region_sum_line(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        reading: ClueReading::Boxes,
        colour: "blue",
        names: "regionsum",
        phrases: &[
            "line|regionsum same sum box|region",
            "line|regionsum box|region divide segment",
            "regionsum same sum",
            "line same sum box border divide",
        ],
        words: "box region boxsize border divide segment same sum visit n particular \
            individual single separately small time new smaller own",
        remarks: &[
            "different may",
            "differ may between",
            "different may between",
            "segment same sum",
            "segment sum",
            "box same sum",
            "separately count",
            "separately sum",
            "if box repeat|multiple|reenter|re",
            "n determined|deduced solver",
            "mayrepeat ifallowed other",
            "differ may",
            "if enter|reenter box",
            "start new segment",
            "sum line may different|differ between",
        ],
        unless: &[
            "same|equal for|on|across|in|between all|every|both|different ? line",
            "same|equal for|on|across each ? line",
            "all ? line have|share same|equal",
        ],
        says: "Box borders divide each COLOUR line into segments with the same sum.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    /// Cells that are in no region are left out.
    pub(crate) fn region_sum_line(&mut self, path: &[Cell]) -> Added {
        let (path, regions) = (self.place(RULE.noun, path)?, self.regions(&RULE)?);
        let with_region = |&cell| Some((cell, regions.iter().position(|it| it.contains(&cell))?));
        let cells: Vec<_> = path.iter().filter_map(with_region).collect();
        let pieces = cells.chunk_by(|a, b| a.1 == b.1);
        let groups = pieces.map(|piece| piece.iter().map(|&(cell, _)| cell).collect()).collect();
        self.add(RULE.line(&path), EqualTotals { groups, describe })
    }
}

fn describe(check: &Check<'_>, _: usize, cells: &[usize]) -> String {
    format!("in its piece from {}", check.place(cells[0]))
}
