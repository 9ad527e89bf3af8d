//! Noticing a table that may keep each grid in several records: one for each row, or for each cell.
//!
//! Such a table has no order that can be relied on, so it is not read. But it must not be skipped.

use std::ops::Range;

const SIDE: usize = 9;
/// The fewest givens of a proper 9x9.
const FEWEST_GIVENS: usize = 17;
/// Of ten records, so many must look like a row. Random digits hardly ever do.
const SOUND_IN_TEN: usize = 8;

/// `sample` is the first records of the table, as text.
pub(super) fn may_lie_in(names: &[String], sample: &[Vec<String>]) -> bool {
    let singly = (0..names.len()).map(|at| at..at + 1);
    let side_by_side = (SIDE..=names.len()).map(|end| end - SIDE..end);
    singly.chain(side_by_side).any(|columns| holds_rows(sample, columns))
        || holds_cells(names, sample)
}

/// `table` names it: "table `levels`".
pub(super) fn why(table: &str) -> String {
    format!(
        "{table} may hold grids with a record for each row or cell, and was not read; \
         export it with a grid in each record"
    )
}

fn holds_rows(sample: &[Vec<String>], columns: Range<usize>) -> bool {
    let rows = sample.iter().filter_map(|record| givens(&record[columns.clone()]));
    let sound: Vec<u16> = rows.collect();
    let digits = sound.iter().fold(0, |all, row| all | row);
    sound.len() >= SIDE
        && sound.len() * 10 >= sample.len() * SOUND_IN_TEN
        && digits.count_ones() as usize >= SIDE - 1
        && sound.iter().map(|row| row.count_ones() as usize).sum::<usize>() >= FEWEST_GIVENS
        && sound.iter().any(|row| row.count_ones() > 2)
}

/// The digits of a row, as bits, if the fields are nine cells in which none repeats.
fn givens(fields: &[String]) -> Option<u16> {
    let is_separator = |byte: &u8| b" ,|[]".contains(byte);
    let cells: Vec<u8> = match fields {
        [row] => row.bytes().filter(|byte| !is_separator(byte)).take(SIDE + 1).collect(),
        _ => fields.iter().map(|field| only_cell(field)).collect::<Option<_>>()?,
    };
    let add = |seen: u16, cell: &u8| match cell {
        b'1'..=b'9' => Some(1 << (cell - b'1')).filter(|bit| seen & bit == 0).map(|bit| seen | bit),
        b'0' | b'.' | b'-' | b'_' => Some(seen),
        _ => None,
    };
    cells.iter().try_fold(0, add).filter(|_| cells.len() == SIDE)
}

fn only_cell(field: &str) -> Option<u8> {
    match field.as_bytes() {
        [] => Some(b'0'),
        [cell] | [cell, b'.', b'0'] => Some(*cell),
        _ => None,
    }
}

/// Whether there are columns for a row, a column and a digit, which all stay within a grid.
fn holds_cells(names: &[String], sample: &[Vec<String>]) -> bool {
    let is_small = |at: &usize| {
        let cells: Option<Vec<u8>> = sample.iter().map(|record| only_cell(&record[*at])).collect();
        cells.is_some_and(|cells| cells.iter().any(|cell| matches!(cell, b'7'..=b'9')))
    };
    let small: Vec<String> =
        (0..names.len()).filter(is_small).map(|at| names[at].to_lowercase()).collect();
    let has = |word: &str, letters: [&str; 2]| {
        small.iter().any(|name| name.contains(word) || letters.contains(&name.as_str()))
    };
    sample.len() >= FEWEST_GIVENS
        && small.len() >= 3
        && has("row", ["r", "y"])
        && has("col", ["c", "x"])
}
