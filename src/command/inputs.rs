//! What an INPUT is: a file, a folder, standard input, or the grid itself.

use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor, IsTerminal, Write};
use std::path::Path;

use super::{help, own_output};
use crate::read::{ErrorKind, InputError};
use crate::run::Input;
use crate::setters;

/// The cells of a 4x4.
const SMALLEST_GRID: usize = 16;

pub(super) fn named_by(argument: &OsStr) -> Input<'static> {
    let text = argument.to_string_lossy();
    if argument == "-" {
        standard_input()
    } else if Path::new(argument).exists() {
        Input::path(argument)
    } else if is_typed_in(&text) {
        Input::reader("<argument>", Cursor::new(text.into_owned()))
    } else if let Some(tip) = help::meant_by(&text) {
        let message = format!("no such file or folder; {tip}");
        Input::refused(text, InputError::of_kind(ErrorKind::NotFound, message))
    } else {
        Input::path(argument)
    }
}

fn standard_input() -> Input<'static> {
    const NAME: &str = "<stdin>";
    if own_output::is_standard_input() {
        return Input::refused(NAME, InputError::own_output());
    }
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let _ =
            writeln!(io::stderr(), "Paste a grid, then press Enter and {keys}. See also --help.");
    }
    Input::reader(NAME, io::stdin())
}

/// Whether the arguments look like one grid that a shell has cut at its spaces.
pub(super) fn is_split_grid(arguments: &[OsString]) -> bool {
    let is_piece = |argument: &OsString| {
        let text = argument.to_string_lossy();
        cells_in(&text) < SMALLEST_GRID
            && !is_path_like(&text)
            && !setters::is_puzzle(&text)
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
    if is_link || text.contains('\n') || setters::is_puzzle(text.trim()) {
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
