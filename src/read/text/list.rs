//! What a list is: a row, a grid, or something that may hold grids.

use super::block::{are_whole_grids, as_run};
use super::cell_objects;
use super::cut;
use super::find::{Find, Form, Spot};
use super::line::Line;
use super::row::Row;
use super::square::Square;
use crate::cells::Token;
use crate::read::shape::{Expected, LONGER_THAN_A_ROW, Look, MOST_CELLS, Shape};
use crate::read::value::{Kind, Value};

/// A list with more rows than this is not read as one grid's.
const MOST_ROWS: usize = 64;

pub(crate) const ELIDED: &str = "cells were left out where it says `...`, as when NumPy prints a big \
                                 array; save it with `np.save`, or print it with `threshold=sys.maxsize`";
const UNCLOSED: &str = "the list is never closed, so the text may be cut off";
const UNCLOSED_NOTE: &str = "a list lacks its last bracket, so the text may be cut off";

/// The list as one grid, unless it holds more than cells or rows of them.
pub(crate) fn grid(value: &Value, text: &[u8], expected: &Expected) -> Option<Find> {
    let list = value.as_list()?;
    if let Some(find) = cell_objects::grid(value, text, expected).or_else(|| {
        cell_objects::unnamed(value, text, expected)
            .or_else(|| cell_objects::candidates(value, text))
    }) {
        return Some(find);
    }
    if let Some(row) = flat(value, text) {
        return Some(flat_grid(row, list.is_closed, expected));
    }
    let items = || list.items.iter().filter(|item| !is_ellipsis(item, text));
    let is_row_key = |item: &Value| {
        item.name().len() < 2 || item.name().ends_with(|it: char| it.is_ascii_digit())
    };
    // A row may be missing, or be something else, as long as most are rows.
    let row = |item: &Value| match row(item, text, expected) {
        None if item.is_scalar() && item.span.len() < LONGER_THAN_A_ROW => Some(None),
        row => row.filter(|row| row.width() < LONGER_THAN_A_ROW).map(Some),
    };
    let rows = items().take(MOST_ROWS + 1).map(|item| row(item).filter(|_| is_row_key(item)));
    let found: Vec<Option<Row>> = rows.collect::<Option<_>>()?;
    let missing = found.iter().filter(|row| row.is_none()).count();
    let or_empty = |(row, item): (Option<Row>, &Value)| {
        row.unwrap_or(Row::of_list(item.span.clone(), Vec::new()))
    };
    let rows: Vec<Row> = found.into_iter().zip(items()).map(or_empty).collect();
    if missing * 3 >= rows.len() || are_whole_grids(&rows, expected) {
        return None;
    }
    let (extent, square) = (value.span.clone(), Square::of(&rows, expected));
    let is_elided = rows.len() < list.items.len().min(MOST_ROWS) || rows.iter().any(has_ellipsis);
    Some(if is_elided {
        let has_digits = rows
            .iter()
            .flat_map(Row::tokens)
            .filter(|it| matches!(it, Token::Char('0'..='9')))
            .count()
            >= LONGER_THAN_A_ROW;
        Find::fault(
            extent,
            Form::NestedList,
            ELIDED,
            if has_digits { Look::unsure(Shape::Fragment) } else { Look::default() },
        )
    } else if rows.len() > MOST_ROWS {
        let cause = format!("more than {MOST_ROWS} rows; give each grid a list of its own");
        Find::fault(extent, Form::NestedList, cause, Look::default())
    } else {
        let note = (!list.is_closed && square.is_exact()).then_some(UNCLOSED_NOTE);
        Find { extent, note, ..square.find(expected) }
    })
}

/// The list as one row of a block.
pub(super) fn as_row(value: &Value, text: &[u8]) -> Option<Row> {
    let is_row = |row: &Row| {
        let cells = row.tokens().filter(|token| token.is_cell()).count();
        (4..LONGER_THAN_A_ROW).contains(&row.width())
            && cells * 4 >= row.width() * 3
            && !has_ellipsis(row)
    };
    flat(value, text).filter(is_row)
}

pub(crate) fn is_ellipsis(value: &Value, text: &[u8]) -> bool {
    matches!(value.kind, Kind::Word) && matches!(value.raw(text), b"..." | b"\xe2\x80\xa6")
}

fn has_ellipsis(row: &Row) -> bool {
    row.tokens().any(|token| matches!(token, Token::Other(text) if matches!(&**text, "..." | "…")))
}

/// A list of cells, or a string that holds one row.
fn row(value: &Value, text: &[u8], expected: &Expected) -> Option<Row> {
    if !value.is_scalar() {
        return flat(value, text);
    }
    let raw = value.raw(text);
    // A name or a number in code is no row, but YAML needs no quotes around one.
    let is_bare_row = raw.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    (is_bare_row || !matches!(value.kind, Kind::Word)).then_some(())?;
    let is_in_text = !matches!(value.kind, Kind::Decoded(_));
    let line = (4..160)
        .contains(&raw.len())
        .then(|| Line::new(raw, value.span.start, &expected.symbols))?;
    let mut row = cut::row(&line, 0..line.plain.len(), expected)
        .filter(|row| row.width() >= 4 && !row.has_trailer)?;
    if !is_in_text {
        row.spots.iter_mut().for_each(|spot| spot.span = value.span.clone());
        (row.extent, row.bars, row.spread) = (value.span.clone(), Vec::new(), Vec::new());
    }
    Some(row).filter(|_| value.token(text) != Token::Null)
}

/// The cells of a list that holds little else.
fn flat(value: &Value, text: &[u8]) -> Option<Row> {
    let items = &value.as_list()?.items;
    let is_short = |item: &Value| match item.kind {
        Kind::Word => {
            item.span.len() < LONGER_THAN_A_ROW
                && (item.span.len() < 9 || item.token(text).is_cell())
        }
        _ => {
            item.is_scalar()
                && (item.raw(text).len() < 4
                    || item.token(text).is_cell()
                        && item.raw(text).len() < 9
                        && item.token(text).number().is_none())
        }
    };
    let is_stray = |item: &Value| {
        item.key.is_none() && item.items().len() < 4 && item.span.len() < LONGER_THAN_A_ROW
    };
    let others = items.iter().filter(|item| item.key.is_some() || !is_short(item));
    let mut count = 0;
    for other in others {
        count += 1;
        (is_stray(other) && count * 4 <= items.len()).then_some(())?;
    }
    let spot = |item: &Value| Spot { token: item.token(text), span: item.span.clone() };
    Some(Row::of_list(value.span.clone(), items.iter().map(spot).collect()))
}

fn flat_grid(row: Row, is_closed: bool, expected: &Expected) -> Find {
    let find = as_run(&row, expected);
    let fault = |cause: &str, look| Find::fault(row.extent.clone(), Form::FlatList, cause, look);
    if has_ellipsis(&row) {
        fault(ELIDED, Look::default())
    } else if !is_closed && row.width() >= LONGER_THAN_A_ROW {
        fault(UNCLOSED, find.look)
    } else if row.width() > MOST_CELLS {
        fault("more cells than any grid has", Look::default())
    } else {
        find
    }
}
