//! Grids that take up one row of a table, a cell to a field, and lists of a model's tokens.

use std::ops::Range;

use super::Column;
use super::row::Row;
use crate::read::ReadOptions;
use crate::read::grid::{Cells, Token};

/// The numbers of cells in the grids that people keep.
pub(super) const AREAS: [usize; 7] = [81, 16, 36, 64, 144, 256, 625];

/// A column's cells, unless it is text for the free-text reader.
pub(super) fn of_column(row: &Row, column: &Column, options: &ReadOptions) -> Option<Cells> {
    if !column.is_cells() && options.tokens.is_none() {
        return None;
    }
    let mut cells = as_written(row, column)?;
    if options.tokens.is_some() {
        untokenize(&mut cells);
    }
    Some(cells)
}

/// Turns a model's tokens into the values that they stand for. Padding stands for none.
pub(super) fn untokenize(cells: &mut Cells) {
    for token in &mut cells.tokens {
        *token = match number(token) {
            Some(number @ 1..) => Token::from(number - 1),
            _ => Token::Other(format!("token {token}").into()),
        };
    }
}

/// The fields of a column of cells, or the items of a list of numbers.
pub(super) fn as_written(row: &Row, column: &Column) -> Option<Cells> {
    let mut cells = Cells::default();
    if column.is_cells() {
        cells.tokens = column.fields.clone().map(|index| row.token(index)).collect();
        return Some(cells);
    }
    let text = row.string(column);
    let is_numeric = |byte: u8| byte.is_ascii_whitespace() || b"0123456789[],.-".contains(&byte);
    if !text.starts_with('[') || !text.bytes().all(is_numeric) {
        return None;
    }
    for list in text.split(']') {
        let items = list.split(|char: char| char.is_whitespace() || "[,".contains(char));
        cells.push_row(items.filter(|item| !item.is_empty()).map(Token::parse));
    }
    cells.rows.retain(|&length| length > 0);
    if cells.rows.len() == 1 {
        cells.rows.clear();
    }
    Some(cells)
}

pub(super) fn number(token: &Token) -> Option<i64> {
    match *token {
        Token::Char(char) => char.to_digit(10).map(i64::from),
        Token::Number(number) => Some(number),
        _ => None,
    }
}

/// Whether tokens count up in ones from `first`, as labels do.
pub(super) fn counts_from(first: i64, tokens: &[Token]) -> bool {
    !tokens.is_empty() && tokens.iter().zip(first..).all(|(token, n)| number(token) == Some(n))
}

/// Whether a row has enough cells for a grid, and is not a header that numbers the columns.
pub(super) fn is_row_of_cells(row: &Row) -> bool {
    if row.fields.len() < 16 {
        return false;
    }
    let tokens: Vec<_> = row.filled().map(|index| row.token(index)).collect();
    let cells = tokens.iter().filter(|token| token.is_cell()).count();
    let is_header = tokens.len() >= 16 && (0..2).any(|first| counts_from(first, &tokens));
    cells * 2 > tokens.len() && !is_header
}

/// A table's columns: one for each field, but one for each run of fields that make up a grid.
pub(super) fn columns(names: &[String], sample: &[Row], options: &ReadOptions) -> Vec<Column> {
    let holds_cells = |index: usize| {
        let is_cell = |row: &&Row| row.raw(index).len() <= 32 && row.token(index).is_cell();
        names.len() >= 16 && sample.iter().filter(is_cell).count() * 2 >= sample.len()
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
    sample: &[Row],
    options: &ReadOptions,
) -> Vec<Range<usize>> {
    if run.len() < 16 {
        return Vec::new();
    }
    let fits = |fields: Range<usize>| -> Vec<Range<usize>> {
        let is_wanted = |area: usize| options.size.is_none_or(|size| size * size == area);
        let area = AREAS.into_iter().find(|&area| [area, 2 * area].contains(&fields.len()));
        let area =
            area.filter(|&area| is_wanted(area) && (area > 16 || is_4x4(&fields, sample, options)));
        area.map_or(Vec::new(), |area| fields.step_by(area).map(|at| at..at + area).collect())
    };
    let mut by_name = Vec::new();
    let mut start = run.start;
    for alike in names[run.clone()].chunk_by(|one, next| pattern(one) == pattern(next)) {
        by_name.extend(fits(start..start + alike.len()));
        start += alike.len();
    }
    let values = |index: usize| sample.iter().map(move |row| row.token(index));
    let first: Vec<_> = values(run.start).collect();
    let is_index = first.len() > 1 && (0..2).any(|from| counts_from(from, &first));
    let is_margin = values(run.end - 1).all(|token| token == Token::Empty);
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

/// Sixteen fields are a 4x4 grid, or else a row of a 16x16.
fn is_4x4(fields: &Range<usize>, sample: &[Row], options: &ReadOptions) -> bool {
    let tokens = sample.iter().flat_map(|row| fields.clone().map(|index| row.token(index)));
    let (mut low, mut high) = (0, 0);
    for token in tokens {
        match (number(&token), token) {
            (Some(1..=4), _) => low += 1,
            (Some(5), _) if options.tokens.is_some() => {}
            (Some(5..), _) | (_, Token::Char('a'..='w' | 'A'..='W')) => high += 1,
            _ => {}
        }
    }
    options.size == Some(4) || high * 2 < low
}
