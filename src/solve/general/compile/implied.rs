//! Sums that follow from others. Whole units have a known total, so taking away the cages that
//! lie mostly inside them leaves an equation on the few cells that stick in or out.

use std::collections::BTreeSet;

use super::sums::{Equation, least_total};
use crate::model::{Layout, Unit, UnitKind};
use crate::solve::general::network::bits;
use crate::solve::{Budget, OutOfTime};

/// Bounds the time and memory that a large board may spend here.
const MOST_EQUATIONS: usize = 1_000;
/// Equations on more cells cost more time than they save.
const MOST_CELLS: usize = 4;

pub(super) fn equations(
    layout: &Layout,
    stated: &[Equation],
    budget: &Budget,
) -> Result<Vec<Equation>, OutOfTime> {
    let plain = |equation: &&Equation| equation.terms.iter().all(|&(_, weight)| weight == 1);
    let cages: Vec<_> = stated.iter().filter(plain).collect();
    let mut implied = BTreeSet::new();
    if cages.is_empty() {
        return Ok(Vec::new());
    }
    for region in regions(layout, &cages) {
        budget.check()?;
        if implied.len() == MOST_EQUATIONS {
            break;
        }
        let mut weights = vec![0; layout.area()];
        region.iter().flat_map(|unit| &unit.cells).for_each(|&cell| weights[cell] += 1);
        let whole = region.len() as i64 * least_total(layout.size());
        let mut total = whole;
        for cage in &cages {
            let inside = cage.terms.iter().filter(|&&(cell, _)| weights[cell as usize] > 0).count();
            if 2 * inside > cage.terms.len() {
                cage.terms.iter().for_each(|&(cell, _)| weights[cell as usize] -= 1);
                total -= cage.total;
            }
        }
        if total != whole && weights.iter().filter(|&&weight| weight != 0).count() <= MOST_CELLS {
            let equation = Equation::of_weights((0..).zip(weights), total);
            implied.extend((!stated.contains(&equation)).then_some(equation));
        }
    }
    Ok(implied.into_iter().collect())
}

/// Full units alone, runs of rows or of columns, and boxes or regions that cages join together.
fn regions<'a>(layout: &'a Layout, cages: &[&Equation]) -> Vec<Vec<&'a Unit>> {
    let full = || layout.units().iter().filter(|unit| unit.cells.len() == layout.size());
    let mut regions: Vec<_> = full().map(|unit| vec![unit]).collect();
    if layout.area() > layout.size().pow(2) {
        return regions;
    }
    for kind in [UnitKind::Row, UnitKind::Column, UnitKind::Box, UnitKind::Region] {
        let units: Vec<_> = full().filter(|unit| unit.kind == kind).take(layout.size()).collect();
        if matches!(kind, UnitKind::Row | UnitKind::Column) {
            let runs = (2..=units.len()).flat_map(|length| units.windows(length));
            regions.extend(runs.map(<[_]>::to_vec));
        } else {
            let unions = joined(layout, &units, cages).into_iter();
            regions.extend(unions.map(|set| bits(set).map(|at| units[at]).collect()));
        }
    }
    regions
}

/// Sets of two to four units that hang together by cages.
fn joined(layout: &Layout, units: &[&Unit], cages: &[&Equation]) -> BTreeSet<u32> {
    let mut unit_of = vec![0; layout.area()];
    for (at, unit) in units.iter().enumerate() {
        unit.cells.iter().for_each(|&cell| unit_of[cell] = 1 << at);
    }
    let mut neighbours = vec![0; units.len()];
    for cage in cages {
        let touched = cage.terms.iter().fold(0, |set, &(cell, _)| set | unit_of[cell as usize]);
        bits(touched).for_each(|at| neighbours[at] |= touched);
    }
    let grow = |&set: &u32| {
        let beside = bits(set).fold(0, |all, at| all | neighbours[at]) & !set;
        bits(beside).map(move |at| set | 1 << at)
    };
    let (mut all, mut latest): (BTreeSet<_>, BTreeSet<_>) =
        (BTreeSet::new(), (0..units.len()).map(|at| 1 << at).collect());
    for _ in 2..=4 {
        latest = latest.iter().flat_map(grow).take(4 * MOST_EQUATIONS).collect();
        all.extend(&latest);
    }
    all
}
