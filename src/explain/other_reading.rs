//! A way of reading a failing record under which it passes.

use crate::check::plain;
use crate::judge::{Claim, Verdict, judge_entry};
use crate::model::{
    Advice, BoxShape, Entry, Layout, Message, OptionName, Puzzle, Side, Status, UnitKind,
};
use crate::solve::{self, Budget};

/// With fewer repeats, a sparse grid passes as boxes by chance.
const TELLING_REPEATS: usize = 4;

pub(super) fn hint(
    entry: &Entry,
    verdict: &Verdict,
    claim: Claim,
    budget: &Budget,
) -> Option<Message> {
    if verdict.original.is_some() || verdict.outcome().status() != Status::Fail {
        return None;
    }
    let shape = entry.puzzle.layout.plain_boxes()?;
    let passes = |entry: &Entry| judge_entry(entry, claim, budget).outcome().passed();
    let other = shape.transposed();
    // A bare 6x6 does not say which way its boxes lie, and transposing it swaps the two.
    if entry.boxes_assumed && other != shape && passes(&with_boxes(entry, other)) {
        let hint = Message::new(format!("it passes if its boxes are {other}, not {shape}"));
        return Some(hint.advising(Advice::set(OptionName::Box, other, "reads it so")));
    }
    (entry.print.is_none() && is_list_of_boxes(entry, passes, budget)).then(|| {
        "it passes if it is a list of boxes, not of rows: write the cells row by row".into()
    })
}

fn with_boxes(entry: &Entry, shape: BoxShape) -> Entry {
    let puzzle = Puzzle { layout: Layout::boxed(shape), ..entry.puzzle.clone() };
    Entry { puzzle, ..entry.clone() }
}

fn is_list_of_boxes(entry: &Entry, passes: impl Fn(&Entry) -> bool, budget: &Budget) -> bool {
    let grids = Side::ALL.into_iter().filter_map(|side| entry.grid_on(side));
    let repeats: usize = grids.map(|(values, _)| plain::repeats(&entry.puzzle, values).len()).sum();
    if repeats == 0 {
        return false;
    }
    let boxed = read_box_by_box(entry);
    passes(&boxed)
        && (repeats >= TELLING_REPEATS || solve::count(&boxed.puzzle, 2, budget) == Ok(1))
}

/// The entry whose boxes hold what were read as its rows.
fn read_box_by_box(entry: &Entry) -> Entry {
    let boxes = entry.puzzle.layout.units().iter().filter(|unit| unit.kind == UnitKind::Box);
    let mut boxed = entry.clone();
    let answers = [&mut boxed.answer, &mut boxed.stored_solution].into_iter().flatten();
    let attempts = answers.filter_map(|answer| Some(&mut answer.attempt.as_mut().ok()?.values));
    for values in attempts.chain([&mut boxed.puzzle.givens]) {
        let cells = boxes.clone().flat_map(|unit| &unit.cells);
        cells.zip(values.clone()).for_each(|(&cell, value)| values[cell] = value);
    }
    boxed
}
