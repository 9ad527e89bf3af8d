//! Finds what is drawn on a grid in a picture, beside its lines and its digits.

use super::super::grid::PrintedGrid;
use super::super::regions::PrintedRegions;
use super::super::shading;
use super::super::statistics::{mean, quantile};
use super::super::writers::brightness;
use super::crops::{CropView, Crops};
use super::digits::{self, Digit};
use super::lines::CellSides;
use super::mesh::Mesh;
use super::{SURE, cages, colours};

/// The network's outputs for what is drawn in a cell.
const CAGE: usize = 0;
const LINE: usize = 1;
const SIGN: usize = 2;
/// One cell may be a smudge, but a rule's drawing shows in so many.
const FEWEST_CELLS: usize = 3;

/// `others` are all the grids of the picture.
pub(super) fn add_to(
    grid: &mut PrintedGrid,
    crops: &Crops,
    digits: &[Digit],
    lines: &CellSides,
    others: &[Mesh],
) {
    let (size, mesh) = (grid.size, &crops.mesh);
    let marked = |kind: usize| (0..size * size).filter(move |&it| digits[it].markings[kind] > 0.8);
    let has_cages = marked(CAGE).count() >= FEWEST_CELLS || has_totals(crops, grid.is_empty());
    if has_cages && cages::read(crops, grid, SURE).is_none() {
        grid.markings.push("cages");
    } else if has_cages && grid.regions == PrintedRegions::Unmarked {
        // The cages' outlines may hide a jigsaw's, and there are no givens to show it.
        grid.markings.push("cages that hide its boxes");
    }
    let diagonals = diagonals(crops);
    let is_on_diagonal = |cell: &usize| {
        let (row, column) = (cell / size, cell % size);
        diagonals[0] && row == column || diagonals[1] && row + column + 1 == size
    };
    grid.marks.extend(
        [0, 1].into_iter().filter(|&it| diagonals[it]).map(|it| shading::diagonal(size, it)),
    );
    grid.note_diagonals();
    let elsewhere = |kind: usize| marked(kind).filter(|it| !is_on_diagonal(it)).count();
    if elsewhere(LINE) >= FEWEST_CELLS
        || !has_cages && colours::bands(crops.pixels, mesh, &grid.cells) >= 2
    {
        grid.markings.push("lines");
    }
    // On a screen nothing is a smudge, so the two cells beside one dot are enough.
    let signs: Vec<usize> = marked(SIGN).filter(|it| !is_on_diagonal(it)).collect();
    let has_signs = match &crops.flat {
        _ if diagonals.contains(&true) => signs.len() >= size,
        Some(_) => signs.iter().any(|it| signs.contains(&(it + 1)) || signs.contains(&(it + size))),
        None => signs.len() >= FEWEST_CELLS,
    };
    if has_signs || crops.flat.is_some() && lines.has_covered_crossings(size) {
        grid.markings.push("marks between cells");
    }
    if crops.flat.is_some() && has_outside_clues(crops, others) {
        grid.markings.push("numbers outside the grid");
    }
    let tones = match &crops.flat {
        Some(flat) => {
            let tone = |cell: usize| (brightness(flat.tones[cell].paper) + 30.0).ln();
            let plain = quantile((0..size * size).map(tone), 0.5);
            // Apps highlight the cells that have a pencil mark of the chosen digit.
            let is_noted =
                |cell: usize| digits[cell].symbol.is_empty() && crops.contrasts[cell] > 0.3;
            let notes = (0..size * size).filter(|&it| is_noted(it)).count();
            (0..size * size)
                .map(|it| if is_noted(it) && notes > 2 * size { plain } else { tone(it) })
                .collect()
        }
        None => colours::paper_tones(crops.pixels, mesh),
    };
    shading::add_to(grid, &tones, &[]);
}

/// Whether cells have numbers in their corners that no player would note, as with coloured cages.
/// A grid that `is_empty` has no player yet, so any number counts.
fn has_totals(crops: &Crops, is_empty: bool) -> bool {
    let has_ink = |cell: &usize| is_empty || crops.has_ink_in_corner(*cell);
    let is_total = |cell: &usize| match digits::total(crops, *cell) {
        (Some(total), sureness) => is_empty || sureness > SURE && total / 10 >= total % 10,
        (None, _) => false,
    };
    (0..crops.contrasts.len()).filter(has_ink).filter(is_total).nth(1).is_some()
}

/// Whether a line, which may be dotted, runs from the top left corner, and from the top right.
fn diagonals(crops: &Crops) -> [bool; 2] {
    const SIDE: usize = 32;
    /// A line is compared with what lies this many samples to either side.
    const BESIDE: usize = 4;
    const FAINTEST: f32 = 0.04;
    let size = crops.mesh.size;
    let ridges = |row: usize, column: usize, is_rising: bool| {
        let cell = row * size + if is_rising { size - 1 - column } else { column };
        let square = crops.shades(cell, CropView::WHOLE, 1.0, SIDE);
        let at = |x: usize, y: usize| square[y * SIDE + if is_rising { SIDE - 1 - x } else { x }];
        let ridge = |it: usize, inward: usize| {
            (at(inward, it).min(at(it, inward)) - at(it, it)) / crops.inks[cell]
        };
        // Digits leave the two ends free.
        let first = mean((3..10).map(|it| ridge(it, it + BESIDE).max(0.0)));
        [first, mean((SIDE - 10..SIDE - 3).map(|it| ridge(it, it - BESIDE).max(0.0)))]
    };
    [false, true].map(|is_rising| {
        let along =
            |step: usize| (0..size).flat_map(move |it| ridges(it, (it + step) % size, is_rising));
        let own = quantile(along(0), 0.3);
        own > FAINTEST && own > 2.0 * quantile(along(2), 0.7)
    })
}

/// Whether numbers stand beside rows or columns that are neither a keypad nor the rows' own numbers.
fn has_outside_clues(crops: &Crops, others: &[Mesh]) -> bool {
    let (size, mesh) = (crops.mesh.size, &crops.mesh);
    let wider = Mesh::new(size + 2, |x, y| mesh.at(x as f32 - 1.0, y as f32 - 1.0));
    let ring = Crops::of_flat(crops.pixels, wider);
    let number = |(x, y): (usize, usize)| {
        let (cell, flat) = (y * (size + 2) + x, ring.flat.as_ref()?);
        let place = ring.mesh.in_cell(cell, 0.0, 0.0);
        let is_free =
            ring.pixels.contains(place) && !others.iter().any(|it| it.outline().contains(place));
        let glyph = flat.glyphs[cell].filter(|it| is_free && it.is_alone && it.height > 0.2)?;
        digits::number(
            &ring,
            cell,
            CropView { shift: glyph.offset, zoom: (0.5 / glyph.height).max(1.0) },
        )
    };
    let side = |place: &dyn Fn(usize) -> (usize, usize)| {
        let numbers: Vec<usize> = (1..=size).filter_map(|it| number(place(it))).collect();
        let counts = numbers.len() > 2
            && (numbers.is_sorted_by(|a, b| a < b)
                || numbers.is_sorted_by(|a, b| a > b && numbers.len() == size));
        if counts { 0 } else { numbers.len() }
    };
    let beside = side(&|it| (0, it)) + side(&|it| (size + 1, it));
    let above = side(&|it| (it, 0));
    // A clock or a score may stand above or below.
    beside > 0 && beside + above + side(&|it| (it, size + 1)) > 2 || above > 3
}
