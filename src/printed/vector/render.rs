//! Paints a drawing, for pages whose grids are scans or whose digits are outlines.

use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use image::{RgbImage, RgbaImage, imageops};
use tiny_skia::{
    Color, FillRule, FilterQuality, IntSize, Mask, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke,
    StrokeDash, Transform,
};

use super::drawing::{Drawing, Kind, Mark, stretch};

/// Pixels for each unit of the page: about 170 to the inch on A4.
pub(super) const SCALE: f64 = 2.4;

/// How many times over a page may be covered in paint.
const MOST_COATS: f64 = 1000.0;

/// `None` if that would take too long.
pub(super) fn render(drawing: &Drawing) -> Option<RgbImage> {
    let coats = |mark: &Mark| match bounds(mark) {
        _ if needs_mask(mark) => 1.0,
        bounds => bounds.intersect(mark.clip).area() / drawing.size.area(),
    };
    if drawing.marks.iter().map(coats).sum::<f64>() > MOST_COATS {
        return None;
    }
    let size = (drawing.size * SCALE).ceil().max((1.0, 1.0).into());
    let mut page = Pixmap::new(size.width as u32, size.height as u32)?;
    page.fill(Color::WHITE);
    for mark in drawing.marks.iter().filter(|it| it.clip.overlaps(bounds(it))) {
        paint(&mut page, mark);
    }
    let colours = page.data().as_chunks::<4>().0.iter().flat_map(|it| [it[0], it[1], it[2]]);
    RgbImage::from_raw(page.width(), page.height(), colours.collect())
}

/// `None` if there is nothing to paint.
fn paint(page: &mut Pixmap, mark: &Mark) -> Option<()> {
    let (mut paint, [red, green, blue, opacity]) = (Paint::default(), mark.colour);
    paint.set_color_rgba8(red, green, blue, opacity);
    let scale = transform(Affine::IDENTITY);
    let mask = needs_mask(mark).then(|| mask(page, mark.clip)).flatten();
    match &mark.kind {
        Kind::Fill { path, even_odd } => {
            let (path, rule) =
                (converted(path)?, if *even_odd { FillRule::EvenOdd } else { FillRule::Winding });
            page.fill_path(&path, &paint, rule, scale, mask.as_ref());
        }
        Kind::Stroke { path, width, dashes } => {
            let (path, dash) = (converted(path)?, StrokeDash::new(dashes.repeat(2), 0.0));
            let stroke = Stroke { width: width.max(0.3) as f32, dash, ..Stroke::default() };
            page.stroke_path(&path, &paint, &stroke, scale, mask.as_ref());
        }
        Kind::Glyph(glyph) if mark.clip.contains(glyph.centre()) => {
            let place = transform(glyph.place * Affine::scale(0.001));
            page.fill_path(
                &converted(glyph.outline.as_ref()?)?,
                &paint,
                FillRule::Winding,
                place,
                None,
            );
        }
        Kind::Glyph(_) => {}
        Kind::Picture { place, pixels, .. } => {
            let pixels = pixmap(pixels.as_ref()?)?;
            let to_square = Affine::scale_non_uniform(
                1.0 / f64::from(pixels.width()),
                1.0 / f64::from(pixels.height()),
            );
            let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            page.draw_pixmap(
                0,
                0,
                pixels.as_ref(),
                &paint,
                transform(*place * to_square),
                mask.as_ref(),
            );
        }
    }
    Some(())
}

/// A picture with no more pixels than its place on the page needs, so that thin lines survive.
pub(super) fn shrunk(pixels: RgbaImage, place: Affine) -> RgbaImage {
    let needed = (stretch(place) * SCALE).min(3000.0);
    let factor = needed / (f64::from(pixels.width()) * f64::from(pixels.height())).sqrt();
    let side = |it: u32| (f64::from(it) * factor).ceil().max(1.0) as u32;
    if factor < 0.7 {
        imageops::thumbnail(&pixels, side(pixels.width()), side(pixels.height()))
    } else {
        pixels
    }
}

fn pixmap(pixels: &RgbaImage) -> Option<Pixmap> {
    let faded = |&[red, green, blue, opacity]: &[u8; 4]| {
        [red, green, blue, 255].map(|it| (u16::from(it) * u16::from(opacity) / 255) as u8)
    };
    let bytes = pixels.as_raw().as_chunks().0.iter().flat_map(faded).collect();
    Pixmap::from_vec(bytes, IntSize::from_wh(pixels.width(), pixels.height())?)
}

fn bounds(mark: &Mark) -> Rect {
    match &mark.kind {
        Kind::Fill { path, .. } | Kind::Stroke { path, .. } => path.bounding_box(),
        Kind::Glyph(glyph) => Rect::from_center_size(glyph.centre(), (glyph.em(), glyph.em())),
        Kind::Picture { place, .. } => place.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)),
    }
}

/// Whether a mark's clip cuts it. A glyph is painted whole or not at all.
fn needs_mask(mark: &Mark) -> bool {
    let (bounds, clip) = (bounds(mark), mark.clip.inset(2.0));
    !matches!(mark.kind, Kind::Glyph(_)) && clip.overlaps(bounds) && !clip.contains_rect(bounds)
}

fn mask(page: &Pixmap, clip: Rect) -> Option<Mask> {
    let mut mask = Mask::new(page.width(), page.height())?;
    if let Some(clip) =
        tiny_skia::Rect::from_ltrb(clip.x0 as f32, clip.y0 as f32, clip.x1 as f32, clip.y1 as f32)
    {
        mask.fill_path(
            &PathBuilder::from_rect(clip),
            FillRule::Winding,
            false,
            transform(Affine::IDENTITY),
        );
    }
    Some(mask)
}

fn transform(to_page: Affine) -> Transform {
    let [a, b, c, d, e, f] = (Affine::scale(SCALE) * to_page).as_coeffs().map(|it| it as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn converted(path: &BezPath) -> Option<tiny_skia::Path> {
    let (mut builder, x, y) =
        (PathBuilder::new(), |it: Point| it.x as f32, |it: Point| it.y as f32);
    for element in path.iter() {
        match element {
            PathEl::MoveTo(to) => builder.move_to(x(to), y(to)),
            PathEl::LineTo(to) => builder.line_to(x(to), y(to)),
            PathEl::QuadTo(a, to) => builder.quad_to(x(a), y(a), x(to), y(to)),
            PathEl::CurveTo(a, b, to) => builder.cubic_to(x(a), y(a), x(b), y(b), x(to), y(to)),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
