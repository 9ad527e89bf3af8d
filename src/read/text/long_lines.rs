//! Reads text that has many grids on one very long line, a part at a time.

use std::io::{BufRead, BufReader, Read};

use super::reader::TextReader;
use crate::read::{Bytes, InputError, LineReader, Piece, Pieces};

const PART: usize = 32 << 10;
/// Text with nowhere to cut it is refused at this length.
const LONGEST_PART: usize = 32 << 20;

struct LongLines<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    reader: TextReader,
    /// Read, and not yet handed to the reader.
    pending: Vec<u8>,
    line: u64,
    is_mid_line: bool,
    is_done: bool,
}

pub(super) fn pieces<'a>(bytes: Bytes<'a>, reader: TextReader) -> Result<Pieces<'a>, InputError> {
    let source = BufReader::with_capacity(4 * PART, bytes.into_stream()?);
    let mut lines = LongLines {
        source,
        reader,
        pending: Vec::new(),
        line: 1,
        is_mid_line: false,
        is_done: false,
    };
    let parts = std::iter::from_fn(move || {
        let mut out = Vec::new();
        let result = (!lines.is_done).then(|| lines.read_part(&mut out))?;
        lines.is_done |= result.is_err();
        Some(out.into_iter().map(Ok).chain(result.err().map(Err)))
    });
    Ok(Box::new(parts.flatten()))
}

impl LongLines<'_> {
    fn read_part(&mut self, out: &mut Vec<Piece>) -> Result<(), InputError> {
        let before = self.pending.len();
        let read = self.source.by_ref().take(PART as u64).read_until(b'\n', &mut self.pending)?;
        let ends_line = read < PART || self.pending.ends_with(b"\n");
        let Some(length) =
            (if ends_line { Some(self.pending.len()) } else { cut(&self.pending, before) })
        else {
            if self.pending.len() > LONGEST_PART {
                return Err(InputError::new(format!(
                    "line {} has a word longer than 32 MiB",
                    self.line
                )));
            }
            return Ok(());
        };
        let part = &self.pending[..length];
        let number = (!self.is_mid_line).then_some(self.line);
        self.reader.part(number, part.strip_suffix(b"\n").unwrap_or(part), ends_line, out)?;
        self.pending.drain(..length);
        self.is_mid_line = !ends_line;
        self.line += u64::from(ends_line);
        self.is_done = read == 0;
        if self.is_done { self.reader.finish(out) } else { Ok(()) }
    }
}

/// The best place after `from` to cut: after a row, else after a string, an item or a word.
fn cut(text: &[u8], from: usize) -> Option<usize> {
    let ends: [&[u8]; 7] = [b"],", b"},", b"]", b"\",", b",", b" ", b"\t"];
    let after =
        |end: &[u8]| memchr::memmem::rfind(&text[from..], end).map(|at| from + at + end.len());
    ends.into_iter().find_map(after)
}
