//! Files that are given together, of which some hold puzzles and the others their solutions.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::files::OpenFile;
use crate::explain::words;
use crate::io::pieces::{Document, Part};
use crate::model::BLANK;
use crate::printed::book::{self, BookGrid};
use crate::read::{self, InputError, ReadOptions};
use crate::run::Input;

/// More grids than this are a data set and no book, and would have to be held in memory.
const MOST_GRIDS: usize = 5000;
/// A misprinted solution may have lost some digits, but not one in this many.
const CELLS_PER_LOST_DIGIT: usize = 10;
/// A part may hold a few grids of the other kind, such as a solved example, but not one in this many.
const GRIDS_PER_EXAMPLE: usize = 4;

/// All that one file holds.
#[derive(Default)]
struct Contents<'a> {
    name: &'a str,
    grids: Vec<BookGrid>,
    /// Notes, and the lines that were passed over.
    rest: Vec<Part>,
}

/// The puzzles with their solutions, and words that say which file is which. There are none unless
/// every file is plainly of one kind.
pub(super) fn paired<'a>(
    names: &[String],
    open: OpenFile<'_, '_>,
    options: &ReadOptions,
) -> Option<(Vec<Input<'a>>, String)> {
    let options = ReadOptions { unpaired: true, ..options.clone() };
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    for (index, name) in names.iter().enumerate() {
        let file = Contents::read(name, read::ByteSource::Stream(open(index)), &options)?;
        if file.holds_solutions()? { solutions.push(file) } else { puzzles.push(file) }
    }
    if puzzles.is_empty() || solutions.is_empty() {
        return None;
    }
    let named = |files: &[Contents]| words::list(files.iter().map(|file| file.name));
    let (theirs, own) = (named(&solutions), named(&puzzles));
    let words = format!("the grids in {theirs} were taken as the solutions to those in {own}");
    let mut rest = Vec::new();
    let mut grids_of = |files: Vec<Contents>| {
        let grids = files.into_iter().flat_map(|file| {
            rest.extend(file.rest);
            file.grids
        });
        grids.collect()
    };
    let book = book::pair(grids_of(puzzles), grids_of(solutions), &|_| true);
    rest.extend(book.notes.into_iter().map(|note| Part::Note(note.into())));
    let inputs = book.items.chunk_by(|a, b| a.file == b.file).map(|items| {
        let records = items.iter().map(|it| Part::Record(Box::new(it.record.clone())));
        let parts: Vec<Part> = rest.drain(..).chain(records).collect();
        let name = items[0].file.as_deref().unwrap_or_default();
        Input::document(name, Document::of_parts(parts.into_iter().map(Ok)))
    });
    Some((inputs.collect(), words))
}

impl<'a> Contents<'a> {
    /// A file that has an error is left for the usual check to report.
    fn read(name: &'a str, input: read::ByteSource<'_>, options: &ReadOptions) -> Option<Self> {
        let (mut contents, mut is_whole) = (Self { name, ..Self::default() }, true);
        let file: Arc<str> = name.into();
        read::open(input, options, &mut |_, document| {
            let take = |part: Result<Part, InputError>| {
                match part.ok()? {
                    Part::Record(record) => {
                        contents.grids.push(BookGrid { record: *record, file: Some(file.clone()) });
                    }
                    Part::Description(_) => {}
                    part => contents.rest.push(part),
                }
                (contents.grids.len() <= MOST_GRIDS).then_some(())
            };
            is_whole = document.ok().and_then(|it| it.one_by_one().try_for_each(take)).is_some();
            if is_whole { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        is_whole.then_some(contents)
    }

    /// Whether its grids are full ones. A file that has answers, or grids of both kinds, is neither.
    fn holds_solutions(&self) -> Option<bool> {
        let entries = self.grids.iter().filter_map(|it| it.record.entry.as_ref().ok());
        let entries: Vec<_> = entries.filter(|entry| !entry.has_unread_grid()).collect();
        let is_full = |givens: &[u8]| {
            givens.iter().filter(|&&it| it == BLANK).count() * CELLS_PER_LOST_DIGIT < givens.len()
        };
        let full = entries.iter().filter(|entry| is_full(&entry.puzzle.givens)).count();
        let fewer = full.min(entries.len() - full);
        let is_of_one_kind = fewer * GRIDS_PER_EXAMPLE < entries.len();
        (is_of_one_kind && entries.iter().all(|it| it.answer.is_none())).then_some(full > fewer)
    }
}
