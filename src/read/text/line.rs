//! A line as the parsers see it: one ASCII byte for each character, and the way back.

use std::borrow::Cow;
use std::ops::Range;

use super::find::Spot;
use super::markup;
use crate::cells::{Token, plain_char};
use crate::read::shape::Expected;

/// Stands for a character that has no ASCII counterpart.
pub(super) const FOREIGN: u8 = 0x80;
/// Stands for such a character that `--symbols` names.
pub(super) const SYMBOL: u8 = 0x81;

impl Expected {
    /// Whether a plain byte is a decimal digit or one of the stated symbols.
    pub(super) fn is_digit(&self, byte: u8) -> bool {
        byte.is_ascii_digit() || byte == SYMBOL || self.symbols.contains(&char::from(byte))
    }
}

pub(super) struct Line<'a> {
    /// Typography undone, markup removed, and box drawing turned into `|` and `=`.
    pub plain: Cow<'a, [u8]>,
    raw: &'a [u8],
    /// The offset of `raw` in the input.
    offset: usize,
    /// Pairs of an index in `plain` and one in `raw`, wherever the two stop keeping step.
    shifts: Vec<(u32, u32)>,
}

impl<'a> Line<'a> {
    pub(super) fn new(raw: &'a [u8], offset: usize, symbols: &[char]) -> Self {
        let raw = &raw[..raw.iter().rposition(|&byte| byte != b'\r').map_or(0, |last| last + 1)];
        let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\t') && !markup::may_start(*byte);
        if raw.iter().all(is_plain) {
            return Self { plain: raw.into(), raw, offset, shifts: Vec::new() };
        }
        let (mut plain, mut shifts) = (Vec::with_capacity(raw.len()), Vec::new());
        let (mut at, mut in_step) = (0, 0);
        let mut skip_at = None;
        while at < raw.len() {
            let mut single = [0];
            let (length, replacement): (usize, &[u8]) = match skip_at {
                Some((start, length)) if start <= at => {
                    skip_at = None;
                    (if start == at { length } else { 0 }, b"")
                }
                _ => match markup::at(raw, at) {
                    Some(markup) => {
                        skip_at = markup.closer.or(skip_at);
                        (markup.length, markup.replacement)
                    }
                    None => match decode(&raw[at..]) {
                        ('…', length) => (length, b"..."),
                        (char, length) if is_invisible(char) => (length, b""),
                        (char, length) => {
                            single[0] = plain_byte(char, symbols);
                            (length, &single)
                        }
                    },
                },
            };
            for &byte in replacement {
                if at != in_step {
                    shifts.push((plain.len() as u32, at as u32));
                }
                plain.push(byte);
                in_step = at + 1;
            }
            at += length;
        }
        Self { plain: plain.into(), raw, offset, shifts }
    }

    /// Text that is taken just as it is, line breaks and all.
    pub(super) fn verbatim(raw: &'a [u8], offset: usize) -> Self {
        Self { plain: raw.into(), raw, offset, shifts: Vec::new() }
    }

    fn raw_index(&self, index: usize) -> usize {
        let later = self.shifts.partition_point(|&(plain, _)| plain as usize <= index);
        let (plain, raw) = later.checked_sub(1).map_or((0, 0), |shift| self.shifts[shift]);
        (raw as usize + index - plain as usize).min(self.raw.len())
    }

    /// The input's bytes that some of `plain` stands for.
    pub(super) fn span(&self, range: Range<usize>) -> Range<usize> {
        let start = self.raw_index(range.start);
        if range.is_empty() {
            return self.offset + start..self.offset + start;
        }
        let last = self.raw_index(range.end - 1);
        self.offset + start..self.offset + last + decode(&self.raw[last..]).1
    }

    /// The user's own text for some of `plain`.
    pub(super) fn text(&self, range: Range<usize>) -> Cow<'a, str> {
        let span = self.span(range);
        String::from_utf8_lossy(&self.raw[span.start - self.offset..span.end - self.offset])
    }

    /// Some of `plain` as one cell.
    pub(super) fn spot(&self, range: Range<usize>) -> Spot {
        let token = match self.plain[range.clone()] {
            [byte] if byte.is_ascii() => Token::from(char::from(byte)),
            [_] => Token::from(decode(&self.raw[self.raw_index(range.start)..]).0),
            ref bytes => match str::from_utf8(bytes) {
                Ok(text) => Token::parse(text),
                Err(_) => Token::parse(&self.text(range.clone())),
            },
        };
        Spot { token, span: self.span(range) }
    }

    /// Some of `plain` as a cell for each character.
    pub(super) fn spots(&self, range: Range<usize>) -> impl Iterator<Item = Spot> {
        range.map(|index| self.spot(index..index + 1))
    }
}

/// The first character and its length. A byte that is not UTF-8 stands for itself.
fn decode(bytes: &[u8]) -> (char, usize) {
    let Some(&first) = bytes.first() else { return (' ', 0) };
    if first.is_ascii() {
        return (char::from(first), 1);
    }
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
    if let Some(char) = chunk.and_then(|chunk| chunk.valid().chars().next()) {
        return (char, char.len_utf8());
    }
    (char::from(first), 1)
}

/// Zero-width characters, and the end-of-file mark of DOS.
fn is_invisible(char: char) -> bool {
    matches!(char, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\x1a')
        || matches!(char, '\u{fe0f}' | '\u{20e3}')
}

fn plain_byte(char: char, symbols: &[char]) -> u8 {
    match plain_char(char) {
        _ if char == '\t' => b'\t',
        plain if plain.is_ascii() => plain as u8,
        _ if symbols.contains(&char) => SYMBOL,
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' | '∣' => {
            b'|'
        }
        '\u{2500}'..='\u{257f}' | '‾' | '¯' => b'=',
        _ => FOREIGN,
    }
}
