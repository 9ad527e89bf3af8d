//! Which cells exist, and the units that they form.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::{Cell, Unit, UnitKind};

/// The numbers of digits that a puzzle may have.
pub(crate) const SIZES: RangeInclusive<usize> = 4..=25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    pub rows: usize,
    pub columns: usize,
}

impl BoxShape {
    pub(crate) const CLASSIC: Self = Self { rows: 3, columns: 3 };

    /// The squarest wide box: 2x3 for 6, 3x4 for 12. A prime size has none.
    pub(crate) fn usual(size: usize) -> Option<Self> {
        if !SIZES.contains(&size) {
            return None;
        }
        let rows = (2..=size.isqrt()).rev().find(|&rows| size.is_multiple_of(rows))?;
        Some(Self { rows, columns: size / rows })
    }

    pub(crate) fn size(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// A rectangle of cells, some of which may be holes, and the units over them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    size: usize,
    rows: usize,
    columns: usize,
    holes: Vec<bool>,
    units: Vec<Unit>,
    plain_boxes: Option<BoxShape>,
}

impl Layout {
    /// Rows, columns and boxes. The shape's size must be one of [`SIZES`].
    pub(crate) fn boxed(shape: BoxShape) -> Arc<Self> {
        const SIDES: usize = *SIZES.end() / 2 + 1;
        static BUILT: [[OnceLock<Arc<Layout>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        let build = || {
            let size = shape.size();
            let mut units = lines(size);
            units.extend(boxes(shape));
            let layout = Self::new(size, size, size, vec![false; size * size], units);
            Arc::new(Self { plain_boxes: Some(shape), ..layout })
        };
        match BUILT.get(shape.rows).and_then(|built| built.get(shape.columns)) {
            Some(slot) => slot.get_or_init(build).clone(),
            None => build(),
        }
    }

    /// Any other layout. `holes` has an entry for each cell of the rectangle.
    pub(crate) fn new(
        size: usize,
        rows: usize,
        columns: usize,
        holes: Vec<bool>,
        units: Vec<Unit>,
    ) -> Self {
        Self { size, rows, columns, holes, units, plain_boxes: None }
    }

    /// The number of digits.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// The length of a list of values for this layout, holes included.
    pub(crate) fn area(&self) -> usize {
        self.rows * self.columns
    }

    /// Whether a cell lies outside every grid. A hole's value is always blank.
    pub(crate) fn is_hole(&self, cell: usize) -> bool {
        self.holes[cell]
    }

    /// Every cell that is not a hole, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.area()).filter(|&cell| !self.holes[cell])
    }

    pub(crate) fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The box shape, if the units are one grid's rows, columns and boxes and nothing more.
    pub(crate) fn plain_boxes(&self) -> Option<BoxShape> {
        self.plain_boxes
    }

    /// Values on one line: `.` blank, `A` for 10 onward, `?` out of range and `#` a hole.
    pub(crate) fn spell(&self, values: &[u8]) -> String {
        const SPELLING: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";
        let letter = |(&value, &is_hole): (&u8, &bool)| match SPELLING.get(usize::from(value)) {
            _ if is_hole => '#',
            Some(&letter) => char::from(letter),
            None => '?',
        };
        values.iter().zip(&self.holes).map(letter).collect()
    }

    /// Whether a grid on another layout can be an answer to a puzzle on this one.
    pub(crate) fn accept_answer_on(&self, other: &Self) -> Result<(), String> {
        if (self.size, self.columns, &self.holes) == (other.size, other.columns, &other.holes) {
            return Ok(());
        }
        let sides = |layout: &Self| format!("{}x{}", layout.rows, layout.columns);
        Err(format!(
            "the answer is {}, which does not fit the {} puzzle",
            sides(other),
            sides(self)
        ))
    }

    pub(crate) fn position(&self, cell: usize) -> Cell {
        Cell::new(cell / self.columns, cell % self.columns)
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.columns + cell.column()
    }
}

/// The rows, then the columns, of a square grid.
fn lines(size: usize) -> Vec<Unit> {
    let unit = |kind, index: usize, first, step| Unit {
        kind,
        number: index + 1,
        cells: (0..size).map(|along| first + along * step).collect(),
    };
    let rows = (0..size).map(|row| unit(UnitKind::Row, row, row * size, 1));
    let columns = (0..size).map(|column| unit(UnitKind::Column, column, column, size));
    rows.chain(columns).collect()
}

/// The boxes of a square grid, in reading order.
fn boxes(shape: BoxShape) -> impl Iterator<Item = Unit> {
    let size = shape.size();
    (0..size).map(move |index| {
        let (top, left) = (index / shape.rows * shape.rows, index % shape.rows * shape.columns);
        let cell = |at| (top + at / shape.columns) * size + left + at % shape.columns;
        Unit { kind: UnitKind::Box, number: index + 1, cells: (0..size).map(cell).collect() }
    })
}
