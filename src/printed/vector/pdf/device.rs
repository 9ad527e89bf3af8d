//! Records what the PDF library draws on a page.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro_interpret::font::{Glyph as PdfGlyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Rect, Shape};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image,
    ImageData, ImageDrawProps, InterpreterCache, InterpreterSettings, InterpreterWarning, Paint,
    SoftMask, TransformExt, interpret_page,
};
use image::{DynamicImage, GrayImage, RgbImage, RgbaImage, imageops};

use super::super::drawing::{Colour, Drawing, GREY, Glyph, Kind, MOST_MARKS, Mark, stretch};
use super::super::render::shrunk;
use crate::printed::picture::check_size;

/// For all the pictures of a page, after each is shrunk.
const MOST_KEPT_PIXELS: usize = 60_000_000;

/// The error completes "page 3 of the PDF". `in_full` also unpacks pictures and glyphs' outlines.
pub(super) fn draw<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    in_full: bool,
) -> Result<Drawing, String> {
    if page.raw().contains_key(b"Contents") && page.page_stream().is_none() {
        return Err("is damaged".to_owned());
    }
    let (width, height) = page.render_dimensions();
    let (drawing, scale) = Drawing::new(width.into(), height.into());
    let lost = Arc::new(AtomicBool::new(false));
    let flag = lost.clone();
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
    let (place, bounds) = (scale * page.initial_transform(true).to_kurbo(), drawing.size.to_rect());
    let mut context = Context::new(place, bounds, cache, page.xref(), settings);
    let mut recorder = Recorder {
        drawing,
        in_full,
        clips: vec![bounds],
        opacities: vec![1.0],
        steps: 0,
        pixels: 0,
    };
    match panic::catch_unwind(AssertUnwindSafe(|| {
        interpret_page(page, &mut context, &mut recorder)
    })) {
        Ok(()) if lost.load(Ordering::Relaxed) => Err("has a picture that is damaged".to_owned()),
        Ok(()) => Ok(recorder.drawing),
        Err(cause) => {
            Err(cause.downcast::<Stop>().map_or_else(|_| "is damaged".to_owned(), |it| it.0))
        }
    }
}

/// The library cannot be told to stop, so a page that is past a limit unwinds out of it.
struct Stop(String);

fn stop(why: String) -> ! {
    panic::resume_unwind(Box::new(Stop(why)))
}

struct Recorder {
    drawing: Drawing,
    in_full: bool,
    /// The bounds of each clip in force, the narrowest last.
    clips: Vec<Rect>,
    opacities: Vec<f32>,
    steps: usize,
    pixels: usize,
}

impl Recorder {
    fn count(&mut self, steps: usize) {
        self.steps += steps;
        if self.steps > MOST_MARKS {
            stop(format!("draws more than {MOST_MARKS} things, which is the limit"));
        }
    }

    fn add(&mut self, kind: Kind, mut colour: Colour) {
        self.count(1);
        colour[3] = (f32::from(colour[3]) * self.opacities[self.opacities.len() - 1]) as u8;
        self.drawing.marks.push(Mark { kind, colour, clip: self.clips[self.clips.len() - 1] });
    }
}

fn colour(paint: &Paint) -> Colour {
    match paint {
        Paint::Color(colour) => colour.to_rgba().to_rgba8(),
        Paint::Pattern(_) => GREY,
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(path.elements().len() / 8);
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            let fill =
                Kind::Fill { path: props.transform * path, even_odd: *rule == FillRule::EvenOdd };
            self.add(fill, colour(&props.paint));
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            let scale = stretch(props.transform);
            let dashes = pen.dash_array.iter().take(16).map(|it| it * scale as f32).collect();
            let width = f64::from(pen.line_width) * scale;
            self.add(
                Kind::Stroke { path: props.transform * path, width, dashes },
                colour(&props.paint),
            );
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let is_invisible = matches!(mode, DrawMode::Invisible);
        for glyph in run.glyphs() {
            let text = glyph.as_unicode().map(|it| match it {
                BfString::Char(character) => character.to_string(),
                BfString::String(text) => text,
            });
            let (advance, outline) = match &**glyph {
                PdfGlyph::Outline(it) => {
                    let outline = (self.in_full || text.is_none()).then(|| it.outline());
                    if text.is_none() && outline.as_ref().is_some_and(BezPath::is_empty) {
                        continue;
                    }
                    self.count(outline.as_ref().map_or(0, |it| it.elements().len() / 8));
                    (it.advance_width(), outline.map(Rc::new))
                }
                PdfGlyph::Type3(it) => {
                    if (self.in_full || text.is_none()) && !is_invisible {
                        it.interpret(self, props.transform, glyph.transform(), &props.paint);
                    }
                    (it.advance_width(), None)
                }
            };
            let place = props.transform * glyph.transform() * Affine::scale(1000.0);
            let advance = advance.map_or(0.55, |it| f64::from(it) / 1000.0);
            let colour = if is_invisible { [0; 4] } else { colour(&props.paint) };
            self.add(Kind::Glyph(Glyph { text, place, advance, outline }), colour);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (width, height) = (image.width(), image.height());
        if let Err(why) = check_size(width.max(1), height.max(1)) {
            stop(format!("cannot be read: {why}"));
        }
        let place = props.transform * Affine::scale_non_uniform(width.into(), height.into());
        let pixels = self.in_full.then(|| unpack(&image)).flatten().map(|it| shrunk(it, place));
        self.pixels += pixels.as_ref().map_or(0, |it| it.len() / 4);
        if self.pixels > MOST_KEPT_PIXELS {
            stop("has too many pictures".to_owned());
        }
        self.add(Kind::Picture { place, key: image.cache_key(), pixels }, GREY);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.count(1);
        self.clips.push(self.clips[self.clips.len() - 1].intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
    ) {
        self.count(1);
        // What is masked or blended does not hide what lies below it.
        let cover = if mask.is_some() || blend != BlendMode::Normal { 0.9 } else { 1.0 };
        self.opacities.push(self.opacities[self.opacities.len() - 1] * opacity * cover);
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.truncate((self.opacities.len() - 1).max(1));
    }
}

fn unpack(image: &Image) -> Option<RgbaImage> {
    let mut unpacked = None;
    match image {
        Image::Stencil(stencil) => stencil.with_stencil(
            |mask, paint| {
                let [red, green, blue, _] = colour(paint);
                let bytes = mask.data.iter().flat_map(|&it| [red, green, blue, it]).collect();
                unpacked = RgbaImage::from_raw(mask.width, mask.height, bytes);
            },
            None,
        ),
        Image::Raster(raster) => raster.with_rgba(
            |data, mask| {
                let picture: Option<DynamicImage> = match data {
                    ImageData::Rgb(it) => {
                        RgbImage::from_raw(it.width, it.height, it.data).map(Into::into)
                    }
                    ImageData::Luma(it) => {
                        GrayImage::from_raw(it.width, it.height, it.data).map(Into::into)
                    }
                };
                unpacked = picture.map(DynamicImage::into_rgba8);
                let mask = mask.and_then(|it| GrayImage::from_raw(it.width, it.height, it.data));
                if let Some((picture, mask)) = unpacked.as_mut().zip(mask) {
                    // A scan may keep its sharp lines in a mask that is finer than its colours.
                    if mask.len() > picture.len() / 4 {
                        *picture = imageops::thumbnail(picture, mask.width(), mask.height());
                    }
                    let mask = imageops::thumbnail(&mask, picture.width(), picture.height());
                    picture.pixels_mut().zip(mask.iter()).for_each(|(pixel, &it)| pixel[3] = it);
                }
            },
            None,
        ),
    }
    unpacked
}
