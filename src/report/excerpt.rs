//! The user's own text, made fit to print.

use std::ops::Range;

use super::safe;

/// On a grid's line, more bytes than this before the grid are left out.
const LONGEST_LEAD: usize = 40;

/// An excerpt without active characters, and where each of its bytes went.
pub(super) struct ShownLines {
    pub text: String,
    offsets: Vec<usize>,
}

impl ShownLines {
    pub(super) fn new(bytes: &[u8], grid_start: usize) -> Self {
        let mut shown = Self { text: String::new(), offsets: Vec::with_capacity(bytes.len()) };
        if grid_start > LONGEST_LEAD && !bytes.contains(&b'\n') {
            shown.text.push_str("[..] ");
            shown.offsets.resize(grid_start, 0);
        }
        for chunk in bytes[shown.offsets.len()..].utf8_chunks() {
            for character in chunk.valid().chars() {
                let ends_line = matches!(bytes.get(shown.offsets.len() + 1), None | Some(b'\n'));
                shown.offsets.extend(std::iter::repeat_n(shown.text.len(), character.len_utf8()));
                match character {
                    '\r' if ends_line => {}
                    '\n' | '\t' => shown.text.push(character),
                    _ => shown.text.push(safe::visible(character)),
                }
            }
            for _ in chunk.invalid() {
                shown.offsets.push(shown.text.len());
                shown.text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        shown
    }

    pub(super) fn span(&self, bytes: Range<usize>) -> Range<usize> {
        self.moved(bytes.start)..self.moved(bytes.end)
    }

    /// How many characters of its line come before a byte.
    pub(super) fn column(&self, byte: usize) -> usize {
        self.text[..self.moved(byte)].chars().rev().take_while(|&it| it != '\n').count()
    }

    fn moved(&self, byte: usize) -> usize {
        self.offsets.get(byte).copied().unwrap_or(self.text.len())
    }
}
