//! The recent text of an input, kept until no find can refer to it.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{Excerpt, Places, Source};

/// How much of a line before or after a grid is worth keeping to show it whole.
const CONTEXT: usize = 1024;

#[derive(Clone, Copy, Debug, Default)]
struct Position {
    offset: usize,
    line: u64,
    /// The number of characters before it on its line.
    column: usize,
}

#[derive(Default)]
pub(super) struct Tape {
    text: Vec<u8>,
    /// Where `text` starts.
    start: Position,
    /// The last place that was looked up, so that no byte is counted twice.
    cursor: Position,
}

/// The lines around a find.
pub(super) struct Cutting {
    position: Position,
    text: Arc<[u8]>,
}

impl Cutting {
    pub(super) fn origin(&self) -> usize {
        self.position.offset
    }

    pub(super) fn source(&self, places: Places) -> Source {
        let Position { line, column, .. } = self.position;
        Source::Text(Excerpt { line, skipped: column, text: self.text.clone(), places })
    }
}

impl Tape {
    pub(super) fn end(&self) -> usize {
        self.start.offset + self.text.len()
    }

    /// Forgets everything; the next text starts this line.
    pub(super) fn restart(&mut self, line: u64) {
        self.start = Position { offset: self.end(), line, column: 0 };
        self.cursor = self.start;
        self.text.clear();
    }

    pub(super) fn push(&mut self, text: &[u8]) {
        self.text.extend_from_slice(text);
    }

    /// Forgets the text well before an offset, once that is worth the copying.
    pub(super) fn release(&mut self, needed: usize) {
        let spare = needed.saturating_sub(self.start.offset + 2 * CONTEXT);
        if spare > self.text.len() / 2 {
            let start = self.position(self.start.offset + spare);
            self.text.drain(..spare);
            self.start = start;
        }
    }

    fn position(&mut self, offset: usize) -> Position {
        let is_char_start = |byte: &&u8| **byte & 0xc0 != 0x80;
        let from = if offset >= self.cursor.offset { self.cursor } else { self.start };
        let passed = &self.text[from.offset - self.start.offset..offset - self.start.offset];
        let (line_start, before) =
            memchr::memrchr(b'\n', passed).map_or((0, from.column), |at| (at + 1, 0));
        self.cursor = Position {
            offset,
            line: from.line + memchr::memchr_iter(b'\n', passed).count() as u64,
            column: before + passed[line_start..].iter().filter(is_char_start).count(),
        };
        self.cursor
    }

    /// The whole lines that hold `extent`, or of a long line only the extent.
    pub(super) fn cut(&mut self, extent: Range<usize>) -> Cutting {
        let (start, end) = (extent.start - self.start.offset, extent.end - self.start.offset);
        let mut position = self.position(extent.start);
        let reach = start.saturating_sub(CONTEXT);
        let is_at_line_start = reach == 0 && self.start.column == 0;
        let line_start = memchr::memrchr(b'\n', &self.text[reach..start]).map(|at| reach + at + 1);
        let line_start = line_start.or(is_at_line_start.then_some(0));
        if let Some(line_start) = line_start {
            position = Position { offset: self.start.offset + line_start, column: 0, ..position };
        }
        let after = &self.text[end..self.text.len().min(end + CONTEXT)];
        let end = end + memchr::memchr(b'\n', after).unwrap_or(0);
        Cutting { position, text: self.text[line_start.unwrap_or(start)..end].into() }
    }
}
