//! Cuts out cells, dark on light and at an even contrast, for the network.

use super::super::statistics::{mean, quantile};
use super::geometry::{Point, point};
use super::mesh::Mesh;
use super::network::{INPUT, SPAN};
use super::pixels::{Grey, Pixels};

pub(super) struct Crops<'a> {
    pub mesh: Mesh,
    grey: &'a Grey,
    pub is_light_on_dark: bool,
    /// For each cell, the contrast that a clear digit would have there.
    pub inks: Vec<f32>,
    /// For each cell, the contrast that it has, as a share of that.
    pub contrasts: Vec<f32>,
}

impl<'a> Crops<'a> {
    pub(super) fn new(pixels: &'a Pixels, mesh: Mesh) -> Self {
        let grey = pixels.grey_for(mesh.pitch(), 26.0);
        let shades = |cell| {
            let mut inside = Vec::new();
            mesh.sample(grey, middle(&mesh, cell), 0.68, 18, &mut inside);
            [0.015, 0.3, 0.5, 0.7, 0.985].map(|share| quantile(inside.iter().copied(), share))
        };
        let mut cells: Vec<[f32; 5]> = (0..mesh.size * mesh.size).map(shades).collect();
        let is_light_on_dark = mean(cells.iter().map(|it| (it[4] - it[2]) - (it[2] - it[0]))) > 0.0;
        if is_light_on_dark {
            cells.iter_mut().for_each(|it| *it = [4, 3, 2, 1, 0].map(|at| 255.0 - it[at]));
        }
        // Ink stands out less in shadow.
        let paper = quantile(cells.iter().map(|it| it[3]), 0.5).max(1.0);
        let light = |cell: &[f32; 5]| (cell[3] / paper).clamp(0.4, 1.8);
        let contrast = |cell: &[f32; 5]| (cell[3] - cell[0]).max(cell[4] - cell[3]) / light(cell);
        let strong = |share| quantile(cells.iter().map(contrast), share);
        let ink = strong(0.88).max(0.6 * strong(0.99)).max(12.0);
        let inks = cells.iter().map(|it| ink * light(it)).collect();
        let contrasts = cells.iter().map(|it| contrast(it) / ink).collect();
        Self { mesh, grey, is_light_on_dark, inks, contrasts }
    }

    /// A square of `side` samples that spans `span` cells, moved by `shift` cells.
    pub(super) fn shades(&self, cell: usize, shift: Point, span: f32, side: usize) -> Vec<f32> {
        let mut shades = Vec::with_capacity(side * side);
        self.mesh.sample(self.grey, middle(&self.mesh, cell) + shift, span, side, &mut shades);
        if self.is_light_on_dark {
            shades.iter_mut().for_each(|it| *it = 255.0 - *it);
        }
        shades
    }

    /// What the network takes, scaled as in `training/train.py`.
    pub(super) fn input(&self, cell: usize, shift: Point, zoom: f32) -> Vec<f32> {
        let mut shades = self.shades(cell, shift, SPAN / zoom, INPUT);
        let (level, gain) = (mean(shades.iter().copied()), 3.0 / self.inks[cell]);
        shades.iter_mut().for_each(|it| *it = (level - *it) * gain);
        shades
    }
}

fn middle(mesh: &Mesh, cell: usize) -> Point {
    point((cell % mesh.size) as f32 + 0.5, (cell / mesh.size) as f32 + 0.5)
}
