//! What a run is given to check, and the files that a folder stands for.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::found::PutOff;
use crate::io::pieces::Document;
use crate::read::InputError;

/// A file, a folder or a stream of bytes. Its content decides how it is read, never its name.
pub struct Input<'a> {
    /// What reports and errors call it.
    pub(super) name: String,
    pub(super) content: InputContent<'a>,
}

pub(super) enum InputContent<'a> {
    Path(PathBuf),
    Stream(Box<dyn Read + Send + 'a>),
    /// One that is already open.
    Document(Box<Document<'a>>),
    /// An entry of a folder that is already known to be of no use.
    Refused(InputError),
    PutOff(Box<PutOff>),
}

impl<'a> Input<'a> {
    /// A file, or a folder with all that is under it, in name order. Hidden entries are left out,
    /// and so are those that a `.gitignore` or a `.sudokuignore` names.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.to_string_lossy().into_owned(), content: InputContent::Path(path) }
    }

    /// A stream, or bytes in memory, which reports call by `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        Self { name: name.into(), content: InputContent::Stream(Box::new(reader)) }
    }

    pub(crate) fn document(name: impl Into<String>, document: Document<'a>) -> Self {
        Self { name: name.into(), content: InputContent::Document(Box::new(document)) }
    }

    pub(crate) fn refused(name: impl Into<String>, error: InputError) -> Self {
        Self { name: name.into(), content: InputContent::Refused(error) }
    }

    pub(super) fn put_off(put_off: PutOff) -> Self {
        let name = put_off.path.to_string_lossy().into_owned();
        Self { name, content: InputContent::PutOff(Box::new(put_off)) }
    }

    pub(super) fn as_path(&self) -> Option<&Path> {
        match &self.content {
            InputContent::Path(path) if HAS_FILES => Some(path),
            _ => None,
        }
    }

    pub(super) fn as_folder(&self) -> Option<&Path> {
        self.as_path().filter(|path| path.is_dir())
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// A browser has no file system, and its build is smaller without the code for one.
pub(super) const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
