//! Turns an SVG into a drawing. Nothing outside the file is opened.

mod font;

use std::sync::Arc;

use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect};
use image::DynamicImage;
use usvg::tiny_skia_path::PathSegment;
use usvg::{
    FillRule, FontResolver, Group, ImageHrefResolver, ImageKind, Node, Opacity, Paint, Transform,
    Tree,
};

use super::super::grid::Seen;
use super::super::picture;
use super::Reader;
use super::drawing::{Colour, Drawing, GREY, Glyph, Kind, MOST_MARKS, Mark, stretch};
use super::render::shrunk;

const MOST_BYTES: usize = 20_000_000;
const MOST_DEPTH: u32 = 100;
const MOST_PICTURES: usize = 700;

/// It may panic on a damaged file.
pub(in crate::printed) fn read(bytes: &[u8], wants_crops: bool) -> Result<Seen, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!(
            "the SVG is larger than {} MB, which is the limit",
            MOST_BYTES / 1_000_000
        ));
    }
    let (fonts, font) = font::database();
    let options = usvg::Options {
        fontdb: Arc::new(fonts),
        font_resolver: FontResolver {
            select_font: Box::new(move |_, _| Some(font)),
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
    let tree = Tree::from_str(&String::from_utf8_lossy(bytes), &options)
        .map_err(|error| format!("the SVG cannot be read ({error})"))?;
    let draw = |in_full| {
        let (drawing, place) =
            Drawing::new(tree.size().width().into(), tree.size().height().into());
        let state = State { place, clip: drawing.size.to_rect(), opacity: 1.0 };
        let mut recorder = Recorder { drawing, in_full, pictures: 0 };
        recorder.group(tree.root(), state).map(|()| recorder.drawing)
    };
    let named = |why| format!("the SVG {why}");
    Reader::new(wants_crops, true).page(&draw(false).map_err(named)?, || draw(true)).map_err(named)
}

/// What a group hands down to its children.
#[derive(Clone, Copy)]
struct State {
    place: Affine,
    clip: Rect,
    opacity: f32,
}

struct Recorder {
    drawing: Drawing,
    in_full: bool,
    pictures: usize,
}

impl Recorder {
    fn group(&mut self, group: &Group, outer: State) -> Result<(), String> {
        let place = outer.place * affine(group.transform());
        let clip = group.clip_path().map_or(outer.clip, |clip| {
            let Some(it) = clip.root().bounding_box() else { return Rect::ZERO };
            let bounds =
                Rect::new(it.left().into(), it.top().into(), it.right().into(), it.bottom().into());
            outer.clip.intersect((place * affine(clip.transform())).transform_rect_bbox(bounds))
        });
        let state = State { place, clip, opacity: outer.opacity * group.opacity().get() };
        for node in group.children() {
            match node {
                Node::Group(group) => self.group(group, state)?,
                Node::Path(path) if path.is_visible() => self.path(path, state),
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

    fn add(&mut self, kind: Kind, mut colour: Colour, state: State) {
        colour[3] = (f32::from(colour[3]) * state.opacity) as u8;
        self.drawing.marks.push(Mark { kind, colour, clip: state.clip });
    }

    fn path(&mut self, source: &usvg::Path, state: State) {
        let point =
            |it: usvg::tiny_skia_path::Point| state.place * Point::new(it.x.into(), it.y.into());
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
                Kind::Fill { path: path.clone(), even_odd: fill.rule() == FillRule::EvenOdd };
            self.add(kind, colour(fill.paint(), fill.opacity()), state);
        }
        if let Some(pen) = source.stroke() {
            let scale = stretch(state.place);
            let dashes =
                pen.dasharray().unwrap_or_default().iter().map(|it| it * scale as f32).collect();
            let kind = Kind::Stroke { path, width: f64::from(pen.width().get()) * scale, dashes };
            self.add(kind, colour(pen.paint(), pen.opacity()), state);
        }
    }

    fn text(&mut self, text: &usvg::Text, state: State) {
        let em = f64::from(font::UNITS_PER_EM);
        for span in text.layouted().iter().filter(|it| it.visible) {
            let fill = span.fill.as_ref().map(|it| colour(it.paint(), it.opacity()));
            let pen = span.stroke.as_ref().map(|it| colour(it.paint(), it.opacity()));
            for glyph in &span.positioned_glyphs {
                let place = state.place * affine(glyph.outline_transform()) * Affine::scale(em);
                let advance = f64::from(font::ADVANCE) / em;
                let glyph = Glyph { text: Some(glyph.text.clone()), place, advance, outline: None };
                self.add(Kind::Glyph(glyph), fill.or(pen).unwrap_or_default(), state);
            }
        }
    }

    fn image(&mut self, image: &usvg::Image, state: State) -> Result<(), String> {
        self.pictures += 1;
        let size =
            Affine::scale_non_uniform(image.size().width().into(), image.size().height().into());
        let place = state.place * size;
        let pixels = match image.kind() {
            ImageKind::SVG(tree) => return self.group(tree.root(), state),
            ImageKind::GIF(_) => return Err("holds a GIF, which cannot be read".to_owned()),
            ImageKind::JPEG(bytes) | ImageKind::PNG(bytes) | ImageKind::WEBP(bytes) => self
                .in_full
                .then(|| picture::decode(bytes))
                .transpose()
                .map_err(|why| format!("cannot be read: {why}"))?,
        };
        let pixels = pixels.map(|it| shrunk(DynamicImage::from(it).into_rgba8(), place));
        self.add(Kind::Picture { place, key: 0, pixels }, GREY, state);
        Ok(())
    }
}

fn affine(it: Transform) -> Affine {
    Affine::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

fn colour(paint: &Paint, opacity: Opacity) -> Colour {
    let Paint::Color(it) = paint else { return [GREY[0], GREY[1], GREY[2], opacity.to_u8()] };
    [it.red, it.green, it.blue, opacity.to_u8()]
}
