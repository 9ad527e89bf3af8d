//! Points, quadrilaterals and perspective.

use std::ops::{Add, Mul, Sub};

/// A place in a picture. Pixel (0, 0) covers the square from 0 to 1, and `y` grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PixelPoint {
    pub x: f32,
    pub y: f32,
}

pub(super) fn point(x: f32, y: f32) -> PixelPoint {
    PixelPoint { x, y }
}

impl Add for PixelPoint {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for PixelPoint {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for PixelPoint {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl PixelPoint {
    pub(super) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(super) fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

/// The area of a polygon whose corners run clockwise.
pub(super) fn area(corners: &[PixelPoint]) -> f32 {
    let fan = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
    fan.sum::<f32>() / 2.0
}

/// The convex hull, clockwise, of points that are sorted by `y` and then by `x`.
pub(super) fn hull(points: &[PixelPoint]) -> Vec<PixelPoint> {
    let half = |points: &mut dyn Iterator<Item = &PixelPoint>| {
        let mut chain: Vec<PixelPoint> = Vec::new();
        for &next in points {
            while matches!(chain[..], [.., a, b] if (b - a).cross(next - b) <= 0.0) {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// Four corners, clockwise from the top left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quad(pub [PixelPoint; 4]);

impl Quad {
    /// A large quadrilateral with its corners on a convex hull.
    pub(super) fn inside(hull: &[PixelPoint]) -> Option<Self> {
        let farthest = |measure: &dyn Fn(PixelPoint) -> f32| {
            hull.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b)))
        };
        let beside =
            |from: PixelPoint, to: PixelPoint| farthest(&|it| (it - from).cross(to - from));
        let start = farthest(&|it| (it - hull[0]).length())?;
        let end = farthest(&|it| (it - start).length())?;
        let (b, d) = (beside(start, end)?, beside(end, start)?);
        let (c, a) = (beside(b, d)?, beside(d, b)?);
        let turns = (0..4).map(|turns| Self([a, b, c, d]).turned(turns));
        let rightward = |quad: &Self| quad.across().x / quad.across().length();
        turns.max_by(|a, b| rightward(a).total_cmp(&rightward(b))).filter(|it| it.area() > 0.0)
    }

    /// The level rectangle that just holds the points.
    pub(super) fn around(points: &[PixelPoint]) -> Self {
        let extreme = |pick: fn(f32, f32) -> f32| {
            points.iter().fold(points[0], |a, b| point(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let (first, last) = (extreme(f32::min), extreme(f32::max));
        Self([first, point(last.x, first.y), last, point(first.x, last.y)])
    }

    pub(super) fn turned(mut self, turns: usize) -> Self {
        self.0.rotate_left(turns);
        self
    }

    pub(super) fn area(&self) -> f32 {
        area(&self.0)
    }

    pub(super) fn centre(&self) -> PixelPoint {
        (self.0[0] + self.0[1] + self.0[2] + self.0[3]) * 0.25
    }

    /// From the left side to the right.
    pub(super) fn across(&self) -> PixelPoint {
        (self.0[1] - self.0[0] + self.0[2] - self.0[3]) * 0.5
    }

    /// From the top side to the bottom.
    pub(super) fn down(&self) -> PixelPoint {
        (self.0[3] - self.0[0] + self.0[2] - self.0[1]) * 0.5
    }

    /// Whether a square could look like this in a photo.
    pub(super) fn is_squarish(&self) -> bool {
        let side = |at: usize| self.0[(at + 1) % 4] - self.0[at % 4];
        (0..4).all(|at| {
            let (this, next, opposite) = (side(at), side(at + 1), side(at + 2));
            this.cross(next) > 0.7 * this.length() * next.length()
                && this.length() < 2.2 * next.length()
                && this.length() < 1.9 * opposite.length()
        })
    }

    pub(super) fn contains(&self, place: PixelPoint) -> bool {
        (0..4).all(|at| (self.0[(at + 1) % 4] - self.0[at]).cross(place - self.0[at]) >= 0.0)
    }

    /// Whether either reaches well into the other.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let enters = |a: &Self, b: &Self| {
            let inner = a.0.map(|corner| corner.towards(a.centre(), 0.3));
            b.contains(a.centre()) || inner.iter().any(|&it| b.contains(it))
        };
        enters(self, other) || enters(other, self)
    }
}

/// How a flat page maps to a photo of it.
#[derive(Clone, Copy)]
pub(super) struct Perspective([f64; 8]);

impl Perspective {
    /// The map that takes the first of each pair nearest to the second, by least squares.
    pub(super) fn fit(pairs: &[(PixelPoint, PixelPoint)]) -> Option<Self> {
        let mut system = [[0.0; 9]; 8];
        for (from, to) in pairs {
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(f64::from);
            let for_u = [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u];
            let for_v = [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v];
            for equation in [for_u, for_v] {
                for (row, factor) in system.iter_mut().zip(equation) {
                    row.iter_mut().zip(equation).for_each(|(sum, term)| *sum += factor * term);
                }
            }
        }
        // Normal equations are symmetric and positive, so elimination needs no pivoting.
        for at in 0..8 {
            let pivot = system[at];
            if pivot[at] < 1e-9 {
                return None;
            }
            for (_, row) in system.iter_mut().enumerate().filter(|(index, _)| *index != at) {
                let factor = row[at] / pivot[at];
                row.iter_mut().zip(pivot).for_each(|(term, other)| *term -= factor * other);
            }
        }
        Some(Self(std::array::from_fn(|at| system[at][8] / system[at][at])))
    }

    /// The map from the square between 0 and 1.
    pub(super) fn onto(quad: &Quad) -> Option<Self> {
        let square = [point(0.0, 0.0), point(1.0, 0.0), point(1.0, 1.0), point(0.0, 1.0)];
        Self::fit(&std::array::from_fn::<_, 4, _>(|at| (square[at], quad.0[at])))
    }

    pub(super) fn at(&self, x: f32, y: f32) -> PixelPoint {
        let ([a, b, c, d, e, f, g, h], x, y) = (self.0, f64::from(x), f64::from(y));
        let depth = g * x + h * y + 1.0;
        point(((a * x + b * y + c) / depth) as f32, ((d * x + e * y + f) / depth) as f32)
    }
}
