//! Brings text to what the formats expect: no byte-order mark, not UTF-16, and `\n` ending each line.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{InputError, Intake, Stream, limits};
use crate::partial_build::{Module, require};

/// Leaves an input that needs no change as it is, so that a file stays a file.
pub(crate) fn plain_text(mut intake: Intake<'_>) -> Result<Intake<'_>, InputError> {
    match Encoding::for_bom(intake.head()) {
        Some((encoding, mark)) if encoding.is_ascii_compatible() => intake.skip(mark)?,
        Some((encoding, _)) => {
            require(Module::Medium)?;
            let mut builder = DecodeReaderBytesBuilder::new();
            let text = builder.encoding(Some(encoding)).build(intake.into_stream());
            intake = Intake::of_stream(Box::new(text))?;
        }
        None => {}
    }
    let head = intake.head();
    let is_lone = |at: usize| head.get(at + 1).is_some_and(|next| !b"\r\n".contains(next));
    if memchr::memchr_iter(b'\r', head).any(is_lone) {
        let text = BufReader::with_capacity(limits::HEAD, intake.into_stream());
        intake = Intake::of_stream(Box::new(LoneReturns(text)))?;
    }
    Ok(intake)
}

/// Turns each `\r` that no `\n` follows into `\n`.
struct LoneReturns<'a>(BufReader<Stream<'a>>);

impl Read for LoneReturns<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let mut next = self.0.fill_buf()?.first().copied();
        for byte in buffer[..count].iter_mut().rev() {
            if next.replace(*byte) != Some(b'\n') && *byte == b'\r' {
                *byte = b'\n';
            }
        }
        Ok(count)
    }
}
