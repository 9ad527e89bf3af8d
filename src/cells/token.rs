//! One cell as it was written, before the grid's size and symbols are known.

use std::fmt;

/// The longest text of a stray value that a message quotes.
const QUOTED_CHARS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// Nothing, or only spaces.
    Empty,
    /// `null`, `None` and their like.
    Null,
    /// One character. The numbers 0 to 9 are always this, however they were spelled.
    Char(char),
    /// A whole number below 0 or above 9.
    Number(i64),
    /// Anything else, which no grid has a use for.
    Other(Box<str>),
}

impl Token {
    /// Reads the unquoted text of one cell: `7`, `07`, `7.0`, `G`, `.`, `None`, ``.
    pub(crate) fn parse(text: &str) -> Self {
        let text = text.trim();
        let mut chars = text.chars();
        let Some(first) = chars.next() else { return Self::Empty };
        if chars.next().is_none() {
            return Self::from(first);
        }
        const NULLS: [&str; 13] = [
            "n/a",
            "#n/a",
            "null",
            "none",
            "nil",
            "nan",
            "na",
            "<na>",
            "undefined",
            "nothing",
            "nullptr",
            "empty",
            "blank",
        ];
        if NULLS.iter().any(|null| text.eq_ignore_ascii_case(null)) {
            return Self::Null;
        }
        if matches!(text, ".." | "__" | "--" | "**" | "??") {
            return Self::Char(first);
        }
        // Markdown's emphasis, or a star that points a digit out.
        if let [b'*', digit @ b'1'..=b'9', b'*'] | [digit @ b'1'..=b'9', b'*'] = *text.as_bytes() {
            return Self::Char(char::from(digit));
        }
        let plain: String = text.chars().take(64).map(plain_char).collect();
        let is_numeral = plain.len() < 64 && plain.bytes().any(|byte| byte.is_ascii_digit());
        match plain.parse::<f64>() {
            Ok(number) if is_numeral && is_whole(number) => Self::from(number as i64),
            _ => Self::other(text),
        }
    }

    fn other(text: &str) -> Self {
        Self::Other(shortened(text).into())
    }

    pub(crate) fn number(&self) -> Option<i64> {
        match *self {
            Self::Char(char) => char.to_digit(10).map(i64::from),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether some grid could hold this as a digit or a blank.
    pub(crate) fn is_cell(&self) -> bool {
        match *self {
            Self::Empty | Self::Null => true,
            Self::Char(char) => {
                char.is_ascii_alphanumeric() || is_blank_mark(char) || is_blank_sign(char)
            }
            Self::Number(number) => (-1..=25).contains(&number),
            Self::Other(_) => false,
        }
    }
}

/// The user's text, cut short, for a message.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() < 1e15
}

impl From<char> for Token {
    fn from(char: char) -> Self {
        match plain_char(char) {
            ' ' => Self::Empty,
            char => Self::Char(char),
        }
    }
}

impl From<i64> for Token {
    fn from(number: i64) -> Self {
        match u8::try_from(number) {
            Ok(digit @ 0..=9) => Self::Char(char::from(b'0' + digit)),
            _ => Self::Number(number),
        }
    }
}

impl From<f64> for Token {
    fn from(number: f64) -> Self {
        if number.is_nan() {
            Self::Null
        } else if is_whole(number) {
            Self::from(number as i64)
        } else {
            Self::other(&format!("{number:?}"))
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Null => f.write_str("null"),
            Self::Char(char) => char.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// The punctuation that people write for a blank. `0` and `x` are blanks only in some alphabets.
pub(crate) fn is_blank_mark(char: char) -> bool {
    matches!(char, '.' | '_' | '*' | '-' | '?' | '+')
}

/// Rarer marks for a blank, which the user is told of.
pub(crate) fn is_blank_sign(char: char) -> bool {
    matches!(char, '@' | '&' | '$')
}

/// The ASCII character that a typographic or full-width one stands for.
pub(crate) fn plain_char(char: char) -> char {
    match char {
        '\0'..='\x7f' => char,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(char) - 0xfee0) as u8),
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '◻' | '⬜' | '☐' | '○' | '◦' => {
            '.'
        }
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '‘' | '’' | '‚' | '‛' | '′' | '´' => '\'',
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => '"',
        '、' => ',',
        _ if char.is_whitespace() => ' ',
        _ => char,
    }
}
