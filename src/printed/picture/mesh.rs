//! Where a grid's lines cross in a picture.

use super::geometry::{Perspective, PixelPoint, Quad, point};
use super::pixels::Grey;

#[derive(Clone, Debug)]
pub(super) struct Mesh {
    /// Cells along a side.
    pub size: usize,
    /// Row by row, one more each way than there are cells.
    crossings: Vec<PixelPoint>,
}

impl Mesh {
    /// `place` takes a crossing's column and row.
    pub(super) fn new(size: usize, place: impl Fn(usize, usize) -> PixelPoint) -> Self {
        let all = (0..(size + 1).pow(2)).map(|at| place(at % (size + 1), at / (size + 1)));
        Self { size, crossings: all.collect() }
    }

    /// A flat grid that fills a quadrilateral.
    pub(super) fn flat(quad: &Quad, size: usize) -> Option<Self> {
        let (map, side) = (Perspective::onto(quad)?, size as f32);
        Some(Self::new(size, |x, y| map.at(x as f32 / side, y as f32 / side)))
    }

    fn crossing(&self, x: usize, y: usize) -> PixelPoint {
        self.crossings[y * (self.size + 1) + x]
    }

    /// The place that is `x` cells across and `y` cells down, which may be outside the grid.
    pub(super) fn at(&self, x: f32, y: f32) -> PixelPoint {
        let [left, top] = [x, y].map(|it| (it as usize).min(self.size - 1));
        let along =
            |row| self.crossing(left, row).towards(self.crossing(left + 1, row), x - left as f32);
        along(top).towards(along(top + 1), y - top as f32)
    }

    /// A place in a cell, whose middle is at 0 and whose sides are at -0.5 and 0.5.
    pub(super) fn in_cell(&self, cell: usize, x: f32, y: f32) -> PixelPoint {
        self.at((cell % self.size) as f32 + 0.5 + x, (cell / self.size) as f32 + 0.5 + y)
    }

    pub(super) fn outline(&self) -> Quad {
        let last = self.size;
        Quad([(0, 0), (last, 0), (last, last), (0, last)].map(|(x, y)| self.crossing(x, y)))
    }

    /// A cell's side in pixels.
    pub(super) fn pitch(&self) -> f32 {
        self.outline().area().abs().sqrt() / self.size as f32
    }

    /// The same grid, starting from the corner that is so many steps anticlockwise.
    pub(super) fn turned(&self, turns: usize) -> Self {
        let once = |it: Self| Self::new(it.size, |x, y| it.crossing(y, it.size - x));
        (0..turns).fold(self.clone(), |mesh, _| once(mesh))
    }

    /// Appends the shades of a square, `side` samples each way. `middle` and `span` are in cells.
    pub(super) fn sample(
        &self,
        grey: &Grey,
        middle: PixelPoint,
        span: f32,
        side: usize,
        out: &mut Vec<f32>,
    ) {
        let corner = |x: f32, y: f32| {
            let place = middle + point(x, y) * (span / 2.0);
            self.at(place.x, place.y)
        };
        let [a, b, c, d] = [corner(-1., -1.), corner(1., -1.), corner(1., 1.), corner(-1., 1.)];
        let step = 1.0 / side as f32;
        for row in 0..side {
            let share = (row as f32 + 0.5) * step;
            let (left, right) = (a.towards(d, share), b.towards(c, share));
            let places = (0..side as i32).map(|at| left.towards(right, (at as f32 + 0.5) * step));
            out.extend(places.map(|place| grey.at(place)));
        }
    }
}
