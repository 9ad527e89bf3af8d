//! Grids that take up one row of a table, a cell to a field.

use std::ops::Range;

use super::Column;
use super::row::TableRow;
use crate::cells::Token;
use crate::io::input::ReadOptions;

/// The numbers of cells in the grids that people keep.
const AREAS: [usize; 7] = [81, 16, 36, 64, 144, 256, 625];

/// Whether tokens count up in ones from `first`, as labels do.
pub(super) fn counts_from(first: i64, tokens: &[Token]) -> bool {
    !tokens.is_empty() && tokens.iter().zip(first..).all(|(token, n)| token.number() == Some(n))
}

/// The fewest fields that hold a grid, a cell in each.
const FEWEST: usize = 16;

/// Whether there are fields enough for a grid, and most of them are cells.
pub(crate) fn are_cells(tokens: impl Iterator<Item = Token>) -> bool {
    let (all, cells) =
        tokens.fold((0, 0), |(all, cells), it| (all + 1, cells + usize::from(it.is_cell())));
    all >= FEWEST && cells * 4 > all * 3
}

/// Whether a row has a field for each cell, and is not a header that numbers the columns.
pub(crate) fn is_row_of_cells(row: &TableRow) -> bool {
    let filled = || -> Vec<_> { row.filled().map(|index| row.token(index)).collect() };
    let is_header = |labels: Vec<Token>| {
        labels.is_empty()
            || labels.len() >= FEWEST && (0..2).any(|first| counts_from(first, &labels))
    };
    row.fields.len() >= FEWEST
        && are_cells((0..row.fields.len()).map(|index| row.token(index)))
        && !is_header(filled())
}

/// A table's columns: one for each field, but one for each run of fields that make up a grid.
pub(crate) fn columns(names: &[String], sample: &[TableRow], options: &ReadOptions) -> Vec<Column> {
    let holds_cells = |index: usize| {
        let is_cell = |row: &&TableRow| row.raw(index).len() <= 32 && row.token(index).is_cell();
        names.len() >= FEWEST && sample.iter().filter(is_cell).count() * 2 >= sample.len()
    };
    // One stray value must not cut a run in two.
    let mut is_cell: Vec<_> = (0..names.len()).map(holds_cells).collect();
    let runs = is_cell.clone();
    for (at, around) in runs.windows(3).enumerate() {
        is_cell[at + 1] |= around[0] && around[2] && sample.len() < 3;
    }
    let mut columns = Vec::new();
    let mut start = 0;
    for run in is_cell.chunk_by(|one, next| *one && *next) {
        let run = start..start + run.len();
        let mut grids = grids_in_run(run.clone(), names, sample, options).into_iter().peekable();
        while start < run.end {
            let fields = grids.next_if(|grid| grid.start == start).unwrap_or(start..start + 1);
            columns.push(Column { name: names[start].clone(), fields: fields.clone() });
            start = fields.end;
        }
    }
    columns
}

/// Cuts a run of cell-like fields into grids. An index or a rating may lie at either end.
fn grids_in_run(
    run: Range<usize>,
    names: &[String],
    sample: &[TableRow],
    options: &ReadOptions,
) -> Vec<Range<usize>> {
    if run.len() < FEWEST {
        return Vec::new();
    }
    let fits = |fields: Range<usize>| -> Vec<Range<usize>> {
        let is_wanted = |area: usize| options.size.is_none_or(|size| size * size == area);
        let area = AREAS.into_iter().find(|&area| [area, 2 * area].contains(&fields.len()));
        let area = area.filter(|&area| {
            is_wanted(area) && has_digits_for(area.isqrt(), &fields, sample, options)
        });
        area.map_or(Vec::new(), |area| fields.step_by(area).map(|at| at..at + area).collect())
    };
    let tokens = |fields: Range<usize>| {
        sample.iter().flat_map(move |row| fields.clone().map(|it| row.token(it)))
    };
    let is_margin = tokens(run.end - 1..run.end).all(|token| token == Token::Empty);
    // Where blanks are written out, what follows the last comma is no cell.
    let has_written_blanks = tokens(run.clone()).any(|it| matches!(it, Token::Char('0' | '.')))
        && tokens(run.start..run.end - 1).all(|token| token != Token::Empty);
    let (is_margin, run) = match is_margin && has_written_blanks && names[run.end - 1].is_empty() {
        true => (false, run.start..run.end - 1),
        false => (is_margin, run),
    };
    let mut by_name = Vec::new();
    let mut start = run.start;
    for alike in names[run.clone()].chunk_by(|one, next| pattern(one) == pattern(next)) {
        by_name.extend(fits(start..start + alike.len()));
        start += alike.len();
    }
    let first: Vec<_> = tokens(run.start..run.start + 1).collect();
    let is_index = first.len() > 1 && (0..2).any(|from| counts_from(from, &first));
    let (second, last) = (run.start + usize::from(is_index), run.end - usize::from(is_margin));
    let trimmed = [run.clone(), second..run.end, run.start..last, second..last].map(fits);
    if let Some(grids) = [by_name].into_iter().chain(trimmed).find(|grids| !grids.is_empty()) {
        return grids;
    }
    // Nothing says which fields are too many or too few, so each row is malformed.
    if run.len().abs_diff(81) <= 3 || run.len().abs_diff(162) <= 3 { vec![run] } else { Vec::new() }
}

/// A name with its numbers taken out, so that `r1c1` and `r9c9` are alike.
fn pattern(name: &str) -> Vec<&str> {
    let mut parts: Vec<_> = name.split(|char: char| char.is_ascii_digit()).collect();
    parts.dedup();
    parts.truncate(if name.is_empty() { 0 } else { parts.len() });
    parts
}

/// Whether the digits suit a small grid. Sixteen fields may also be a row of a 16x16, and twice
/// thirty-six a 9x9 that has lost a row.
fn has_digits_for(
    size: usize,
    fields: &Range<usize>,
    sample: &[TableRow],
    options: &ReadOptions,
) -> bool {
    let lows_for_a_high = match size {
        _ if options.size == Some(size) => return true,
        4 => 2,
        6 if fields.len() > size * size => 4,
        _ => return true,
    };
    let top = size as i64;
    let tokens = sample.iter().flat_map(|row| fields.clone().map(|index| row.token(index)));
    let (mut low, mut high) = (0, 0);
    for token in tokens {
        match (token.number(), token) {
            (Some(number), _) if (1..=top).contains(&number) => low += 1,
            (Some(number), _) if number == top + 1 && options.tokens.is_some() => {}
            (Some(1..), _) | (_, Token::Char('a'..='w' | 'A'..='W')) => high += 1,
            _ => {}
        }
    }
    high * lows_for_a_high < low
}
