//! What an INPUT is: a file, a folder, standard input, or the grid itself.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::read::{Input, InputError, variants};
use crate::run::{Run, Sink};

pub(super) fn check(argument: &OsStr, run: &mut Run, sink: Sink) -> ControlFlow<()> {
    if argument == "-" {
        return check_standard_input(run, sink);
    }
    let (path, name) = (Path::new(argument), argument.to_string_lossy());
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            let before = run.totals().accounted_for();
            check_folder(path, &mut HashSet::new(), run, sink)?;
            if run.totals().accounted_for() > before {
                return ControlFlow::Continue(());
            }
            run.refuse(&name, &InputError::new("no file in this folder holds a grid"), false, sink)
        }
        Ok(_) => run.check(&name, Input::File(path), false, sink),
        Err(_) if is_typed_in(&name) => {
            run.check("<argument>", Input::Stream(Box::new(name.as_bytes())), false, sink)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            run.refuse(&name, &InputError::new("no such file or folder"), false, sink)
        }
        Err(error) => run.refuse(&name, &error.into(), false, sink),
    }
}

pub(super) fn check_standard_input(run: &mut Run, sink: Sink) -> ControlFlow<()> {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let _ =
            writeln!(io::stderr(), "Paste a grid, then press Enter and {keys}. See also --help.");
    }
    run.check("<stdin>", Input::Stream(Box::new(io::stdin())), false, sink)
}

/// Whether an argument that names no file is a grid or a link. A missing file must never be read
/// as one, even if its name holds a grid.
fn is_typed_in(text: &str) -> bool {
    const FEWEST_CELLS: usize = 12;
    let is_link = text.contains("://") || (text.contains('?') && text.contains('='));
    if is_link || text.contains('\n') || variants::is_puzzle(text.trim()) {
        return true;
    }
    let is_word = |word: &str| word.chars().all(char::is_alphanumeric) && word.len() <= 10;
    let has_extension = text.rsplit_once('.').is_some_and(|(_, extension)| {
        is_word(extension)
            && extension.len() > 1
            && extension.contains(|it: char| it.is_lowercase())
    });
    if has_extension || text.contains(['/', '\\']) {
        return false;
    }
    let cells = text.chars().filter(|it| it.is_numeric() || ".*_+-?x".contains(*it)).count();
    let is_long_run = text.len() >= 64 && !text.contains(' ');
    text.trim_end_matches([' ', ';']).ends_with([']', '}', ')'])
        || cells >= FEWEST_CELLS
        || is_long_run
}

/// Goes through a folder in name order. `seen` keeps links from leading round in a circle.
fn check_folder(
    folder: &Path,
    seen: &mut HashSet<PathBuf>,
    run: &mut Run,
    sink: Sink,
) -> ControlFlow<()> {
    let paths = match visible_entries(folder, seen) {
        Ok(paths) => paths,
        Err(error) => return run.refuse(&folder.to_string_lossy(), &error.into(), true, sink),
    };
    for path in paths {
        let name = path.to_string_lossy();
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => check_folder(&path, seen, run, sink)?,
            Ok(found) if found.is_file() => run.check(&name, Input::File(&path), true, sink)?,
            Ok(_) => run.refuse(&name, &InputError::no_grid("not a regular file"), true, sink)?,
            Err(error) => run.refuse(&name, &error.into(), true, sink)?,
        }
    }
    ControlFlow::Continue(())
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
