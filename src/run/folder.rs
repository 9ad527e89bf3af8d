//! The files that a folder stands for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};

use super::input::Input;
use crate::io::queue::lock;
use crate::model::{Advice, OptionName};
use crate::read::{ErrorKind, InputError};

/// What is left out of a folder without a word, beside its hidden entries.
#[derive(Clone)]
pub(super) struct Filter {
    reads_ignore_files: bool,
    excluded: Gitignore,
}

impl Filter {
    /// Globs are written as the lines of a `.gitignore` are.
    pub(super) fn new(reads_ignore_files: bool, globs: &[String]) -> Result<Self, InputError> {
        let invalid = |error: ignore::Error| {
            let fault = Advice::give(OptionName::Exclude, format!("needs a glob: {error}"));
            InputError::of_kind(ErrorKind::InvalidOption, fault)
        };
        let mut builder = GitignoreBuilder::new("");
        builder.allow_unclosed_class(false);
        for glob in globs {
            // A shell completes `tests` to `./tests/`, which to Git would be no path.
            let glob = glob.strip_prefix('.').filter(|it| it.starts_with('/')).unwrap_or(glob);
            builder.add_line(None, glob).map_err(invalid)?;
        }
        Ok(Self { reads_ignore_files, excluded: builder.build().map_err(invalid)? })
    }

    /// The files under a folder that pass the filter, in name order.
    pub(super) fn files_under<'a>(
        self,
        folder: &Path,
    ) -> impl Iterator<Item = Input<'a>> + Send + use<'a> {
        // Links may lead to one folder by several ways.
        let seen = Arc::new(Mutex::new(HashSet::from_iter(fs::canonicalize(folder))));
        self.walk(folder, folder.to_owned(), seen)
    }

    /// `root` is the folder that the user named, and `seen` has each folder that was entered.
    fn walk<'a>(
        self,
        folder: &Path,
        root: PathBuf,
        seen: Arc<Mutex<HashSet<PathBuf>>>,
    ) -> Box<dyn Iterator<Item = Input<'a>> + Send + 'a> {
        let mut walk = WalkBuilder::new(folder);
        // On WASI the walker cannot follow a link, so each linked folder gets a walk of its own.
        walk.standard_filters(false).hidden(true).follow_links(!cfg!(target_os = "wasi"));
        if self.reads_ignore_files {
            // Git's settings for one machine are not read, so every machine checks the same files.
            let is_in_repository = fs::canonicalize(folder)
                .is_ok_and(|real| real.ancestors().any(|above| above.join(".git").exists()));
            walk.git_ignore(true).require_git(is_in_repository).parents(true);
            walk.add_custom_ignore_filename(".sudokuignore");
        }
        let (filter, top, entered) = (self.clone(), root.clone(), seen.clone());
        walk.filter_entry(move |entry| {
            let is_new = |real| lock(&entered).insert(real);
            !filter.excludes(entry, &top)
                && (!is_folder(entry) || fs::canonicalize(entry.path()).map_or(true, is_new))
        });
        // The entries of one folder differ only in their names, which cost more to pick out.
        walk.sort_by_file_path(|one, other| one.as_os_str().cmp(other.as_os_str()));
        Box::new(walk.build().flat_map(move |entry| match entry {
            Ok(link) if link.depth() > 0 && is_unfollowed_folder(&link) => {
                self.clone().walk(link.path(), root.clone(), seen.clone())
            }
            Ok(entry) => Box::new(found(entry).into_iter()),
            Err(error) => Box::new(unreachable_entry(error, &root).into_iter()),
        }))
    }

    /// A glob may start from the folder, or from where the folder's own name does.
    fn excludes(&self, entry: &DirEntry, folder: &Path) -> bool {
        let path = entry.path();
        let is_match = |path: &Path| self.excluded.matched(path, is_folder(entry)).is_ignore();
        !self.excluded.is_empty()
            && (is_match(path) || path.strip_prefix(folder).is_ok_and(is_match))
    }
}

/// Everything under a folder that is not hidden, whatever Git ignores.
pub(super) fn files_under<'a>(folder: &Path) -> impl Iterator<Item = Input<'a>> + Send + use<'a> {
    Filter { reads_ignore_files: false, excluded: Gitignore::empty() }.files_under(folder)
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir()) || is_unfollowed_folder(entry)
}

fn is_unfollowed_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_symlink()) && entry.path().is_dir()
}

fn found<'a>(entry: DirEntry) -> Option<Input<'a>> {
    let kind = entry.file_type().filter(|_| !is_folder(&entry))?;
    Some(if kind.is_file() || kind.is_symlink() && entry.path().is_file() {
        Input::path(entry.into_path())
    } else {
        Input::refused(entry.path().to_string_lossy(), InputError::no_grid("not a regular file"))
    })
}

/// Only the system's errors count: a link back to a folder above loses nothing, and nor does a
/// faulty line in an ignore file.
fn unreachable_entry<'a>(error: ignore::Error, path: &Path) -> Option<Input<'a>> {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let why = match error {
        // A broken link fails before the filters see it.
        ignore::Error::WithPath { path, .. } if path.file_name().is_some_and(is_hidden) => None?,
        ignore::Error::WithPath { path, err } => return unreachable_entry(*err, &path),
        ignore::Error::WithDepth { err, .. } => return unreachable_entry(*err, path),
        ignore::Error::Io(_) if path.is_symlink() && !path.exists() => {
            InputError::no_grid("this link leads nowhere")
        }
        ignore::Error::Io(error) => InputError::of_kind(ErrorKind::Io, error.kind().to_string()),
        _ => return None,
    };
    Some(Input::refused(path.to_string_lossy(), why))
}
