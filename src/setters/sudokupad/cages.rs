//! Which cages are rules. One that only shows a number is a mark, and may mean anything.

use serde_json::Value;

use super::frame::PadFrame;
use super::metadata::{self, Metadata};
use crate::model::{Cell, Colour, Mark};
use crate::rules::{Clues, Diagonal, LayoutPlan};
use crate::setters::colour;
use crate::setters::json::{Object, field, integer, list, text};
use crate::setters::unread::{UnreadList, quoted};

#[derive(Default)]
pub(super) struct PadCages {
    diagonals: Vec<Diagonal>,
    extra_regions: Vec<Vec<Cell>>,
    has_disjoint_groups: bool,
    killers: Vec<(Vec<Cell>, Option<i64>)>,
    sums: Vec<(Vec<Cell>, i64)>,
}

impl PadCages {
    pub(super) fn read(
        object: &Object,
        frame: &PadFrame,
        metadata: &Metadata,
        unread: &mut UnreadList,
    ) -> Result<Self, String> {
        let mut cages = Self::default();
        for cage in list(object, "cages")?.iter().filter(|it| metadata::in_cage(it).is_none()) {
            let cage = cage.as_object().ok_or("one of the `cages` is not an object")?;
            let Some(cells) = field(cage, "cells") else { continue };
            let shown = field(cage, "value");
            if shown
                .is_some_and(|it| ["FOW", "FOGLIGHT"].contains(&text(it).to_uppercase().as_str()))
            {
                continue;
            }
            let Some(cells) = frame.cage(cells)? else {
                unread.clue("a cage in the margin");
                continue;
            };
            let (is_unique, sum) =
                (cage.get("unique").and_then(Value::as_bool), field(cage, "sum"));
            let is_hidden =
                field(cage, "hidden").is_some() || cage.get("style") == Some(&Value::Null);
            let total = sum.or(shown).and_then(integer);
            if let Some(other) = sum.or(shown).filter(|it| total.is_none() && *it != "?") {
                unread.clue(format!("value {} in `cages`", quoted(&text(other))));
            }
            let is_unseen = cage.get("outlineC").and_then(colour::read) == Some(Colour::WHITE);
            match (is_unique, total) {
                _ if cells.is_empty() => {}
                // It only puts a number in a corner.
                (None, Some(_)) if is_unseen => unread.clue(format!("the number at {}", cells[0])),
                (Some(true), None) if is_hidden => cages.add_group(cells, frame.size),
                (Some(true), total) => cages.killers.push((cells, total.filter(|&it| it != 0))),
                (Some(false), Some(total)) if sum.is_some() => cages.sums.push((cells, total)),
                (None, total) if !is_hidden && (sum.is_none() || metadata.rules.is_some()) => {
                    let text = total.map(|it| it.to_string()).unwrap_or_default();
                    unread.marks.push(Mark::Cage { cells, text })
                }
                (None, Some(total)) if sum.is_some() => cages.sums.push((cells, total)),
                (_, None) if is_hidden => {}
                _ => unread.clue(format!("the cage at {}", cells[0])),
            }
        }
        cages.has_disjoint_groups = metadata.has("disjoint");
        Ok(cages)
    }

    /// Hidden cages stand for diagonals, disjoint groups and extra regions.
    fn add_group(&mut self, mut cells: Vec<Cell>, size: usize) {
        cells.sort_unstable();
        let runs = |column: &dyn Fn(usize) -> usize| {
            cells.iter().copied().eq((0..size).map(|row| Cell::new(row, column(row))))
        };
        let is_line = |part: fn(Cell) -> usize| cells.iter().all(|&it| part(it) == part(cells[0]));
        if runs(&|row| row) {
            self.diagonals.push(Diagonal::Falling);
        } else if runs(&|row| size - 1 - row) {
            self.diagonals.push(Diagonal::Rising);
        } else if !is_line(Cell::row) && !is_line(Cell::column) {
            self.extra_regions.push(cells);
        }
    }

    pub(super) fn add_units(&self, plan: &mut LayoutPlan) -> Result<(), String> {
        self.diagonals.iter().for_each(|&diagonal| plan.diagonal(diagonal));
        let mut disjoint = plan.clone();
        let mut others: Vec<&Vec<Cell>> = self.extra_regions.iter().collect();
        if disjoint.disjoint_groups().is_ok() {
            let (before, layout) = (plan.clone().finish(), disjoint.clone().finish());
            let groups = layout.units().iter().filter(|unit| !before.units().contains(unit));
            let cells = |cells: &[usize]| cells.iter().map(|&it| layout.position(it)).collect();
            let groups: Vec<Vec<Cell>> = groups.map(|unit| cells(&unit.cells)).collect();
            if self.has_disjoint_groups || groups.iter().all(|group| others.contains(&group)) {
                others.retain(|cells| !groups.contains(cells));
                *plan = disjoint;
            }
        }
        others.into_iter().try_for_each(|cells| plan.extra_region(cells))
    }

    pub(super) fn add_clues(&self, clues: &mut Clues) -> Result<(), String> {
        self.killers.iter().try_for_each(|(cells, total)| clues.killer_cage(cells, *total))?;
        self.sums.iter().try_for_each(|(cells, total)| clues.sum(cells, *total))
    }
}
