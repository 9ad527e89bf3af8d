//! The JSON of f-puzzles, with the keys that its browser extensions add.

mod clue;
mod drawings;
mod grid;
mod keys;
pub(super) mod pasted;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value};

use super::unread::{UnreadList, quoted};
use crate::model::{Entry, Source};
use crate::rules::{Clues, Diagonal, Plan};
use drawings::Drawings;
use grid::Grid;

type Object = Map<String, Value>;

pub(super) const SUDOKUPAD_NATIVE: &str = "SudokuPad's native format (SCL) mostly only draws its \
    rules, so it cannot be checked; export the puzzle as an f-puzzles link or JSON";
const SUDOKUMAKER: &str = "SudokuMaker's own format is not read; export the puzzle as an \
    f-puzzles link or JSON";

/// Keys that are read here, apart from the clues and drawings.
const GRID_KEYS: [&str; 6] = ["size", "grid", "title", "ruleset", "solution", "extraregion"];
const SWITCHES: [&str; 7] = [
    "diagonal+",
    "diagonal-",
    "disjointgroups",
    "antiknight",
    "antiking",
    "nonconsecutive",
    "negative",
];
/// Keys that change no solution. Fog only hides parts of the picture during play.
const SETTINGS: [&str; 7] = [
    "author",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
];

/// Whether a value is an f-puzzles object, even a damaged one, or that of another editor.
pub(super) fn is_setters_json(value: &Value) -> bool {
    let Some(object) = value.as_object() else { return false };
    let Some(grid) = object.get("grid") else { return other_editor(object).is_some() };
    let has_rule = object.keys().any(|key| keys::is_clue(key) || SWITCHES.contains(&key.as_str()));
    let rows = grid.as_array().into_iter().flatten().filter_map(Value::as_array);
    let mut cells = rows.flatten().filter_map(Value::as_object).peekable();
    let has_cell_objects = cells.peek().is_some();
    if object.contains_key("size") {
        has_cell_objects || has_rule
    } else {
        has_cell_objects && (has_rule || cells.any(|cell| cell.contains_key("given")))
    }
}

fn other_editor(object: &Object) -> Option<&'static str> {
    let has = |key: &str| object.contains_key(key);
    let has_cell_objects = object.get("cells").is_some_and(|cells| cells[0][0].is_object());
    if has("formatVersion") && has("puzzle") {
        Some(SUDOKUMAKER)
    } else if has_cell_objects && ["regions", "cages", "cellSize", "metadata"].into_iter().any(has)
    {
        Some(SUDOKUPAD_NATIVE)
    } else {
        None
    }
}

pub(super) fn read(value: &Value, source: &Source) -> Result<Entry, String> {
    let object = value.as_object().ok_or("the link's payload is not a puzzle")?;
    if !object.contains_key("grid") {
        let no_grid = "the payload has no `grid`, so it is not f-puzzles data";
        return Err(other_editor(object).unwrap_or(no_grid).into());
    }
    let mut unread = UnreadList::default();
    let grid = Grid::read(object, &mut unread)?;
    let mut drawings = Drawings::default();

    let mut clues = Clues::new(plan(object, &grid, &mut drawings, &mut unread)?.finish());
    for (cell, digits) in &grid.candidates {
        clues.candidates(*cell, digits)?;
    }
    let mut reader = keys::Reader::new(&mut clues, grid.size, &mut drawings, &mut unread);
    reader.add_clues(object)?;
    reader.add_switches(object)?;
    drawings.account_for(object, &grid.colours, &mut unread);

    let is_known = |key: &str| {
        let lists = [&GRID_KEYS[..], &SWITCHES, &SETTINGS, &drawings::KEYS];
        keys::is_clue(key) || lists.iter().any(|list| list.contains(&key))
    };
    for (key, _) in object.iter().filter(|(key, value)| !is_known(key) && !is_off(value)) {
        unread.clue(format!("key {}", quoted(key)));
    }
    match object.get("ruleset").filter(|text| !is_off(text)) {
        Some(Value::String(text)) => unread.rules_text(text),
        Some(other) => unread.rules_text(&other.to_string()),
        None => {}
    }

    let stored = object.get("solution").filter(|solution| !is_off(solution));
    let title = object.get("title").and_then(Value::as_str).filter(|title| !title.is_empty());
    Ok(Entry {
        answer: grid.typed_answer(source),
        stored_solution: match stored.or(drawings.solution.as_ref()) {
            Some(solution) => grid.stored_solution(solution, source)?,
            None => None,
        },
        strays: grid.givens.strays,
        unread: unread.finish(),
        title: title.map(String::from),
        ..Entry::new(clues.finish(grid.givens.values))
    })
}

fn plan(
    object: &Object,
    grid: &Grid,
    drawings: &mut Drawings,
    unread: &mut UnreadList,
) -> Result<Plan, String> {
    let mut plan = Plan::latin(grid.size)?;
    plan.regions(&grid.regions)?;
    for (key, diagonal) in [("diagonal-", Diagonal::Falling), ("diagonal+", Diagonal::Rising)] {
        if switch(object, key)? {
            plan.diagonal(diagonal);
        }
    }
    for region in clue::list(object, "extraregion")? {
        region.report_fields_other_than(&["cells"], unread);
        let cells = region.cells("cells")?;
        if !cells.is_empty() {
            plan.extra_region(&cells)?;
            drawings.allow_colour(cells);
        }
    }
    if switch(object, "disjointgroups")? {
        plan.disjoint_groups()?;
    }
    Ok(plan)
}

/// The ways to write that there is nothing here.
fn is_off(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Array(list) => list.is_empty(),
        Value::String(text) => text.trim().is_empty(),
        Value::Bool(true) | Value::Number(_) | Value::Object(_) => false,
    }
}

fn switch(object: &Object, key: &str) -> Result<bool, String> {
    match object.get(key).filter(|value| !is_off(value)) {
        None => Ok(false),
        Some(Value::Bool(true)) => Ok(true),
        Some(_) => Err(format!("`{key}` is neither true nor false")),
    }
}

/// A whole number, written as a number or as text.
fn integer(value: &Value) -> Option<i64> {
    let whole = |number: f64| (number.fract() == 0.0).then_some(number as i64);
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().or_else(|| value.as_f64().and_then(whole)),
    }
}

/// A value as a message quotes it: text without its quotation marks.
fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
}
