//! Tells shading that may stand for a rule from decoration and from an app's highlights.

use super::grid::{CellReading, PrintedGrid};
use super::regions::PrintedRegions;
use super::statistics::quantile;
use crate::model::{BoxShape, Cell, Colour, DrawnShape, Mark, Outline, Point, Polyline};

/// The least difference between two tones that was meant.
const STEP: f32 = 0.06;
/// Newspapers shade up to this many cells for a prize draw.
const PRIZE_CELLS: usize = 3;
const GREY: Colour = Colour([200; 3]);

/// Gives a grid the marks for its shading, if that may be a rule. `tones` has the logarithm of each
/// cell's brightness, and `colours` its colour.
pub(super) fn add_to(grid: &mut PrintedGrid, tones: &[f32], colours: &[Colour]) {
    let (size, all) = (grid.size, || 0..tones.len());
    let is_blank = |cell: &usize| grid.cells[*cell].symbol.is_empty();
    let mostly_filled = all().filter(is_blank).count() < size;
    let plain = quantile(all().filter(|it| mostly_filled || is_blank(it)).map(|it| tones[it]), 0.5);
    let shaded: Vec<bool> = tones.iter().map(|it| (it - plain).abs() > STEP).collect();
    let pattern = |is_in: &dyn Fn(usize, usize) -> bool| -> Vec<bool> {
        all().map(|it| is_in(it / size, it % size)).collect()
    };
    let diagonals = pattern(&|row, column| row == column || row + column + 1 == size);
    let windows = pattern(&|row, column| size == 9 && row % 4 != 0 && column % 4 != 0);
    let middles = pattern(&|row, column| size == 9 && row % 3 == 1 && column % 3 == 1);
    let square = |cell: usize, fill: Colour| {
        let centre = Point::centre_of(Cell::new(cell / size, cell % size));
        let (outline, border) = (Outline::Square, Colour::WHITE);
        Mark::Shape(DrawnShape { outline, centre, width: 1.0, height: 1.0, fill, border })
    };
    let is_evenly_shaded = |labels: &[usize]| {
        all().all(|it| {
            labels
                .iter()
                .position(|&label| label == labels[it])
                .is_some_and(|first| shaded[first] == shaded[it])
        })
    };
    let boxes = match &grid.regions {
        PrintedRegions::Jigsaw(labels) if is_evenly_shaded(labels) => return,
        PrintedRegions::Samurai
            if is_evenly_shaded(
                &all().map(|it| it / size / 3 * size + it % size / 3).collect::<Vec<_>>(),
            ) =>
        {
            return;
        }
        regions => regions.boxes(size),
    };
    if differing(&diagonals, &shaded) == 0 {
        grid.marks.extend([0, 1].map(|which| diagonal(size, which)));
        grid.note_diagonals();
    } else if size == 9 && differing(&windows, &shaded) == 0 {
        grid.marks.extend(all().filter(|&it| windows[it]).map(|it| square(it, GREY)));
        grid.usual_rules.push("Digits do not repeat in a shaded region.");
    } else if [diagonals, windows, middles].iter().any(|it| is_like(it, &shaded))
        || is_unexplained(shaded.clone(), &grid.cells, boxes)
    {
        // Only a page gives exact colours, and only on white paper is it plain which cells are meant.
        match grid.is_recognised || !colours.contains(&Colour::WHITE) {
            true => grid.markings.push("shading"),
            false => grid.marks.extend(
                all().filter(|&it| colours[it] != Colour::WHITE).map(|it| square(it, colours[it])),
            ),
        }
    }
}

/// The line from the top left corner if `which` is 0, and from the top right if it is 1.
pub(super) fn diagonal(size: usize, which: usize) -> Mark {
    let (side, start) = (size as f64, (which * size) as f64);
    let points = vec![Point::new(0.0, start), Point::new(side, side - start)];
    Mark::Line(Polyline { points, width: 0.03, colour: GREY, has_head: false })
}

fn is_unexplained(mut shaded: Vec<bool>, cells: &[CellReading], boxes: Option<BoxShape>) -> bool {
    let (size, all) = (cells.len().isqrt(), || 0..cells.len());
    let is_blank = |cell: &usize| cells[*cell].symbol.is_empty();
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

/// Either tone may have been taken for the plain one.
fn differing(pattern: &[bool], shaded: &[bool]) -> usize {
    let differing = pattern.iter().zip(shaded).filter(|(a, b)| a != b).count();
    differing.min(pattern.len() - differing)
}

/// Shading that is much like a rule's counts even where its cells are filled.
fn is_like(pattern: &[bool], shaded: &[bool]) -> bool {
    pattern.contains(&true)
        && differing(pattern, shaded) * 4 <= pattern.iter().filter(|&&it| it).count()
}
