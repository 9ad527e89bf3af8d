//! Text in memory, and the way from an offset in it to a line and a column.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use crate::model::{Excerpt, Places, Source};

/// How much of a line before or after a grid is worth keeping to show it whole.
const CONTEXT: usize = 1024;
/// The distance between the positions that are remembered.
const STRIDE: usize = 1024;

/// Whole lines of an input: one piece of it, or all of it.
#[derive(Debug, Default)]
pub(crate) struct Page<'a> {
    pub text: Cow<'a, [u8]>,
    first_line: u64,
    positions: OnceLock<Vec<Position>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub line: u64,
    /// The number of characters before it on its line.
    pub column: usize,
}

impl Position {
    fn after(self, text: &[u8]) -> Self {
        let (start, before) =
            memchr::memrchr(b'\n', text).map_or((0, self.column), |at| (at + 1, 0));
        let characters = text[start..].iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Self { line: self.line + count_lines(text), column: before + characters }
    }
}

pub(crate) fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

impl<'a> Page<'a> {
    pub(crate) fn new(text: impl Into<Cow<'a, [u8]>>, first_line: u64) -> Self {
        Self { text: text.into(), first_line, positions: OnceLock::new() }
    }

    /// The page of a format that has no text.
    pub(crate) fn empty() -> &'a Self {
        static EMPTY: Page =
            Page { text: Cow::Borrowed(&[]), first_line: 1, positions: OnceLock::new() };
        &EMPTY
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let positions = self.positions.get_or_init(|| {
            let mut position = Position { line: self.first_line, column: 0 };
            let mut positions = vec![position];
            for stride in self.text.chunks(STRIDE) {
                position = position.after(stride);
                positions.push(position);
            }
            positions
        });
        positions[offset / STRIDE].after(&self.text[offset - offset % STRIDE..offset])
    }

    pub(crate) fn line_start(&self, offset: usize) -> usize {
        memchr::memrchr(b'\n', &self.text[..offset]).map_or(0, |at| at + 1)
    }

    /// Where the line that holds an offset ends, before its `\n`.
    pub(crate) fn line_end(&self, offset: usize) -> usize {
        memchr::memchr(b'\n', &self.text[offset..]).map_or(self.text.len(), |at| offset + at)
    }

    /// Where the line after the one that holds an offset starts.
    pub(crate) fn next_line(&self, offset: usize) -> usize {
        self.text.len().min(self.line_end(offset) + 1)
    }

    /// The lines that start within a range, each without its `\n`.
    pub(crate) fn lines(&self, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let line = |start| (start < within.end).then(|| start..self.line_end(start));
        let first = line(within.start);
        std::iter::successors(first, move |last| {
            let start = last.end + 1;
            (start < within.end).then(|| start..self.line_end(start))
        })
    }

    /// A source that shows the lines around `extent`, or of a long line only the extent.
    /// `places` are offsets into this page.
    pub(crate) fn source(&self, extent: Range<usize>, places: Places) -> Source {
        let reach = extent.start.saturating_sub(CONTEXT);
        let newline = memchr::memrchr(b'\n', &self.text[reach..extent.start]);
        let start = newline.map_or(if reach == 0 { 0 } else { extent.start }, |at| reach + at + 1);
        let after = &self.text[extent.end..self.text.len().min(extent.end + CONTEXT)];
        let to_the_end = if after.len() < CONTEXT { after.len() } else { 0 };
        let end = extent.end + memchr::memchr(b'\n', after).unwrap_or(to_the_end);
        let places = match places {
            Places::Run(at) => Places::Run(at - start),
            Places::Whole(span) => Places::Whole(span.start - start..span.end - start),
            Places::Each(mut cells) => {
                let local = |offset: u32| offset - start as u32;
                cells.iter_mut().for_each(|cell| *cell = local(cell.start)..local(cell.end));
                Places::Each(cells)
            }
        };
        let Position { line, column: skipped } = self.position(start);
        Source::Text(Excerpt { line, skipped, text: self.text[start..end].into(), places })
    }

    /// The source of a stretch of text as a whole.
    pub(crate) fn whole(&self, extent: Range<usize>) -> Source {
        let shown = extent.start..extent.start + self.text[extent.clone()].trim_ascii_end().len();
        self.source(extent, Places::Whole(shown))
    }
}
