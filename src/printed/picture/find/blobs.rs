//! Cuts a picture into connected patches of ink and of paper, and keeps the four-sided ones.

use super::super::geometry::{PixelPoint, Quad, area, hull, point};
use super::super::pixels::Grey;

/// What counts as ink: a pixel that differs from the mean of those within `reach`.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub reach: usize,
    /// In shades, on white paper. It is negative for light ink.
    pub contrast: i32,
}

/// In the picture's own pixels.
#[derive(Default)]
pub(super) struct Blobs {
    /// Patches of paper, which may be cells or boxes.
    pub holes: Vec<Quad>,
    /// Large patches of ink, which may be a grid's lines.
    pub frames: Vec<Quad>,
}

/// Neighbouring pixels of one kind in a row.
struct PixelRun {
    y: u32,
    start: u32,
    end: u32,
    is_ink: bool,
}

const SMALLEST_HOLE: u32 = 30;
const SMALLEST_FRAME: f32 = 60.0 * 60.0;

pub(super) fn blobs(grey: &Grey, threshold: Threshold) -> Blobs {
    let (runs, patches) = connect(&ink(grey, threshold), grey.width);
    let mut pixels = vec![0; runs.len()];
    runs.iter()
        .zip(&patches)
        .for_each(|(run, &patch)| pixels[patch as usize] += run.end - run.start);
    let mut order: Vec<(u32, u32)> = (patches.iter().copied().zip(0..))
        .filter(|&(patch, _)| pixels[patch as usize] >= SMALLEST_HOLE)
        .collect();
    order.sort_unstable();
    let mut blobs = Blobs::default();
    for members in order.chunk_by(|a, b| a.0 == b.0) {
        let patch = members[0].0 as usize;
        let (is_ink, pixels) = (runs[patch].is_ink, pixels[patch] as f32);
        if is_ink && pixels < 300.0 {
            continue;
        }
        let hull = hull(&row_ends(members.iter().map(|it| &runs[it.1 as usize])));
        let Some(quad) = Quad::inside(&hull) else { continue };
        let scaled = |quad: Quad| Quad(quad.0.map(|it| it * (1.0 / grey.scale)));
        let excess = area(&hull) / quad.area();
        if is_ink {
            // Lines without a border have no corners, and are mostly on a screen, which is level.
            let outlines =
                [Some(quad), (excess > 1.04).then(|| Quad::around(&hull))].into_iter().flatten();
            blobs.frames.extend(
                outlines.filter(|it| it.is_squarish() && it.area() > SMALLEST_FRAME).map(scaled),
            );
        } else if excess < 1.3 && pixels > 0.45 * quad.area() && quad.is_squarish() {
            blobs.holes.push(scaled(quad));
        }
    }
    blobs
}

/// The first and last pixel of each row.
fn row_ends<'a>(runs: impl Iterator<Item = &'a PixelRun>) -> Vec<PixelPoint> {
    let mut ends: Vec<PixelPoint> = Vec::new();
    for run in runs {
        let [first, last] = [run.start, run.end].map(|x| point(x as f32, run.y as f32 + 0.5));
        match ends.last_mut() {
            Some(end) if end.y == last.y => *end = last,
            _ => ends.extend([first, last]),
        }
    }
    ends
}

fn ink(grey: &Grey, Threshold { reach, contrast }: Threshold) -> Vec<bool> {
    let (width, side) = (grey.width, 2 * reach + 1);
    let row =
        |y: usize| &grey.values[y.saturating_sub(reach).min(grey.height - 1) * width..][..width];
    let mut columns = vec![0i32; width];
    let add = |columns: &mut [i32], y: usize, sign: i32| {
        columns.iter_mut().zip(row(y)).for_each(|(sum, &it)| *sum += sign * i32::from(it));
    };
    (0..side - 1).for_each(|y| add(&mut columns, y, 1));
    let mut ink = Vec::with_capacity(grey.values.len());
    let mut totals = vec![0i32; width + side];
    let (count, sign, least) =
        ((side * side) as f32, contrast.signum() as f32, contrast.abs() as f32);
    for y in 0..grey.height {
        add(&mut columns, y + side - 1, 1);
        let mut total = 0;
        for (x, slot) in totals[1..].iter_mut().enumerate() {
            total += columns[x.saturating_sub(reach).min(width - 1)];
            *slot = total;
        }
        let sums = totals[side..].iter().zip(&totals).map(|(after, before)| after - before);
        ink.extend(sums.zip(row(y + reach)).map(|(sum, &shade)| {
            // Ink stands out less in shadow.
            let mean = sum as f32 * (1.0 / count);
            sign * (mean - f32::from(shade)) > least * (0.3 + mean * (0.7 / 255.0))
        }));
        add(&mut columns, y, -1);
    }
    ink
}

/// The runs, and for each the first run of its patch. Only ink connects across a corner.
fn connect(ink: &[bool], width: usize) -> (Vec<PixelRun>, Vec<u32>) {
    fn root(parents: &mut [u32], mut at: usize) -> usize {
        while parents[at] as usize != at {
            parents[at] = parents[parents[at] as usize];
            at = parents[at] as usize;
        }
        at
    }
    let (mut runs, mut parents): (Vec<PixelRun>, Vec<u32>) = (Vec::new(), Vec::new());
    let mut above = 0..0;
    for (row, y) in ink.chunks_exact(width).zip(0..) {
        let (first, mut start) = (runs.len(), 0);
        for pixels in row.chunk_by(|a, b| a == b) {
            let (end, is_ink, this) = (start + pixels.len() as u32, pixels[0], runs.len());
            parents.push(this as u32);
            while !above.is_empty() && runs[above.start].end < start {
                above.start += 1;
            }
            let slack = u32::from(is_ink);
            for other in above.clone().take_while(|&it| runs[it].start < end + slack) {
                if runs[other].is_ink == is_ink && runs[other].end + slack > start {
                    let (a, b) = (root(&mut parents, this), root(&mut parents, other));
                    parents[a.max(b)] = a.min(b) as u32;
                }
            }
            runs.push(PixelRun { y, start, end, is_ink });
            start = end;
        }
        above = first..runs.len();
    }
    for at in 0..parents.len() {
        parents[at] = parents[parents[at] as usize];
    }
    (runs, parents)
}
