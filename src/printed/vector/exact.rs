//! Reads a grid that is drawn with lines and text, with no guessing.

use hayro::kurbo::{Point, Rect};

use super::super::grid::{GridFrame, Missed, PrintedGrid};
use super::super::regions::{self, PrintedRegions};
use super::super::writers::{self, CellStyle};
use super::super::{cages, shading};
use super::drawing::{Rgba, brightness};
use super::page::VectorPage;
use super::patches::{Patch, PatchForm, colour_at};
use super::rulings::Ruling;
use super::{cells, marks, visible};
use crate::model;

/// How far outside a grid its clues may stand, in cells.
const RING: f64 = 1.2;

/// `None` if the cells hold something other than text, so that the grid must be read as a picture.
/// `areas` are those of all the page's grids.
pub(super) fn read(
    page: &VectorPage,
    ruling: &Ruling,
    areas: &[Rect],
    has_players: bool,
) -> Result<Option<PrintedGrid>, String> {
    let (size, bounds) = (ruling.size(), ruling.bounds());
    if ruling.is_cut_off {
        return Ok(Some(PrintedGrid::missed(cells::frame(bounds), Missed::CutOff)));
    }
    let is_own = |place: Point| {
        bounds.contains(place) || !areas.iter().any(|it| it.inset(1.0).contains(place))
    };
    let around = bounds.inset(RING * bounds.width() / size as f64);
    let mut glyphs = visible::glyphs(page, around)?;
    glyphs.retain(|it| is_own(it.glyph.centre()));
    let frame = cells::upright(cells::frame(bounds), &glyphs);
    let Some(text) = cells::read(frame, size, &glyphs) else { return Ok(None) };
    let near: Vec<Patch> =
        page.patches.iter().filter(|it| it.bounds.overlaps(around)).copied().collect();
    let at = |x: f64, y: f64| {
        let GridFrame { corner, across, down } = frame;
        Point::new(corner.x, corner.y)
            + (across.x * x / size as f64, across.y * x / size as f64)
            + (down.x * y / size as f64, down.y * y / size as f64)
    };
    let across_side = |way: usize, line: usize, cell: usize, off: f64| {
        let (across, along) = (line as f64 + off, cell as f64 + 0.5);
        if way == 0 { at(along, across) } else { at(across, along) }
    };
    let is_on_grid = |it: &&Patch| !it.is_line() || ruling.is_along_a_line(it.bounds);
    let ruled: Vec<Patch> = near.iter().filter(is_on_grid).copied().collect();
    let regions = match ruling.is_samurai {
        true => PrintedRegions::Samurai,
        false => regions::of(size, |way, line, cell| {
            weight(&ruled, across_side(way, line, cell, -0.25), across_side(way, line, cell, 0.25))
        }),
    };
    // A banner across the page is not the shading of cells.
    let is_shading = |it: &&Patch| {
        !it.is_line() && (ruling.is_cells(it.bounds) || it.bounds.contains_rect(bounds))
    };
    let tiles: Vec<Patch> = near.iter().filter(is_shading).copied().collect();
    let middle = |cell: usize| at((cell % size) as f64 + 0.5, (cell / size) as f64 + 0.5);
    let papers: Vec<Rgba> = (0..size * size).map(|it| colour_at(&tiles, middle(it))).collect();

    let drawn = marks::Drawn::on(page, &near, ruling, frame, &is_own);
    let has_picture = near
        .iter()
        .any(|it| matches!(it.form, PatchForm::Picture(_)) && it.bounds.overlaps(bounds));
    let is_hidden =
        glyphs.is_empty() && page.drawing.glyphs().any(|it| bounds.contains(it.1.centre()));
    let is_empty = text.cells.iter().all(|it| it.symbol.is_empty());
    if is_empty && (has_picture || is_hidden || drawn.has_odd_shapes()) {
        return Ok(None);
    }
    let mut grid = PrintedGrid::new(size, text.cells.clone(), regions, frame);
    drawn.add_to(&mut grid, &text);
    let colours: Vec<_> =
        papers.iter().map(|&[red, green, blue, _]| model::Colour([red, green, blue])).collect();
    let tones: Vec<f32> = papers.iter().map(|&it| (brightness(it) + 30.0).ln()).collect();
    shading::add_to(&mut grid, &tones, &colours);
    if has_players {
        let colour = |[red, green, blue, _]: Rgba| [red, green, blue].map(f32::from);
        let style = |(ink, paper): (&Rgba, &Rgba)| CellStyle {
            ink: colour(*ink),
            paper: colour(*paper),
            weight: 1.0,
        };
        writers::assign(
            &mut grid.cells,
            &text.inks.iter().zip(&papers).map(style).collect::<Vec<_>>(),
        );
    }
    // Digits that lie under a cover leave no other trace.
    let mut covered = 0;
    for cell in 0..size * size {
        for (right, down) in cages::SIDES {
            let step = at(right as f64, down as f64) - at(0.0, 0.0);
            if visible::is_covered(page, &ruled, middle(cell) + step / 2.0, step * 0.12)? {
                grid.cells[cell].is_unsure = true;
                covered += 1;
                break;
            }
        }
    }
    if covered > size {
        grid.missed = Some(Missed::Covered);
    }
    Ok(Some(grid))
}

/// The ink that is crossed on the way between two neighbouring cells.
fn weight(patches: &[Patch], from: Point, to: Point) -> f32 {
    let (way, length) = (Rect::from_points(from, to), from.distance(to));
    let crossed: Vec<Patch> =
        patches.iter().filter(|it| it.bounds.overlaps(way)).copied().collect();
    let share = |x: f64, y: f64| {
        ((Point::new(x, y) - from).dot(to - from) / length / length).clamp(0.0, 1.0)
    };
    let ends = crossed
        .iter()
        .flat_map(|it| [share(it.bounds.x0, it.bounds.y0), share(it.bounds.x1, it.bounds.y1)]);
    let mut stops: Vec<f64> = ends.collect();
    stops.sort_by(f64::total_cmp);
    let shade = |share: f64| brightness(colour_at(&crossed, from.lerp(to, share)));
    let papers = [shade(0.0), shade(1.0)];
    let ink = |stretch: &[f64]| {
        let shade = shade((stretch[0] + stretch[1]) / 2.0);
        (stretch[1] - stretch[0]) as f32 * (shade - papers[0]).abs().min((shade - papers[1]).abs())
    };
    // Nothing here is noise, so the scale is set for hairlines to count.
    stops.windows(2).map(ink).sum()
}
