//! From a JavaScript value, as JSON, to what was given as a grid.

use serde_json::Value as Json;
use sudoku_check::unstable::{GivenCells, GivenValue};

/// A list of strings that are all this long holds rows, not cells.
const SHORTEST_ROW: usize = 4;

pub(super) fn given(value: &Json) -> GivenValue<'_> {
    let items = match value {
        Json::String(text) => return GivenValue::Text(text.as_bytes().into()),
        Json::Array(items) => items,
        other => return GivenValue::Other(format!("{} is not a grid", name(other))),
    };
    let mut written = GivenCells::default();
    let is_row_text = |item: &Json| item.as_str().is_some_and(|text| text.len() >= SHORTEST_ROW);
    if !items.iter().any(Json::is_array) && !items.iter().all(is_row_text) {
        items.iter().for_each(|cell| write(cell, &mut written));
        return GivenValue::Written(written.into());
    }
    for (row, number) in items.iter().zip(1..) {
        match row {
            Json::String(text) => written.row_text(text),
            Json::Array(cells) => {
                cells.iter().for_each(|cell| write(cell, &mut written));
                written.end_row();
            }
            other => {
                return GivenValue::Other(format!("row {number}: {} is not a row", name(other)));
            }
        }
    }
    GivenValue::Written(written.into())
}

fn write(cell: &Json, written: &mut GivenCells) {
    match (cell, cell.as_f64()) {
        (_, Some(number)) => written.float(number),
        (Json::Null, _) => written.blank(),
        (Json::String(text), _) => written.text(text),
        (other, _) => written.stray(&name(other)),
    }
}

/// The package sends what JSON has no form for, such as `NaN`, as an object with its `name`.
fn name(value: &Json) -> String {
    match value {
        Json::Array(_) => "an array".to_owned(),
        Json::Object(_) => value["name"].as_str().unwrap_or("an object").to_owned(),
        other => other.to_string(),
    }
}
