//! Where the grids lie among rows of cells, given margins, labels and empty rows.
//!
//! An empty row or column may be part of a grid or may lie beside it. Each way of reading them is
//! tried in turn, and rows that fit none are handed on as they are, to be named as malformed.

use std::ops::Range;

use super::Line;
use crate::cells::{Token, commonest};
use crate::model::BoxShape;
use crate::read::table::cells::counts_from;

/// From the most to the least common.
const SIZES: [usize; 15] = [9, 16, 4, 25, 6, 12, 8, 10, 14, 15, 18, 20, 21, 22, 24];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Filled,
    /// Empty fields, which may be a row with no givens.
    Hollow,
    /// An empty line, which is never a row.
    Gap,
}

pub(super) struct Block {
    pub rows: Vec<usize>,
    pub columns: Range<usize>,
    /// The number of fields in a line that is not ragged.
    width: usize,
    pub doubt: Option<&'static str>,
}

impl Block {
    /// A ragged line gives the block as many cells more or fewer as it has fields.
    pub fn columns_of(&self, line: &Line) -> Range<usize> {
        let length = line.tokens.len();
        let is_empty_from =
            |at: usize| line.tokens[at..].iter().all(|token| *token == Token::Empty);
        let is_padded = length >= self.columns.end && self.width > self.columns.end;
        let end = if length == self.width || (is_padded && is_empty_from(self.columns.end)) {
            self.columns.end
        } else {
            (self.columns.end + length).saturating_sub(self.width)
        };
        self.columns.start.min(end).min(length)..end.min(length)
    }
}

#[derive(Default)]
pub(super) struct Fitted {
    pub blocks: Vec<Block>,
    /// How many of the lines are dealt with.
    pub used: usize,
    pub is_labelled: bool,
}

pub(super) fn blocks(lines: &[Line], stated_size: Option<usize>, complete: bool) -> Fitted {
    let filled: Vec<_> = (0..lines.len()).filter(|&at| lines[at].kind == Kind::Filled).collect();
    let Some(&top) = filled.first() else {
        return Fitted { used: lines.len(), ..Fitted::default() };
    };
    let width = commonest(&filled.iter().map(|&at| lines[at].tokens.len()).collect::<Vec<_>>());
    let sizes =
        || stated_size.into_iter().chain(SIZES.into_iter().filter(move |_| stated_size.is_none()));
    let has_header = is_header(lines, &filled);
    // A grid's own row or column may count from 1, so labels are a last resort, unless they come
    // on both sides of an empty corner.
    let corner = lines[filled[filled.len() - 1]]
        .tokens
        .iter()
        .position(|token| *token != Token::Empty)
        .unwrap_or(0);
    let is_bare_corner =
        matches!(lines[top].tokens.get(corner), Some(Token::Empty | Token::Other(_)));
    let has_both = has_header && is_bare_corner && is_index(lines, &filled[1..], corner);
    let labellings = [(has_both, has_both), (true, false), (true, true), (false, true)];
    for (header, index) in labellings {
        let body = &filled[usize::from(header)..];
        if (header && !has_header) || body.is_empty() {
            continue;
        }
        let is_used = |&column: &usize| {
            body.iter().any(|&at| lines[at].tokens.get(column).is_some_and(|t| *t != Token::Empty))
        };
        let mut used: Vec<_> = (0..width).filter(is_used).collect();
        if index && !(used.len() > 1 && is_index(lines, body, used[0])) {
            continue;
        }
        let left = if index { used.remove(0) + 1 } else { 0 };
        let from = if header { top + 1 } else { 0 };
        let hollow = if has_empty_cells(lines, body, &used) { Kind::Hollow } else { Kind::Gap };
        let kinds: Vec<_> = lines[from..]
            .iter()
            .map(|line| if line.kind == Kind::Hollow { hollow } else { line.kind })
            .collect();
        for size in sizes() {
            let Some(lefts) = across(&used, left..width, size, hollow) else { continue };
            let left = lefts.first().copied().unwrap_or(used[0].min(width - size));
            let clashes = |rows: &[usize]| {
                clashes(rows.iter().map(|at| &lines[from + at]), left..left + size)
            };
            let Some((tops, taken)) = down(&kinds, size, complete, &clashes) else { continue };
            let doubt = lefts.is_empty().then_some(
                "an empty column at the edge leaves the grid's place in doubt; write its blanks as 0",
            );
            let lefts = if lefts.is_empty() { vec![left] } else { lefts };
            let block = |rows: &Vec<usize>, left: usize| {
                let rows = rows.iter().map(|at| from + at).collect();
                Block { rows, columns: left..left + size, width, doubt }
            };
            let blocks = tops.iter().flat_map(|rows| lefts.iter().map(|&left| block(rows, left)));
            return Fitted {
                blocks: blocks.collect(),
                used: from + taken,
                is_labelled: header || index,
            };
        }
    }
    misfits(lines, width, stated_size, complete)
}

/// Whether blanks are written as empty fields. If not, no hollow row is part of a grid.
fn has_empty_cells(lines: &[Line], body: &[usize], used: &[usize]) -> bool {
    let is_empty = |at: usize, column: usize| lines[at].tokens.get(column) == Some(&Token::Empty);
    used.len() < 4 || body.len() < 3 || body.iter().any(|&at| used.iter().any(|&c| is_empty(at, c)))
}

fn is_lettered(tokens: &[Token]) -> bool {
    let is_letter = |(token, letter): (&Token, char)| matches!(token, Token::Char(char) if char.eq_ignore_ascii_case(&letter));
    tokens.iter().zip('a'..).all(is_letter)
}

/// Whether the first row could be labels. `1` to `9` above finished rows is a row too many.
fn is_header(lines: &[Line], filled: &[usize]) -> bool {
    let tokens = &lines[filled[0]].tokens;
    let is_label = |token: &&Token| !matches!(token, Token::Empty | Token::Other(_));
    let labels: Vec<_> = tokens.iter().filter(is_label).cloned().collect();
    let is_blank = |token: &Token| matches!(token, Token::Empty | Token::Char('0' | '.'));
    let has_blanks = filled.iter().any(|&at| lines[at].tokens.iter().any(is_blank));
    let could_be_digits = counts_from(1, &labels) || (is_lettered(&labels) && labels.len() > 9);
    let is_sequence = could_be_digits || counts_from(0, &labels) || is_lettered(&labels);
    labels.len() >= 4 && is_sequence && (has_blanks || !could_be_digits)
}

fn is_index(lines: &[Line], body: &[usize], column: usize) -> bool {
    let label = |&at: &usize| lines[at].tokens.get(column).cloned().unwrap_or(Token::Empty);
    let labels: Vec<_> = body.iter().take(4).map(label).collect();
    let are_words = labels.iter().all(|label| matches!(label, Token::Other(_)));
    labels.len() == 4
        && (are_words || is_lettered(&labels) || (0..2).any(|n| counts_from(n, &labels)))
}

/// The first column of each grid in a row of grids; none, if a grid could lie in two places.
fn across(used: &[usize], room: Range<usize>, size: usize, hollow: Kind) -> Option<Vec<usize>> {
    let (first, end) = (*used.first()?, used.last()? + 1);
    if end - first > size {
        let runs: Vec<_> = used.chunk_by(|one, next| one + 1 == *next).collect();
        let are_grids = runs.iter().all(|run| run.len() == size);
        return are_grids.then(|| runs.iter().map(|run| run[0]).collect());
    }
    let blanks_are_written = hollow == Kind::Gap;
    if blanks_are_written && end - first < size {
        return None;
    }
    let (least, most) =
        (end.saturating_sub(size).max(room.start), first.min(room.end.checked_sub(size)?));
    (least <= most).then(|| if least == most { vec![least] } else { Vec::new() })
}

type Tiles = Vec<Vec<usize>>;
/// One way to cut lines into grids of a size.
type Reading = fn(&[Kind], usize) -> Option<Tiles>;

/// How many digits repeat in the columns and boxes of some rows.
fn clashes<'a>(rows: impl Iterator<Item = &'a Line<'a>>, columns: Range<usize>) -> usize {
    let shape = BoxShape::usual(columns.len()).unwrap_or(BoxShape { rows: 1, columns: 1 });
    let (mut seen, mut count) = ([[0_u64; 32]; 2], 0);
    for (row, line) in rows.take(columns.len()).enumerate() {
        for (column, token) in
            line.tokens.iter().skip(columns.start).take(columns.len().min(32)).enumerate()
        {
            let Some(digit @ 1..64) = token.number() else { continue };
            let units = [column, row / shape.rows * shape.rows + column / shape.columns];
            for (seen, unit) in seen.iter_mut().zip(units) {
                count += (seen[unit % 32] >> digit & 1) as usize;
                seen[unit % 32] |= 1 << digit;
            }
        }
    }
    count
}

/// Counts the clashes in a grid of these rows.
type Clashes<'a> = &'a dyn Fn(&[usize]) -> usize;

/// The rows of each grid, and how many lines that accounts for. Of several ways to cut the lines
/// into whole grids, one that is out of step shows by its many clashes.
fn down(kinds: &[Kind], size: usize, complete: bool, clashes: Clashes) -> Option<(Tiles, usize)> {
    let readings: [Reading; 4] = [between_empty_rows, by_outer_rows, one_row_apart, end_to_end];
    let shortest = if complete { kinds.len() } else { kinds.len().saturating_sub(3 * size) };
    let longest = if complete { kinds.len() } else { kinds.len().saturating_sub(size) };
    let tilings = readings.into_iter().filter_map(|reading| {
        (shortest..=longest).rev().find_map(|taken| Some((reading(&kinds[..taken], size)?, taken)))
    });
    let is_out_of_step = |rows: &&Vec<usize>| clashes(rows) > size / 2;
    let (tiles, taken) =
        tilings.min_by_key(|(tiles, _)| tiles.iter().filter(is_out_of_step).count())?;
    let has_slipped = !complete
        && tiles.first().is_some_and(|rows| !is_out_of_step(&rows))
        && tiles.iter().rev().take(3).all(|rows| is_out_of_step(&rows));
    (!has_slipped).then_some((tiles, taken))
}

/// Cuts rows with nothing between them, which are too few or too many, where the fewest clash.
fn in_step(rows: &[usize], size: usize, complete: bool, clashes: Clashes) -> Tiles {
    let cut = |odd: usize, length: usize| {
        let (before, rest) = rows.split_at(odd * size);
        let (own, after) = rest.split_at(length.min(rest.len()));
        before.chunks(size).chain([own]).chain(after.chunks(size))
    };
    let spare = rows.len() % size;
    let lengths = if complete {
        vec![if spare * 2 < size { size + spare } else { spare }]
    } else {
        (1..2 * size).collect()
    };
    let cost = |&(odd, length): &(usize, usize)| -> usize {
        cut(odd, length).filter(|rows| rows.len() == size).map(clashes).sum()
    };
    // The odd grid is near the first that clashes.
    let first =
        rows.chunks(size).position(|rows| clashes(rows) > size / 2).unwrap_or(rows.len() / size);
    let places = first.saturating_sub(2)..=(first + 1).min(rows.len().saturating_sub(1) / size);
    let choices = places.flat_map(|odd| lengths.iter().map(move |&length| (odd, length)));
    let (odd, length) = choices.min_by_key(cost).unwrap_or((0, size));
    cut(odd, length).filter(|rows| !rows.is_empty()).map(<[usize]>::to_vec).collect()
}

/// Cuts rows into grids, if whatever is left out between them falls between bands. A lone grid
/// may have empty rows anywhere.
fn tiles(rows: Vec<usize>, size: usize) -> Option<Tiles> {
    let is_whole = |rows: &[usize]| rows.len() == size && is_in_bands(rows);
    (rows.len() == size || rows.chunks(size).all(is_whole))
        .then(|| rows.chunks(size).map(<[usize]>::to_vec).collect())
}

/// Whether one grid's rows come together, band by band, or one by one.
fn is_in_bands(rows: &[usize]) -> bool {
    let band = BoxShape::usual(rows.len()).unwrap_or(BoxShape { rows: 1, columns: 1 });
    let are_all =
        |height: usize| rows.chunk_by(|one, next| one + 1 == *next).all(|run| run.len() == height);
    [rows.len(), band.rows, band.columns, 1].into_iter().any(are_all)
}

fn positions(kinds: &[Kind], test: impl Fn(Kind) -> bool) -> Vec<usize> {
    (0..kinds.len()).filter(|&at| test(kinds[at])).collect()
}

/// No empty row is part of a grid.
fn between_empty_rows(kinds: &[Kind], size: usize) -> Option<Tiles> {
    tiles(positions(kinds, |kind| kind == Kind::Filled), size)
}

/// Each grid has givens in its first and last rows, and an empty row after it.
fn by_outer_rows(kinds: &[Kind], size: usize) -> Option<Tiles> {
    let (mut tiles, mut from) = (Vec::new(), 0);
    while let Some(skipped) = kinds[from..].iter().position(|&kind| kind == Kind::Filled) {
        let rows = from + skipped..from + skipped + size;
        let is_closed = kinds.get(rows.end - 1) == Some(&Kind::Filled)
            && kinds.get(rows.end) != Some(&Kind::Filled);
        if !is_closed || kinds[rows.clone()].contains(&Kind::Gap) {
            return None;
        }
        from = rows.end;
        tiles.push(rows.collect());
    }
    Some(tiles)
}

/// Several grids, with one empty row after each.
fn one_row_apart(kinds: &[Kind], size: usize) -> Option<Tiles> {
    let is_apart = |period: &[Kind]| {
        period.len() >= size
            && !period[..size].contains(&Kind::Gap)
            && period.get(size) != Some(&Kind::Filled)
    };
    let fits = kinds.len() > 2 * size && kinds.chunks(size + 1).all(is_apart);
    let rows = |top: usize| (top..top + size).collect();
    fits.then(|| (0..kinds.len()).step_by(size + 1).map(rows).collect())
}

/// Every hollow row is part of a grid.
fn end_to_end(kinds: &[Kind], size: usize) -> Option<Tiles> {
    let tiles = tiles(positions(kinds, |kind| kind != Kind::Gap), size)?;
    tiles.iter().all(|rows| rows.iter().any(|&at| kinds[at] == Kind::Filled)).then_some(tiles)
}

/// Cuts rows that do not all make grids at their empty rows, so that a bad grid costs no other.
fn misfits(lines: &[Line], width: usize, stated_size: Option<usize>, complete: bool) -> Fitted {
    let is_used = |&column: &usize| {
        lines.iter().any(|line| line.tokens.get(column).is_some_and(|token| *token != Token::Empty))
    };
    let used: Vec<_> = (0..width).filter(is_used).collect();
    let span = used.first().map_or(0..width, |&first| first..used[used.len() - 1] + 1);
    let columns = if SIZES[..7].contains(&width) { 0..width } else { span };
    let size = stated_size.unwrap_or(columns.len()).max(1);
    let has_gaps = lines.iter().rev().skip(1).any(|line| line.kind == Kind::Gap);
    let filled: Vec<_> = (0..lines.len()).filter(|&at| lines[at].kind == Kind::Filled).collect();
    let hollows_are_rows = has_gaps && has_empty_cells(lines, &filled, &used);
    let is_row = |&at: &usize| {
        lines[at].kind == Kind::Filled || (hollows_are_rows && lines[at].kind == Kind::Hollow)
    };
    let rows: Vec<_> = (0..lines.len()).filter(is_row).collect();
    let mut groups: Tiles = Vec::new();
    for run in rows.chunk_by(|one, next| one + 1 == *next) {
        match groups.last_mut() {
            Some(group) if group.len() + run.len() <= size => group.extend(run),
            _ if run.len() < size + size / 2 => groups.push(run.to_vec()),
            _ => groups.extend(in_step(
                run,
                size,
                complete || run[run.len() - 1] + 1 < lines.len(),
                &|rows| clashes(rows.iter().map(|&at| &lines[at]), columns.clone()),
            )),
        }
    }
    let is_kept = |last: &mut Vec<usize>| !complete && last[0] > lines.len() / 2;
    let used = groups.pop_if(is_kept).map_or(lines.len(), |last| last[0]);
    let block = |rows: Vec<usize>| {
        let is_torn = rows.len() == size && !is_in_bands(&rows);
        let doubt = is_torn.then_some("empty rows cut this grid unevenly; write its blanks as 0");
        Block { rows, columns: columns.clone(), width, doubt }
    };
    Fitted { blocks: groups.into_iter().map(block).collect(), used, is_labelled: false }
}
