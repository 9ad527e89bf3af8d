//! Building a layout: grids, then boxes or regions, then further units.

pub(super) mod stated;
mod units;

use std::sync::Arc;

use super::LABELS;
use super::notation::quoted;
use crate::model::{Cell, Layout, SIZES, Unit, UnitKind};

/// The most rows or columns that overlapping grids may span.
const LONGEST_SIDE: usize = 100;
const MOST_GRIDS: usize = 64;
const MOST_EXTRA_CELLS: usize = 1_000;

/// The top-left cells of a samurai's five grids.
pub(crate) const SAMURAI: [Cell; 5] =
    [Cell::new(0, 0), Cell::new(0, 12), Cell::new(6, 6), Cell::new(12, 0), Cell::new(12, 12)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diagonal {
    /// From top left to bottom right: diagonal 1.
    Falling,
    /// From bottom left to top right: diagonal 2.
    Rising,
}

/// A layout in the making. Adding a unit that it already has changes nothing.
#[derive(Clone, Debug)]
pub(crate) struct LayoutPlan {
    /// The cells, with no units.
    frame: Arc<Layout>,
    pub origins: Vec<Cell>,
    units: Vec<Unit>,
}

impl LayoutPlan {
    /// One grid with rows and columns alone.
    pub(crate) fn latin(size: usize) -> Result<Self, String> {
        Self::overlapping(size, &[Cell::new(0, 0)])
    }

    /// Grids with these top-left cells, and their rows and columns.
    pub(crate) fn overlapping(size: usize, origins: &[Cell]) -> Result<Self, String> {
        if !SIZES.contains(&size) {
            return Err(format!(
                "the size is {size}, outside {} to {}",
                SIZES.start(),
                SIZES.end()
            ));
        }
        if !(1..=MOST_GRIDS).contains(&origins.len()) {
            return Err(format!("there are {} grids, outside 1 to {MOST_GRIDS}", origins.len()));
        }
        let (mut rows, mut columns) = (0, 0);
        for origin in origins {
            if origin.row().max(origin.column()) > LONGEST_SIDE - size {
                return Err(format!("the grid at {origin} ends past row or column {LONGEST_SIDE}"));
            }
            (rows, columns) = (rows.max(origin.row() + size), columns.max(origin.column() + size));
        }
        let mut origins = origins.to_vec();
        origins.sort_unstable();
        origins.dedup();

        let mut holes = vec![true; rows * columns];
        let mut units = Vec::new();
        for (kind, shape) in [(UnitKind::Row, (1, size)), (UnitKind::Column, (size, 1))] {
            for (&origin, along) in origins.iter().flat_map(|o| (0..size).map(move |i| (o, i))) {
                let (offset, before) = match kind {
                    UnitKind::Row => ((along, 0), origin.row()),
                    _ => ((0, along), origin.column()),
                };
                let cells = rectangle(columns, origin, offset, shape);
                cells.iter().for_each(|&cell| holes[cell] = false);
                let unit = Unit { kind, number: before + along + 1, cells };
                if !units.contains(&unit) {
                    units.push(unit);
                }
            }
        }
        let frame = Arc::new(Layout::new(size, rows, columns, holes, Vec::new()));
        Ok(Self { frame, origins, units })
    }

    /// One grid of any shape, with no units.
    pub(crate) fn rectangle(rows: usize, columns: usize, size: usize) -> Result<Self, String> {
        let most = *SIZES.end();
        if !(1..=most).contains(&size) {
            return Err(format!("there are {size} digits, outside 1 to {most}"));
        }
        if [rows, columns].iter().any(|side| !(1..=most).contains(side)) {
            return Err(format!("the grid is {rows}x{columns}, but a side has 1 to {most} cells"));
        }
        let frame = Layout::new(size, rows, columns, vec![false; rows * columns], Vec::new());
        Ok(Self { frame: Arc::new(frame), origins: vec![Cell::new(0, 0)], units: Vec::new() })
    }

    pub(crate) fn start_at_zero(&mut self) {
        Arc::make_mut(&mut self.frame).start_at_zero();
    }

    /// The rows and columns of a [`rectangle`](Self::rectangle).
    pub(crate) fn lines(&mut self) -> Result<(), String> {
        type LineOf = fn(Cell) -> usize;
        let frame = self.frame.clone();
        let lines: [(_, _, LineOf); 2] = [
            (UnitKind::Row, frame.rows(), Cell::row),
            (UnitKind::Column, frame.columns(), Cell::column),
        ];
        for (kind, count, line_of) in lines {
            for line in 0..count {
                let cells: Vec<_> =
                    frame.cells().filter(|&it| line_of(frame.position(it)) == line).collect();
                let unit = Unit { kind, number: line + 1, cells };
                let (length, size) = (unit.cells.len(), frame.size());
                if length > size {
                    return Err(format!(
                        "{unit} has {length} cells, but there are only {size} digits"
                    ));
                }
                self.units.push(unit);
            }
        }
        Ok(())
    }

    /// Adds a group of cells beside the grid, in rows of `columns`.
    pub(crate) fn extra_cells(
        &mut self,
        name: &str,
        count: usize,
        columns: usize,
    ) -> Result<(), String> {
        if count == 0 || !(1..=MOST_EXTRA_CELLS).contains(&columns) {
            return Err(format!("the extra cells {} have no shape", quoted(name)));
        }
        if name.is_empty() || !name.bytes().all(|letter| letter.is_ascii_uppercase()) {
            return Err(format!("extra cells are named in capital letters, not {}", quoted(name)));
        }
        if self.frame.extra_group(name).is_some() {
            return Err(format!("two groups of extra cells are named {}", quoted(name)));
        }
        if count > MOST_EXTRA_CELLS - self.frame.extra_cells() {
            return Err(format!("there are more than {MOST_EXTRA_CELLS} extra cells"));
        }
        Arc::make_mut(&mut self.frame).add_extra_cells(name, count, columns);
        Ok(())
    }

    /// Adds the extra cells that number each cell's region, before any others.
    pub(crate) fn labels(&mut self) -> Result<(), String> {
        self.extra_cells(LABELS, self.frame.area(), self.frame.columns())
    }

    /// The units that a layout already has, to add to.
    pub(crate) fn of(layout: &Layout) -> Self {
        let (size, columns) = (layout.size(), layout.columns());
        let starts = |kind| {
            let mut starts = vec![false; layout.area()];
            for unit in layout.units().iter().filter(|unit| unit.kind == kind) {
                starts[unit.cells[0]] = true;
            }
            move |cell: usize| starts.get(cell) == Some(&true)
        };
        let (starts_row, starts_column) = (starts(UnitKind::Row), starts(UnitKind::Column));
        let is_origin = |&cell: &usize| {
            (0..size).all(|along| starts_row(cell + along * columns) && starts_column(cell + along))
        };
        let mut origins: Vec<_> =
            layout.cells().filter(is_origin).map(|cell| layout.position(cell)).collect();
        if origins.len() < 2 {
            origins = vec![Cell::new(0, 0)];
        }
        Self {
            frame: Arc::new(layout.with_units(Vec::new())),
            origins,
            units: layout.units().to_vec(),
        }
    }

    /// The layout, which is [`Layout::boxed`] if it has rows, columns and boxes alone.
    pub(crate) fn finish(self) -> Arc<Layout> {
        let (frame, size) = (&self.frame, self.frame.size());
        let is_usual = SIZES.contains(&size)
            && (frame.rows(), frame.columns()) == (size, size)
            && !frame.starts_at_zero()
            && frame.extra_cells() == 0;
        let mut plain = self.shapes().filter(|_| is_usual).map(Layout::boxed);
        plain
            .find(|it| it.units() == self.units)
            .unwrap_or_else(|| Arc::new(frame.with_units(self.units)))
    }

    /// The rows and columns of each grid.
    fn sides(&self) -> (usize, usize) {
        match self.origins[..] {
            [origin] => (self.frame.rows() - origin.row(), self.frame.columns() - origin.column()),
            _ => (self.frame.size(), self.frame.size()),
        }
    }

    pub(super) fn has(&self, kind: UnitKind) -> bool {
        self.count(kind) > 0
    }

    pub(super) fn count(&self, kind: UnitKind) -> usize {
        self.units.iter().filter(|unit| unit.kind == kind).count()
    }

    pub(super) fn has_unit(&self, kind: UnitKind, cells: &[usize]) -> bool {
        self.units.iter().any(|unit| unit.kind == kind && unit.cells == cells)
    }
}

/// The cells of each box or, if there are no boxes, of each jigsaw region, in reading order.
pub(super) fn regions(units: &[Unit]) -> Vec<&[usize]> {
    let boxed = units.iter().any(|unit| unit.kind == UnitKind::Box);
    let kind = if boxed { UnitKind::Box } else { UnitKind::Region };
    units.iter().filter(|unit| unit.kind == kind).map(|unit| &unit.cells[..]).collect()
}

/// The cells of a rectangle within a grid, on a board of `width` columns.
fn rectangle(
    width: usize,
    origin: Cell,
    (top, left): (usize, usize),
    (rows, columns): (usize, usize),
) -> Vec<usize> {
    let first = (origin.row() + top) * width + origin.column() + left;
    (0..rows * columns).map(|at| first + at / columns * width + at % columns).collect()
}
