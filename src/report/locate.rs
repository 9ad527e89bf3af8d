//! Where a finding is in the user's input.

use std::fmt;
use std::ops::Range;

use super::{Report, safe};
use crate::explain::words;
use crate::model::{
    Address, Answer, Cell, Excerpt, Finding, Layout, Places, PrintedAt, Side, Source,
};

/// The input that holds one of a record's grids.
#[derive(Clone, Copy)]
pub(super) struct Whereabouts<'a> {
    pub file: Option<&'a str>,
    pub source: &'a Source,
    layout: Option<&'a Layout>,
}

/// A point in an input. It prints as `file:line:column`, or `file:Sheet1!B2`, or `file:[7,0,3]`.
pub(super) struct Location<'a> {
    pub file: Option<&'a str>,
    pub point: InputPoint,
}

pub(super) enum InputPoint {
    Text { line: u64, column: usize },
    Binary(String),
    Nowhere,
}

impl<'a> Whereabouts<'a> {
    pub(super) fn at(file: &'a str, source: &'a Source) -> Self {
        Self { file: Some(file), source, layout: None }
    }

    pub(super) fn of(report: &'a Report, side: Side) -> Self {
        // A solution that a book lacks has no place, so its puzzle's is given.
        let is_placed = |it: &&Answer| it.source != Source::Memory || report.page().is_none();
        let answer = report.entry().and_then(|entry| entry.answer_on(side)).filter(is_placed);
        Self {
            file: answer.and_then(|answer| answer.file.as_deref()).or(report.file.as_deref()),
            source: answer.map_or(&report.record.source, |answer| &answer.source),
            layout: report.entry().map(|entry| &*entry.puzzle.layout),
        }
    }

    /// The bytes of a cell in an excerpt, or of the whole grid if the cell has no place of its own.
    pub(super) fn span(&self, excerpt: &Excerpt, cell: Option<Cell>) -> Range<usize> {
        let index = self.layout.zip(cell).map(|(layout, cell)| layout.index(cell));
        let span = match (&excerpt.places, index) {
            (Places::Whole(whole), _) => whole.clone(),
            (&Places::Run(start), Some(index)) => start + index..start + index + 1,
            (&Places::Run(start), None) => start..start + self.layout.map_or(1, Layout::area),
            (Places::Each(cells), Some(index)) => {
                cells.get(index).map_or(0..0, |cell| cell.start as usize..cell.end as usize)
            }
            (Places::Each(cells), None) => {
                let start = cells.iter().map(|cell| cell.start).min().unwrap_or(0);
                start as usize..cells.iter().map(|cell| cell.end).max().unwrap_or(0) as usize
            }
        };
        let end = span.end.min(excerpt.text.len());
        span.start.min(end)..end
    }

    pub(super) fn locate(&self, cell: Option<Cell>) -> Location<'a> {
        let point = match self.source {
            Source::Text(excerpt) => point(excerpt, self.span(excerpt, cell).start),
            Source::Binary(address) => InputPoint::Binary(self.address(address, cell)),
            Source::Printed(place) => printed(place),
            Source::Memory => InputPoint::Nowhere,
        };
        Location { file: self.file, point }
    }

    fn address(&self, address: &Address, cell: Option<Cell>) -> String {
        let within = self.layout.zip(cell).map(|(layout, cell)| (cell, layout.index(cell)));
        match (address, within) {
            (Address::SheetBlock { sheet, row, column, width }, Some((_, index))) if *width > 0 => {
                sheet_cell(sheet, row + index / width, column + index % width)
            }
            (
                Address::SheetBlock { sheet, row, column, .. }
                | Address::SheetCell { sheet, row, column },
                _,
            ) => sheet_cell(sheet, *row, *column),
            (Address::Array { index, .. }, None) => format!("[{index}]"),
            (Address::Array { index, flat: true }, Some((_, at))) => format!("[{index},{at}]"),
            (Address::Array { index, flat: false }, Some((cell, _))) => {
                format!("[{index},{},{}]", cell.row(), cell.column())
            }
            (Address::Row(row), _) => format!("row {}", row + 1),
        }
    }
}

impl<'a> Location<'a> {
    pub(super) fn of(report: &'a Report, finding: &Finding) -> Self {
        Whereabouts::of(report, finding.side).locate(finding.cells.first().copied())
    }

    pub(super) fn of_record(report: &'a Report) -> Self {
        Whereabouts::of(report, Side::Puzzle).locate(None)
    }
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&safe::line(self.file.unwrap_or("<text>")))?;
        match &self.point {
            InputPoint::Text { line, column } => write!(f, ":{line}:{column}"),
            InputPoint::Binary(address) => write!(f, ":{}", safe::line(address)),
            InputPoint::Nowhere => Ok(()),
        }
    }
}

/// Where a grid stood, as a sentence would say it: "line 7", "page 3, grid 2", "Sheet1!B2".
pub(crate) fn in_words(source: &Source) -> Option<String> {
    match (Whereabouts { file: None, source, layout: None }).locate(None).point {
        InputPoint::Text { line, .. } => Some(format!("line {}", words::grouped(line))),
        InputPoint::Binary(address) => Some(address),
        InputPoint::Nowhere => None,
    }
}

/// Columns count characters from 1, and each byte of a legacy encoding is one.
fn point(excerpt: &Excerpt, offset: usize) -> InputPoint {
    let before = &excerpt.text[..offset];
    let (skipped, on_line) = match memchr::memrchr(b'\n', before) {
        Some(newline) => (0, &before[newline + 1..]),
        None => (excerpt.skipped, before),
    };
    let characters =
        on_line.utf8_chunks().map(|it| it.valid().chars().count() + it.invalid().len());
    InputPoint::Text {
        line: excerpt.line + memchr::memchr_iter(b'\n', before).count() as u64,
        column: skipped + characters.sum::<usize>() + 1,
    }
}

fn printed(place: &PrintedAt) -> InputPoint {
    match (place.page, place.grid) {
        (Some(page), Some(grid)) => InputPoint::Binary(format!("page {page}, grid {grid}")),
        (Some(page), None) => InputPoint::Binary(format!("page {page}")),
        (None, Some(grid)) => InputPoint::Binary(format!("grid {grid}")),
        (None, None) => InputPoint::Nowhere,
    }
}

fn sheet_cell(sheet: &str, row: usize, column: usize) -> String {
    format!("{sheet}!{}{}", column_letters(column), row + 1)
}

fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
