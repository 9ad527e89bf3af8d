//! From lines to rows of fields.

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};

use crate::read::limits;
use crate::read::table::quoting::Quoting;
use crate::read::table::row::{Field, Origin, Row};

pub(super) enum Split<'a> {
    Row(Row<'a>),
    /// Lines that make no row, and why.
    Broken(Row<'a>, String),
}

pub(super) struct Splitter {
    separator: u8,
    /// Built for the first quoted field.
    parser: Option<Box<csv_core::Reader>>,
    /// The lines of a row whose quote is still open, and the number of the first.
    open: Option<(u64, Vec<u8>)>,
    /// The table's width, once it is known. Rows that take the lane are never seen here.
    width: Option<usize>,
    last_width: Option<usize>,
}

/// A row's fields; `None` if it ends inside quotes.
type Fields = Option<Vec<Field>>;

impl Splitter {
    pub fn new(separator: u8, width: Option<usize>) -> Self {
        Self { separator, parser: None, open: None, width, last_width: None }
    }

    pub fn is_inside_quotes(&self) -> bool {
        self.open.is_some()
    }

    /// Takes a line, which may end a broken row as well as make one of its own.
    pub fn line<'a>(&mut self, number: u64, line: &'a [u8]) -> [Option<Split<'a>>; 2] {
        let Some((first, mut text)) = self.open.take() else {
            return [None, self.first_line(number, line)];
        };
        if self.stands_alone(line) {
            return [Some(unclosed(first, text)), self.first_line(number, line)];
        }
        if text.len() + line.len() > limits::ROW {
            let limit = limits::in_mib(limits::ROW);
            let cause = format!("a quote is still open after {limit}, the limit for a row");
            return [Some(broken(first, text, cause)), self.first_line(number, line)];
        }
        text.push(b'\n');
        text.extend_from_slice(line);
        if memchr::memchr_iter(b'"', line).count().is_multiple_of(2) {
            self.open = Some((first, text));
            return [None, None];
        }
        let split = match self.fields(&text) {
            Some(fields) => self.row(first, text.into(), fields),
            None => unclosed(first, text),
        };
        [None, Some(split)]
    }

    pub fn finish(&mut self) -> Option<Split<'static>> {
        self.open.take().map(|(first, text)| unclosed(first, text))
    }

    fn first_line<'a>(&mut self, number: u64, line: &'a [u8]) -> Option<Split<'a>> {
        let fields = self.fields(line);
        if fields.is_none() {
            self.open = Some((number, line.to_vec()));
        }
        Some(self.row(number, line.into(), fields?))
    }

    fn row<'a>(
        &mut self,
        line: u64,
        text: std::borrow::Cow<'a, [u8]>,
        fields: Vec<Field>,
    ) -> Split<'a> {
        let row = Row { origin: Origin::Lines(line), text, fields };
        if row.fields.len() > limits::FIELDS {
            let cause = format!("the row has more than {} fields, the limit", limits::FIELDS);
            return Split::Broken(Row { fields: Vec::new(), ..row }, cause);
        }
        if row.filled().next().is_some() {
            self.last_width = Some(row.fields.len());
        }
        Split::Row(row)
    }

    /// Whether a line is a whole row with a grid in it, which no open quote may swallow.
    fn stands_alone(&mut self, line: &[u8]) -> bool {
        let Some(fields) = self.fields(line) else { return false };
        let is_quoted = |field: &Field| field.quoting == Quoting::Csv;
        let has_stray_quote =
            |field: &Field| !is_quoted(field) && line[field.span.clone()].contains(&b'"');
        let is_cell = |field: &Field| field.span.len() <= 2;
        let holds_grid = fields.iter().any(|field| is_run(&line[field.span.clone()]))
            || (fields.len() >= 16 && fields.iter().all(is_cell));
        let fits = self.width.or(self.last_width).is_none_or(|width| width == fields.len());
        let could_be_text =
            fields.len() == 1 && fields[0].span.len() < 36 && !is_quoted(&fields[0]);
        holds_grid && fits && !could_be_text && !fields.iter().any(has_stray_quote)
    }

    fn fields(&mut self, text: &[u8]) -> Fields {
        let mut fields = Vec::new();
        // Files joined end to end keep their byte-order marks.
        let mut at = if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        while at <= text.len() && fields.len() <= limits::FIELDS {
            at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
            let rest = &text[at..];
            let length = match rest.first() {
                Some(b'"') => self.quoted_length(rest)?,
                _ => memchr::memchr(self.separator, rest).unwrap_or(rest.len()),
            };
            let end = at + rest[..length].trim_ascii_end().len();
            let (span, quoting) = match text[at..end] {
                [b'"', .., b'"'] => (at + 1..end - 1, Quoting::Csv),
                // How a spreadsheet is told to keep digits as text.
                [b'=', b'"', .., b'"'] => (at + 2..end - 1, Quoting::Csv),
                [b'\'', _, .., b'\''] => (at + 1..end - 1, Quoting::None),
                [b'\'', b'0'..=b'9' | b'.', ..] => (at + 1..end, Quoting::None),
                _ => (at..end, Quoting::None),
            };
            fields.push(Field { span, quoting, start: None });
            at += length + 1;
        }
        Some(fields)
    }

    /// The length of the quoted field that starts `text`; `None` if its quote stays open.
    fn quoted_length(&mut self, text: &[u8]) -> Option<usize> {
        let parser = self.parser.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            Box::new(builder.delimiter(self.separator).terminator(Terminator::Any(b'\n')).build())
        });
        parser.reset();
        let mut unquoted = [0; 256];
        let mut used = 0;
        while used < text.len() {
            let (result, read, _) = parser.read_field(&text[used..], &mut unquoted);
            used += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                return Some(used - 1);
            }
        }
        // Only outside quotes does a separator end the field.
        let (result, ..) = parser.read_field(&[self.separator], &mut unquoted);
        matches!(result, ReadFieldResult::Field { .. }).then_some(used)
    }
}

/// Whether text could be a grid on one line, or what a spreadsheet left of one.
pub(super) fn is_run(text: &[u8]) -> bool {
    let is_symbol = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-*?+".contains(byte);
    let letters = text.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    text.len() >= 12 && text.iter().all(is_symbol) && (letters * 2 < text.len() || text.len() > 99)
}

fn unclosed(line: u64, text: Vec<u8>) -> Split<'static> {
    broken(line, text, "a quote opens here and is never closed".to_owned())
}

fn broken(line: u64, text: Vec<u8>, cause: String) -> Split<'static> {
    let origin = Origin::Lines(line);
    Split::Broken(Row { origin, text: text.into(), fields: Vec::new() }, cause)
}
