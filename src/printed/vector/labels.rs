//! Finds the title that is printed beside each grid.

use hayro_interpret::kurbo::{Point, Vec2};

use super::super::book::Title;
use super::super::grid::{Frame, Place, PrintedGrid};
use super::cells::{place, plain_width};
use super::drawing::Drawing;

const LONGEST: usize = 80;

struct Line {
    text: String,
    /// The middles of its first and last glyph.
    first: Point,
    last: Point,
    direction: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Above,
    Below,
    Left,
}

pub(super) fn attach(drawing: &Drawing, grids: &mut [PrintedGrid]) {
    let lines = lines(drawing, grids);
    let way_up = |it: &PrintedGrid| {
        (it.frame.across.y.atan2(it.frame.across.x).to_degrees() / 90.0).round().rem_euclid(4.0)
            as u8
    };
    for way in 0..4 {
        let mut alike: Vec<&mut PrintedGrid> =
            grids.iter_mut().filter(|it| way_up(it) == way).collect();
        // A title between two grids could be either's, so one side is chosen for them all.
        let mut best = (0.0, Vec::new());
        for side in [Side::Above, Side::Below, Side::Left] {
            let chosen = choose(&alike, &lines, side);
            let total: f64 = chosen.iter().map(|it| it.0).sum();
            if total > best.0 {
                best = (total, chosen);
            }
        }
        for (_, grid, line) in best.1 {
            alike[grid].label = Some(lines[line].text.clone());
        }
    }
}

/// The worth, grid and line of each match. No grid or line is used twice.
fn choose(grids: &[&mut PrintedGrid], lines: &[Line], side: Side) -> Vec<(f64, usize, usize)> {
    let mut options = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        let rated = lines
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((worth(&grid.frame, it, side)?, index, at)));
        options.extend(rated);
    }
    options.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut chosen: Vec<(f64, usize, usize)> = Vec::new();
    for option in options {
        if chosen.iter().all(|it| it.1 != option.1 && it.2 != option.2) {
            chosen.push(option);
        }
    }
    chosen
}

/// How likely a line is to be a grid's title. Near lines that name a number are best.
fn worth(frame: &Frame, line: &Line, side: Side) -> Option<f64> {
    let Place { x, y } = frame.within(place(line.first.midpoint(line.last)));
    let along =
        (line.direction.x * frame.across.x + line.direction.y * frame.across.y) / frame.side();
    let (distance, across) = match side {
        Side::Above => (-y, x),
        Side::Below => (y - 1.0, x),
        Side::Left => (-frame.within(place(line.last)).x, y),
    };
    if along < 0.9 || !(0.0..0.7).contains(&distance) || !(-0.15..1.15).contains(&across) {
        return None;
    }
    let title = Title::of(&line.text);
    let (worth, reach) = match (title.numbers.is_empty(), title.names_a_grid, title.words.len()) {
        (_, _, 7..) => return None,
        (false, true, _) => (2.0, 0.7),
        // A bare number that is far away is the page's.
        (false, false, 0) => (1.3, 0.2),
        (false, false, _) => (1.5, 0.4),
        (true, ..) => (0.35, 0.25),
    };
    let is_usual = if side == Side::Above { 0.05 } else { 0.0 };
    (distance < reach).then_some(worth + is_usual - distance)
}

/// The short runs of text outside the grids.
fn lines(drawing: &Drawing, grids: &[PrintedGrid]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut end = Point::ZERO;
    for (_, glyph, _) in drawing.glyphs() {
        let (centre, direction) = (glyph.centre(), glyph.direction());
        if glyph.is_space() || grids.iter().any(|it| it.frame.contains(place(centre))) {
            continue;
        }
        let text = glyph.text.iter().flat_map(|it| it.chars()).map(plain_width);
        let step = (glyph.origin() - end) / glyph.em();
        let (gap, rise) = (step.dot(direction), step.cross(direction));
        match lines.last_mut() {
            Some(line)
                if line.direction.dot(direction) > 0.99
                    && rise.abs() < 0.5
                    && (-0.4..1.5).contains(&gap) =>
            {
                line.text.extend((gap > 0.17).then_some(' ').into_iter().chain(text));
                line.last = centre;
            }
            _ => lines.push(Line { text: text.collect(), first: centre, last: centre, direction }),
        }
        end = glyph.end();
    }
    lines.retain(|it| (1..=LONGEST).contains(&it.text.chars().count()));
    lines
}
