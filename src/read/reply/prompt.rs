//! The puzzle of a prompt, which may show worked examples and repeat itself.

use std::ops::Range;

use super::grids::{self, Found};
use super::{denial, moves};
use crate::cells::GridReader;
use crate::model::{BLANK, Entry, Places, Record};
use crate::read::text::{Locate, field};

/// An example is answered by "no solution" in a short sentence. A long one is an instruction.
const LONGEST_DENIAL: usize = 48;

/// The puzzle in a field or a prompt, if it holds one: the last that it does not also answer.
pub(crate) fn puzzle(text: &[u8], reader: &mut GridReader, locate: Locate) -> Option<Record> {
    // A bare grid needs no search.
    if text.len() <= 81 && text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')) {
        return field::puzzle(text, reader, locate);
    }
    let mut found = grids::puzzles(text, reader);
    if found.is_empty() {
        return field::puzzle(text, reader, locate);
    }
    let Some(chosen) = choose(text, &found) else {
        let cause = "the field holds several grids, and nothing says which is the puzzle";
        return Some(Record::new(locate(Places::Whole(0..text.len())), Err(cause.into())));
    };
    let Found { grid, places, .. } = found.swap_remove(chosen);
    Some(Record::new(locate(places), grid))
}

fn choose(text: &[u8], found: &[Found<Entry>]) -> Option<usize> {
    if found.len() == 1 {
        return Some(0);
    }
    let entry = |index: usize| found[index].grid.as_ref().ok();
    let last_first = || (0..found.len()).rev();
    let is_open = |&index: &usize| entry(index).is_some_and(is_puzzle);
    let is_unanswered = |&index: &usize| {
        let next = found.get(index + 1);
        let end = next.map_or(text.len(), |next| next.span.start);
        let after = found[index].span.end.min(end)..end;
        let next = next.and_then(|next| next.grid.as_ref().ok());
        entry(index).is_some_and(|puzzle| !is_answered(puzzle, next, text, after))
    };
    let givens = |index: usize| entry(index).map(|entry| &entry.puzzle.givens);
    let mut unanswered = last_first().filter(is_open).filter(is_unanswered);
    let last = unanswered.next();
    // With no words there is no prompt, and no reason to prefer one puzzle to another.
    let has_words = text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    if !has_words && unanswered.any(|index| givens(index) != last.and_then(givens)) {
        return None;
    }
    last
        // A misshapen puzzle must not give way to an example, whose answer could be copied.
        .or_else(|| last_first().find(|&index| entry(index).is_none()))
        .or_else(|| last_first().find(is_open))
        .or_else(|| last_first().all(|index| givens(index) == givens(0)).then_some(0))
}

/// Whether a grid has blanks to fill, and is more than an empty template.
fn is_puzzle(entry: &Entry) -> bool {
    let puzzle = &entry.puzzle;
    let is_template = puzzle.given_cells().next().is_none() && puzzle.plain_boxes().is_some();
    has_blank(entry) && !is_template && entry.strays.len() < puzzle.layout.size()
}

fn has_blank(entry: &Entry) -> bool {
    entry.puzzle.layout.cells().any(|cell| entry.puzzle.givens[cell] == BLANK)
}

/// Whether a puzzle is answered by the next grid, or by the text up to that.
fn is_answered(entry: &Entry, next: Option<&Entry>, text: &[u8], after: Range<usize>) -> bool {
    let puzzle = &entry.puzzle;
    let givens = puzzle.given_cells().count();
    let solves = |next: &Entry| {
        let is_kept = |&cell: &usize| next.puzzle.givens.get(cell) == Some(&puzzle.givens[cell]);
        next.puzzle.givens.len() == puzzle.givens.len()
            && !has_blank(next)
            && puzzle.given_cells().filter(is_kept).count() * 4 >= givens * 3
    };
    let is_denied = || {
        let mut lines = text[after.clone()].split(|&byte| byte == b'\n');
        let line = lines.find(|line| line.iter().filter(|it| it.is_ascii_alphabetic()).count() > 8);
        line.is_some_and(|line| {
            let is_instruction = line.iter().any(|byte| b"\"'`".contains(byte));
            !is_instruction
                && denial::last(line).is_some_and(|it| it.sentence.len() <= LONGEST_DENIAL)
        })
    };
    next.is_some_and(solves)
        || moves::all(text, after.clone()).len() + givens >= puzzle.layout.cells().count()
        || is_denied()
}
