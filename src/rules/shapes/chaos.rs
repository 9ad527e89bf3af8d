//! The solver must find the regions.

use crate::model::constraint::{Constraint, MAX_SIZE};
use crate::model::{Area, Layout};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::convention::Convention;
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "chaos-construction",
    noun: "chaos construction rule",
    meaning: "The grid divides into connected regions in which no digit repeats. Each has the \
              number's cells, or else as many as the grid's longer side. The extra cells `CC1`, \
              `CC2`… number each cell's region, in order of first appearance.",
    forms: &["", "NUMBER: grid"],
    read: |all, it| it.grid().and_then(|()| all.chaos_construction(it.number()?)),
    conventions: &[Convention {
        names: "chaos",
        phrases: &[
            "divide grid region orthogonal join",
            "region determined|deduced|discovered|located solver",
        ],
        words: "construction N all range once norepeat orthogonal set",
        ..Convention::PLAIN
    }],
};

/// The name of the extra cells that say which region each cell of the grid is in.
pub(crate) const LABELS: &str = "CC";

#[derive(Debug)]
struct Chaos {
    labels: Area,
    size: usize,
}

impl Clues {
    pub(crate) fn chaos_construction(&mut self, size: Option<i64>) -> Added {
        let (labels, digits) = (self.labels(&RULE)?, self.size());
        let size = size.unwrap_or(self.layout.rows().max(self.layout.columns()) as i64);
        let size = self.number(&RULE, &[0], ("region size", size), 1..=digits as i64)? as usize;
        if !labels.count.is_multiple_of(size) || labels.count / size > digits {
            return Err(format!(
                "{} cells do not divide into at most {digits} regions of {size}",
                labels.count
            ));
        }
        self.add_global(RULE.global().value(size), Chaos { labels, size })
    }

    pub(super) fn labels(&self, rule: &RuleType) -> Result<Area, String> {
        let grid = self.layout.grid();
        let is_single = self.layout.cells().count() == grid.count
            && self.layout.rows().max(grid.columns) <= MAX_SIZE;
        let labels = self
            .layout
            .extra_group(LABELS)
            .filter(|it| is_single && Area { first: 0, ..*it } == grid);
        labels.ok_or_else(|| {
            format!("the {} needs a single grid whose regions are to be found", rule.noun)
        })
    }
}

impl Meaning for Chaos {
    fn check(&self, check: &mut Check<'_>) {
        let Self { labels, size } = *self;
        let named = labels.cells().map(|cell| check.digit(cell)).collect::<Option<Vec<_>>>();
        let (Some(named), grid) = (named, check.board.layout.grid()) else { return };
        let mut regions = 0;
        for cell in grid.cells().filter(|&cell| !named[..cell].contains(&named[cell])) {
            regions += 1;
            let region = grid.reach(cell, |other| named[other] == named[cell]);
            let count = named.iter().filter(|&&label| label == named[cell]).count();
            if region.len() != size || count != size || named[cell] != regions {
                let place = check.place(cell);
                return check.broken(
                    &region,
                    format_args!(
                        "needs region {regions} to be one piece of {size} cells from {place}"
                    ),
                );
            }
            if check.repeats(&region) {
                return;
            }
        }
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        vec![Constraint::Regions { labels: self.labels, size: self.size }]
    }
}
