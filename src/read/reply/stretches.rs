//! Where in a long text a grid could be, found from the end with one cheap pass.
//!
//! A *run* is the text between two words of prose. A *stretch* is a run that has a whole grid of
//! digits, or else neighbouring runs that each have about a row of cells, as labelled rows do. Only
//! stretches are worth showing to the finder of grids, which is many times slower than this.

use std::ops::Range;

/// The letters of a larger grid would be taken for prose.
pub(super) const LARGEST_SIZE: usize = 9;
/// No grid has fewer cells, and no word of prose is usually this long.
const FEWEST_CELLS: usize = 16;
/// How much prose may part two rows of one grid that are not on neighbouring lines.
const WIDEST_GAP: usize = 80;
/// How far before and after its cells a stretch reaches, to take in labels.
const MARGIN: usize = 48;

struct CellRun {
    range: Range<usize>,
    cells: usize,
}

/// The stretches of a text, last first.
pub(super) struct Stretches<'a> {
    text: &'a [u8],
    start: usize,
    /// Where the search for runs has got to.
    unread: usize,
    /// Where the stretch that was last given starts.
    taken: usize,
    size: Option<usize>,
    held: Option<CellRun>,
}

impl<'a> Stretches<'a> {
    pub(super) fn new(text: &'a [u8], within: Range<usize>, size: Option<usize>) -> Self {
        Self { text, start: within.start, unread: within.end, taken: within.end, size, held: None }
    }

    /// The next run, going backwards, that has nearly enough cells for a row.
    fn dense_run(&mut self) -> Option<CellRun> {
        let fewest = self.size.map_or(4, |size| size.saturating_sub(2).max(4));
        let (mut end, mut cells) = (self.unread, 0);
        while self.unread > self.start {
            let before = &self.text[self.start..self.unread];
            let (length, more) = last_piece(before);
            let after = self.unread;
            self.unread -= length;
            match more {
                Some(more) => cells += more,
                None if cells >= fewest => return Some(CellRun { range: after..end, cells }),
                None => (end, cells) = (self.unread, 0),
            }
        }
        (cells >= fewest).then_some(CellRun { range: self.start..end, cells })
    }

    fn is_whole(&self, run: &CellRun) -> bool {
        let area = self.size.unwrap_or(LARGEST_SIZE).pow(2);
        let digits =
            || self.text[run.range.clone()].iter().filter(|it| it.is_ascii_digit()).count();
        run.cells >= area && digits() >= area
    }

    fn is_near(&self, gap: Range<usize>) -> bool {
        gap.len() <= WIDEST_GAP || memchr::memchr_iter(b'\n', &self.text[gap]).nth(1).is_none()
    }
}

impl Iterator for Stretches<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            let mut run = self.held.take().or_else(|| self.dense_run())?;
            let is_whole = self.is_whole(&run);
            while !is_whole && let Some(earlier) = self.dense_run() {
                if !self.is_near(earlier.range.end..run.range.start) || self.is_whole(&earlier) {
                    self.held = Some(earlier);
                    break;
                }
                run = CellRun {
                    range: earlier.range.start..run.range.end,
                    cells: run.cells + earlier.cells,
                };
            }
            // The margin of the last stretch may have taken all of this run.
            if run.cells >= FEWEST_CELLS && run.range.start < self.taken {
                let floor = match &self.held {
                    // The words before it may be a label, but digits are another grid's.
                    _ if is_whole => {
                        let before = self.text[self.start..run.range.start].iter().rev();
                        let words = before.take(MARGIN).take_while(|it| !it.is_ascii_digit());
                        run.range.start - words.count()
                    }
                    Some(earlier) => earlier.range.end,
                    None => self.start,
                };
                let range = with_margins(self.text, run.range.clone(), floor..self.taken);
                let range = without_prose_lines(self.text, range, run.range);
                self.taken = range.start;
                return Some(range);
            }
        }
    }
}

/// A range grown to the ends of its lines, if they are close.
fn with_margins(text: &[u8], range: Range<usize>, bounds: Range<usize>) -> Range<usize> {
    let end = range.end.min(bounds.end);
    let floor = range.start.saturating_sub(MARGIN).max(bounds.start);
    let ceiling = (end + MARGIN).min(bounds.end);
    let start =
        memchr::memrchr(b'\n', &text[floor..range.start]).map_or(floor, |at| floor + at + 1);
    start..memchr::memchr(b'\n', &text[end..ceiling]).map_or(ceiling, |at| end + at)
}

/// Leaves out a first or last line of which the run has only the end or the start of a sentence.
fn without_prose_lines(text: &[u8], range: Range<usize>, run: Range<usize>) -> Range<usize> {
    const FEWEST_IN_A_ROW: usize = 4;
    let is_prose = |cells: &[u8], rest: &[u8]| {
        let is_cell = |byte: &&u8| !byte.is_ascii_whitespace() && !b",:".contains(byte);
        rest.iter().any(u8::is_ascii_alphabetic)
            && cells.iter().filter(is_cell).count() < FEWEST_IN_A_ROW
    };
    let run = run.start..run.end.min(range.end);
    let mut breaks = memchr::memchr_iter(b'\n', &text[run.clone()]).map(|at| run.start + at);
    let (Some(first), Some(last)) = (breaks.next(), breaks.next_back()) else { return range };
    let starts_in_prose = is_prose(&text[run.start..first], &text[range.start..run.start]);
    let ends_in_prose = is_prose(&text[last..run.end], &text[run.end..range.end]);
    (if starts_in_prose { first + 1 } else { range.start })..if ends_in_prose {
        last
    } else {
        range.end
    }
}

/// The length of the word or character that ends some text, and how many cells it could be.
/// `None` is prose.
fn last_piece(text: &[u8]) -> (usize, Option<usize>) {
    let length = text.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if length > 1 {
        return (length, cells_in_word(text, text.len() - length));
    }
    match text[text.len() - 1] {
        _ if length == 1 => (1, Some(1)),
        b'.' | b'_' | b'*' | b'?' | b'-' | b'+' => (1, Some(1)),
        ..0x80 => (1, Some(0)),
        _ => {
            let tail = text.iter().rev().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
            let length = (tail + 1).min(text.len());
            // These lead the letters of other scripts. The rest may be digits, blanks or rules.
            let is_letter = matches!(text[text.len() - length], 0xC3..=0xE1 | 0xE4..=0xED);
            (length, (!is_letter).then_some(1))
        }
    }
}

fn cells_in_word(text: &[u8], start: usize) -> Option<usize> {
    let (before, word) = text.split_at(start);
    let is_cell = |byte: &u8| matches!(byte, b'0'..=b'9' | b'x' | b'X');
    if word.len() >= FEWEST_CELLS || word.iter().all(is_cell) {
        return Some(word.len());
    }
    match (before, word) {
        (_, b"null" | b"None" | b"nan" | b"NaN" | b"nil") => Some(1),
        // Markup: `\hline`, `\n123`, `<td>`, `</td>`, `&nbsp;`, `\color{red}` and a colour escape.
        ([.., b'\\'], _) => Some(word.iter().filter(|byte| byte.is_ascii_digit()).count()),
        ([.., b'<'] | [.., b'<', b'/'] | [.., b'&'] | [.., b'\x1b', b'['], _) => Some(0),
        ([.., b'l', b'o', b'r', b'{'] | [.., b'\\', b'['], _) => Some(0),
        _ => None,
    }
}
