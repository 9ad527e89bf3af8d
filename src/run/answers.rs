//! Reading a separate file of answers, and dealing them out to batches of puzzles by position.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::pairs::{AnswerSpan, Pairs};
use crate::cells::GridReader;
use crate::explain::words;
use crate::io::pieces::{Ahead, Batch, Buffers, Document, Give, Item, Pace, read_ahead};
use crate::model::Message;
use crate::read::{self, ByteSource, ErrorKind, InputError, ReadOptions};

/// What crosses from the thread that reads the answers.
enum Incoming {
    Span(AnswerSpan),
    Note(Message),
    Error(InputError),
    /// Marks the true end, so that a reader that died is not taken for finished.
    End,
}

pub(super) struct AnswerFile {
    file: Arc<str>,
    incoming: Box<dyn Iterator<Item = Incoming> + Send>,
    /// What the last batch left of a span.
    rest: Option<AnswerSpan>,
    has_ended: bool,
    reader: GridReader,
    dealt: u64,
    /// After an error nobody knows which answer is whose.
    out_of_step: bool,
}

impl AnswerFile {
    pub(super) fn open(path: &Path, options: ReadOptions) -> Self {
        let from_stdin = path == Path::new("-");
        let file = if from_stdin { "<stdin>".into() } else { path.to_string_lossy().into() };
        let (path, reader) = (path.to_owned(), GridReader::new(&options));
        let batches: Ahead<Vec<Incoming>> = read_ahead(move |give| {
            let stdin = || ByteSource::Stream(Box::new(io::stdin()));
            send_all(if from_stdin { stdin() } else { ByteSource::File(&path) }, &options, give);
        });
        let incoming = Box::new(batches.flatten());
        Self { file, incoming, rest: None, has_ended: false, reader, dealt: 0, out_of_step: false }
    }

    pub(super) fn lose_step(&mut self) {
        self.out_of_step = true;
    }

    /// The answers to the next batch of puzzles. If there are too few, the batch is cut short and
    /// ends with the error.
    pub(super) fn deal(&mut self, batch: &mut Batch) -> Pairs {
        let mut pairs = Pairs::new(self.file.clone(), self.reader.clone(), batch.first_record);
        let (wanted, mut notes) = (batch.items.iter().map(Item::records).sum(), Vec::new());
        while pairs.len() < wanted {
            match self.next(&mut notes).and_then(|next| next.ok_or_else(|| self.too_few())) {
                Ok(mut span) => {
                    self.rest = span.split_off(wanted - pairs.len());
                    self.dealt += span.len() as u64;
                    pairs.push(span);
                }
                Err(error) => {
                    batch.end_after(pairs.len(), error);
                    self.out_of_step = true;
                    break;
                }
            }
        }
        batch.items.extend(notes.into_iter().map(Item::Note));
        pairs
    }

    /// The error for answers that no puzzle took.
    pub(super) fn left_over(mut self) -> Option<(Arc<str>, InputError)> {
        let mut count = self.dealt;
        while !self.out_of_step {
            match self.next(&mut Vec::new()) {
                Ok(Some(span)) => count += span.len() as u64,
                Ok(None) => break,
                Err(error) => return Some((self.file, error)),
            }
        }
        let (answers, puzzles) =
            (words::count(count, "answer"), words::count(self.dealt, "puzzle"));
        (count != self.dealt).then(|| (self.file, wrong_count(format!("{answers} for {puzzles}"))))
    }

    fn too_few(&self) -> InputError {
        let answers = words::count(self.dealt, "answer");
        wrong_count(format!("there are more puzzles than the {answers} in {}", self.file))
    }

    fn next(&mut self, notes: &mut Vec<Message>) -> Result<Option<AnswerSpan>, InputError> {
        if self.out_of_step {
            return Err(InputError::new(
                "not checked: an earlier error put the answers out of step",
            ));
        }
        while self.rest.is_none() && !self.has_ended {
            let stopped = || Incoming::Error(InputError::new("reading stopped"));
            match self.incoming.next().unwrap_or_else(stopped) {
                Incoming::Span(span) => self.rest = Some(span),
                Incoming::Note(note) => notes.push(note.after("answers: ")),
                Incoming::End => self.has_ended = true,
                Incoming::Error(error) => {
                    // As an error of the puzzles' input, it must never let that be skipped.
                    let error = InputError::new(error.message().clone());
                    return Err(error.after(format!("the answers in {}: ", self.file)));
                }
            }
        }
        Ok(self.rest.take())
    }
}

fn wrong_count(message: String) -> InputError {
    InputError::of_kind(ErrorKind::WrongCount, message)
}

fn send_all(input: ByteSource<'_>, options: &ReadOptions, give: Give<Vec<Incoming>>) {
    read::open(input, options, &mut |member, document| match document {
        Ok(document) => send(&document, give),
        Err(error) if member.is_some() && error.holds_no_grid() => ControlFlow::Continue(()),
        Err(error) => give(vec![Incoming::Error(error)]),
    });
    let _ = give(vec![Incoming::End]);
}

fn send(document: &Document, give: Give<Vec<Incoming>>) -> ControlFlow<()> {
    let (pace, mut buffers) = (Pace { is_verbose: false, ..Pace::ALONE }, Buffers::default());
    while let Some(batch) = document.next(pace, &mut buffers) {
        let incoming = |item| match item {
            Item::Record(record) => Some(Incoming::Span(AnswerSpan::Record(record))),
            Item::Grids(grids) => Some(match document.copy(&grids) {
                Some(copied) => Incoming::Span(AnswerSpan::of_grids(copied)),
                None => Incoming::Error(InputError::new("reading stopped")),
            }),
            Item::Note(note) => Some(Incoming::Note(note)),
            Item::PassedOver { .. } => {
                Some(Incoming::Note("lines that hold no grid were passed over".into()))
            }
            _ => None,
        };
        let items = batch.items.into_iter().filter_map(incoming);
        give(items.chain(batch.error.map(Incoming::Error)).collect())?;
    }
    ControlFlow::Continue(())
}
