//! What the command says to someone who is finding their way.

use std::path::Path;

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue};

use crate::model::Expect;

/// For `-h`. It fits a screen of 24 lines and 80 columns.
pub(super) const INTRODUCTION: &str = "\
Is this Sudoku right, and if not, exactly why?

Usage: sudoku-check [--expect WHAT] [FILE, FOLDER, GRID or LINK]...

  sudoku-check                             paste a grid, in any layout
  sudoku-check photo.jpg                   check a photo or a screenshot
  sudoku-check --expect solved grid.txt    is this finished grid right?
  sudoku-check --expect unique puzzles/    has each puzzle one solution?
  sudoku-check --answers mine.txt in.txt   are these answers right?

With --expect, say what must be true of each grid:
  consistent   no digit repeats in a row, column or box (the default)
  solved       no digit repeats, and no cell is empty
  solvable     the empty cells can be filled in at least one way
  unique       they can be filled in exactly one way
  minimal      that holds, and would not with any starting digit taken away

Cells are named by row and column: r4c7 is row 4, column 7.
The exit code is 0 if all passed, 1 if some failed, 2 if the check could not
be done, and 3 if some could not be decided.

sudoku-check --help lists every option.
";

/// What follows the options in `--help`.
pub(super) const LONG: &str = "\
What --expect can ask of a grid (each includes the first):
  consistent  the digits present break no rule; empty cells are allowed
  solved      no cell is empty
  solvable    there is at least one solution
  unique      there is exactly one solution
  minimal     it is unique, and would not be with any given (starting digit) taken away

A record is one grid, or one puzzle with its answer. The cell r4c7 is in row 4, column 7.

Examples:
  sudoku-check                               paste a grid, in any layout
  sudoku-check --expect solved grid.py       is this finished grid right?
  sudoku-check --expect unique puzzles/      has each puzzle one solution?
  sudoku-check --expect unique 'LINK'        is this SudokuPad or SudokuMaker puzzle sound?
  sudoku-check --count --candidates 'LINK'   how far is this draft from one solution?
  sudoku-check --answers out.txt in.txt      score answers by the rules
  sudoku-check --against train.csv test.csv  find shuffled copies

Exit code: 0 all passed, 1 some failed, 2 could not do the job, 3 some undecided";

/// Whether an argument is the word `help`, and no file's name.
pub(super) fn is_asked_for(argument: &std::ffi::OsStr) -> bool {
    argument == "help" && !Path::new(argument).exists()
}

/// What someone meant who typed this word as a flag of its own, or as a command.
pub(super) fn meant_by(word: &str) -> Option<String> {
    Some(match word.trim_start_matches('-') {
        claim if claim.parse::<Expect>().is_ok() => format!("use --expect {claim}"),
        "valid" => "use --expect consistent, or --expect solved for a finished grid".to_owned(),
        "complete" | "finished" => "use --expect solved".to_owned(),
        "solve" => "use --expect unique --format jsonl, which prints the solution".to_owned(),
        "json" | "jsonl" => "use --format jsonl".to_owned(),
        format @ ("csv" | "html" | "summary") => format!("use --format {format}"),
        "check" | "validate" | "verify" | "file" | "input" => {
            "leave it out, and give only the file or grid".to_owned()
        }
        "output" | "out" | "o" => "to save the results, end the line with > FILE".to_owned(),
        "version" => "use --version".to_owned(),
        rule if rule.parse::<crate::read::Variant>().is_ok() => format!("use --variant {rule}"),
        _ => return None,
    })
}

/// Puts our own tip in place of the parser's, which goes by spelling alone.
pub(super) fn with_tip(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
        && error.kind() == clap::error::ErrorKind::UnknownArgument
        && let Some(tip) = meant_by(flag)
    {
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![StyledStr::from(tip)]));
    }
    error
}
