//! The answer of a reply.

use std::ops::Range;

use super::grids::{Attempts, Locate, ReplyGrid};
use super::moves::{self, Move};
use super::{denial, tags, triples};
use crate::cells::GridReader;
use crate::model::{Answer, Attempt, BLANK, Entry, Places};
use crate::partial_build::{Module, require};

enum Said {
    /// A grid, or what some moves make of the puzzle.
    Grid(ReplyGrid<Attempt>),
    NoSolution(Range<usize>),
    /// A `\boxed{}` that holds neither.
    EmptyBox(Range<usize>),
}

impl Said {
    fn span(&self) -> &Range<usize> {
        match self {
            Self::Grid(found) => &found.span,
            Self::NoSolution(span) | Self::EmptyBox(span) => span,
        }
    }
}

/// The answer in a field or a model's reply.
///
/// 1. Thinking is left out, including thinking that the prompt opened.
/// 2. If there is an `<answer>` block, the last one is the answer.
/// 3. Otherwise it is whichever comes last: a `\boxed{}`, a grid with no blank that the prompt does
///    not hold, moves that fill the puzzle, or a statement that there is no solution. Failing
///    those, it is the last grid or moves.
pub(crate) fn answer(
    text: &[u8],
    puzzle: &Entry,
    grids: &mut GridReader,
    locate: Locate,
) -> Answer {
    if let Err(need) = require(Module::Medium) {
        return Answer::new(locate(Places::Whole(0..0)), Err(need.into()));
    }
    let spoken = tags::spoken(text, puzzle.prompt.as_ref().is_some_and(|it| it.opens_thinking));
    let blocks = tags::answer_blocks(&spoken.text, spoken.range.clone());
    let mut reply = ModelReply { text: &spoken.text, puzzle, grids };
    let scope = blocks.closed.clone().unwrap_or(spoken.range.clone());
    // A tag that is only mentioned after a block does not replace it with a passing remark.
    let is_grid = |said: &Said| blocks.closed.is_none() || matches!(said, Said::Grid(_));
    let unclosed = blocks.unclosed.and_then(|range| reply.said(range)).filter(is_grid);
    let (span, cause) = match (unclosed.or_else(|| reply.said(scope.clone())), blocks.closed) {
        (Some(Said::Grid(found)), _) => return Answer::new(locate(found.places), found.grid),
        (Some(Said::NoSolution(span)), _) => {
            return Answer::no_solution(locate(Places::Whole(span)));
        }
        (Some(Said::EmptyBox(span)), _) => (span, "the last `\\boxed{}` holds no grid"),
        (None, Some(block)) => (block, "the last `<answer>` block holds no grid"),
        _ if spoken.is_cut_off => (0..text.len(), "the reply ends before its thinking does"),
        _ if spoken.has_thinking => (0..text.len(), "the reply holds no grid outside its thinking"),
        _ if scope.is_empty() => (0..text.len(), "the answer is empty"),
        _ => (scope, "the answer holds no grid"),
    };
    Answer::new(locate(Places::Whole(span)), Err(cause.into()))
}

struct ModelReply<'a> {
    text: &'a [u8],
    puzzle: &'a Entry,
    grids: &'a mut GridReader,
}

/// The last grid of each kind, found from the end of a text up to the first that is finished.
#[derive(Default)]
struct LastGrids {
    finished: Option<ReplyGrid<Attempt>>,
    unfinished: Option<ReplyGrid<Attempt>>,
    misshapen: Option<ReplyGrid<Attempt>>,
    /// The puzzle, another grid of the prompt, or a checklist.
    quoted: Option<ReplyGrid<Attempt>>,
}

impl ModelReply<'_> {
    fn said(&mut self, within: Range<usize>) -> Option<Said> {
        let Some(inside) = tags::last_box(self.text, within.clone()) else {
            return self.said_apart_from_boxes(within);
        };
        let boxed = self.said_apart_from_boxes(inside.clone());
        // A box round one cell, row or move is a part of a longer answer.
        let is_whole = boxed.as_ref().is_some_and(|it| self.is_whole(it));
        let start = if is_whole { inside.end } else { within.start };
        let later = self.said_apart_from_boxes(start..within.end);
        let later = later.filter(|it| self.is_whole(it) && it.span().end > inside.start);
        Some(later.or(boxed).unwrap_or(Said::EmptyBox(inside)))
    }

    fn said_apart_from_boxes(&mut self, within: Range<usize>) -> Option<Said> {
        let LastGrids { finished, unfinished, misshapen, quoted } = self.last_grids(within.clone());
        let after = |found: &Option<ReplyGrid<Attempt>>| {
            found.as_ref().map_or(within.start, |it| it.span.end.min(within.end))..within.end
        };
        // Moves written as triples can have just as many numbers as a grid.
        let may_be_triples = self.blanks() * 3 == self.puzzle.puzzle.givens.len();
        let start = finished.as_ref().filter(|_| may_be_triples).map(|it| it.span.start);
        let start =
            start.map_or(after(&finished).start, |it| it.saturating_sub(1).max(within.start));
        let played = self.played(start..within.end, unfinished.as_ref());
        let (filled, played) = match played {
            Some(played) if self.is_finished(&played) => (Some(played), None),
            played => (finished, played),
        };
        let rest = after(&filled);
        let denial = denial::last(&self.text[rest.clone()]);
        if let Some(denial) = denial.filter(|it| filled.is_none() || !it.ends_an_argument) {
            let Range { start, end } = denial.sentence;
            return Some(Said::NoSolution(rest.start + start..rest.start + end));
        }
        let partial = played.into_iter().chain(unfinished).max_by_key(|it| it.span.end);
        filled.or(partial).or(misshapen).or(quoted).map(Said::Grid)
    }

    fn last_grids(&mut self, within: Range<usize>) -> LastGrids {
        let (mut last, Entry { puzzle, prompt, .. }) = (LastGrids::default(), self.puzzle);
        for found in Attempts::new(self.text, within, self.puzzle, self.grids) {
            let kind = match found.grid.as_ref().map(|attempt| &attempt.values) {
                Err(_) => &mut last.misshapen,
                Ok(values) if prompt.iter().any(|it| it.finished.contains(values)) => {
                    &mut last.quoted
                }
                Ok(values) if is_checklist(values, puzzle.layout.size()) => &mut last.quoted,
                Ok(values) if puzzle.layout.cells().all(|cell| values[cell] != BLANK) => {
                    return LastGrids { finished: Some(found), ..last };
                }
                Ok(values) if *values == puzzle.givens => &mut last.quoted,
                Ok(_) => &mut last.unfinished,
            };
            kind.get_or_insert(found);
        }
        last
    }

    /// What the moves make of the puzzle, or of an unfinished grid that some of them follow.
    fn played(
        &self,
        within: Range<usize>,
        unfinished: Option<&ReplyGrid<Attempt>>,
    ) -> Option<ReplyGrid<Attempt>> {
        // With nothing to fill, any move would be a whole answer.
        if self.blanks() == 0 {
            return None;
        }
        let givens = self.puzzle.puzzle.givens.clone();
        let start = Attempt { values: givens, strays: Vec::new(), in_progress: false };
        let play = |moves: &[Move], grid: &Attempt| {
            let span = moves.first()?.span.start..moves.last()?.span.end;
            let grid = moves::played(moves, grid.clone(), self.puzzle).map_err(Into::into);
            Some(ReplyGrid { grid, places: Places::Whole(span.clone()), span })
        };
        let runs = [moves::all(self.text, within.clone()), triples::last_run(self.text, within)];
        let outcomes = runs.iter().flat_map(|moves| {
            let continued = unfinished.and_then(|found| {
                let first = moves.partition_point(|it| it.span.start < found.span.end);
                play(&moves[first..], found.grid.as_ref().ok()?)
            });
            play(moves, &start).into_iter().chain(continued)
        });
        outcomes.max_by_key(|found| (self.is_finished(found), found.span.end))
    }

    fn blanks(&self) -> usize {
        let puzzle = &self.puzzle.puzzle;
        puzzle.layout.cells().filter(|&cell| puzzle.givens[cell] == BLANK).count()
    }

    fn is_finished(&self, found: &ReplyGrid<Attempt>) -> bool {
        let mut cells = self.puzzle.puzzle.layout.cells();
        found.grid.as_ref().is_ok_and(|it| cells.all(|cell| it.values[cell] != BLANK))
    }

    /// Whether it is an answer to the whole puzzle, and the model's own.
    fn is_whole(&self, said: &Said) -> bool {
        let Said::Grid(found) = said else { return true };
        let is_quoted = |attempt: &Attempt| {
            self.puzzle.prompt.iter().any(|it| it.finished.contains(&attempt.values))
        };
        self.is_finished(found) && !found.grid.as_ref().is_ok_and(is_quoted)
    }
}

/// Models tick off each row with its digits in order. No puzzle has that answer, so it buys no try.
fn is_checklist(values: &[u8], size: usize) -> bool {
    values.len() > size
        && values.iter().enumerate().all(|(at, &it)| usize::from(it) == at % size + 1)
}
