//! One row of a table, and the way from a field back to its place in the input.

use std::borrow::Cow;
use std::ops::Range;

use super::Column;
use crate::cells::Token;
use crate::io::input::Page;
use crate::model::{Address, Message, Places, Record, Source};
use crate::read::value::{Kind, Value};

/// What a row has in place of a field that it lacks.
static MISSING: Value = Value { key: None, span: 0..0, kind: Kind::Word };

#[derive(Clone, Debug)]
pub(crate) struct TableRow<'a> {
    pub page: &'a Page<'a>,
    pub span: Range<usize>,
    pub origin: RowOrigin,
    pub fields: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(crate) enum RowOrigin {
    /// Whole lines. An excerpt has all of them, since `--keep` prints it.
    Lines,
    /// A part of a document, of which an excerpt shows only what is around one field.
    Tree,
    /// The address of the row, or of its first cell.
    Binary(Address),
}

impl<'a> TableRow<'a> {
    /// A row of a format that has no text.
    pub(crate) fn binary(address: Address, texts: impl IntoIterator<Item = String>) -> Self {
        let field = |text: String| Value::new(0..0, Kind::Decoded(text.into()));
        let fields = texts.into_iter().map(field).collect();
        Self { page: Page::empty(), span: 0..0, origin: RowOrigin::Binary(address), fields }
    }

    /// The row as it stood. It is empty in a binary format.
    pub(crate) fn text(&self) -> &'a [u8] {
        &self.page.text[self.span.clone()]
    }

    pub(crate) fn value(&self, index: usize) -> &Value {
        self.fields.get(index).unwrap_or(&MISSING)
    }

    /// A field's text as it stands, escapes and all.
    pub(crate) fn raw(&self, index: usize) -> &[u8] {
        self.value(index).raw(&self.page.text)
    }

    /// A field's text, without the spaces around it.
    pub(crate) fn field(&self, index: usize) -> Cow<'_, str> {
        self.value(index).text(&self.page.text)
    }

    /// The fields that are not empty, as one line.
    pub(crate) fn words(&self) -> String {
        self.filled().map(|index| self.field(index)).collect::<Vec<_>>().join(" ")
    }

    /// The text of a column's first field.
    pub(crate) fn string(&self, column: &Column) -> Cow<'_, str> {
        self.field(column.fields.start)
    }

    pub(crate) fn token(&self, index: usize) -> Token {
        self.value(index).token(&self.page.text)
    }

    pub(crate) fn is_filled(&self, index: usize) -> bool {
        !self.raw(index).trim_ascii().is_empty() || !self.value(index).is_scalar()
    }

    /// The fields that are not empty.
    pub(crate) fn filled(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.fields.len()).filter(|&index| self.is_filled(index))
    }

    /// Whether a column is empty, or has only a word for nothing.
    pub(crate) fn is_blank(&self, column: &Column) -> bool {
        column.fields.clone().all(|index| self.value(index).is_nothing(&self.page.text))
    }

    /// The row as a message names it.
    pub(crate) fn place(&self) -> String {
        match &self.origin {
            RowOrigin::Lines | RowOrigin::Tree => {
                format!("line {}", self.page.position(self.span.start).line)
            }
            RowOrigin::Binary(Address::SheetCell { row, .. } | Address::SheetBlock { row, .. }) => {
                format!("row {}", row + 1)
            }
            RowOrigin::Binary(Address::Row(index) | Address::Array { index, .. }) => {
                format!("row {}", index + 1)
            }
        }
    }

    /// The stretch of the page that a column covers; the row's first line, if it lacks the column.
    fn span_of(&self, column: &Column) -> Range<usize> {
        let present = self.fields.iter().take(column.fields.end).skip(column.fields.start);
        let mut spans = present.map(|field| field.span.clone()).filter(|span| span.end > 0);
        match spans.next() {
            Some(first) => first.start..spans.next_back().map_or(0, |last| last.end).max(first.end),
            None => {
                let first_line =
                    self.text().split(|&byte| byte == b'\n').next().unwrap_or_default();
                self.span.start..self.span.start + first_line.trim_ascii_end().len()
            }
        }
    }

    /// The source of a column. `places` are offsets into the page.
    pub(super) fn source(&self, column: &Column, places: Places) -> Source {
        match &self.origin {
            RowOrigin::Lines => self.page.source(self.span.clone(), places),
            RowOrigin::Tree => self.page.source(self.span_of(column), places),
            RowOrigin::Binary(Address::SheetCell { sheet, row, column: first }) => {
                let (sheet, row, width) = (sheet.clone(), *row, column.fields.len());
                let column = first + column.fields.start;
                Source::Binary(match width {
                    0 | 1 => Address::SheetCell { sheet, row, column },
                    _ => Address::SheetBlock { sheet, row, column, width },
                })
            }
            RowOrigin::Binary(address) => Source::Binary(address.clone()),
        }
    }

    /// The source of a column as a whole.
    pub(super) fn whole(&self, column: &Column) -> Source {
        self.source(column, Places::Whole(self.span_of(column)))
    }

    /// The source of the row as a whole.
    pub(crate) fn all(&self) -> Source {
        self.whole(&Column { name: String::new(), fields: 0..0 })
    }

    /// A record for a row that is wrong as a whole.
    pub(crate) fn malformed(&self, cause: impl Into<Message>) -> Record {
        Record::new(self.all(), Err(cause.into()))
    }
}
