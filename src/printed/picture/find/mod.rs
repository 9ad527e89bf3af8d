//! Finds grids by geometry alone: guess where one may be, fit lines there, keep the best fits.

mod blobs;
mod blurred;
mod fit;
mod lattice;
mod level;

use blobs::Threshold;
use fit::MeshFit;

use super::geometry::Quad;
use super::mesh::Mesh;
use super::pixels::{Grey, Pixels};

/// The commonest first.
const SIZES: [usize; 10] = [9, 6, 4, 16, 12, 8, 10, 5, 7, 25];
/// Bounds the time that a picture full of squares can take.
const MOST_FAILED_FITS: usize = 150;
/// A share of the inner lines.
const MOST_LINES: f32 = 0.6;

pub(super) struct FoundGrids {
    pub meshes: Vec<Mesh>,
    /// Lattices and ruled squares that hold no whole grid.
    pub leftovers: Vec<Quad>,
}

pub(super) fn grids(pixels: &Pixels) -> FoundGrids {
    let mut search =
        GridSearch { pixels, fits: Vec::new(), tried: Vec::new(), large: Vec::new(), failed: 0 };
    let sharp = pixels.greys.iter().find(|it| it.values.len() <= 4_500_000);
    search.fits.extend(sharp.into_iter().flat_map(level::grids).map(MeshFit::exact));
    let level = pixels.greys.iter().position(|it| it.values.len() <= 1_400_000).unwrap_or(0);
    let (usual, finer) = (&pixels.greys[level], &pixels.greys[level.saturating_sub(1)]);
    let coarser = pixels.greys.get(level + 1).unwrap_or(usual);
    let threshold = |reach, contrast| Threshold { reach, contrast };
    search.look(usual, threshold(7, 7));
    search.look(coarser, threshold(5, 4));
    let has_small_cells = search.fits.iter().any(|it| it.mesh.pitch() * usual.scale < 20.0);
    if level > 0 && (search.fits.is_empty() || has_small_cells) {
        search.look(finer, threshold(7, 10));
    }
    let further = [(usual, threshold(7, -7)), (usual, threshold(10, 22)), (usual, threshold(3, 3))];
    for (grey, threshold) in further {
        if !search.fits.iter().any(|it| it.is_exact || it.is_certain() && it.mesh.size >= 9)
            || !search.leftovers().is_empty()
        {
            search.look(grey, threshold);
        }
    }
    search.try_neighbours();
    // Beside a grid whose lines are all sharp, one that has only its boxes is a keypad.
    if search.fits.iter().any(|it| it.is_exact) {
        search.fits.retain(|it| it.score > MOST_LINES);
    }
    FoundGrids {
        leftovers: search.leftovers(),
        meshes: search.fits.into_iter().map(|it| it.mesh).collect(),
    }
}

struct GridSearch<'a> {
    pixels: &'a Pixels<'a>,
    /// No two overlap.
    fits: Vec<MeshFit>,
    tried: Vec<(Quad, usize)>,
    /// The outlines of lattices with enough cells for most of a 9x9, and of blurred grids.
    large: Vec<Quad>,
    failed: usize,
}

impl GridSearch<'_> {
    fn look(&mut self, grey: &Grey, threshold: Threshold) {
        self.failed = 0;
        let mut blobs = blobs::blobs(grey, threshold);
        for lattice in lattice::lattices(blobs.holes) {
            if let Some(mesh) = lattice.samurai() {
                self.fits.retain(|it| !it.mesh.outline().overlaps(&mesh.outline()));
                self.fits.push(MeshFit::exact(mesh));
            }
            lattice.windows().iter().for_each(|(quad, size)| self.try_at(quad, *size));
            let outline = lattice.outline();
            if lattice.may_be_boxes() {
                blobs.frames.push(outline);
            } else if lattice.members >= 60 && !self.large.iter().any(|it| it.overlaps(&outline)) {
                self.large.push(outline);
            }
        }
        blobs.frames.sort_by(|a, b| b.area().total_cmp(&a.area()));
        for frame in &blobs.frames {
            // Rarer sizes are left to the lattices.
            SIZES[..4].iter().for_each(|&size| self.try_at(frame, size));
            let mut known = self.fits.iter().map(|it| it.mesh.outline()).chain(self.large.clone());
            if !known.any(|it| it.overlaps(frame)) && blurred::is_ruled(self.pixels, frame) {
                self.large.push(*frame);
            }
        }
    }

    fn try_at(&mut self, quad: &Quad, size: usize) {
        let pitch = quad.area().abs().sqrt() / size as f32;
        let is_same = |(other, other_size): &(Quad, usize)| {
            *other_size == size
                && (0..4).all(|at| (other.0[at] - quad.0[at]).length() < 0.15 * pitch)
        };
        let settles = |fit: &MeshFit| {
            let outline = fit.mesh.outline();
            let is_part = quad.area() < 0.6 * outline.area()
                && fit.score > 0.6
                && (size != 9 || fit.mesh.size >= 9);
            let is_whole = size > fit.mesh.size
                && quad.area() > 1.2 * outline.area()
                && pitch < 1.2 * fit.mesh.pitch();
            outline.overlaps(quad) && (fit.is_exact || is_part || fit.is_certain() && !is_whole)
        };
        if self.failed >= MOST_FAILED_FITS
            || self.fits.iter().any(settles)
            || self.tried.iter().any(is_same)
        {
            return;
        }
        self.tried.push((*quad, size));
        let Some(new) = fit::fit(self.pixels, quad, size) else {
            self.failed += 1;
            return;
        };
        let overlaps = |old: &MeshFit| old.mesh.outline().overlaps(&new.mesh.outline());
        if self.fits.iter().filter(|old| overlaps(old)).all(|old| old.worth() < new.worth()) {
            self.fits.retain(|old| !overlaps(old));
            self.fits.push(new);
        }
    }

    /// A fit without boxes may be a row or a column off, where a frame or another grid is near.
    fn try_neighbours(&mut self) {
        self.failed = 0;
        let doubtful = self.fits.iter().filter(|it| !it.is_certain() && !it.has_boxes);
        for mesh in doubtful.map(|it| it.mesh.clone()).collect::<Vec<_>>() {
            for (right, down) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                let moved = Mesh::new(mesh.size, |x, y| mesh.at(x as f32 + right, y as f32 + down));
                self.try_at(&moved.outline(), mesh.size);
            }
        }
    }

    fn leftovers(&self) -> Vec<Quad> {
        // One lattice may be two grids side by side.
        let is_read = |quad: &Quad| {
            let within =
                self.fits.iter().map(|it| it.mesh.outline()).filter(|it| it.overlaps(quad));
            within.map(|it| it.area().abs()).sum::<f32>() > 0.52 * quad.area().abs()
        };
        self.large.iter().filter(|it| !is_read(it)).copied().collect()
    }
}
