//! Cells equally far from a line's middle share one total, which a middle cell holds.

use crate::model::Cell;
use crate::rules::check::Check;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::EqualTotals;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "zipper-line",
    noun: "zipper line",
    meaning: "Cells equally far from the middle share one total, which a middle cell holds.",
    forms: &["LINE"],
    read: |all, it| all.zipper_line(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::Line,
        colour: "lavender",
        names: "zipper",
        phrases: &["line|zipper equidistant middle sum"],
        words: "pair circle dot spot same mayrepeat ifallowed other",
        remarks: &["mayrepeat", "middle dot|circle|spot", "middle sum odd length"],
        says: "Digits an equal distance from the middle of a COLOUR zipper line have the same \
            sum, which is the middle digit.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn zipper_line(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let group = |at: usize| match path.len() - 1 - at {
            mirror if mirror == at => vec![path[at]],
            mirror => vec![path[at], path[mirror]],
        };
        let groups = (0..path.len().div_ceil(2)).map(group).collect();
        self.add(RULE.line(&path), EqualTotals { groups, describe })
    }
}

fn describe(check: &Check<'_>, _: usize, cells: &[usize]) -> String {
    match *cells {
        [a, b] => format!("at {} and {}", check.place(a), check.place(b)),
        _ => "in its middle".into(),
    }
}
