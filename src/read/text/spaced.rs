//! Grids whose blanks are spaces, so that only its position tells which cell a digit is in.

use super::find::Spot;
use super::row::Row;
use crate::cells::{Token, commonest};

pub(super) type SpacedRows = Vec<Vec<Spot>>;

fn empty_at(offset: usize) -> Spot {
    Spot { token: Token::Empty, span: offset..offset }
}

/// A row's digits with their columns.
fn placed(row: &Row) -> Vec<(&Spot, usize)> {
    if row.spread.is_empty() {
        row.spots.iter().zip(row.columns.iter().copied()).collect()
    } else {
        row.spread.iter().map(|(spot, column)| (spot, *column)).collect()
    }
}

/// How many bars come before a column.
fn segment(row: &Row, column: usize) -> usize {
    row.bars.partition_point(|&(bar, _)| bar < column)
}

/// Whether a row could have a bar or separator between every two cells.
pub(super) fn has_slots(row: &Row) -> bool {
    row.bars.len() >= 3
        && row.columns.windows(2).all(|pair| segment(row, pair[0]) != segment(row, pair[1]))
}

/// The cells of a table with a bar or separator between every two.
pub(super) fn by_slots(rows: &[Row]) -> Option<SpacedRows> {
    if !rows.iter().all(has_slots) {
        return None;
    }
    let slots = |row: &Row| {
        let first = empty_at(row.extent.start.min(row.bars[0].1));
        let others = row.bars.iter().map(|&(_, offset)| offset).skip(1).chain([row.extent.end]);
        let mut slots: Vec<Spot> = [first].into_iter().chain(others.map(empty_at)).collect();
        for (spot, &column) in row.spots.iter().zip(&row.columns) {
            slots[segment(row, column)] = spot.clone();
        }
        slots
    };
    let mut table: SpacedRows = rows.iter().map(slots).collect();
    let is_empty = |spot: Option<&Spot>| spot.is_some_and(|spot| spot.token == Token::Empty);
    let has_fields = rows[0].has_fields;
    let is_too_wide = commonest(&table.iter().map(Vec::len).collect::<Vec<_>>()) > rows.len();
    let mostly = |count: usize| count + 1 >= rows.len();
    if !has_fields && table.iter().all(|row| is_empty(row.first())) {
        table.iter_mut().for_each(|row| drop(row.remove(0)));
    }
    if (is_too_wide || !has_fields)
        && mostly(table.iter().filter(|row| is_empty(row.last())).count())
    {
        let is_framed = is_too_wide || table.iter().all(|row| is_empty(row.last()));
        for row in table.iter_mut().filter(|row| is_framed && is_empty(row.last())) {
            row.pop();
        }
    }
    Some(table).filter(|table| table.iter().any(|row| row.len() >= 4))
}

/// The cells of a grid with bars between its boxes, and the width of a box.
pub(super) fn by_boxes(rows: &[Row]) -> Option<(SpacedRows, usize)> {
    let bars: Vec<usize> = rows.first()?.bars.iter().map(|&(column, _)| column).collect();
    let lines_up = |row: &Row| row.bars.iter().map(|&(column, _)| column).eq(bars.iter().copied());
    if bars.is_empty() || !rows.iter().all(lines_up) {
        return None;
    }
    let size = rows.len();
    [true, false].into_iter().find_map(|is_framed| {
        let boxes = if is_framed { bars.len() - 1 } else { bars.len() + 1 };
        let across = size
            .checked_div(boxes)
            .filter(|&across| boxes > 1 && across > 1 && across * boxes == size)?;
        let mut widths =
            (1..=4).flat_map(|pitch| [pitch * across + 1, pitch * across, pitch * across - 1]);
        widths.find_map(|width| {
            let fits = |pair: &[usize]| pair[1] - pair[0] - 1 == width;
            let is_possible = width == across || width >= 2 * across - 1;
            if !is_possible || !bars.windows(2).all(fits) {
                return None;
            }
            let cell = |row: &Row, column: usize| {
                let segment = segment(row, column);
                let offset = match segment.checked_sub(1) {
                    Some(bar) => column - bars[bar] - 1,
                    None => (column + width).checked_sub(bars[0])?,
                };
                let index = segment.checked_sub(usize::from(is_framed))?;
                // At two columns a cell, padding fixes which of the two holds the digit.
                let is_in_step = width.abs_diff(2 * across) != 1
                    || width == across
                    || offset % 2 == usize::from(width > 2 * across);
                (offset < width && is_in_step)
                    .then(|| index * across + (2 * offset + 1) * across / (2 * width))
            };
            Some((fill(rows, size, width < 3 * across, cell)?, across))
        })
    })
}

/// The cells of a grid with no bars. An empty line inside it is an empty row.
pub(super) fn by_columns(rows: &[Row], size: usize) -> Option<SpacedRows> {
    let mut columns: Vec<usize> = rows.iter().flat_map(placed).map(|(_, column)| column).collect();
    columns.sort_unstable();
    columns.dedup();
    let (&first, &last) = (columns.first()?, columns.last()?);
    let pitch = columns.windows(2).map(|pair| pair[1] - pair[0]).min()?;
    let is_even = columns.iter().all(|column| (column - first).is_multiple_of(pitch));
    // An empty column at an edge is told by the indentation, if there is none besides.
    let origin = match (last - first) / pitch + 1 {
        _ if columns.len() == size => None,
        used if !is_even || used > size || columns.len() + 3 < size => return None,
        used if used == size => Some(first),
        _ if last / pitch < size => Some(first % pitch),
        _ => return None,
    };
    let cell = |_: &Row, column: usize| match origin {
        Some(origin) => Some((column - origin) / pitch),
        None => columns.binary_search(&column).ok(),
    };
    let filled = fill(rows, size, false, cell)?;
    // Rows that are merely short have lost cells; spaces are blanks only if some lie inside.
    let has_hole = |row: &Vec<Spot>| {
        row.windows(2).any(|pair| pair[0].token == Token::Empty && pair[1].token != Token::Empty)
    };
    if !filled.iter().any(has_hole) {
        return None;
    }
    let band = size.isqrt();
    let is_banded = rows.len() == size
        && rows.iter().enumerate().all(|(index, row)| index % band == 0 || row.gap.empties == 0);
    let mut table = SpacedRows::new();
    for (index, (row, cells)) in rows.iter().zip(filled).enumerate() {
        let empty_rows = if index == 0 || is_banded { 0 } else { row.gap.empties.into() };
        table.extend(vec![vec![empty_at(row.extent.start); size]; empty_rows]);
        table.push(cells);
    }
    Some(table)
}

/// Puts each digit in its cell. If `is_strict`, a cell's digits must all be in one column.
fn fill(
    rows: &[Row],
    size: usize,
    is_strict: bool,
    cell: impl Fn(&Row, usize) -> Option<usize>,
) -> Option<SpacedRows> {
    let mut columns = vec![None; size];
    let fill_row = |row: &Row| {
        let mut cells: Vec<Spot> = Vec::with_capacity(size);
        for (spot, column) in placed(row) {
            let index = cell(row, column).filter(|index| (cells.len()..size).contains(index))?;
            if is_strict && *columns[index].get_or_insert(column) != column {
                return None;
            }
            cells.resize(index, empty_at(spot.span.start));
            cells.push(spot.clone());
        }
        cells.resize(size, empty_at(row.extent.end));
        Some(cells)
    };
    rows.iter().map(fill_row).collect()
}
