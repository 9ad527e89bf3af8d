//! The tokens of list literals, in a form loose enough for most programming languages.

use std::ops::Range;

use super::margin::spaces;
use crate::read::grid::is_blank_mark;

/// How far to look for a string's closing quote. No row is longer.
const LONGEST_STRING: usize = 160;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Open,
    Close,
    Comma,
    Semicolon,
    /// A number, a blank or a name. The range leaves out a type suffix.
    Atom(Range<usize>),
    /// The range leaves out the quotes.
    String(Range<usize>),
    /// `...`, where a printer left cells out.
    Ellipsis,
    /// The start of a comment that `*/` ends.
    CommentOpen,
    /// Spaces, comments, and the names of types and constructors.
    Nothing,
    /// Something that is not data.
    Code,
}

pub(super) fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

fn is_atom(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_blank_mark(char::from(byte)) || !byte.is_ascii()
}

/// The lexeme at `at`, and where it ends. `in_spaced_row` says that the list has cells with no
/// commas between them, where `;` ends a row.
pub(super) fn next(text: &[u8], at: usize, in_spaced_row: bool) -> (Lexeme, usize) {
    let rest = &text[at..];
    let following = |length: usize| rest.get(length + spaces(&rest[length..])).copied();
    let one = |lexeme| (lexeme, at + 1);
    let comment = (Lexeme::Nothing, text.len());
    match rest {
        [byte, ..] if is_opener(*byte) => one(Lexeme::Open),
        [b']' | b'}' | b')', ..] => one(Lexeme::Close),
        [b',', ..] => one(Lexeme::Comma),
        [b'#' | b'\'' | b'%', b'(' | b'[', ..] if rest.get(2) != Some(&b'\'') => {
            one(Lexeme::Nothing)
        }
        [b'%', b'w' | b'i', b'[' | b'(', ..] => (Lexeme::Nothing, at + 2),
        [b'#' | b'%', ..] | [b'/', b'/', ..] | [b';', b';', ..] => comment,
        [b'-', b'-', b' ', ..] if !in_spaced_row && !matches!(following(2), Some(b',' | b']')) => {
            comment
        }
        [b';', ..] if following(1).is_some_and(|next| next.is_ascii_alphabetic()) => comment,
        [b';', ..] => one(Lexeme::Semicolon),
        [b'/', b'*', ..] => (Lexeme::CommentOpen, at + 2),
        [b' ' | b'\t' | b'|' | b'&' | b'@' | b'\\' | b'/', ..] => one(Lexeme::Nothing),
        [b'b' | b'u' | b'L', b'\'' | b'"', ..] => one(Lexeme::Nothing),
        [quote @ (b'\'' | b'"'), content @ ..] => {
            match content.iter().take(LONGEST_STRING).position(|byte| byte == quote) {
                Some(length) => (Lexeme::String(at + 1..at + 1 + length), at + length + 2),
                None => one(Lexeme::Code),
            }
        }
        [byte, ..] if is_atom(*byte) => atom(text, at),
        _ => one(Lexeme::Code),
    }
}

fn atom(text: &[u8], at: usize) -> (Lexeme, usize) {
    let end = at + text[at..].iter().take_while(|&&byte| is_atom(byte)).count();
    let word = &text[at..end];
    if word == b"..." {
        return (Lexeme::Ellipsis, end);
    }
    if word[0].is_ascii_alphabetic() {
        // `vec![`, `Vec::from(`, `new int[] {`, `(list 1 2`
        let is_path = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.:!".contains(byte);
        let path_end = end + text[end..].iter().take(40).take_while(is_path).count();
        let gap = if word.len() > 1 { spaces(&text[path_end..]) } else { 0 };
        let is_call =
            text.get(path_end + gap).copied().is_some_and(is_opener) && text[path_end - 1] != b':';
        if is_call {
            return (Lexeme::Nothing, path_end);
        }
        if matches!(word, b"new" | b"list" | b"vector" | b"Just" | b"Some") {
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
    (Lexeme::Atom(at..if is_suffixed { at + digits } else { end }), end)
}
