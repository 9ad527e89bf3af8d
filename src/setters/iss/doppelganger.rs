//! Every row, column and box holds 0 and lacks one other digit, which an extra cell holds.
//!
//! No two units of a kind lack the same digit, and nor do the units that meet at a 0.

use crate::model::{Cell, UnitKind};
use crate::rules::{Added, Clues};

pub(super) fn add(clues: &mut Clues) -> Added {
    let layout = clues.layout().clone();
    let side = layout.size() - 1;
    let is_fit = |zero: &Cell| {
        layout.starts_at_zero()
            && [layout.rows(), layout.columns()] == [side; 2]
            && layout.find(*zero).is_some()
    };
    let zero = layout.extra_named("DGZ").filter(is_fit);
    let zero =
        zero.ok_or("`Doppelganger` needs a square grid with the digits from 0 to its side")?;
    clues.candidates(zero, &[0])?;
    let mut lacking_at = vec![Vec::new(); layout.area()];
    for (kind, group) in [(UnitKind::Row, "DGC"), (UnitKind::Column, "DGR"), (UnitKind::Box, "DGB")]
    {
        let Some(group) = layout.extra_group(group) else { continue };
        let (mut units, mut lacking) =
            (layout.units().iter().filter(|unit| unit.kind == kind), vec![zero]);
        for lacked in group.cells().map(|cell| layout.position(cell)) {
            let Some(unit) = units.next() else {
                clues.candidates(lacked, &[0])?;
                continue;
            };
            let cells = unit.cells.iter().map(|&cell| layout.position(cell));
            clues.killer_cage(&cells.chain([lacked]).collect::<Vec<_>>(), None)?;
            unit.cells.iter().for_each(|&cell| lacking_at[cell].push(lacked));
            lacking.push(lacked);
        }
        clues.killer_cage(&lacking, None)?;
    }
    let not_zero: Vec<_> = (1..=side as i64).collect();
    for (cell, lacking) in lacking_at.iter().enumerate() {
        let is_other = clues.option(|it| it.candidates(layout.position(cell), &not_zero))?;
        let differ = clues.option(|it| it.killer_cage(lacking, None))?;
        clues.choice(vec![is_other, differ])?;
    }
    Ok(())
}
