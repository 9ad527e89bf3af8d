//! Reads a grid that is drawn with lines and text, with no guessing.

use hayro_interpret::kurbo::{Point, Rect};

use super::super::grid::{Frame, Place, PrintedGrid};
use super::super::{regions, shading};
use super::cells::{self, Shown};
use super::drawing::{Drawing, brightness, over};
use super::patches::{Form, Patch, colour_at};
use super::rulings::Ruling;

/// The glyphs in and around an area that a reader can see: not covered, nor in the paper's colour.
pub(super) fn shown<'a>(drawing: &'a Drawing, patches: &[Patch], area: Rect) -> Vec<Shown<'a>> {
    let area = area.inflate(area.width() / 4.0, area.height() / 4.0);
    let is_cover = |it: &&Patch| it.bounds.overlaps(area) && it.bounds.size().min_side() > 3.0;
    let covers: Vec<Patch> = patches.iter().filter(is_cover).copied().collect();
    let near = drawing.glyphs().filter(|it| area.contains(it.1.centre()) && !it.1.is_space());
    // A page that is as crowded as this is left to be read as a picture.
    let near: Vec<_> = near.collect();
    if near.len().saturating_mul(covers.len()) > 50_000_000 {
        return Vec::new();
    }
    let seen = near.into_iter().filter(|&(order, glyph, colour)| {
        let centre = glyph.centre();
        let (below, above) = covers.split_at(covers.partition_point(|it| it.order < order));
        let hides = |it: &Patch| {
            it.form != Form::Curved && it.colour[3] == 255 && it.bounds.contains(centre)
        };
        let is_on_shape =
            below.iter().any(|it| it.form != Form::Solid && it.bounds.contains(centre));
        let paper = colour_at(below, centre);
        let stands_out = over(colour, paper).iter().zip(paper).any(|(a, b)| a.abs_diff(b) > 12);
        colour[3] > 0 && (stands_out || is_on_shape) && !above.iter().any(hides)
    });
    seen.map(|(_, glyph, colour)| (glyph, colour)).collect()
}

/// `None` if the cells hold something other than text, so that the grid must be read as a picture.
pub(super) fn read(
    drawing: &Drawing,
    patches: &[Patch],
    ruling: &Ruling,
    has_players: bool,
) -> Option<PrintedGrid> {
    let (size, bounds) = (ruling.size(), ruling.bounds());
    let near: Vec<Patch> =
        patches.iter().filter(|it| it.bounds.overlaps(bounds)).copied().collect();
    let glyphs = shown(drawing, patches, bounds);
    let frame = Frame {
        corner: cells::place(bounds.origin()),
        across: Place { x: bounds.width(), y: 0.0 },
        down: Place { x: 0.0, y: bounds.height() },
    };
    let frame = cells::upright(frame, &glyphs);
    let text = cells::read(frame, size, &glyphs)?;
    let drawn = drawn_markings(&near, ruling);
    let is_empty = text.cells.iter().all(|it| it.symbol.is_empty());
    let has_picture = near.iter().any(|it| matches!(it.form, Form::Picture(_)));
    let has_glyph = drawing.glyphs().any(|it| bounds.contains(it.1.centre()) && !it.1.is_space());
    if is_empty && (has_picture || has_glyph || !drawn.is_empty()) {
        return None;
    }
    let at = |x: f64, y: f64| {
        let Frame { corner, across, down } = frame;
        Point::new(corner.x, corner.y)
            + (across.x * x / size as f64, across.y * x / size as f64)
            + (down.x * y / size as f64, down.y * y / size as f64)
    };
    let regions = regions::of(size, |way, line, cell| {
        let point = |off: f64| {
            let (across, along) = (line as f64 + off, cell as f64 + 0.5);
            if way == 0 { at(along, across) } else { at(across, along) }
        };
        weight(&near, point(-0.25), point(0.25))
    });
    let tone = |cell: usize| {
        let colour = colour_at(&near, at((cell % size) as f64 + 0.3, (cell / size) as f64 + 0.3));
        (brightness(colour) + 30.0).ln()
    };
    let tones: Vec<f32> = (0..size * size).map(tone).collect();
    let mut grid = PrintedGrid::new(size, text.cells, regions, frame);
    grid.markings = drawn;
    for marking in text.markings {
        grid.markings.extend((!grid.markings.contains(&marking)).then_some(marking));
    }
    if shading::is_a_rule(&tones, &grid.cells, regions.boxes(size)) {
        grid.markings.push("shading");
    }
    if has_players {
        grid.writers_unknown = text.coloured.is_none();
        let coloured = text.coloured.unwrap_or_default();
        grid.cells.iter_mut().zip(coloured).for_each(|(cell, it)| cell.by_player = it);
    }
    Some(grid)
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

/// What is drawn over the cells, away from the grid's own lines.
fn drawn_markings(patches: &[Patch], ruling: &Ruling) -> Vec<&'static str> {
    let (bounds, [ys, xs]) = (ruling.bounds(), &ruling.0);
    let pitch = bounds.width() / ruling.size() as f64;
    let off = |lines: &[f64], at: f64| {
        lines.iter().map(|it| (it - at).abs() / pitch).fold(f64::MAX, f64::min)
    };
    let (inner, outer) = (bounds.inset(-0.04 * pitch), bounds.inset(0.6 * pitch));
    let name = |patch: &Patch| {
        let (Rect { x0, y0, x1, y1 }, centre) = (patch.bounds, patch.bounds.center());
        let astray = if x1 - x0 > y1 - y0 { off(ys, centre.y) } else { off(xs, centre.x) };
        let is_cells =
            [off(xs, x0), off(xs, x1), off(ys, y0), off(ys, y1)].iter().all(|&it| it < 0.14);
        let is_dot = patch.bounds.size().max_side() < 0.5 * pitch
            && patch.bounds.size().min_side() > 0.14 * pitch;
        match patch.form {
            Form::Dashed if astray > 0.04 => Some("cages"),
            Form::Solid if patch.is_line() && astray > 0.14 => Some("lines"),
            Form::Solid
                if !patch.is_line() && (!is_cells || is_dot) && patch.colour[..3] != [255; 3] =>
            {
                Some("shapes")
            }
            Form::Curved if patch.bounds.size().max_side() > 0.08 * pitch => {
                Some("lines or shapes")
            }
            Form::Picture(_) if patch.bounds.width() < 0.9 * bounds.width() => Some("pictures"),
            _ => None,
        }
    };
    // What reaches far outside is the page's background.
    let over_cells = patches
        .iter()
        .filter(|it| inner.contains(it.bounds.center()) && outer.contains_rect(it.bounds));
    let mut names: Vec<&'static str> = over_cells.filter_map(name).collect();
    names.sort_unstable();
    names.dedup();
    names
}
