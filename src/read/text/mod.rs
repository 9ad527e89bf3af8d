//! Grids in free text: lines, blocks, drawings, program literals and links.
//!
//! [`scan`] offers each line to three mechanisms: [`word`] for a grid in one run, [`literal`]
//! for lists in brackets, and [`block`] for one row per line. The head of the input is read
//! twice: first as a rehearsal, to learn its size, its symbols and the shape of its lines.

mod block;
mod census;
mod cut;
mod ending;
pub(crate) mod field;
mod find;
mod hodoku;
mod labels;
mod lane;
mod lexeme;
mod line;
mod list;
mod literal;
mod long_lines;
mod margin;
mod markup;
mod reader;
mod row;
mod scan;
mod sentence;
mod spaced;
mod square;
mod stack;
mod sukaku;
mod survey;
mod tape;
#[cfg(test)]
mod tests;
mod uniform;
mod word;

use reader::TextReader;
use survey::Survey;

use super::{Body, Bytes, Document, InputError, ReadOptions};

/// `head` is a copy of the start of `bytes`.
pub(crate) fn open<'a>(
    head: &[u8],
    bytes: Bytes<'a>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    let Survey { grids, hints, form, header, has_long_line, specimen } = Survey::of(head, options);
    let lane = hints.lane.clone();
    let reader = TextReader::new(grids, hints, form, specimen);
    let body = if has_long_line {
        Body::Pieces(long_lines::pieces(bytes, reader)?)
    } else {
        Body::Lines { bytes, reader: Box::new(reader), lane }
    };
    Ok(Document { description: form.map(|form| form.description().to_owned()), header, body })
}
