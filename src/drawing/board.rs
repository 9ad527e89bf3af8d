//! Where a point lies among the cells.

use crate::model::{Cell, Layout, Point, UnitKind};

/// How far from a cell's centre, an edge or a corner a mark may be and still count as there.
pub(super) const NEAR: f64 = 0.16;
/// A line's point may be anywhere in a cell that is at least this far from its edges.
const CLEAR_OF_EDGE: f64 = 0.04;

#[derive(Clone, Copy)]
pub(super) struct BoardLines<'a>(pub &'a Layout);

fn off_line(at: f64) -> f64 {
    (at - at.round()).abs()
}

impl BoardLines<'_> {
    pub(super) fn cell_at(self, point: Point) -> Option<Cell> {
        let within = |at: f64, end: usize| (0.0..end as f64).contains(&at).then_some(at as usize);
        let cell =
            Cell::new(within(point.row, self.0.rows())?, within(point.column, self.0.columns())?);
        self.0.find(cell).map(|_| cell)
    }

    pub(super) fn centred(self, point: Point) -> Option<Cell> {
        self.cell_at(point).filter(|&cell| Point::centre_of(cell).distance(point) <= NEAR)
    }

    /// The two cells whose shared edge has the point in its middle, in reading order.
    pub(super) fn edge(self, point: Point) -> Option<[Cell; 2]> {
        [(0.0, 0.5), (0.5, 0.0)].into_iter().find_map(|(down, right)| {
            let side = |by: f64| Point::new(point.row + by * down, point.column + by * right);
            Some([self.centred(side(-1.0))?, self.centred(side(1.0))?])
        })
    }

    /// The top left of the four cells that meet within `reach` of the point.
    pub(super) fn corner(self, point: Point, reach: f64) -> Option<Cell> {
        let corner = Point::new(point.row.round(), point.column.round());
        self.cell_at(corner).filter(|_| corner.distance(point) <= reach)?;
        self.cell_at(Point::new(corner.row - 0.5, corner.column - 0.5))
    }

    /// The cells that a line runs through, if it goes from cell to cell as a king does.
    pub(super) fn path(self, points: &[Point]) -> Option<Vec<Cell>> {
        let mut path: Vec<Cell> = Vec::new();
        for (at, &point) in points.iter().enumerate() {
            if off_line(point.row).min(off_line(point.column)) < CLEAR_OF_EDGE {
                // A point on an edge only steers a line that goes on.
                (at > 0 && at + 1 < points.len()).then_some(())?;
                continue;
            }
            let to = self.cell_at(point)?;
            let Some(&from) = path.last() else {
                path.push(to);
                continue;
            };
            let down = to.row() as isize - from.row() as isize;
            let right = to.column() as isize - from.column() as isize;
            (down == 0 || right == 0 || down.abs() == right.abs()).then_some(())?;
            for step in 1..=down.abs().max(right.abs()) {
                let row = from.row().checked_add_signed(step * down.signum())?;
                path.push(Cell::new(row, from.column().checked_add_signed(step * right.signum())?));
            }
        }
        (path.len() > 1).then_some(path)
    }

    /// The cells of a line from corner to corner, from the top. It may stop `short` of them.
    pub(super) fn diagonal(self, points: &[Point], short: f64) -> Option<Vec<Cell>> {
        let (size, side) = (self.0.rows(), self.0.rows() as f64);
        let reaches = |row: f64| points.iter().any(|it| (it.row - row).abs() <= short);
        (size == self.0.columns() && reaches(0.0) && reaches(side)).then_some(())?;
        if points.iter().all(|it| (it.row - it.column).abs() <= NEAR) {
            return Some((0..size).map(|row| Cell::new(row, row)).collect());
        }
        let rises = points.iter().all(|it| (it.row + it.column - side).abs() <= NEAR);
        rises.then(|| (0..size).map(|row| Cell::new(row, size - 1 - row)).collect())
    }

    /// Whether a line keeps to the lines between cells and, if so, whether only to borders.
    pub(super) fn along_grid_lines(self, points: &[Point]) -> Option<bool> {
        const ON_LINE: f64 = 0.06;
        let longest = self.0.rows().max(self.0.columns()) as f64 + 2.0;
        let mut is_border = true;
        for step in points.windows(2) {
            let (from, to) = (step[0], step[1]);
            let keeps = |a: f64, b: f64| off_line(a) <= ON_LINE && (a - b).abs() <= ON_LINE;
            let length = from.distance(to).round();
            let is_straight = keeps(from.row, to.row) || keeps(from.column, to.column);
            (is_straight && length <= longest).then_some(())?;
            for at in 0..length as usize {
                let part = |a: f64, b: f64| a + (b - a) * (at as f64 + 0.5) / length;
                let middle = Point::new(part(from.row, to.row), part(from.column, to.column));
                is_border &=
                    self.edge(middle).is_none_or(|[a, b]| self.region(a) != self.region(b));
            }
        }
        Some(is_border)
    }

    /// Which box or region holds a cell.
    pub(super) fn region(self, cell: Cell) -> Option<usize> {
        self.0.units().iter().position(|unit| {
            matches!(unit.kind, UnitKind::Box | UnitKind::Region)
                && unit.cells.contains(&self.0.index(cell))
        })
    }

    /// The side and the line that a point stands beside, as a puzzle file writes them.
    pub(super) fn beside(self, point: Point) -> Option<(String, Cell)> {
        let (rows, columns) = (self.0.rows() as f64, self.0.columns() as f64);
        let nearest =
            Point::new(point.row.clamp(0.5, rows - 0.5), point.column.clamp(0.5, columns - 0.5));
        let cell =
            self.centred(nearest).filter(|_| (0.5..1.5).contains(&nearest.distance(point)))?;
        let (down, right) = (point.row - nearest.row, point.column - nearest.column);
        let side = match (down.abs() <= NEAR, right.abs() <= NEAR) {
            (true, _) if right < 0.0 => format!("left r{}", cell.row() + 1),
            (true, _) => format!("right r{}", cell.row() + 1),
            (_, true) if down < 0.0 => format!("top c{}", cell.column() + 1),
            (_, true) => format!("bottom c{}", cell.column() + 1),
            _ => return None,
        };
        Some((side, cell))
    }

    /// "at r4c7" or "beside r1c3"
    pub(super) fn place(self, point: Point) -> String {
        let within = |at: f64, end: usize| (at as usize).min(end - 1);
        let cell =
            Cell::new(within(point.row, self.0.rows()), within(point.column, self.0.columns()));
        format!("{} {cell}", if self.cell_at(point).is_some() { "at" } else { "beside" })
    }
}
