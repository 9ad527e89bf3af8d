//! How much each stretch of a straightened grid looks like a line.

use std::cell::Cell;

use super::super::regions::{self, PrintedRegions};
use super::super::statistics::{mean, quantile};
use super::geometry::point;
use super::mesh::Mesh;
use super::pixels::Pixels;

/// Samples across a cell.
pub(super) const PITCH: usize = 24;
/// A line is compared with what lies this many samples to either side.
const SIDE: usize = 3;
/// Samples on either side of a crossing that digits seldom reach.
const ARM: usize = 5;

/// Shades across the lines of one direction. Half a cell of margin comes first and last.
type Profile = Vec<f32>;

/// A side of a cell is named by its `way`, which is 0 for level and 1 for upright, by its `line`,
/// and by how many cells along that line it is.
pub(super) struct CellSides {
    /// For level lines, then upright ones: a profile at each crossing, and one between each two.
    profiles: [Vec<Profile>; 2],
    /// For each line of each direction, 1 if it is dark and -1 if it is light.
    signs: [Vec<f32>; 2],
    noise: f32,
}

impl CellSides {
    pub(super) fn new(pixels: &Pixels, mesh: &Mesh) -> Self {
        let (size, grey) = (mesh.size, pixels.grey_for(mesh.pitch(), 18.0));
        let side = (size + 1) * PITCH;
        let (mut flat, mut tile) = (vec![0.0; side * side], Vec::new());
        for (x, y) in (0..=size).flat_map(|y| (0..=size).map(move |x| (x, y))) {
            tile.clear();
            mesh.sample(grey, point(x as f32, y as f32), 1.0, PITCH, &mut tile);
            for (row, shades) in tile.chunks_exact(PITCH).enumerate() {
                flat[(y * PITCH + row) * side + x * PITCH..][..PITCH].copy_from_slice(shades);
            }
        }
        let stretch = |part: usize| {
            let crossing = PITCH / 2 + part / 2 * PITCH;
            match part {
                0 => crossing + 1..crossing + ARM + 1,
                _ if part == 2 * size => crossing - ARM - 1..crossing - 1,
                _ if part % 2 == 1 => crossing + ARM..crossing + PITCH - ARM,
                _ => crossing - ARM..crossing + ARM,
            }
        };
        let profiles = [(side, 1), (1, side)].map(|(across, along)| {
            let shade =
                |part, at: usize| mean(stretch(part).map(|it| flat[at * across + it * along]));
            (0..=2 * size).map(|part| (0..side).map(|at| shade(part, at)).collect()).collect()
        });
        let mut lines = Self { profiles, signs: Default::default(), noise: 1.0 };
        let between =
            lines.profiles.iter().flat_map(|it| it.iter().step_by(2)).flat_map(|profile| {
                (1..=size).flat_map(move |cell| {
                    [-2, 2].map(|it| ridge(profile, (cell * PITCH).wrapping_add_signed(it)).abs())
                })
            });
        lines.noise = quantile(between, 0.5).max(0.3);
        let ink = |way: usize, line: usize, sign: f32| -> f32 {
            let best = |cell| {
                (-4..=4).map(|it| lines.signed(way, line, cell, it, sign)).fold(0.0, f32::max)
            };
            (0..size).map(|cell| best(cell).sqrt()).sum()
        };
        let inks = [0, 1].map(|way| {
            (0..=size).map(|line| [1.0, -1.0].map(|it| ink(way, line, it))).collect::<Vec<_>>()
        });
        // A line is of the same shade as most, unless it plainly is not.
        let bias = if inks.iter().flatten().map(|it| it[0] - it[1]).sum::<f32>() < 0.0 {
            1.0 / 1.3
        } else {
            1.3
        };
        let sign = |&[dark, light]: &[f32; 2]| if bias * dark < light { -1.0 } else { 1.0 };
        lines.signs = inks.map(|it| it.iter().map(sign).collect());
        lines
    }

    /// How far a line `offset` samples from a cell's side stands out along all of it, in noises.
    pub(super) fn strength(&self, way: usize, line: usize, cell: usize, offset: isize) -> f32 {
        self.signed(way, line, cell, offset, self.signs[way][line])
    }

    fn signed(&self, way: usize, line: usize, cell: usize, offset: isize, sign: f32) -> f32 {
        let at = (PITCH / 2 + line * PITCH).wrapping_add_signed(offset);
        let parts = self.profiles[way][2 * cell..][..3].iter();
        parts.map(|it| sign * ridge(it, at)).fold(f32::MAX, f32::min).max(0.0) / self.noise
    }

    /// Whether the middle of a cell's side has a dash, as apps draw that leave the crossings out.
    pub(super) fn has_dash(&self, way: usize, line: usize, cell: usize) -> bool {
        let profile = &self.profiles[way][2 * cell + 1];
        let at = PITCH / 2 + line * PITCH;
        (at - 1..=at + 1).any(|it| ridge(profile, it).abs() > 5.0 * self.noise)
    }

    /// From 0 to 1: how sure it is that a line runs there.
    pub(super) fn support(&self, way: usize, line: usize, cell: usize, offset: isize) -> f32 {
        let near = (offset - 1..=offset + 1).map(|it| self.strength(way, line, cell, it));
        ((near.fold(0.0, f32::max) - 0.7) / 2.0).clamp(0.0, 1.0)
    }

    /// Whether the lines break off at a few crossings and not at the rest, as under circles.
    pub(super) fn has_covered_crossings(&self, size: usize) -> bool {
        let share_left = |way: usize, line: usize, at: usize| {
            let place = PITCH / 2 + line * PITCH;
            let ink = |part: usize| self.signs[way][line] * ridge(&self.profiles[way][part], place);
            let beside = ink(2 * at - 1).min(ink(2 * at + 1));
            (beside > 5.0 * self.noise).then(|| ink(2 * at) / beside)
        };
        let count = |is_so: fn(f32) -> bool| {
            let crossings = (1..size).flat_map(|x| (1..size).map(move |y| (x, y)));
            crossings
                .filter(|&(x, y)| {
                    share_left(0, y, x).is_some_and(is_so) && share_left(1, x, y).is_some_and(is_so)
                })
                .count()
        };
        (2..count(|it| it > 0.6)).contains(&count(|it| it < 0.3))
    }

    pub(super) fn regions(&self, size: usize) -> PrintedRegions {
        regions::of(size, |way, line, cell| self.weight(way, line, cell))
    }

    /// The ink in a cell's side, of either shade, which grows with its width and its contrast.
    fn weight(&self, way: usize, line: usize, cell: usize) -> f32 {
        let at = PITCH / 2 + line * PITCH;
        let weigh = |profile: &Profile, sign: f32| {
            let [before, after] = [at - 5, at + 4].map(|it| sign * profile[it]);
            let ink: f32 = profile[at - 4..at + 4]
                .iter()
                .map(|it| (before.min(after) - sign * it).max(0.0))
                .sum();
            // Dark ink stands out less in shadow.
            ink / (if sign > 0.0 { before.min(after) } else { 255.0 + before.min(after) } + 20.0)
        };
        let parts = &self.profiles[way][2 * cell..][..3];
        let of_sign = |sign| quantile(parts.iter().map(|it| weigh(it, sign)), 0.5);
        of_sign(1.0).max(of_sign(-1.0))
    }
}

/// The regions of a grid that was found. A jigsaw's borders turn at the crossings, so only the middle
/// of each side shows them. Boxes show better along all of it, where a digit or a crease spoils a part.
pub(super) fn regions(pixels: &Pixels, mesh: &Mesh, lines: &CellSides) -> PrintedRegions {
    /// Samples across a side, and how far they reach into each cell.
    const ACROSS: usize = 33;
    const REACH: f32 = 0.15;
    /// Cells whose shades differ by more than this are of different colours.
    const SAME_PAPER: f32 = 12.0;
    let (size, grey, steps) = (mesh.size, pixels.grey_for(mesh.pitch(), 50.0), Cell::new(0));
    let by_middles = regions::of(size, |way, line, cell| {
        let shade = |at: usize| {
            let across = line as f32 + REACH * (2.0 * at as f32 / (ACROSS - 1) as f32 - 1.0);
            let places = [0.3, 0.5, 0.7].map(|it| {
                if way == 0 {
                    mesh.at(cell as f32 + it, across)
                } else {
                    mesh.at(across, cell as f32 + it)
                }
            });
            mean(places.map(|it| grey.at(it)))
        };
        let shades: [f32; ACROSS] = std::array::from_fn(shade);
        let (first, last) = (shades[0], shades[ACROSS - 1]);
        steps.set(steps.get() + usize::from((first - last).abs() > SAME_PAPER));
        mean(shades.map(|it| (it - it.clamp(first.min(last), first.max(last))).abs())) / 10.0
    });
    match (by_middles, lines.regions(size)) {
        (jigsaw @ PrintedRegions::Jigsaw(_), _) => jigsaw,
        (_, boxes @ PrintedRegions::Boxes(_)) | (boxes @ PrintedRegions::Boxes(_), _) => boxes,
        // A line looks heavier on a highlight.
        (PrintedRegions::Odd, _) if steps.get() < 2 * size => PrintedRegions::Odd,
        (_, regions) => regions,
    }
}

/// How much darker the boundary before sample `at` is than what lies beside it.
fn ridge(profile: &[f32], at: usize) -> f32 {
    let pair = |at: usize| profile[at - 1] + profile[at];
    (pair(at - SIDE) + pair(at + SIDE)) / 4.0 - pair(at) / 2.0
}
