//! What a list is: a row, a grid, or something that may hold grids.

use super::block::{are_whole_grids, as_run};
use super::cell_objects;
use super::cut;
use super::find::{Find, Form, Hints, Spot};
use super::line::Line;
use super::row::{Row, fits};
use super::square::Square;
use super::word::{LONGER_THAN_A_ROW, MOST_CELLS, side};
use crate::cells::Token;
use crate::read::value::{Kind, Value};

/// A list with more rows than this is not read as one grid's.
const MOST_ROWS: usize = 64;

pub(crate) const ELIDED: &str = "cells were left out where it says `...`, as when NumPy prints a big \
                                 array; save it with `np.save`, or print it with `threshold=sys.maxsize`";
const UNCLOSED: &str = "the list is never closed, so the text may be cut off";
const UNCLOSED_NOTE: &str = "a list lacks its last bracket, so the text may be cut off";

/// The list as one grid, unless it holds more than cells or rows of them. The find is faint if
/// nothing but its place would make one take it for a grid.
pub(crate) fn grid(value: &Value, text: &[u8], hints: &Hints) -> Option<Find> {
    let list = value.as_list()?;
    if let Some(find) = cell_objects::grid(value, text) {
        return Some(find);
    }
    if let Some(row) = flat(value, text) {
        return Some(flat_grid(row, list.is_closed, hints));
    }
    let items = || list.items.iter().filter(|item| !is_ellipsis(item, text));
    let is_row_key = |item: &Value| {
        item.name().len() < 2 || item.name().ends_with(|it: char| it.is_ascii_digit())
    };
    // A row may be missing, or be something else, as long as most are rows.
    let row = |item: &Value| match row(item, text, hints) {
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
    if missing * 3 >= rows.len() || are_whole_grids(&rows, hints) {
        return None;
    }
    let (extent, square) = (value.span.clone(), Square::of(&rows, hints));
    let is_cells = |row: &Row| row.width() >= 4 && row.tokens().all(Token::is_cell);
    let is_elided = rows.len() < list.items.len().min(MOST_ROWS) || rows.iter().any(has_ellipsis);
    let is_wide = |row: &Row| row.width() >= 9 && is_cells(row);
    let is_meant =
        square.is_plausible() || rows.len() >= 2 && rows.iter().all(is_wide) && !list.is_round;
    let find = if is_elided {
        let is_print =
            |row: &Row| row.width() >= 4 && row.tokens().filter(|it| !it.is_cell()).count() < 2;
        let is_faint = rows.len() < 2 || !rows.iter().all(is_print);
        return Some(Find { is_faint, ..Find::fault(extent, Form::NestedList, ELIDED) });
    } else if rows.len() > MOST_ROWS {
        let cause = format!("more than {MOST_ROWS} rows; give each grid a list of its own");
        Find::fault(extent, Form::NestedList, cause)
    } else {
        let note = (!list.is_closed && square.is_exact()).then_some(UNCLOSED_NOTE);
        Find { extent, note, ..square.find() }
    };
    Some(Find { is_faint: !is_meant, ..find })
}

pub(crate) fn is_ellipsis(value: &Value, text: &[u8]) -> bool {
    matches!(value.kind, Kind::Word) && matches!(value.raw(text), b"..." | b"\xe2\x80\xa6")
}

pub(super) fn has_ellipsis(row: &Row) -> bool {
    row.tokens().any(|token| matches!(token, Token::Other(text) if matches!(&**text, "..." | "…")))
}

/// A list of cells, or a string that holds one row.
fn row(value: &Value, text: &[u8], hints: &Hints) -> Option<Row> {
    if !value.is_scalar() {
        return flat(value, text);
    }
    let raw = value.raw(text);
    // A name or a number in code is no row, but YAML needs no quotes around one.
    let is_bare_row = raw.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    (is_bare_row || !matches!(value.kind, Kind::Word)).then_some(())?;
    let is_in_text = !matches!(value.kind, Kind::Decoded(_));
    let line =
        (4..160).contains(&raw.len()).then(|| Line::new(raw, value.span.start, &hints.symbols))?;
    let mut row = cut::row(&line, 0..line.plain.len(), hints)
        .filter(|row| row.width() >= 4 && !row.has_trailer)?;
    if !is_in_text {
        row.spots.iter_mut().for_each(|spot| spot.span = value.span.clone());
        (row.extent, row.bars, row.spread) = (value.span.clone(), Vec::new(), Vec::new());
    }
    Some(row).filter(|_| value.token(text) != Token::Null)
}

/// The cells of a list that holds little else.
pub(super) fn flat(value: &Value, text: &[u8]) -> Option<Row> {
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

fn flat_grid(row: Row, is_closed: bool, hints: &Hints) -> Find {
    let (count, extent) = (row.width(), row.extent.clone());
    // What is left of a list that is cut off still has the digits of a 9x9.
    let least = if count > 50 || !is_closed { 9 } else { 0 };
    let size = side(count).unwrap_or(count.isqrt() + 1).max(least);
    // A model's tokens go one higher than the digits.
    let slack = usize::from(side(count).is_some());
    let fitting = row.tokens().filter(|token| fits(token, size + slack)).count();
    let is_sized = match count {
        LONGER_THAN_A_ROW.. => is_about_a_grid(count) || !is_closed,
        _ => count == 16 && are_whole_grids(std::slice::from_ref(&row), hints),
    };
    let is_elided = has_ellipsis(&row);
    let find = if is_elided {
        Find::fault(extent, Form::FlatList, ELIDED)
    } else if !is_closed && count >= LONGER_THAN_A_ROW {
        Find::fault(extent, Form::FlatList, UNCLOSED)
    } else if count > MOST_CELLS {
        Find::fault(extent, Form::FlatList, "more cells than any grid has")
    } else {
        as_run(&row)
    };
    let is_meant = (is_sized || is_elided && count >= 7)
        && fitting * 8 + 8 * usize::from(is_elided) >= count * 7;
    Find { is_faint: !is_meant, ..find }
}

/// Whether so many cells are a grid's, give or take a slip.
fn is_about_a_grid(count: usize) -> bool {
    const SAMURAI_CELLS: usize = 369;
    let is_near = |size: usize| count.abs_diff(size * size) <= size / 2;
    side(count).is_some()
        || count == SAMURAI_CELLS
        || (60..=100).contains(&count)
        || [6, 8, 9, 12, 16, 25].into_iter().any(is_near)
}
