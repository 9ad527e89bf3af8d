//! Notices a grid that is too blurred for its lines to be followed.

use super::super::geometry::{Quad, point};
use super::super::mesh::Mesh;
use super::super::pixels::Pixels;
use crate::printed::statistics::{mean, quantile};

/// Samples each way.
const SIDE: usize = 72;
/// A smaller square, in pixels, is an icon or a letter.
const SMALLEST: f32 = 100.0;
/// In shades.
const FAINTEST: f32 = 1.5;

/// Whether a square has a line, however soft, all along each of its thirds, as boxes make.
pub(super) fn is_ruled(pixels: &Pixels, outline: &Quad) -> bool {
    let Some(mesh) = Mesh::flat(outline, 1).filter(|it| it.pitch() > SMALLEST) else {
        return false;
    };
    let (mut shades, grey) = (Vec::new(), pixels.grey_for(mesh.pitch(), SIDE as f32));
    mesh.sample(grey, point(0.5, 0.5), 1.0, SIDE, &mut shades);
    let has_line = |(across, along): (usize, usize), middle: usize| {
        let depth = |line: usize, at: usize| {
            let shade = |line: usize| shades[line * across + at * along];
            mean([line - 4, line + 4].map(shade)) - shade(line)
        };
        (middle - 2..middle + 2)
            .any(|line| quantile((4..SIDE - 4).map(|at| depth(line, at)), 0.3) > FAINTEST)
    };
    let has_thirds = [(SIDE, 1), (1, SIDE)]
        .iter()
        .all(|&way| has_line(way, SIDE / 3) && has_line(way, 2 * SIDE / 3));
    // A keypad has its thirds too, and nothing between them.
    let ninths = [1, 2, 4, 5, 7, 8]
        .iter()
        .flat_map(|it| [(SIDE, 1), (1, SIDE)].map(|way| has_line(way, it * SIDE / 9)));
    has_thirds && (ninths.filter(|&it| it).count() > 3 || is_soft(&shades))
}

/// Whether no step between neighbouring samples is as sharp as print is.
fn is_soft(shades: &[f32]) -> bool {
    let range = quantile(shades.iter().copied(), 0.98) - quantile(shades.iter().copied(), 0.02);
    quantile(shades.windows(2).map(|it| (it[0] - it[1]).abs()), 0.998) < 0.45 * range
}
