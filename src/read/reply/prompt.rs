//! The puzzle of a prompt, which may show worked examples and repeat itself.

use std::ops::Range;
use std::sync::Arc;

use super::grids::{self, Locate, ReplyGrid};
use super::{denial, moves, rules, tags};
use crate::cells::GridReader;
use crate::check::plain;
use crate::model::{BLANK, Entry, Places, Prompt, Record};
use crate::partial_build::{Module, require};

/// An example is answered by "no solution" in a short sentence. A long one is an instruction.
const LONGEST_DENIAL: usize = 48;

/// The puzzle in a field or a prompt, if it holds one: the last that it does not also answer.
pub(crate) fn puzzle(text: &[u8], reader: &mut GridReader, locate: Locate) -> Option<Record> {
    // A bare grid needs no search.
    if text.len() <= 81 && text.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')) {
        return grids::only_puzzle(text, reader, locate);
    }
    require(Module::Medium).ok()?;
    let mut found = grids::puzzles(&rules::without_cages(text), reader);
    if found.is_empty() {
        return grids::only_puzzle(text, reader, locate);
    }
    let Some(chosen) = choose(text, &found) else {
        let cause = "the field holds several grids, and nothing says which is the puzzle";
        return Some(Record::new(locate(Places::Whole(0..text.len())), Err(cause.into())));
    };
    let prose = prose(text, &found);
    let prompt = (!prose.is_empty()).then(|| what_it_shows(text, &found));
    let is_last_resort = found.len() > 1 && !is_unanswered(text, &found, chosen);
    let ReplyGrid { mut grid, places, .. } = found.swap_remove(chosen);
    if let (Ok(entry), Some(mut prompt)) = (&mut grid, prompt) {
        prompt.has_doubts = rules::apply(entry, text, &prose);
        let solves = |grid: &Vec<u8>| {
            grid.len() == entry.puzzle.givens.len()
                && plain::changed_givens(&entry.puzzle, grid).next().is_none()
                && plain::obeys_rules(&entry.puzzle, grid)
        };
        prompt.asks_nothing = match has_blank(entry) {
            false => Some("the prompt's only grid is finished, so there is no puzzle to answer"),
            true if is_last_resort && prompt.finished.iter().any(solves) => {
                Some("the prompt shows the solution of each puzzle that it holds")
            }
            true => None,
        }
        .map(Into::into);
        // An object is a record, whose stored solution no model has seen.
        entry.prompt = (!text.starts_with(b"{")).then(|| Arc::new(prompt));
    }
    Some(Record::new(locate(places), grid))
}

/// Tells a puzzle that came on its own what its prompt says.
pub(crate) fn with_prompt(entry: &mut Entry, text: &[u8], reader: &mut GridReader) {
    let found = grids::puzzles(&rules::without_cages(text), reader);
    // A puzzle that has clues of its own states its rules better than words can.
    let has_clues = entry.puzzle.rules.iter().any(|rule| !rule.cells().is_empty());
    if !has_clues && entry.rules_text.is_none() {
        rules::apply(entry, text, &prose(text, &found));
    }
    let asks_nothing = entry.prompt.as_ref().and_then(|it| it.asks_nothing.clone());
    entry.prompt = Some(Arc::new(Prompt { asks_nothing, ..what_it_shows(text, &found) }));
}

fn what_it_shows(text: &[u8], found: &[ReplyGrid<Entry>]) -> Prompt {
    let finished = found.iter().flat_map(|it| &it.grid).filter(|entry| !has_blank(entry));
    Prompt {
        finished: finished.map(|entry| entry.puzzle.givens.clone()).collect(),
        opens_thinking: tags::opens_thinking(text),
        ..Prompt::default()
    }
}

/// The parts of a text between its grids that have words. What only looks like a damaged grid may
/// be a list of clues, so it counts as prose.
fn prose(text: &[u8], found: &[ReplyGrid<Entry>]) -> Vec<Range<usize>> {
    let grids = found.iter().filter(|it| it.grid.is_ok()).map(|it| it.span.clone());
    let (mut parts, mut start) = (Vec::new(), 0);
    for grid in grids.chain(std::iter::once(text.len()..text.len())) {
        parts.push(start..grid.start.max(start));
        start = grid.end.clamp(start, text.len());
    }
    parts.retain(|part| String::from_utf8_lossy(&text[part.clone()]).contains(char::is_alphabetic));
    parts
}

fn is_unanswered(text: &[u8], found: &[ReplyGrid<Entry>], index: usize) -> bool {
    let next = found.get(index + 1);
    let end = next.map_or(text.len(), |next| next.span.start);
    let after = found[index].span.end.min(end)..end;
    let next = next.and_then(|next| next.grid.as_ref().ok());
    found[index].grid.as_ref().is_ok_and(|puzzle| !is_answered(puzzle, next, text, after))
}

fn choose(text: &[u8], found: &[ReplyGrid<Entry>]) -> Option<usize> {
    if found.len() == 1 {
        return Some(0);
    }
    let entry = |index: usize| found[index].grid.as_ref().ok();
    let last_first = || (0..found.len()).rev();
    let is_open = |&index: &usize| entry(index).is_some_and(is_puzzle);
    let givens = |index: usize| entry(index).map(|entry| &entry.puzzle.givens);
    let mut unanswered = last_first().filter(is_open).filter(|&it| is_unanswered(text, found, it));
    let last = unanswered.next();
    // With no words there is no prompt, and no reason to prefer one puzzle to another.
    let has_words = text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    if !has_words && unanswered.any(|index| givens(index) != last.and_then(givens)) {
        return None;
    }
    // A killer's grid may be empty, and is then told from a template by the cages that follow it.
    let before_cages = || {
        let cage = rules::listed_cages(text).next()?;
        let index = last_first().find(|&index| found[index].span.end <= cage.start)?;
        entry(index).is_some_and(has_blank).then_some(index)
    };
    last.or_else(before_cages)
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
