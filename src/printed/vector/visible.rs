//! What a reader can see of a page's text and lines. Plain colours are worked out from the order of
//! painting, and for anything else the renderer's pixels are asked.

use hayro::kurbo::{Affine, Point, Rect, Shape, Vec2};

use super::super::statistics::{mean, quantile};
use super::drawing::{MarkForm, PageGlyph, Rgba, WHITE, difference, over};
use super::page::{SCALE, VectorPage};
use super::patches::{Patch, PatchForm, colour_at};

/// Colours that differ by no more than this look the same.
const SAME_COLOUR: u8 = 12;
/// A patch that overlaps less of a glyph than this, such as a grid's line, changes nothing.
const LEAST_OVERLAP: f64 = 0.2;
/// A glyph shows if this share of its ink stands out, and is hidden if only that share does.
const SHOWS: f32 = 0.5;
const HIDDEN: f32 = 0.15;
/// Glyphs times patches. A page that is more crowded is refused.
const MOST_COMPARISONS: usize = 50_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Visibility {
    Shown,
    /// In the colour of the paper, or under it.
    Hidden,
    /// Partly covered, or under something that a reader would see is in the way.
    Obscured,
}

#[derive(Clone, Copy)]
pub(super) struct VisibleGlyph<'a> {
    pub glyph: &'a PageGlyph,
    pub colour: Rgba,
    pub is_obscured: bool,
}

/// The glyphs in an area that are not hidden.
pub(super) fn glyphs<'a>(
    page: &VectorPage<'a>,
    area: Rect,
) -> Result<Vec<VisibleGlyph<'a>>, String> {
    let is_broad = |it: &&Patch| it.bounds.overlaps(area) && it.breadth(page.drawing) > 3.0;
    let broad: Vec<Patch> = page.patches.iter().filter(is_broad).copied().collect();
    let near = page.drawing.glyphs().filter(|it| area.contains(it.1.centre()) && !it.1.is_space());
    let near: Vec<_> = near.filter(|it| it.2[3] > 0).collect();
    if near.len().saturating_mul(broad.len()) > MOST_COMPARISONS {
        return Err("has too much on it to be read".to_owned());
    }
    let mut shown = Vec::new();
    for (order, glyph, colour) in near {
        let bounds = glyph.bounds();
        let matters =
            |it: &&Patch| it.bounds.intersect(bounds).area() > LEAST_OVERLAP * bounds.area();
        let touching: Vec<Patch> = broad.iter().filter(matters).copied().collect();
        let is_plain = page.drawing.marks[order].is_plain && touching.iter().all(|it| it.is_plain);
        let (below, above) = touching.split_at(touching.partition_point(|it| it.order < order));
        let visibility = match is_plain.then(|| by_order(bounds, colour, below, above)).flatten() {
            Some(visibility) => visibility,
            None => by_pixels(page, glyph, !above.is_empty())?,
        };
        if visibility != Visibility::Hidden {
            shown.push(VisibleGlyph {
                glyph,
                colour,
                is_obscured: visibility == Visibility::Obscured,
            });
        }
    }
    Ok(shown)
}

/// `None` if the patches are of shapes that leave this open.
fn by_order(bounds: Rect, colour: Rgba, below: &[Patch], above: &[Patch]) -> Option<Visibility> {
    let is_all_over = |it: &Patch| it.form == PatchForm::Solid && it.bounds.contains_rect(bounds);
    let (whole, partial): (Vec<&Patch>, Vec<&Patch>) = below.iter().partition(|it| is_all_over(it));
    let paper = colour_at(whole, bounds.center());
    let covered = |colour: Rgba| above.iter().fold(colour, |below, it| over(it.colour, below));
    let stands_out = |paper| difference(covered(over(colour, paper)), covered(paper)) > SAME_COLOUR;
    let is_alike = |it: &&Patch| stands_out(over(it.colour, paper)) == stands_out(paper);
    if !above.iter().all(is_all_over) || !partial.iter().all(is_alike) {
        return None;
    }
    Some(match stands_out(paper) {
        true => Visibility::Shown,
        false if difference(covered(paper), paper) > SAME_COLOUR => Visibility::Obscured,
        false => Visibility::Hidden,
    })
}

/// Compares the pixels where the glyph has ink with those around them.
fn by_pixels(page: &VectorPage, glyph: &PageGlyph, is_under: bool) -> Result<Visibility, String> {
    const MOST_STEPS: f64 = 24.0;
    let area = glyph.bounds().inset(0.12 * glyph.em()).scale_from_origin(SCALE).expand();
    let step = (area.size().max_side() / MOST_STEPS).ceil().max(1.0);
    let steps = |from: f64, length: f64| {
        (0..(length / step) as u32).map(move |it| (from + f64::from(it) * step + 0.5) / SCALE)
    };
    let (outline, back) = (glyph.outline(), Affine::scale(1000.0) * glyph.place.inverse());
    let (mut ink, mut around) = (Vec::new(), Vec::new());
    for y in steps(area.y0, area.height()) {
        for place in steps(area.x0, area.width()).map(|x| Point::new(x, y)) {
            let is_ink = outline.as_ref().is_some_and(|it| it.contains(back * place));
            if is_ink { &mut ink } else { &mut around }.push(page.colour_at(place)?);
        }
    }
    let paper = [0, 1, 2, 3].map(|at| quantile(around.iter().map(|it| it[at].into()), 0.5) as u8);
    let contrasts = |all: &[Rgba]| -> Vec<f32> {
        all.iter().map(|&it| f32::from(difference(it, paper))).collect()
    };
    let (ink, around) = (contrasts(&ink), contrasts(&around));
    let least = (0.4 * quantile(ink.iter().copied(), 0.5)).max(SAME_COLOUR.into());
    let share = |all: &[f32]| mean(all.iter().map(|&it| f32::from(it > least)));
    // With no outline to go by, ink takes about a fifth of the area.
    let showing = if ink.is_empty() { 5.0 * share(&around) } else { share(&ink) - share(&around) };
    let is_paper = !is_under || difference(paper, WHITE) <= SAME_COLOUR;
    Ok(match showing {
        SHOWS.. => Visibility::Shown,
        ..HIDDEN if is_paper => Visibility::Hidden,
        _ => Visibility::Obscured,
    })
}

/// Whether something broad is painted over a grid's line, so that it cannot be seen at `middle`.
/// `across` leads a short way from there into a cell.
pub(super) fn is_covered(
    page: &VectorPage,
    near: &[Patch],
    middle: Point,
    across: Vec2,
) -> Result<bool, String> {
    let reach = Rect::from_points(middle - across, middle + across);
    let last_line = near.iter().rposition(|it| it.is_line() && it.bounds.overlaps(reach));
    let later = &near[last_line.map_or(near.len(), |it| it + 1)..];
    let is_cover = |it: &Patch| {
        it.bounds.contains_rect(reach)
            && it.bounds.size().min_side() > 5.0 * across.length()
            && !matches!(page.drawing.marks[it.order].kind, MarkForm::Stroke { .. })
    };
    if !later.iter().any(is_cover) {
        return Ok(false);
    }
    let colours = (-6..=6).map(|it| page.colour_at(middle + across * (f64::from(it) / 6.0)));
    let colours: Vec<Rgba> = colours.collect::<Result<_, _>>()?;
    let stands_out =
        |it: &Rgba| [0, 12].iter().all(|&end| difference(*it, colours[end]) > SAME_COLOUR);
    Ok(!colours.iter().any(stands_out))
}
