//! Sieved grids, any of which can be made into a full record on demand.

use std::sync::Arc;

use super::skeleton::{Skeleton, Starts};
use crate::check::sieve;
use crate::model::{
    Address, Answer, Attempt, Encoding, Entry, OUT_OF_RANGE, Puzzle, Record, Source, Stray,
};

/// What many grids of one byte a cell share.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// An entry with no givens and no answer, which each grid's values are put into.
    pub blank: Entry,
    pub encoding: Encoding,
}

impl Frame {
    pub(crate) fn area(&self) -> usize {
        self.blank.puzzle.givens.len()
    }

    /// The record of a puzzle and perhaps an answer.
    pub(crate) fn record(
        &self,
        puzzle: &[u8],
        answer: Option<&[u8]>,
        [source, answer_source]: [Source; 2],
    ) -> Record {
        let mut entry = self.blank.clone();
        (entry.puzzle.givens, entry.strays) = self.decode(puzzle);
        entry.answer = answer.map(|bytes| {
            let (values, strays) = self.decode(bytes);
            let attempt = Ok(Attempt { values, strays, in_progress: false });
            Answer { source: answer_source, file: None, attempt }
        });
        Record::new(source, Ok(entry))
    }

    fn decode(&self, bytes: &[u8]) -> (Vec<u8>, Vec<Stray>) {
        let encoding = self.encoding;
        let values: Vec<u8> = bytes.iter().map(|&byte| encoding.value(byte)).collect();
        let stray = |cell: usize| Stray { cell, text: bytes[cell].to_string() };
        let strays = memchr::memchr_iter(OUT_OF_RANGE, &values).map(stray).collect();
        (values, strays)
    }
}

/// Grids of one byte a cell, end to end. A byte outside the encoding is a number out of range.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    pub frame: Frame,
    pub puzzles: Vec<u8>,
    /// As long as `puzzles`.
    pub answers: Option<Vec<u8>>,
    pub addresses: Addresses,
}

pub(crate) type Addresses = Arc<dyn Addressed>;

/// Says where each of some packed grids stood. It is asked only about a record that is shown.
pub(crate) trait Addressed: Send + Sync {
    /// Those of the puzzle and of the answer.
    fn sources(&self, index: usize) -> [Source; 2];

    fn label(&self, _index: usize) -> Option<String> {
        None
    }

    /// The line on which the puzzle starts.
    fn line(&self, _index: usize) -> Option<u64> {
        None
    }
}

impl std::fmt::Debug for dyn Addressed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Addresses")
    }
}

impl Packed {
    pub(super) fn records(&self) -> impl Iterator<Item = Record> {
        let area = self.frame.area();
        self.puzzles.chunks(area).enumerate().map(move |(index, puzzle)| {
            let answer = self.answers.as_ref().map(|answers| &answers[index * area..][..area]);
            let (label, sources) = (self.addresses.label(index), self.addresses.sources(index));
            Record { label, ..self.frame.record(puzzle, answer, sources) }
        })
    }
}

/// The first grid's place in an array or a table, from which the others count on.
impl Addressed for Address {
    fn sources(&self, by: usize) -> [Source; 2] {
        let address = match *self {
            Self::Array { index, flat } => Self::Array { index: index + by as u64, flat },
            Self::Row(row) => Self::Row(row + by as u64),
            ref other => other.clone(),
        };
        [Source::Binary(address.clone()), Source::Binary(address)]
    }
}

pub(crate) struct Grids<'a> {
    pub frame: &'a Frame,
    pub batch: sieve::GridView<'a>,
    pub signs: &'a [u8],
    pub origin: Origin<'a>,
}

/// Where the first of some grids stood. The others follow it one by one.
pub(crate) enum Origin<'a> {
    Text(Fitted<'a>),
    Packed(&'a Packed),
    Memory,
}

/// Records of a text that fit its skeleton.
pub(crate) struct Fitted<'a> {
    pub(super) skeleton: &'a Skeleton,
    pub(super) text: &'a [u8],
    pub(super) starts: Starts<'a>,
    pub(super) first_line: u64,
}

impl Fitted<'_> {
    fn line(&self, index: usize) -> u64 {
        self.first_line + index as u64 * self.skeleton.lines
    }
}

impl Grids<'_> {
    /// The line on which a record's puzzle starts.
    pub(crate) fn line(&self, index: usize) -> Option<u64> {
        match &self.origin {
            Origin::Text(fitted) => {
                Some(fitted.line(index) + fitted.skeleton.lines_before_puzzle())
            }
            Origin::Packed(packed) => packed.addresses.line(index),
            Origin::Memory => None,
        }
    }

    /// The lines of a record's puzzle, without the last `\n`.
    pub(crate) fn text(&self, index: usize) -> &[u8] {
        let Origin::Text(Fitted { skeleton, text, starts, .. }) = &self.origin else { return &[] };
        skeleton.puzzle_lines(text, starts.get(index))
    }

    pub(crate) fn label(&self, index: usize) -> Option<String> {
        match &self.origin {
            Origin::Text(fitted) => fitted.skeleton.label(fitted.text, fitted.starts.get(index)),
            Origin::Packed(packed) => packed.addresses.label(index),
            Origin::Memory => None,
        }
    }

    pub(crate) fn puzzle(&self, index: usize) -> Puzzle {
        self.frame.blank.puzzle.with_givens(self.frame.decode(self.batch.puzzle(index)).0)
    }

    pub(crate) fn record(&self, index: usize) -> Record {
        let sources = match &self.origin {
            Origin::Text(fitted) => {
                fitted.skeleton.locate(fitted.text, fitted.starts.get(index), fitted.line(index))
            }
            Origin::Packed(packed) => packed.addresses.sources(index),
            Origin::Memory => Default::default(),
        };
        let record = self.frame.record(self.batch.puzzle(index), self.batch.answer(index), sources);
        Record { label: self.label(index), ..record }
    }
}
