//! Reads the grids in a picture: find their lines, cut out the cells, and name each digit.

mod cages;
mod colours;
mod crops;
mod decode;
mod digits;
mod find;
mod flat;
mod geometry;
mod glyph;
mod lines;
mod markings;
mod mesh;
mod network;
mod pixels;
mod writers;

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;

use super::grid::{CellReading, GridFrame, Missed, PagePlace, PrintedGrid};
use super::regions::{self, PrintedRegions, SAMURAI_SIDE};
use super::statistics::mean;
use crops::{CropView, Crops};
pub(super) use decode::{check_size, decode};
use digits::Digit;
use geometry::Quad;
use lines::CellSides;
use mesh::Mesh;
use pixels::Pixels;

/// A cell that is less sure than this is listed as unsure.
const SURE: f32 = 0.9;
/// A grid whose side is less than this share of the largest one's is in small print.
const SMALL_PRINT: f32 = 0.7;

/// `wants_crops` keeps a small JPEG of each grid. `has_subject` says that the picture may have been
/// taken of its largest grids, so that one beside them that is hard to read may be left out.
pub(super) fn read(picture: &RgbImage, wants_crops: bool, has_subject: bool) -> Vec<PrintedGrid> {
    let Some(pixels) = Pixels::new(picture) else { return Vec::new() };
    let found = find::grids(&pixels);
    let (mut grids, mut is_photo) = (Vec::new(), false);
    for mesh in &found.meshes {
        let goes_on = goes_on(&pixels, mesh);
        // A few cells of a table, a crossword or a grid that is cut off.
        if goes_on && mesh.size < 9 {
            continue;
        }
        let crops = upright(&pixels, mesh.clone());
        let mut grid = read_grid(&crops, &found.meshes);
        grid.markings.extend(goes_on.then_some("more cells beyond the grid's edge"));
        grid.crop = wants_crops.then(|| as_jpeg(&pixels, &crops.mesh)).flatten();
        if crops.flat.is_none() && grid.is_empty() {
            grid.missed = Some(Missed::Empty);
        }
        is_photo |= crops.flat.is_none();
        grids.extend(grid.kept().map(doubted_as_a_whole));
    }
    let is_cut: Vec<bool> = found.leftovers.iter().map(|it| !pixels.has_room_around(it)).collect();
    let widest = grids.iter().map(|it| it.frame.side()).fold(0.0, f64::max);
    let read = grids.len();
    grids.extend(found.leftovers.iter().map(|it| PrintedGrid::missed(frame(it), Missed::Unclear)));
    for (at, grid) in grids.iter_mut().enumerate().filter(|_| has_subject && is_photo) {
        let filled = grid.cells.iter().filter(|it| !it.symbol.is_empty()).count();
        let unsure = grid.cells.iter().filter(|it| it.is_unsure).count();
        // Such as yesterday's solution in small print, or part of the next puzzle.
        let is_small = grid.frame.side() < f64::from(SMALL_PRINT) * widest;
        if is_small && (grid.missed.is_some() || unsure * 20 > filled)
            || read > 0 && at >= read && is_cut[at - read]
        {
            grid.missed = Some(Missed::Aside);
        }
    }
    grids
}

/// Where a third of the digits are in doubt, the picture is unlike any that the network knows, and
/// the rest cannot be trusted either.
fn doubted_as_a_whole(mut grid: PrintedGrid) -> PrintedGrid {
    let filled = || grid.cells.iter().filter(|it| !it.symbol.is_empty());
    if 3 * filled().filter(|it| it.is_unsure).count() > filled().count().max(grid.size) {
        grid.cells.iter_mut().for_each(|it| it.is_unsure |= !it.symbol.is_empty());
    }
    grid
}

fn upright<'a>(pixels: &'a Pixels, mesh: Mesh) -> Crops<'a> {
    let crops = Crops::new(pixels, mesh);
    match digits::turns(&crops) {
        0 => crops,
        turns => Crops::new(pixels, crops.mesh.turned(turns)),
    }
}

fn frame(outline: &Quad) -> GridFrame {
    let place = |it: geometry::PixelPoint| PagePlace { x: it.x.into(), y: it.y.into() };
    GridFrame {
        corner: place(outline.0[0]),
        across: place(outline.across()),
        down: place(outline.down()),
    }
}

/// `others` are all the grids of the picture.
fn read_grid(crops: &Crops, others: &[Mesh]) -> PrintedGrid {
    let (pixels, mesh, size) = (crops.pixels, &crops.mesh, crops.mesh.size);
    let lines = CellSides::new(pixels, mesh);
    let regions = if size == SAMURAI_SIDE {
        PrintedRegions::Samurai
    } else {
        lines::regions(pixels, mesh, &lines)
    };
    let mut grid = PrintedGrid::new(size, Vec::new(), regions, frame(&mesh.outline()));
    let mut digits = digits::read(crops, grid.digits());
    // A title may stand between a samurai's arms.
    for cell in (0..size * size).filter(|&it| size == SAMURAI_SIDE && !regions::is_in_samurai(it)) {
        digits[cell] = Digit { symbol: "", sureness: 1.0, handwritten: 0.0, markings: [0.0; 3] };
    }
    let reading = |(cell, digit): (usize, &Digit)| {
        let corners = [(-0.3, -0.3), (0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)];
        let is_in_view = corners.iter().all(|&(x, y)| pixels.contains(mesh.in_cell(cell, x, y)));
        let is_unsure = digit.sureness < SURE || !is_in_view;
        CellReading { symbol: digit.symbol.to_owned(), is_unsure, ..CellReading::default() }
    };
    (grid.cells, grid.is_recognised) = (digits.iter().enumerate().map(reading).collect(), true);
    writers::assign(&mut grid.cells, crops, &digits);
    markings::add_to(&mut grid, crops, &digits, &lines, others);
    grid
}

/// Whether the lines go on past the grid, as where it is part of a samurai or a larger grid.
fn goes_on(pixels: &Pixels, mesh: &Mesh) -> bool {
    let size = mesh.size;
    let lines = CellSides::new(
        pixels,
        &Mesh::new(size + 2, |x, y| mesh.at(x as f32 - 1.0, y as f32 - 1.0)),
    );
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
    /// How likely they make it that the digit is handwritten.
    pub handwritten: f32,
}

/// The cells of each grid in a picture, exactly as the reader cuts them.
pub fn training_cells(bytes: &[u8]) -> Result<Vec<Vec<TrainingCell>>, String> {
    let picture = decode(bytes)?;
    let pixels = Pixels::new(&picture).ok_or("the picture is too small")?;
    let cut = |mesh| {
        let crops = upright(&pixels, mesh);
        let cell = |(cell, digit): (usize, &Digit)| TrainingCell {
            shades: crops
                .shades(cell, CropView::WHOLE, 1.6, 64)
                .iter()
                .map(|it| it.round() as u8)
                .collect(),
            ink: crops.inks[cell],
            symbol: digit.symbol,
            handwritten: digit.handwritten,
        };
        digits::read(&crops, crops.mesh.size).iter().enumerate().map(cell).collect()
    };
    Ok(find::grids(&pixels).meshes.into_iter().map(cut).collect())
}
