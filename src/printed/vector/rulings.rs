//! Finds the evenly spaced level and upright lines that make a square of cells.

use hayro::kurbo::Rect;

use super::drawing::PAGE;
use super::patches::{Patch, PatchForm};
use crate::model::SIZES;
use crate::printed::regions::SAMURAI_SIDE;

pub(super) struct Ruling {
    /// The level lines' `y`, then the upright ones' `x`.
    lines: [Vec<f64>; 2],
    pub is_samurai: bool,
    /// It runs off the page, so that these are only some of its lines.
    pub is_cut_off: bool,
}

impl Ruling {
    pub(super) fn size(&self) -> usize {
        self.lines[0].len() - 1
    }

    pub(super) fn bounds(&self) -> Rect {
        let [ys, xs] = &self.lines;
        Rect::new(xs[0], ys[0], xs[xs.len() - 1], ys[ys.len() - 1])
    }

    /// How far a place is from the nearest line of one direction, in cells.
    fn off(&self, way: usize, at: f64) -> f64 {
        let nearest = self.lines[way].iter().map(|it| (it - at).abs()).fold(f64::MAX, f64::min);
        nearest * self.size() as f64 / self.bounds().width()
    }

    /// Whether a rectangle is thin and lies on one of the lines.
    pub(super) fn is_along_a_line(&self, area: Rect) -> bool {
        let pitch = self.bounds().width() / self.size() as f64;
        let is_on = |way: usize, at: f64, breadth: f64| {
            breadth < 0.25 * pitch && self.off(way, at) < 0.02 + 0.55 * breadth / pitch
        };
        match area.width() > area.height() {
            true => is_on(0, area.center().y, area.height()),
            false => is_on(1, area.center().x, area.width()),
        }
    }

    /// Whether a rectangle fills whole cells.
    pub(super) fn is_cells(&self, area: Rect) -> bool {
        let sides = [(0, area.y0), (0, area.y1), (1, area.x0), (1, area.x1)];
        area.size().min_side() * self.size() as f64 > 0.5 * self.bounds().width()
            && sides.iter().all(|&(way, at)| self.off(way, at) < 0.07)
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

pub(super) fn rulings(patches: &[Patch], page: Rect) -> Vec<Ruling> {
    let mut edges = Vec::new();
    for patch in patches.iter().filter(|it| matches!(it.form, PatchForm::Solid | PatchForm::Dashed))
    {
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
    let mut found = among(&edges, 2.0, 0.018, page);
    let taken: Vec<Rect> = found.iter().map(|it| it.bounds().inset(6.0)).collect();
    edges.retain(|it| !taken.iter().any(|area| area.contains(it.middle())));
    found.extend(among(&edges, 6.0, 0.03, page));
    found
}

impl Edge {
    fn middle(&self) -> (f64, f64) {
        let along = (self.from + self.to) / 2.0;
        if self.way == 0 { (along, self.at) } else { (self.at, along) }
    }
}

/// Edges within about `gap` touch, and those within `thickness` of a grid's side are one line.
fn among(edges: &[Edge], gap: f64, thickness: f64, page: Rect) -> Vec<Ruling> {
    let mut grouped: Vec<(usize, Edge)> =
        groups(edges, gap).into_iter().zip(edges.iter().copied()).collect();
    grouped.sort_by(|a, b| (a.0, a.1.way).cmp(&(b.0, b.1.way)).then(a.1.at.total_cmp(&b.1.at)));
    let group = |members: &[(usize, Edge)]| {
        let edges: Vec<Edge> = members.iter().map(|it| it.1).collect();
        let attempt = |thickness, share| ruling(&edges, thickness, share, page);
        // Only a grid's own lines run all the way, which parts them from cages just beside them.
        let whole = attempt(0.003, 0.97).or_else(|| attempt(thickness, 0.6));
        whole.or_else(|| attempt(thickness, 0.35))
    };
    grouped.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= 8).filter_map(group).collect()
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

/// `edges` has the level ones first, each kind in order. A line is this `share` of the longest.
fn ruling(edges: &[Edge], thickness: f64, share: f64, page: Rect) -> Option<Ruling> {
    let (level, upright) = edges.split_at(edges.partition_point(|it| it.way == 0));
    let spread = |edges: &[Edge]| Some(edges.last()?.at - edges.first()?.at);
    let extent = spread(level)?.min(spread(upright)?);
    let lines = [level, upright].map(|edges| {
        let together = edges.chunk_by(|a, b| b.at - a.at < thickness * extent);
        let long: Vec<&[Edge]> =
            together.filter(|it| covered(it, 0.0, PAGE) > share * extent).collect();
        evenly_spaced(&long).to_vec()
    });
    let counts = lines.each_ref().map(Vec::len);
    let places = lines.each_ref().map(|it| it.iter().map(|it| position(it)).collect());
    let mut ruling = Ruling { lines: places, is_samurai: false, is_cut_off: false };
    let bounds = (counts[0].min(counts[1]) > 2).then(|| ruling.bounds())?;
    let pitches =
        [bounds.height() / (counts[0] - 1) as f64, bounds.width() / (counts[1] - 1) as f64];
    if pitches[0].max(pitches[1]) > 1.7 * pitches[0].min(pitches[1])
        || counts[0].max(counts[1]) > SIZES.end() + 1
    {
        return None;
    }
    let spans = [(bounds.x0, bounds.x1), (bounds.y0, bounds.y1)];
    let runs_off = |way: usize| {
        let ((from, to), end) = (spans[way], [page.x1, page.y1][way]);
        let goes_on = |gap: f64| counts[0] != counts[1] || gap > 0.2 * pitches[1 - way];
        let all = |is_so: &dyn Fn(&Edge) -> bool| lines[way].iter().all(|it| it.iter().any(is_so));
        counts[way] > 4
            && (all(&|it| it.from < 0.5) && goes_on(from)
                || all(&|it| it.to > end - 0.5) && goes_on(end - to))
    };
    ruling.is_cut_off = runs_off(0) || runs_off(1);
    let short = |way: usize| -> Vec<usize> {
        let (from, to) = spans[way];
        (0..counts[way])
            .filter(|&it| covered(lines[way][it], from, to) < 0.8 * (to - from))
            .collect()
    };
    // The grid is then one of several that overlap.
    let goes_on = |way: usize| {
        let ((from, to), pitch) = (spans[way], pitches[1 - way]);
        let beyond = |line: &&&[Edge]| {
            covered(line, from - pitch, from).max(covered(line, to, to + pitch)) > 0.9 * pitch
        };
        lines[way].iter().filter(beyond).count() > 3
    };
    // Two lines each way cross only the middle grid of a samurai.
    ruling.is_samurai =
        counts == [SAMURAI_SIDE + 1; 2] && short(0) == [10, 11] && short(1) == [10, 11];
    let is_whole = counts[0] == counts[1]
        && SIZES.contains(&ruling.size())
        && short(0).is_empty()
        && short(1).is_empty()
        && !goes_on(0)
        && !goes_on(1);
    (ruling.is_cut_off || ruling.is_samurai || is_whole).then_some(ruling)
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
