//! Tells shading that may stand for a rule from decoration and from an app's highlights.

use super::grid::Reading;
use super::statistics::quantile;
use crate::model::BoxShape;

/// The least difference between two tones that was meant.
const STEP: f32 = 0.06;
/// Newspapers shade up to this many cells for a prize draw.
const PRIZE_CELLS: usize = 3;

/// `tones` has the logarithm of each cell's brightness.
pub(super) fn is_a_rule(tones: &[f32], cells: &[Reading], boxes: Option<BoxShape>) -> bool {
    let size = tones.len().isqrt();
    let all = || 0..tones.len();
    let is_blank = |cell: &usize| cells[*cell].symbol.is_empty();
    let mostly_filled = all().filter(is_blank).count() < size;
    let plain = quantile(all().filter(|it| mostly_filled || is_blank(it)).map(|it| tones[it]), 0.5);
    let mut shaded: Vec<bool> = tones.iter().map(|it| (it - plain).abs() > STEP).collect();
    if known_patterns(size).iter().any(|it| matches(it, &shaded)) {
        return true;
    }
    // Whole boxes are decoration, and one whole row and column are a highlight.
    let group = |is_in: &dyn Fn(usize, usize) -> bool| -> Vec<usize> {
        all().filter(|it| is_in(it / size, it % size)).collect()
    };
    let is_whole =
        |cells: &Vec<usize>| cells.iter().filter(|&&it| shaded[it]).count() * 4 >= 3 * size;
    let mut explained = Vec::new();
    explained.extend((0..size).map(|at| group(&|row, _| row == at)).filter(is_whole).take(1));
    explained.extend((0..size).map(|at| group(&|_, column| column == at)).filter(is_whole).take(1));
    if let Some(BoxShape { rows, columns }) = boxes {
        let each =
            (0..size).map(|at| group(&|row, column| row / rows * rows + column / columns == at));
        explained.extend(each.filter(is_whole));
    }
    explained.concat().into_iter().for_each(|cell| shaded[cell] = false);
    // Shading behind digits alone marks the givens, or every copy of the chosen digit.
    all().filter(is_blank).filter(|&it| shaded[it]).count() > PRIZE_CELLS
}

/// The diagonals, and a 9x9's four windows and its boxes' middles. These count even when filled.
fn known_patterns(size: usize) -> Vec<Vec<bool>> {
    let pattern = |is_in: &dyn Fn(usize, usize) -> bool| {
        (0..size * size).map(|it| is_in(it / size, it % size)).collect()
    };
    let mut patterns = vec![pattern(&|row, column| row == column || row + column + 1 == size)];
    if size == 9 {
        patterns.push(pattern(&|row, column| row % 4 != 0 && column % 4 != 0));
        patterns.push(pattern(&|row, column| row % 3 == 1 && column % 3 == 1));
    }
    patterns
}

/// Either tone may have been taken for the plain one.
fn matches(pattern: &[bool], shaded: &[bool]) -> bool {
    let differing = pattern.iter().zip(shaded).filter(|(a, b)| a != b).count();
    differing.min(pattern.len() - differing) * 4 <= pattern.iter().filter(|&&it| it).count()
}
