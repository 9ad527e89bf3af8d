//! What a reader hands to the pipeline.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::InputError;
use crate::model::{Address, Encoding, Entry, Record};

/// One file, archive member or stream whose format is known.
pub(crate) struct Document<'a> {
    /// How it is read, if that is known at the start: "CSV, puzzles in `quizzes`".
    pub description: Option<String>,
    /// Set for a format with a record on each line, which `--keep` can filter: the text that
    /// comes before the first record, with its line endings. It may be empty.
    pub header: Option<Vec<u8>>,
    pub body: Body<'a>,
}

#[expect(clippy::large_enum_variant, reason = "there is one for each input")]
pub(crate) enum Body<'a> {
    /// Text that the pipeline cuts at each `\n`, so that threads can share it block by block.
    Lines { bytes: Bytes<'a>, reader: Box<dyn LineReader + 'a>, lane: Option<Lane> },
    /// Anything else. Nothing is asked for after an error.
    Pieces(Pieces<'a>),
}

pub(crate) type Pieces<'a> = Box<dyn Iterator<Item = Result<Piece, InputError>> + Send + 'a>;

/// Text from the start of line 1, in UTF-8 or a legacy superset of ASCII, with no byte-order mark.
pub(crate) enum Bytes<'a> {
    /// A regular file from an offset, which threads read side by side.
    File {
        file: File,
        start: u64,
    },
    Stream(Box<dyn Read + Send + 'a>),
}

impl<'a> Bytes<'a> {
    pub(super) fn into_stream(self) -> io::Result<Box<dyn Read + Send + 'a>> {
        match self {
            Self::Stream(stream) => Ok(stream),
            Self::File { mut file, start } => {
                file.seek(SeekFrom::Start(start))?;
                Ok(Box::new(file))
            }
        }
    }
}

pub(crate) enum Piece {
    Record(Box<Record>),
    Packed(Box<Packed>),
    /// How the input was read, found out on the way: "nested lists". Repeats are shown once.
    Description(String),
    /// Something that the user should know: "-1 is read as a blank". Repeats are shown once.
    Note(String),
}

impl From<Record> for Piece {
    fn from(record: Record) -> Self {
        Self::Record(Box::new(record))
    }
}

/// The plain reading of a text format, fed one line at a time.
pub(crate) trait LineReader: Send {
    /// Takes a line without its `\n` (a `\r` stays). Lines count from 1.
    fn line(&mut self, number: u64, line: &[u8], out: &mut Vec<Piece>) -> Result<(), InputError>;

    /// Asks whether the next lines, which fit the [`Lane`], may bypass this reader.
    ///
    /// On `true` it has ended whatever was pending, just as the first such line would have made
    /// it. On `false`, as inside a quoted field, it is fed that line and asked again.
    fn stand_aside(&mut self, out: &mut Vec<Piece>) -> bool;

    fn finish(&mut self, out: &mut Vec<Piece>) -> Result<(), InputError>;
}

/// What all the grids of a [`Lane`] or a [`Packed`] share.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// An entry with no givens and no answer, which each grid's values are put into.
    pub blank: Entry,
    pub encoding: Encoding,
}

/// The shape of a file's ordinary lines, which go straight to the SIMD kernels.
///
/// A line fits if, after `indent` spaces and cut at each `separator`, the named fields hold
/// exactly one byte of the encoding for each cell, and the rest of it is harmless: ASCII,
/// shorter in all than a grid, free of `"`, and not starting the line with `#`, `/` or `;`. The
/// [`LineReader`] must read every such line as the same single record.
#[derive(Clone, Debug)]
pub(crate) struct Lane {
    pub frame: Frame,
    pub indent: usize,
    pub separator: u8,
    /// Counted from 0.
    pub puzzle_field: usize,
    pub answer_field: Option<usize>,
    /// The number of fields that a line must have; `None` allows any trailer.
    pub fields: Option<usize>,
}

/// Grids of one byte a cell, end to end. A byte outside the encoding is a number out of range.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    pub frame: Frame,
    pub puzzles: Vec<u8>,
    /// As long as `puzzles`.
    pub answers: Option<Vec<u8>>,
    /// The first grid's [`Address::Array`] or [`Address::Row`]; the others count on from it.
    pub first: Address,
}
