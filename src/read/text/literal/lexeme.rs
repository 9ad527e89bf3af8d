//! The tokens of JSON and of literals in code, in a form loose enough for most languages.

use std::ops::Range;

use crate::cells::is_blank_mark;
use crate::read::text::margin::spaces;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Open(u8),
    Close(u8),
    Comma,
    Semicolon,
    /// `:`, `=` or `=>`, after a key.
    Is,
    /// A number, a blank or a name. The range leaves out a type suffix.
    Word(Range<usize>),
    /// The range leaves out the quotes.
    String(Range<usize>),
    /// The start of something that goes on, over any number of lines, to this mark.
    Comment(&'static [u8]),
    LongString(&'static [u8]),
    LineBreak,
    /// The edge of a Markdown code block.
    Fence,
    /// Spaces, comments, and the names of types and constructors.
    Nothing,
    /// Something that is not data.
    Code,
}

pub(crate) fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_blank_mark(char::from(byte)) || !byte.is_ascii()
}

/// The lexeme at `at`, and where it ends. `in_spaced_row` says that the list has cells with no
/// commas between them, where `--` is a blank.
pub(super) fn next(text: &[u8], at: usize, in_spaced_row: bool) -> (Lexeme, usize) {
    let rest = &text[at..];
    let following = |length: usize| rest.get(length + spaces(&rest[length..])).copied();
    let of_length = |length: usize, lexeme| (lexeme, at + length);
    let comment = || of_length(memchr::memchr(b'\n', rest).unwrap_or(rest.len()), Lexeme::Nothing);
    match rest {
        [b'0'..=b'9', b',' | b']' | b'}', ..] => of_length(1, Lexeme::Word(at..at + 1)),
        [b',', ..] => of_length(1, Lexeme::Comma),
        [b' ' | b'\t' | b'\r' | b'|' | b'\\', ..] => of_length(1, Lexeme::Nothing),
        [b'\n', ..] => of_length(1, Lexeme::LineBreak),
        [byte, ..] if is_opener(*byte) => of_length(1, Lexeme::Open(*byte)),
        [byte @ (b']' | b'}' | b')'), ..] => of_length(1, Lexeme::Close(*byte)),
        [b'"', b'"', b'"', ..] => of_length(3, Lexeme::LongString(b"\"\"\"")),
        [b'\'', b'\'', b'\'', ..] => of_length(3, Lexeme::LongString(b"'''")),
        [b'`', b'`', b'`', ..] => (Lexeme::Fence, comment().1),
        [b'`', ..] => of_length(1, Lexeme::LongString(b"`")),
        [b'#' | b'\'' | b'%', b'(' | b'[', ..]
            if rest.get(2) != Some(&b'\'') && rest.get(2) != Some(&b'[') =>
        {
            of_length(1, Lexeme::Nothing)
        }
        [quote @ (b'\'' | b'"'), content @ ..] => match string_length(content, *quote) {
            Some(length) => of_length(length + 2, Lexeme::String(at + 1..at + 1 + length)),
            None => of_length(1, Lexeme::Code),
        },
        [b':', b'/', b'/', ..] | [b'=', b'=', ..] => of_length(2, Lexeme::Code),
        [b'=', b'>', ..] | [b':', b'=', ..] => of_length(2, Lexeme::Is),
        [b':' | b'=', ..] => of_length(1, Lexeme::Is),
        [b'%', b'w' | b'i', b'[' | b'(', ..] | [0xc2, 0xa0, ..] => of_length(2, Lexeme::Nothing),
        [0xef, 0xbb, 0xbf, ..] => of_length(3, Lexeme::Nothing),
        [b'#' | b'%', ..] | [b'/', b'/', ..] | [b';', b';', ..] => comment(),
        [b'-', b'-', b' ', ..] if !in_spaced_row && !matches!(following(2), Some(b',' | b']')) => {
            comment()
        }
        [b';', ..] if in_spaced_row && following(1).is_some_and(|it| it.is_ascii_alphabetic()) => {
            comment()
        }
        [b';', ..] => of_length(1, Lexeme::Semicolon),
        [b'/', b'*', ..] => of_length(2, Lexeme::Comment(b"*/")),
        [b'&' | b'@' | b'$', b',' | b']' | b'}', ..] => of_length(1, Lexeme::Word(at..at + 1)),
        [b'&' | b'@' | b'$' | b'/', ..] | [b'b' | b'u' | b'L' | b'r', b'\'' | b'"', ..] => {
            of_length(1, Lexeme::Nothing)
        }
        [b'<', b'N', b'A', b'>', ..] => of_length(4, Lexeme::Word(at..at + 4)),
        [byte, ..] if is_word(*byte) => word(text, at),
        _ => of_length(1, Lexeme::Code),
    }
}

/// How far it is to the closing quote, if that is on the same line.
fn string_length(content: &[u8], quote: u8) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr3(quote, b'\\', b'\n', content.get(at..)?)?;
        match content[at] {
            b'\\' => at += 2,
            b'\n' => return None,
            _ => return Some(at),
        }
    }
}

fn word(text: &[u8], at: usize) -> (Lexeme, usize) {
    let end =
        at + text[at..].iter().take_while(|&&byte| is_word(byte) && byte != 0xc2).count().max(1);
    let word = &text[at..end];
    if word[0].is_ascii_alphabetic() {
        // `vec![`, `Vec::from(`, `new int[] {`, `(list 1 2`
        let is_path = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.:!".contains(byte);
        let path = text[end..].iter().take(40).take_while(is_path).count();
        let path_end = if text[end..].starts_with(b":") && !text[end..].starts_with(b"::") {
            end
        } else {
            end + path
        };
        let gap =
            text[path_end..].iter().take_while(|&&byte| byte == b' ' && word.len() > 1).count();
        if text.get(path_end + gap).copied().is_some_and(is_opener) {
            return (Lexeme::Nothing, path_end);
        }
        let is_prefix = matches!(word, b"new" | b"const" | b"list" | b"vector" | b"Just" | b"Some");
        if is_prefix && text.get(end) == Some(&b' ') {
            return (Lexeme::Nothing, end);
        }
    }
    // `5u8`, `5_i32`, `5L`
    let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_suffixed = digits > 0
        && match word[digits..].strip_prefix(b"_").unwrap_or(&word[digits..]) {
            [b'u' | b'i', bits @ ..] => bits == b"size" || bits.iter().all(u8::is_ascii_digit),
            suffix => matches!(suffix, b"L" | b"U" | b"n" | b"uy"),
        };
    (Lexeme::Word(at..if is_suffixed { at + digits } else { end }), end)
}
