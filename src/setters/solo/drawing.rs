//! The text that Solo copies for a jigsaw, in which walls show the regions.
//!
//! ```text
//! 1   .   . | 4
//!     +-----+
//! . | .   2 | .
//! ```
//!
//! A blank on a diagonal is `_` if the diagonals count.

use std::ops::Range;

use crate::model::{BLANK, Entry, OUT_OF_RANGE, Record, SIZES, Stray};
use crate::rules::{Clues, Diagonal, LayoutPlan};
use crate::setters::areas::{joined, neighbours};
use crate::setters::whole_file::{excerpt, is_fence};

/// The columns from one cell to the next.
const PITCH: usize = 4;

struct SoloDrawing<'a> {
    size: usize,
    /// Each line of cells or of walls, with its place in the text.
    lines: Vec<(usize, &'a [u8])>,
}

impl<'a> SoloDrawing<'a> {
    /// The first drawing in a text, and whether another line of cells follows it.
    fn of(text: &'a str) -> Option<(Self, bool)> {
        let mut start = 0;
        let lines = text.split('\n').map(|line| {
            start += line.len() + 1;
            (start - line.len() - 1, if is_fence(line) { "" } else { line.trim_end() })
        });
        let mut lines = lines.skip_while(|(_, line)| !is_row(line.trim_start())).peekable();
        let first = lines.peek()?.1;
        let (indent, size) =
            (first.len() - first.trim_start().len(), first.trim_start().len() / PITCH + 1);
        let drawn = lines.by_ref().take(2 * size - 1);
        let drawn = drawn.map(|(at, line)| (at + indent, line.get(indent..).unwrap_or_default()));
        let drawn: Vec<_> = drawn.collect();
        let fits = |(number, (_, line)): (usize, &(usize, &str))| match number % 2 {
            0 => is_row(line) && line.len() / PITCH + 1 == size,
            _ => line.len() < size * PITCH && line.bytes().all(|byte| b" -+|".contains(&byte)),
        };
        if drawn.len() < 2 * size - 1 || !drawn.iter().enumerate().all(fits) {
            return None;
        }
        let drawing =
            Self { size, lines: drawn.iter().map(|it| (it.0, it.1.as_bytes())).collect() };
        let has_cells =
            |line: &str| line.matches(|it: char| it.is_numeric() || it == '.').count() > 8;
        Some((drawing, lines.any(|(_, line)| is_row(line.trim_start()) || has_cells(line))))
    }

    fn mark(&self, cell: usize) -> u8 {
        self.lines[cell / self.size * 2].1[cell % self.size * PITCH]
    }

    fn place(&self, cell: usize) -> Range<usize> {
        let start = self.lines[cell / self.size * 2].0 + cell % self.size * PITCH;
        start..start + 1
    }

    fn regions(&self) -> Vec<usize> {
        let is_open = |&[a, b]: &[usize; 2]| {
            let (line, column) = (a / self.size * 2, a % self.size * PITCH);
            let (line, column) = if b == a + 1 { (line, column + 2) } else { (line + 1, column) };
            self.lines[line].1.get(column).is_none_or(|&mark| mark == b' ')
        };
        joined(self.size * self.size, neighbours(self.size).filter(is_open))
    }

    /// Whether the walls do more than divide the grid into equal rectangles, or every cell.
    fn is_jigsaw(&self) -> bool {
        let walls = |line: &[u8]| memchr::memchr_iter(b'|', line).collect::<Vec<_>>();
        let mut rows = self.lines.iter().step_by(2);
        rows.any(|(_, line)| walls(line) != walls(self.lines[0].1))
    }

    fn entry(&self) -> Result<Entry, String> {
        let mut plan = LayoutPlan::latin(self.size)?;
        plan.regions(&self.regions().into_iter().map(Some).collect::<Vec<_>>())?;
        let marks: Vec<u8> = (0..self.size * self.size).map(|cell| self.mark(cell)).collect();
        let is_on_diagonal = |cell: usize| {
            let (row, column) = (cell / self.size, cell % self.size);
            row == column || row + column + 1 == self.size
        };
        let mut blanks = marks.iter().enumerate().filter(|(_, mark)| b"._".contains(mark));
        if marks.contains(&b'_') && blanks.all(|(cell, &it)| (it == b'_') == is_on_diagonal(cell)) {
            plan.diagonal(Diagonal::Falling);
            plan.diagonal(Diagonal::Rising);
        }
        let mut entry = Entry::new(Clues::new(plan.finish()).finish(Vec::new()));
        for (cell, mark) in marks.into_iter().map(char::from).enumerate() {
            entry.puzzle.givens[cell] = match mark.to_digit(36) {
                None => BLANK,
                Some(digit) if digit as usize <= self.size => digit as u8,
                Some(_) => {
                    entry.strays.push(Stray { cell, text: mark.into() });
                    OUT_OF_RANGE
                }
            };
        }
        Ok(entry)
    }
}

fn is_row(line: &str) -> bool {
    let fits = |(at, byte): (usize, u8)| match at % PITCH {
        0 => byte.is_ascii_alphanumeric() || b"._".contains(&byte),
        2 => b" |".contains(&byte),
        _ => byte == b' ',
    };
    line.len() % PITCH == 1
        && SIZES.contains(&(line.len() / PITCH + 1))
        && line.bytes().enumerate().all(fits)
}

pub(in crate::setters) fn is_one(head: &str) -> bool {
    head.contains('|') && SoloDrawing::of(head).is_some_and(|(drawing, _)| drawing.is_jigsaw())
}

pub(in crate::setters) fn read(text: &str) -> Record {
    let Some((drawing, false)) = SoloDrawing::of(text) else {
        let message = "a file with Solo's drawing of a jigsaw may hold only that one grid";
        return Record::new(excerpt(text, 0..0, None), Err(message.into()));
    };
    let cells: Vec<_> = (0..drawing.size * drawing.size).map(|it| drawing.place(it)).collect();
    let span = cells[0].start..cells[cells.len() - 1].end;
    Record::new(excerpt(text, span, Some(cells)), drawing.entry().map_err(Into::into))
}
