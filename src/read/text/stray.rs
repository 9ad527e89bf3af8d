//! What a line is that no find covers.

use std::ops::Range;

use super::cursor::Cursor;
use super::cut::{self, Part};
use super::find::Hints;
use super::labels::is_heading;
use crate::cells::{Token, is_blank_mark};

/// A longer number is a grid, or a misshapen one, wherever it stands.
const LONGEST_NUMBER: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stray {
    /// Empty, a rule, a bracket, a fence or the numbers over a grid's columns.
    Furniture,
    Comment,
    /// `None` or the like stands where the other lines have a grid.
    Null,
    /// It starts as the input's grids do, and stops.
    Cut,
    /// A count, an id or a page number, or else a grid that was cut very short.
    Number {
        value: f64,
        may_be_cut: bool,
    },
    Text,
}

/// The first line of one of the input's grids, up to the last cell on it.
#[derive(Clone, Debug)]
pub(crate) struct Specimen {
    line: Vec<u8>,
    grid_start: usize,
    /// The whole grid as it was written, which shows its blanks and symbols.
    grid: Vec<u8>,
}

impl Specimen {
    pub(crate) fn of(text: &[u8], line: Range<usize>, grid: Range<usize>) -> Self {
        Self {
            line: text[line.start..line.end.min(grid.end)].trim_ascii_end().to_vec(),
            grid_start: grid.start - line.start,
            grid: text[grid].to_vec(),
        }
    }

    /// Whether `stub` is written like the start of this line, and stops inside its grid.
    fn starts_like(&self, stub: &[u8]) -> bool {
        let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || is_blank_mark(char::from(byte));
        let is_in_use =
            |byte: u8| byte.is_ascii_digit() && byte != b'0' || self.grid.contains(&byte);
        let is_alike = |(at, (&byte, &model)): (usize, (&u8, &u8))| {
            // An id or a hash may come before the grid.
            let could_vary =
                if at < self.grid_start { byte.is_ascii_hexdigit() } else { is_in_use(byte) };
            byte == model || is_cell(byte) && is_cell(model) && could_vary
        };
        (self.grid_start + 1..self.line.len()).contains(&stub.len())
            && stub[self.grid_start..].iter().any(|&byte| byte.is_ascii_digit() || byte == b'.')
            && stub.iter().zip(&self.line).enumerate().all(is_alike)
    }

    /// Whether a line has a word for nothing by itself, or where this one has its grid.
    fn lacks_grid(&self, line: &str) -> bool {
        let is_separator = |char: char| char.is_whitespace() || ",;:|\"'[]".contains(char);
        let lead = String::from_utf8_lossy(&self.line[..self.grid_start]);
        let before = lead.split(is_separator).filter(|word| !word.is_empty()).count();
        let is_null = |word: &str| Token::parse(word) == Token::Null;
        let words: Vec<&str> =
            line.split(is_separator).filter(|word| !word.is_empty()).take(8).collect();
        words.len() <= before + 4
            && words
                .get(before.min(words.len().saturating_sub(1)))
                .is_some_and(|word| is_null(word))
            || matches!(line, "\"\"" | "''" | "\"\",")
    }
}

/// `specimen` is given where the input holds little but grids.
pub(crate) fn classify(
    text: &[u8],
    start: usize,
    hints: &Hints,
    specimen: Option<&Specimen>,
) -> Stray {
    let cursor = Cursor::new(text, start, &hints.symbols);
    let (plain, body) = (cursor.line.plain.trim_ascii_end(), &cursor.line.plain[cursor.rest()]);
    let may_be_cut = specimen.is_some_and(|specimen| specimen.starts_like(plain));
    let is_null =
        |specimen: &Specimen| specimen.lacks_grid(&String::from_utf8_lossy(plain.trim_ascii()));
    let is_number = body.len() <= LONGEST_NUMBER
        && matches!(body, [b'0'..=b'9'] | [b'0'..=b'9', .., b'0'..=b'9']);
    let number = str::from_utf8(body).ok().filter(|_| is_number).and_then(|text| text.parse().ok());
    let is_brackets =
        body.iter().all(|byte| b"[]{}(),; \t\0".contains(byte)) || body.starts_with(b"```");
    let is_furniture = || match cut::classify(&cursor.line, cursor.rest(), hints) {
        Part::Rule => true,
        Part::Row(row) => {
            is_heading(&row) && !row.is_one_word
                || row.width() == 0
                || row.only_mark().is_some_and(|mark| mark != '.')
        }
        Part::Text => false,
    };
    match number {
        _ if specimen.is_some_and(is_null)
            && (!cursor.margin.is_comment || plain.starts_with(b"#N/A")) =>
        {
            Stray::Null
        }
        _ if cursor.margin.is_comment => Stray::Comment,
        Some(value) => Stray::Number { value, may_be_cut },
        None if may_be_cut && !(is_furniture() && body.len() > 8) => Stray::Cut,
        None if is_brackets || is_furniture() => Stray::Furniture,
        None => Stray::Text,
    }
}
