//! A line's two ends add up to the same as its inner cells.

use crate::model::Cell;
use crate::rules::check::Check;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::registry::RuleType;
use crate::rules::shared::{Ends, EqualTotals};
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "double-arrow",
    noun: "double arrow",
    meaning: "The two ends total the same as the cells between them.",
    forms: &["LINE"],
    read: |all, it| all.double_arrow(&it.line()?),
    conventions: &[Convention {
        look: ClueLook::CircledEnds,
        colour: "grey",
        names: "doublearrow",
        phrases: &["line|doublearrow sum circle|tip"],
        words: "sum same between either both 2 mayrepeat ifallowed other",
        remarks: &["mayrepeat"],
        unless: &["be|is|lie|fall ? between"],
        says: "The digits on a COLOUR line have the same sum as the two circles at its ends.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    pub(crate) fn double_arrow(&mut self, path: &[Cell]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let (ends, inner) = Ends::split(&path);
        if inner.is_empty() {
            return Err(self.fault(&RULE, &path, "has no cell between its ends"));
        }
        let groups = vec![ends.to_vec(), inner];
        self.add(RULE.circled_line(&path, &ends), EqualTotals { groups, describe })
    }
}

fn describe(_: &Check<'_>, group: usize, _: &[usize]) -> String {
    if group == 0 { "at its ends" } else { "between them" }.into()
}
