//! Finds the evenly spaced level and upright lines that make a square of cells.

use hayro_interpret::kurbo::Rect;

use super::drawing::PAGE;
use super::patches::{Form, Patch};
use crate::model::SIZES;

/// Where a grid's lines are: the level ones' `y`, then the upright ones' `x`.
pub(super) struct Ruling(pub [Vec<f64>; 2]);

impl Ruling {
    pub(super) fn size(&self) -> usize {
        self.0[0].len() - 1
    }

    pub(super) fn bounds(&self) -> Rect {
        let ([ys, xs], last) = (&self.0, self.size());
        Rect::new(xs[0], ys[0], xs[last], ys[last])
    }
}

/// A line, or one side of a filled rectangle.
#[derive(Clone, Copy)]
struct Edge {
    /// 0 if it is level, and 1 if upright.
    way: usize,
    at: f64,
    from: f64,
    to: f64,
}

pub(super) fn rulings(patches: &[Patch]) -> Vec<Ruling> {
    let mut edges = Vec::new();
    for patch in patches.iter().filter(|it| matches!(it.form, Form::Solid | Form::Dashed)) {
        let Rect { x0, y0, x1, y1 } = patch.bounds;
        let level = |at| Edge { way: 0, at, from: x0, to: x1 };
        let upright = |at| Edge { way: 1, at, from: y0, to: y1 };
        match (patch.is_line(), x1 - x0 > y1 - y0) {
            (true, true) => edges.push(level((y0 + y1) / 2.0)),
            (true, false) => edges.push(upright((x0 + x1) / 2.0)),
            (false, _) => edges.extend([level(y0), level(y1), upright(x0), upright(x1)]),
        }
    }
    // Close neighbours are kept apart first. What is left may be tiles, with wide gaps for lines.
    let mut found = among(&edges, 2.0, 0.018);
    let taken: Vec<Rect> = found.iter().map(|it| it.bounds().inset(6.0)).collect();
    edges.retain(|it| !taken.iter().any(|area| area.contains(it.middle())));
    found.extend(among(&edges, 6.0, 0.03));
    found
}

impl Edge {
    fn middle(&self) -> (f64, f64) {
        let along = (self.from + self.to) / 2.0;
        if self.way == 0 { (along, self.at) } else { (self.at, along) }
    }
}

/// Edges within about `gap` touch, and those within `thickness` of a grid's side are one line.
fn among(edges: &[Edge], gap: f64, thickness: f64) -> Vec<Ruling> {
    let mut grouped: Vec<(usize, Edge)> =
        groups(edges, gap).into_iter().zip(edges.iter().copied()).collect();
    grouped.sort_by(|a, b| (a.0, a.1.way).cmp(&(b.0, b.1.way)).then(a.1.at.total_cmp(&b.1.at)));
    let group = |members: &[(usize, Edge)]| {
        ruling(&members.iter().map(|it| it.1).collect::<Vec<_>>(), thickness)
    };
    grouped.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= 10).filter_map(group).collect()
}

/// For each edge, a number that it shares with all that it touches or nearly touches.
fn groups(edges: &[Edge], gap: f64) -> Vec<usize> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let side = (PAGE / gap) as usize + 2;
    let mut parents: Vec<usize> = (0..edges.len()).collect();
    // A coarse map of the page, holding the last edge that passed through each square.
    let mut owners = vec![u32::MAX; side * side];
    let square = |place: f64| ((place / gap) as usize).min(side - 2);
    for (index, edge) in edges.iter().enumerate() {
        let mut joined = u32::MAX;
        for across in [square(edge.at), square(edge.at) + 1] {
            for along in square(edge.from)..=square(edge.to) + 1 {
                let at = if edge.way == 0 { across * side + along } else { along * side + across };
                let other = std::mem::replace(&mut owners[at], index as u32);
                if other != u32::MAX && other != joined {
                    let (a, b) = (root(&mut parents, index), root(&mut parents, other as usize));
                    (parents[a.max(b)], joined) = (a.min(b), other);
                }
            }
        }
    }
    (0..edges.len()).map(|at| root(&mut parents, at)).collect()
}

/// `edges` has the level ones first, each kind in order.
fn ruling(edges: &[Edge], thickness: f64) -> Option<Ruling> {
    let (level, upright) = edges.split_at(edges.partition_point(|it| it.way == 0));
    let spread = |edges: &[Edge]| Some(edges.last()?.at - edges.first()?.at);
    let extent = spread(level)?.min(spread(upright)?);
    let lines = [level, upright].map(|edges| {
        let together = edges.chunk_by(|a, b| b.at - a.at < thickness * extent);
        let long: Vec<&[Edge]> =
            together.filter(|it| covered(it, 0.0, PAGE) > 0.6 * extent).collect();
        evenly_spaced(&long).to_vec()
    });
    let ruling = Ruling(lines.each_ref().map(|it| it.iter().map(|it| position(it)).collect()));
    if lines[0].len() != lines[1].len() || !SIZES.contains(&lines[0].len().checked_sub(1)?) {
        return None;
    }
    let bounds = ruling.bounds();
    let spans = [(bounds.x0, bounds.x1), (bounds.y0, bounds.y1)];
    let is_whole = |(lines, (from, to)): (&Vec<&[Edge]>, (f64, f64))| {
        lines.iter().all(|it| covered(it, from, to) > 0.8 * (to - from))
    };
    let is_square = bounds.size().max_side() < 1.7 * bounds.size().min_side();
    (is_square && lines.iter().zip(spans).all(is_whole)).then_some(ruling)
}

fn position(line: &[Edge]) -> f64 {
    let length = |it: &Edge| it.to - it.from;
    line.iter().map(|it| it.at * length(it)).sum::<f64>() / line.iter().map(length).sum::<f64>()
}

/// How much of the stretch between two places the edges cover.
fn covered(edges: &[Edge], from: f64, to: f64) -> f64 {
    let mut spans: Vec<(f64, f64)> = edges.iter().map(|it| (it.from, it.to.min(to))).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let add = |(total, reached): (f64, f64), (start, end): (f64, f64)| {
        (total + (end - start.max(reached)).max(0.0), reached.max(end))
    };
    spans.into_iter().fold((0.0, from), add).0
}

/// The longest run of lines whose gaps are much alike.
fn evenly_spaced<'a, 'b>(lines: &'a [&'b [Edge]]) -> &'a [&'b [Edge]] {
    let gaps: Vec<f64> = lines.windows(2).map(|it| position(it[1]) - position(it[0])).collect();
    let run = |start: usize| {
        let alike = gaps[start..].iter().take_while(|&&it| (it / gaps[start] - 1.0).abs() < 0.2);
        &lines[start..=start + alike.count()]
    };
    (0..gaps.len()).map(run).max_by_key(|it| it.len()).unwrap_or_default()
}
