//! Cuts out cells, dark on light and at an even contrast, for the network.

use super::super::statistics::{mean, quantile};
use super::flat::{self, Tone};
use super::geometry::{PixelPoint, point};
use super::glyph::{self, Glyph};
use super::mesh::Mesh;
use super::network::{INPUT, SPAN};
use super::pixels::Pixels;

/// The fewest pixels across a cell that the network needs.
const PIXELS: f32 = 26.0;
/// Digits that are less high than this, in cells, are enlarged to the next height.
const SMALL_DIGITS: f32 = 0.38;
const ENLARGED_DIGITS: f32 = 0.52;
const MOST_ZOOM: f32 = 3.0;

pub(super) struct Crops<'a> {
    pub mesh: Mesh,
    pub pixels: &'a Pixels<'a>,
    pub is_light_on_dark: bool,
    /// For each cell, the contrast that a clear digit would have there.
    pub inks: Vec<f32>,
    /// For each cell, the contrast that it has, as a share of that.
    pub contrasts: Vec<f32>,
    /// Set if a computer drew the picture.
    pub flat: Option<Flat>,
}

pub(super) struct Flat {
    pub tones: Vec<Tone>,
    pub glyphs: Vec<Option<Glyph>>,
    /// The contrast of the board's digits.
    contrast: f32,
    /// Their usual height and place, if there are any.
    pub digits: Option<(f32, PixelPoint)>,
}

/// A square of a cell to look at: how far it is moved, in cells, and how much it is enlarged.
#[derive(Clone, Copy)]
pub(super) struct CropView {
    pub shift: PixelPoint,
    pub zoom: f32,
}

impl CropView {
    pub(super) const WHOLE: Self = Self::new(0.0, 0.0, 1.0);

    pub(super) const fn new(x: f32, y: f32, zoom: f32) -> Self {
        Self { shift: PixelPoint { x, y }, zoom }
    }

    /// Another view, taken within this one.
    pub(super) fn then(self, other: Self) -> Self {
        Self { shift: self.shift + other.shift * (1.0 / self.zoom), zoom: self.zoom * other.zoom }
    }
}

impl<'a> Crops<'a> {
    pub(super) fn new(pixels: &'a Pixels, mesh: Mesh) -> Self {
        let grey = pixels.grey_for(mesh.pitch(), PIXELS);
        let inside = |cell| {
            let mut inside = Vec::new();
            mesh.sample(grey, middle(&mesh, cell), 0.68, 18, &mut inside);
            inside
        };
        let insides: Vec<Vec<f32>> = (0..mesh.size * mesh.size).map(inside).collect();
        if flat::is_flat(&insides) {
            return Self::of_flat(pixels, mesh);
        }
        let shades = |inside: &Vec<f32>| {
            [0.015, 0.3, 0.5, 0.7, 0.985].map(|share| quantile(inside.iter().copied(), share))
        };
        let mut cells: Vec<[f32; 5]> = insides.iter().map(shades).collect();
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
        Self { mesh, pixels, is_light_on_dark, inks, contrasts, flat: None }
    }

    /// Gives each cell its own paper and ink, so that every theme looks the same to the network.
    pub(super) fn of_flat(pixels: &'a Pixels, mesh: Mesh) -> Self {
        let cells = 0..mesh.size * mesh.size;
        let tones: Vec<Tone> =
            cells.clone().map(|it| Tone::of_cell(pixels, &mesh, middle(&mesh, it))).collect();
        let contrast = quantile(tones.iter().map(Tone::contrast), 0.95);
        let contrasts = tones.iter().map(|it| it.contrast() / contrast.max(30.0)).collect();
        let flat = Some(Flat { tones, glyphs: Vec::new(), contrast, digits: None });
        let inks = vec![flat::INK; cells.len()];
        let mut crops = Self { mesh, pixels, is_light_on_dark: false, inks, contrasts, flat };
        let measure = |cell: usize| {
            (crops.contrasts[cell] > 0.1).then_some(())?;
            let shades = crops.shades(cell, CropView::WHOLE, glyph::SPAN, glyph::SIDE);
            glyph::measure(&shades.into_iter().map(flat::ink).collect::<Vec<_>>())
        };
        let glyphs: Vec<Option<Glyph>> = cells.map(measure).collect();
        if let Some(flat) = &mut crops.flat {
            (flat.digits, flat.glyphs) = (usual_digit(&glyphs), glyphs);
        }
        crops
    }

    /// The view in which the board's digits are of a usual size, and in the middle.
    pub(super) fn view_of_digits(&self) -> CropView {
        match self.flat.as_ref().and_then(|it| it.digits) {
            Some((height, shift)) if height < SMALL_DIGITS => {
                CropView { shift, zoom: (ENLARGED_DIGITS / height).min(MOST_ZOOM) }
            }
            Some((_, shift)) if shift.length() > 0.08 => CropView { shift, zoom: 1.0 },
            _ => CropView::WHOLE,
        }
    }

    /// A square of `side` samples that spans `span` cells, before it is enlarged.
    pub(super) fn shades(&self, cell: usize, view: CropView, span: f32, side: usize) -> Vec<f32> {
        self.shades_in(self.flat.as_ref().map(|it| it.tones[cell]), cell, view, span, side)
    }

    fn shades_in(
        &self,
        tone: Option<Tone>,
        cell: usize,
        view: CropView,
        span: f32,
        side: usize,
    ) -> Vec<f32> {
        let length = self.mesh.pitch() * span / view.zoom;
        let needed = PIXELS * SPAN * side as f32 / INPUT as f32;
        let sample = |grey| {
            let mut shades = Vec::with_capacity(side * side);
            let place = middle(&self.mesh, cell) + view.shift;
            self.mesh.sample(grey, place, span / view.zoom, side, &mut shades);
            shades
        };
        if let Some((tone, flat)) = tone.zip(self.flat.as_ref()) {
            let [red, green, blue] = self.pixels.channels_for(length, needed).map(sample);
            let shade = tone.shading(flat.contrast);
            return (0..side * side).map(|at| shade([red[at], green[at], blue[at]])).collect();
        }
        let mut shades = sample(self.pixels.grey_for(self.mesh.pitch() / view.zoom, PIXELS));
        if self.is_light_on_dark {
            shades.iter_mut().for_each(|it| *it = 255.0 - *it);
        }
        shades
    }

    /// For each cell, `side` by `side` samples of how far it is from its paper, on one scale for
    /// the whole board, where black on white is 1.
    pub(super) fn darkness(&self, side: usize) -> Vec<Vec<f32>> {
        let square = |cell: usize| {
            let blank =
                self.flat.as_ref().map(|it| Tone { ink: it.tones[cell].paper, ..it.tones[cell] });
            let shades = self.shades_in(blank, cell, CropView::WHOLE, 1.0, side);
            let paper = quantile(shades.iter().copied().step_by(7), 0.6).max(1.0);
            shades.iter().map(|it| 1.0 - it / paper).collect()
        };
        (0..self.inks.len()).map(square).collect()
    }

    /// Whether a cell of a flat picture has anything where a cage's total would be.
    pub(super) fn has_ink_in_corner(&self, cell: usize) -> bool {
        self.tone_of_corner(cell).is_some_and(|it| it.contrast() > 60.0)
    }

    fn tone_of_corner(&self, cell: usize) -> Option<Tone> {
        let place = middle(&self.mesh, cell) + point(-0.3, -0.3);
        Some(self.flat.as_ref()?.tones[cell].near(self.pixels, &self.mesh, place, 0.11))
    }

    /// What the network takes, scaled as in `training/train.py`.
    pub(super) fn input(&self, cell: usize, view: CropView) -> Vec<f32> {
        self.scaled(cell, self.shades(cell, view, SPAN, INPUT))
    }

    /// The same for the corner of a cell, where small writing may have an ink of its own.
    pub(super) fn input_of_corner(&self, cell: usize, view: CropView) -> Vec<f32> {
        self.scaled(cell, self.shades_in(self.tone_of_corner(cell), cell, view, SPAN, INPUT))
    }

    fn scaled(&self, cell: usize, mut shades: Vec<f32>) -> Vec<f32> {
        let (level, gain) = (mean(shades.iter().copied()), 3.0 / self.inks[cell]);
        shades.iter_mut().for_each(|it| *it = (level - *it) * gain);
        shades
    }
}

/// The height and the place of a board's digits, which are its largest writing that stands alone.
fn usual_digit(glyphs: &[Option<Glyph>]) -> Option<(f32, PixelPoint)> {
    let alone = || glyphs.iter().flatten().filter(|it| it.is_alone);
    let tall = quantile(alone().map(|it| it.height), 0.9);
    let digits = || alone().filter(|it| it.height > 0.7 * tall);
    let usual = |value: fn(&Glyph) -> f32| quantile(digits().map(value), 0.5);
    // Where most writing of that size is crowded, it is all pencil marks.
    let crowded = glyphs.iter().flatten().filter(|it| !it.is_alone && it.height > 0.7 * tall);
    (digits().count() > crowded.count())
        .then(|| (usual(|it| it.height), point(usual(|it| it.offset.x), usual(|it| it.offset.y))))
}

fn middle(mesh: &Mesh, cell: usize) -> PixelPoint {
    point((cell % mesh.size) as f32 + 0.5, (cell / mesh.size) as f32 + 0.5)
}
