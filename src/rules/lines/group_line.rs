//! A line runs through some groups of digits, always in the same order.

use crate::model::Cell;
use crate::model::constraint::{Relation, only};
use crate::rules::registry::RuleType;
use crate::rules::shared::Cycle;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "group-line",
    noun: "group line",
    meaning: "With k groups of digits, any k cells running hold one from each. A parity line is \
              `1 3 5 7 9 / 2 4 6 8`.",
    forms: &["GROUPS: LINE"],
    read: |all, it| all.group_line(&it.line()?, &it.groups()?),
    conventions: &[],
};

impl Clues {
    pub(crate) fn group_line(&mut self, path: &[Cell], groups: &[Vec<i64>]) -> Added {
        let path = self.place(RULE.noun, path)?;
        let (groups, text) = self.digit_groups(&RULE, &path, groups)?;
        let group = |digit| groups.iter().position(|group| group & only(digit) != 0);
        let same_class = Relation::new(self.size(), |a, b| group(a) == group(b));
        let (classes, digits) = (groups.len(), groups.iter().sum());
        let demand = format!("every {classes} cells along it must hold one from each of {text}");
        self.add(RULE.line(&path).value(text), Cycle { path, classes, digits, same_class, demand })
    }
}
