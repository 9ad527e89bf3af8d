//! Bends a flat guess at a grid onto the lines in the picture, and scores the result.

use super::super::geometry::{PixelPoint, Quad};
use super::super::lines::{CellSides, PITCH};
use super::super::mesh::Mesh;
use super::super::pixels::Pixels;
use crate::printed::regions::PrintedRegions;
use crate::printed::statistics::mean;

pub(super) struct MeshFit {
    pub mesh: Mesh,
    /// The shares of the inner lines and of the border that are there.
    pub score: f32,
    pub border: f32,
    /// Its heavy lines make boxes, which they do not if the fit is a row or column off.
    pub has_boxes: bool,
    /// Its lines are straight and even, so that it was not bent onto them.
    pub is_exact: bool,
}

impl MeshFit {
    pub(super) fn exact(mesh: Mesh) -> Self {
        Self { mesh, score: 1.0, border: 1.0, has_boxes: true, is_exact: true }
    }

    /// Whether no other guess at the same place is worth trying.
    pub(super) fn is_certain(&self) -> bool {
        self.score > 0.85 && self.has_boxes && self.border > 0.7
            || self.score.min(self.border) > 0.97
    }

    /// Part of a grid fits as well as the whole, so each line that is there counts for a fit, and
    /// each that is missing counts against it.
    pub(super) fn worth(&self) -> f32 {
        let least = if self.mesh.size == 9 { 0.2 } else { 0.75 };
        let bonus = 0.9 + 0.1 * self.border + 0.2 * f32::from(self.has_boxes);
        (self.score - least) / (1.0 - least) * self.mesh.size as f32 * bonus
    }
}

const SMALLEST_PITCH: f32 = 8.0;

pub(super) fn fit(pixels: &Pixels, quad: &Quad, size: usize) -> Option<MeshFit> {
    let mut mesh = Mesh::flat(quad, size).filter(|_| quad.is_squarish())?;
    if mesh.pitch() < SMALLEST_PITCH || !is_in_view(pixels, &mesh, 1.0) {
        return None;
    }
    let mut lines = CellSides::new(pixels, &mesh);
    for (reach, stiffness) in [(8, 1.5), (5, 0.4)] {
        let paths = [0, 1].map(|way| {
            (0..=size).map(|line| follow(&lines, way, line, size, reach)).collect::<Vec<_>>()
        });
        let found = |lines: &[usize]| {
            let steps = paths.iter().flat_map(|it| lines.iter().flat_map(|&line| &it[line]));
            mean(steps.map(|it| f32::from(it.strength > 2.0))) > 0.6
        };
        if !found(&Vec::from_iter(needed(size))) && !found(&Vec::from_iter(1..size)) {
            return None;
        }
        let [down, across] = paths.map(|it| smooth(&it, stiffness));
        mesh = Mesh::new(size, |x, y| mesh.at(x as f32 + across[x][y], y as f32 + down[y][x]));
        lines = CellSides::new(pixels, &mesh);
    }
    let is_sound = is_in_view(pixels, &mesh, 0.5) && mesh.outline().is_squarish() && is_even(&mesh);
    let (score, border) = score(&lines, size).filter(|_| is_sound)?;
    let has_boxes =
        matches!(lines.regions(size), PrintedRegions::Boxes(_) | PrintedRegions::Jigsaw(_));
    Some(MeshFit { mesh, score, border, has_boxes, is_exact: false })
}

/// Whether the picture holds the grid, less a margin of so many cells.
fn is_in_view(pixels: &Pixels, mesh: &Mesh, margin: f32) -> bool {
    let ends = [margin, mesh.size as f32 - margin];
    ends.iter().all(|&x| ends.iter().all(|&y| pixels.contains(mesh.at(x, y))))
}

/// Whether neighbouring cells are much the same size. They are not where a line was lost.
fn is_even(mesh: &Mesh) -> bool {
    let is_alike =
        |[a, b, c]: [PixelPoint; 3]| (0.72..1.39).contains(&((b - a).length() / (c - b).length()));
    (0..=mesh.size).flat_map(|line| (1..mesh.size).map(move |at| (line as f32, at as f32))).all(
        |(line, at)| {
            let three = [at - 1.0, at, at + 1.0];
            is_alike(three.map(|it| mesh.at(it, line)))
                && is_alike(three.map(|it| mesh.at(line, it)))
        },
    )
}

/// The lines that must show. A blurred photo of the commonest size may have little but its boxes.
fn needed(size: usize) -> impl Iterator<Item = usize> {
    (1..size).filter(move |line| size != 9 || line % 3 == 0)
}

fn score(lines: &CellSides, size: usize) -> Option<(f32, f32)> {
    let support =
        |way, line, offset| mean((0..size).map(|cell| lines.support(way, line, cell, offset)));
    let both = |line, offset| [0, 1].map(|way| support(way, line, offset));
    let has_lines = needed(size).flat_map(|line| both(line, 0)).all(|it| it > 0.55);
    let halfway = mean((0..size).flat_map(|line| both(line, PITCH as isize / 2)));
    let (inner, outer) =
        (mean((1..size).flat_map(|line| both(line, 0))), [both(0, 0), both(size, 0)]);
    let border = mean(outer.concat());
    let sides = (1..size)
        .flat_map(|line| (0..size).flat_map(move |cell| [(0, line, cell), (1, line, cell)]));
    let dashes = mean(sides.map(|(way, line, cell)| f32::from(lines.has_dash(way, line, cell))));
    let inner = inner.max(0.7 * dashes);
    (has_lines && halfway < 0.4 && inner + 0.15 * border > 0.42).then_some((inner, border))
}

/// Where a line passes one cell.
#[derive(Clone, Copy)]
struct LineStep {
    /// In cells.
    offset: f32,
    strength: f32,
}

/// The path along a line that gathers the most ink and swerves the least.
fn follow(lines: &CellSides, way: usize, line: usize, size: usize, reach: isize) -> Vec<LineStep> {
    let offsets: Vec<isize> = (-reach..=reach).collect();
    let best_before = |totals: &[f32], at: usize| {
        let near = at.saturating_sub(3)..(at + 4).min(totals.len());
        let options =
            near.map(|from| (from, totals[from] - 0.12 * from.abs_diff(at).pow(2) as f32));
        options.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    let mut totals = vec![vec![0.0; offsets.len()]];
    for cell in 0..size {
        let next = offsets.iter().enumerate().map(|(at, &offset)| {
            let gain = (lines.strength(way, line, cell, offset) / 2.0).ln_1p();
            best_before(&totals[cell], at).1 + gain * (1.0 - 0.005 * (offset * offset) as f32)
        });
        totals.push(next.collect());
    }
    let ends = 0..offsets.len();
    let mut at = ends.max_by(|&a, &b| totals[size][a].total_cmp(&totals[size][b])).unwrap_or(0);
    let mut path = vec![LineStep { offset: 0.0, strength: 0.0 }; size];
    for cell in (0..size).rev() {
        let strength = lines.strength(way, line, cell, offsets[at]);
        path[cell] = LineStep { offset: offsets[at] as f32 / PITCH as f32, strength };
        at = best_before(&totals[cell], at).0;
    }
    path
}

/// How far each crossing of each line moves. Paper bends gently, so faint lines follow clear ones.
fn smooth(paths: &[Vec<LineStep>], stiffness: f32) -> Vec<Vec<f32>> {
    let side = paths.len();
    let mut moves = vec![vec![0.0f32; side]; side];
    for round in 0..60 {
        for (line, at) in (0..side).flat_map(|line| (0..side).map(move |at| (line, at))) {
            let (mut pull, mut weight) = (0.0, 0.001);
            for step in &paths[line][at.saturating_sub(1)..(at + 1).min(side - 1)] {
                // Once the shape is roughly known, a step that is far from it was something else.
                let miss = if round < 20 { 0.0 } else { (step.offset - moves[line][at]) / 0.12 };
                let trust = ((step.strength - 1.0) / 4.0).clamp(0.0, 1.0) / (1.0 + miss * miss);
                (pull, weight) = (pull + trust * step.offset, weight + trust);
            }
            let mut straighten = |own: usize, value: &dyn Fn(usize) -> f32| {
                for middle in own.saturating_sub(1).max(1)..(own + 2).min(side - 1) {
                    let factor = if middle == own { -2.0 } else { 1.0 };
                    let bend = value(middle - 1) - 2.0 * value(middle) + value(middle + 1);
                    pull -= stiffness * factor * (bend - factor * value(own));
                    weight += stiffness * factor * factor;
                }
            };
            straighten(at, &|it| moves[line][it]);
            straighten(line, &|it| moves[it][at]);
            // Overshooting settles in fewer rounds.
            moves[line][at] += 1.5 * (pull / weight - moves[line][at]);
        }
    }
    moves
}
