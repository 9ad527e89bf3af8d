//! The JSON of f-puzzles, with the keys that its browser extensions add.

mod clue;
mod drawings;
pub(super) mod export;
mod grid;
pub(super) mod keys;
mod ring;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::json::{self, Object, field, integer, is_off, switch, text};
use super::unread::{UnreadList, quoted};
use crate::model::{Entry, Source};
use crate::partial_build::{Module, require};
use crate::rules::{Clues, Diagonal, LayoutPlan};
use drawings::Drawings;
use grid::FpuzzlesGrid;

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
const SETTINGS: [&str; 8] = [
    "author",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
    "triggereffect",
];

/// Whether an object is from f-puzzles, even if it is damaged.
pub(super) fn is_one(object: &Object) -> bool {
    let Some(grid) = object.get("grid") else { return false };
    let is_rule = |key: &String| keys::is_clue(key) || SWITCHES.contains(&key.as_str());
    let has_rule = || require(Module::Medium).is_ok() && object.keys().any(is_rule);
    let rows = grid.as_array().into_iter().flatten().filter_map(Value::as_array);
    let mut cells = rows.flatten().filter_map(Value::as_object).peekable();
    let has_cell_objects = cells.peek().is_some();
    if object.contains_key("size") {
        has_cell_objects || has_rule()
    } else {
        has_cell_objects && (has_rule() || cells.any(|cell| cell.contains_key("given")))
    }
}

pub(super) fn read(object: &Object, source: &Source) -> Result<Entry, String> {
    let mut unread = UnreadList::default();
    let grid = FpuzzlesGrid::read(object, &mut unread)?;
    if let Some(inner) = ring::removed(object, &grid) {
        return read(&inner, source);
    }
    let mut drawings = Drawings::default();

    let mut clues = Clues::new(plan(object, &grid, &mut unread)?.finish());
    for (cell, digits) in &grid.candidates {
        clues.candidates(*cell, digits)?;
    }
    let mut reader = keys::KeyReader::new(&mut clues, grid.size, &mut drawings, &mut unread);
    reader.add_clues(object)?;
    reader.add_switches(object)?;
    drawings.account_for(object, &grid, &mut unread);

    let is_known = |key: &str| {
        let lists = [&GRID_KEYS[..], &SWITCHES, &SETTINGS, &drawings::KEYS];
        keys::is_clue(key) || lists.iter().any(|list| list.contains(&key))
    };
    for (key, _) in object.iter().filter(|(key, value)| !is_known(key) && !is_off(value)) {
        unread.clue(format!("key {}", quoted(key)));
    }
    if let Some(ruleset) = field(object, "ruleset") {
        unread.rules_text(&text(ruleset));
    }

    let stored = field(object, "solution");
    let title = object.get("title").and_then(Value::as_str).filter(|title| !title.is_empty());
    let stored = stored.or(drawings.solution.as_ref()).map(|it| grid.stored_solution(it, source));
    let entry = Entry {
        answer: grid.typed_answer(source),
        doubt: (grid.has_centre_marks && grid.typed_answer(source).is_none())
            .then_some("the pencil marks in its cells may be clues"),
        strays: grid.givens.strays,
        title: title.map(String::from),
        author: field(object, "author").map(text),
        ..unread.entry(clues.finish(grid.givens.values))
    };
    Ok(json::with_solution(entry, stored.transpose()?.flatten()))
}

fn plan(
    object: &Object,
    grid: &FpuzzlesGrid,
    unread: &mut UnreadList,
) -> Result<LayoutPlan, String> {
    let mut plan = LayoutPlan::latin(grid.size)?;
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
        }
    }
    if switch(object, "disjointgroups")? {
        plan.disjoint_groups()?;
    }
    Ok(plan)
}
