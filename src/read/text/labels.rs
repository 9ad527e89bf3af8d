//! Column headings, row labels and titles, which look like cells and are not.

use super::find::Spot;
use super::row::{Row, has_holes, usual};
use crate::cells::{Token, commonest};

/// Whether tokens count up: `1 2 3`, `0 1 2` or `A B C`. Some skip `I`, and go from `9` to `A`.
fn counts_up<'a>(tokens: impl Iterator<Item = &'a Token>) -> bool {
    let value = |token: &Token| match *token {
        Token::Char(char) => char.to_digit(36).map(i64::from),
        Token::Number(number) => Some(number),
        _ => None,
    };
    let Some(values) = tokens.map(value).collect::<Option<Vec<_>>>() else { return false };
    let follows = |pair: &[i64]| pair[1] == pair[0] + 1 || pair == [17, 19];
    values.len() >= 3 && matches!(values[0], 0 | 1 | 10) && values.windows(2).all(follows)
}

fn is_letter(token: &Token) -> bool {
    matches!(token, Token::Char(char) if char.is_ascii_alphabetic())
}

/// Whether a row could head the columns, perhaps after a mark in the corner.
pub(super) fn is_heading(row: &Row) -> bool {
    heading_width(row).is_some()
}

fn heading_width(row: &Row) -> Option<usize> {
    let has_corner = |token: &Token| !matches!(token, Token::Char('0'..='9') | Token::Number(_));
    let skip = |corner: usize| counts_up(row.tokens().skip(corner)).then(|| row.width() - corner);
    skip(0).or_else(|| skip(1).filter(|_| row.tokens().next().is_some_and(has_corner)))
}

/// The rows without the title, headings or trailer that were taken for their first or last.
pub(super) fn without_edge_rows(mut rows: &[Row]) -> &[Row] {
    while let [first, rest @ ..] = rows
        && is_outside(first, rest, rest.first())
    {
        rows = rest;
    }
    while let [rest @ .., last] = rows
        && is_outside(last, rest, Some(last))
    {
        rows = rest;
    }
    rows
}

/// `later` is whichever of `edge` and its neighbour holds the gap between them.
fn is_outside(edge: &Row, others: &[Row], later: Option<&Row>) -> bool {
    if others.len() < 3 || edge.is_list() {
        return false;
    }
    let is_set_apart = later.is_some_and(|row| row.gap.rules > 0 || row.gap.empties > 0);
    // Markdown needs a heading row, which people leave empty.
    let is_filler = edge.width() == 0 || edge.only_mark().is_some();
    let is_empty_heading =
        is_filler && is_set_apart && others.len() >= 4 && others.len() + 1 == edge.bars.len();
    is_empty_heading || heads_columns(edge, others, is_set_apart) || is_title(edge, others)
}

/// A grid's first row may well be `1 2 3`, so a heading must differ from the rows in some way.
fn heads_columns(edge: &Row, others: &[Row], is_set_apart: bool) -> bool {
    let Some(columns) = heading_width(edge) else { return false };
    let width = usual(others, Row::width);
    let is_lettered = columns <= 9
        && edge.tokens().all(is_letter)
        && !others.iter().all(|row| row.tokens().skip(1).any(is_letter));
    let lacks_bars = edge.bars.is_empty() && usual(others, |row| row.bars.len()) > 0;
    let lacks_label = (edge.width() + 1..=columns + 2).contains(&width) && has_labels(others);
    let is_spare = others.len() == columns && (is_set_apart || edge.width() != width);
    is_lettered || lacks_bars || lacks_label || is_spare
}

/// A number, a date or a hash, which is not written as the rows are.
fn is_title(edge: &Row, others: &[Row]) -> bool {
    let is_word = edge.is_one_word && edge.bars.is_empty();
    if !is_word && !edge.has_trailer {
        return false;
    }
    if is_word && others.iter().all(|row| !row.bars.is_empty()) {
        return edge.width() != others.len() + 1;
    }
    let width = usual(others, Row::width);
    let is_far = is_word && edge.width().abs_diff(width) > 2 && !edge.has_run_of_blanks();
    let has_words = edge.has_trailer && others.iter().all(|row| !row.has_trailer);
    let is_date = is_word && width == 9 && (edge.is_date || is_date(edge));
    let is_odd = is_word
        && others.iter().all(|row| !row.is_one_word)
        && (edge.is_date || edge.width() != width);
    (is_odd || others.len() == width && (is_far || has_words || is_date)) && !has_holes(others)
}

/// Whether a row between two others is a number that titles a grid, such as `1002`.
pub(super) fn is_number_between(before: &Row, row: &Row, after: &Row) -> bool {
    let is_number = row.is_one_word
        && row.bars.is_empty()
        && row.tokens().all(|token| matches!(token, Token::Char('0'..='9')));
    let is_apart = row.width().abs_diff(after.width()) > 2 || !after.is_one_word || is_date(row);
    let is_spaced_out = |row: &Row| !row.has_written_blanks() && row.width() < 9;
    is_number
        && is_apart
        && row.width() != after.width()
        && before.width() == after.width()
        && !is_spaced_out(before)
        && !is_spaced_out(after)
}

/// `20240131`
fn is_date(row: &Row) -> bool {
    let digits: String = row.tokens().map(Token::to_string).collect();
    digits.parse::<u32>().is_ok_and(|date| {
        (1990..2100).contains(&(date / 10_000)) && (1..=12).contains(&(date / 100 % 100))
    })
}

fn has_labels(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.width() > 0) && counts_up(rows.iter().map(|row| &row.spots[0].token))
}

/// Removes labels that stand outside a drawing's bars.
pub(super) fn remove_outside_bars(rows: &mut [Row]) {
    let is_drawn = |row: &Row| !row.has_fields && !row.bars.is_empty() && row.width() > 0;
    if !rows.iter().all(is_drawn) {
        return;
    }
    let before = |row: &Row| row.columns.partition_point(|&column| column < row.bars[0].0);
    let after = |row: &Row| {
        row.width() - row.columns.partition_point(|&column| column < row.bars[row.bars.len() - 1].0)
    };
    // Where every cell has bars and there is no frame, the outer columns are cells.
    let is_unframed = rows[0].bars.len() + 1 == rows.len() && rows.iter().any(|row| after(row) > 0);
    if is_unframed {
        return;
    }
    if rows.iter().all(|row| before(row) == 1) && has_labels(rows) {
        for row in rows.iter_mut() {
            row.spots.remove(0);
            row.columns.remove(0);
            row.spread.drain(..row.spread.len().min(1));
        }
    }
    let last_tokens = rows.iter().filter_map(|row| row.tokens().last());
    if rows.iter().all(|row| after(row) == 1) && counts_up(last_tokens) {
        for row in rows {
            row.spots.pop();
            row.columns.pop();
            row.spread.pop();
        }
    }
}

/// Removes a first or last column of labels or bullets from a table too wide to be a grid.
pub(super) fn remove_columns(table: &mut [Vec<Spot>]) {
    remove_walls(table);
    for is_first in [true, false] {
        let width = commonest(&table.iter().map(Vec::len).collect::<Vec<_>>());
        let index = |row: &Vec<Spot>| if is_first { 0 } else { row.len() - 1 };
        if table.len() < 3 || table.iter().any(Vec::is_empty) {
            return;
        }
        let column = || table.iter().map(|row| &row[index(row)].token);
        let is_all = |wanted: Token| column().all(|token| *token == wanted);
        let is_bullets =
            is_first && (is_all('*'.into()) || is_all('-'.into()) || is_all(Token::Empty));
        let is_lettered = column().all(is_letter)
            && table.len() <= 9
            && !table
                .iter()
                .all(|row| row.iter().filter(|spot| is_letter(&spot.token)).count() > 2);
        let is_too_wide = width > table.len() && !matches!(width, 4 | 9 | 16 | 25);
        if counts_up(column()) && (is_too_wide || is_lettered) || is_bullets && is_too_wide {
            for row in table.iter_mut() {
                row.remove(index(row));
            }
        }
    }
}

/// Removes columns of `+`, `*` or nothing that stand between boxes, if a square remains.
fn remove_walls(table: &mut [Vec<Spot>]) {
    let width = table.first().map_or(0, Vec::len);
    if width < table.len() + 2 || table.len() < 9 || table.iter().any(|row| row.len() != width) {
        return;
    }
    let is_wall = |&column: &usize| {
        let mark = &table[0][column].token;
        matches!(mark, Token::Empty | Token::Char('+' | '*'))
            && table.iter().all(|row| row[column].token == *mark)
    };
    let walls: Vec<usize> = (0..width).rev().filter(is_wall).collect();
    if width - walls.len() == table.len() {
        for row in table {
            walls.iter().for_each(|&column| drop(row.remove(column)));
        }
    }
}
