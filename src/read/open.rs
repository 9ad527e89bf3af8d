//! From an input to the documents in it.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use super::{Bytes, Document, InputError, ReadOptions, text};

pub enum Input<'a> {
    File(&'a Path),
    Stream(Box<dyn Read + Send + 'a>),
}

/// Is shown each document of an input. An archive member or an array in a bundle has a name.
pub(crate) type EachDocument<'a> =
    &'a mut dyn FnMut(Option<&str>, Result<Document<'_>, InputError>) -> ControlFlow<()>;

/// Finds an input's format from its content. `each` is called at least once.
pub(crate) fn open(input: Input<'_>, options: &ReadOptions, each: EachDocument) {
    let mut all = Vec::new();
    let read = match input {
        Input::File(path) => std::fs::File::open(path).and_then(|mut f| f.read_to_end(&mut all)),
        Input::Stream(mut stream) => stream.read_to_end(&mut all),
    };
    let document = read
        .map_err(InputError::from)
        .and_then(|_| text::open(&all, Bytes::Stream(Box::new(all.as_slice())), options));
    let _ = each(None, document);
}
