//! Drawings and colours. They are marks, unless they are the picture of an encoded rule.

use std::collections::BTreeSet;

use serde_json::Value;

use super::clue::{NamedCell, spot};
use super::grid::FpuzzlesGrid;
use super::{Object, is_off, text};
use crate::model::{Cell, Colour, DrawnShape, Mark, Outline, Point, Polyline};
use crate::setters::json::length;
use crate::setters::unread::{UnreadList, quoted};
use crate::setters::{colour, shape};

pub(super) const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// An extension marks its own pictures with one of these.
const PICTURE_MARKS: [&str; 4] =
    ["fromConstraint", "isNewConstraint", "fromRangskSolver", "isLLConstraint"];
/// Metadata that says nothing of the rules.
const REMARKS: [&str; 7] =
    ["title", "author", "source", "msgcorrect", "msgincorrect", "msgvalid", "msgunknown"];

/// Of a drawing that states none.
const USUAL_SIZE: f64 = 0.5;

#[derive(Default)]
pub(super) struct Drawings {
    /// The lines of the extension rules, each from its lesser end, and all their cells.
    paths: BTreeSet<Vec<NamedCell>>,
    spots: BTreeSet<NamedCell>,
    /// A solution stored as metadata.
    pub solution: Option<Value>,
}

impl Drawings {
    pub(super) fn expect_picture(&mut self, clue: &Object) {
        self.paths.extend(paths(clue).into_iter().flatten());
        self.spots.extend(spots(clue).into_iter().flatten());
    }

    /// Reads a cage that is not seen and only carries `name: text`, and says whether it was one.
    pub(super) fn take_metadata(&mut self, cage: &Object, unread: &mut UnreadList) -> bool {
        let is_transparent = |field: &str| {
            let colour = cage.get(field).and_then(Value::as_str).unwrap_or_default();
            matches!(colour, "transparent" | "#0000")
                || (colour.len() == 9 && colour.ends_with("00"))
        };
        let is_hidden = cage.get("cells").is_none_or(is_off)
            || (is_transparent("outlineC") && is_transparent("fontC"));
        let value = cage.get("value").and_then(Value::as_str).filter(|_| is_hidden);
        let Some((name, text)) = value.and_then(|value| value.split_once(':')) else {
            return false;
        };
        match name.trim().to_ascii_lowercase().as_str() {
            "solution" => self.solution = Some(text.trim().into()),
            "rules" => unread.rules_text(text),
            name if REMARKS.contains(&name) => {}
            name => unread.clue(format!("metadata {}", quoted(name))),
        }
        true
    }

    pub(super) fn account_for(
        &mut self,
        object: &Object,
        grid: &FpuzzlesGrid,
        unread: &mut UnreadList,
    ) {
        for key in KEYS {
            let Some(list) = object.get(key).filter(|list| !is_off(list)) else { continue };
            let drawings = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
            for (at, drawing) in drawings.iter().enumerate() {
                if drawing.as_object().is_some_and(|it| self.explains(key, it, unread)) {
                    continue;
                }
                match marks(key, drawing) {
                    Some(marks) => unread.marks.extend(marks),
                    None => unread.clue(format!("drawing {} of `{key}`", at + 1)),
                }
            }
        }
        for (name, cells) in &grid.colours {
            // The editor's own palette goes by number, and is shown here as greys.
            let numbered = name.parse::<u8>().ok().map(|it| Colour([it.min(u8::MAX / 2); 3]));
            let Some(fill) = numbered.or_else(|| colour::read(&name.as_str().into())) else {
                unread.clue(format!("the colour of {}", cells[0]));
                continue;
            };
            let shaded = |&cell: &Cell| {
                Mark::Shape(DrawnShape {
                    outline: Outline::Square,
                    centre: Point::centre_of(cell),
                    width: 1.0,
                    height: 1.0,
                    fill,
                    border: fill,
                })
            };
            unread.marks.extend(cells.iter().map(shaded));
        }
    }

    fn explains(&mut self, key: &str, drawing: &Object, unread: &mut UnreadList) -> bool {
        if key == "cage" && (is_fog(drawing) || self.take_metadata(drawing, unread)) {
            return true;
        }
        let (Some(paths), Some(spots)) = (paths(drawing), spots(drawing)) else { return false };
        let is_marked =
            PICTURE_MARKS.iter().any(|mark| drawing.get(*mark).is_some_and(|it| !is_off(it)));
        // The mark alone is not enough: some exports keep a picture and drop its rule.
        is_marked
            && paths.iter().all(|path| self.paths.contains(path))
            && spots.iter().all(|spot| self.spots.contains(spot))
    }
}

/// The marks of a free drawing, if it can be read.
fn marks(key: &str, drawing: &Value) -> Option<Vec<Mark>> {
    let centres = |names: &Value| {
        let centre = |(row, column): NamedCell| Point::new(row as f64 - 0.5, column as f64 - 0.5);
        names.as_array()?.iter().map(|it| spot(it).map(centre)).collect::<Option<Vec<_>>>()
    };
    let side =
        |field| length(&drawing[field]).unwrap_or(if key == "text" { 0.0 } else { USUAL_SIZE });
    let writing = Some(&drawing["value"]).filter(|it| !is_off(it)).map(text);
    let border = colour::read(drawing.get("outlineC").unwrap_or(&"black".into()))?;
    if key == "line" {
        // A line of width 1 is half as wide as a cell.
        let line = |names| {
            Some(Mark::Line(Polyline {
                points: centres(names)?,
                width: side("width") / 2.0,
                colour: border,
                has_head: false,
            }))
        };
        return drawing["lines"].as_array()?.iter().map(line).collect();
    } else if key == "cage" {
        let cells = drawing["cells"].as_array()?.iter().map(|it| Cell::named(it.as_str()?));
        let (cells, text) = (cells.collect::<Option<_>>()?, writing.unwrap_or_default());
        return Some(vec![Mark::Cage { cells, text }]);
    }
    let shape = DrawnShape {
        outline: if key == "circle" { Outline::Round } else { Outline::Square },
        centre: Point::among(&centres(&drawing["cells"]).filter(|it| !it.is_empty())?),
        width: side("width"),
        height: side("height"),
        fill: colour::read(&drawing["baseC"])?,
        border,
    };
    shape::marks(shape, length(&drawing["angle"]).unwrap_or(0.0), writing)
}

/// Whether a cage only marks cells that are lit from the start.
pub(super) fn is_fog(cage: &Object) -> bool {
    let value = cage.get("value").and_then(Value::as_str).unwrap_or_default();
    ["FOW", "FOGLIGHT"].iter().any(|fog| value.eq_ignore_ascii_case(fog))
}

fn listed<'a>(object: &'a Object, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    object.get(field).and_then(Value::as_array).into_iter().flatten()
}

/// Each line from its lesser end, or nothing if a cell cannot be read.
fn paths(object: &Object) -> Option<Vec<Vec<NamedCell>>> {
    let path = |names: &Value| {
        let forward: Vec<NamedCell> = names.as_array()?.iter().map(spot).collect::<Option<_>>()?;
        let backward = forward.iter().rev().copied().collect();
        Some(forward.min(backward))
    };
    listed(object, "lines").map(path).collect()
}

fn spots(object: &Object) -> Option<Vec<NamedCell>> {
    let on_lines = listed(object, "lines").filter_map(Value::as_array).flatten();
    on_lines.chain(listed(object, "cells")).chain(object.get("cell")).map(spot).collect()
}
