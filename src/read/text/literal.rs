//! Lists as programs write and print them, amid code or prose, with line breaks anywhere.
//!
//! Only brackets that hold nothing but data are tracked. Anything else closes them all, so code
//! and stray brackets around a grid do no harm.

use std::ops::Range;

use super::block::Blocks;
use super::cut;
use super::find::{Hints, Sink};
use super::lexeme::{self, Lexeme, is_opener};
use super::line::Line;
use super::list::{List, Output};
use super::margin::{Lead, spaces};
use crate::read::InputError;
use crate::read::grid::Token;

const DEEPEST: usize = 64;

#[derive(Default)]
pub(super) struct Literals {
    /// The open lists, outermost first.
    stack: Vec<List>,
    in_comment: bool,
    /// The outermost list began on a comment line, so such lines go on with it.
    pub is_commented: bool,
}

impl Literals {
    pub(super) fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Whether the text stands in a list of grids, with none of them under way.
    pub(super) fn is_between_grids(&self) -> bool {
        let mut lists = self.stack.iter().rev();
        lists.find(|list| !list.is_untouched()).is_some_and(List::lists_grids)
    }

    pub(super) fn holds_data(&self) -> bool {
        self.stack.iter().any(List::holds_data)
    }

    /// The offset of the first text that may yet be part of a find.
    pub(super) fn start(&self) -> Option<usize> {
        self.stack.iter().filter_map(List::first_needed).min()
    }

    /// Reads some of a line. Returns whether that held part of a grid, or may have.
    pub(super) fn scan(
        &mut self,
        line: &Line,
        range: Range<usize>,
        hints: &Hints,
        blocks: &mut Blocks,
        sink: Sink,
    ) -> Result<bool, InputError> {
        let text = &line.plain[..range.end];
        let mut output = Output { hints, blocks, sink, is_used: false };
        let indent = if range.start < 256 { spaces(text) } else { 0 };
        let (mut at, mut lead_start) = (range.start, range.start);
        while at < text.len() {
            if self.in_comment {
                let Some(length) = memchr::memmem::find(&text[at..], b"*/") else { break };
                (self.in_comment, at) = (false, at + length + 2);
            } else if self.stack.is_empty() {
                let Some(skipped) = text[at..].iter().position(|&byte| is_opener(byte)) else {
                    break;
                };
                at += skipped + 1;
                let lead = Lead::of(&text[lead_start..at - 1]);
                let mut list = List::new(line.span(at - 1..at), text[at - 1], lead);
                list.starts_line = at - 1 == indent;
                self.stack.push(list);
                lead_start = at;
            } else {
                at = self.step(line, text, at, &mut output)?;
                if self.stack.is_empty() && b"]})".contains(&text[at - 1]) {
                    lead_start = at;
                }
            }
        }
        if let Some(list) = self.stack.last_mut() {
            list.end_line();
        }
        Ok(output.is_used || self.holds_data())
    }

    /// Takes one lexeme, and returns where the next starts.
    fn step(
        &mut self,
        line: &Line,
        text: &[u8],
        at: usize,
        output: &mut Output,
    ) -> Result<usize, InputError> {
        let is_in_grid = self.stack.iter().rev().nth(1).is_some_and(List::has_wide_rows);
        let Some(list) = self.stack.last_mut() else { return Ok(at) };
        let (lexeme, end) = lexeme::next(text, at, list.is_spaced());
        let is_item = |end: usize| {
            let next = text[end..].iter().find(|byte| !byte.is_ascii_whitespace());
            next.is_some_and(|next| b",]})".contains(next))
        };
        match lexeme {
            Lexeme::Nothing => {}
            Lexeme::CommentOpen => self.in_comment = true,
            Lexeme::Comma => list.comma(line.span(at..at)),
            Lexeme::Semicolon => list.semicolon(),
            Lexeme::Ellipsis => list.elide(line.span(at..end), output),
            Lexeme::Open => {
                let inner = List::new(line.span(at..end), text[at], Lead::after(&text[..at]));
                self.open(inner, output)?;
            }
            Lexeme::Close => {
                let rest = &text[end..];
                // `[]` and `[9]` in `new int[] {` and `[9]int{` are parts of a type.
                let is_type = text[at] == b']'
                    && list.is_index()
                    && rest.trim_ascii_start().first().is_some_and(|&next| {
                        next == b'{' || next.is_ascii_alphabetic() || rest[0] == b'['
                    });
                if is_type {
                    self.stack.pop();
                } else {
                    list.ends_line = rest.iter().all(|byte| b" \t,;)".contains(byte));
                    self.close(Some(line.span(at..end).end), output);
                }
            }
            Lexeme::Atom(range) => {
                let spot = line.spot(range);
                let is_word = matches!(spot.token, Token::Other(_)) && !text[at].is_ascii_digit()
                    || text[at..end].len() > 8;
                if is_word && !is_item(end) && !is_in_grid {
                    self.close_all(output);
                } else {
                    list.cell(spot);
                }
            }
            Lexeme::String(range) => {
                let spot = line.spot(range.clone());
                let is_cell = range.len() < 4 || spot.token == Token::Null || list.has_cells();
                let holds_list = text[range.clone()].iter().copied().any(is_opener);
                let row =
                    if is_cell || holds_list { None } else { cut::row(line, range, output.hints) };
                if let Some(row) = row.filter(|row| row.width() >= 4 && !row.has_trailer) {
                    list.row(row, output);
                } else if is_cell || is_in_grid {
                    list.cell(spot);
                } else {
                    self.close_all(output);
                    return Ok(if holds_list { at + 1 } else { end });
                }
            }
            Lexeme::Code if is_in_grid && list.has_cells() => list.cell(line.spot(at..end)),
            Lexeme::Code => self.close_all(output),
        }
        Ok(end)
    }

    fn open(&mut self, list: List, output: &mut Output) -> Result<(), InputError> {
        // A full row that meets a bracket lacks its own, and so does a grid that meets two.
        if let [.., grid, row] = &self.stack[..] {
            if row.is_full_row(grid) && !list.is_call() {
                let end = row.end();
                self.close(Some(end), output);
            } else if grid.has_wide_rows()
                && row.is_untouched()
                && !row.is_call()
                && !list.is_call()
            {
                let unclosed = self.stack.remove(self.stack.len() - 2);
                unclosed.finish(None, self.stack.iter_mut().rev().nth(1), output);
            }
        }
        if self.stack.len() >= DEEPEST {
            return Err(InputError::new(format!("lists are nested more than {DEEPEST} deep")));
        }
        self.stack.push(list);
        Ok(())
    }

    /// Ends the innermost list, at its bracket if it has one.
    fn close(&mut self, end: Option<usize>, output: &mut Output) {
        if let Some(list) = self.stack.pop() {
            list.finish(end, self.stack.last_mut(), output);
        }
    }

    fn close_all(&mut self, output: &mut Output) {
        while self.is_open() {
            self.close(None, output);
        }
        self.in_comment = false;
    }

    pub(super) fn flush(&mut self, hints: &Hints, blocks: &mut Blocks, sink: Sink) {
        self.close_all(&mut Output { hints, blocks, sink, is_used: false });
    }
}
