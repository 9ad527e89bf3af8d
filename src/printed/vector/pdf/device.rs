//! Records what the PDF library draws on a page.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};

use hayro::hayro_interpret::font::{Glyph as PdfGlyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image,
    ImageDrawProps, InterpreterCache, InterpreterSettings, Paint, RenderContent, SoftMask,
    TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Rect, Shape};

use super::super::drawing::{
    GREY, GlyphOutline, MOST_MARKS, MarkForm, PageDrawing, PageGlyph, PageMark, stretch,
};
use super::annotations;
use crate::printed::picture::check_size;

/// For all the pictures of a page, of which each is unpacked whenever it is painted.
const MOST_PIXELS: u64 = 500_000_000;

/// The error completes "page 3 of the PDF".
pub(super) fn draw<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    settings: &InterpreterSettings,
) -> Result<PageDrawing, String> {
    let (width, height) = page.render_dimensions();
    let (drawing, scale) = PageDrawing::new(width.into(), height.into());
    let (place, bounds) = (scale * page.initial_transform(true).to_kurbo(), drawing.size.to_rect());
    let mut recorder = PdfRecorder {
        drawing,
        clips: vec![(bounds, true)],
        groups: vec![(1.0, true)],
        counted: HashSet::new(),
        steps: 0,
        pixels: 0,
    };
    let mut record = |render_content| {
        let settings = InterpreterSettings { render_content, ..settings.clone() };
        let mut context = Context::new(place, bounds, cache, page.xref(), settings);
        let run = AssertUnwindSafe(|| interpret_page(page, &mut context, &mut recorder));
        match panic::catch_unwind(run) {
            Ok(()) => Ok(std::mem::take(&mut recorder.drawing.marks)),
            Err(cause) => Err(cause
                .downcast::<PageStopped>()
                .map_or_else(|_| "is damaged".to_owned(), |it| it.0)),
        }
    };
    let (mut marks, mut above) =
        (record(RenderContent::PAGE)?, record(RenderContent::ANNOTATIONS)?);
    annotations::mend(page, place, &mut above)?;
    marks.append(&mut above);
    Ok(PageDrawing { marks, ..recorder.drawing })
}

/// The library cannot be told to stop, so a page that is past a limit unwinds out of it.
struct PageStopped(String);

fn stop(why: String) -> ! {
    panic::resume_unwind(Box::new(PageStopped(why)))
}

struct PdfRecorder {
    drawing: PageDrawing,
    /// The bounds of each clip in force, the narrowest last, and whether it is just that rectangle.
    clips: Vec<(Rect, bool)>,
    /// The opacity of each open group, and whether it is laid plainly on top.
    groups: Vec<(f32, bool)>,
    /// The masks and patterns that have been held to the limits.
    counted: HashSet<u128>,
    steps: usize,
    pixels: u64,
}

impl PdfRecorder {
    fn count(&mut self, steps: usize) {
        self.steps += steps;
        if self.steps > MOST_MARKS {
            stop(format!("draws more than {MOST_MARKS} things, which is the limit"));
        }
    }

    /// Holds a mask or a pattern to the limits, though its marks are not on the page.
    fn count_only(&mut self, key: u128, draw: impl FnOnce(&mut Self)) {
        if self.counted.insert(key) {
            let before = self.drawing.marks.len();
            draw(self);
            self.drawing.marks.truncate(before);
            self.drawing.further_coats += 1.0;
        }
    }

    /// Whether what is drawn in this way is simply laid on top.
    fn is_plain(&mut self, mask: Option<&SoftMask>, blend: BlendMode) -> bool {
        mask.inspect(|mask| self.count_only(mask.cache_key(), |it| mask.interpret(it)));
        mask.is_none() && blend == BlendMode::Normal
    }

    /// With no `paint`, it is a picture.
    fn add(&mut self, kind: MarkForm, paint: Option<&Paint>, is_plain: bool) {
        self.count(1);
        if let Some(Paint::Pattern(pattern)) = paint
            && let Pattern::Tiling(tile) = &**pattern
        {
            self.count_only(tile.cache_key(), |it| _ = tile.interpret(it, Affine::IDENTITY, false));
        }
        let (clip, is_rectangle) = self.clips[self.clips.len() - 1];
        let (opacity, is_on_top) = self.groups[self.groups.len() - 1];
        let (mut colour, is_plain) = match paint {
            Some(Paint::Color(it)) => {
                (it.to_rgba().to_rgba8(), is_plain && is_rectangle && is_on_top)
            }
            _ => (GREY, false),
        };
        colour[3] = (f32::from(colour[3]) * opacity) as u8;
        self.drawing.marks.push(PageMark { kind, colour, clip, is_plain });
    }
}

impl<'a> Device<'a> for PdfRecorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(path.elements().len() / 8);
        let is_plain = self.is_plain(props.soft_mask.as_ref(), props.blend_mode);
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            let fill = MarkForm::Fill {
                path: props.transform * path,
                even_odd: *rule == FillRule::EvenOdd,
            };
            self.add(fill, Some(&props.paint), is_plain);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            let stroke = MarkForm::Stroke {
                path: props.transform * path,
                width: f64::from(pen.line_width) * stretch(props.transform),
                is_dashed: !pen.dash_array.is_empty(),
            };
            self.add(stroke, Some(&props.paint), is_plain);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let is_invisible = matches!(mode, DrawMode::Invisible);
        let is_plain = self.is_plain(props.soft_mask.as_ref(), props.blend_mode);
        for glyph in run.glyphs() {
            let text = glyph.as_unicode().map(|it| match it {
                BfString::Char(character) => character.to_string(),
                BfString::String(text) => text,
            });
            let (advance, outline) = match &**glyph {
                PdfGlyph::Outline(it) if text.is_none() && it.outline().is_empty() => continue,
                PdfGlyph::Outline(it) => (it.advance_width(), GlyphOutline::Font(it.clone())),
                PdfGlyph::Type3(it) => {
                    let draw = |recorder: &mut Self| {
                        it.interpret(recorder, props.transform, glyph.transform(), &props.paint);
                    };
                    match text {
                        None if !is_invisible => draw(self),
                        _ => self.count_only(it.cache_key(), draw),
                    }
                    (it.advance_width(), GlyphOutline::Unknown)
                }
            };
            let place = props.transform * glyph.transform() * Affine::scale(1000.0);
            let advance = advance.map_or(0.55, |it| f64::from(it) / 1000.0);
            let glyph = PageGlyph { text, place, advance, outline, is_typed: false };
            self.add(MarkForm::Glyph(glyph), Some(&props.paint), is_plain);
            // A scan's text layer is invisible, but still gives its titles.
            if let Some(mark) = self.drawing.marks.last_mut().filter(|_| is_invisible) {
                mark.colour[3] = 0;
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (width, height) = (image.width(), image.height());
        self.pixels += check_size(width.max(1), height.max(1))
            .unwrap_or_else(|why| stop(format!("cannot be read: {why}")));
        if self.pixels > MOST_PIXELS {
            stop("has too many pictures".to_owned());
        }
        let is_plain = self.is_plain(props.soft_mask.as_ref(), props.blend_mode);
        let place = props.transform * Affine::scale_non_uniform(width.into(), height.into());
        self.add(MarkForm::Picture { place, key: image.cache_key() }, None, is_plain);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.count(1);
        let ((outer, was_rectangle), bounds) =
            (self.clips[self.clips.len() - 1], clip.path.bounding_box());
        let is_rectangle = (clip.path.area().abs() / bounds.area() - 1.0).abs() < 0.001;
        self.clips.push((outer.intersect(bounds), was_rectangle && is_rectangle));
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
        let is_plain = self.is_plain(mask.as_ref(), blend);
        let (outer, was_plain) = self.groups[self.groups.len() - 1];
        self.groups.push((outer * opacity, was_plain && is_plain));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.truncate((self.groups.len() - 1).max(1));
    }
}
