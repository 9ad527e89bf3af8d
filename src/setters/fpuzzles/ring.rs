//! A ring of spare cells round the grid, which is how setters make room for outside clues.

use serde_json::{Value, json};

use super::clue::spot;
use super::grid::FpuzzlesGrid;
use super::{Object, is_off};

/// The same puzzle with the ring as its margin, if the regions fill just the inner square.
pub(super) fn removed(object: &Object, grid: &FpuzzlesGrid) -> Option<Object> {
    let (outer, inner) = (grid.size, grid.size - 2);
    let is_inner = |at: usize| [at / outer, at % outer].iter().all(|it| (1..=inner).contains(it));
    let members = |region| (0..outer * outer).filter(move |&at| grid.regions[at] == region);
    let is_whole = |at: usize| {
        members(grid.regions[at]).all(is_inner) && members(grid.regions[at]).count() == inner
    };
    (0..outer * outer).filter(|&at| is_inner(at)).all(is_whole).then_some(())?;

    let mut smaller = Value::Object(object.clone());
    rename_cells(&mut smaller);
    let mut texts = smaller["text"].as_array().cloned().unwrap_or_default();
    let mut rows = vec![Vec::new(); inner];
    for at in 0..outer * outer {
        let (row, column) = (at / outer, at % outer);
        let mut cell = smaller["grid"][row][column].take();
        if is_inner(at) {
            cell["region"] = grid.regions[at].into();
            rows[row - 1].push(cell);
        } else if !is_off(&cell["value"]) && cell["given"] == true {
            texts.push(json!({"cells": [format!("R{row}C{column}")], "value": cell["value"]}));
        }
    }
    if let Some(digits) = smaller["solution"].as_array().filter(|it| it.len() == outer * outer) {
        let digits = digits.iter().enumerate().filter(|it| is_inner(it.0));
        smaller["solution"] = digits.map(|it| it.1.clone()).collect();
    }
    (smaller["size"], smaller["grid"], smaller["text"]) = (inner.into(), rows.into(), texts.into());
    smaller.as_object().cloned()
}

/// Moves every cell's name one row up and one column left.
fn rename_cells(value: &mut Value) {
    match (spot(value), value) {
        (Some((row, column)), name) => {
            *name = format!("R{}C{}", row as isize - 1, column as isize - 1).into()
        }
        (_, Value::Array(items)) => items.iter_mut().for_each(rename_cells),
        (_, Value::Object(fields)) => fields.values_mut().for_each(rename_cells),
        _ => {}
    }
}
