//! One file, archive member or stream whose format is known.

use super::batch::RecordCount;
use super::tasks::{Sieved, TaskBody};
use super::text::{TextBody, TextBuffers};
use super::{Batch, CopiedGrids, Decoder, Grids, Item, Output, Pace, Part, ShowsSudoku, Task};
use crate::io::input::{InputError, Intake, ReadOptions};
use crate::model::{Message, Record};

pub(crate) struct Document<'a> {
    /// How it is read, if that is known at the start: "CSV, puzzles in `quizzes`".
    pub description: Option<Message>,
    /// Set for a format with a record on each line, which `--keep` can filter: the text that
    /// comes before the first record, with its line endings. It may be empty.
    pub header: Option<Vec<u8>>,
    /// Set for a binary format that `--keep` can filter.
    pub copier: Option<Copier>,
    body: Body<'a>,
}

/// Makes a copy of a file that held so many records, with only those that have these indices.
pub(crate) type Copier = Box<dyn FnOnce(u64, &[u64]) -> Result<Vec<u8>, InputError> + Send + Sync>;

enum Body<'a> {
    Text(TextBody<'a>),
    Tasks(TaskBody<'a>),
}

/// A thread's own memory, which its batch borrows.
#[derive(Default)]
pub(crate) struct Buffers {
    text: TextBuffers,
    packed: Vec<Sieved>,
}

impl Buffers {
    /// Forgets a document that may not have been read to its end, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.packed.clear();
    }
}

impl<'a> Document<'a> {
    /// Text that is decoded line by line, past its first `skipped` bytes.
    pub(crate) fn of_text(
        intake: Intake<'a>,
        skipped: usize,
        decoder: impl Decoder + 'a,
    ) -> Result<Self, InputError> {
        let body = Body::Text(TextBody::new(intake, skipped, Box::new(decoder))?);
        Ok(Self { description: None, header: None, copier: None, body })
    }

    /// `next` is told how many bytes of input a task should stand for.
    pub(crate) fn of_tasks(
        next: impl FnMut(usize) -> Result<Option<Task<'a>>, InputError> + Send + 'a,
    ) -> Self {
        let body = Body::Tasks(TaskBody::new(Box::new(next), RecordCount::default()));
        Self { description: None, header: None, copier: None, body }
    }

    /// Parts that have been read already.
    pub(crate) fn of_parts(
        parts: impl Iterator<Item = Result<Part, InputError>> + Send + 'a,
    ) -> Self {
        /// What a record that is already read counts for in the size of a piece.
        const RECORD_BYTES: usize = 512;
        let mut parts = parts.fuse();
        Self::of_tasks(move |bytes| {
            let some: Vec<_> = parts.by_ref().take(bytes.div_ceil(RECORD_BYTES)).collect();
            if some.is_empty() {
                return Ok(None);
            }
            Ok(Some(Box::new(|out| {
                some.into_iter().try_for_each(|part| part.map(|part| out.parts.push(part)))
            })))
        })
    }

    pub(crate) fn of_records(records: Vec<Record>) -> Self {
        Self::of_parts(records.into_iter().map(|record| Ok(Part::Record(Box::new(record)))))
    }

    pub(crate) fn described(self, description: impl Into<Message>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// Puts what was found in the head of the input ahead of its records.
    pub(crate) fn opened_with(mut self, mut opening: Output) -> Self {
        self.count().opening.append(&mut opening.parts);
        self
    }

    pub(crate) fn obey(&mut self, options: &ReadOptions) {
        self.count().is_strict = options.strict;
    }

    /// The same document, which gives no record unless one of them passes a test.
    pub(crate) fn needing(mut self, proof: ShowsSudoku) -> Self {
        if let Some(description) = self.description.take() {
            self.count().opening.insert(0, Part::Description(description));
        }
        self.count().screen.proof = Some(proof);
        self
    }

    fn count(&mut self) -> &mut RecordCount {
        match &mut self.body {
            Body::Text(text) => &mut text.progress.get_mut().count,
            Body::Tasks(tasks) => tasks.count.get_mut(),
        }
    }

    /// Reads and decodes the next piece. Any number of threads may call this side by side.
    pub(crate) fn next<'b>(&'b self, pace: Pace, buffers: &'b mut Buffers) -> Option<Batch<'b>> {
        match &self.body {
            Body::Text(text) => text.next(pace, &mut buffers.text),
            Body::Tasks(tasks) => tasks.next(pace, &mut buffers.packed),
        }
    }

    /// Some grids of one of this document's batches, to keep.
    pub(crate) fn copy(&self, grids: &Grids) -> Option<CopiedGrids> {
        match &self.body {
            Body::Text(text) => CopiedGrids::of(grids, text.skeleton.as_ref()),
            Body::Tasks(_) => CopiedGrids::of(grids, None),
        }
    }

    /// Wakes any thread that waits in `next`, and hands out nothing more.
    pub(crate) fn close(&self) {
        match &self.body {
            Body::Text(text) => text.progress.stop(),
            Body::Tasks(tasks) => tasks.count.stop(),
        }
    }

    /// Takes the fast path away, so that a test can hold the plain one against it.
    #[cfg(any(test, fuzzing))]
    pub(crate) fn forget_skeleton(&mut self) -> bool {
        let Body::Text(text) = &mut self.body else { return false };
        text.skeleton.take().is_some()
    }

    /// Everything in the document, with each grid as a record of its own.
    pub(crate) fn one_by_one(self) -> impl Iterator<Item = Result<Part, InputError>> + Send + 'a {
        let mut buffers = Buffers::default();
        let batches = std::iter::from_fn(move || {
            let (batch, mut parts) = (self.next(Pace::ALONE, &mut buffers)?, Vec::new());
            for item in batch.items {
                match item {
                    Item::Record(record) => parts.push(Part::Record(record)),
                    Item::Grids(grids) => parts.extend(
                        (0..grids.signs.len()).map(|it| Part::Record(Box::new(grids.record(it)))),
                    ),
                    Item::Description(text) => parts.push(Part::Description(text)),
                    Item::Note(text) => parts.push(Part::Note(text)),
                    Item::Ignored => parts.push(Part::Ignored),
                    Item::PassedOver { count, first } => {
                        parts.extend(std::iter::repeat_n(Part::PassedOver(first), count as usize));
                    }
                }
            }
            Some(parts.into_iter().map(Ok).chain(batch.error.map(Err)))
        });
        batches.flatten()
    }
}
