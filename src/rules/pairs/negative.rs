//! Side neighbours with no mark between them must not be related as a mark would say.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::dots::{BLACK, WHITE, in_ratio};
use crate::model::Rule;
use crate::model::constraint::{Digits, Relation, each_digit, only};
use crate::rules::Clues;
use crate::rules::clue::Kind;
use crate::rules::shared::Pairwise;

const CONSECUTIVE: Kind = Kind { name: "non-consecutive", noun: "non-consecutive rule" };
const RATIO: Kind = Kind { name: "negative-ratio", noun: "negative ratio rule" };
const XV: Kind = Kind { name: "negative-xv", noun: "negative XV rule" };

/// The marks so far, and the negative rules that wait until all marks are known.
#[derive(Default)]
pub(crate) struct Marks {
    dots: BTreeSet<[usize; 2]>,
    xvs: BTreeSet<[usize; 2]>,
    ratios: Digits,
    no_consecutive: bool,
    no_ratio: bool,
    no_xv: bool,
}

impl Marks {
    /// The dots among some rules, which a later non-consecutive rule must respect.
    pub(crate) fn of(rules: &[Arc<dyn Rule>]) -> Self {
        let dots = rules.iter().filter(|rule| [WHITE.name, BLACK.name].contains(&rule.name()));
        Self {
            dots: dots.filter_map(|dot| dot.cells().try_into().ok()).collect(),
            ..Self::default()
        }
    }

    pub(super) fn dot(&mut self, [a, b]: [usize; 2], ratio: Option<u8>) {
        self.dots.insert([a.min(b), a.max(b)]);
        self.ratios |= ratio.map_or(0, only);
    }

    pub(super) fn xv(&mut self, [a, b]: [usize; 2]) {
        self.xvs.insert([a.min(b), a.max(b)]);
    }
}

impl Clues {
    /// Neighbours do not differ by 1, unless a dot of either colour joins them.
    pub(crate) fn non_consecutive(&mut self) {
        self.marks.no_consecutive = true;
    }

    /// Neighbours do not differ by 1, even across a dot.
    pub(crate) fn strictly_non_consecutive(&mut self) {
        self.forbid_consecutive(&BTreeSet::new());
    }

    /// Neighbours with no dot are in none of the black dots' ratios, or not in 1:2 if there is none.
    pub(crate) fn negative_ratio(&mut self) {
        self.marks.no_ratio = true;
    }

    /// Neighbours with no X or V total neither 5 nor 10.
    pub(crate) fn negative_xv(&mut self) {
        self.marks.no_xv = true;
    }

    pub(crate) fn add_negative_rules(&mut self) {
        let marks = std::mem::take(&mut self.marks);
        if marks.no_consecutive {
            self.forbid_consecutive(&marks.dots);
        }
        if marks.no_ratio {
            let ratios = if marks.ratios == 0 { only(2) } else { marks.ratios };
            let names: Vec<_> = each_digit(ratios).map(|ratio| format!("1:{ratio}")).collect();
            let demand =
                format!("neighbours with no dot must not be in ratio {}", names.join(" or "));
            let related = |a, b| each_digit(ratios).any(|ratio| in_ratio(a, b, ratio));
            self.forbid(RATIO, &marks.dots, related, demand);
        }
        if marks.no_xv {
            let demand = "neighbours with no X or V must not total 5 or 10".into();
            self.forbid(XV, &marks.xvs, |a, b| a + b == 5 || a + b == 10, demand);
        }
    }

    fn forbid_consecutive(&mut self, dots: &BTreeSet<[usize; 2]>) {
        let which = if dots.is_empty() { "neighbours" } else { "neighbours with no dot" };
        let demand = format!("{which} must not differ by 1");
        self.forbid(CONSECUTIVE, dots, |a, b| a.abs_diff(b) == 1, demand);
    }

    fn forbid(
        &mut self,
        kind: Kind,
        marked: &BTreeSet<[usize; 2]>,
        related: impl Fn(u8, u8) -> bool,
        demand: String,
    ) {
        let mut pairs = self.pairs_apart(&[(0, 1), (1, 0)]);
        pairs.retain(|pair| !marked.contains(pair));
        let unrelated = Relation::new(self.size(), |a, b| !related(a, b));
        self.add_global(kind, Pairwise::global(pairs, unrelated, demand));
    }
}
