//! Finds the grids of a screenshot or a drawing from their straight edges alone. Digits have none as
//! long as a cell's side, so it is the same whether a grid is full or empty.

use super::super::geometry::point;
use super::super::mesh::Mesh;
use super::super::pixels::Grey;
use super::SIZES;
use crate::printed::statistics::mean;

/// The least step in shade across an edge, and its least length in pixels.
const FAINTEST: i16 = 4;
const SHORTEST: usize = 8;
/// A line goes on across a gap of up to this share of its pieces' length.
const WIDEST_GAP: f32 = 0.7;
/// These are in cells: how far a line's edges are from where it should be, how long a piece of it
/// is, and how far it may lie from an even spacing.
const NEAR: f32 = 0.24;
const SHORTEST_PIECE: f32 = 0.48;
const UNEVEN: f32 = 0.15;
/// The share of an inner line that must show.
const LEAST_SHOWN: f32 = 0.5;
/// These bound the time that a picture full of edges can take.
const MOST_SPANS: usize = 60;
const MOST_TRIES: usize = 200;

/// From where to where, in pixels.
type PixelSpan = (f32, f32);
/// For each boundary between two rows, or two columns, the stretches that have an edge.
type Edges = Vec<Vec<PixelSpan>>;

pub(super) fn grids(grey: &Grey) -> Vec<Mesh> {
    if !is_mostly_even(grey) {
        return Vec::new();
    }
    let [level, upright] = edges(grey);
    let (widths, heights) = (spans(&level), spans(&upright));
    let (mut squares, mut parts) = (Vec::new(), Vec::new());
    for (&(xs, ref ys_of_lines), &(ys, ref xs_of_lines)) in
        widths.iter().flat_map(|width| heights.iter().map(move |height| (width, height)))
    {
        let cross = |(from, to): PixelSpan, places: &[f32]| {
            places.iter().filter(|it| (from - 3.0..to + 3.0).contains(*it)).count() > 1
        };
        let is_square = (0.75..1.33).contains(&(length(xs) / length(ys)));
        if !cross(ys, ys_of_lines) || !cross(xs, xs_of_lines) {
            continue;
        } else if is_square {
            squares.push((xs, ys));
        } else if parts.len() < MOST_TRIES {
            // The lines of grids that stand close together seem to run on from one to the next.
            parts.extend(parts_of(xs, xs_of_lines, length(ys)).map(|xs| (xs, ys)));
            parts.extend(parts_of(ys, ys_of_lines, length(xs)).map(|ys| (xs, ys)));
        }
    }
    squares.sort_by(|a, b| (length(b.0) + length(b.1)).total_cmp(&(length(a.0) + length(a.1))));
    let mut sizes = SIZES;
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let mut found: Vec<Mesh> = Vec::new();
    for (xs, ys) in squares.into_iter().take(MOST_TRIES).chain(parts) {
        let inside = |share: f32| {
            point(xs.0 + share * length(xs), ys.0 + share * length(ys)) * (1.0 / grey.scale)
        };
        if found.iter().any(|it| {
            [0.05, 0.5, 0.95].into_iter().any(|share| it.outline().contains(inside(share)))
        }) {
            continue;
        }
        found.extend(sizes.into_iter().find_map(|size| {
            let (rows, columns) = (lines(&level, ys, xs, size)?, lines(&upright, xs, ys, size)?);
            Some(Mesh::new(size, |x, y| point(columns[x], rows[y]) * (1.0 / grey.scale)))
        }));
    }
    found
}

/// The parts of a span, from one line to another, that are about as long as a side, if it has room for two.
fn parts_of(span: PixelSpan, lines: &[f32], side: f32) -> impl Iterator<Item = PixelSpan> {
    let is_inside =
        move |at: &&f32| (span.0 - 3.0..span.1 + 3.0).contains(*at) && length(span) > 1.8 * side;
    let starts = lines.iter().filter(is_inside);
    starts.filter_map(move |&start| {
        let ends = lines.iter().filter(is_inside).map(|&end| (start, end));
        let misfit = |part: &PixelSpan| (length(*part) / side - 1.0).abs();
        ends.min_by(|a, b| misfit(a).total_cmp(&misfit(b))).filter(|it| misfit(it) < 0.06)
    })
}

fn length(span: PixelSpan) -> f32 {
    span.1 - span.0
}

/// In a photo, few neighbouring pixels are just the same.
fn is_mostly_even(grey: &Grey) -> bool {
    let rows = grey.values.chunks_exact(grey.width).step_by(grey.height / 32 + 1);
    mean(rows.flat_map(|row| row.windows(4).map(|it| f32::from(it[0] == it[3])))) > 0.4
}

/// The level edges, and the upright ones.
fn edges(grey: &Grey) -> [Edges; 2] {
    let (width, height) = (grey.width, grey.height);
    let sign = |a: u8, b: u8| {
        let step = i16::from(a) - i16::from(b);
        i8::from(step >= FAINTEST) - i8::from(step <= -FAINTEST)
    };
    let (mut level, mut upright) = (vec![Vec::new(); height], vec![Vec::new(); width]);
    // Each run is the sign of its step and where it began.
    let follow = |run: &mut (i8, usize), sign: i8, at: usize, edges: &mut Vec<PixelSpan>| {
        if run.0 != sign {
            if run.0 != 0 && at - run.1 >= SHORTEST {
                edges.push((run.1 as f32, at as f32));
            }
            *run = (sign, at);
        }
    };
    let mut columns = vec![(0, 0); width];
    for (y, level) in level.iter_mut().enumerate().skip(1) {
        let (above, row) = grey.values[(y - 1) * width..][..2 * width].split_at(width);
        let mut run = (0, 0);
        for x in 1..width {
            follow(&mut run, sign(above[x], row[x]), x, level);
            follow(&mut columns[x], sign(row[x - 1], row[x]), y, &mut upright[x]);
        }
        follow(&mut run, 0, width, level);
    }
    columns.iter_mut().zip(&mut upright).for_each(|(run, edges)| follow(run, 0, height, edges));
    [level, upright]
}

/// Where long lines start and end, each with the places of the lines that do so.
fn spans(edges: &Edges) -> Vec<(PixelSpan, Vec<f32>)> {
    let mut spans: Vec<(PixelSpan, Vec<f32>)> = Vec::new();
    for (at, pieces) in edges.iter().enumerate() {
        let goes_on =
            |a: &PixelSpan, b: &PixelSpan| b.0 - a.1 < WIDEST_GAP * length(*a).max(length(*b));
        for line in pieces.chunk_by(goes_on).map(|it| (it[0].0, it[it.len() - 1].1)) {
            let is_same = |it: PixelSpan| {
                (it.0 - line.0).abs().max((it.1 - line.1).abs()) < 0.015 * length(line)
            };
            match spans.iter().position(|it| is_same(it.0)) {
                Some(same) => spans[same].1.push(at as f32),
                None if length(line) > 10.0 * SHORTEST as f32
                    && spans.len() < MOST_SPANS * MOST_SPANS =>
                {
                    spans.push((line, vec![at as f32]));
                }
                None => {}
            }
        }
    }
    let ink = |it: &(PixelSpan, Vec<f32>)| length(it.0) * it.1.len() as f32;
    spans.retain(|it| it.1.len() > 1);
    spans.sort_by(|a, b| ink(b).total_cmp(&ink(a)));
    spans.truncate(MOST_SPANS);
    spans
}

/// The places of the lines that part `across` into so many cells and run all `along`, if there are
/// such lines and no others.
fn lines(edges: &Edges, across: PixelSpan, along: PixelSpan, size: usize) -> Option<Vec<f32>> {
    let pitch = length(across) / size as f32;
    let pieces = |at: usize| {
        let all = edges.get(at).into_iter().flatten();
        all.map(|it| (it.0.max(along.0), it.1.min(along.1))).filter(|it| length(*it) > 0.0)
    };
    let place = |line: usize| {
        let expected = across.0 + line as f32 * pitch;
        let rows = (expected - NEAR * pitch) as usize..=(expected + NEAR * pitch) as usize;
        let mut long: Vec<(f32, PixelSpan)> =
            rows.flat_map(|at| pieces(at).map(move |it| (at as f32, it))).collect();
        long.retain(|it| length(it.1) > SHORTEST_PIECE * pitch);
        long.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        let add = |(total, reached): (f32, f32), &(_, (start, end)): &(f32, PixelSpan)| {
            (total + (end - start.max(reached)).max(0.0), reached.max(end))
        };
        let is_shown = long.iter().fold((0.0, 0.0), add).0 > LEAST_SHOWN * length(along);
        is_shown.then(|| mean(long.iter().map(|it| it.0)))
    };
    let inner: Vec<f32> = (1..size).map(place).collect::<Option<_>>()?;
    // The straight line that best fits the inner lines also gives the outer ones, which may not show.
    let (middle, from_middle) =
        (mean(inner.iter().copied()), |line: usize| line as f32 - size as f32 / 2.0);
    let pitch = mean(inner.iter().zip(1..).map(|(it, line)| (it - middle) * from_middle(line)))
        / mean((1..size).map(|it| from_middle(it).powi(2)));
    let even: Vec<f32> = (0..=size).map(|it| middle + pitch * from_middle(it)).collect();
    let is_even = inner.iter().zip(&even[1..]).all(|(a, b)| (a - b).abs() < UNEVEN * pitch);
    let is_further_line = |at: usize| {
        even.iter().all(|it| (it - at as f32).abs() > NEAR * pitch)
            && pieces(at).map(length).sum::<f32>() > 0.8 * length(along)
    };
    (is_even && !(even[0] as usize..even[size] as usize).any(is_further_line)).then_some(even)
}
