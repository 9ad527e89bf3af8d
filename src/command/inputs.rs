//! What an INPUT is: a file, a folder, standard input, or the grid itself.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;

use super::folder;
use crate::read::{Input, InputError, variants};
use crate::run::{Run, Sink};

/// The cells of a 4x4.
const SMALLEST_GRID: usize = 16;

pub(super) fn check(argument: &OsStr, run: &mut Run, sink: Sink) -> ControlFlow<()> {
    if argument == "-" {
        return check_standard_input(run, sink);
    }
    let (path, name) = (Path::new(argument), argument.to_string_lossy());
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            let before = run.totals().accounted_for();
            folder::walk(path, &mut |path, file| match file {
                Ok(_) => run.check(&path.to_string_lossy(), Input::File(path), true, sink),
                Err(error) => run.refuse(&path.to_string_lossy(), &error, true, sink),
            })?;
            if run.totals().accounted_for() > before {
                return ControlFlow::Continue(());
            }
            run.refuse(&name, &gridless_folder(), false, sink)
        }
        Ok(_) => run.check(&name, Input::File(path), false, sink),
        Err(_) if is_typed_in(&name) => {
            run.check("<argument>", Input::Stream(Box::new(name.as_bytes())), false, sink)
        }
        Err(error) => run.refuse(&name, &not_opened(error), false, sink),
    }
}

/// Takes in the puzzles of an `--against` file or folder.
///
/// A training file that was skipped would let its puzzles pass, so only an empty one may be.
pub(super) fn exclude(path: &Path, run: &mut Run, sink: Sink) -> ControlFlow<()> {
    let name = path.to_string_lossy();
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => {
            let mut has_files = false;
            folder::walk(path, &mut |path, file| {
                let name = path.to_string_lossy();
                match file {
                    Ok(file) if file.len() == 0 => {
                        run.refuse(&name, &InputError::no_grid("the input is empty"), true, sink)
                    }
                    Ok(_) => {
                        has_files = true;
                        run.exclude(&name, Input::File(path), sink)
                    }
                    Err(error) => run.refuse(&name, &error, false, sink),
                }
            })?;
            if has_files {
                return ControlFlow::Continue(());
            }
            run.refuse(&name, &gridless_folder(), false, sink)
        }
        Ok(_) => run.exclude(&name, Input::File(path), sink),
        Err(error) => run.refuse(&name, &not_opened(error), false, sink),
    }
}

fn gridless_folder() -> InputError {
    InputError::new("no file in this folder holds a grid")
}

fn not_opened(error: io::Error) -> InputError {
    match error.kind() {
        io::ErrorKind::NotFound => InputError::new("no such file or folder"),
        _ => error.into(),
    }
}

fn check_standard_input(run: &mut Run, sink: Sink) -> ControlFlow<()> {
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let _ =
            writeln!(io::stderr(), "Paste a grid, then press Enter and {keys}. See also --help.");
    }
    run.check("<stdin>", Input::Stream(Box::new(io::stdin())), false, sink)
}

/// Whether the arguments look like one grid that a shell has cut at its spaces.
pub(super) fn is_split_grid(arguments: &[OsString]) -> bool {
    let is_piece = |argument: &OsString| {
        let text = argument.to_string_lossy();
        cells_in(&text) < SMALLEST_GRID
            && !is_path_like(&text)
            && !variants::is_puzzle(&text)
            && !Path::new(argument).exists()
    };
    arguments.len() >= SMALLEST_GRID.isqrt()
        && arguments.iter().all(is_piece)
        && arguments.iter().map(|it| cells_in(&it.to_string_lossy())).sum::<usize>()
            >= SMALLEST_GRID
}

/// Whether an argument that names no file is a grid or a link. A missing file must never be read
/// as one, even if its name holds a grid.
fn is_typed_in(text: &str) -> bool {
    const FEWEST_CELLS: usize = 12;
    let is_link = text.contains("://") || (text.contains('?') && text.contains('='));
    if is_link || text.contains('\n') || variants::is_puzzle(text.trim()) {
        return true;
    }
    let is_list = text.trim_end_matches([' ', ';']).ends_with([']', '}', ')']);
    let is_long_run = text.len() >= 64 && !text.contains(' ');
    !is_path_like(text) && (is_list || is_long_run || cells_in(text) >= FEWEST_CELLS)
}

fn is_path_like(text: &str) -> bool {
    let is_extension = |word: &str| {
        (2..=10).contains(&word.len())
            && word.chars().all(char::is_alphanumeric)
            && word.contains(char::is_lowercase)
    };
    text.contains(['/', '\\']) || text.rsplit_once('.').is_some_and(|(_, end)| is_extension(end))
}

fn cells_in(text: &str) -> usize {
    text.chars().filter(|it| it.is_numeric() || ".*_+-?x".contains(*it)).count()
}
