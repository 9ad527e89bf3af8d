//! The command's arguments, and the checker that they come to.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Parser, ValueEnum, ValueHint};

use super::{help, inputs, own_output};
use crate::checker::Checker;
use crate::error::Error;
use crate::options::Options;
use crate::options::heading::{ANSWERS, COLLECTIONS, OTHER, OUTPUT, SETTING};
use crate::read::ErrorKind;
use crate::report::{RowFormat, github, html, short};
use crate::run::Show;
use crate::setters::export::Export;

/// Is this Sudoku right, and if not, exactly why?
#[derive(Parser)]
#[command(name = "sudoku-check", bin_name = "sudoku-check", version, max_term_width = 100)]
#[command(after_help = help::LONG, args_override_self = true)]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub(super) struct Args {
    /// A file, a folder, - for standard input, or a grid or puzzle link
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    #[arg(default_value = "-", hide_default_value = true)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    pub options: Options,

    /// Find the mistakes of a validator of your own: a command, such as 'java Main'
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["inputs", "cases"])]
    #[arg(help_heading = ANSWERS)]
    pub examine: Option<String>,
    /// Print labelled grids as JSON Lines, to test a validator of your own
    #[arg(long, conflicts_with = "inputs", help_heading = ANSWERS)]
    pub cases: bool,
    /// Print the puzzle in this format, in place of the report
    #[arg(long, value_name = "FORMAT", conflicts_with = "keep", help_heading = SETTING)]
    #[arg(value_parser = PossibleValuesParser::new(Export::ALL.map(Export::as_str))
        .try_map(|name| name.parse::<Export>()))]
    export: Option<Export>,
    /// Print these records as they stood, in place of the report
    #[arg(long, value_name = "WHICH", help_heading = COLLECTIONS)]
    keep: Option<Keep>,

    /// The report's form
    #[arg(long, default_value = "human", help_heading = OUTPUT)]
    format: Format,
    /// Failing records to show in full in human output
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = OUTPUT)]
    max_shown: usize,

    /// Print shell completions or the man page
    #[arg(long, value_name = "WHAT", help_heading = OTHER)]
    pub generate: Option<Generated>,
    /// Print a short introduction
    #[arg(short = 'h', help_heading = OTHER)]
    pub introduction: bool,
    /// Print every option
    #[arg(long, action = ArgAction::HelpShort, help_heading = OTHER)]
    help: (),
    /// Print the version
    #[arg(short = 'V', long, action = ArgAction::Version, help_heading = OTHER)]
    version: (),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Human,
    Short,
    Github,
    Jsonl,
    Summary,
    Csv,
    Html,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Keep {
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
    /// `words` are the arguments as they were given.
    pub(super) fn checker(&self, words: &[OsString]) -> Result<Checker, Error> {
        if let Some(conflict) = self.conflict(words) {
            return Err(Error::new(ErrorKind::InvalidOption, conflict));
        }
        let mut checker = self.options.checker()?.keep_crops(self.report() == Some(Format::Html));
        checker.settings.is_own_output = own_output::is_at;
        Ok(checker)
    }

    fn conflict(&self, words: &[OsString]) -> Option<&'static str> {
        let Self { inputs, options, .. } = self;
        let inputs_on_stdin = inputs.iter().any(|it| it == "-");
        let asks = options.count
            || options.count_limit.is_some()
            || options.candidates
            || options.spare_clues;
        let replies = matches!(self.report(), Some(Format::Human | Format::Short | Format::Jsonl));
        // The shell turns `--against train/*` into one name for the option, and further inputs.
        let may_be_a_glob =
            |three: &[OsString]| three[0] == "--against" && inputs.contains(&three[2]);
        Some(if inputs_on_stdin && options.answers.as_deref() == Some(Path::new("-")) {
            "standard input cannot hold both the puzzles and the answers"
        } else if options.exact && !options.duplicates && options.against.is_empty() {
            "--exact needs --duplicates or --against"
        } else if inputs.len() > 1 && words.windows(3).any(may_be_a_glob) {
            "--against takes one name, and more follow it; to compare with several files, name \
             their folder or repeat --against; to check several, put them before it"
        } else if asks && !replies {
            "--count, --candidates and --spare-clues need a report in the format human, short or jsonl"
        } else if inputs::is_split_grid(inputs) {
            "these arguments name no files; if they are one grid, put quotes round it, or run \
             sudoku-check alone and paste it"
        } else {
            return None;
        })
    }

    /// The report's form, unless records are printed in its place.
    pub(super) fn report(&self) -> Option<Format> {
        (self.keep.is_none() && self.export.is_none()).then_some(self.format)
    }

    pub(super) fn show(&self) -> Show {
        if let Some(format) = self.export {
            return Show::Export(format);
        }
        match (self.keep, self.format) {
            (Some(keep), _) => Show::Keep { passing: keep == Keep::Passing },
            (None, Format::Human) => Show::FirstFailures(self.max_shown),
            (None, Format::Short) => Show::Findings(short::write),
            (None, Format::Github) => Show::Findings(github::write),
            (None, Format::Html) => Show::Findings(html::write),
            (None, Format::Jsonl) => Show::Rows(RowFormat::Json),
            (None, Format::Csv) => Show::Rows(RowFormat::Csv),
            (None, Format::Summary) => Show::Nothing,
        }
    }
}
