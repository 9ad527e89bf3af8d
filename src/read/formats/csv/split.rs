//! From lines to rows of fields.

use std::ops::Range;

use crate::io::input::{Page, limits};
use crate::read::table::{RowOrigin, TableRow};
use crate::read::value::{Kind, Quoting, Value};

#[derive(Clone, Copy)]
pub(super) struct Splitter {
    pub separator: u8,
    /// The table's width, once it is known.
    pub width: Option<usize>,
    /// The field that takes all the rest of its line.
    pub trailer: Option<usize>,
}

pub(super) struct SplitRow<'a> {
    pub row: TableRow<'a>,
    /// Why the lines make no row.
    pub fault: Option<String>,
    /// Its quote is still open where the page ends.
    pub is_open: bool,
}

impl Splitter {
    /// The rows from `at` on.
    pub fn rows<'a>(self, page: &'a Page<'a>, mut at: usize) -> impl Iterator<Item = SplitRow<'a>> {
        std::iter::from_fn(move || {
            let split = (at < page.text.len()).then(|| self.row(page, at))?;
            at = split.row.span.end + 1;
            Some(split)
        })
    }

    pub fn row<'a>(self, page: &'a Page<'a>, start: usize) -> SplitRow<'a> {
        let text = &page.text[..];
        let row = |end: usize, fields| TableRow {
            page,
            span: start..end,
            origin: RowOrigin::Lines,
            fields,
        };
        let broken = |end: usize, cause: String| SplitRow {
            row: row(end, vec![Value::new(start..end, Kind::Word)]),
            fault: Some(cause),
            is_open: false,
        };
        let unclosed =
            |end: usize| broken(end, "a quote opens here and is never closed".to_owned());
        let mut end = page.line_end(start);
        let mut fields = self.fields(text, start..end);
        for line in
            page.lines(end + 1..text.len()).take(if fields.is_none() { usize::MAX } else { 0 })
        {
            if self.stands_alone(text, line.clone()) {
                return unclosed(end);
            } else if line.end - start > limits::ROW {
                return broken(
                    end,
                    format!(
                        "a quote is still open after {}, the limit for a row",
                        limits::in_mib(limits::ROW)
                    ),
                );
            }
            end = line.end;
            if !memchr::memchr_iter(b'"', &text[line]).count().is_multiple_of(2) {
                fields = self.fields(text, start..end);
                if fields.is_some() {
                    break;
                }
                return unclosed(end);
            }
        }
        match fields {
            None => SplitRow { is_open: true, ..unclosed(end) },
            Some(fields) if fields.len() > limits::FIELDS => {
                broken(end, format!("the row has more than {} fields, the limit", limits::FIELDS))
            }
            Some(fields) => SplitRow { row: row(end, fields), fault: None, is_open: false },
        }
    }

    /// Whether a line is a whole row with a grid in it, which no open quote may swallow.
    fn stands_alone(self, text: &[u8], line: Range<usize>) -> bool {
        let Some(fields) = self.fields(text, line) else { return false };
        let has_stray_quote = |field: &Value| !is_quoted(field) && field.raw(text).contains(&b'"');
        let holds_grid = fields.iter().any(|field| is_run(field.raw(text)))
            || (fields.len() >= 16 && fields.iter().all(|field| field.span.len() <= 2));
        let fits = self.width.is_none_or(|width| width == fields.len());
        let could_be_text =
            fields.len() == 1 && fields[0].span.len() < 36 && !is_quoted(&fields[0]);
        holds_grid && fits && !could_be_text && !fields.iter().any(has_stray_quote)
    }

    /// `None` if the row ends inside quotes.
    fn fields(self, text: &[u8], row: Range<usize>) -> Option<Vec<Value>> {
        let spaces = if self.separator == b' ' {
            row.len() - text[row.clone()].trim_ascii_end().len()
        } else {
            0
        };
        let (text, mut fields) =
            (&text[..row.end - spaces], Vec::with_capacity(self.width.unwrap_or(0)));
        // Files joined end to end keep their byte-order marks.
        let mut at =
            row.start + if text[row.start..].starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        while at <= text.len() && fields.len() <= limits::FIELDS {
            at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
            let rest = &text[at..];
            let quoted = if rest.starts_with(b"\"") { quoted_length(rest)? } else { 0 };
            let length = rest[quoted..]
                .iter()
                .position(|&byte| byte == self.separator && Some(fields.len()) != self.trailer)
                .map_or(rest.len(), |it| quoted + it);
            let end = at + rest[..length].trim_ascii_end().len();
            fields.push(match text[at..end] {
                [b'"', .., b'"'] => Value::new(at + 1..end - 1, Kind::Text(Quoting::Csv)),
                // How a spreadsheet is told to keep digits as text.
                [b'=', b'"', .., b'"'] => Value::new(at + 2..end - 1, Kind::Text(Quoting::Csv)),
                [b'\'', _, .., b'\''] => Value::new(at + 1..end - 1, Kind::Text(Quoting::None)),
                [b'\'', b'0'..=b'9' | b'.', ..] => {
                    Value::new(at + 1..end, Kind::Text(Quoting::None))
                }
                _ => Value::new(at..end, Kind::Word),
            });
            at += length + 1;
        }
        Some(fields)
    }
}

/// How far it is to the quote that closes the one at the start. A doubled quote closes nothing.
fn quoted_length(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text).skip(1).step_by(2);
    quotes.find(|&at| text.get(at + 1) != Some(&b'"')).map(|at| at + 1)
}

pub(super) fn is_quoted(field: &Value) -> bool {
    matches!(field.kind, Kind::Text(Quoting::Csv))
}

/// Whether text could be a grid on one line, or what a spreadsheet left of one.
pub(super) fn is_run(text: &[u8]) -> bool {
    let is_symbol = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-*?+".contains(byte);
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    text.len() >= 12 && text.iter().all(is_symbol) && (letters * 2 < text.len() || text.len() > 99)
}
