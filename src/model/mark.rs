//! What is drawn on a board, before anything is known of what it means.

use super::Cell;

/// A place, counted in cells from the grid's top left corner. The centre of r1c1 is 0.5, 0.5.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub row: f64,
    pub column: f64,
}

impl Point {
    pub(crate) const fn new(row: f64, column: f64) -> Self {
        Self { row, column }
    }

    pub(crate) fn centre_of(cell: Cell) -> Self {
        Self::new(cell.row() as f64 + 0.5, cell.column() as f64 + 0.5)
    }

    /// The middle of some points, of which there must be one.
    pub(crate) fn among(points: &[Self]) -> Self {
        let mean =
            |part: fn(&Self) -> f64| points.iter().map(part).sum::<f64>() / points.len() as f64;
        Self::new(mean(|it| it.row), mean(|it| it.column))
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        (self.row - other.row).hypot(self.column - other.column)
    }
}

/// Red, green and blue, as they show on white paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub [u8; 3]);

impl Colour {
    pub(crate) const WHITE: Self = Self([255; 3]);
    pub(crate) const BLACK: Self = Self([0; 3]);
}

/// One thing that is drawn. Lengths are in cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    Line(Polyline),
    Shape(DrawnShape),
    /// Writing other than a given. A number in a circle is a shape and a text.
    Text {
        centre: Point,
        text: String,
    },
    /// An outline round some cells. Its total may be here, or be a text in one of the cells.
    Cage {
        cells: Vec<Cell>,
        text: String,
    },
}

/// Straight strokes from point to point.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polyline {
    pub points: Vec<Point>,
    pub width: f64,
    pub colour: Colour,
    /// It ends in an arrowhead. A head may also be drawn as a small line of its own.
    pub has_head: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DrawnShape {
    pub outline: Outline,
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    /// White where there is none.
    pub fill: Colour,
    /// White where there is none.
    pub border: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    /// A circle, or a pill if it is long.
    Round,
    Square,
    Diamond,
}
