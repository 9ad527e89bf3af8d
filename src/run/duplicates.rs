//! Which records repeat an earlier one. Keys are made side by side and looked up in input order.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Settings;
use crate::io::pieces::{Batch, Item};
use crate::model::{OUT_OF_RANGE, Original, Puzzle};
use crate::symmetry::{self, FirstSeen, Match, PuzzleKey, Seen};

#[derive(Default)]
pub(super) struct Duplicates {
    files: Vec<Arc<str>>,
    /// The records so far, if they must not repeat each other.
    earlier: Option<Seen>,
    /// The puzzles of other files, which records must not repeat.
    excluded: Option<Seen>,
    learning: bool,
}

pub(super) struct KeyedRecord {
    key: PuzzleKey,
    line: Option<u64>,
    record: u64,
}

/// The duplicates in one job, by record number.
#[derive(Default)]
pub(super) struct Matches(VecDeque<(u64, Original)>);

impl Duplicates {
    pub(super) fn new(settings: &Settings) -> Self {
        Self { earlier: settings.duplicates.then(Seen::default), ..Self::default() }
    }

    /// While learning, records are taken in as excluded puzzles.
    pub(super) fn set_learning(&mut self, learning: bool) {
        self.excluded.get_or_insert_default();
        self.learning = learning;
    }

    pub(super) fn begin(&mut self, file: &Arc<str>) {
        self.files.push(file.clone());
    }

    /// Adds a note to the job if it has a puzzle whose disguised copies would be missed.
    pub(super) fn keys(job: &mut Batch, exact: bool) -> Vec<KeyedRecord> {
        let (mut keys, mut copies_only) = (Vec::new(), false);
        let mut record = job.first_record;
        let mut add = |puzzle: Option<&Puzzle>, line| {
            if let Some(puzzle) = puzzle.filter(|it| !it.givens.contains(&OUT_OF_RANGE)) {
                keys.push(KeyedRecord { key: PuzzleKey::of(puzzle, exact), line, record });
                copies_only |= !exact && !symmetry::handles(puzzle);
            }
            record += 1;
        };
        for item in &job.items {
            match item {
                Item::Record(record) => {
                    // Puzzles that were only partly read may differ in the rest.
                    let entry = record.entry.as_ref().ok().filter(|it| !it.has_unread_clue());
                    add(entry.map(|entry| &entry.puzzle), record.source.line());
                }
                Item::Grids(grids) => (0..grids.signs.len())
                    .for_each(|index| add(Some(&grids.puzzle(index)), grids.line(index))),
                Item::Description(_) | Item::Note(_) | Item::PassedOver { .. } | Item::Ignored => {}
            }
        }
        if copies_only {
            let note = "only exact copies are found among puzzles other than classic 9x9 and 4x4";
            job.items.push(Item::Note(note.into()));
        }
        keys
    }

    pub(super) fn matches(&mut self, keys: &[KeyedRecord]) -> Matches {
        Matches(keys.iter().filter_map(|it| Some((it.record, self.original(it)?))).collect())
    }

    fn original(
        &mut self,
        &KeyedRecord { ref key, line, record }: &KeyedRecord,
    ) -> Option<Original> {
        let origin = FirstSeen { file: self.files.len() as u32 - 1, line, record };
        if self.learning {
            self.excluded.as_mut()?.insert(key, origin);
            return None;
        }
        let excluded = self.excluded.as_ref().and_then(|excluded| excluded.find(key));
        let Match { origin, exact } =
            excluded.or_else(|| self.earlier.as_mut()?.insert(key, origin))?;
        let file = self.files[origin.file as usize].clone();
        Some(Original { file, line: origin.line, record: origin.record, exact })
    }
}

impl Matches {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Records are asked about in order.
    pub(super) fn has(&self, record: u64) -> bool {
        self.0.front().is_some_and(|&(next, _)| next == record)
    }

    pub(super) fn take(&mut self, record: u64) -> Option<Original> {
        self.0.pop_front_if(|(next, _)| *next == record).map(|(_, original)| original)
    }
}
