//! The `sudoku-check` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    sudoku_check::unstable::command(std::env::args_os()).into()
}
