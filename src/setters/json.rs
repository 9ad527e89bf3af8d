//! What the setters' JSON formats share: telling them apart, and reading their values.

use serde_json::{Map, Value};

use super::unread::unknown_grid;
use super::{fpuzzles, maker, sudokupad};
use crate::cells::shortened;
use crate::drawing;
use crate::model::{Answer, Attempt, BLANK, Entry, OUT_OF_RANGE, Source, Stray};

pub(super) type Object = Map<String, Value>;

type ReadObject = fn(&Object, &Source) -> Result<Entry, String>;

fn reader(value: &Value) -> Option<(ReadObject, &Object)> {
    type IsOne = fn(&Object) -> bool;
    let object = value.as_object()?;
    let formats: [(IsOne, ReadObject); 3] = [
        (fpuzzles::is_one, fpuzzles::read),
        (maker::is_one, maker::read),
        (sudokupad::is_one, sudokupad::read),
    ];
    formats.into_iter().find(|(is_one, _)| is_one(object)).map(|(_, read)| (read, object))
}

/// Whether a value is a whole puzzle from one of the editors, even a damaged one.
pub(super) fn is_puzzle(value: &Value) -> bool {
    // Not `reader`, whose table would bring every rule into the page's small module.
    let is_one = |it| fpuzzles::is_one(it) || maker::is_one(it) || sudokupad::is_one(it);
    value.as_object().is_some_and(is_one)
}

/// Reads a value that is meant as a puzzle, such as a link's payload.
pub(super) fn read(value: &Value, source: &Source) -> Result<Entry, String> {
    match (reader(value), value.as_object()) {
        (Some((read, object)), _) => read(object, source).or_else(|fault| {
            // What is a fault by the usual rules may be just what a further one asks for.
            let text = rules_text(value).filter(|it| !drawing::is_understood(it));
            let rules_text = Some(text.ok_or_else(|| fault.clone())?);
            Ok(Entry { rules_text, ..unknown_grid(format!("an unusual puzzle ({fault})")) })
        }),
        (None, Some(object)) if object.contains_key("grid") => fpuzzles::read(object, source),
        _ => Err("the payload has no `grid`, `cells` or `puzzle`, so it is not a puzzle from \
                  f-puzzles, SudokuPad or SudokuMaker"
            .into()),
    }
}

fn rules_text(puzzle: &Value) -> Option<String> {
    let stated = [&puzzle["ruleset"], &puzzle["puzzle"]["comment"]];
    let stated = stated.into_iter().find(|it| !is_off(it)).map(text);
    stated.or_else(|| sudokupad::rules_text(puzzle.as_object()?))
}

/// Whether an object with these keys could be a whole puzzle from one of the editors.
pub(crate) fn may_be_puzzle<K: AsRef<str>>(keys: impl IntoIterator<Item = K>) -> bool {
    let keys: Vec<K> = keys.into_iter().collect();
    let has = |wanted: &str| keys.iter().any(|key| key.as_ref() == wanted);
    has("grid")
        || (has("formatVersion") && (has("puzzle") || has("sudoku")))
        || (has("cells") && sudokupad::OWN_KEYS.into_iter().any(has))
}

/// The ways to write that there is nothing here.
pub(super) fn is_off(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Array(list) => list.is_empty(),
        Value::String(text) => text.trim().is_empty(),
        Value::Bool(true) | Value::Number(_) | Value::Object(_) => false,
    }
}

/// A key's value, unless it says nothing.
pub(super) fn field<'a>(object: &'a Object, key: &str) -> Option<&'a Value> {
    object.get(key).filter(|value| !is_off(value))
}

pub(super) fn switch(object: &Object, key: &str) -> Result<bool, String> {
    match field(object, key) {
        None => Ok(false),
        Some(Value::Bool(true)) => Ok(true),
        Some(_) => Err(format!("`{key}` is neither true nor false")),
    }
}

/// A key's list, which is empty if the key is absent.
pub(super) fn list<'a>(object: &'a Object, key: &str) -> Result<&'a [Value], String> {
    match field(object, key) {
        None => Ok(&[]),
        Some(Value::Array(items)) => Ok(items),
        Some(_) => Err(format!("`{key}` is not a list")),
    }
}

/// A whole number, written as a number or as text.
pub(super) fn integer(value: &Value) -> Option<i64> {
    let whole = |number: f64| (number.fract() == 0.0).then_some(number as i64);
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64().or_else(|| value.as_f64().and_then(whole)),
    }
}

/// A length or a position in a drawing.
pub(super) fn length(value: &Value) -> Option<f64> {
    /// No board is nearly so large.
    const LONGEST: f64 = 10_000.0;
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|it| it.abs() <= LONGEST)
}

/// A value as a message quotes it: text without its quotation marks.
pub(super) fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
}

/// A grid's values, as they are read one by one.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Values {
    pub values: Vec<u8>,
    pub strays: Vec<Stray>,
}

impl Values {
    /// Adds a value from a format whose digits run from 1 to `size`, and in which 0 is a blank.
    pub(super) fn push(&mut self, value: &Value, size: usize) {
        match integer(value) {
            Some(0) => self.values.push(BLANK),
            _ => self.push_from(1, value, size),
        }
    }

    /// Adds a value of a puzzle whose `size` digits start at `least`.
    pub(super) fn push_from(&mut self, least: i64, value: &Value, size: usize) {
        let digit = match integer(value) {
            Some(digit) if (least..least + size as i64).contains(&digit) => {
                (digit - least) as u8 + 1
            }
            _ if is_off(value) || matches!(value.as_str(), Some("." | "?")) => BLANK,
            _ => {
                self.strays.push(Stray { cell: self.values.len(), text: shortened(&text(value)) });
                OUT_OF_RANGE
            }
        };
        self.values.push(digit);
    }

    pub(super) fn into_answer(self, in_progress: bool, source: &Source) -> Answer {
        let attempt = Attempt { values: self.values, strays: self.strays, in_progress };
        Answer { source: source.clone(), file: None, attempt: Ok(attempt) }
    }
}

/// The cells of a stored solution, which is a list or one string. At most `area + 1` are read.
pub(super) fn solution_cells(
    stored: &Value,
    size: usize,
    area: usize,
) -> Result<Vec<Value>, String> {
    let of_character = |char: char| match char.to_digit(36) {
        Some(digit) if digit as usize <= size => Value::from(digit),
        _ => Value::from(char.to_string()),
    };
    Ok(match stored {
        Value::Array(values) => values.iter().take(area + 1).cloned().collect(),
        Value::String(text) if text.contains(',') => {
            text.split(',').take(area + 1).map(|value| value.trim().into()).collect()
        }
        Value::String(text) => text.trim().chars().take(area + 1).map(of_character).collect(),
        _ => return Err("`solution` is neither a list nor text".into()),
    })
}

/// A stored solution of `area` cells. All blanks is the way to store none.
pub(super) fn stored_solution(
    solution: Values,
    area: usize,
    source: &Source,
) -> Result<Option<Answer>, String> {
    match solution.values.len() {
        _ if solution.values.iter().all(|&value| value == BLANK) => Ok(None),
        count if count > area => Err(format!("`solution` has more than {area} cells")),
        count if count < area => Err(format!("`solution` has {count} cells, not {area}")),
        _ => Ok(Some(solution.into_answer(false, source))),
    }
}

/// A stored solution with blanks is a partial answer: setters blank what a player need not fill.
pub(super) fn with_solution(mut entry: Entry, stored: Option<Answer>) -> Entry {
    match stored {
        Some(Answer { attempt: Ok(mut part), source, .. }) if part.values.contains(&BLANK) => {
            let cells = part.values.iter_mut().zip(&entry.puzzle.givens);
            cells.filter(|it| *it.0 == BLANK).for_each(|(value, given)| *value = *given);
            part.in_progress = true;
            entry.answer.get_or_insert(Answer::new(source, Ok(part)));
        }
        whole => entry.stored_solution = whole,
    }
    entry
}
