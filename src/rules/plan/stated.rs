//! The rules that add units to a layout, for a drawing or a rules text that states them.

use super::{Diagonal, LayoutPlan};
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(in crate::rules) static RULES: &[&RuleType] = &[&DIAGONAL, &EXTRA_REGION, &WINDOKU, &DISJOINT];

static DIAGONAL: RuleType = RuleType {
    name: "diagonal",
    noun: "diagonal",
    meaning: "No digit repeats on the diagonal that starts with the first cell, or on both.",
    forms: &["both", "CELLS"],
    read: |all, it| {
        let is_both = it.place == "both";
        let falls = is_both || it.cells()?[0].column() == 0;
        all.add_units(|plan| {
            plan.has_diagonals().then_some(()).ok_or("the grid has no diagonals")?;
            let wanted = [(Diagonal::Falling, falls), (Diagonal::Rising, is_both || !falls)];
            wanted.into_iter().filter(|it| it.1).for_each(|it| plan.diagonal(it.0));
            Ok(())
        })
    },
    conventions: &[
        Convention {
            look: ClueLook::Diagonal,
            names: "diagonal",
            phrases: &["diagonal norepeat|range|once|different", "diagonal norepeat cage or"],
            words: "norepeat range once either both 2 positive negative set exactly row column box \
            region boxsize",
            says: "Digits do not repeat on a marked diagonal.",
            ..Convention::PLAIN
        },
        Convention {
            reading: ClueReading::Written("both"),
            names: "sudokux",
            phrases: &[
                "both|either|2 diagonal norepeat|range|once",
                "all main|long diagonal norepeat|range|once",
            ],
            words: "main long norepeat range once all",
            ..Convention::PLAIN
        },
    ],
};

static EXTRA_REGION: RuleType = RuleType {
    name: "extra-region",
    noun: "extra region",
    meaning: "No digit repeats in the cells.",
    forms: &["CELLS"],
    read: |all, it| all.add_units(|plan| plan.extra_region(&it.cells()?)),
    conventions: &[
        Convention {
            look: ClueLook::Shading,
            reading: ClueReading::Regions,
            colour: "grey",
            names: "extra",
            phrases: &["region|extra range|norepeat", "shaded range|norepeat"],
            words: "range norepeat once set complete exactly N window 4 square",
            says: "Digits do not repeat in a shaded region.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Line,
            reading: ClueReading::Cells,
            phrases: &["line range|norepeat"],
            words: "once complete set anyorder",
            ..Convention::PLAIN
        },
    ],
};

static WINDOKU: RuleType = RuleType {
    name: "windoku",
    noun: "window",
    meaning: "No digit repeats in a window.",
    forms: &[""],
    read: |all, _| all.add_units(LayoutPlan::windoku),
    conventions: &[Convention {
        names: "windoku",
        phrases: &["windoku norepeat|range"],
        words: "window region all range norepeat once shaded boxsize 4",
        says: "Digits do not repeat in a shaded windoku window.",
        ..Convention::PLAIN
    }],
};

static DISJOINT: RuleType = RuleType {
    name: "disjoint",
    noun: "disjoint group",
    meaning: "No digit repeats at one position of the boxes.",
    forms: &[""],
    read: |all, _| all.add_units(LayoutPlan::disjoint_groups),
    conventions: &[Convention {
        names: "disjoint",
        phrases: &[
            "same position box|region not|norepeat|different",
            "join position box norepeat",
            "all possible position box",
        ],
        words: "set relative different boxsize 2 share twice double may other once all than",
        says: "Cells in the same position in their boxes cannot contain the same digit.",
        ..Convention::PLAIN
    }],
};

impl Clues {
    fn add_units(&mut self, add: impl FnOnce(&mut LayoutPlan) -> Added) -> Added {
        let mut plan = LayoutPlan::of(&self.layout);
        add(&mut plan)?;
        self.layout = plan.finish();
        Ok(())
    }
}
