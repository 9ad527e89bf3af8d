//! Where JSON values start and end. Nothing is built, so that a value keeps its place in the text.
//!
//! It also takes what Python and JavaScript print: single quotes, bare keys, `NaN`, comments and
//! trailing commas. The fence of a Markdown code block counts as a comment.

use std::ops::Range;

use crate::read::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Fault {
    pub at: usize,
    pub cause: String,
}

fn fault<T>(text: &[u8], at: usize, cause: &str) -> Result<T, Fault> {
    let cause = if at >= text.len() { "it is cut off" } else { cause };
    Err(Fault { at: at.min(text.len()), cause: cause.to_owned() })
}

pub(super) fn after_space(text: &[u8], mut at: usize) -> usize {
    loop {
        let (close, length): (&[u8], _) = match &text[at..] {
            [b' ' | b'\t' | b'\r' | b'\n', ..] => (b"", 1),
            [0xc2, 0xa0, ..] => (b"", 2),
            [0xef, 0xbb, 0xbf, ..] => (b"", 3),
            [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => (b"\n", 1),
            [b'/', b'*', ..] => (b"*/", 2),
            _ => return at,
        };
        at += length;
        if !close.is_empty() {
            let end = memchr::memmem::find(&text[at..], close);
            at = end.map_or(text.len(), |end| at + end + close.len());
        }
    }
}

fn string_end(text: &[u8], start: usize) -> Result<usize, Fault> {
    let mut at = start + 1;
    while let Some(plain) =
        text.get(at..).and_then(|rest| memchr::memchr2(text[start], b'\\', rest))
    {
        at += plain + 1;
        if text[at - 1] != b'\\' {
            return Ok(at);
        }
        at += 1;
    }
    fault(text, text.len(), "")
}

/// The end of the value that starts at `start`. Inside brackets, only their pairing is checked.
pub(super) fn value_end(text: &[u8], start: usize) -> Result<usize, Fault> {
    match text.get(start) {
        Some(b'"' | b'\'') => string_end(text, start),
        Some(b'[' | b'{') => brackets_end(text, start),
        _ => {
            let is_word = |byte: &&u8| !byte.is_ascii_whitespace() && !b",:[]{}\"'".contains(byte);
            match text[start..].iter().take_while(is_word).count() {
                0 => fault(text, start, "a value is missing"),
                length => Ok(start + length),
            }
        }
    }
}

fn brackets_end(text: &[u8], mut at: usize) -> Result<usize, Fault> {
    let mut closers = [0; limits::JSON_DEPTH];
    let mut depth = 0;
    while let Some(&byte) = text.get(at) {
        match byte {
            b'"' | b'\'' => at = string_end(text, at)? - 1,
            b'/' | b'#' => at = after_space(text, at).max(at + 1) - 1,
            b'[' | b'{' if depth == closers.len() => {
                return fault(text, at, &format!("it nests deeper than the limit of {depth}"));
            }
            b'[' | b'{' => {
                closers[depth] = if byte == b'[' { b']' } else { b'}' };
                depth += 1;
            }
            b']' | b'}' if byte != closers[depth - 1] => {
                return fault(text, at, "this bracket does not match the one that is open");
            }
            b']' | b'}' if depth == 1 => return Ok(at + 1),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    fault(text, at, "")
}

/// A member of an object, or an element of a list.
#[derive(Clone, Debug)]
pub(super) struct Child {
    /// With any quotes; empty in a list.
    pub key: Range<usize>,
    pub value: Range<usize>,
}

/// A place among the children of a list or an object.
#[derive(Clone, Debug)]
pub(super) struct Children {
    /// Past the last child that was taken; in the end, past the closing bracket.
    pub at: usize,
    close: u8,
    is_first: bool,
}

impl Children {
    pub fn of(text: &[u8], start: usize) -> Self {
        Self { at: start + 1, close: if text[start] == b'[' { b']' } else { b'}' }, is_first: true }
    }

    /// Not to be called again after `None`.
    pub fn next(&mut self, text: &[u8]) -> Result<Option<Child>, Fault> {
        let mut at = after_space(text, self.at);
        if !self.is_first && text.get(at) != Some(&self.close) {
            if text.get(at) != Some(&b',') {
                return fault(text, at, "a comma is missing");
            }
            at = after_space(text, at + 1);
        }
        if text.get(at) == Some(&self.close) {
            self.at = at + 1;
            return Ok(None);
        }
        let mut key = at..at;
        if self.close == b'}' {
            key.end = value_end(text, at)?;
            at = after_space(text, key.end);
            if text.get(at) != Some(&b':') {
                return fault(text, at, "a colon is missing");
            }
            at = after_space(text, at + 1);
        }
        (self.at, self.is_first) = (value_end(text, at)?, false);
        Ok(Some(Child { key, value: at..self.at }))
    }

    /// The children up to the first fault, which whoever reads them will meet again.
    pub fn peek(text: &[u8], start: usize) -> impl Iterator<Item = Child> {
        let mut children = Self::of(text, start);
        std::iter::from_fn(move || children.next(text).ok().flatten()).fuse()
    }
}

/// A string without its quotes, or any other value as it is.
pub(super) fn unquoted(text: &[u8], value: Range<usize>) -> Range<usize> {
    match text[value.clone()] {
        [b'"' | b'\'', _, ..] => value.start + 1..value.end - 1,
        _ => value,
    }
}
