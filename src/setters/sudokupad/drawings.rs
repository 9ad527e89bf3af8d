//! SudokuPad's lines, arrows, overlays and underlays, as marks.

use serde_json::Value;

use super::frame::PadFrame;
use crate::model::{DrawnShape, Mark, Outline, Polyline};
use crate::setters::colour;
use crate::setters::json::{Object, is_off, length, list, text};
use crate::setters::unread::UnreadList;

pub(super) const KEYS: [&str; 4] = ["lines", "arrows", "overlays", "underlays"];
/// A line's thickness is in pixels, of which a cell has this many.
const CELL_PIXELS: f64 = 64.0;
/// These draw by SVG's own means. The short notation takes `d` for `duration`.
const SVG_KEYS: [&str; 4] = ["d", "d2", "duration", "transform"];

pub(super) fn read(
    object: &Object,
    frame: &PadFrame,
    unread: &mut UnreadList,
) -> Result<(), String> {
    for key in KEYS {
        for (at, drawing) in list(object, key)?.iter().enumerate() {
            let marks = match key {
                _ if SVG_KEYS.iter().any(|key| !is_off(&drawing[key])) => None,
                _ if drawing.as_object().is_some_and(Object::is_empty) => Some(Vec::new()),
                "lines" | "arrows" => line(drawing, key == "arrows", frame).map(|it| vec![it]),
                _ => shape(drawing, frame),
            };
            match marks {
                Some(marks) => unread.marks.extend(marks),
                None => unread.clue(format!("drawing {} of `{key}`", at + 1)),
            }
        }
    }
    Ok(())
}

fn line(drawing: &Value, has_head: bool, frame: &PadFrame) -> Option<Mark> {
    let points = drawing.as_object()?.get("wayPoints").and_then(Value::as_array);
    let points = points.into_iter().flatten().filter(|it| !it.is_object());
    Some(Mark::Line(Polyline {
        points: points.map(|it| frame.point(it)).collect::<Option<_>>()?,
        width: length(&drawing["thickness"]).unwrap_or(1.0) / CELL_PIXELS,
        colour: colour::read(drawing.get("color").unwrap_or(&"black".into()))?,
        has_head,
    }))
}

fn shape(drawing: &Value, frame: &PadFrame) -> Option<Vec<Mark>> {
    let centre = frame.point(&drawing["center"])?;
    let side = |key| length(&drawing[key]).unwrap_or(0.0);
    let outline = if is_off(&drawing["rounded"]) { Outline::Square } else { Outline::Round };
    let shape = DrawnShape {
        outline,
        centre,
        width: side("width"),
        height: side("height"),
        fill: colour::read(&drawing["backgroundColor"])?,
        border: colour::read(&drawing["borderColor"])?,
    };
    let writing = Some(&drawing["text"]).filter(|it| !is_off(it)).map(text);
    crate::setters::shape::marks(shape, side("angle"), writing)
}
