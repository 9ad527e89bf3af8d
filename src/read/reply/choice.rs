//! The answer of a reply.

use std::ops::Range;

use super::grids::{Attempts, Found};
use super::lead_in::{LeadIn, has_second_thoughts};
use super::{denial, moves, tags};
use crate::cells::GridReader;
use crate::model::{Answer, Attempt, BLANK, Entry, Places, Puzzle};
use crate::read::text::Locate;

enum Said {
    Grid(Found<Attempt>),
    NoSolution(Range<usize>),
}

/// The answer in a field or a model's reply.
///
/// Thinking is left out. Of the rest, only the last `<answer>` block counts if there is one, and
/// only the last `\boxed{}` unless the reply goes on to correct it. There the answer is the last
/// grid that is not a quotation, or a list of moves, or the claim that there is no solution.
pub(crate) fn answer(
    text: &[u8],
    puzzle: &Entry,
    grids: &mut GridReader,
    locate: Locate,
) -> Answer {
    let spoken = tags::spoken(text);
    let blocks = tags::answer_blocks(&spoken.text, spoken.range.clone());
    let mut reply = Reply { text: &spoken.text, puzzle, grids };
    let scope = blocks.closed.clone().unwrap_or(spoken.range.clone());
    // A tag that is only mentioned after a block does not replace it with a passing remark.
    let is_grid = |said: &Said| blocks.closed.is_none() || matches!(said, Said::Grid(_));
    let unclosed = blocks.unclosed.and_then(|range| reply.boxed_or_said(range)).filter(is_grid);
    let (places, attempt) = match unclosed.or_else(|| reply.boxed_or_said(scope.clone())) {
        Some(Said::Grid(found)) => (found.places, found.grid),
        Some(Said::NoSolution(span)) => return Answer::no_solution(locate(Places::Whole(span))),
        None => {
            let (span, cause) = match blocks.closed {
                Some(block) => (block, "the last `<answer>` block holds no grid"),
                None if spoken.is_cut_off => {
                    (0..text.len(), "the reply ends before its thinking does")
                }
                None if spoken.has_thinking => {
                    (0..text.len(), "the reply holds no grid outside its thinking")
                }
                None if scope.is_empty() => (0..text.len(), "the answer is empty"),
                None => (scope, "the answer holds no grid"),
            };
            (Places::Whole(span), Err(cause.into()))
        }
    };
    Answer::new(locate(places), attempt)
}

struct Reply<'a> {
    text: &'a [u8],
    puzzle: &'a Entry,
    grids: &'a mut GridReader,
}

impl Reply<'_> {
    fn boxed_or_said(&mut self, within: Range<usize>) -> Option<Said> {
        let boxed = tags::last_box(self.text, within.clone())
            .filter(|inside| !has_second_thoughts(&self.text[inside.end..within.end]));
        // A box may hold just one row, or one move.
        let is_whole = |said: &Said| match said {
            Said::Grid(found) => is_finished(found, &self.puzzle.puzzle),
            Said::NoSolution(_) => true,
        };
        let in_box = boxed.and_then(|inside| Reply { grids: self.grids, ..*self }.said(inside));
        in_box.filter(is_whole).or_else(|| self.said(within))
    }

    fn said(&mut self, within: Range<usize>) -> Option<Said> {
        let (grid, quotation) = self.last_grid(within.clone());
        let grid = self.with_moves(grid, within.clone());
        let finished = grid.as_ref().filter(|found| is_finished(found, &self.puzzle.puzzle));
        let start = finished.map_or(within.start, |found| found.span.end.min(within.end));
        match denial::last(&self.text[start..within.end]) {
            Some(denial) if finished.is_none() || !denial.ends_an_argument => {
                Some(Said::NoSolution(start + denial.sentence.start..start + denial.sentence.end))
            }
            _ => grid.or(quotation).map(Said::Grid),
        }
    }

    /// The last grid that is offered as an answer, and the last that is only quoted after it.
    fn last_grid(
        &mut self,
        within: Range<usize>,
    ) -> (Option<Found<Attempt>>, Option<Found<Attempt>>) {
        let (text, puzzle) = (self.text, &self.puzzle.puzzle);
        let mut attempts = Attempts::new(text, within.clone(), self.puzzle, self.grids).peekable();
        let mut quotation = None;
        while let Some(found) = attempts.next() {
            let lead_in = LeadIn::of(&text[within.start..found.span.start.max(within.start)]);
            let is_quoted = match found.grid.as_ref().map(|it| (likeness(&it.values, puzzle), it)) {
                Ok((Likeness::Copy, _)) => !lead_in.is_final() || lead_in.names_the_puzzle(),
                _ if lead_in.corrects() => false,
                Ok((Likeness::Attempt, _)) => lead_in.names_a_draft(),
                Ok((Likeness::Foreign, attempt)) => {
                    let earlier = attempts.peek().and_then(|earlier| earlier.grid.as_ref().ok());
                    lead_in.names_an_example()
                        || lead_in.names_a_draft()
                        || lead_in.names_the_puzzle() && !is_finished(&found, puzzle)
                        || earlier
                            .is_some_and(|it| follows_from(&attempt.values, &it.values, puzzle))
                }
                Err(_) => lead_in.checks() || lead_in.names_an_example(),
            };
            if !is_quoted {
                return (Some(found), quotation);
            }
            quotation.get_or_insert(found);
        }
        (None, quotation)
    }

    /// The grid with the moves that follow it, or the puzzle with its moves if there is no grid.
    fn with_moves(
        &self,
        grid: Option<Found<Attempt>>,
        within: Range<usize>,
    ) -> Option<Found<Attempt>> {
        let puzzle = &self.puzzle.puzzle;
        let base = grid.as_ref().and_then(|found| Some((found, found.grid.as_ref().ok()?)));
        let start = base.map_or(within.start, |(found, _)| found.span.end.min(within.end));
        let moves = moves::all(self.text, start..within.end);
        let (Some(first), Some(last)) = (moves.first(), moves.last()) else { return grid };
        let are_remarks = match (&grid, base) {
            (_, Some((found, _))) => {
                let blanks = puzzle.layout.cells().filter(|&cell| puzzle.givens[cell] == BLANK);
                is_finished(found, puzzle)
                    && moves.len() < blanks.count()
                    && !has_second_thoughts(&self.text[start..last.span.end])
            }
            (Some(misshapen), None) => last.span.end <= misshapen.span.start,
            (None, None) => false,
        };
        if are_remarks {
            return grid;
        }
        let span = base.map_or(first.span.start, |(found, _)| found.span.start)..last.span.end;
        let before = base.map_or_else(
            || Attempt { values: puzzle.givens.clone(), strays: Vec::new(), in_progress: false },
            |(_, attempt)| attempt.clone(),
        );
        let played = moves::played(&moves, before, self.puzzle);
        Some(Found { grid: played.map_err(Into::into), places: Places::Whole(span.clone()), span })
    }
}

fn is_finished(found: &Found<Attempt>, puzzle: &Puzzle) -> bool {
    let is_full = |it: &Attempt| puzzle.layout.cells().all(|cell| it.values[cell] != BLANK);
    found.grid.as_ref().is_ok_and(is_full)
}

#[derive(PartialEq)]
enum Likeness {
    /// The puzzle, give or take a slip.
    Copy,
    Attempt,
    /// It has another digit, or none, for most of the givens.
    Foreign,
}

fn likeness(values: &[u8], puzzle: &Puzzle) -> Likeness {
    let (mut givens, mut kept, mut blanks, mut filled) = (0, 0, 0, 0);
    for cell in puzzle.layout.cells() {
        if puzzle.givens[cell] == BLANK {
            blanks += 1;
            filled += usize::from(values[cell] != BLANK);
        } else {
            givens += 1;
            kept += usize::from(values[cell] == puzzle.givens[cell]);
        }
    }
    match () {
        () if kept * 2 < givens => Likeness::Foreign,
        () if filled * 10 < blanks => Likeness::Copy,
        () => Likeness::Attempt,
    }
}

/// Whether a foreign grid is explained by the one before it: it solves that other puzzle, or it
/// lists that answer's columns, boxes or sorted rows to check them.
fn follows_from(values: &[u8], earlier: &[u8], puzzle: &Puzzle) -> bool {
    let size = puzzle.layout.size();
    if likeness(earlier, puzzle) == Likeness::Foreign && earlier.contains(&BLANK) {
        return true;
    }
    let is_unit_of_earlier = |row: &[u8]| {
        let mut units = puzzle.layout.units().iter();
        row.is_sorted() || units.any(|unit| unit.cells.iter().map(|&cell| &earlier[cell]).eq(row))
    };
    // Rows in another order are another attempt.
    let is_row_of_earlier =
        |row: &[u8]| !row.is_sorted() && earlier.chunks(size).any(|it| it == row);
    values.chunks(size).all(is_unit_of_earlier) && !values.chunks(size).all(is_row_of_earlier)
}
