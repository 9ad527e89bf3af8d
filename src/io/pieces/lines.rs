//! Cutting text into pieces of whole lines, which each thread reads into its own buffer.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Mutex;

use super::Pace;
use crate::io::input::{Bytes, InputError, limits};
use crate::io::queue::lock;

/// Read past a piece's end along with it, in the hope of finding where its last line ends.
const OVERSHOOT: usize = 1 << 10;
const PAGE: usize = 4096;
/// A buffer that a long line has grown past this is given back.
const ROOMY: usize = 1 << 20;

pub(super) struct Piece {
    pub index: u64,
    /// Where the lines are in the buffer. Each ends in `\n`, the input's last line too.
    pub lines: Result<Range<usize>, InputError>,
    pub is_last: bool,
    pub part: Option<f64>,
}

pub(super) struct LineSource<'a> {
    /// A regular file, with the span of it to read. Threads read this side by side.
    file: Option<(File, Range<u64>)>,
    cursor: Mutex<ReadPosition<'a>>,
}

struct ReadPosition<'a> {
    index: u64,
    done: u64,
    ended: bool,
    stream: Box<dyn Read + Send + 'a>,
    /// The start of a line that the last piece of a stream cut off.
    carry: Vec<u8>,
    /// An error that came after the last piece's whole lines, which are checked first.
    damage: Option<io::Error>,
}

impl<'a> LineSource<'a> {
    pub(super) fn new(bytes: Bytes<'a>) -> io::Result<Self> {
        let (file, stream): (_, Box<dyn Read + Send>) = match bytes {
            Bytes::Stream(stream) => (None, stream),
            Bytes::File { file, start } => {
                let length = file.metadata()?.len();
                (Some((file, start..length)).filter(|_| length > start), Box::new(io::empty()))
            }
        };
        let cursor = ReadPosition {
            index: 0,
            done: 0,
            ended: false,
            stream,
            carry: Vec::new(),
            damage: None,
        };
        Ok(Self { file, cursor: Mutex::new(cursor) })
    }

    pub(super) fn is_file(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn next(&self, pace: Pace, buffer: &mut Vec<u8>) -> Option<Piece> {
        if buffer.len() > ROOMY {
            *buffer = Vec::new();
        }
        let mut cursor = lock(&self.cursor);
        if cursor.ended {
            return None;
        }
        let (index, done) = (cursor.index, cursor.done);
        let size = match &self.file {
            Some((_, span)) => pace.bytes_before(span.end - span.start - done),
            None => pace.bytes_after(done),
        };
        cursor.index += 1;
        cursor.done += size as u64;
        let Some((file, span)) = &self.file else {
            let lines = cursor.read_lines(size, buffer);
            cursor.ended |= lines.is_err();
            return Some(Piece { index, lines, is_last: cursor.ended, part: None });
        };
        let starts = span.start + done..span.end.min(span.start + cursor.done);
        let is_last = starts.end == span.end;
        cursor.ended = is_last;
        drop(cursor);
        let part = Some(starts.end as f64 / span.end as f64);
        Some(Piece { index, lines: read_lines_at(file, span, starts, buffer), is_last, part })
    }
}

impl ReadPosition<'_> {
    fn read_lines(
        &mut self,
        size: usize,
        buffer: &mut Vec<u8>,
    ) -> Result<Range<usize>, InputError> {
        let mut end = self.carry.len();
        make_room(buffer, end);
        buffer[..end].copy_from_slice(&self.carry);
        self.carry.clear();
        while self.damage.is_none() {
            let searched = end;
            make_room(buffer, end + size);
            end += self.fill(&mut buffer[end..end + size]);
            if self.ended {
                return Ok(0..end_last_line(buffer, end));
            } else if let Some(newline) = memchr::memrchr(b'\n', &buffer[searched..end]) {
                self.carry.extend_from_slice(&buffer[searched + newline + 1..end]);
                return Ok(0..searched + newline + 1);
            } else if end > limits::RECORD {
                return Err(too_long());
            }
        }
        self.damage.take().map_or(Ok(0..0), |error| Err(error.into()))
    }

    /// Reads until the buffer is full, the stream ends or it fails.
    fn fill(&mut self, buffer: &mut [u8]) -> usize {
        let mut filled = 0;
        while filled < buffer.len() && !self.ended && self.damage.is_none() {
            match self.stream.read(&mut buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.damage = Some(error),
            }
        }
        filled
    }
}

fn make_room(buffer: &mut Vec<u8>, length: usize) {
    if buffer.len() < length {
        buffer.resize(length, 0);
    }
}

/// Reads the lines that start within `starts`, however far the last one runs.
fn read_lines_at(
    file: &File,
    span: &Range<u64>,
    starts: Range<u64>,
    buffer: &mut Vec<u8>,
) -> Result<Range<usize>, InputError> {
    // The byte before tells whether a line starts right at the edge.
    let from = starts.start.saturating_sub(1).max(span.start);
    let length = (starts.end - from) as usize;
    // The system's copy is much slower on some processors unless bytes keep their place in a page.
    make_room(buffer, PAGE + length + OVERSHOOT);
    let origin = (from as usize).wrapping_sub(buffer.as_ptr().addr()) % PAGE;
    let last_start = origin + length - 1;
    let in_file = |at: usize| from + (at - origin) as u64;
    let changed = || InputError::new("the file changed size while it was being read");
    let read_more = |buffer: &mut Vec<u8>, filled: usize, more: usize| {
        let end = filled + (more as u64).min(span.end - in_file(filled)) as usize;
        make_room(buffer, end);
        match read_exact_at(file, &mut buffer[filled..end], in_file(filled)) {
            Ok(()) => Ok(end),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(changed()),
            Err(error) => Err(error.into()),
        }
    };

    let mut end = read_more(buffer, origin, length + OVERSHOOT)?;
    if starts.end == span.end && file.metadata()?.len() != span.end {
        return Err(changed());
    }
    let first = match memchr::memchr(b'\n', &buffer[origin..last_start]) {
        _ if starts.start == span.start => origin,
        Some(newline) => origin + newline + 1,
        None => return Ok(0..0),
    };
    let mut searched = last_start;
    loop {
        if let Some(newline) = memchr::memchr(b'\n', &buffer[searched..end]) {
            return Ok(first..searched + newline + 1);
        } else if in_file(end) == span.end {
            return Ok(first..end_last_line(buffer, end));
        } else if end - last_start > limits::RECORD {
            return Err(too_long());
        }
        searched = end;
        end = read_more(buffer, end, end.min(ROOMY))?;
    }
}

/// Gives the input's last line a `\n` if it has none, and returns the new end.
fn end_last_line(buffer: &mut Vec<u8>, end: usize) -> usize {
    // The buffer keeps its length, or the next file would have to fill it with zeros again.
    if buffer[..end].last().is_none_or(|&last| last == b'\n') {
        return end;
    }
    make_room(buffer, end + 1);
    buffer[end] = b'\n';
    end + 1
}

fn too_long() -> InputError {
    InputError::new(format!(
        "a line is longer than the limit of {}",
        limits::in_mib(limits::RECORD)
    ))
}

#[cfg(unix)]
fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    // The threads share the file's one position.
    static POSITION: Mutex<()> = Mutex::new(());
    let _position = lock(&POSITION);
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_hold_every_line_once_wherever_they_are_cut() {
        let rng = &mut fastrand::Rng::with_seed(2);
        let pace = Pace { threads: 64, searches: true, ..Pace::ALONE };
        for round in 0..60 {
            let longest = [2, 600, 3000][round % 3];
            let mut text = Vec::new();
            while text.len() < 512 * 4 {
                text.extend((0..rng.usize(..longest)).map(|_| rng.u8(b'a'..=b'z')).chain([b'\n']));
            }
            text.truncate(512 * 4 - round % 4);
            let start = round as u64 % 2 * 3;
            let saved = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&saved, [&b"BOM"[..start as usize], &text].concat()).unwrap();
            let sources = [
                Bytes::File { file: saved.reopen().unwrap(), start },
                Bytes::Stream(Box::new(io::Cursor::new(text.clone()))),
            ];
            text.extend((text.last() != Some(&b'\n')).then_some(b'\n'));
            for bytes in sources {
                let (pieces, mut buffer) = (LineSource::new(bytes).unwrap(), Vec::new());
                let (mut joined, mut lasts) = (Vec::new(), 0);
                while let Some(piece) = pieces.next(pace, &mut buffer) {
                    joined.extend_from_slice(&buffer[piece.lines.unwrap()]);
                    assert!(joined.is_empty() || joined.ends_with(b"\n"));
                    lasts += usize::from(piece.is_last);
                }
                assert_eq!((joined, lasts), (text.clone(), 1));
            }
        }
    }
}
