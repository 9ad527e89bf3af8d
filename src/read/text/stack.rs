//! Splits a stack of rows into grids, so that a grid with a row too few shifts no other.
//!
//! An empty line may part grids or only bands, so the firmest gaps are tried first. Where gaps
//! say nothing, rows are counted.

use std::ops::Range;

use super::block::{are_whole_grids, as_run, read_one};
use super::find::{Find, Form, Hints, Sink};
use super::labels::is_heading;
use super::row::{Gap, Row, has_holes, usual, value};
use super::spaced;
use super::square::Square;

/// No grid has more rows, with its headings.
const TALLEST: usize = 28;

enum Piece {
    Grid(Square),
    /// Each row is a grid.
    Runs,
    /// Not a grid, if it is anything.
    Other,
    /// Some grid here lacks a row or has one too many, and nothing tells which.
    Tangle,
}

type Pieces = Vec<(Range<usize>, Piece)>;

pub(super) fn read(rows: &[Row], hints: &Hints, sink: Sink) {
    let mut pieces = Pieces::new();
    Splitter { rows, hints, is_final: true }.split(0..rows.len(), &mut pieces);
    emit(rows, pieces, hints, sink);
}

/// Reads the grids at the front of a stack that goes on. Returns the number of rows used.
pub(super) fn front(rows: &[Row], hints: &Hints, sink: Sink) -> usize {
    let mut pieces = Pieces::new();
    Splitter { rows, hints, is_final: false }.split(0..rows.len(), &mut pieces);
    let settled =
        pieces.iter().take_while(|(range, _)| range.end + 2 * TALLEST <= rows.len()).count();
    let is_progress =
        pieces[..settled].last().is_some_and(|(range, _)| range.end >= rows.len() / 4);
    pieces.truncate(if is_progress { settled } else { pieces.len() });
    let used = pieces.last().map_or(rows.len(), |(range, _)| range.end);
    emit(rows, pieces, hints, sink);
    used
}

fn emit(rows: &[Row], pieces: Pieces, hints: &Hints, sink: Sink) {
    let is_grid = |piece: &Piece| matches!(piece, Piece::Grid(square) if square.is_plausible());
    let grids = pieces.iter().filter(|(_, piece)| is_grid(piece));
    let widths: Vec<usize> = grids.map(|(range, _)| rows[range.end - 1].width()).collect();
    for (range, piece) in pieces {
        let rows = &rows[range];
        match piece {
            Piece::Grid(square) if square.is_plausible() => sink(square.find()),
            Piece::Runs => rows.iter().map(as_run).for_each(&mut *sink),
            Piece::Grid(_) | Piece::Other => {
                let is_beside_grids =
                    widths.contains(&rows[0].width()) && !rows[0].has_trailer && !has_holes(rows);
                read_one(rows, is_beside_grids, hints, sink);
            }
            Piece::Tangle if Square::of(&rows[..rows.len().min(9)], hints).is_plausible() => {
                let cause = format!(
                    "{} rows, which do not divide into grids of {}; put a title or more empty \
                     lines between grids to find the one at fault",
                    rows.len(),
                    likely_size(rows, hints),
                );
                let extent = rows[0].extent.start..rows[rows.len() - 1].extent.end;
                sink(Find::fault(extent, Form::Block, cause));
            }
            Piece::Tangle => {}
        }
    }
}

/// The size of the grid that rows are part of.
fn likely_size(rows: &[Row], hints: &Hints) -> usize {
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
                is_in_range && Square::of(rows, hints).is_exact()
            })
        };
        let likely = hints.size.unwrap_or(9);
        return [likely, 9, 4, 6, 8, 10, 12, 15, 16, 20, 25]
            .into_iter()
            .find(is_grid)
            .unwrap_or(likely);
    } else {
        usual(rows, Row::width)
    };
    match width {
        _ if hints.size == Some(width) => width,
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

struct Splitter<'a> {
    rows: &'a [Row],
    hints: &'a Hints,
    /// No more rows will follow.
    is_final: bool,
}

impl Splitter<'_> {
    /// The rows as a grid, if they are exactly one, with no text between them.
    fn grid(&self, range: Range<usize>) -> Option<Square> {
        let rows = &self.rows[range];
        let is_possible = (4..=TALLEST).contains(&rows.len())
            && rows[1..].iter().all(|row| row.gap.texts == 0)
            && rows[rows.len() / 2].width() <= rows.len() + 2
            && !are_whole_grids(rows, self.hints);
        is_possible.then(|| Square::of(rows, self.hints)).filter(Square::is_exact)
    }

    fn split(&self, range: Range<usize>, pieces: &mut Pieces) {
        if range.is_empty() {
            return;
        }
        if let Some(square) = self.grid(range.clone()) {
            return pieces.push((range, Piece::Grid(square)));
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
        let size = likely_size(rows, self.hints);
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
    fn join(&self, parts: &[Range<usize>], pieces: &mut Pieces) -> usize {
        let start = parts[0].start;
        let size = likely_size(&self.rows[parts[0].clone()], self.hints);
        let mut within_reach =
            parts.iter().take_while(|part| part.end - start <= TALLEST).enumerate();
        let joined =
            within_reach.find_map(|(index, part)| Some((index + 1, self.grid(start..part.end)?)));
        if let Some((used, square)) = joined {
            pieces.push((start..parts[used - 1].end, Piece::Grid(square)));
            return used;
        }
        let belongs = |part: &&Range<usize>| {
            let rows = &self.rows[(*part).clone()];
            let is_alike = rows.len() == 1 || likely_size(rows, self.hints).abs_diff(size) <= 1;
            part.end - start <= size + 1 && is_alike && self.grid((*part).clone()).is_none()
        };
        let used = 1 + parts[1..].iter().take_while(belongs).count();
        let range = start..parts[used - 1].end;
        let rows = &self.rows[range.clone()];
        if used == 1 && rows.len() > size + size / 2 {
            self.split(range, pieces);
        } else if are_whole_grids(rows, self.hints) {
            pieces.push((range, Piece::Runs));
        } else if rows[1..].iter().any(|row| row.gap.texts > 0)
            && Square::of(rows, self.hints).is_exact()
        {
            // Rows on either side of a title are not one grid, even if they add up.
            pieces.extend(parts[..used].iter().map(|part| (part.clone(), Piece::Other)));
        } else {
            pieces.push((range, Piece::Other));
        }
        used
    }

    /// Splits rows that no gap divides. If they do not come out even, the odd grid is put where
    /// the others have the fewest repeats, since rows from two grids clash.
    fn count_out(&self, range: Range<usize>, pieces: &mut Pieces) {
        let rows = &self.rows[range.clone()];
        if are_whole_grids(rows, self.hints) {
            return pieces.extend(range.map(|row| (row..row + 1, Piece::Runs)));
        }
        if rows.len() > 1 && rows[1].gap.texts > 0 {
            return range.for_each(|row| self.count_out(row..row + 1, pieces));
        }
        let size = likely_size(rows, self.hints);
        if rows.len() <= size + size / 2 {
            return pieces.push((range, Piece::Other));
        }
        let piece = |start: usize| {
            let range = start..start + size;
            (range.clone(), self.grid(range).map_or(Piece::Other, Piece::Grid))
        };
        let spare = rows.len() % size;
        let odd = if spare == 0 || spare > size / 3 { spare } else { spare + size };
        let count = (rows.len() - odd) / size;
        let mut front: Pieces = (0..count).map(|grid| piece(range.start + grid * size)).collect();
        if odd == 0 {
            return pieces.append(&mut front);
        }
        let mut back: Pieces =
            (0..count).map(|grid| piece(range.start + odd + grid * size)).collect();
        let clashes = |pieces: &Pieces| -> Vec<usize> {
            let is_sound =
                |piece: &Piece| matches!(piece, Piece::Grid(square) if !square.has_repeats());
            pieces.iter().map(|(_, piece)| usize::from(!is_sound(piece))).collect()
        };
        let (before, after) = (clashes(&front), clashes(&back));
        let cost = |at: &usize| before[..*at].iter().chain(&after[*at..]).sum::<usize>();
        let last = (0..=count).rev().min_by_key(cost).unwrap_or(count);
        let goes_on = !self.is_final && range.end == self.rows.len() && last == count;
        let first = if goes_on { last } else { (0..=count).min_by_key(cost).unwrap_or(0) };
        pieces.extend(front.drain(..first));
        let middle = range.start + first * size..range.start + odd + last * size;
        pieces.push((middle, if first == last { Piece::Other } else { Piece::Tangle }));
        pieces.extend(back.drain(last..));
    }
}
