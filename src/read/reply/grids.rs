//! The grids of a text, each with its place, read only where [`Stretches`] says that one could be.

use std::ops::Range;
use std::sync::Arc;

use super::stretches::{LARGEST_SIZE, Stretches};
use crate::cells::GridReader;
use crate::model::{Attempt, Entry, Excerpt, Message, Places, Record, Source};
pub(super) use crate::read::text::Locate;
use crate::read::text::field;

/// A grid, or the reason why something meant as one is not.
pub(super) struct ReplyGrid<T> {
    pub grid: Result<T, Message>,
    pub places: Places,
    pub span: Range<usize>,
}

/// The answers to a puzzle that stand in a text, last first.
pub(super) struct Attempts<'a> {
    text: &'a [u8],
    puzzle: &'a Entry,
    reader: &'a mut GridReader,
    stretches: Box<dyn Iterator<Item = Range<usize>> + 'a>,
    ready: Vec<ReplyGrid<Attempt>>,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(
        text: &'a [u8],
        within: Range<usize>,
        puzzle: &'a Entry,
        reader: &'a mut GridReader,
    ) -> Self {
        let stretches = stretches(text, within, Some(puzzle.puzzle.layout.size()), reader);
        Self { text, puzzle, reader, stretches, ready: Vec::new() }
    }
}

impl Iterator for Attempts<'_> {
    type Item = ReplyGrid<Attempt>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            self.ready = read(self.text, self.stretches.next()?, |text| {
                let answers = field::answers(text, self.puzzle, self.reader, &keep_places);
                answers.into_iter().map(|answer| (answer.attempt, answer.source)).collect()
            });
        }
        self.ready.pop()
    }
}

/// The grid of a field that is meant as nothing else, even if it is not one.
pub(super) fn only_puzzle(text: &[u8], reader: &mut GridReader, locate: Locate) -> Option<Record> {
    field::puzzle(text, reader, locate)
}

/// Every grid of a text as a puzzle, in order.
pub(super) fn puzzles(text: &[u8], reader: &mut GridReader) -> Vec<ReplyGrid<Entry>> {
    let size = reader.stated_size();
    let stretches: Vec<_> = stretches(text, 0..text.len(), size, reader).collect();
    let mut read_in = |stretch| {
        read(text, stretch, |text| {
            let records = field::puzzles(text, reader, &keep_places);
            records.into_iter().map(|record| (record.entry, record.source)).collect()
        })
    };
    let found: Vec<_> = stretches.into_iter().rev().flat_map(&mut read_in).collect();
    let is_small = |found: &ReplyGrid<Entry>| {
        found.grid.as_ref().is_ok_and(|entry| entry.puzzle.layout.size() <= LARGEST_SIZE)
    };
    if !found.is_empty() && found.iter().all(is_small) {
        return found;
    }
    // A link, or a large grid with letters, may have been cut in pieces.
    read_in(0..text.len())
}

fn stretches<'a>(
    text: &'a [u8],
    within: Range<usize>,
    size: Option<usize>,
    reader: &GridReader,
) -> Box<dyn Iterator<Item = Range<usize>> + 'a> {
    /// Text this short is read whole, so that the reader can say why it is not a grid.
    const SHORT: usize = 15;
    if within.len() <= SHORT || size > Some(LARGEST_SIZE) || reader.options().symbols.is_some() {
        return Box::new(std::iter::once(within));
    }
    Box::new(Stretches::new(text, within, size))
}

fn read<T>(
    text: &[u8],
    range: Range<usize>,
    read_all: impl FnOnce(&[u8]) -> Vec<(Result<T, Message>, Source)>,
) -> Vec<ReplyGrid<T>>
where
    T: CellCount,
{
    let found = read_all(&text[range.clone()]).into_iter().map(|(grid, source)| {
        let places = match source {
            Source::Text(excerpt) => shifted(excerpt.places, range.start),
            _ => Places::Whole(range.clone()),
        };
        let span = span_of(&places, grid.as_ref().map_or(0, T::count));
        ReplyGrid { grid, places, span }
    });
    found.collect()
}

trait CellCount {
    fn count(&self) -> usize;
}

impl CellCount for Attempt {
    fn count(&self) -> usize {
        self.values.len()
    }
}

impl CellCount for Entry {
    fn count(&self) -> usize {
        self.puzzle.givens.len()
    }
}

/// Carries places out of the text reader, so that only the chosen grid gets a true source.
fn keep_places(places: Places) -> Source {
    Source::Text(Excerpt { line: 0, skipped: 0, text: Arc::default(), places })
}

fn shifted(places: Places, by: usize) -> Places {
    match places {
        Places::Run(start) => Places::Run(start + by),
        Places::Whole(span) => Places::Whole(span.start + by..span.end + by),
        Places::Each(spans) => {
            Places::Each(spans.iter().map(|it| it.start + by as u32..it.end + by as u32).collect())
        }
    }
}

fn span_of(places: &Places, cells: usize) -> Range<usize> {
    match places {
        Places::Run(start) => *start..start + cells,
        Places::Whole(span) => span.clone(),
        Places::Each(spans) => {
            let start = spans.iter().map(|span| span.start).min().unwrap_or(0);
            start as usize..spans.iter().map(|span| span.end).max().unwrap_or(0) as usize
        }
    }
}
