//! The colour of each cell's ink, and the tone of its paper.

use super::super::grid::CellReading;
use super::super::statistics::{mean, quantile};
use super::crops::Crops;
use super::mesh::Mesh;
use super::pixels::Pixels;

fn brightness(colour: [u8; 3]) -> f32 {
    mean(colour.map(f32::from))
}

/// How much redder and how much bluer than green the ink of a cell is.
pub(super) fn ink_hue(crops: &Crops, cell: usize) -> [f32; 2] {
    const SIDE: usize = 24;
    let place = |at: usize| (at as f32 / (SIDE - 1) as f32 - 0.5) * 0.6;
    let sample =
        |at| crops.pixels.colour_at(crops.mesh.in_cell(cell, place(at % SIDE), place(at / SIDE)));
    let mut colours: Vec<[u8; 3]> = (0..SIDE * SIDE).map(sample).collect();
    let sign = if crops.is_light_on_dark { -1 } else { 1 };
    let darkness = |&[red, green, blue]: &[u8; 3]| {
        sign * (3 * i32::from(red) + 6 * i32::from(green) + i32::from(blue))
    };
    let (ink, ..) = colours.select_nth_unstable_by_key(SIDE * SIDE / 30, darkness);
    [0, 2].map(|channel| mean(ink.iter().map(|it| f32::from(it[channel]) - f32::from(it[1]))))
}

/// Each cell's tone as a logarithm, without the changes that lighting makes.
///
/// Shading ends at lines on all sides, and a shadow does not. So cells with no step between them
/// are one patch, and each patch's tone follows from the steps around it.
pub(super) fn paper_tones(pixels: &Pixels, mesh: &Mesh) -> Vec<f32> {
    let size = mesh.size;
    let edge = |cell: usize, x: f32, y: f32| {
        let along = (-5..=5).map(|it| it as f32 * 0.07);
        let places = along.map(|it| mesh.in_cell(cell, 0.37 * x + it * y, 0.37 * y + it * x));
        (quantile(places.map(|it| brightness(pixels.colour_at(it))), 0.5) + 30.0).ln()
    };
    let mut steps = Vec::new();
    for cell in 0..size * size {
        let right = (cell % size + 1 < size).then_some((cell + 1, 1.0, 0.0));
        let below = (cell / size + 1 < size).then_some((cell + size, 0.0, 1.0));
        for (next, x, y) in right.into_iter().chain(below) {
            let tones =
                [edge(cell, -x, -y), edge(cell, x, y), edge(next, -x, -y), edge(next, x, y)];
            // The edge of a shadow runs on through a cell, where shading is even.
            let unevenness = (tones[1] - tones[0]).abs().max((tones[3] - tones[2]).abs());
            let step = tones[2] - tones[1];
            steps.push((cell, next, step, step.abs() > unevenness));
        }
    }
    // The smallest steps come first, so a side that a digit has spoiled is seldom needed.
    steps.sort_by(|a, b| a.2.abs().total_cmp(&b.2.abs()));
    let noise = (6.0 * steps[steps.len() / 3].2.abs()).clamp(0.02, 0.06);
    let (mut patches, mut tones): (Vec<usize>, _) =
        ((0..size * size).collect(), vec![0.0; size * size]);
    steps.iter_mut().filter(|it| !it.3).for_each(|it| it.2 = 0.0);
    for (from, to, step, _) in steps {
        let (kept, joined) = (patches[from], patches[to]);
        let change = tones[from] + if step.abs() < noise { 0.0 } else { step } - tones[to];
        for (patch, tone) in
            patches.iter_mut().zip(&mut tones).filter(|it| *it.0 == joined && kept != joined)
        {
            (*patch, *tone) = (kept, *tone + change);
        }
    }
    tones
}

/// How many sides of cells a broad band of one tone crosses, as a thermometer does.
pub(super) fn bands(pixels: &Pixels, mesh: &Mesh, cells: &[CellReading]) -> usize {
    let is_crossed = |cell: usize, x: f32, y: f32| {
        // Discs behind two digits meet just as a band does.
        if [cell, cell + x as usize + y as usize * mesh.size]
            .iter()
            .all(|&it| !cells[it].symbol.is_empty())
        {
            return false;
        }
        let tones = |offsets: [f32; 2]| {
            let places = [0.35, 0.41, 0.59, 0.65].into_iter().flat_map(|depth| {
                offsets.map(|it| mesh.in_cell(cell, depth * x + it * y, depth * y + it * x))
            });
            let tones: Vec<f32> =
                places.map(|it| (brightness(pixels.colour_at(it)) + 30.0).ln()).collect();
            [0.0, 1.0].map(|share| quantile(tones.iter().copied(), share))
        };
        let (band, beside) = (tones([-0.04, 0.04]), tones([-0.3, 0.3]));
        (beside[0] - band[1]).max(band[0] - beside[1]) > (band[1] - band[0]).max(0.06)
    };
    let size = mesh.size;
    let right = (0..size * size).filter(|&it| it % size + 1 < size && is_crossed(it, 1.0, 0.0));
    right.count() + (0..size * (size - 1)).filter(|&it| is_crossed(it, 0.0, 1.0)).count()
}
