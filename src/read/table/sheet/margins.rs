//! Which rows and columns of a sheet are cells, and which are margins, gaps and labels.
//!
//! An empty row or column may be part of a grid or may lie beside it. Only their pattern says which.

use std::ops::Range;

use super::{Fill, SheetLine};
use crate::cells::{Token, commonest};
use crate::model::BoxShape;
use crate::read::table::cells::counts_from;

/// From the most to the least common.
const SIZES: [usize; 15] = [9, 16, 4, 25, 6, 12, 8, 10, 14, 15, 18, 20, 21, 22, 24];
const COMMON_SIZES: &[usize] = SIZES.split_at(7).0;
/// How many labels in a row show that they are labels.
const LABELS: usize = 4;

pub(super) struct Margins {
    /// For each line, whether it is a row of a grid.
    pub are_rows: Vec<bool>,
    /// The columns of each grid in a row of grids.
    pub columns: Vec<Range<usize>>,
    /// The number of fields in a line that is not ragged.
    width: usize,
    pub is_labelled: bool,
    /// Why the cells could lie in two places.
    pub doubt: Option<&'static str>,
}

impl Margins {
    /// `are_all` unless more lines follow. One of the lines must be filled.
    pub fn of(lines: &[SheetLine], stated_size: Option<usize>, are_all: bool) -> Self {
        let mut body: Vec<_> =
            (0..lines.len()).filter(|&at| lines[at].fill == Fill::Cells).collect();
        let width = commonest(&body.iter().map(|&at| lines[at].tokens.len()).collect::<Vec<_>>());
        let is_used =
            |body: &[usize], column: usize| body.iter().any(|&at| lines[at].is_filled(column));
        let (top, corner) = (body[0], (0..width).find(|&it| is_used(&body, it)).unwrap_or(0));
        // A grid's own row or column may count from 1. Labels do so on both sides of an empty
        // corner, or else leave a row or a column too many.
        let may_head = body.len() > 1 && is_header(lines, &body);
        let is_bare_corner =
            matches!(lines[top].tokens.get(corner), Some(Token::Empty | Token::Other(_)));
        let has_both = may_head && is_bare_corner && is_index(lines, &body[1..], corner);
        let span = (0..width).rfind(|&it| is_used(&body, it)).map_or(0, |last| last + 1 - corner);
        let has_index = has_both
            || !COMMON_SIZES.contains(&span)
                && is_index(lines, &body[usize::from(may_head)..], corner);
        let side = if has_index { span - 1 } else { span }.max(1);
        let heights =
            [body.len(), lines[top..].iter().filter(|it| it.fill != Fill::Nothing).count()];
        let is_square = !has_index && heights[1] == width && COMMON_SIZES.contains(&width);
        let is_spare = !is_square && heights.iter().any(|height| height % side == 1)
            || !are_all && counts_from(0, &lines[top].tokens);
        let has_header = has_both || may_head && is_spare;
        body.drain(..usize::from(has_header));

        let left = if has_index { corner + 1 } else { 0 };
        let used: Vec<_> = (left..width).filter(|&it| is_used(&body, it)).collect();
        let has_empty_cells = used.len() < LABELS
            || body.len() < 3
            || body
                .iter()
                .any(|&at| used.iter().any(|&it| lines[at].tokens.get(it) == Some(&Token::Empty)));
        let from = if has_header { top + 1 } else { 0 };
        let fill = |line: &SheetLine| {
            if line.fill == Fill::Blanks && !has_empty_cells { Fill::Nothing } else { line.fill }
        };
        let fills: Vec<_> = lines[from..].iter().map(fill).collect();
        let sizes =
            stated_size.into_iter().chain(SIZES.into_iter().filter(|_| stated_size.is_none()));
        let mut placings = sizes
            .filter_map(|size| Some((size, across(&used, left..width, size, has_empty_cells)?)));
        let fitting = placings
            .clone()
            .find_map(|(size, lefts)| Some((size, lefts, down(&fills, size, are_all)?)));
        let is_regular = fitting.is_some();
        let (size, mut lefts, rows) = fitting.unwrap_or_else(|| {
            let whole = (used.last().map_or(width, |last| last + 1) - left, vec![left]);
            let (size, lefts) = placings.next().unwrap_or(whole);
            (size, lefts, irregular(&fills, size))
        });
        let doubt = if lefts.is_empty() {
            lefts.push(used[0].min(width - size));
            Some(
                "an empty column at the edge leaves the grid's place in doubt; write its blanks as 0",
            )
        } else {
            let is_torn = !is_regular
                && fills.contains(&Fill::Blanks)
                && rows.iter().filter(|&&it| it).count() == size;
            is_torn.then_some("empty rows cut this grid unevenly; write its blanks as 0")
        };
        Self {
            are_rows: std::iter::repeat_n(false, from).chain(rows).collect(),
            columns: lefts.into_iter().map(|left| left..left + size).collect(),
            width,
            is_labelled: has_header || has_index,
            doubt,
        }
    }

    /// A ragged line gives its grid as many cells more or fewer as it has fields.
    pub fn cells_of(&self, line: &SheetLine, columns: &Range<usize>) -> Range<usize> {
        let length = line.tokens.len();
        let is_padded = length >= columns.end && self.width > columns.end;
        let end = if length == self.width
            || is_padded && !(columns.end..length).any(|it| line.is_filled(it))
        {
            columns.end
        } else {
            (columns.end + length).saturating_sub(self.width)
        };
        columns.start.min(end).min(length)..end.min(length)
    }
}

fn is_lettered(tokens: &[Token]) -> bool {
    let is_letter = |(token, letter): (&Token, char)| matches!(token, Token::Char(char) if char.eq_ignore_ascii_case(&letter));
    tokens.iter().zip('a'..).all(is_letter)
}

/// Whether the first row could be labels. `1` to `9` above finished rows is a row too many.
fn is_header(lines: &[SheetLine], filled: &[usize]) -> bool {
    let is_label = |token: &&Token| !matches!(token, Token::Empty | Token::Other(_));
    let labels: Vec<_> = lines[filled[0]].tokens.iter().filter(is_label).cloned().collect();
    let is_blank = |token: &Token| matches!(token, Token::Empty | Token::Char('0' | '.'));
    let has_blanks = filled.iter().any(|&at| lines[at].tokens.iter().any(is_blank));
    let could_be_digits = counts_from(1, &labels) || is_lettered(&labels) && labels.len() > 9;
    let is_sequence = could_be_digits || counts_from(0, &labels) || is_lettered(&labels);
    labels.len() >= LABELS && is_sequence && (has_blanks || !could_be_digits)
}

fn is_index(lines: &[SheetLine], body: &[usize], column: usize) -> bool {
    let label = |&at: &usize| lines[at].tokens.get(column).cloned().unwrap_or(Token::Empty);
    let labels: Vec<_> = body.iter().take(LABELS).map(label).collect();
    let are_words = labels.iter().all(|label| matches!(label, Token::Other(_)));
    labels.len() == LABELS
        && (are_words || is_lettered(&labels) || (0..2).any(|it| counts_from(it, &labels)))
}

/// The first column of each grid in a row of grids; none, if a grid could lie in two places.
fn across(
    used: &[usize],
    room: Range<usize>,
    size: usize,
    has_empty_cells: bool,
) -> Option<Vec<usize>> {
    let (first, end) = (*used.first()?, used.last()? + 1);
    if end - first > size {
        let runs: Vec<_> = used.chunk_by(|one, next| one + 1 == *next).collect();
        return runs
            .iter()
            .all(|run| run.len() == size)
            .then(|| runs.iter().map(|run| run[0]).collect());
    } else if !has_empty_cells && end - first < size {
        return None;
    }
    let (least, most) =
        (end.saturating_sub(size).max(room.start), first.min(room.end.checked_sub(size)?));
    (least <= most).then(|| if least == most { vec![least] } else { Vec::new() })
}

/// Which lines are rows, by the first pattern of empty rows that leaves only whole grids.
fn down(fills: &[Fill], size: usize, are_all: bool) -> Option<Vec<bool>> {
    let each = |is_row: &dyn Fn(usize, Fill) -> bool| {
        fills.iter().enumerate().map(|(at, &it)| is_row(at, it)).collect()
    };
    let (mut from_filled, mut left) = (Vec::new(), 0_usize);
    for &fill in fills {
        left = if left == 0 && fill == Fill::Cells { size } else { left };
        from_filled.push(left > 0);
        left = left.saturating_sub(1);
    }
    let is_closed = |at: usize| {
        !from_filled[at] || from_filled.get(at + 1) == Some(&true) || fills[at] == Fill::Cells
    };
    let has_gaps = from_filled.windows(2).any(|pair| pair == [true, false]);
    let patterns: [Option<Vec<bool>>; 4] = [
        // No empty row is part of a grid.
        (are_all || has_gaps).then(|| each(&|_, fill| fill == Fill::Cells)),
        // Each grid has givens in its first and last rows.
        ((0..fills.len()).all(is_closed) && (are_all || has_gaps)).then(|| from_filled.clone()),
        // One empty row follows each of several grids.
        (fills.len() > 2 * size).then(|| each(&|at, _| at % (size + 1) < size)),
        Some(each(&|_, fill| fill != Fill::Nothing)),
    ];
    patterns.into_iter().flatten().find(|rows| is_regular(rows, fills, size, are_all))
}

/// Whether gaps fall only after every band or every grid, or nowhere.
fn is_regular(rows: &[bool], fills: &[Fill], size: usize, are_all: bool) -> bool {
    let is_possible =
        |(&is_row, &fill): (&bool, &Fill)| fill != if is_row { Fill::Nothing } else { Fill::Cells };
    let mut runs: Vec<_> =
        rows.chunk_by(|one, next| one == next).filter(|run| run[0]).map(<[_]>::len).collect();
    let (height, is_unbroken) = (runs.iter().sum::<usize>(), runs.len() == 1);
    runs.pop_if(|_| !are_all);
    let band = BoxShape::usual(size).map_or([1; 2], |it| [it.rows, it.columns]);
    let is_even = [size, band[0], band[1], 1].iter().any(|each| runs.iter().all(|run| run == each));
    rows.iter().zip(fills).all(is_possible)
        && (!are_all || height.is_multiple_of(size))
        && (is_even || is_unbroken || are_all && height == size)
}

/// Which lines are rows where some grid is damaged. Empty fields are gaps only if nothing else is.
fn irregular(fills: &[Fill], size: usize) -> Vec<bool> {
    let blanks = fills.iter().filter(|&&fill| fill == Fill::Blanks).count();
    let are_rows = fills.iter().rev().skip(1).any(|&it| it == Fill::Nothing)
        || (blanks + 1) * 2 * size < fills.len();
    fills.iter().map(|&fill| fill == Fill::Cells || are_rows && fill == Fill::Blanks).collect()
}
