//! What a grid's heavy lines say about its boxes.

use super::statistics::quantile;
use crate::model::BoxShape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Regions {
    Boxes(BoxShape),
    /// Heavy lines that do not make boxes, as in a jigsaw.
    Odd,
    /// All lines look alike.
    Unmarked,
}

impl Regions {
    pub(super) fn boxes(self, size: usize) -> Option<BoxShape> {
        match self {
            Self::Boxes(shape) => Some(shape),
            Self::Odd | Self::Unmarked => BoxShape::usual(size),
        }
    }
}

/// `weight` gives the ink in one side of a cell. It takes 0 for a level line or 1 for an upright
/// one, the line's number from 0, and how many cells along that line the side is.
pub(super) fn of(size: usize, weight: impl Fn(usize, usize, usize) -> f32) -> Regions {
    let mut sides = Vec::new();
    for way in 0..2 {
        let mut weights = Vec::new();
        for line in 1..size {
            weights.extend((0..size).map(|cell| (line, weight(way, line, cell))));
        }
        // Blur may favour one direction, so each is measured against its own lines.
        let [light, heavy] = [0.25, 0.88].map(|it| quantile(weights.iter().map(|it| it.1), it));
        if heavy < 1.35 * light + 0.02 {
            return Regions::Unmarked;
        }
        sides.extend(weights.iter().map(|&(line, it)| (way, line, (it - light) / (heavy - light))));
    }
    // The sides that are light though a box ends there, and those that are heavy within a box.
    let misfits = |shape: BoxShape| {
        let is_border =
            |way: usize, line: usize| line.is_multiple_of([shape.rows, shape.columns][way]);
        let light = sides.iter().filter(|it| is_border(it.0, it.1) && it.2 < 0.25).count();
        (light, sides.iter().filter(|it| !is_border(it.0, it.1) && it.2 > 0.7).count())
    };
    let shapes = (2..size).filter(|&rows| size.is_multiple_of(rows));
    let shapes = shapes.map(|rows| BoxShape { rows, columns: size / rows });
    match shapes.map(|it| (it, misfits(it))).min_by_key(|(_, (light, heavy))| light + heavy) {
        Some((shape, (light, heavy))) if light.min(heavy) < size / 3 + 1 && heavy < 2 * size => {
            Regions::Boxes(shape)
        }
        _ if is_two_weights(sides.iter().map(|it| it.2)) => Regions::Odd,
        _ => Regions::Unmarked,
    }
}

/// Drawn regions have light and heavy lines, where creases and shadows make every weight between.
fn is_two_weights(weights: impl ExactSizeIterator<Item = f32>) -> bool {
    let count = weights.len();
    weights.filter(|it| (0.3..0.65).contains(it)).count() * 8 < count
}
