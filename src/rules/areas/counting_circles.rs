//! A digit in a circle says how many of the circles hold that digit.

use crate::model::constraint::{Constraint, Fact, NO, YES, each_digit, only};
use crate::model::{Cell, Layout, UnitKind};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};
use crate::rules::convention::{ClueLook, ClueReading, Convention};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "counting-circles",
    noun: "set of counting circles",
    meaning: "A digit in a circle says how many of the circles hold that digit.",
    forms: &["CELLS"],
    read: |all, it| all.counting_circles(&it.cells()?),
    conventions: &[Convention {
        look: ClueLook::Circle,
        reading: ClueReading::Together,
        colour: "blue",
        phrases: &["circle count show", "circle count time"],
        words: "exactly time sum same say",
        says: "A digit in a COLOUR circle shows how many of these circles contain that digit.",
        ..Convention::PLAIN
    }],
};

#[derive(Debug)]
struct CountingCircles {
    cells: Vec<usize>,
}

impl Clues {
    pub(crate) fn counting_circles(&mut self, cells: &[Cell]) -> Added {
        let cells = sorted(&self.place(RULE.noun, cells)?);
        self.add(RULE.area(&cells), CountingCircles { cells })
    }
}

impl Meaning for CountingCircles {
    fn sees_dead_ends(&self) -> bool {
        false
    }

    fn check(&self, check: &mut Check<'_>) {
        let blanks = check.blanks_in(&self.cells);
        for digit in each_digit(check.digits_in(&self.cells)) {
            let holders: Vec<_> =
                self.cells.iter().copied().filter(|&it| check.digit(it) == Some(digit)).collect();
            let (found, wanted) = (holders.len(), check.number_of(digit) as usize);
            if !(found..=found + blanks).contains(&wanted) {
                let fault =
                    format!("has {found} of the digit {}, not {wanted}", check.symbol(digit));
                return check.broken(&holders, format_args!("{fault}"));
            }
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let (length, size, below_one) = (self.cells.len(), layout.size(), layout.number_of(0));
        let is_used = |digit| Fact::Has { cells: self.cells.clone(), digits: only(digit) };
        let number = move |digit: u8| (i32::from(digit) + below_one) as u64;
        // The state is how many more circles must hold the digit.
        let count =
            |counted: u8| {
                Constraint::tally(vec![is_used(counted)], &self.cells, move |at, left, digit| {
                    match at {
                        0 => Some(if digit == YES { number(counted) } else { 0 }),
                        _ => left
                            .checked_sub((digit == counted).into())
                            .filter(|&it| at < length || it == 0),
                    }
                })
            };
        // The digits that are used account for every circle.
        let all = Constraint::tally(
            (1..=size as u8).map(is_used).collect(),
            &[],
            move |at, sum, value| {
                let sum = sum + if value == YES { number(at as u8 + 1) } else { 0 };
                (at + 1 < size || sum == length as u64).then_some(sum)
            },
        );
        let kinds = [UnitKind::Row, UnitKind::Column, UnitKind::Box, UnitKind::Region];
        let by_units = |digit| kinds.map(|kind| self.count_by_units(layout, kind, digit));
        let implied = (1..=size as u8).flat_map(by_units).flatten();
        (1..=size as u8).map(count).chain([all]).chain(implied).collect()
    }
}

impl CountingCircles {
    /// The same count of one digit, by the units of one kind, each of which has it once at most.
    /// That rules out far more where circles are many.
    fn count_by_units(&self, layout: &Layout, kind: UnitKind, digit: u8) -> Option<Constraint> {
        let has = |cells| Fact::Has { cells, digits: only(digit) };
        // With each fact, the value that means a circle has the digit.
        let (mut facts, mut counted, mut covered) =
            (vec![has(self.cells.clone())], vec![YES], Vec::new());
        for unit in layout.units().iter().filter(|unit| unit.kind == kind) {
            let (circled, bare): (Vec<usize>, Vec<usize>) =
                unit.cells.iter().partition(|it| self.cells.contains(it));
            covered.extend_from_slice(&circled);
            let is_mostly_circled = unit.cells.len() == layout.size() && bare.len() < circled.len();
            if !circled.is_empty() {
                facts.push(has(if is_mostly_circled { bare } else { circled }));
                counted.push(if is_mostly_circled { NO } else { YES });
            }
        }
        let covered = sorted(&covered);
        let wanted = layout.number_of(digit) as u64;
        (covered == self.cells && covered.len() > layout.size()).then(|| {
            Constraint::tally(facts, &[], move |at, left, value| match at {
                0 => Some(if value == YES { wanted } else { 0 }),
                _ => left
                    .checked_sub((value == counted[at]).into())
                    .filter(|&it| at + 1 < counted.len() || it == 0),
            })
        })
    }
}
