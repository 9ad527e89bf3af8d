//! Whether a JSON value is one field, the fields of a row, or a collection of rows.

use std::ops::Range;

use super::syntax::{Child, Children, unquoted};
use crate::read::grid::is_blank_mark;
use crate::read::table::names::{self, Hint};

/// An object with more members than this maps ids to records, unless they are one grid's cells.
const MOST_MEMBERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A string, a number, or a list that could be one grid.
    Field,
    Row,
    Collection,
}

pub(super) fn of(text: &[u8], start: usize) -> Kind {
    match text[start] {
        b'[' if is_one_grid(text, start) => Kind::Field,
        b'[' => Kind::Collection,
        b'{' => of_object(text, start),
        _ => Kind::Field,
    }
}

fn of_object(text: &[u8], start: usize) -> Kind {
    let members: Vec<_> = Children::peek(text, start).take(MOST_MEMBERS + 1).collect();
    let key = |member: &Child| &text[unquoted(text, member.key.clone())];
    // An editor's puzzle has rows of cells that are objects.
    let has_cell_objects = |member: &Child| {
        let opening = text[member.value.clone()].iter().filter(|byte| !byte.is_ascii_whitespace());
        matches!(key(member), b"grid" | b"cells") && opening.take(3).eq(b"[[{")
    };
    let is_id = |member: &Child| key(member).iter().all(u8::is_ascii_digit);
    let is_record = |member: &Child| {
        text[member.value.start] == b'{'
            && names::hint(&String::from_utf8_lossy(key(member))) != Some(Hint::Answer)
    };
    let is_column = |member: &Child| {
        Children::peek(text, member.value.start).next().is_some_and(|first| is_id(&first))
    };
    let is_alike = |member: &Child| text[member.value.start] == text[members[0].value.start];
    if members.iter().any(has_cell_objects) {
        Kind::Field
    } else if !members.is_empty() && members.iter().all(is_id)
        || members.len() > 1 && members.iter().all(is_record) && !members.iter().all(is_column)
        || members.len() > MOST_MEMBERS && members.iter().all(is_alike)
    {
        Kind::Collection
    } else {
        Kind::Row
    }
}

pub(super) fn is_null(value: &[u8]) -> bool {
    matches!(value, b"null" | b"None" | b"NaN" | b"nan" | b"undefined")
}

/// The first element that shows what a list holds.
pub(super) fn first_element(text: &[u8], start: usize) -> Option<Range<usize>> {
    let is_telling = |value: &Range<usize>| {
        let value = &text[value.clone()];
        !is_null(value) && !matches!(value, b"\"\"" | b"[]")
    };
    Children::peek(text, start).take(MOST_MEMBERS).map(|child| child.value).find(is_telling)
}

fn is_one_grid(text: &[u8], start: usize) -> bool {
    let Some(first) = first_element(text, start) else { return true };
    let height = || Children::peek(text, start).take(MOST_MEMBERS).count();
    // Sixteen rows of sixteen are sixteen 4x4 grids, unless a symbol is above 4.
    let has_high_symbol = || {
        let rows = Children::peek(text, start).take(16);
        rows.into_iter()
            .any(|row| text[row.value].iter().any(|b| matches!(b, b'5'..=b'9' | b'A'..=b'G')))
    };
    let is_row_of = |width: usize| width <= 26 && (width != 16 || has_high_symbol());
    match text[first.start] {
        b'{' => false,
        _ if is_mixed(text, start) => false,
        b'[' if is_mixed(text, first.start) => false,
        b'[' => {
            let is_cell = |cell: Range<usize>| match text[cell.start] {
                b'[' | b'{' => false,
                b'"' | b'\'' => cell.len() <= 5,
                _ => true,
            };
            first_element(text, first.start).is_none_or(is_cell)
                && is_row_of(Children::peek(text, first.start).take(27).count())
        }
        b'"' | b'\'' => {
            let is_symbol =
                |byte: &&u8| byte.is_ascii_alphanumeric() || is_blank_mark(char::from(**byte));
            let width = text[first.clone()].iter().filter(is_symbol).count();
            (width < 12 && first.len() < 32) || (is_row_of(width) && height().abs_diff(width) <= 1)
        }
        _ => true,
    }
}

/// Whether a list is a row of a table: `[puzzle, answer]`, or `[7, "puzzle", 2.5]`.
pub(super) fn is_tuple(text: &[u8], start: usize) -> bool {
    let is_field = |item: &Child| of(text, item.value.start) == Kind::Field;
    let items: Vec<_> = Children::peek(text, start).take(3).collect();
    text[start] == b'[' && (is_mixed(text, start) || items.len() == 2 && items.iter().all(is_field))
}

/// Whether a short list has a number beside a string that is long enough for a grid.
pub(super) fn is_mixed(text: &[u8], start: usize) -> bool {
    let items: Vec<_> =
        Children::peek(text, start).take(16).map(|item| &text[item.value]).collect();
    let is_long = |item: &&[u8]| item[0] == b'"' && item.len() >= 18;
    let is_number = |item: &&[u8]| item[0].is_ascii_digit();
    items.len() < 16 && items.iter().any(is_long) && items.iter().any(is_number)
}
