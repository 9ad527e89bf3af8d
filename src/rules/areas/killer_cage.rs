//! No digit repeats in a cage, and its digits add up to its total if it has one.

use std::fmt;

use crate::model::constraint::{Constraint, all_digits};
use crate::model::rule::Drawing;
use crate::model::{Cell, Layout, Unit, UnitKind};
use crate::rules::Clues;
use crate::rules::clue::{Check, Kind, Meaning};
use crate::rules::clues::TOTALS;
use crate::rules::shared::can_total;

const KIND: Kind = Kind { name: "killer-cage", noun: "cage" };

struct Cage {
    unit: Unit,
    total: Option<i32>,
}

/// Without the cage's number, which only says where it was listed.
impl fmt::Debug for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (&self.unit.cells, self.total).fmt(f)
    }
}

impl Clues {
    pub(crate) fn killer_cage(&mut self, cells: &[Cell], total: Option<i64>) -> Result<(), String> {
        let cells = self.different_cells(KIND, &self.place(KIND.noun, cells)?)?;
        let total = total.map(|n| self.number(KIND, &cells, ("total", n), TOTALS)).transpose()?;
        self.cages += 1;
        let unit = Unit { kind: UnitKind::Cage, number: self.cages, cells: cells.clone() };
        let text = total.map(|total| total.to_string()).unwrap_or_default();
        self.add(KIND, Drawing::Area { cells, text }, Cage { unit, total })
    }
}

impl Meaning for Cage {
    fn check(&self, check: &mut Check<'_>) {
        let (cells, Some(total)) = (&self.unit.cells, self.total) else { return };
        let (present, blanks) = (check.total(cells), check.blanks_in(cells));
        let unused = all_digits(check.size()) & !check.digits_in(cells);
        if can_total(unused, blanks, total - present) {
            return;
        }
        let fault = match blanks {
            0 => format!("totals {present}, not {total}"),
            _ if present == 0 => format!("cannot total {total} without a repeat"),
            1 => format!("has {present} so far, and no digit in its blank can make that {total}"),
            _ => format!("has {present} so far, and its {blanks} blanks cannot make that {total}"),
        };
        check.broken(cells, format_args!("{fault}"));
    }

    fn constraints(&self, _: &Layout) -> Vec<Constraint> {
        self.total.map(|total| Constraint::total(&self.unit.cells, total)).into_iter().collect()
    }

    fn unit(&self) -> Option<&Unit> {
        Some(&self.unit)
    }
}
