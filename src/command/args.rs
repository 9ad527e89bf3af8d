//! The command's arguments, and the settings that they come to.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum, ValueHint};

use super::inputs;
use crate::judge::Claim;
use crate::model::{BoxShape, Expect, SIZES};
use crate::read::{InputFormat, ReadOptions, Tokens, Variant};
use crate::report::{github, json, short};
use crate::run::{Settings, Show};
use crate::solve::Limits;

const AFTER_HELP: &str = "\
Claims (each includes the first):
  consistent  the digits present break no rule; blanks are allowed
  solved      there is also no blank
  solvable    there is at least one solution
  unique      there is exactly one solution
  minimal     it is unique, and no given can be removed

Examples:
  sudoku-check                               paste a grid, in any layout
  sudoku-check --expect solved grid.py       is this finished grid right?
  sudoku-check --expect unique puzzles/      has each puzzle one solution?
  sudoku-check --expect unique 'LINK'        is this f-puzzles variant sound?
  sudoku-check --answers out.txt in.txt      score answers by the rules
  sudoku-check --against train.csv test.csv  find shuffled copies

Exit: 0 all passed, 1 some failed, 2 could not do the job, 3 some undecided";

/// Is this Sudoku right, and if not, exactly why?
#[derive(Parser)]
#[command(name = "sudoku-check", bin_name = "sudoku-check", version, after_help = AFTER_HELP)]
#[command(max_term_width = 100, args_override_self = true)]
pub(super) struct Args {
    /// A file, a folder, - for standard input, or a grid or puzzle link
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    #[arg(default_value = "-", hide_default_value = true)]
    pub inputs: Vec<OsString>,

    /// The claim to check, from the list below
    #[arg(long, value_name = "CLAIM", default_value_t, value_parser = claim())]
    #[arg(hide_possible_values = true)]
    expect: Expect,
    /// Answers, in the same order as the puzzles
    #[arg(long, value_name = "FILE")]
    pub answers: Option<PathBuf>,
    /// Let answers have blanks, so long as they can be completed
    #[arg(long)]
    partial: bool,
    /// Add rules, with commas between
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    variant: Vec<Variant>,
    /// Judge a variant by the rules that were read, whatever else it has
    #[arg(long)]
    encoded_only: bool,
    /// Fail a puzzle that repeats an earlier one, up to symmetry
    #[arg(long)]
    duplicates: bool,
    /// Fail a puzzle that repeats one in this file or folder, up to symmetry
    #[arg(long, value_name = "FILE")]
    pub against: Vec<PathBuf>,
    /// Count only plain copies as duplicates
    #[arg(long)]
    exact: bool,
    /// Search time for one record; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The report's form
    #[arg(long, default_value = "human", help_heading = "Output")]
    pub format: Format,
    /// Failing records to show in full in human output
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = "Output")]
    max_shown: usize,
    /// Name each fault without searching for its cause or a fix
    #[arg(long, help_heading = "Output")]
    no_explain: bool,
    /// Print these records as they stood, in place of the report
    #[arg(long, value_name = "WHICH", help_heading = "Output")]
    pub keep: Option<Keep>,
    /// Print shell completions or the man page
    #[arg(long, value_name = "WHAT", help_heading = "Output")]
    pub generate: Option<Generated>,

    /// The column or JSON field that holds the puzzles
    #[arg(long, value_name = "NAME", help_heading = DOUBT)]
    puzzle_column: Option<String>,
    /// The column or JSON field that holds the answers
    #[arg(long, value_name = "NAME", help_heading = DOUBT)]
    pub answer_column: Option<String>,
    /// How to read text
    #[arg(long, value_name = "FORMAT", help_heading = DOUBT)]
    input_format: Option<InputFormat>,
    /// The number of digits, from 4 to 25
    #[arg(long, value_name = "N", value_parser = size, help_heading = DOUBT)]
    size: Option<usize>,
    /// Rows by columns of a box [default: wide, such as 2x3]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape, help_heading = DOUBT)]
    box_shape: Option<BoxShape>,
    /// One character for each digit, lowest first
    #[arg(long, value_name = "TEXT", value_parser = symbols, help_heading = DOUBT)]
    symbols: Option<String>,
    /// Arrays hold digit + 1, with 1 as the blank
    #[arg(long, value_name = "KIND", help_heading = DOUBT)]
    tokens: Option<Tokens>,
}

const DOUBT: &str = "Where the content leaves doubt";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Human,
    Short,
    Github,
    Jsonl,
    Summary,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Keep {
    Passing,
    Failing,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Generated {
    Bash,
    Zsh,
    Fish,
    Powershell,
    Man,
}

impl Args {
    /// Refuses arguments that make no sense together.
    pub(super) fn validated(self) -> Result<Self, clap::Error> {
        let sizes = self.sizes();
        let inputs_on_stdin = self.inputs.iter().any(|it| it == "-");
        let conflict = if sizes.iter().any(|&size| size != sizes[0]) {
            "--size, --box and --symbols must agree on the number of digits"
        } else if inputs_on_stdin && self.answers.as_deref() == Some(Path::new("-")) {
            "standard input cannot hold both the puzzles and the answers"
        } else if self.exact && !self.duplicates && self.against.is_empty() {
            "--exact needs --duplicates or --against"
        } else if inputs::is_split_grid(&self.inputs) {
            "these arguments name no files; if they are one grid, put quotes round it, or run \
             sudoku-check alone and paste it"
        } else {
            return Ok(self);
        };
        Err(Self::command().error(ErrorKind::ArgumentConflict, conflict))
    }

    fn sizes(&self) -> Vec<usize> {
        let symbols = self.symbols.as_ref().map(|symbols| symbols.chars().count());
        [self.size, self.box_shape.map(BoxShape::size), symbols].into_iter().flatten().collect()
    }

    pub(super) fn settings(&self) -> Settings {
        let Self { expect, partial, encoded_only, timeout, .. } = *self;
        Settings {
            claim: Claim { expect, partial, encoded_only },
            limits: Limits {
                timeout: (!timeout.is_zero()).then_some(timeout),
                ..Limits::default()
            },
            explain: !self.no_explain,
            threads: self.threads.unwrap_or(0),
            duplicates: self.duplicates,
            exact: self.exact,
            read: ReadOptions {
                format: self.input_format,
                size: self.size,
                box_shape: self.box_shape,
                symbols: self.symbols.clone(),
                puzzle_column: self.puzzle_column.clone(),
                answer_column: self.answer_column.clone(),
                tokens: self.tokens,
                variants: self.variant.clone(),
                ..ReadOptions::default()
            },
        }
    }

    pub(super) fn show(&self) -> Show {
        match (self.keep, self.format) {
            (Some(keep), _) => Show::Keep { passing: keep == Keep::Passing },
            (None, Format::Human) => Show::FirstFailures(self.max_shown),
            (None, Format::Short) => Show::Findings(short::write),
            (None, Format::Github) => Show::Findings(github::write),
            (None, Format::Jsonl) => Show::Records(json::write),
            (None, Format::Summary) => Show::Nothing,
        }
    }
}

fn claim() -> impl TypedValueParser<Value = Expect> {
    PossibleValuesParser::new(Expect::ALL.map(Expect::as_str))
        .try_map(|name| Expect::from_name(&name).ok_or("not a claim"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

fn size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|size| SIZES.contains(size)).ok_or("sizes go from 4 to 25")
}

fn box_shape(text: &str) -> Result<BoxShape, &'static str> {
    let side = |text: &str| text.parse::<u8>().ok().map(usize::from).filter(|&side| side > 1);
    let shape = text
        .split_once(['x', 'X'])
        .and_then(|(rows, columns)| Some(BoxShape { rows: side(rows)?, columns: side(columns)? }));
    shape
        .filter(|shape| SIZES.contains(&shape.size()))
        .ok_or("give rows by columns, such as 3x2, for a box of 4 to 25 cells")
}

fn symbols(text: &str) -> Result<String, &'static str> {
    let distinct: std::collections::BTreeSet<char> = text.chars().collect();
    let usable = distinct.len() == text.chars().count()
        && SIZES.contains(&distinct.len())
        && !distinct.iter().any(|it| it.is_whitespace() || it.is_control());
    usable
        .then(|| text.to_owned())
        .ok_or("give 4 to 25 different characters, such as 0123456789ABCDEF")
}
