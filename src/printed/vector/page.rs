//! One page: what it draws, and what its renderer paints of that.

use std::cell::OnceCell;

use hayro::kurbo::Point;
use image::RgbImage;

use super::drawing::{PageDrawing, Rgba};
use super::patches::{self, Patch};

/// Pixels for each unit of the page: about 170 to the inch on A4.
pub(super) const SCALE: f64 = 2.4;
/// How many times over a page may be covered in paint.
const MOST_COATS: f64 = 1000.0;

/// An SVG's text is painted as boxes, which show where it can be seen but cannot be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    FindGrids,
    SeeText,
}

/// Paints the page at [`SCALE`]. The error completes "page 3 of the PDF".
pub(super) type Renderer<'a> = &'a dyn Fn(Purpose) -> Result<RgbImage, String>;

pub(super) struct VectorPage<'a> {
    pub drawing: &'a PageDrawing,
    pub patches: Vec<Patch>,
    renderer: Renderer<'a>,
    /// Most pages are plain lines and text, and are never painted.
    painted: OnceCell<RgbImage>,
}

impl<'a> VectorPage<'a> {
    pub(super) fn new(drawing: &'a PageDrawing, renderer: Renderer<'a>) -> Self {
        Self { drawing, patches: patches::patches(drawing), renderer, painted: OnceCell::new() }
    }

    pub(super) fn paint(&self, purpose: Purpose) -> Result<RgbImage, String> {
        if self.drawing.coats() > MOST_COATS {
            return Err("has too much on it to be painted".to_owned());
        }
        (self.renderer)(purpose)
    }

    /// The colour that a reader sees at a place.
    pub(super) fn colour_at(&self, place: Point) -> Result<Rgba, String> {
        let painted = match self.painted.get() {
            Some(painted) => painted,
            None => {
                let painted = self.paint(Purpose::SeeText)?;
                self.painted.get_or_init(|| painted)
            }
        };
        let pixel = painted.get_pixel_checked((place.x * SCALE) as u32, (place.y * SCALE) as u32);
        let [red, green, blue] = pixel.map_or([255; 3], |it| it.0);
        Ok([red, green, blue, 255])
    }
}

/// What a renderer has painted on white, as red, green, blue and opacity.
pub(super) fn picture(width: u32, height: u32, bytes: &[u8]) -> Result<RgbImage, String> {
    let colours: Vec<[u8; 3]> =
        bytes.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    RgbImage::from_raw(width, height, colours.into_flattened())
        .ok_or_else(|| "cannot be painted".to_owned())
}
