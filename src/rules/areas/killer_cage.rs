//! No digit repeats in a cage, and its digits add up to its total if it has one.

use crate::model::constraint::{Constraint, all_digits};
use crate::model::{Cell, Layout, Unit, UnitKind};
use crate::rules::check::Check;
use crate::rules::clue::Meaning;
use crate::rules::clues::TOTALS;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::RuleType;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "killer-cage",
    noun: "cage",
    meaning: "The digits add up to the total, if there is one. None repeats: that is a `repeat` \
              in a `cage`.",
    forms: &["CELLS", "TOTAL: CELLS"],
    read: |all, it| all.killer_cage(&it.cells()?, it.number()?.filter(|&total| total != 0)),
    conventions: &[
        Convention {
            look: ClueLook::Cage,
            value: ValueSource::Shown,
            names: "killer",
            phrases: &["cage sum", "digit cage different sum given"],
            words: "small clue corner ifgiven sum norepeat some together when if left",
            remarks: &["sum may given|show", "not sum may", "some not sum", "region"],
            unless: &["sum|add|total ? to digit in|of * cell"],
            says: "Digits in a cage do not repeat, and sum to its small clue if given.",
            is_universal: true,
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Cage,
            phrases: &[
                "cage norepeat",
                "cage range",
                "cage norepeat diagonal or",
                "cage norepeat diagonal or main",
            ],
            words: "same once row column box region",
            says: "Digits in a cage do not repeat.",
            ..Convention::PLAIN
        },
        Convention {
            look: ClueLook::Cage,
            value: ValueSource::Said(""),
            phrases: &["cage sum #"],
            words: "norepeat",
            ..Convention::PLAIN
        },
    ],
};

#[derive(Debug)]
struct KillerCage {
    unit: Unit,
    total: Option<i32>,
    /// With an extra cell it is not a unit, which only the grid has.
    is_in_grid: bool,
}

impl Clues {
    pub(crate) fn killer_cage(&mut self, cells: &[Cell], total: Option<i64>) -> Added {
        let cells = self.different_cells(&RULE, &self.place(RULE.noun, cells)?)?;
        let total = total.map(|n| self.number(&RULE, &cells, ("total", n), TOTALS)).transpose()?;
        let is_in_grid = cells.iter().all(|&cell| cell < self.layout.area());
        self.cages += usize::from(is_in_grid);
        let stated = RULE.area(&cells).value(total.map(|it| it.to_string()).unwrap_or_default());
        let unit = Unit { kind: UnitKind::Cage, number: self.cages, cells };
        self.add(stated, KillerCage { unit, total, is_in_grid })
    }
}

impl Meaning for KillerCage {
    fn check(&self, check: &mut Check<'_>) {
        if !self.is_in_grid && check.repeats(&self.unit.cells) {
            return;
        }
        let (cells, Some(total)) = (&self.unit.cells, self.total) else { return };
        let (present, blanks) = (check.total(cells), check.blanks_in(cells));
        let unused = all_digits(check.size()) & !check.digits_in(cells);
        if check.can_total(unused, blanks, total - present) {
            return;
        }
        let fault = match blanks {
            0 => format!("totals {present}, not {total}"),
            _ if blanks == cells.len() => format!("cannot total {total} without a repeat"),
            1 => format!("has {present} so far, and no digit in its blank can make that {total}"),
            _ => format!("has {present} so far, and its {blanks} blanks cannot make that {total}"),
        };
        check.broken(cells, format_args!("{fault}"));
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let total = self.total.map(|total| Constraint::total(layout, &self.unit.cells, total));
        total
            .into_iter()
            .chain((!self.is_in_grid).then(|| Constraint::different(&self.unit.cells)))
            .collect()
    }

    fn unit(&self) -> Option<&Unit> {
        self.is_in_grid.then_some(&self.unit)
    }
}
