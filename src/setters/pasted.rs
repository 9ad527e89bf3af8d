//! One editor's object that is not plain JSON: it is in a Markdown fence, was edited badly, or is
//! in SudokuPad's short notation. Read as free text, it would lose its rules.

use serde_json::Value;

use super::whole_file::excerpt;
use super::{json, sudokupad};
use crate::model::Record;

pub(super) fn is_one(head: &str) -> bool {
    if !head.trim_start().starts_with(['{', '`']) {
        return false;
    }
    let once = |key: &str| {
        let mut after = head.split(key).skip(1);
        after.next().filter(|_| after.next().is_none())
    };
    let holds_cells = |key: &str| {
        let starts =
            |rest: &str| rest.chars().filter(|it| !it.is_whitespace()).take(4).eq(":[[{".chars());
        let mut lists = head.split(key).skip(1).filter(|rest| starts(rest));
        lists.next().is_some() && lists.next().is_none()
    };
    let is_json = || {
        let first = serde_json::Deserializer::from_str(head).into_iter::<Value>().next();
        first.is_some_and(|first| first.is_ok())
    };
    let is_fpuzzles =
        once("\"grid\"").is_some() && holds_cells("\"grid\"") && head.contains("\"size\"");
    let is_maker = once("\"formatVersion\"").is_some() && head.contains("\"constraints\"");
    let is_sudokupad = holds_cells("\"cells\"") && head.contains("\"regions\"");
    // A cage's cells are lists of numbers, and the grid's are objects or gaps.
    let is_grid = |rest: &&str| !rest.starts_with(|it: char| it.is_ascii_digit());
    let is_short = head.split("ce:[[").skip(1).filter(is_grid).count() == 1;
    (is_fpuzzles || is_maker || is_sudokupad || is_short) && !is_json()
}

pub(super) fn read(text: &str) -> Record {
    let parsed = serde_json::from_str::<Value>(text);
    let (span, value) = match parsed.or_else(|error| sudokupad::expanded(text.trim()).ok_or(error))
    {
        Ok(value) => (text.len() - text.trim_start().len()..text.trim_end().len(), Ok(value)),
        Err(error) => {
            let before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let at = text.floor_char_boundary(at);
            (at..at, Err(format!("the puzzle's object is not valid JSON: {error}")))
        }
    };
    let source = excerpt(text, span, None);
    let entry = value.and_then(|value| json::read(&value, &source));
    Record::new(source, entry.map_err(Into::into))
}
