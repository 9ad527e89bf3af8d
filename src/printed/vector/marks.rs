//! What is drawn and written on a grid beside its lines and digits, as marks for the recogniser.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_4;

use hayro::kurbo::{self, Affine, BezPath, PathEl, Point, Rect, Shape as _};

use super::super::cages;
use super::super::grid::{GridFrame, PrintedGrid};
use super::cells::{GridText, PageWord};
use super::drawing::{MarkForm, PageMark, Rgba, WHITE, over, stretch};
use super::page::VectorPage;
use super::patches::{Patch, PatchForm, parts};
use super::rulings::Ruling;
use crate::model::{self, DrawnShape, Mark, Outline, Polyline};

/// These lengths are in cells. A cage's line lies this far inside its cells, and is no wider.
const CAGE_INSET: std::ops::Range<f64> = 0.025..0.22;
const WIDEST_CAGE_LINE: f64 = 0.07;
/// What is smaller than this cannot be a clue.
const SPECK: f64 = 0.08;
const LARGEST_ARROWHEAD: f64 = 0.5;
/// How much of the middle of a cell's side a cage's dashes must fill.
const LEAST_DASHES: f64 = 0.08;
/// More marks than this are artwork.
const MOST_MARKS: usize = 3000;

/// All places are in cells from the grid's corner.
pub(super) struct Drawn {
    size: usize,
    /// For each side of each cell, the length of line that runs just inside it.
    cage_lines: Vec<[f64; 4]>,
    marks: Vec<Mark>,
    markings: BTreeSet<&'static str>,
}

fn point(at: Point) -> model::Point {
    model::Point::new(at.y, at.x)
}

fn on_paper(colour: Rgba) -> model::Colour {
    let [red, green, blue, _] = over(colour, WHITE);
    model::Colour([red, green, blue])
}

fn off_line(at: f64) -> f64 {
    (at - at.round()).abs()
}

impl Drawn {
    /// `near` are the patches in and around the grid. `is_own` is false within other grids.
    pub(super) fn on(
        page: &VectorPage,
        near: &[Patch],
        ruling: &Ruling,
        frame: GridFrame,
        is_own: &dyn Fn(Point) -> bool,
    ) -> Self {
        let (size, GridFrame { corner, across, down }) = (ruling.size(), frame);
        let to_page = Affine::new([across.x, across.y, down.x, down.y, corner.x, corner.y]);
        let to_cells = Affine::scale(size as f64) * to_page.inverse();
        let cage_lines = vec![[0.0; 4]; size * size];
        let mut drawn = Self { size, cage_lines, marks: Vec::new(), markings: BTreeSet::new() };
        let is_furniture = |it: &Patch| match it.form {
            // What reaches far outside is the page's background.
            _ if !drawn_reach(size).contains_rect(to_cells.transform_rect_bbox(it.bounds)) => true,
            _ if !is_own(it.bounds.center()) => true,
            PatchForm::Picture(_) => it.bounds.width() > 0.9 * ruling.bounds().width(),
            PatchForm::Curved => false,
            _ if ruling.is_along_a_line(it.bounds) => true,
            _ => ruling.is_cells(it.bounds) || it.bounds.contains_rect(ruling.bounds()),
        };
        for patches in near.chunk_by(|a, b| a.order == b.order) {
            let painted = &page.drawing.marks[patches[0].order];
            let is_rectangles = patches.iter().all(|it| it.form == PatchForm::Solid);
            match &painted.kind {
                _ if patches.iter().all(is_furniture) => {}
                _ if drawn.marks.len() > MOST_MARKS => _ = drawn.markings.insert("shapes"),
                MarkForm::Stroke { path, width, .. } => parts(&(to_cells * path))
                    .for_each(|it| drawn.add_stroke(&it, width * stretch(to_cells), painted)),
                MarkForm::Fill { .. } if is_rectangles => {
                    for patch in patches.iter().filter(|it| !is_furniture(it)) {
                        drawn.add_rectangle(to_cells.transform_rect_bbox(patch.bounds), painted);
                    }
                }
                MarkForm::Fill { path, .. } => {
                    parts(&(to_cells * path)).for_each(|it| drawn.add_fill(&it, painted));
                }
                MarkForm::Picture { .. }
                    if ruling.bounds().contains(patches[0].bounds.center()) =>
                {
                    drawn.markings.insert("pictures");
                }
                MarkForm::Picture { .. } | MarkForm::Glyph(_) => {}
            }
        }
        drawn
    }

    /// Whether digits may have been drawn as outlines.
    pub(super) fn has_odd_shapes(&self) -> bool {
        self.markings.contains("shapes")
    }

    fn is_inside(&self, place: model::Point) -> bool {
        [place.row, place.column].iter().all(|it| (0.02..self.size as f64 - 0.02).contains(it))
    }

    fn add_stroke(&mut self, path: &BezPath, width: f64, painted: &PageMark) {
        let (bounds, colour) = (path.bounding_box(), on_paper(painted.colour));
        if !drawn_reach(self.size).contains_rect(bounds) {
            return;
        }
        let points = flattened(path);
        let is_closed = points.len() > 3 && points[0].distance(points[points.len() - 1]) < 0.01;
        let steps = || points.windows(2).map(|it| Rect::from_points(it[0], it[1]));
        let is_dashed = matches!(painted.kind, MarkForm::Stroke { is_dashed: true, .. });
        let outline = outline(path).filter(|_| is_closed && !is_dashed);
        let is_straight = |step: &Rect| step.size().min_side() < 0.01;
        let is_by_a_line = |step: Rect| match is_straight(&step) {
            true if step.width() > step.height() => off_line(step.y0) < CAGE_INSET.end,
            true => off_line(step.x0) < CAGE_INSET.end,
            // A rounded corner.
            false => step.size().max_side() < CAGE_INSET.end,
        };
        let is_ruled = |step: Rect| {
            is_straight(&step)
                && off_line(if step.width() > step.height() { step.y0 } else { step.x0 }) < 0.04
        };
        // A square in the middle of a cell is smaller than a cage of one cell.
        let is_cage = outline != Some(Outline::Round)
            && width < WIDEST_CAGE_LINE
            && steps().any(|it| is_straight(&it))
            && steps().all(is_by_a_line);
        if is_cage || steps().all(is_ruled) {
            steps().filter(|it| is_straight(it) && is_cage).for_each(|it| self.add_cage_line(it));
        } else if let Some(outline) =
            outline.filter(|it| *it == Outline::Round || bounds.width() < 1.0)
        {
            self.add_shape(outline, bounds, model::Colour::WHITE, colour);
        } else if points.len() > 1 {
            let points = points.into_iter().map(point).collect();
            self.marks.push(Mark::Line(Polyline { points, width, colour, has_head: false }));
        }
    }

    fn add_rectangle(&mut self, bounds: Rect, painted: &PageMark) {
        let (middle, breadth) = (bounds.center(), bounds.size().min_side());
        let half = (bounds.size().to_vec2() - (breadth, breadth).into()) / 2.0;
        let is_highlight = breadth > 0.3 && (!painted.is_plain || painted.colour[3] < 255);
        let is_behind_total = breadth > WIDEST_CAGE_LINE
            && middle.x.fract() < 0.4
            && middle.y.fract() < 0.3
            && bounds.width() < 0.6
            && bounds.y0.fract() < 0.2;
        if is_highlight || is_behind_total || on_paper(painted.colour) == model::Colour::WHITE {
            // A proofreader's pen, or the ground that is cleared for a total.
        } else if breadth < WIDEST_CAGE_LINE
            && off_line(middle.x).min(off_line(middle.y)) < CAGE_INSET.end
        {
            self.add_cage_line(bounds);
        } else if half.length() > breadth {
            let (points, colour) =
                (vec![point(middle - half), point(middle + half)], on_paper(painted.colour));
            self.marks.push(Mark::Line(Polyline {
                points,
                width: breadth,
                colour,
                has_head: false,
            }));
        } else {
            self.add_shape(Outline::Square, bounds, on_paper(painted.colour), model::Colour::WHITE);
        }
    }

    fn add_fill(&mut self, path: &BezPath, painted: &PageMark) {
        let (bounds, colour, mut points) =
            (path.bounding_box(), on_paper(painted.colour), flattened(path));
        points.dedup();
        match outline(path) {
            _ if bounds.size().max_side() < SPECK
                || !drawn_reach(self.size).contains_rect(bounds) => {}
            _ if points.len() <= 5
                && bounds.size().max_side() < LARGEST_ARROWHEAD
                && is_triangle(&points) =>
            {
                let points = points.into_iter().map(point).collect();
                self.marks.push(Mark::Line(Polyline {
                    points,
                    width: 0.0,
                    colour,
                    has_head: false,
                }));
            }
            Some(outline) => self.add_shape(outline, bounds, colour, model::Colour::WHITE),
            None if self.is_inside(point(bounds.center())) => _ = self.markings.insert("shapes"),
            None => {}
        }
    }

    /// A fill and the stroke that follows it are one shape.
    fn add_shape(
        &mut self,
        outline: Outline,
        bounds: Rect,
        fill: model::Colour,
        border: model::Colour,
    ) {
        let (centre, width, height) = (point(bounds.center()), bounds.width(), bounds.height());
        match self.marks.last_mut() {
            Some(Mark::Shape(last))
                if last.centre.distance(centre) < 0.01 && (last.width - width).abs() < 0.15 =>
            {
                // A ring is a shape with a smaller white one on it, or with a hole.
                let is_ring = border == model::Colour::WHITE && width < last.width - 0.005;
                (last.fill, last.border) =
                    if is_ring { (model::Colour::WHITE, last.fill) } else { (last.fill, border) };
            }
            _ if width.max(height) < SPECK => {}
            _ => self.marks.push(Mark::Shape(DrawnShape {
                outline,
                centre,
                width,
                height,
                fill,
                border,
            })),
        }
    }

    fn add_cage_line(&mut self, line: Rect) {
        let is_level = line.width() > line.height();
        let (across, from, to) = match is_level {
            true => (line.center().y, line.x0, line.x1),
            false => (line.center().x, line.y0, line.y1),
        };
        if !CAGE_INSET.contains(&off_line(across)) || !(0.0..self.size as f64).contains(&across) {
            return;
        }
        let side = 2 * usize::from(!is_level) + usize::from(across.fract() > 0.5);
        for along in from as usize..(to.ceil() as usize).min(self.size) {
            // Lines that turn a corner reach a little way into the next cell.
            let (start, end) = (along as f64 + CAGE_INSET.end, along as f64 + 1.0 - CAGE_INSET.end);
            let (row, column) =
                if is_level { (across as usize, along) } else { (along, across as usize) };
            self.cage_lines[row * self.size + column][side] +=
                (to.min(end) - from.max(start)).max(0.0);
        }
    }

    /// Gives the grid these marks, and those that its `text` makes.
    pub(super) fn add_to(mut self, grid: &mut PrintedGrid, text: &GridText) {
        let is_inside = |mark: &Mark| match mark {
            Mark::Line(line) => {
                line.points.windows(2).any(|it| self.is_inside(model::Point::among(it)))
            }
            Mark::Shape(shape) => self.is_inside(shape.centre),
            _ => true,
        };
        let (mut marks, outside): (Vec<Mark>, Vec<Mark>) =
            self.marks.iter().cloned().partition(is_inside);
        remove_tiles(&mut marks, grid);
        let mut words: Vec<&PageWord> = text.small.iter().collect();
        let cages = self.cages(&mut words);
        let is_on_shape = |word: &PageWord| {
            marks.iter().any(|it| matches!(it, Mark::Shape(it) if it.centre.distance(word.centre) < it.width / 2.0))
        };
        let is_note =
            |it: &PageWord| it.is_pencil_mark() && !cages.is_empty() && !it.is_in_corner();
        words.retain(|it| is_on_shape(it) || !(text.has_pencil_marks || is_note(it)));
        let is_arrow = |it: &Mark| matches!(it, Mark::Line(it) if it.points.iter().all(|at| at.distance(it.points[0]) < 1.0));
        let clues = text.outside_clues(self.size, outside.iter().any(is_arrow));
        marks.extend(outside.into_iter().filter(|it| is_arrow(it) && !clues.is_empty()));
        let written = words.into_iter().chain(clues);
        marks.extend(written.map(|it| Mark::Text { centre: it.centre, text: it.text.clone() }));
        grid.marks = [marks, cages].concat();
        grid.markings.extend(self.markings);
        grid.note_diagonals();
    }

    /// Each cage, with the total that it takes from the `words`.
    fn cages(&mut self, words: &mut Vec<&PageWord>) -> Vec<Mark> {
        let size = self.size;
        let has_line = |cell: usize, side: usize| self.cage_lines[cell][side] > LEAST_DASHES;
        let Some(found) = cages::enclosed(size, has_line) else {
            self.markings.insert("cages");
            return Vec::new();
        };
        // Some makers draw a frame inside every cell.
        if found.len() == size * size && words.is_empty() {
            return Vec::new();
        }
        let cage = |cells: &Vec<usize>| {
            let is_total = |word: &&PageWord| {
                word.is_in_corner()
                    && cells
                        .contains(&(word.centre.row as usize * size + word.centre.column as usize))
            };
            let total = words.iter().position(is_total).map(|at| words.remove(at).text.clone());
            Mark::Cage { cells: cages::cells(size, cells), text: total.unwrap_or_default() }
        };
        found.iter().map(cage).collect()
    }
}

/// The area in which a grid's clues lie.
fn drawn_reach(size: usize) -> Rect {
    Rect::new(0.0, 0.0, size as f64, size as f64).inset(1.2)
}

/// A disc or a tile in every cell, or behind every digit, is no clue.
fn remove_tiles(marks: &mut Vec<Mark>, grid: &PrintedGrid) {
    let cell_of = |mark: &Mark| match mark {
        Mark::Shape(DrawnShape { centre, width: 0.6..1.05, .. }) => {
            Some(centre.row as usize * grid.size + centre.column as usize)
        }
        _ => None,
    };
    let tiled: BTreeSet<usize> = marks.iter().filter_map(cell_of).collect();
    let is_behind_digits = tiled.iter().all(|&it| !grid.cells[it].symbol.is_empty());
    let is_alone = marks.iter().all(|it| cell_of(it).is_some());
    if tiled.len() == grid.cells.len()
        || is_behind_digits && is_alone && tiled.len() > grid.cells.len() / 5
    {
        marks.retain(|it| cell_of(it).is_none());
    }
}

fn flattened(path: &BezPath) -> Vec<Point> {
    let mut points = Vec::new();
    kurbo::flatten(path, 0.01, |element| match element {
        PathEl::ClosePath => points.extend(points.first().copied()),
        element => points.extend(element.end_point()),
    });
    points
}

fn is_triangle(points: &[Point]) -> bool {
    points.len() - usize::from(points.first() == points.last()) == 3
}

/// Told by the share of its bounds that a closed path fills.
fn outline(path: &BezPath) -> Option<Outline> {
    let mut closed = path.clone();
    if closed.elements().last() != Some(&PathEl::ClosePath) {
        closed.close_path();
    }
    let (bounds, area) = (closed.bounding_box(), closed.area().abs());
    let (corners, breadth) = (bounds.area() - area, bounds.size().min_side());
    let is_round = (corners / (breadth * breadth) - (1.0 - FRAC_PI_4)).abs() < 0.02;
    let is_even = bounds.size().max_side() < 1.1 * breadth;
    match area / bounds.area() {
        _ if is_round && (is_even || bounds.size().max_side() > 1.0) => Some(Outline::Round),
        0.85.. if is_even => Some(Outline::Square),
        0.48..0.52 if is_even && closed.elements().len() <= 6 => Some(Outline::Diamond),
        _ => None,
    }
}
