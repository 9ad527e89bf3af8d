//! Text in which the scan found no grid.

use std::ops::Range;

use super::block::as_run;
use super::cursor::Cursor;
use super::cut::{self, BlockLine};
use super::find::{Find, Form};
use super::labels::is_heading;
use super::list;
use super::literal::{Dialect, LiteralParser, is_opener};
use super::margin::Lead;
use super::row::{Row, value};
use super::square::Square;
use crate::cells::rounded_to_a_float;
use crate::read::shape::{CLASSIC, Expected, Look, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Empty, a ruled line, a bracket, a fence or the numbers over a grid's columns.
    Furniture,
    Comment,
    /// Nothing but digits and blanks, or a list of them.
    Cells,
    Words,
}

pub(crate) fn line_kind(text: &[u8], expected: &Expected) -> LineKind {
    let cursor = Cursor::new(text, 0, &expected.symbols);
    let body = &cursor.line.plain[cursor.rest()];
    let is_brackets = body.iter().all(|byte| b"[]{}(),; \t\0".contains(byte));
    let is_large = expected.size > Some(CLASSIC);
    if cursor.margin.is_comment && !text.starts_with(b"#N/A") {
        return LineKind::Comment;
    } else if matches!(body, [b'[', b']' | b'[', ..] if body.contains(&b']')) {
        return LineKind::Cells;
    } else if is_brackets || body.starts_with(b"```") || body == b"\"\";" {
        return LineKind::Furniture;
    }
    match cut::classify(&cursor.line, cursor.rest(), expected) {
        BlockLine::Rule => LineKind::Furniture,
        BlockLine::Row(row) if is_furniture(&row) => LineKind::Furniture,
        BlockLine::Row(row) if row.has_trailer || row.stands_alone => LineKind::Words,
        BlockLine::Row(row)
            if is_large || row.tokens().all(|it| value(it) <= CLASSIC || it.number().is_some()) =>
        {
            LineKind::Cells
        }
        _ if rounded(body).is_some() => LineKind::Cells,
        _ => LineKind::Words,
    }
}

fn is_furniture(row: &Row) -> bool {
    is_heading(row) && !row.is_one_word && row.width() > 3
        || row.width() == 0
        || row.only_mark().is_some_and(|mark| mark != '.')
}

fn rounded(text: &[u8]) -> Option<String> {
    const LONGEST_FLOAT: usize = 32;
    rounded_to_a_float(str::from_utf8(text).ok().filter(|it| it.len() < LONGEST_FLOAT)?)
}

/// All of some text as one grid, however little like one, if it holds nothing but cells.
pub(crate) fn as_cells(text: &[u8], span: Range<usize>, expected: &Expected) -> Option<Find> {
    if let Some(cause) = rounded(&text[span.clone()]) {
        // A number of 76 to 81 digits is hardly anything but a 9x9.
        let exponent = text[span.clone()].trim_ascii().last_chunk().copied().unwrap_or_default();
        let is_real = (*b"+75"..=*b"+80").contains(&exponent);
        return Some(Find::fault(
            span,
            Form::Line,
            cause,
            Look { is_real, ..Look::unsure(Shape::Fragment) },
        ));
    }
    let mut cursor = Cursor::new(&text[..span.end], span.start, &expected.symbols);
    if let Some(find) = as_list(cursor.clone(), expected) {
        return Some(find);
    }
    let mut rows = Vec::new();
    loop {
        match cut::classify(&cursor.line, cursor.rest(), expected) {
            _ if cursor.rest().is_empty() => {}
            BlockLine::Row(row) if !row.stands_alone && !cursor.margin.is_comment => {
                rows.push(*row)
            }
            BlockLine::Rule => {}
            _ => return None,
        }
        if !cursor.advance() {
            break;
        }
    }
    match &rows[..] {
        [] => None,
        [row] => Some(as_run(row, expected)),
        rows => Some(Square::of(rows, expected).find(expected)),
    }
}

fn as_list(mut cursor: Cursor, expected: &Expected) -> Option<Find> {
    let plain = &cursor.line.plain;
    let start = cursor.rest().find(|&at| is_opener(plain[at]))?;
    if Lead::of(&plain[cursor.at..start]) == Lead::Prose || cursor.margin.is_comment {
        return None;
    }
    cursor.at = start;
    let value = LiteralParser::new(&mut cursor, Dialect::Code).literal()?;
    let (text, rest) = (cursor.text, &cursor.text[cursor.offset()..]);
    let is_elided = || memchr::memmem::find(value.raw(text), b" ... ").is_some();
    let elided =
        || Find::fault(value.span.clone(), Form::NestedList, list::ELIDED, Look::default());
    let find = list::grid(&value, text, expected).or_else(|| is_elided().then(elided));
    find.filter(|_| rest.iter().all(|byte| b" \t\r\n,;)".contains(byte)))
}
