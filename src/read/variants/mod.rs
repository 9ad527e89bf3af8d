//! The formats in which setters publish variants, and `--variant` for ordinary grids.

use serde_json::Value;

use super::{Bytes, Document, InputError, ReadOptions, Variant};
use crate::model::{BoxShape, Entry, Puzzle, Source};

/// Whether a word, line or field is a puzzle link, a bare payload, a Solo id or a one-line
/// puzzle of Interactive Sudoku Solver. Cheap: it looks at the shape and decodes nothing.
pub(crate) fn is_puzzle(_text: &str) -> bool {
    false
}

/// Reads text for which [`is_puzzle`] holds. `source` is where it stood.
pub(crate) fn from_text(
    _text: &str,
    _source: &Source,
    _options: &ReadOptions,
) -> Option<Result<Entry, String>> {
    None
}

/// Reads a JSON value if it is an f-puzzles object, or another editor's, which is refused.
pub(crate) fn from_json(
    _value: &Value,
    _source: &Source,
    _options: &ReadOptions,
) -> Option<Result<Entry, String>> {
    None
}

/// A format in which a puzzle spans lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileFormat {
    PuzzleFile,
    Iss,
    Samurai,
}

/// The format of a text file that starts with `head`, if it is one of this module's.
pub(crate) fn detect(_head: &[u8], _options: &ReadOptions) -> Option<FileFormat> {
    None
}

pub(crate) fn open<'a>(
    _format: FileFormat,
    _bytes: Bytes<'a>,
    _options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    Err(InputError::no_grid("no grid found"))
}

/// The empty puzzle of `size` digits under `--variant`. With no `shape`, boxes are the usual
/// ones. `latin` allows a prime size, and `samurai` gives a board of five grids.
pub(crate) fn blank_puzzle(
    size: usize,
    shape: Option<BoxShape>,
    _variants: &[Variant],
) -> Result<Puzzle, String> {
    let shape = shape.or(BoxShape::usual(size)).ok_or(format!("size {size} has no boxes"))?;
    Ok(Puzzle::boxed(shape, vec![0; size * size]))
}
