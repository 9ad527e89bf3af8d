//! Splits a stack of rows into grids, so that a grid with a row too few shifts no other.
//!
//! An empty line may part grids or only bands, so the firmest gaps are tried first. Where gaps
//! say nothing, rows are counted.

use std::ops::Range;

use super::block::{are_whole_grids, as_run};
use super::find::{Find, FindSink, Form};
use super::labels::is_heading;
use super::row::{Gap, Row, has_holes, usual, value};
use super::spaced;
use super::square::Square;
use crate::read::shape::Expected;

/// No grid has more rows, with its headings.
const TALLEST: usize = 28;

enum StackPiece {
    Grid(Square),
    /// Each row is a grid.
    Runs,
    /// Not a grid, if it is anything.
    Other,
    /// Some grid here lacks a row or has one too many, and nothing tells which.
    Uneven,
}

type StackPieces = Vec<(Range<usize>, StackPiece)>;

/// Reads the grids of a stack, or those at its front unless `is_final`. Returns the rows used.
pub(super) fn read(rows: &[Row], is_final: bool, expected: &Expected, sink: FindSink) -> usize {
    let mut pieces = StackPieces::new();
    StackSplitter { rows, expected, is_final }.split(0..rows.len(), &mut pieces);
    let is_settled =
        |(range, _): &&(Range<usize>, StackPiece)| range.end + 2 * TALLEST <= rows.len();
    let settled = pieces.iter().take_while(is_settled).count();
    if !is_final && pieces[..settled].last().is_some_and(|(range, _)| range.end >= rows.len() / 4) {
        pieces.truncate(settled);
    }
    let used = pieces.last().map_or(rows.len(), |(range, _)| range.end);
    for (range, piece) in pieces {
        match (piece, &rows[range]) {
            (StackPiece::Grid(square), _) => sink(square.find(expected)),
            (StackPiece::Runs, rows) | (StackPiece::Other, rows @ [_]) => {
                rows.iter().for_each(|row| sink(as_run(row, expected)));
            }
            (StackPiece::Other, rows) => {
                Square::of(rows, expected).finds(expected).into_iter().for_each(&mut *sink)
            }
            (StackPiece::Uneven, rows) => sink(uneven(rows, expected)),
        }
    }
    used
}

fn uneven(rows: &[Row], expected: &Expected) -> Find {
    let size = likely_size(rows, expected);
    let cause = format!(
        "{} rows, which do not divide into grids of {size}; put a title or more empty lines \
         between grids to find the one at fault",
        rows.len(),
    );
    let look = Square::of(&rows[..rows.len().min(size)], expected).find(expected).look;
    Find::fault(rows[0].extent.start..rows[rows.len() - 1].extent.end, Form::Block, cause, look)
}

/// The size of the grid that rows are part of.
fn likely_size(rows: &[Row], expected: &Expected) -> usize {
    let rows = &rows[..rows.len().min(TALLEST)];

    let bars = usual(rows, |row| row.bars.len());
    let width = if bars >= 5 && rows.iter().all(spaced::has_slots) {
        if rows[0].has_fields { bars + 1 } else { bars - 1 }
    } else if has_holes(rows) {
        let is_grid = |&size: &usize| {
            rows.get(..size).is_some_and(|rows| {
                let is_in_range = rows
                    .iter()
                    .flat_map(Row::tokens)
                    .all(|token| size >= 9 || value(token) <= size);
                is_in_range && Square::of(rows, expected).is_exact()
            })
        };
        let likely = expected.size.unwrap_or(9);
        return [likely, 9, 4, 6, 8, 10, 12, 15, 16, 20, 25]
            .into_iter()
            .find(is_grid)
            .unwrap_or(likely);
    } else {
        usual(rows, Row::width)
    };
    match width {
        _ if expected.size == Some(width) => width,
        10 | 18 if high_digits(rows) >= 3 => width,
        10 | 11 | 18 | 27 => 9,
        5 | 7 | 13 | 17 | 26 => width - 1,
        _ => width.max(4),
    }
}

/// How many digits above 9 there are, away from where labels stand.
fn high_digits(rows: &[Row]) -> usize {
    let cells = rows.iter().filter(|row| !is_heading(row)).flat_map(|row| row.tokens().skip(1));
    cells.filter(|token| value(token) > 9).count()
}

struct StackSplitter<'a> {
    rows: &'a [Row],
    expected: &'a Expected,
    /// No more rows will follow.
    is_final: bool,
}

impl StackSplitter<'_> {
    /// The rows as a grid, if they are exactly one, with no text between them.
    fn grid(&self, range: Range<usize>) -> Option<Square> {
        let rows = &self.rows[range];
        let is_possible = (4..=TALLEST).contains(&rows.len())
            && rows[1..].iter().all(|row| row.gap.texts == 0)
            && rows[rows.len() / 2].width() <= rows.len() + 2
            && !are_whole_grids(rows, self.expected);
        is_possible.then(|| Square::of(rows, self.expected)).filter(Square::is_exact)
    }

    fn split(&self, range: Range<usize>, pieces: &mut StackPieces) {
        if range.is_empty() {
            return;
        }
        if let Some(square) = self.grid(range.clone()) {
            return pieces.push((range, StackPiece::Grid(square)));
        }
        let rows = &self.rows[range.clone()];
        let gaps = rows[1..].iter().map(|row| row.gap);
        let (weakest, firmest) = (gaps.clone().min(), gaps.max());
        if weakest == firmest {
            return self.count_out(range, pieces);
        }
        let mut start = range.start;
        let parts: Vec<Range<usize>> = rows
            .chunk_by(|_, next| Some(next.gap) != firmest)
            .map(|part| {
                start += part.len();
                start - part.len()..start
            })
            .collect();
        let size = likely_size(rows, self.expected);
        let band = parts[0].len();
        let are_bands = band * 2 <= size
            && size.is_multiple_of(band)
            && parts.iter().all(|part| part.len() == band);
        // With gaps between bands and none between grids, one part holds bands of two grids.
        let straddles = band > 1
            && band * 2 <= size
            && size.is_multiple_of(band)
            && weakest == Some(Gap::default())
            && parts.get(size / band - 1).is_some_and(|part| part.len() == 2 * band);
        if (straddles || are_bands && !rows.len().is_multiple_of(size))
            && rows.len() > size + size / 2
        {
            return self.count_out(range, pieces);
        }
        let mut rest = &parts[..];
        while !rest.is_empty() {
            rest = &rest[self.join(rest, pieces)..];
        }
    }

    /// Reads the first part, with as many more as make one grid. Returns how many it used.
    fn join(&self, parts: &[Range<usize>], pieces: &mut StackPieces) -> usize {
        let start = parts[0].start;
        let size = likely_size(&self.rows[parts[0].clone()], self.expected);
        let mut within_reach =
            parts.iter().take_while(|part| part.end - start <= TALLEST).enumerate();
        let joined =
            within_reach.find_map(|(index, part)| Some((index + 1, self.grid(start..part.end)?)));
        if let Some((used, square)) = joined {
            pieces.push((start..parts[used - 1].end, StackPiece::Grid(square)));
            return used;
        }
        let belongs = |part: &&Range<usize>| {
            let rows = &self.rows[(*part).clone()];
            let is_alike = rows.len() == 1 || likely_size(rows, self.expected).abs_diff(size) <= 1;
            part.end - start <= size + 1 && is_alike && self.grid((*part).clone()).is_none()
        };
        let used = 1 + parts[1..].iter().take_while(belongs).count();
        let range = start..parts[used - 1].end;
        let rows = &self.rows[range.clone()];
        if used == 1 && rows.len() > size + size / 2 {
            self.split(range, pieces);
        } else if are_whole_grids(rows, self.expected) {
            pieces.push((range, StackPiece::Runs));
        } else if rows[1..].iter().any(|row| row.gap.texts > 0)
            && Square::of(rows, self.expected).is_exact()
        {
            // Rows on either side of a title are not one grid, even if they add up.
            pieces.extend(parts[..used].iter().map(|part| (part.clone(), StackPiece::Other)));
        } else {
            pieces.push((range, StackPiece::Other));
        }
        used
    }

    /// Splits rows that no gap divides. If they do not come out even, the odd grid is put where
    /// the others have the fewest repeats, since rows from two grids clash.
    fn count_out(&self, range: Range<usize>, pieces: &mut StackPieces) {
        let rows = &self.rows[range.clone()];
        if are_whole_grids(rows, self.expected) {
            return pieces.extend(range.map(|row| (row..row + 1, StackPiece::Runs)));
        }
        if rows.len() > 1 && rows[1].gap.texts > 0 {
            return range.for_each(|row| self.count_out(row..row + 1, pieces));
        }
        let size = likely_size(rows, self.expected);
        if rows.len() <= size + size / 2 {
            return pieces.push((range, StackPiece::Other));
        }
        let goes_on = !self.is_final && range.end == self.rows.len();
        let (mut start, is_uneven) = (range.start, goes_on || !rows.len().is_multiple_of(size));
        while let Some(end) = is_uneven.then(|| self.back_in_step(start..range.end, size)).flatten()
        {
            self.place_odd_grid(start..end, size, pieces);
            start = end;
        }
        let end = if goes_on { range.end - (range.end - start) % size } else { range.end };
        self.place_odd_grid(start..end, size, pieces);
    }

    fn is_sound(&self, start: usize, size: usize) -> bool {
        self.grid(start..start + size).is_some_and(|square| !square.has_repeats())
    }

    /// Where grids are whole again after the first that has lost or gained rows, if enough of them
    /// follow to show it.
    fn back_in_step(&self, range: Range<usize>, size: usize) -> Option<usize> {
        /// How many grids in a row show that they are in step.
        const PROOF: usize = 3;
        let is_in_step =
            |start: usize| (0..PROOF).all(|grid| self.is_sound(start + grid * size, size));
        let tops =
            range.clone().step_by(size).take_while(|top| top + (PROOF + 2) * size <= range.end);
        tops.filter(|&top| !self.is_sound(top, size) && !is_in_step(top + size))
            .find_map(|top| {
                (top + 1..top + 2 * size)
                    .find(|&start| (start - top) % size != 0 && is_in_step(start))
            })
            .map(|start| start + size)
    }

    /// Counts out grids from both ends of rows in which at most one has too few or too many.
    fn place_odd_grid(&self, range: Range<usize>, size: usize, pieces: &mut StackPieces) {
        let rows = &self.rows[range.clone()];
        let piece = |start: usize| {
            let range = start..start + size;
            (range.clone(), self.grid(range).map_or(StackPiece::Other, StackPiece::Grid))
        };
        let spare = rows.len() % size;
        let odd = if spare == 0 || spare > size / 3 || spare == rows.len() {
            spare
        } else {
            spare + size
        };
        let count = (rows.len() - odd) / size;
        let mut front: StackPieces =
            (0..count).map(|grid| piece(range.start + grid * size)).collect();
        if odd == 0 {
            return pieces.append(&mut front);
        }
        let mut back: StackPieces =
            (0..count).map(|grid| piece(range.start + odd + grid * size)).collect();
        let clashes = |pieces: &StackPieces| -> Vec<usize> {
            let is_sound = |piece: &StackPiece| matches!(piece, StackPiece::Grid(square) if !square.has_repeats());
            pieces.iter().map(|(_, piece)| usize::from(!is_sound(piece))).collect()
        };
        let (before, after) = (clashes(&front), clashes(&back));
        let cost = |at: &usize| before[..*at].iter().chain(&after[*at..]).sum::<usize>();
        let last = (0..=count).rev().min_by_key(cost).unwrap_or(count);
        let first = (0..=count).min_by_key(cost).unwrap_or(0);
        pieces.extend(front.drain(..first));
        let middle = range.start + first * size..range.start + odd + last * size;
        pieces.push((middle, if first == last { StackPiece::Other } else { StackPiece::Uneven }));
        pieces.extend(back.drain(last..));
    }
}
