//! Form fields and notes, which lie over a page and which the library draws only in part.

use hayro::hayro_syntax::object::{self, Array, Dict, Name, Object};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, Rect};

use super::super::drawing::{GlyphOutline, MarkForm, PageGlyph, PageMark};

/// An annotation's flags for "hidden" and "not on screen".
const NOT_SHOWN: u32 = 1 << 1 | 1 << 5;
/// A field's flag that no player can change it.
const READ_ONLY: u32 = 1;
/// Bounds the time that matching them with marks takes.
const MOST_ANNOTATIONS: usize = 5000;

/// Mends the `marks` that the library drew for a page's annotations. `place` leads to the drawing.
pub(super) fn mend(page: &Page, place: Affine, marks: &mut Vec<PageMark>) -> Result<(), String> {
    let Some(annotations) = page.raw().get::<Array>(b"Annots") else { return Ok(()) };
    let shown = annotations.iter::<Dict>().filter(|it| flags(it, b"F") & NOT_SHOWN == 0);
    for (index, annotation) in shown.enumerate() {
        if index >= MOST_ANNOTATIONS {
            return Err(format!(
                "has more than {MOST_ANNOTATIONS} annotations, which is the limit"
            ));
        }
        let Some(it) = annotation.get::<object::Rect>(b"Rect") else { continue };
        let area = place.transform_rect_bbox(Rect::new(it.x0, it.y0, it.x1, it.y1));
        let is_own = |mark: &PageMark| area.contains(mark.bounds().center());
        if is_on_hidden_layer(page, &annotation) {
            marks.retain(|it| !is_own(it));
            continue;
        }
        if !annotation.contains_key(b"AP") {
            marks.extend(value(&annotation).map(|text| typed(text, area)));
        }
        for mark in marks.iter_mut().filter(|it| is_own(it)) {
            if let MarkForm::Glyph(glyph) = &mut mark.kind {
                glyph.is_typed = flags(&annotation, b"Ff") & READ_ONLY == 0;
            }
        }
    }
    Ok(())
}

/// A field's keys may stand in its parent.
fn flags(annotation: &Dict, key: &[u8]) -> u32 {
    annotation.get(key).or_else(|| annotation.get::<Dict>(b"Parent")?.get(key)).unwrap_or(0)
}

/// The text that a viewer shows where no appearance is stored.
fn value(annotation: &Dict) -> Option<String> {
    let text: object::String = match &*annotation.get::<Name>(b"Subtype")? {
        b"Widget" => annotation.get(b"V").or_else(|| annotation.get::<Dict>(b"Parent")?.get(b"V")),
        b"FreeText" => annotation.get(b"Contents"),
        _ => None,
    }?;
    Some(encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.trim().to_owned())
}

fn typed(text: String, area: Rect) -> PageMark {
    let (em, advance) = (0.7 * area.size().min_side(), 0.55);
    let origin = area.center() + (-em * advance / 2.0, 0.35 * em);
    let place = Affine::new([em, 0.0, 0.0, -em, origin.x, origin.y]);
    let glyph = PageGlyph {
        text: Some(text),
        place,
        advance,
        outline: GlyphOutline::Unknown,
        is_typed: true,
    };
    PageMark { kind: MarkForm::Glyph(glyph), colour: [0, 0, 0, 255], clip: area, is_plain: true }
}

fn is_on_hidden_layer(page: &Page, annotation: &Dict) -> bool {
    let settings = || {
        let catalogue: Dict = page.xref().get(page.xref().root_id())?;
        catalogue.get::<Dict>(b"OCProperties")?.get::<Dict>(b"D")
    };
    let Some((own, settings)) =
        annotation.get::<Dict>(b"OC").and_then(|it| Some((it, settings()?)))
    else {
        return false;
    };
    let is_on = |layer: &Dict| {
        let is_listed = |key: &[u8]| {
            let list = settings.get::<Array>(key);
            list.is_some_and(|it| it.iter::<Dict>().any(|it| it.obj_id() == layer.obj_id()))
        };
        match settings.get::<Name>(b"BaseState").as_deref() {
            Some(b"OFF") => is_listed(b"ON"),
            _ => !is_listed(b"OFF"),
        }
    };
    // It names one layer, or several with a rule for them.
    let layers: Vec<bool> = match own.get::<Object>(b"OCGs") {
        Some(Object::Array(all)) => all.iter::<Dict>().map(|it| is_on(&it)).collect(),
        Some(Object::Dict(only)) => vec![is_on(&only)],
        _ => vec![is_on(&own)],
    };
    match own.get::<Name>(b"P").as_deref() {
        Some(b"AllOn") => layers.contains(&false),
        Some(b"AllOff") => layers.contains(&true),
        Some(b"AnyOff") => !layers.contains(&false),
        _ => !layers.contains(&true),
    }
}
