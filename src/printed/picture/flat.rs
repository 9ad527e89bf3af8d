//! The colours of a picture that a computer drew, whose paper is flat and whose ink may be any.

use super::super::statistics::{mean, quantile};
use super::super::writers::{Rgb, brightness, distance};
use super::geometry::{PixelPoint, point};
use super::mesh::Mesh;
use super::pixels::Pixels;

/// The shades that the network learnt for paper and for ink, as in `training/draw_cells.py`.
const PAPER: f32 = 215.0;
pub(super) const INK: f32 = 170.0;
/// What differs from the paper by less than this is never made as strong as a digit.
const FAINTEST_INK: f32 = 45.0;
/// Samples each way across the middle of a cell.
const SIDE: usize = 31;

/// The paper and the ink at one place.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub paper: Rgb,
    /// The colour that differs most from it.
    pub ink: Rgb,
}

/// Whether most of each cell is one shade, which many cells share. `cells` has their samples.
pub(super) fn is_flat(cells: &[Vec<f32>]) -> bool {
    let papers: Vec<f32> = cells.iter().map(|it| quantile(it.iter().copied(), 0.5)).collect();
    let alike =
        |all: &[f32], one: f32| mean(all.iter().map(|it| f32::from((it - one).abs() < 1.1)));
    let evenness = cells.iter().zip(&papers).map(|(cell, &paper)| alike(cell, paper));
    quantile(evenness, 0.7) > 0.55 && papers.iter().any(|&it| alike(&papers, it) > 0.2)
}

/// The colours within `reach` of a place, each with its distance from there as a share of that.
fn disc(pixels: &Pixels, mesh: &Mesh, middle: PixelPoint, reach: f32) -> Vec<(Rgb, f32)> {
    let origin = mesh.at(middle.x, middle.y);
    let across = mesh.at(middle.x + reach, middle.y) - origin;
    let down = mesh.at(middle.x, middle.y + reach) - origin;
    let step = |at: usize| 2.0 * at as f32 / (SIDE - 1) as f32 - 1.0;
    let places = (0..SIDE * SIDE).map(|at| point(step(at % SIDE), step(at / SIDE)));
    let sample =
        |it: PixelPoint| pixels.colour_at(origin + across * it.x + down * it.y).map(f32::from);
    places.filter(|it| it.dot(*it) <= 1.0).map(|it| (sample(it), it.length())).collect()
}

/// The mean of the few colours that are farthest from the paper.
fn farthest(paper: Rgb, colours: impl Iterator<Item = Rgb>) -> Rgb {
    const FEW: usize = 5;
    let mut colours: Vec<(f32, Rgb)> = colours.map(|it| (distance(it, paper), it)).collect();
    let (few, ..) = colours.select_nth_unstable_by(FEW, |a, b| b.0.total_cmp(&a.0));
    [0, 1, 2].map(|at| mean(few.iter().map(|it| it.1[at])))
}

impl Tone {
    /// Those of a cell's digit. Its paper is the tile or the disc that it stands on.
    pub(super) fn of_cell(pixels: &Pixels, mesh: &Mesh, middle: PixelPoint) -> Self {
        const RIM: f32 = 0.82;
        let samples = disc(pixels, mesh, middle, 0.38);
        // A large, bold digit fills much of the middle, but not of the rim.
        let rim = samples.iter().filter(|it| it.1 > RIM);
        let weighed = || samples.iter().chain(rim.clone()).chain(rim.clone()).step_by(3);
        let part = |share: f32| [0, 1, 2].map(|at| quantile(weighed().map(|it| it.0[at]), share));
        let mut paper = part(0.5);
        // The boldest digits cover half of even that, and what lies further out then decides.
        if (Self { paper: part(0.4), ink: part(0.6) }).contrast() > FAINTEST_INK {
            let wider = disc(pixels, mesh, middle, 0.44);
            let ring = || wider.iter().filter(|it| it.1 > RIM);
            paper = [0, 1, 2].map(|at| quantile(ring().map(|it| it.0[at]), 0.5));
        }
        Self { paper, ink: farthest(paper, samples.iter().filter(|it| it.1 <= RIM).map(|it| it.0)) }
    }

    /// The same paper, with the ink of what stands near a place.
    pub(super) fn near(self, pixels: &Pixels, mesh: &Mesh, middle: PixelPoint, reach: f32) -> Self {
        let colours = disc(pixels, mesh, middle, reach).into_iter().map(|it| it.0);
        Self { ink: farthest(self.paper, colours), ..self }
    }

    /// From 0 to 255.
    pub(super) fn contrast(&self) -> f32 {
        distance(self.paper, self.ink) / 3f32.sqrt()
    }

    /// A function from a colour to a shade, under which any ink is dark on light. `usual` is the
    /// contrast of the board's digits, so that what is much fainter stays faint.
    pub(super) fn shading(&self, usual: f32) -> impl Fn(Rgb) -> f32 + use<> {
        let (paper, least) = (self.paper, FAINTEST_INK.max(0.3 * usual));
        let towards = match self.contrast() {
            contrast if contrast > least / 2.0 => {
                [0, 1, 2].map(|at| (self.ink[at] - paper[at]) / contrast / contrast.max(least))
            }
            // A blank cell has only lines to show.
            _ => [if brightness(paper) < 110.0 { 1.0 } else { -1.0 } / usual.max(120.0); 3],
        };
        move |colour| {
            let ink = (0..3).map(|at| (colour[at] - paper[at]) * towards[at]).sum::<f32>() / 3.0;
            PAPER - INK * ink.clamp(-0.23, 1.25)
        }
    }
}

/// How much ink a shade of a flat picture is, where a digit is 1.
pub(super) fn ink(shade: f32) -> f32 {
    (PAPER - shade) / INK
}
