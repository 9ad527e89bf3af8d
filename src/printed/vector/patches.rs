//! Breaks a drawing's paths into upright rectangles of colour, and whatever else is left.

use hayro::kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, Rect, Shape};

use super::drawing::{MarkForm, PageDrawing, Rgba, WHITE, over};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PatchForm {
    /// A rectangle of one colour, however thin.
    Solid,
    /// A level or upright dashed line.
    Dashed,
    /// A slanted or curved part, of which only the bounds are kept.
    Curved,
    Picture(u128),
}

#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub bounds: Rect,
    pub form: PatchForm,
    pub colour: Rgba,
    /// Its mark's place in the order of painting.
    pub order: usize,
    pub is_plain: bool,
}

impl Patch {
    /// The width of its pen, or else its shorter side.
    pub(super) fn breadth(&self, drawing: &PageDrawing) -> f64 {
        match drawing.marks[self.order].kind {
            MarkForm::Stroke { width, .. } => width,
            _ => self.bounds.size().min_side(),
        }
    }

    pub(super) fn is_line(&self) -> bool {
        let size = self.bounds.size();
        size.min_side() < 0.25 * size.max_side() && size.min_side() < 12.0
    }
}

/// How far from level or upright a line may be.
const STRAIGHT: f64 = 0.05;
/// A filled path with more corners than this is not cut into rectangles.
const MOST_CORNERS: usize = 3000;

pub(super) fn patches(drawing: &PageDrawing) -> Vec<Patch> {
    let mut patches = Vec::new();
    for (order, mark) in drawing.marks.iter().enumerate().filter(|it| it.1.colour[3] > 0) {
        let mut add = |bounds: Rect, form| {
            let bounds = bounds.intersect(mark.clip);
            if bounds.area() > 0.0 && bounds.is_finite() {
                patches.push(Patch {
                    bounds,
                    form,
                    colour: mark.colour,
                    order,
                    is_plain: mark.is_plain,
                });
            }
        };
        match &mark.kind {
            MarkForm::Fill { path, even_odd } => {
                match rectangles(&squared(path, true), *even_odd) {
                    Some(all) => all.into_iter().for_each(|it| add(it, PatchForm::Solid)),
                    None => parts(path).for_each(|it| add(it.bounding_box(), PatchForm::Curved)),
                }
            }
            MarkForm::Stroke { path, width, is_dashed } => {
                let half = width.max(0.1) / 2.0;
                for segment in squared(path, false).segments() {
                    let form = if !is_straight(segment) {
                        PatchForm::Curved
                    } else if segment.start().distance(segment.end()) < STRAIGHT {
                        continue;
                    } else if !is_dashed {
                        PatchForm::Solid
                    } else {
                        PatchForm::Dashed
                    };
                    add(segment.bounding_box().inflate(half, half), form);
                }
            }
            MarkForm::Picture { key, .. } => add(mark.bounds(), PatchForm::Picture(*key)),
            MarkForm::Glyph(_) => {}
        }
    }
    patches
}

/// The colour that solid patches give a place. One that is not plain is taken to be see-through.
pub(super) fn colour_at<'a>(patches: impl IntoIterator<Item = &'a Patch>, place: Point) -> Rgba {
    let covering =
        patches.into_iter().filter(|it| it.form == PatchForm::Solid && it.bounds.contains(place));
    covering.fold(WHITE, |below, &Patch { mut colour, is_plain, .. }| {
        colour[3] /= if is_plain { 1 } else { 2 };
        over(colour, below)
    })
}

fn is_straight(segment: PathSeg) -> bool {
    segment.bounding_box().size().min_side() < STRAIGHT
}

pub(super) fn parts(path: &BezPath) -> impl Iterator<Item = BezPath> {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts
        .filter(|it| matches!(it, [PathEl::MoveTo(_), _, ..]))
        .map(|it| it.iter().copied().collect())
}

/// The path with each rectangle whose corners are rounded or mitred made a plain one.
fn squared(path: &BezPath, is_filled: bool) -> BezPath {
    let mut squared = BezPath::new();
    for mut part in parts(path) {
        if is_filled && part.elements().last() != Some(&PathEl::ClosePath) {
            part.close_path();
        }
        if !part.segments().all(is_straight) {
            let (bounds, area) = (part.bounding_box(), part.area());
            let is_sliver = is_filled && bounds.size().min_side() * 8.0 < bounds.size().max_side();
            if area.abs() > if is_sliver { 0.8 } else { 0.94 } * bounds.area() {
                part = bounds.to_path(0.1);
                part = if area < 0.0 { part.reverse_subpaths() } else { part };
            }
        }
        squared.extend(part);
    }
    squared
}

/// The area inside a path of level and upright lines, cut into bands.
fn rectangles(path: &BezPath, even_odd: bool) -> Option<Vec<Rect>> {
    if path.elements().len() > MOST_CORNERS || !path.segments().all(is_straight) {
        return None;
    }
    let mut uprights: Vec<(Point, Point)> =
        path.segments().map(|it| (it.start(), it.end())).collect();
    uprights.retain(|(from, to)| (from.y - to.y).abs() >= STRAIGHT);
    uprights.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut levels: Vec<f64> = uprights.iter().flat_map(|(from, to)| [from.y, to.y]).collect();
    levels.sort_by(f64::total_cmp);
    levels.dedup_by(|a, b| *a - *b < STRAIGHT);
    let mut found = Vec::new();
    for band in levels.windows(2) {
        let (middle, mut winding, mut left) = ((band[0] + band[1]) / 2.0, 0, 0.0);
        let is_inside = |winding: i32| if even_odd { winding % 2 != 0 } else { winding != 0 };
        for (from, to) in uprights.iter().filter(|(from, to)| (from.y < middle) != (to.y < middle))
        {
            let was_inside = is_inside(winding);
            winding += if from.y < to.y { 1 } else { -1 };
            if !was_inside {
                left = from.x;
            } else if !is_inside(winding) {
                found.push(Rect::new(left, band[0], from.x, band[1]));
            }
        }
        if found.len() > MOST_CORNERS {
            return None;
        }
    }
    Some(found)
}
