//! SudokuPad's own formats. They state givens, regions, cages and a solution, and draw the rest.

mod cages;
mod drawings;
mod frame;
mod metadata;
pub(super) mod scf;
mod short_notation;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};
pub(super) use short_notation::expanded;

use super::json::{self, Object, Values, is_off, list, text};
use super::unread::{UnreadList, quoted, unknown_grid};
use crate::model::{Entry, Mark, Source};
use crate::rules::{Clues, LayoutPlan};
use cages::PadCages;
use frame::PadFrame;
use metadata::Metadata;

/// One of these stands beside `cells`.
pub(super) const OWN_KEYS: [&str; 5] = ["regions", "cages", "cellSize", "metadata", "metaData"];
/// Keys that are read elsewhere, or change no solution.
const OTHER_KEYS: [&str; 13] = [
    "cells",
    "id",
    "title",
    "author",
    "rules",
    "solution",
    "global",
    "videos",
    "duration",
    "settings",
    "foglight",
    "fogofwar",
    "triggereffect",
];
const NOTES: [&str; 3] = ["pencilMarks", "centremarks", "candidates"];

pub(super) fn is_one(object: &Object) -> bool {
    let rows = object.get("cells").and_then(Value::as_array).into_iter().flatten();
    let mut cells = rows.filter_map(Value::as_array).flatten().peekable();
    // An app's own cells have other fields, and its own regions and cages other shapes.
    let is_cell = |cell: &Value| {
        let is_known = |key: &String| key == "value" || NOTES.contains(&key.as_str());
        cell.as_object().is_some_and(|fields| fields.keys().all(is_known))
    };
    let has = |key: &str| object.contains_key(key);
    let regions = object.get("regions").unwrap_or(&Value::Null);
    let is_signed = has("cellSize") || regions[0][0].is_array();
    cells.peek().is_some_and(|cell| cell.is_object())
        && OWN_KEYS.into_iter().any(has)
        && (is_signed || (is_off(regions) && cells.all(is_cell)))
}

pub(super) fn read(object: &Object, source: &Source) -> Result<Entry, String> {
    let mut unread = UnreadList::default();
    let metadata = Metadata::read(object, &mut unread)?;
    let mut entry = match PadFrame::of(object)? {
        Some(_) if metadata.has("norowcol") => unknown_grid("a grid without rows and columns"),
        Some(frame) => puzzle(object, &frame, &metadata, unread, source)?,
        None => unknown_grid("a grid that is not a square of 4 to 25 cells a side"),
    };
    (entry.title, entry.author) = (metadata.title, metadata.author);
    if metadata.rules.is_none()
        && list(object, "videos").is_ok_and(|it| it.iter().any(|video| video != &json!({})))
    {
        entry.doubt = Some("the puzzle has no rules text, and its video may tell further rules");
    }
    entry.rules_text = entry.rules_text.or(metadata.rules);
    Ok(entry)
}

pub(super) fn rules_text(object: &Object) -> Option<String> {
    Metadata::read(object, &mut UnreadList::default()).ok()?.rules
}

fn puzzle(
    object: &Object,
    frame: &PadFrame,
    metadata: &Metadata,
    mut unread: UnreadList,
    source: &Source,
) -> Result<Entry, String> {
    let size = frame.size;
    let stored =
        metadata.solution.as_ref().map(|it| frame.solution(it)).transpose()?.unwrap_or_default();
    let has =
        |digit: usize| stored.iter().filter(|it| json::integer(it) == Some(digit as i64)).count();
    let least = i64::from(!(has(0) == size && has(size) == 0));
    let (mut givens, mut solution) = (Values::default(), Values::default());
    for (is_inside, centre, cell) in frame.cells(object) {
        let cell = cell.as_object().ok_or("one of the `cells` is not an object")?;
        match (is_inside, cell.get("value").unwrap_or(&Value::Null)) {
            (true, value) => givens.push_from(least, value, size),
            (false, value) if !is_off(value) => {
                unread.marks.push(Mark::Text { centre, text: text(value) })
            }
            (false, _) => {}
        }
        for (key, _) in cell
            .iter()
            .filter(|(key, value)| !["value", "given"].contains(&key.as_str()) && !is_off(value))
        {
            unread.clue(format!("cell key {}", quoted(key)));
        }
    }
    stored.iter().for_each(|value| solution.push_from(least, value, size));
    // The format does not say which digits a puzzle has. One stray is a slip, but many are meant.
    let has_zero = givens.strays.iter().any(|it| it.text == "0");
    if solution.strays.len() >= size || (solution.values.is_empty() && has_zero) {
        return Ok(unknown_grid(format!("digits other than 1 to {size}")));
    }

    let mut plan = LayoutPlan::latin(size)?;
    if least == 0 {
        plan.start_at_zero();
    }
    frame.add_regions(&mut plan, &mut unread)?;
    let cages = PadCages::read(object, frame, metadata, &mut unread)?;
    cages.add_units(&mut plan)?;
    let mut clues = Clues::new(plan.finish());
    cages.add_clues(&mut clues)?;
    for name in &metadata.switches {
        match name.as_str() {
            "antiknight" => clues.anti_knight(),
            "antiking" => clues.anti_king(),
            // Its groups come as cages.
            "disjoint" => {}
            other => unread.clue(format!("global rule {}", quoted(other))),
        }
    }
    let puzzle = clues.finish(givens.values);

    drawings::read(object, frame, &mut unread)?;
    for (key, _) in object.iter().filter(|(_, value)| !is_off(value)) {
        if ![&OWN_KEYS[..], &OTHER_KEYS, &drawings::KEYS]
            .iter()
            .any(|it| it.contains(&key.as_str()))
        {
            unread.clue(format!("key {}", quoted(key)));
        }
    }
    let stored = json::stored_solution(solution, size * size, source)?;
    Ok(json::with_solution(Entry { strays: givens.strays, ..unread.entry(puzzle) }, stored))
}
