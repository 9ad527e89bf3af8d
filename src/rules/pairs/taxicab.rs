//! No digit is as many side steps from its like as it says.

use crate::model::Layout;
use crate::model::constraint::{Constraint, Relation};
use crate::rules::Clues;
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::registry::RuleType;

pub(super) static RULE: RuleType = RuleType {
    name: "anti-taxicab",
    noun: "anti-taxicab rule",
    meaning: "Two cells that hold a digit x are never exactly x steps apart, counting steps \
              between neighbours.",
    forms: &[""],
    read: |all, it| it.grid().map(|()| all.anti_taxicab()),
    conventions: &[],
};

#[derive(Debug)]
struct Taxicab;

impl Clues {
    pub(crate) fn anti_taxicab(&mut self) {
        self.add_once(RULE.global(), Taxicab);
    }
}

/// The later cells that are some steps from a cell.
fn later(layout: &Layout, cell: usize, steps: i32) -> impl Iterator<Item = usize> {
    let steps = steps as isize;
    let around = (1 - steps..=steps).map(move |right| (steps - right.abs(), right));
    around.filter_map(move |by| layout.grid().step(cell, by)).filter(|&it| !layout.is_hole(it))
}

impl Meaning for Taxicab {
    fn check(&self, check: &mut Check<'_>) {
        let layout = check.board.layout;
        for cell in layout.cells() {
            let Some(digit) = check.digit(cell) else { continue };
            let steps = check.number_of(digit);
            for other in later(layout, cell, steps) {
                if check.digit(other) == Some(digit) {
                    let (a, b) = (check.held(cell), check.held(other));
                    check.broken(
                        &[cell, other],
                        format_args!("is broken by {a} and {b}, at a distance of {steps}"),
                    );
                }
            }
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let apart = |digit: u8| {
            let from =
                |cell| later(layout, cell, layout.number_of(digit)).map(move |it| [cell, it]);
            let relation = Relation::new(layout.size(), |a, b| a != digit || b != digit);
            Constraint::Pairs { pairs: layout.cells().flat_map(from).collect(), relation }
        };
        (1..=layout.size() as u8).map(apart).collect()
    }
}
