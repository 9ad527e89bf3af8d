//! Lines through cells, joined up with each other and with the shapes at their ends.

use super::board::NEAR;
use super::figures::{CellFigure, Figure};
use crate::model::{Cell, Colour, Outline, Point, Polyline};
use crate::rules::convention::ClueLook;

/// An arrowhead or a sign is no larger than this.
const LARGEST_HEAD: f64 = 0.75;

#[derive(Clone)]
pub(super) struct Stroke {
    pub path: Vec<Cell>,
    /// Where it really starts and ends. Two lines that only share a cell stop short of each other.
    pub ends: [Point; 2],
    pub colour: Colour,
    pub has_head: bool,
}

impl Stroke {
    fn reversed(&self) -> Self {
        let path = self.path.iter().rev().copied().collect();
        Self { path, ends: [self.ends[1], self.ends[0]], ..*self }
    }

    fn last(&self) -> Cell {
        self.path[self.path.len() - 1]
    }

    /// Whether one of its ends lies on the other line.
    fn meets(&self, other: &Self) -> bool {
        let is_on = |(cell, end): (Cell, Point)| {
            other.ends.iter().any(|it| it.distance(end) <= NEAR / 2.0)
                || (Point::centre_of(cell).distance(end) <= NEAR / 2.0
                    && other.path[1..other.path.len() - 1].contains(&cell))
        };
        self.colour == other.colour
            && [self.path[0], self.last()].into_iter().zip(self.ends).any(is_on)
    }
}

pub(super) fn is_small(line: &Polyline) -> bool {
    line.points.iter().all(|point| point.distance(line.points[0]) <= LARGEST_HEAD)
}

/// Makes an arrow of each line that has a head drawn at one end.
pub(super) fn with_heads(mut lines: Vec<Polyline>) -> Vec<Polyline> {
    let is_head = |line: &mut Polyline| line.points.len() > 2 && is_small(line) && !line.has_head;
    for head in lines.extract_if(.., is_head).collect::<Vec<_>>() {
        let is_at = |end: &Point| head.points.iter().any(|it| it.distance(*end) <= NEAR);
        let shaft = lines.iter_mut().find(|line| {
            let is_shaft = line.points.len() == 2 || !is_small(line);
            let has_end = is_at(&line.points[0]) || line.points.last().is_some_and(is_at);
            is_shaft && has_end && !line.has_head && line.colour.is_like(head.colour)
        });
        let Some(shaft) = shaft else {
            lines.push(head);
            continue;
        };
        let middle = Point::among(&head.points);
        if shaft.points[0].distance(middle) < shaft.points[shaft.points.len() - 1].distance(middle)
        {
            shaft.points.reverse();
        }
        shaft.has_head = true;
    }
    lines
}

/// The figures that the strokes make, and where each arrow starts that comes from no circle.
pub(super) fn figures(
    strokes: Vec<Stroke>,
    tokens: &mut [CellFigure],
    is_stated: &dyn Fn(ClueLook) -> bool,
) -> (Vec<Figure>, Vec<Cell>) {
    let (mut arrows, mut lines): (Vec<_>, Vec<_>) = strokes.into_iter().partition(|it| it.has_head);
    let is_round = |token: &CellFigure| token.shape.outline == Outline::Round && !token.is_small();
    let mut figures = grown(ClueLook::Arrow, &mut arrows, tokens, |token, _| is_round(token));
    let repeats_shaft = |line: &Stroke| {
        let is_on =
            |arrow: &Figure| arrow.parts[0].windows(line.path.len()).any(|it| it == line.path);
        figures.iter().any(|arrow| arrow.colour == line.colour && is_on(arrow))
    };
    lines.retain(|line| !repeats_shaft(line));

    for (look, outline) in
        [(ClueLook::CircledEnds, Outline::Round), (ClueLook::DiamondEnds, Outline::Diamond)]
    {
        if is_stated(look) {
            figures.extend(between(look, outline, &mut lines, tokens, is_stated(ClueLook::Bulb)));
        }
    }
    if is_stated(ClueLook::Bulb) || !is_stated(ClueLook::Line) {
        let is_bulb = |token: &CellFigure, line: &Stroke| {
            token.shape.outline == Outline::Round
                && token.cells.len() == 1
                && token.shape.fill.is_like(line.colour)
                && (!token.is_small() || token.cells[0] != line.path[line.path.len() / 2])
        };
        figures.extend(grown(ClueLook::Bulb, &mut lines, tokens, is_bulb));
    }
    for group in groups(lines, |a, b| a.meets(b) || b.meets(a)) {
        let colour = group[0].colour;
        let paths = joined(group, |_| false).into_iter().map(|it| it.path).collect();
        figures.push(Figure::new(ClueLook::Line, colour, paths));
    }
    (figures, arrows.iter().map(|it| it.path[0]).collect())
}

/// Takes the strokes that start in a token, and then those that branch off them. Each becomes a
/// figure that runs all the way from the token.
fn grown(
    look: ClueLook,
    strokes: &mut Vec<Stroke>,
    tokens: &mut [CellFigure],
    is_start: impl Fn(&CellFigure, &Stroke) -> bool,
) -> Vec<Figure> {
    let start_at = |cell: Cell, stroke: &Stroke| {
        tokens.iter().position(|it| it.cells.contains(&cell) && is_start(it, stroke))
    };
    let mut found: Vec<(usize, Stroke)> = Vec::new();
    strokes.retain(|stroke| {
        let starts = stroke.path.iter().enumerate();
        let starts: Vec<_> =
            starts.filter_map(|(at, &it)| Some((at, start_at(it, stroke)?))).collect();
        let from =
            |at: usize, stroke: &Stroke| Stroke { path: stroke.path[at..].to_vec(), ..*stroke };
        match starts[..] {
            [(0, token), ..] if stroke.has_head => found.push((token, stroke.clone())),
            [(at, token)] if !stroke.has_head => {
                let halves =
                    [from(at, stroke), from(stroke.path.len() - 1 - at, &stroke.reversed())];
                found.extend(
                    halves.into_iter().filter(|it| it.path.len() > 1).map(|it| (token, it)),
                );
            }
            _ => return true,
        }
        false
    });
    let mut next = 0;
    while let Some((token, trunk)) = found.get(next).cloned() {
        next += 1;
        strokes.retain(|stroke| {
            let has_own_start = stroke.path.iter().any(|&it| start_at(it, stroke).is_some());
            let ways = [Some(stroke.clone()), (!stroke.has_head).then(|| stroke.reversed())];
            let branch = ways.into_iter().flatten().find_map(|way| {
                let fork = trunk.path.iter().position(|&it| it == way.path[0])?;
                Some(Stroke { path: [&trunk.path[..fork], &way.path].concat(), ..way })
            });
            let branch =
                branch.filter(|it| it.colour == trunk.colour && (it.has_head || !has_own_start));
            branch.map(|it| found.push((token, it))).is_none()
        });
    }
    let figure = |(token, stroke): (usize, Stroke)| {
        let token = &mut tokens[token];
        token.is_used = true;
        let shaft = stroke.path.iter().skip_while(|it| token.cells.contains(it));
        let place = (token.cells.len() > 1).then(|| {
            format!("{} = ~ {}", listed(&token.cells), listed(&Vec::from_iter(shaft.copied())))
        });
        Figure { place, ..Figure::new(look, stroke.colour, vec![stroke.path]) }
    };
    found.into_iter().map(figure).collect()
}

/// Takes the lines that run from one token to another, and cuts them at each token on the way.
fn between(
    look: ClueLook,
    outline: Outline,
    lines: &mut Vec<Stroke>,
    tokens: &mut [CellFigure],
    has_bulbs: bool,
) -> Vec<Figure> {
    let is_end = |token: &CellFigure| {
        token.shape.outline == outline
            && (token.is_hollow() || !has_bulbs || look == ClueLook::DiamondEnds)
    };
    let ends: Vec<Cell> = tokens
        .iter()
        .filter(|it| is_end(it) && it.cells.len() == 1)
        .map(|it| it.cells[0])
        .collect();
    let mut figures = Vec::new();
    for line in joined(std::mem::take(lines), |cell| ends.contains(&cell)) {
        if !ends.contains(&line.path[0]) || !ends.contains(&line.last()) {
            lines.push(line);
            continue;
        }
        let stops: Vec<_> =
            (0..line.path.len()).filter(|&at| ends.contains(&line.path[at])).collect();
        for stop in stops.windows(2) {
            figures.push(Figure::new(
                look,
                line.colour,
                vec![line.path[stop[0]..=stop[1]].to_vec()],
            ));
        }
        let on_line = tokens.iter_mut().filter(|it| is_end(it) && line.path.contains(&it.cells[0]));
        on_line.for_each(|token| token.is_used = true);
    }
    figures
}

/// Joins strokes end to end wherever just two of one colour meet, unless a line `stops` there.
fn joined(mut strokes: Vec<Stroke>, stops: impl Fn(Cell) -> bool) -> Vec<Stroke> {
    let ends: Vec<_> = strokes.iter().flat_map(|it| it.ends.map(|end| (end, it.colour))).collect();
    let mut whole = Vec::new();
    while let Some(mut line) = strokes.pop() {
        for _ in ["one end", "the other"] {
            loop {
                let (end, colour) = (line.ends[1], line.colour);
                let is_here =
                    |at: Point, own: Colour| own == colour && at.distance(end) <= NEAR / 2.0;
                let is_joint = ends.iter().filter(|it| is_here(it.0, it.1)).count() == 2;
                let next =
                    strokes.iter().position(|it| it.ends.iter().any(|&at| is_here(at, it.colour)));
                let Some(next) = next.filter(|_| is_joint && !stops(line.last())) else { break };
                let next = strokes.remove(next);
                let next = if is_here(next.ends[0], colour) { next } else { next.reversed() };
                line.path.extend(&next.path[1..]);
                line.ends[1] = next.ends[1];
            }
            line = line.reversed();
        }
        whole.push(line);
    }
    whole.reverse();
    whole
}

/// Items in groups, each of which is connected by `touch`.
pub(super) fn groups<T>(mut items: Vec<T>, touch: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups = Vec::new();
    while !items.is_empty() {
        let (mut group, mut next) = (vec![items.remove(0)], 0);
        while next < group.len() {
            let near: Vec<T> = items.extract_if(.., |item| touch(item, &group[next])).collect();
            group.extend(near);
            next += 1;
        }
        groups.push(group);
    }
    groups
}

/// "r1c1 r1c2"
pub(super) fn listed(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
