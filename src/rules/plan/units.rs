//! The units that a plan can gain: boxes, regions, diagonals, windows and disjoint groups.

use std::collections::BTreeMap;

use super::{Diagonal, LayoutPlan, rectangle, regions};
use crate::model::{BoxShape, Cell, Unit, UnitKind};
use crate::rules::Clues;
use crate::rules::clue::distinct;

const MOST_EXTRA_REGIONS: usize = 1_000;

impl LayoutPlan {
    pub(crate) fn without_boxes(mut self) -> Self {
        self.units.retain(|unit| unit.kind != UnitKind::Box);
        self
    }

    /// Divides every grid into boxes.
    pub(crate) fn boxes(&mut self, shape: BoxShape) -> Result<(), String> {
        let size = self.frame.size();
        if shape.rows.checked_mul(shape.columns) != Some(size) {
            return Err(format!("boxes of {shape} do not hold {size} digits"));
        }
        self.small_boxes(shape)
    }

    /// Boxes that may have fewer cells than there are digits.
    pub(crate) fn small_boxes(&mut self, shape: BoxShape) -> Result<(), String> {
        let (size, (rows, columns)) = (self.frame.size(), self.sides());
        if shape.rows.checked_mul(shape.columns).is_none_or(|cells| cells > size) {
            return Err(format!("boxes of {shape} do not hold {size} digits"));
        }
        if !rows.is_multiple_of(shape.rows) || !columns.is_multiple_of(shape.columns) {
            return Err(format!("boxes of {shape} do not fill a {rows}x{columns} grid"));
        }
        // A box of one row or column says nothing new.
        if shape.rows > 1 && shape.columns > 1 {
            self.add_all(UnitKind::Box, self.box_cells(shape));
        }
        Ok(())
    }

    /// Jigsaw regions, from a label for each cell of the area; `None` is in no region.
    pub(crate) fn regions(&mut self, labels: &[Option<usize>]) -> Result<(), String> {
        self.regions_of_at_least(self.frame.size(), labels)
    }

    /// Regions that may have fewer cells than there are digits.
    pub(crate) fn small_regions(&mut self, labels: &[Option<usize>]) -> Result<(), String> {
        self.regions_of_at_least(1, labels)
    }

    fn regions_of_at_least(
        &mut self,
        least: usize,
        labels: &[Option<usize>],
    ) -> Result<(), String> {
        let (frame, size) = (self.frame.clone(), self.frame.size());
        if labels.len() != frame.area() {
            return Err(format!("the regions cover {} cells, not {}", labels.len(), frame.area()));
        }
        let mut by_label = BTreeMap::<usize, Vec<usize>>::new();
        for cell in frame.cells() {
            if let Some(label) = labels[cell] {
                by_label.entry(label).or_default().push(cell);
            }
        }
        let mut regions: Vec<_> = by_label.into_values().collect();
        regions.sort_unstable();
        if let Some(odd) = regions.iter().find(|cells| !(least..=size).contains(&cells.len())) {
            let (first, count) = (frame.position(odd[0]), odd.len());
            let cells = if count == 1 { "cell" } else { "cells" };
            return Err(format!("the region at {first} has {count} {cells}, not {size}"));
        }
        let boxed = self.has(UnitKind::Box);
        match self.shapes().find(|&shape| self.box_cells(shape) == regions) {
            Some(shape) if !boxed && shape.rows > 1 && shape.columns > 1 => {
                return self.boxes(shape);
            }
            Some(_) if !boxed && self.has(UnitKind::Row) && self.has(UnitKind::Column) => {}
            Some(_) if regions.iter().all(|cells| self.has_unit(UnitKind::Box, cells)) => {}
            _ => self.add_all(UnitKind::Region, regions),
        }
        Ok(())
    }

    /// Whether a grid is square, with a diagonal that can hold different digits.
    pub(crate) fn has_diagonals(&self) -> bool {
        let (rows, columns) = self.sides();
        rows == columns && rows <= self.frame.size()
    }

    /// One diagonal of every grid, if it [has any](Self::has_diagonals).
    pub(crate) fn diagonal(&mut self, diagonal: Diagonal) {
        if !self.has_diagonals() {
            return;
        }
        let size = self.sides().0;
        for (grid, origin) in self.origins.clone().into_iter().enumerate() {
            let cell = |row| {
                let column = if diagonal == Diagonal::Falling { row } else { size - 1 - row };
                self.frame.index(Cell::new(origin.row() + row, origin.column() + column))
            };
            let cells: Vec<_> = (0..size).map(cell).collect();
            if !self.has_unit(UnitKind::Diagonal, &cells) {
                let number = 2 * grid + diagonal as usize + 1;
                self.units.push(Unit { kind: UnitKind::Diagonal, number, cells });
            }
        }
    }

    /// The windows of every grid: square extra regions, one cell apart.
    pub(crate) fn windoku(&mut self) -> Result<(), String> {
        let size = self.frame.size();
        let unfit = || format!("windoku needs a size of 4, 9, 16 or 25, not {size}");
        self.add_all(UnitKind::ExtraRegion, self.windows().ok_or_else(unfit)?);
        Ok(())
    }

    pub(crate) fn extra_region(&mut self, cells: &[Cell]) -> Result<(), String> {
        let placed = distinct(&Clues::new(self.frame.clone()).place("extra region", cells)?);
        let (first, count, size) = (cells[0], placed.len(), self.frame.size());
        if placed.iter().any(|&cell| cell >= self.frame.area()) {
            return Err(format!("the extra region at {first} has a cell outside the grid"));
        }
        if count > size {
            return Err(format!(
                "the extra region at {first} has {count} cells, but there are only {size} digits"
            ));
        }
        if self.count(UnitKind::ExtraRegion) >= MOST_EXTRA_REGIONS {
            return Err(format!("there are more than {MOST_EXTRA_REGIONS} extra regions"));
        }
        self.add_all(UnitKind::ExtraRegion, vec![placed]);
        Ok(())
    }

    /// In every grid, the cells at one position in their boxes or regions, which must be there.
    pub(crate) fn disjoint_groups(&mut self) -> Result<(), String> {
        let size = self.frame.size();
        let mut groups = Vec::new();
        for &origin in &self.origins {
            let grid = rectangle(self.frame.columns(), origin, (0, 0), self.sides());
            let mut regions = regions(&self.units);
            regions.retain(|cells| cells.iter().all(|cell| grid.binary_search(cell).is_ok()));
            let group = |at: usize| distinct(&regions.iter().map(|r| r[at]).collect::<Vec<_>>());
            let is_even = regions.iter().all(|cells| cells.len() == regions[0].len());
            if !(1..=size).contains(&regions.len()) || !is_even {
                return Err("disjoint groups need a grid divided into boxes or regions".into());
            }
            groups.extend((0..regions[0].len()).map(group));
        }
        self.add_all(UnitKind::DisjointGroup, groups);
        Ok(())
    }

    pub(crate) fn windows(&self) -> Option<Vec<Vec<usize>>> {
        let side = self.frame.size().isqrt();
        let starts: Vec<_> = (0..side - 1).map(|window| 1 + window * (side + 1)).collect();
        (side * side == self.frame.size() && self.sides() == (side * side, side * side))
            .then(|| self.tiles(&starts, &starts, (side, side)))
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = BoxShape> + use<> {
        let size = self.frame.size();
        let (height, width) = self.sides();
        let heights = (1..=size).filter(move |&rows| {
            size.is_multiple_of(rows)
                && height.is_multiple_of(rows)
                && width.is_multiple_of(size / rows)
        });
        heights.map(move |rows| BoxShape { rows, columns: size / rows })
    }

    fn box_cells(&self, BoxShape { rows, columns }: BoxShape) -> Vec<Vec<usize>> {
        let starts = |side, step| (0..side).step_by(step).collect::<Vec<_>>();
        let (height, width) = self.sides();
        self.tiles(&starts(height, rows), &starts(width, columns), (rows, columns))
    }

    /// Rectangles at these offsets in every grid, each once and in reading order.
    fn tiles(&self, tops: &[usize], lefts: &[usize], shape: (usize, usize)) -> Vec<Vec<usize>> {
        let mut tiles = Vec::new();
        for &origin in &self.origins {
            for &top in tops {
                let tile = |&left| rectangle(self.frame.columns(), origin, (top, left), shape);
                tiles.extend(lefts.iter().map(tile));
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    fn add_all(&mut self, kind: UnitKind, groups: Vec<Vec<usize>>) {
        for cells in groups {
            if !self.has_unit(kind, &cells) {
                self.units.push(Unit { kind, number: self.count(kind) + 1, cells });
            }
        }
    }
}
