//! Where the grid lies among a puzzle's cells, which may include a margin for outside clues.

use serde_json::Value;

use crate::model::{Cell, Point, SIZES};
use crate::rules::LayoutPlan;
use crate::setters::json::{self, Object, integer, list};
use crate::setters::unread::UnreadList;

/// A row and a column of the whole picture, from 0.
type PadCell = (i64, i64);

pub(super) struct PadFrame {
    pub size: usize,
    corner: PadCell,
    /// The rows and columns of the whole picture.
    extent: (usize, usize),
    regions: Vec<Vec<PadCell>>,
}

impl PadFrame {
    /// `None` if the grid is not one square.
    pub(super) fn of(object: &Object) -> Result<Option<Self>, String> {
        let rows = list(object, "cells")?;
        let width = |row: &Value| row.as_array().map_or(0, Vec::len);
        let extent = (rows.len(), rows.first().map_or(0, width));
        if let Some(odd) = rows.iter().position(|row| width(row) != extent.1) {
            let (number, count, wanted) = (odd + 1, width(&rows[odd]), extent.1);
            return Err(format!("row {number} of `cells` has {count} cells, not {wanted}"));
        }
        let regions = list(object, "regions")?.iter().map(|cells| spots(cells, "a region"));
        let mut regions = regions.collect::<Result<Vec<_>, _>>()?;
        regions.retain(|cells| !cells.is_empty());
        let is_inside = |&(row, column): &PadCell| {
            (0..extent.0 as i64).contains(&row) && (0..extent.1 as i64).contains(&column)
        };
        if !regions.iter().flatten().all(is_inside) {
            return Err("a region has a cell that is outside the grid".into());
        }
        // The margin may be a region too, and then it is the one with the picture's corner.
        let is_margin = |cells: &Vec<PadCell>| {
            cells.len() > extent.0.max(extent.1)
                && cells
                    .iter()
                    .any(|it| *it == (0, 0) || *it == (extent.0 as i64 - 1, extent.1 as i64 - 1))
        };
        if regions.iter().filter(|it| is_margin(it)).count() == 1 && regions.len() > 1 {
            regions.retain(|cells| !is_margin(cells));
        }
        let span = |part: fn(&PadCell) -> i64| {
            let all = || regions.iter().flatten().map(part);
            all().min().zip(all().max()).map(|(least, most)| (least, (most - least + 1) as usize))
        };
        let (corner, size) = match span(|it| it.0).zip(span(|it| it.1)) {
            Some(((top, rows), (left, columns)))
                if rows == columns && regions.len() == rows && regions[0].len() == rows =>
            {
                ((top, left), rows)
            }
            // Without regions, nothing tells a margin from the grid but that it is drawn on.
            _ if extent.0 == extent.1 && regions.iter().all(|it| it.len() == extent.0) => {
                ((0, 0), extent.0)
            }
            _ => return Ok(None),
        };
        Ok(SIZES.contains(&size).then_some(Self { size, corner, extent, regions }))
    }

    fn cell(&self, (row, column): PadCell) -> Option<Cell> {
        let within = |at: i64, start: i64| {
            usize::try_from(at.checked_sub(start)?).ok().filter(|&at| at < self.size)
        };
        Some(Cell::new(within(row, self.corner.0)?, within(column, self.corner.1)?))
    }

    fn is_inside(&self, index: usize) -> bool {
        self.cell(((index / self.extent.1) as i64, (index % self.extent.1) as i64)).is_some()
    }

    /// Every cell of the picture, with whether it is in the grid, and its centre.
    pub(super) fn cells<'a>(
        &self,
        object: &'a Object,
    ) -> impl Iterator<Item = (bool, Point, &'a Value)> {
        let rows = list(object, "cells").unwrap_or_default();
        let cells = rows.iter().filter_map(Value::as_array).flatten();
        let centre = |at: usize| {
            self.moved((at / self.extent.1) as f64 + 0.5, (at % self.extent.1) as f64 + 0.5)
        };
        cells.enumerate().map(move |(at, cell)| (self.is_inside(at), centre(at), cell))
    }

    /// The cells of a cage, or `None` if one is in the margin.
    pub(super) fn cage(&self, cells: &Value) -> Result<Option<Vec<Cell>>, String> {
        Ok(spots(cells, "a cage")?.into_iter().map(|spot| self.cell(spot)).collect())
    }

    /// The grid's part of a solution for the whole picture. All zeros is the way to store none.
    pub(super) fn solution(&self, stored: &Value) -> Result<Vec<Value>, String> {
        let area = self.extent.0 * self.extent.1;
        let cells = json::solution_cells(stored, self.size, area)?;
        if cells.iter().all(|cell| integer(cell) == Some(0)) {
            return Ok(Vec::new());
        }
        let has_margin = cells.len() == area;
        let inside = cells.into_iter().enumerate().filter(|it| !has_margin || self.is_inside(it.0));
        Ok(inside.map(|(_, cell)| cell).collect())
    }

    pub(super) fn add_regions(
        &self,
        plan: &mut LayoutPlan,
        unread: &mut UnreadList,
    ) -> Result<(), String> {
        let mut labels = vec![None; self.size * self.size];
        for (label, spots) in self.regions.iter().enumerate() {
            for cell in spots.iter().filter_map(|&spot| self.cell(spot)) {
                let before = labels[cell.row() * self.size + cell.column()].replace(label);
                if before.is_some_and(|other| other != label) {
                    unread.clue("regions that overlap");
                    return Ok(());
                }
            }
        }
        plan.regions(&labels)
    }

    /// A place in the picture, as one on the grid.
    pub(super) fn point(&self, place: &Value) -> Option<Point> {
        Some(self.moved(json::length(&place[0])?, json::length(&place[1])?))
    }

    fn moved(&self, row: f64, column: f64) -> Point {
        Point::new(row - self.corner.0 as f64, column - self.corner.1 as f64)
    }
}

fn spots(cells: &Value, owner: &str) -> Result<Vec<PadCell>, String> {
    let spot = |cell: &Value| Some((integer(&cell[0])?, integer(&cell[1])?));
    // The short notation writes an empty list as a list of one empty object.
    let is_cell = |cell: &&Value| cell.as_object().is_none_or(|fields| !fields.is_empty());
    let spots = cells.as_array().and_then(|it| it.iter().filter(is_cell).map(spot).collect());
    spots.ok_or_else(|| format!("{owner} is not a list of cells such as [0, 0]"))
}
