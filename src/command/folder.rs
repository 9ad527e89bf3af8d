//! Going through a folder in name order, without its hidden entries.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::read::InputError;

/// Is shown each regular file, and each entry that is neither that nor a readable folder.
type Visit<'a> = &'a mut dyn FnMut(&Path, Result<Metadata, InputError>) -> ControlFlow<()>;

pub(super) fn walk(folder: &Path, visit: Visit) -> ControlFlow<()> {
    descend(folder, &mut HashSet::new(), visit)
}

/// `seen` keeps links from leading round in a circle.
fn descend(folder: &Path, seen: &mut HashSet<PathBuf>, visit: Visit) -> ControlFlow<()> {
    let paths = match visible_entries(folder, seen) {
        Ok(paths) => paths,
        Err(error) => return visit(folder, Err(error.into())),
    };
    paths.iter().try_for_each(|path| match fs::metadata(path) {
        Ok(found) if found.is_dir() => descend(path, seen, visit),
        Ok(found) if found.is_file() => visit(path, Ok(found)),
        Ok(_) => visit(path, Err(InputError::no_grid("not a regular file"))),
        Err(error) => visit(path, Err(error.into())),
    })
}

fn visible_entries(folder: &Path, seen: &mut HashSet<PathBuf>) -> io::Result<Vec<PathBuf>> {
    if !seen.insert(fs::canonicalize(folder)?) {
        return Ok(Vec::new());
    }
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
