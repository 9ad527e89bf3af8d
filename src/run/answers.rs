//! Pairing puzzles with the records of a separate file of answers, by position.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::{io, iter};

use crate::cells::GridReader;
use crate::explain::words;
use crate::io::pieces::{Ahead, Document, Give, Part, read_ahead};
use crate::model::{Answer, Attempt, Cause, Entry, Excerpt, Record, Source};
use crate::read::{self, ErrorKind, Input, InputError, ReadOptions, reply};

/// Answers cross from their thread this many at a time.
const PARCEL: usize = 256;

/// An empty parcel marks the true end, so that a reader that died is not taken for finished.
type Parcel = Vec<Result<Part, InputError>>;

pub(super) struct Answers {
    file: Arc<str>,
    incoming: Ahead<Parcel>,
    unpacked: <Parcel as IntoIterator>::IntoIter,
    grids: GridReader,
    paired: u64,
    /// After an error nobody knows which answer is whose.
    out_of_step: bool,
}

impl Answers {
    pub(super) fn open(path: &Path, options: ReadOptions) -> Self {
        let from_stdin = path == Path::new("-");
        let file = if from_stdin { "<stdin>".into() } else { path.to_string_lossy().into() };
        let (path, grids) = (path.to_owned(), GridReader::new(&options));
        let incoming = read_ahead(move |give| {
            let stdin = || Input::Stream(Box::new(io::stdin()));
            send_all(if from_stdin { stdin() } else { Input::File(&path) }, &options, give);
        });
        Self {
            file,
            incoming,
            unpacked: Vec::new().into_iter(),
            grids,
            paired: 0,
            out_of_step: false,
        }
    }

    pub(super) fn lose_step(&mut self) {
        self.out_of_step = true;
    }

    /// The records of a document, each with the next answer.
    pub(super) fn pair<'a, 'd: 'a>(&'a mut self, puzzles: Document<'d>) -> Document<'a> {
        Document::of_parts(puzzles.one_by_one().flat_map(|piece| {
            let mut notes = Vec::new();
            let paired = match piece {
                Ok(Part::Record(record)) => self.answer(record, &mut notes),
                other => other,
            };
            notes.into_iter().map(Ok).chain([paired])
        }))
    }

    /// The error for answers that no puzzle took.
    pub(super) fn left_over(mut self) -> Option<(Arc<str>, InputError)> {
        if self.out_of_step {
            return None;
        }
        let mut count = self.paired;
        loop {
            match self.next(&mut Vec::new()) {
                Ok(Some(_)) => count += 1,
                Ok(None) => break,
                Err(error) => return Some((self.file, error)),
            }
        }
        let (answers, puzzles) =
            (words::count(count, "answer"), words::count(self.paired, "puzzle"));
        (count != self.paired).then(|| (self.file, wrong_count(format!("{answers} for {puzzles}"))))
    }

    fn answer(
        &mut self,
        mut puzzle: Box<Record>,
        notes: &mut Vec<Part>,
    ) -> Result<Part, InputError> {
        if self.out_of_step {
            return Err(InputError::new(
                "not checked: an earlier error put the answers out of step",
            ));
        }
        let Record { mut source, entry, .. } = self.next(notes)?.ok_or_else(|| {
            let answers = words::count(self.paired, "answer");
            wrong_count(format!("there are more puzzles than the {answers} in {}", self.file))
        })?;
        self.paired += 1;
        if let (Ok(asked), Source::Text(reply), Err(Cause::IsAReply)) =
            (&mut puzzle.entry, &source, entry.as_ref().map_err(|it| &it.cause))
        {
            let locate = |places| Source::Text(Excerpt { places, ..reply.clone() });
            let answer = reply::answer(&reply.text, asked, &mut self.grids, &locate);
            asked.answer = Some(Answer { file: Some(self.file.clone()), ..answer });
        } else if let Ok(asked) = &mut puzzle.entry {
            let attempt = entry.map_err(|why| match why.cause {
                Cause::SaysNoSolution => why,
                _ => why.after("the answer is not a grid: "),
            });
            let attempt = attempt.and_then(|Entry { puzzle, strays, answer, .. }| {
                asked.puzzle.layout.accept_answer_on(&puzzle.layout)?;
                // In a file of puzzles with answers, it is the answers that are meant.
                let Some(own) = answer else {
                    return Ok(Attempt { values: puzzle.givens, strays, in_progress: false });
                };
                source = own.source;
                own.attempt
            });
            asked.answer = Some(Answer { source, file: Some(self.file.clone()), attempt });
        }
        Ok(Part::Record(puzzle))
    }

    fn next(&mut self, notes: &mut Vec<Part>) -> Result<Option<Record>, InputError> {
        loop {
            if self.unpacked.len() == 0 {
                let stopped = || vec![Err(InputError::new("reading stopped"))];
                self.unpacked = self.incoming.next().unwrap_or_else(stopped).into_iter();
            }
            match self.unpacked.next().transpose() {
                Ok(Some(Part::Record(record))) => return Ok(Some(*record)),
                Ok(Some(Part::Note(note))) => notes.push(Part::Note(note.after("answers: "))),
                Ok(Some(Part::PassedOver(_))) => {
                    notes.push(Part::Note(
                        "answers: lines that hold no grid were passed over".into(),
                    ));
                }
                Ok(Some(_)) => {}
                Ok(None) => return Ok(None),
                Err(error) => {
                    return Err(InputError::new(error.message().clone())
                        .after(format!("the answers in {}: ", self.file)));
                }
            }
        }
    }
}

fn wrong_count(message: String) -> InputError {
    InputError::of_kind(ErrorKind::WrongCount, message)
}

fn send_all(input: Input<'_>, options: &ReadOptions, give: Give<Parcel>) {
    read::open(input, options, &mut |member, document| {
        let mut pieces: Box<dyn Iterator<Item = _>> = match document {
            Ok(document) => Box::new(document.one_by_one()),
            Err(error) if member.is_some() && error.holds_no_grid() => Box::new(iter::empty()),
            Err(error) => Box::new(iter::once(Err(error))),
        };
        loop {
            let parcel: Parcel = pieces.by_ref().take(PARCEL).collect();
            if parcel.is_empty() {
                return ControlFlow::Continue(());
            }
            give(parcel)?;
        }
    });
    let _ = give(Parcel::new());
}
