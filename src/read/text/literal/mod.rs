//! The one parser for JSON and for lists and objects as programs write and print them.
//!
//! In JSON, the first thing that is out of place is a fault. In code or prose it only ends the
//! literal, so that whatever stands around a grid does no harm.

mod gather;
mod lexeme;

use std::ops::Range;

use gather::OpenList;
pub(super) use gather::is_part_of_a_type;
use lexeme::Lexeme;
pub(super) use lexeme::is_opener;

use super::cursor::Cursor;
use crate::cells::Token;
use crate::io::input::limits;
use crate::read::shape::LONGER_THAN_A_ROW;
use crate::read::value::{Kind, Quoting, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// With what Python and JavaScript print: single quotes, bare keys, `NaN`, comments and
    /// trailing commas.
    Json,
    Code,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SyntaxFault {
    pub at: usize,
    pub cause: String,
}

/// Why a literal ended before its last bracket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum LiteralStop {
    EndOfText,
    NotData,
    /// In JSON, or past a limit.
    Fault(SyntaxFault),
}

pub(super) struct LiteralParser<'a, 'c> {
    cursor: &'c mut Cursor<'a>,
    dialect: Dialect,
    /// The literal began on a comment line, so such lines go on with it.
    is_commented: bool,
    pub stop: Option<LiteralStop>,
}

/// The JSON values in some of a text, up to the first fault. The one that holds that is not closed.
pub(crate) fn parse_json(text: &[u8], span: Range<usize>) -> (Vec<Value>, Option<SyntaxFault>) {
    let (mut cursor, mut values) = (Cursor::verbatim(text, span.clone()), Vec::new());
    let mut parser = LiteralParser::new(&mut cursor, Dialect::Json);
    while parser.stop.is_none() {
        let at = parser.cursor.at;
        match parser.next(false) {
            None => return (values, None),
            Some(Lexeme::LineBreak | Lexeme::Fence) => {}
            Some(Lexeme::Open(opener)) => values.push(parser.list(opener, 1, None)),
            Some(Lexeme::String(range)) => values.push(parser.string(range)),
            Some(Lexeme::Comma) if !values.is_empty() => {}
            Some(_) => parser.fail(span.start + at, "this is not a list or an object"),
        }
    }
    let fault = match parser.stop {
        Some(LiteralStop::Fault(fault)) => fault,
        _ => SyntaxFault { at: span.end, cause: "it is cut off".to_owned() },
    };
    (values, Some(fault))
}

/// Some items of a JSON list, without its opening bracket. The list is closed if they are its last.
pub(crate) fn parse_items(text: &[u8], span: Range<usize>) -> (Value, Option<SyntaxFault>) {
    let mut cursor = Cursor::verbatim(text, span);
    let mut parser = LiteralParser::new(&mut cursor, Dialect::Json);
    let items = parser.list(b'[', 1, None);
    (items, if let Some(LiteralStop::Fault(fault)) = parser.stop { Some(fault) } else { None })
}

/// A value with its items, even if it was left unparsed.
pub(crate) fn parsed(value: Value, text: &[u8], dialect: Dialect) -> Value {
    let Kind::Unparsed = value.kind else { return value };
    let mut cursor = match dialect {
        Dialect::Json => Cursor::verbatim(text, value.span.clone()),
        Dialect::Code => Cursor::new(&text[..value.span.end], value.span.start, &[]),
    };
    let again = LiteralParser::new(&mut cursor, dialect).literal();
    Value { key: value.key, ..again.unwrap_or_default() }
}

impl<'a, 'c> LiteralParser<'a, 'c> {
    pub(super) fn new(cursor: &'c mut Cursor<'a>, dialect: Dialect) -> Self {
        Self { is_commented: cursor.margin.is_comment, cursor, dialect, stop: None }
    }

    /// The list or the string at the cursor.
    pub(super) fn literal(&mut self) -> Option<Value> {
        match self.next(false)? {
            Lexeme::Open(opener) => Some(self.list(opener, 1, None)),
            Lexeme::String(range) => Some(self.string(range)),
            _ => None,
        }
    }

    fn fail(&mut self, at: usize, cause: &str) {
        self.stop = Some(LiteralStop::Fault(SyntaxFault { at, cause: cause.to_owned() }));
    }

    /// The next lexeme that says something. `None` sets the reason to stop.
    fn next(&mut self, in_spaced_row: bool) -> Option<Lexeme> {
        loop {
            if self.cursor.at >= self.cursor.line.plain.len() {
                return self.next_line().then_some(Lexeme::LineBreak);
            }
            let lexeme;
            (lexeme, self.cursor.at) =
                lexeme::next(&self.cursor.line.plain, self.cursor.at, in_spaced_row);
            match lexeme {
                Lexeme::Nothing => {}
                Lexeme::Comment(end) => _ = self.skip_to(end)?,
                other => return Some(other),
            }
        }
    }

    fn next_line(&mut self) -> bool {
        while self.cursor.advance() {
            let Cursor { margin, line, at, .. } = self.cursor;
            if self.is_commented && !margin.is_comment {
                self.stop = Some(LiteralStop::NotData);
                return false;
            } else if line.plain.trim_ascii_start().starts_with(b"/*") {
                *at = 0;
            } else if margin.is_comment && !self.is_commented {
                continue;
            }
            return true;
        }
        self.cursor.at = self.cursor.line.plain.len();
        self.stop = Some(LiteralStop::EndOfText);
        false
    }

    /// Moves past a mark, on this line or a later one, and returns where that starts in the text.
    fn skip_to(&mut self, mark: &[u8]) -> Option<usize> {
        loop {
            if let Some(length) =
                memchr::memmem::find(&self.cursor.line.plain[self.cursor.at..], mark)
            {
                self.cursor.at += length;
                let start = self.cursor.offset();
                self.cursor.at += mark.len();
                return Some(start);
            } else if !self.cursor.advance() {
                self.cursor.at = self.cursor.line.plain.len();
                self.stop = Some(LiteralStop::EndOfText);
                return None;
            }
            self.cursor.at = 0;
        }
    }

    /// A string, with any that are added to it: `"53..7" + "6..19"`, or the two side by side.
    fn string(&mut self, range: Range<usize>) -> Value {
        let mut value = Value::new(self.cursor.line.span(range.clone()), Kind::Text(Quoting::Json));
        let mut length = range.len();
        while self.dialect == Dialect::Code && value.span.len() >= 4 {
            let (before, mut is_added) = (self.cursor.clone(), false);
            let next = loop {
                match self.next(false) {
                    Some(Lexeme::LineBreak) => {}
                    Some(Lexeme::Word(sign))
                        if matches!(
                            self.cursor.line.plain[sign.clone()],
                            [b'+' | b'.'] | [b'.', b'.']
                        ) && !is_added =>
                    {
                        is_added = true;
                    }
                    // Whole grids side by side are a list with no commas, as NumPy prints one.
                    Some(Lexeme::String(next)) if is_added || length < 81 => break Some(next),
                    _ => break None,
                }
            };
            let Some(next) = next else {
                self.stop.take_if(|stop| *stop == LiteralStop::NotData);
                *self.cursor = before;
                break;
            };
            length = next.len();
            value = Value::new(
                value.span.start..self.cursor.line.span(next).end,
                Kind::Text(Quoting::Joined),
            );
        }
        value
    }

    /// The list whose opening bracket has just been read. `width` is that of the rows before it.
    fn list(&mut self, opener: u8, depth: usize, width: Option<usize>) -> Value {
        let (at, line) = (self.cursor.at, &self.cursor.line);
        let start = at.saturating_sub(1);
        let is_call = line.plain[..start].last().is_some_and(u8::is_ascii_alphanumeric);
        let mut list = OpenList::new(line.span(start..at), opener, is_call, width);
        if depth > limits::DEPTH {
            self.fail(list.span.start, &limits::too_deep());
        }
        while self.stop.is_none() {
            let (at, line_start) = (self.cursor.at, self.cursor.raw.start);
            let Some(lexeme) = self.next(list.is_spaced()) else { break };
            // Only a comment can have led to another line.
            let at = if self.cursor.raw.start == line_start { at } else { 0 };
            match self.take(lexeme, &mut list, depth) {
                Some(true) => {}
                Some(false) => break,
                None if self.dialect == Dialect::Json => {
                    let cause = if list.has_item {
                        "a comma or a colon is missing"
                    } else {
                        "a value is missing"
                    };
                    self.fail(self.cursor.line.span(at..at).start, cause);
                }
                None => (self.cursor.at, self.stop) = (at, Some(LiteralStop::NotData)),
            }
            if list.len() > limits::ITEMS {
                self.fail(
                    list.span.start,
                    &format!("a list has more than {} items, the limit", limits::ITEMS),
                );
            }
        }
        list.finish(self.cursor.text)
    }

    /// Adds a lexeme to a list, and says whether that goes on. `None` if it is out of place.
    fn take(&mut self, lexeme: Lexeme, list: &mut OpenList, depth: usize) -> Option<bool> {
        let (is_json, at) = (self.dialect == Dialect::Json, self.cursor.at);
        // An object's values may be any code, as long as each starts on the line of its key.
        let is_lenient = !is_json && list.is_on_line_of_key;
        match lexeme {
            Lexeme::Comma => list.comma(self.cursor.line.span(at - 1..at - 1)),
            Lexeme::LineBreak => list.line_break(),
            Lexeme::Semicolon if !is_json && !list.has_keys => list.semicolon(),
            Lexeme::Is => return (list.key(self.cursor.text) || is_lenient).then_some(true),
            Lexeme::Close(closer) => {
                let is_matched =
                    matches!([list.opener, closer], [b'[', b']'] | [b'{', b'}'] | [b'(', b')']);
                if is_json && !is_matched {
                    self.fail(
                        self.cursor.offset() - 1,
                        "this bracket does not match the one that is open",
                    );
                } else if is_json && list.lacks_key() {
                    return None;
                } else {
                    list.close(self.cursor.line.span(at - 1..at).end);
                }
                return Some(false);
            }
            // What a method makes of a list, as `.join("\n")` does, has the same cells.
            Lexeme::Word(range) if !is_json && list.has_item && self.is_method(&range) => {
                self.next(false);
                self.list(b'(', depth + 1, None);
            }
            Lexeme::Word(range) => {
                let is_in_place = is_lenient || self.is_item(&range, list);
                let is_long = range.len() >= LONGER_THAN_A_ROW && !is_json;
                (is_in_place && !is_long).then_some(())?;
                list.push(Value::new(self.cursor.line.span(range), Kind::Word));
            }
            Lexeme::String(range) => {
                (!is_json || !list.has_item || range.len() < 4 && !list.has_keys).then_some(())?;
                list.push(self.string(range));
            }
            Lexeme::LongString(mark) if !is_json && (is_lenient || !list.has_item) => {
                let start = self.cursor.offset();
                let Some(end) = self.skip_to(mark) else { return Some(false) };
                list.push(Value::new(start..end, Kind::Text(Quoting::None)));
            }
            Lexeme::Open(_)
                if is_json && list.has_item && (list.has_keys || list.opener == b'{') =>
            {
                return None;
            }
            Lexeme::Open(opener) => return Some(self.inner(opener, list, depth)),
            Lexeme::Code
                if is_json && memchr::memchr(self.cursor.line.plain[at - 1], b"\"'").is_some() =>
            {
                let is_last_line = !self.cursor.line.plain[at..].trim_ascii_end().contains(&b'\n');
                match is_last_line {
                    true => self.stop = Some(LiteralStop::EndOfText),
                    false => self.fail(self.cursor.offset() - 1, "a quote is never closed"),
                }
            }
            Lexeme::Code if is_lenient && !self.cursor.line.plain[..at].ends_with(b":/") => {}
            Lexeme::Code if !is_json && list.is_row_of_a_grid() => {
                list.push(Value::new(self.cursor.line.span(at - 1..at), Kind::Word));
            }
            _ => return None,
        }
        Some(true)
    }

    fn is_method(&self, word: &Range<usize>) -> bool {
        let plain = &self.cursor.line.plain;
        plain[..word.start].ends_with(b"]") && plain[word.start..].starts_with(b".join(")
    }

    /// Whether a word is data, rather than the start of a sentence or of code.
    fn is_item(&self, word: &Range<usize>, list: &OpenList) -> bool {
        let plain = &self.cursor.line.plain;
        if word.len() == 1 {
            return !(self.dialect == Dialect::Json && list.has_item && list.has_keys);
        }
        let next = plain[self.cursor.at..].trim_ascii_start().first();
        let is_cell = word.len() <= 8
            && (plain[word.start].is_ascii_digit()
                || &plain[word.clone()] == b"..."
                || !matches!(self.cursor.line.spot(word.clone()).token, Token::Other(_)));
        let is_ended = next.map_or(self.dialect == Dialect::Json, |next| b",]}):=".contains(next));
        is_cell || is_ended || list.is_row_of_a_grid()
    }

    /// Adds a list inside a list, and says whether the outer one goes on.
    fn inner(&mut self, opener: u8, list: &mut OpenList, depth: usize) -> bool {
        let mut before = self.cursor.clone();
        before.at -= 1;
        let is_code = self.dialect == Dialect::Code;
        let is_call = before.line.plain[..before.at].last().is_some_and(u8::is_ascii_alphanumeric);
        // A full row that meets a bracket lacks its own, and so does a grid that meets another.
        if is_code && !is_call && list.is_full_row(depth) {
            *self.cursor = before;
            return false;
        }
        let inner = self.list(opener, depth + 1, list.row_width());
        let rest = &self.cursor.line.plain[self.cursor.at..];
        if is_code && opener == b'[' && is_part_of_a_type(&inner, rest) {
            return true;
        }
        let is_another_grid = inner.items().first().is_some_and(|row| row.items().len() >= 4);
        if is_code
            && !is_call
            && is_another_grid
            && list.row_width().is_some_and(|width| width < LONGER_THAN_A_ROW && width != 16)
            && !list.is_round()
        {
            (*self.cursor, self.stop) = (before, None);
            return false;
        }
        list.push_list(inner, !self.is_commented);
        true
    }
}
