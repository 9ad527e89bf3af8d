//! An input whose first bytes have been looked at, and the ways to read on.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{InputError, limits};

pub(crate) type Stream<'a> = Box<dyn Read + Send + 'a>;

/// An input from its start, to be read in pieces.
pub(crate) enum Bytes<'a> {
    /// A regular file from an offset, which threads read side by side.
    File {
        file: File,
        start: u64,
    },
    Stream(Stream<'a>),
}

pub(crate) struct Intake<'a> {
    /// Where the input lies, if it is a file of its own.
    pub path: Option<PathBuf>,
    /// For a database in a zip, the logs that lie beside it, each with what ends its name.
    pub logs: Vec<(&'static str, Vec<u8>)>,
    head: Vec<u8>,
    /// Nothing follows the head.
    whole: bool,
    /// Positioned after the head. A file's `start` is where the head begins.
    rest: Bytes<'a>,
}

impl<'a> Intake<'a> {
    /// Takes the input, and leaves an empty one in its place.
    pub fn take(&mut self) -> Self {
        let rest = Bytes::Stream(Box::new(io::empty()));
        std::mem::replace(
            self,
            Self { path: None, logs: Vec::new(), head: Vec::new(), whole: true, rest },
        )
    }

    pub fn of_path(path: &Path) -> Result<Self, InputError> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        // Pipes and the files under /proc have no length to share out.
        if metadata.is_file() && metadata.len() > 0 {
            Ok(Self { path: Some(path.to_owned()), ..Self::new(Bytes::File { file, start: 0 })? })
        } else {
            Self::of_stream(Box::new(file))
        }
    }

    pub fn of_stream(stream: Stream<'a>) -> Result<Self, InputError> {
        Self::new(Bytes::Stream(stream))
    }

    fn new(rest: Bytes<'a>) -> Result<Self, InputError> {
        let head = Vec::with_capacity(limits::HEAD);
        let mut intake = Self { path: None, logs: Vec::new(), head, whole: false, rest };
        intake.look_ahead(limits::HEAD)?;
        Ok(intake)
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The head, less a last line that is cut short.
    pub fn whole_lines(&self) -> &[u8] {
        let last_break = memchr::memrchr(b'\n', &self.head).filter(|_| !self.whole);
        last_break.map_or(&self.head, |at| &self.head[..=at])
    }

    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// Grows the head to `length` bytes, or to the end of the input.
    pub fn look_ahead(&mut self, length: usize) -> Result<(), InputError> {
        if self.whole || length <= self.head.len() {
            return Ok(());
        }
        let wanted = (length - self.head.len()) as u64;
        let outcome = match &mut self.rest {
            Bytes::File { file, .. } => file.take(wanted).read_to_end(&mut self.head),
            Bytes::Stream(stream) => stream.take(wanted).read_to_end(&mut self.head),
        };
        self.whole = outcome? < wanted as usize;
        Ok(())
    }

    /// Drops the first bytes of the head.
    pub fn skip(&mut self, length: usize) -> Result<(), InputError> {
        self.head.drain(..length);
        if let Bytes::File { start, .. } = &mut self.rest {
            *start += length as u64;
        }
        self.look_ahead(limits::HEAD)
    }

    pub fn into_bytes(self) -> Bytes<'a> {
        match self.rest {
            Bytes::File { .. } if !self.whole => self.rest,
            _ => Bytes::Stream(self.into_stream()),
        }
    }

    pub fn into_stream(self) -> Stream<'a> {
        let head = Cursor::new(self.head);
        match self.rest {
            // A terminal would wait for a second end of input.
            _ if self.whole => Box::new(head),
            Bytes::File { file, .. } => Box::new(head.chain(file)),
            Bytes::Stream(stream) => Box::new(head.chain(stream)),
        }
    }

    /// All of the input. `what` names it, should it be too big.
    pub fn into_vec(mut self, what: &str) -> Result<Vec<u8>, InputError> {
        if let Bytes::File { file, .. } = &self.rest {
            let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
            if length > limits::HELD {
                return Err(limits::too_big_to_hold(what));
            }
            self.head.reserve_exact((length + 1).saturating_sub(self.head.len()));
        }
        self.look_ahead(limits::HELD + 1)?;
        if self.whole { Ok(self.head) } else { Err(limits::too_big_to_hold(what)) }
    }

    /// The input for reading out of order: a file where it lies, anything else in memory.
    pub fn into_stored(self, what: &str) -> Result<Stored, InputError> {
        let (length, store) = match self.rest {
            Bytes::File { file, start } if !self.whole => {
                let length = file.metadata()?.len().saturating_sub(start);
                (length, Store::File { file: Mutex::new(file), start })
            }
            _ => {
                let bytes = self.into_vec(what)?;
                (bytes.len() as u64, Store::Memory(bytes))
            }
        };
        Ok(Stored { store: Arc::new(store), length, position: 0 })
    }
}

/// Bytes that can be read in any order. Each clone has its own position.
#[derive(Clone)]
pub(crate) struct Stored {
    store: Arc<Store>,
    length: u64,
    position: u64,
}

enum Store {
    File { file: Mutex<File>, start: u64 },
    Memory(Vec<u8>),
}

impl Stored {
    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.length {
            return Ok(0);
        }
        let count = match &*self.store {
            Store::Memory(bytes) => (&bytes[self.position as usize..]).read(buffer)?,
            Store::File { file, start } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start + self.position))?;
                file.read(buffer)?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Stored {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
