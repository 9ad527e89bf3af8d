//! Every rule, by name.

use super::convention::Convention;
use super::written::WrittenClue;
use super::{Added, Clues, areas, general, lines, outside, pairs, plan, shapes};
use crate::partial_build::{Module, require};

/// A kind of rule.
#[derive(Debug)]
pub(crate) struct RuleType {
    /// What findings and the puzzle file call it.
    pub name: &'static str,
    /// What a sentence calls one of its clues.
    pub noun: &'static str,
    /// Its row in the manual.
    #[cfg_attr(not(test), allow(dead_code))]
    pub meaning: &'static str,
    /// How a puzzle file writes a clue, with words in capitals for the parts that vary. The empty
    /// form is its name under `rules`. The last form can state any clue, and exports use it.
    pub forms: &'static [&'static str],
    pub read: fn(&mut Clues, &mut WrittenClue) -> Added,
    /// How setters draw and word it. A rule with none is only ever read from data.
    pub conventions: &'static [Convention],
}

/// The manual's sections.
pub(crate) static GROUPS: [(&str, &[&RuleType]); 6] = [
    ("Cells and areas", areas::RULES),
    ("Pairs of cells", pairs::RULES),
    ("Lines", lines::RULES),
    ("Outside clues", outside::RULES),
    ("Shapes that the solver finds", shapes::RULES),
    ("Rules of your own", general::RULES),
];

pub(crate) fn all() -> impl Iterator<Item = &'static RuleType> + Clone {
    let groups = if require(Module::Medium).is_ok() { &GROUPS[..] } else { &[] };
    groups.iter().flat_map(|group| group.1).copied()
}

/// Every convention with its rule, including the rules that add units to a layout.
pub(crate) fn conventions() -> impl Iterator<Item = (&'static RuleType, &'static Convention)> {
    let rules = all().chain(plan::stated::RULES.iter().copied());
    rules.flat_map(|rule| rule.conventions.iter().map(move |it| (rule, it)))
}

pub(crate) fn named(name: &str) -> Option<&'static RuleType> {
    all().find(|rule| rule.name == name)
}

impl RuleType {
    /// Whether its name alone, under `rules`, adds it.
    pub(crate) fn is_switch(&self) -> bool {
        self.forms[0].is_empty()
    }
}
