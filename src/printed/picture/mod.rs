//! Reads the grids in a picture: find their lines, cut out the cells, and name each digit.

mod colours;
mod crops;
mod decode;
mod digits;
mod find;
mod geometry;
mod lines;
mod mesh;
mod network;
mod pixels;
mod writers;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::grid::{Frame, Place, PrintedGrid, Reading, Seen};
use super::shading;
use super::statistics::mean;
use crops::Crops;
pub(super) use decode::{check_size, decode};
use digits::{Digit, MARKINGS};
use geometry::point;
use lines::Lines;
use mesh::Mesh;
use pixels::Pixels;

/// A cell that is less sure than this is listed as unsure.
const SURE: f32 = 0.9;

/// `wants_crops` keeps a small JPEG of each grid. `has_subject` says that the picture was taken of
/// its largest grids, so that a small one that is hard to read may be left out.
pub(super) fn read(picture: &RgbImage, wants_crops: bool, has_subject: bool) -> Seen {
    let Some(pixels) = Pixels::new(picture) else { return Seen::default() };
    let found = find::grids(&pixels);
    let widest = found.meshes.iter().map(Mesh::pitch).fold(0.0, f32::max);
    let mut seen = Seen { grids: Vec::new(), unread: found.leftovers };
    for mesh in found.meshes {
        let goes_on = goes_on(&pixels, &mesh);
        // A few cells of a table, a crossword or a grid that is cut off.
        if goes_on && mesh.size < 9 {
            continue;
        }
        let crops = upright(&pixels, mesh);
        let mut grid = read_grid(&pixels, &crops);
        let filled = grid.cells.iter().filter(|it| !it.symbol.is_empty()).count();
        let unsure = grid.cells.iter().filter(|it| it.is_unsure).count();
        // Such as yesterday's solution in small print, beside the puzzle that was photographed.
        let is_aside = has_subject && crops.mesh.pitch() < 0.7 * widest;
        if is_aside && unsure * 20 > filled {
            seen.unread += 1;
        } else if grid.is_sudoku() {
            grid.markings.extend(goes_on.then_some("more cells beyond the grid's edge"));
            grid.crop = wants_crops.then(|| as_jpeg(&pixels, &crops.mesh)).flatten();
            seen.grids.push(grid);
        } else if grid.size == 9 && filled > 0 {
            seen.unread += 1;
        }
    }
    seen
}

fn upright<'a>(pixels: &'a Pixels, mesh: Mesh) -> Crops<'a> {
    let crops = Crops::new(pixels, mesh);
    match digits::turns(&crops) {
        0 => crops,
        turns => Crops::new(pixels, crops.mesh.turned(turns)),
    }
}

fn read_grid(pixels: &Pixels, crops: &Crops) -> PrintedGrid {
    let (mesh, size) = (&crops.mesh, crops.mesh.size);
    let digits = digits::read(crops);
    let by_player = writers::by_player(pixels, crops, &digits);
    let reading = |(cell, digit): (usize, &Digit)| {
        let corners = [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)];
        let is_in_view = corners.iter().all(|&(x, y)| pixels.contains(mesh.in_cell(cell, x, y)));
        Reading {
            symbol: digit.symbol.to_owned(),
            is_unsure: digit.sureness < SURE || !is_in_view,
            by_player: by_player.as_ref().is_some_and(|it| it[cell]),
        }
    };
    let cells: Vec<Reading> = digits.iter().enumerate().map(reading).collect();
    let regions = Lines::new(pixels, mesh).regions(size);
    let mut markings = drawn_markings(&digits);
    if !markings.contains(&"lines") && colours::bands(pixels, mesh) >= 2 {
        markings.push("lines");
    }
    if shading::is_a_rule(&colours::paper_tones(pixels, mesh), &cells, regions.boxes(size)) {
        markings.push("shading");
    }
    let [corner, across, down] =
        [mesh.at(0.0, 0.0), mesh.outline().across(), mesh.outline().down()];
    let place = |it: geometry::Point| Place { x: it.x.into(), y: it.y.into() };
    let frame = Frame { corner: place(corner), across: place(across), down: place(down) };
    PrintedGrid {
        markings,
        is_recognised: true,
        writers_unknown: by_player.is_none(),
        ..PrintedGrid::new(size, cells, regions, frame)
    }
}

/// One cell may be a smudge, but a rule's drawing shows in several.
fn drawn_markings(digits: &[Digit]) -> Vec<&'static str> {
    let is_drawn = |&kind: &usize| digits.iter().filter(|it| it.markings[kind] > 0.8).count() >= 3;
    (0..MARKINGS.len()).filter(is_drawn).map(|kind| MARKINGS[kind]).collect()
}

/// Whether the lines go on past the grid, as where it is part of a samurai or a larger grid.
fn goes_on(pixels: &Pixels, mesh: &Mesh) -> bool {
    let size = mesh.size;
    let lines =
        Lines::new(pixels, &Mesh::new(size + 2, |x, y| mesh.at(x as f32 - 1.0, y as f32 - 1.0)));
    let beyond = |way: usize, (line, ring): (usize, usize)| {
        let is_closed = |&cell: &usize| {
            let (x, y) = (cell as f32 - 0.5, ring as f32 - 0.5);
            let sides = [(way, line, cell), (1 - way, cell, ring), (1 - way, cell + 1, ring)];
            pixels.contains(if way == 0 { mesh.at(x, y) } else { mesh.at(y, x) })
                && mean(sides.map(|(way, line, cell)| lines.support(way, line, cell, 0))) > 0.9
        };
        (1..=size).filter(is_closed).count() >= 3
    };
    let sides =
        [0, 1].into_iter().flat_map(|way| [(0, 0), (size + 2, size + 1)].map(|it| beyond(way, it)));
    // An app may have a row of keys on one side.
    sides.filter(|&it| it).count() > usize::from(size == 9)
}

fn as_jpeg(pixels: &Pixels, mesh: &Mesh) -> Option<Vec<u8>> {
    const SIDE: u32 = 480;
    let place =
        |at: u32, part: f32| (at as f32 + part) / SIDE as f32 * (mesh.size as f32 + 0.4) - 0.2;
    let picture = RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let parts = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)];
        let colours = parts.map(|it| pixels.colour_at(mesh.at(place(x, it.0), place(y, it.1))));
        [0, 1, 2].map(|channel| mean(colours.map(|it| f32::from(it[channel]))) as u8).into()
    });
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 75).encode_image(&picture).ok()?;
    Some(bytes)
}

/// One cell as `training/` learns from it.
pub struct TrainingCell {
    /// 64 by 64 shades, with a cell of 40 in the middle.
    pub shades: Vec<u8>,
    /// The contrast of a clear digit.
    pub ink: f32,
    /// What the present weights read there, or nothing for a blank.
    pub symbol: &'static str,
}

/// The cells of each grid in a picture, exactly as the reader cuts them.
pub fn training_cells(bytes: &[u8]) -> Result<Vec<Vec<TrainingCell>>, String> {
    let picture = decode(bytes)?;
    let pixels = Pixels::new(&picture).ok_or("the picture is too small")?;
    let cut = |mesh| {
        let crops = upright(&pixels, mesh);
        let cell = |(cell, digit): (usize, &Digit)| TrainingCell {
            shades: crops
                .shades(cell, point(0.0, 0.0), 1.6, 64)
                .iter()
                .map(|it| it.round() as u8)
                .collect(),
            ink: crops.inks[cell],
            symbol: digit.symbol,
        };
        digits::read(&crops).iter().enumerate().map(cell).collect()
    };
    Ok(find::grids(&pixels).meshes.into_iter().map(cut).collect())
}
