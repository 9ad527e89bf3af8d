//! The answers that were dealt to one batch of puzzles, and how each joins its puzzle.
//!
//! Where both are sieved grids, only their signs are joined, and no record is built.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use crate::cells::GridReader;
use crate::check::sieve::{self, sign};
use crate::io::pieces::{CopiedGrids, Grids};
use crate::model::{Answer, Attempt, BLANK, Cause, Encoding, Entry, Excerpt, Record, Source};
use crate::read::reply;

/// Answers that follow each other in their file.
pub(super) enum AnswerSpan {
    Record(Box<Record>),
    Grids(Arc<CopiedGrids>, Range<usize>),
}

pub(super) struct Pairs {
    file: Arc<str>,
    reader: GridReader,
    /// The number of the first puzzle.
    first: u64,
    /// Each with how many answers come before it.
    spans: Vec<(usize, AnswerSpan)>,
}

impl AnswerSpan {
    pub(super) fn of_grids(grids: CopiedGrids) -> Self {
        let all = 0..grids.len();
        Self::Grids(Arc::new(grids), all)
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Record(_) => 1,
            Self::Grids(_, range) => range.len(),
        }
    }

    /// Keeps `most` answers, which is at least one, and returns any others.
    pub(super) fn split_off(&mut self, most: usize) -> Option<Self> {
        let Self::Grids(grids, range) = self else { return None };
        let rest = Some(range.start + most..range.end).filter(|rest| !rest.is_empty())?;
        range.end = rest.start;
        Some(Self::Grids(grids.clone(), rest))
    }
}

impl Pairs {
    pub(super) fn new(file: Arc<str>, reader: GridReader, first: u64) -> Self {
        Self { file, reader, first, spans: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.last().map_or(0, |(before, span)| before + span.len())
    }

    pub(super) fn push(&mut self, span: AnswerSpan) {
        self.spans.push((self.len(), span));
    }

    /// The span that holds the answer to a puzzle, and the answer's place in it.
    fn find(&self, number: u64) -> (&AnswerSpan, usize) {
        let index = (number - self.first) as usize;
        let (before, span) = &self.spans[self.spans.partition_point(|it| it.0 <= index) - 1];
        (span, index - before)
    }

    /// Adds their answers' signs to those of some puzzles, the first of which has this number. A
    /// pair that needs the plain judge becomes [`sign::FOREIGN`].
    pub(super) fn add_signs(&self, number: u64, puzzles: &Grids, signs: &mut [u8]) {
        let mut done = 0;
        while done < signs.len() {
            let (span, skipped) = self.find(number + done as u64);
            let end = signs.len().min(done + span.len() - skipped);
            match span {
                AnswerSpan::Grids(answers, range)
                    if answers.grids().batch.shape == puzzles.batch.shape =>
                {
                    let (answers, first) = (answers.grids(), range.start + skipped);
                    let puzzles =
                        sieve::GridView { spots: &puzzles.batch.spots[done..end], ..puzzles.batch };
                    dispatch!(Level::new(), _ => join_signs(&puzzles, &answers, first, &mut signs[done..end]));
                }
                _ => signs[done..end].fill(sign::FOREIGN),
            }
            done = end;
        }
    }

    /// The puzzle that has this number, with its answer.
    pub(super) fn join(&mut self, number: u64, mut puzzle: Record) -> Record {
        let given = match self.find(number) {
            (AnswerSpan::Record(record), _) => Record::clone(record),
            (AnswerSpan::Grids(answers, range), at) => answers.grids().record(range.start + at),
        };
        let Ok(asked) = &mut puzzle.entry else { return puzzle };
        if let Some(why) = given.entry.as_ref().ok().and_then(Entry::not_read) {
            let why = why.clone().after(format!("its answer in {} was not read: ", self.file));
            return Record { entry: Record::not_read(Source::Memory, why).entry, ..puzzle };
        } else if asked.not_read().is_none() {
            let answer = answer_in(given, asked, &mut self.reader);
            asked.answer = Some(Answer { file: Some(self.file.clone()), ..answer });
        }
        puzzle
    }
}

fn answer_in(
    Record { source, entry, .. }: Record,
    asked: &Entry,
    reader: &mut GridReader,
) -> Answer {
    let attempt = match (entry, &source) {
        (Err(why), Source::Text(reply)) if why.cause == Cause::IsAReply => {
            let locate = |places| Source::Text(Excerpt { places, ..reply.clone() });
            return reply::answer(&reply.text, asked, reader, &locate);
        }
        (Err(why), _) if why.cause == Cause::SaysNoSolution => Err(why),
        (Err(why), _) => Err(why.after("the answer is not a grid: ")),
        (Ok(Entry { puzzle, strays, answer, .. }), _) => {
            match (asked.puzzle.layout.accept_answer_on(&puzzle.layout), answer) {
                (Err(why), _) => Err(why.into()),
                // In a file of puzzles with answers, it is the answers that are meant.
                (Ok(()), Some(own)) => return own,
                (Ok(()), None) => Ok(Attempt { values: puzzle.givens, strays, in_progress: false }),
            }
        }
    };
    Answer::new(source, attempt)
}

/// The answers start at `first`. They were sieved as puzzles, unless their file has both.
#[inline(always)]
fn join_signs(puzzles: &sieve::GridView, answers: &Grids, first: usize, signs: &mut [u8]) {
    let (repeat, blank) = match answers.batch.answers {
        Some(_) => (sign::ANSWER_REPEAT, sign::ANSWER_BLANK),
        None => (sign::PUZZLE_REPEAT, sign::PUZZLE_BLANK),
    };
    let encodings = [puzzles.encoding, answers.batch.encoding];
    for (index, (signs, &own)) in signs.iter_mut().zip(&answers.signs[first..]).enumerate() {
        let at = first + index;
        let answer = answers.batch.answer(at).unwrap_or_else(|| answers.batch.puzzle(at));
        let when = |is_so: bool, sign: u8| u8::from(is_so) * sign;
        *signs |= when(own == sign::FOREIGN, sign::FOREIGN)
            | when(own & repeat != 0, sign::ANSWER_REPEAT)
            | when(own & blank != 0, sign::ANSWER_BLANK)
            | when(changes_a_given(puzzles.puzzle(index), answer, encodings), sign::CHANGED_GIVEN);
    }
}

/// A blank over a given is a change too.
#[inline(always)]
fn changes_a_given(puzzle: &[u8], answer: &[u8], [theirs, its]: [Encoding; 2]) -> bool {
    if let (Ok(puzzle), Ok(answer), [(first, 9), _], [(its_first, 9), _]) =
        (<&[u8; 81]>::try_from(puzzle), <&[u8; 81]>::try_from(answer), theirs.runs, its.runs)
    {
        // The usual case, written so that it vectorises.
        let mut changed = 0;
        for cell in 0..puzzle.len() {
            let rank = puzzle[cell].wrapping_sub(first);
            changed |= u8::from(rank < 9) & u8::from(rank != answer[cell].wrapping_sub(its_first));
        }
        return changed != 0;
    }
    let values =
        puzzle.iter().zip(answer).map(|(&given, &digit)| (theirs.value(given), its.value(digit)));
    values.into_iter().any(|(given, digit)| given != BLANK && given != digit)
}
