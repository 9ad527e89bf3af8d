//! Drawings and colours. Any of them may stand for a rule that only the prose states, unless an
//! encoded rule accounts for it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::clue::{Spot, spot};
use super::{Object, is_off};
use crate::model::Cell;
use crate::setters::unread::{UnreadList, quoted};

pub(super) const KEYS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// An extension marks its own pictures with one of these.
const PICTURE_MARKS: [&str; 4] =
    ["fromConstraint", "isNewConstraint", "fromRangskSolver", "isLLConstraint"];
/// Metadata that says nothing of the rules.
const REMARKS: [&str; 7] =
    ["title", "author", "source", "msgcorrect", "msgincorrect", "msgvalid", "msgunknown"];

#[derive(Default)]
pub(super) struct Drawings {
    /// The lines of the extension rules, each from its lesser end, and all their cells.
    paths: BTreeSet<Vec<Spot>>,
    spots: BTreeSet<Spot>,
    /// Rules that setters show by colouring their cells.
    areas: Vec<Vec<Cell>>,
    /// A solution stored as metadata.
    pub solution: Option<Value>,
}

impl Drawings {
    pub(super) fn expect_picture(&mut self, clue: &Object) {
        self.paths.extend(paths(clue).into_iter().flatten());
        self.spots.extend(spots(clue).into_iter().flatten());
    }

    pub(super) fn allow_colour(&mut self, area: Vec<Cell>) {
        self.areas.push(area);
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
        colours: &BTreeMap<String, Vec<Cell>>,
        unread: &mut UnreadList,
    ) {
        for key in KEYS {
            let Some(list) = object.get(key).filter(|list| !is_off(list)) else { continue };
            let drawings = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
            for drawing in drawings {
                if !drawing.as_object().is_some_and(|it| self.explains(key, it, unread)) {
                    unread.clue(format!("drawing `{key}`"));
                }
            }
        }
        // Past a few colours it is a painting, and comparing each with every area would be slow.
        if colours.len() > 100 || !colours.values().all(|cells| self.are_whole_areas(cells)) {
            unread.clue("cell colours");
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

    fn are_whole_areas(&self, coloured: &[Cell]) -> bool {
        let is_coloured = |cell: &Cell| coloured.binary_search(cell).is_ok();
        let within = self.areas.iter().filter(|area| area.iter().all(is_coloured));
        let covered: BTreeSet<&Cell> = within.flatten().collect();
        coloured.iter().all(|cell| covered.contains(cell))
    }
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
fn paths(object: &Object) -> Option<Vec<Vec<Spot>>> {
    let path = |names: &Value| {
        let forward: Vec<Spot> = names.as_array()?.iter().map(spot).collect::<Option<_>>()?;
        let backward = forward.iter().rev().copied().collect();
        Some(forward.min(backward))
    };
    listed(object, "lines").map(path).collect()
}

fn spots(object: &Object) -> Option<Vec<Spot>> {
    let on_lines = listed(object, "lines").filter_map(Value::as_array).flatten();
    on_lines.chain(listed(object, "cells")).chain(object.get("cell")).map(spot).collect()
}
