//! The marks between neighbours so far, and the negative rules that wait until all are known.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::negative::{CONSECUTIVE, Negative, RATIO, XV};
use crate::model::{Cell, Rule};
use crate::rules::clue::Stated;
use crate::rules::registry::RuleType;
use crate::rules::shared::{Pairwise, steps};
use crate::rules::{Added, Clues};

#[derive(Default)]
pub(crate) struct EdgeMarks {
    dots: BTreeSet<[usize; 2]>,
    xvs: BTreeSet<[usize; 2]>,
    ratios: BTreeSet<i64>,
    no_consecutive: bool,
    no_ratio: bool,
    no_xv: bool,
}

impl EdgeMarks {
    /// The dots among some rules, which a later non-consecutive rule must respect.
    pub(crate) fn of(rules: &[Arc<dyn Rule>]) -> Self {
        let dots = rules.iter().filter(|rule| Negative::Difference.is_excused_by(rule.name()));
        Self {
            dots: dots.filter_map(|dot| dot.cells().try_into().ok()).collect(),
            ..Self::default()
        }
    }

    pub(super) fn dot(&mut self, [a, b]: [usize; 2], ratio: Option<i64>) {
        self.dots.insert([a.min(b), a.max(b)]);
        self.ratios.extend(ratio);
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
            self.forbid_once(&CONSECUTIVE, &[1], &marks.dots);
        }
        if marks.no_ratio {
            let ratios =
                if marks.ratios.is_empty() { vec![2] } else { Vec::from_iter(marks.ratios) };
            self.forbid_once(&RATIO, &ratios, &marks.dots);
        }
        if marks.no_xv {
            self.forbid_once(&XV, &[5, 10], &marks.xvs);
        }
    }

    /// The cells of a mark on the edge between two side neighbours.
    pub(super) fn edge(&self, rule: &RuleType, [a, b]: [Cell; 2]) -> Result<[usize; 2], String> {
        let cells = self.place(rule.noun, &[a, b])?;
        if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) != 1 {
            let (a, b) = (self.name(a), self.name(b));
            return Err(format!("the {} joins {a} and {b}, which are not neighbours", rule.noun));
        }
        Ok([cells[0], cells[1]])
    }

    pub(super) fn add_mark(
        &mut self,
        mark: Stated,
        holds: impl Fn(i64, i64) -> bool,
        demand: String,
    ) -> Added {
        let meaning = Pairwise::clue(steps(mark.drawn()), self.related(holds), demand);
        self.add(mark, meaning)
    }
}
