//! What a page of a PDF or SVG draws, in the order of painting.

use hayro::hayro_interpret::font::OutlineGlyph;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Shape, Size, Vec2};

/// Every page is scaled so that its longer side is this long, about an A4 page's in points.
pub(super) const PAGE: f64 = 840.0;
pub(super) const MOST_MARKS: usize = 500_000;

/// Red, green, blue and opacity.
pub(super) type Rgba = [u8; 4];
pub(super) const WHITE: Rgba = [255; 4];
/// Stands for a gradient, a pattern or a picture.
pub(super) const GREY: Rgba = [200, 200, 200, 255];

/// `y` grows downward.
pub(super) struct PageDrawing {
    pub size: Size,
    pub marks: Vec<PageMark>,
    /// What masks, patterns and filters add to the work of painting it, in whole pages.
    pub further_coats: f64,
}

pub(super) struct PageMark {
    pub kind: MarkForm,
    pub colour: Rgba,
    /// Nothing shows outside this.
    pub clip: Rect,
    /// It is one colour laid on top, with no pattern, mask, blending or odd clip.
    pub is_plain: bool,
}

impl PageMark {
    pub(super) fn bounds(&self) -> Rect {
        match &self.kind {
            MarkForm::Fill { path, .. } => path.bounding_box(),
            MarkForm::Stroke { path, width, .. } => path.bounding_box().inset(width / 2.0),
            MarkForm::Glyph(glyph) => glyph.bounds(),
            MarkForm::Picture { place, .. } => {
                place.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0))
            }
        }
    }
}

pub(super) enum MarkForm {
    Fill {
        path: BezPath,
        even_odd: bool,
    },
    Stroke {
        path: BezPath,
        width: f64,
        is_dashed: bool,
    },
    Glyph(PageGlyph),
    /// `place` takes the square from 0 to 1 to the page. Equal pictures have the same `key`.
    Picture {
        place: Affine,
        key: u128,
    },
}

pub(super) struct PageGlyph {
    /// `None` if the file does not say which character this is.
    pub text: Option<String>,
    /// From the glyph's own space, which is 1 em high with `y` upward, to the page.
    pub place: Affine,
    /// In ems.
    pub advance: f64,
    pub outline: GlyphOutline,
    /// It stands in a form's field or in a note, where a player may have typed it.
    pub is_typed: bool,
}

/// In thousandths of an em.
pub(super) enum GlyphOutline {
    Font(OutlineGlyph),
    /// Its width and its height.
    Box(f64, f64),
    Unknown,
}

impl PageGlyph {
    pub(super) fn outline(&self) -> Option<BezPath> {
        match &self.outline {
            GlyphOutline::Font(glyph) => Some(glyph.outline()).filter(|it| !it.is_empty()),
            &GlyphOutline::Box(width, height) => {
                Some(Rect::new(0.0, 0.0, width, height).to_path(0.1))
            }
            GlyphOutline::Unknown => None,
        }
    }

    /// Those of a digit.
    pub(super) fn bounds(&self) -> Rect {
        self.place.transform_rect_bbox(Rect::new(0.0, 0.0, self.advance, 0.7))
    }

    pub(super) fn origin(&self) -> Point {
        self.place * Point::ZERO
    }

    pub(super) fn end(&self) -> Point {
        self.place * Point::new(self.advance, 0.0)
    }

    /// The middle of a digit.
    pub(super) fn centre(&self) -> Point {
        self.place * Point::new(self.advance / 2.0, 0.35)
    }

    pub(super) fn em(&self) -> f64 {
        (self.place * Point::new(0.0, 1.0) - self.origin()).length()
    }

    /// The way that its text runs.
    pub(super) fn direction(&self) -> Vec2 {
        (self.place * Point::new(1.0, 0.0) - self.origin()).normalize()
    }

    pub(super) fn is_space(&self) -> bool {
        self.text.as_ref().is_some_and(|it| it.trim().is_empty())
    }
}

impl PageDrawing {
    /// An empty page, and the scale from the file's units to its own.
    pub(super) fn new(width: f64, height: f64) -> (Self, Affine) {
        let scale = PAGE / width.max(height).max(1e-3);
        let size = Size::new(width * scale, height * scale);
        (Self { size, marks: Vec::new(), further_coats: 0.0 }, Affine::scale(scale))
    }

    /// How many times over it covers the page in paint.
    pub(super) fn coats(&self) -> f64 {
        let area: f64 = self.marks.iter().map(|it| it.bounds().intersect(it.clip).area()).sum();
        area / self.size.area() + self.further_coats
    }

    /// Each glyph that is not clipped away, with its place in the order of painting.
    pub(super) fn glyphs(&self) -> impl Iterator<Item = (usize, &PageGlyph, Rgba)> {
        self.marks.iter().enumerate().filter_map(|(order, mark)| match &mark.kind {
            MarkForm::Glyph(glyph) if mark.clip.contains(glyph.centre()) => {
                Some((order, glyph, mark.colour))
            }
            _ => None,
        })
    }
}

/// One colour painted over another.
pub(super) fn over(top: Rgba, below: Rgba) -> Rgba {
    let opacity = u32::from(top[3]);
    let mix = |at: usize| {
        ((u32::from(top[at]) * opacity + u32::from(below[at]) * (255 - opacity)) / 255) as u8
    };
    [mix(0), mix(1), mix(2), 255]
}

/// The most that they differ in red, green or blue.
pub(super) fn difference(first: Rgba, second: Rgba) -> u8 {
    (0..3).map(|at| first[at].abs_diff(second[at])).max().unwrap_or(0)
}

/// From 0 to 255.
pub(super) fn brightness(colour: Rgba) -> f32 {
    colour[..3].iter().map(|&it| f32::from(it)).sum::<f32>() / 3.0
}

/// The factor by which a transform changes lengths.
pub(super) fn stretch(transform: Affine) -> f64 {
    transform.determinant().abs().sqrt()
}
