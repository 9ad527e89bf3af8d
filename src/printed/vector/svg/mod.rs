//! Turns an SVG into a drawing. Nothing outside the file is opened.

mod font;
mod styling;

use std::sync::Arc;

use hayro::kurbo::{Affine, BezPath, Point, Rect};
use resvg::tiny_skia::{self, Color, PathSegment, Pixmap};
use resvg::usvg::{
    self, BlendMode, FillRule, FontResolver, Group, ImageHrefResolver, ImageKind, Node, Opacity,
    Paint, Transform, Tree, roxmltree,
};

use super::super::grid::{Missed, PrintedGrid};
use super::super::picture;
use super::PageReader;
use super::drawing::{
    GREY, GlyphOutline, MOST_MARKS, MarkForm, PageDrawing, PageGlyph, PageMark, Rgba, stretch,
};
use super::page::{self, Purpose, SCALE, VectorPage};

const MOST_BYTES: usize = 20_000_000;
const MOST_DEPTH: u32 = 100;
const MOST_PICTURES: usize = 700;
/// A filter takes as long as painting the page this many times.
const COATS_OF_A_FILTER: f64 = 30.0;

/// It may panic on a damaged file.
pub(in crate::printed) fn read(
    bytes: &[u8],
    wants_crops: bool,
) -> Result<Vec<PrintedGrid>, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!(
            "the SVG is larger than {} MB, which is the limit",
            MOST_BYTES / 1_000_000
        ));
    }
    let text = String::from_utf8_lossy(bytes);
    let tree = parse(&text, Purpose::SeeText).map_err(|why| format!("the SVG {why}"))?;
    let (drawing, place) =
        PageDrawing::new(tree.size().width().into(), tree.size().height().into());
    let state =
        InheritedStyle { place, clip: drawing.size.to_rect(), opacity: 1.0, is_plain: true };
    let mut recorder = SvgRecorder { drawing, pictures: 0 };
    let grids = recorder.group(tree.root(), state).and_then(|()| {
        let renderer = |purpose| paint(&parse(&text, purpose)?, &recorder.drawing, place);
        PageReader::new(wants_crops, true).page(&VectorPage::new(&recorder.drawing, &renderer))
    });
    let mut grids = grids.map_err(|why| format!("the SVG {why}"))?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(&text, options).ok();
    if let Some(what) = document.and_then(|it| styling::unsupported(&it)) {
        grids.iter_mut().for_each(|it| it.missed = Some(Missed::Styling(what.clone())));
    }
    Ok(grids)
}

fn parse(text: &str, purpose: Purpose) -> Result<Tree, String> {
    let (fonts, font) = font::database();
    let options = usvg::Options {
        fontdb: Arc::new(fonts),
        font_resolver: FontResolver {
            select_font: Box::new(move |_, _| (purpose == Purpose::SeeText).then_some(font)),
            select_fallback: Box::new(|_, _, _| None),
        },
        image_href_resolver: ImageHrefResolver {
            resolve_data: ImageHrefResolver::default_data_resolver(),
            resolve_string: Box::new(|_, _| None),
        },
        font_size: 16.0,
        max_depth: MOST_DEPTH,
        ..usvg::Options::default()
    };
    Tree::from_str(text, &options).map_err(|error| format!("cannot be read ({error})"))
}

fn paint(tree: &Tree, drawing: &PageDrawing, place: Affine) -> Result<image::RgbImage, String> {
    let size = (drawing.size * SCALE).ceil();
    let mut pixels =
        Pixmap::new(size.width as u32, size.height as u32).ok_or("cannot be painted")?;
    pixels.fill(Color::WHITE);
    let scale = (stretch(place) * SCALE) as f32;
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    page::picture(pixels.width(), pixels.height(), pixels.data())
}

/// What a group hands down to its children.
#[derive(Clone, Copy)]
struct InheritedStyle {
    place: Affine,
    clip: Rect,
    opacity: f32,
    is_plain: bool,
}

struct SvgRecorder {
    drawing: PageDrawing,
    pictures: usize,
}

impl SvgRecorder {
    fn group(&mut self, group: &Group, outer: InheritedStyle) -> Result<(), String> {
        let place = outer.place * affine(group.transform());
        let clip = group.clip_path().map_or(outer.clip, |clip| {
            let Some(it) = clip.root().bounding_box() else { return Rect::ZERO };
            let bounds =
                Rect::new(it.left().into(), it.top().into(), it.right().into(), it.bottom().into());
            outer.clip.intersect((place * affine(clip.transform())).transform_rect_bbox(bounds))
        });
        let is_plain = outer.is_plain
            && group.clip_path().is_none()
            && group.mask().is_none()
            && group.filters().is_empty()
            && group.blend_mode() == BlendMode::Normal;
        let state = InheritedStyle {
            place,
            clip,
            opacity: outer.opacity * group.opacity().get(),
            is_plain,
        };
        let filters: usize = group.filters().iter().map(|it| it.primitives().len()).sum();
        self.drawing.further_coats += COATS_OF_A_FILTER * filters as f64;
        if let Some(mask) = group.mask() {
            self.count_only(mask.root(), state)?;
        }
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group, state)?,
                Node::Path(path) if path.is_visible() => self.path(path, state)?,
                Node::Image(image) if image.is_visible() => self.image(image, state)?,
                Node::Text(text) => self.text(text, state),
                Node::Path(_) | Node::Image(_) => {}
            }
            if self.drawing.marks.len() > MOST_MARKS || self.pictures > MOST_PICTURES {
                return Err(format!(
                    "draws more than {MOST_MARKS} things or {MOST_PICTURES} pictures, which is the limit"
                ));
            }
        }
        Ok(())
    }

    /// Holds a mask or a pattern to the limits, though its marks are not on the page.
    fn count_only(&mut self, group: &Group, state: InheritedStyle) -> Result<(), String> {
        self.group(group, InheritedStyle { opacity: 0.0, ..state })
    }

    fn add(&mut self, kind: MarkForm, paint: Option<(&Paint, Opacity)>, state: InheritedStyle) {
        let (mut colour, is_plain): (Rgba, bool) = match paint {
            Some((Paint::Color(it), _)) => ([it.red, it.green, it.blue, 255], state.is_plain),
            _ => (GREY, false),
        };
        colour[3] = (255.0 * paint.map_or(1.0, |it| it.1.get()) * state.opacity) as u8;
        self.drawing.marks.push(PageMark { kind, colour, clip: state.clip, is_plain });
    }

    fn path(&mut self, source: &usvg::Path, state: InheritedStyle) -> Result<(), String> {
        let point = |it: tiny_skia::Point| state.place * Point::new(it.x.into(), it.y.into());
        let mut path = BezPath::new();
        for segment in source.data().segments() {
            match segment {
                PathSegment::MoveTo(to) => path.move_to(point(to)),
                PathSegment::LineTo(to) => path.line_to(point(to)),
                PathSegment::QuadTo(a, to) => path.quad_to(point(a), point(to)),
                PathSegment::CubicTo(a, b, to) => path.curve_to(point(a), point(b), point(to)),
                PathSegment::Close => path.close_path(),
            }
        }
        if let Some(fill) = source.fill() {
            let kind =
                MarkForm::Fill { path: path.clone(), even_odd: fill.rule() == FillRule::EvenOdd };
            self.add(kind, Some((fill.paint(), fill.opacity())), state);
        }
        if let Some(pen) = source.stroke() {
            let width = f64::from(pen.width().get()) * stretch(state.place);
            let kind = MarkForm::Stroke { path, width, is_dashed: pen.dasharray().is_some() };
            self.add(kind, Some((pen.paint(), pen.opacity())), state);
        }
        let paints = [source.fill().map(|it| it.paint()), source.stroke().map(|it| it.paint())];
        paints.into_iter().try_for_each(|paint| match paint {
            Some(Paint::Pattern(pattern)) => self.count_only(pattern.root(), state),
            _ => Ok(()),
        })
    }

    fn text(&mut self, text: &usvg::Text, state: InheritedStyle) {
        let em = f64::from(font::UNITS_PER_EM);
        for span in text.layouted().iter().filter(|it| it.visible) {
            let fill = span.fill.as_ref().map(|it| (it.paint(), it.opacity()));
            let pen = span.stroke.as_ref().map(|it| (it.paint(), it.opacity()));
            let Some(paint) = fill.or(pen) else { continue };
            for glyph in &span.positioned_glyphs {
                let glyph = PageGlyph {
                    text: Some(glyph.text.clone()),
                    place: state.place * affine(glyph.outline_transform()) * Affine::scale(em),
                    advance: f64::from(font::ADVANCE) / em,
                    outline: GlyphOutline::Box(font::WIDTH.into(), font::HEIGHT.into()),
                    is_typed: false,
                };
                self.add(MarkForm::Glyph(glyph), Some(paint), state);
            }
        }
    }

    fn image(&mut self, image: &usvg::Image, state: InheritedStyle) -> Result<(), String> {
        self.pictures += 1;
        match image.kind() {
            ImageKind::SVG(tree) => return self.group(tree.root(), state),
            ImageKind::GIF(_) => return Err("holds a GIF, which cannot be read".to_owned()),
            // The renderer has no limits, and leaves out a picture that is damaged.
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::WEBP(bytes) => {
                picture::decode(bytes).map_err(|why| format!("cannot be read: {why}"))?
            }
        };
        let size =
            Affine::scale_non_uniform(image.size().width().into(), image.size().height().into());
        let key = self.pictures as u128;
        self.add(MarkForm::Picture { place: state.place * size, key }, None, state);
        Ok(())
    }
}

fn affine(it: Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}
