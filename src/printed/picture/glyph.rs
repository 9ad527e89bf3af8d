//! Measures the writing in the middle of a cell of a flat picture.

use super::geometry::{PixelPoint, point};

/// Samples each way, and the cells that they span.
pub(super) const SIDE: usize = 40;
pub(super) const SPAN: f32 = 0.94;
/// Writing has its middle this near to the cell's.
const NEAR_MIDDLE: f32 = 0.23;

/// Lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// From the middle of the cell.
    pub offset: PixelPoint,
    pub height: f32,
    /// The width of its strokes.
    pub weight: f32,
    /// The cell has no other writing, as it would with several pencil marks.
    pub is_alone: bool,
}

/// A connected patch of ink: its first and last column and row, and its samples.
struct Blot {
    bounds: [usize; 4],
    samples: Vec<usize>,
}

impl Blot {
    fn middle(&self) -> PixelPoint {
        let [left, top, right, bottom] = self.bounds;
        let place = |sum: usize| ((sum + 1) as f32 / 2.0 / SIDE as f32 - 0.5) * SPAN;
        point(place(left + right), place(top + bottom))
    }

    fn height(&self) -> usize {
        self.bounds[3] - self.bounds[1] + 1
    }
}

/// `inks` are 1 where a digit is. `None` if nothing stands free in the middle.
pub(super) fn measure(inks: &[f32]) -> Option<Glyph> {
    let mut blots = blots(inks);
    blots.retain(|it| {
        let [left, top, right, bottom] = it.bounds;
        left.min(top) > 0 && right.max(bottom) < SIDE - 1 && right - left < SIDE * 4 / 5
    });
    let is_central = |it: &&Blot| it.middle().x.abs().max(it.middle().y.abs()) < NEAR_MIDDLE;
    let tallest = blots.iter().filter(is_central).max_by_key(|it| it.height())?;
    let is_writing = |it: &&Blot| 5 * it.height() > 3 * tallest.height();
    // The two digits of a number stand level with each other.
    let is_beside =
        |it: &&Blot| is_central(it) && (it.middle().y - tallest.middle().y).abs() < 0.06;
    let own: Vec<&Blot> = blots.iter().filter(is_writing).filter(is_beside).collect();
    let bound = |at: usize| own.iter().map(move |it| it.bounds[at]);
    let (left, top) = (bound(0).min()? - 1, bound(1).min()? - 1);
    let (right, bottom) = (bound(2).max()?, bound(3).max()?);
    // A stroke's area is its width times half of its edge.
    let (mut area, mut edge) = (0.0, f32::EPSILON);
    for at in (top..=bottom).flat_map(|y| (left..=right).map(move |x| y * SIDE + x)) {
        let [a, b, c, d] =
            [at, at + 1, at + SIDE, at + SIDE + 1].map(|it| inks[it].clamp(0.0, 1.0));
        area += d;
        edge += (a + b - c - d).hypot(a - b + c - d) / 2.0;
    }
    let (whole, scale) = (
        Blot { bounds: [left + 1, top + 1, right, bottom], samples: Vec::new() },
        SPAN / SIDE as f32,
    );
    Some(Glyph {
        offset: whole.middle(),
        height: whole.height() as f32 * scale,
        weight: 2.0 * area / edge * scale,
        is_alone: own.len() <= 2 && blots.iter().filter(is_writing).count() == own.len(),
    })
}

fn blots(inks: &[f32]) -> Vec<Blot> {
    let mut is_free: Vec<bool> = inks.iter().map(|&it| it > 0.3).collect();
    let mut blots = Vec::new();
    for first in 0..inks.len() {
        if !std::mem::take(&mut is_free[first]) {
            continue;
        }
        let (mut blot, mut next) = (Blot { bounds: [SIDE, SIDE, 0, 0], samples: vec![first] }, 0);
        while let Some(&at) = blot.samples.get(next) {
            let (x, y, [left, top, right, bottom]) = (at % SIDE, at / SIDE, blot.bounds);
            (blot.bounds, next) =
                ([left.min(x), top.min(y), right.max(x), bottom.max(y)], next + 1);
            let around = |at: usize| at.saturating_sub(1)..(at + 2).min(SIDE);
            let near = around(y).flat_map(|y| around(x).map(move |x| y * SIDE + x));
            blot.samples.extend(near.filter(|&it| std::mem::take(&mut is_free[it])));
        }
        blots.push(blot);
    }
    blots
}
