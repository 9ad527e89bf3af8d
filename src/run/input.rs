//! What a run is given to check, and the files that a folder stands for.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use walkdir::{DirEntry, WalkDir};

use crate::io::pieces::Document;
use crate::read::InputError;

/// A file, a folder or a stream of bytes. Its content decides how it is read, never its name.
pub struct Input<'a> {
    /// What reports and errors call it.
    pub(super) name: String,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    Path(PathBuf),
    Stream(Box<dyn Read + Send + 'a>),
    /// One that is already open.
    Document(Box<Document<'a>>),
    /// An entry of a folder that is already known to be of no use.
    Refused(InputError),
}

impl<'a> Input<'a> {
    /// A file, or a folder with all that is under it, in name order and without hidden entries.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.to_string_lossy().into_owned(), content: Content::Path(path) }
    }

    /// A stream, or bytes in memory, which reports call by `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        Self { name: name.into(), content: Content::Stream(Box::new(reader)) }
    }

    pub(crate) fn document(name: impl Into<String>, document: Document<'a>) -> Self {
        Self { name: name.into(), content: Content::Document(Box::new(document)) }
    }

    pub(crate) fn refused(name: impl Into<String>, error: InputError) -> Self {
        Self { name: name.into(), content: Content::Refused(error) }
    }

    pub(super) fn as_path(&self) -> Option<&Path> {
        match &self.content {
            Content::Path(path) if HAS_FILES => Some(path),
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

/// Everything under a folder that is neither hidden nor a folder, in name order.
pub(super) fn files_under<'a>(folder: &Path) -> impl Iterator<Item = Input<'a>> + Send + use<'a> {
    // Links may lead to one folder by several ways.
    let mut seen = HashSet::new();
    let is_wanted = move |entry: &DirEntry| {
        let is_hidden = entry.depth() > 0 && is_hidden(entry.path());
        let is_new = |real| seen.insert(real);
        !is_hidden
            && (!entry.file_type().is_dir() || fs::canonicalize(entry.path()).map_or(true, is_new))
    };
    // WASI cannot tell whether a link leads in a circle, so there only links to files are followed.
    let walk = WalkDir::new(folder).follow_links(!cfg!(target_os = "wasi"));
    let root = folder.to_owned();
    walk.sort_by_file_name().into_iter().filter_entry(is_wanted).filter_map(move |entry| {
        let (path, error) = match entry {
            Ok(entry) if entry.file_type().is_dir() => return None,
            Ok(entry) if entry.file_type().is_file() => return Some(Input::path(entry.path())),
            Ok(entry) if entry.file_type().is_symlink() => return Some(Input::path(entry.path())),
            Ok(entry) => (entry.into_path(), InputError::no_grid("not a regular file")),
            // A broken link fails before the filter sees it.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_hidden) => return None,
            // A link back to a folder above is the one error that is not the system's.
            Err(error) => (error.path().unwrap_or(&root).to_owned(), error.into_io_error()?.into()),
        };
        Some(Input::refused(path.to_string_lossy(), error))
    })
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
