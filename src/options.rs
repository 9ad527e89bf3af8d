//! The options of the command, Python and JavaScript, and the checker that they come to.
//!
//! A new option is a method of [`Checker`], a field here, and a line in [`Options::checker`]. The
//! comment on a field is its line in `--help`.

use std::path::PathBuf;
use std::time::Duration;

#[cfg(feature = "command")]
use clap::{ArgAction, builder::PossibleValuesParser};
use serde::Deserialize;

use crate::checker::{Checker, invalid};
use crate::error::Error;
use crate::model::{Cell, Expect, OptionName, SIZES};
use crate::read::{ClassAxis, InputFormat, Tokens, Variant};

/// The headings of `--help`.
pub(crate) mod heading {
    pub(crate) const ANSWERS: &str = "Checking answers, a player's or a model's";
    pub(crate) const SETTING: &str = "Setting puzzles";
    pub(crate) const PRINT: &str = "Photos and books";
    pub(crate) const COLLECTIONS: &str = "Collections and data sets";
    pub(crate) const FOLDERS: &str = "Folders";
    pub(crate) const OUTPUT: &str = "Output";
    pub(crate) const DOUBT: &str = "When a file can be read in more than one way";
    pub(crate) const OTHER: &str = "Other options";
}
use heading::{ANSWERS, COLLECTIONS, DOUBT, FOLDERS, OTHER, OUTPUT, PRINT, SETTING};

/// Options as a user gives them. JavaScript names them in camel case.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[cfg_attr(feature = "command", derive(clap::Args))]
pub struct Options {
    /// What must be true of each grid, from the list below [default: consistent]
    #[cfg_attr(feature = "command", arg(long, value_name = "WHAT", hide_possible_values = true))]
    #[cfg_attr(feature = "command", arg(value_parser = Expect::ALL.map(Expect::as_str)))]
    pub expect: Option<String>,
    /// Add rules, with commas between
    #[cfg_attr(feature = "command", arg(long, value_name = "NAME", value_delimiter = ','))]
    #[cfg_attr(feature = "command", arg(value_parser = names(Variant::NAMES)))]
    pub variant: Vec<String>,

    /// A file of answers, in the same order as the puzzles; or a book's solutions
    #[cfg_attr(feature = "command", arg(long, value_name = "FILE", help_heading = ANSWERS))]
    #[serde(skip)]
    pub answers: Option<PathBuf>,
    /// Let answers have blanks, so long as they can be completed
    #[cfg_attr(feature = "command", arg(long, help_heading = ANSWERS))]
    pub partial: bool,
    /// Split the totals by the values of a table's column
    #[cfg_attr(feature = "command", arg(long, value_name = "COLUMN", help_heading = ANSWERS))]
    pub group_by: Option<String>,

    /// Count the solutions
    #[cfg_attr(feature = "command", arg(long, help_heading = SETTING))]
    pub count: bool,
    /// Count the solutions, and stop at this many [default: 1000000]
    #[cfg_attr(feature = "command", arg(long, value_name = "N", help_heading = SETTING))]
    pub count_limit: Option<u64>,
    /// Show the digits that each cell holds in some solution
    #[cfg_attr(feature = "command", arg(long, help_heading = SETTING))]
    pub candidates: bool,
    /// Name each cage, line or dot that could go and leave one solution
    #[cfg_attr(feature = "command", arg(long, help_heading = SETTING))]
    pub spare_clues: bool,
    /// Judge a variant by the rules that were understood, whatever else it has
    #[cfg_attr(feature = "command", arg(long, help_heading = SETTING))]
    pub encoded_only: bool,

    /// Correct one cell that was misread, as in r4c7=8 for row 4, column 7; +8 is a player's
    /// digit, and . clears it
    #[cfg_attr(feature = "command", arg(long, value_name = "CELL=DIGIT", help_heading = PRINT))]
    pub cell: Vec<String>,
    /// Which record those cells are in, where the input has several
    #[cfg_attr(feature = "command", arg(long, value_name = "N", help_heading = PRINT))]
    pub record: Option<usize>,
    /// Read only these pages of a PDF, as in 3-40,45
    #[cfg_attr(feature = "command", arg(long, value_name = "PAGES", help_heading = PRINT))]
    pub pages: Option<String>,
    /// Read pictures even in a folder or zip that has other grids or source files
    #[cfg_attr(feature = "command", arg(long, help_heading = PRINT))]
    pub pictures: bool,

    /// Fail on any line or row that holds no grid, and is no header or comment
    #[cfg_attr(feature = "command", arg(long, help_heading = COLLECTIONS))]
    pub strict: bool,
    /// End with an error unless there are exactly this many records
    #[cfg_attr(feature = "command", arg(long, value_name = "N", help_heading = COLLECTIONS))]
    pub records: Option<u64>,
    /// Fail a puzzle that repeats an earlier one, even turned or shuffled
    #[cfg_attr(feature = "command", arg(long, help_heading = COLLECTIONS))]
    pub duplicates: bool,
    /// Fail a puzzle that repeats one in this file or folder, even turned or shuffled
    #[cfg_attr(feature = "command", arg(long, value_name = "FILE", help_heading = COLLECTIONS))]
    #[serde(skip)]
    pub against: Vec<PathBuf>,
    /// Count only plain copies as duplicates
    #[cfg_attr(feature = "command", arg(long, help_heading = COLLECTIONS))]
    pub exact: bool,

    /// Leave out what matches this glob, as a line of a .gitignore would
    #[cfg_attr(feature = "command", arg(long, value_name = "GLOB", help_heading = FOLDERS))]
    pub exclude: Vec<String>,
    /// Read the files that .gitignore and .sudokuignore name
    #[cfg_attr(feature = "command", arg(long, help_heading = FOLDERS))]
    pub no_ignore: bool,
    /// Name each file that was skipped, and say why
    #[cfg_attr(feature = "command", arg(long, help_heading = FOLDERS))]
    pub show_skipped: bool,

    /// Name each fault without searching for its cause or a fix
    #[cfg_attr(feature = "command", arg(long = "no-explain", help_heading = OUTPUT))]
    #[cfg_attr(feature = "command", arg(action = ArgAction::SetFalse))]
    pub explain: Option<bool>,

    /// The column or JSON field that holds the puzzles
    #[cfg_attr(feature = "command", arg(long, value_name = "NAME", help_heading = DOUBT))]
    pub puzzle_column: Option<String>,
    /// The column or JSON field that holds the answers
    #[cfg_attr(feature = "command", arg(long, value_name = "NAME", help_heading = DOUBT))]
    pub answer_column: Option<String>,
    /// The column that maps each puzzle's jigsaw regions
    #[cfg_attr(feature = "command", arg(long, value_name = "NAME", help_heading = DOUBT))]
    pub regions_column: Option<String>,
    /// How to read text
    #[cfg_attr(feature = "command", arg(long, value_name = "FORMAT", help_heading = DOUBT))]
    #[cfg_attr(feature = "command", arg(value_parser = names(InputFormat::NAMES)))]
    pub input_format: Option<String>,
    /// The number of digits, from 4 to 25
    #[cfg_attr(feature = "command", arg(long, value_name = "N", help_heading = DOUBT))]
    pub size: Option<usize>,
    /// Rows by columns of a box [default: wide, such as 2x3]
    #[cfg_attr(feature = "command", arg(long = "box", value_name = "RxC", help_heading = DOUBT))]
    #[serde(rename = "box")]
    pub box_sides: Option<String>,
    /// One character for each digit, lowest first
    #[cfg_attr(feature = "command", arg(long, value_name = "TEXT", help_heading = DOUBT))]
    pub symbols: Option<String>,
    /// What an array's numbers are: digit + 1 with 1 as the blank, digit - 1, or the digits
    #[cfg_attr(feature = "command", arg(long, value_name = "KIND", help_heading = DOUBT))]
    #[cfg_attr(feature = "command", arg(value_parser = names(Tokens::NAMES)))]
    pub tokens: Option<String>,
    /// Whether each cell's scores come first or last in logits of shape (N, 9, 9, 9)
    #[cfg_attr(feature = "command", arg(long, value_name = "AXIS", help_heading = DOUBT))]
    #[cfg_attr(feature = "command", arg(value_parser = names(ClassAxis::NAMES)))]
    pub class_axis: Option<String>,

    /// Search time for one record; 0 for no limit [default: 10]
    #[cfg_attr(feature = "command", arg(long, value_name = "SECONDS", help_heading = OTHER))]
    pub timeout: Option<f64>,
    /// Threads to use [default: all cores]
    #[cfg_attr(feature = "command", arg(long, value_name = "N", help_heading = OTHER))]
    pub threads: Option<usize>,
}

impl Options {
    /// What must be true of each grid.
    ///
    /// # Errors
    /// If no claim has that name.
    pub fn claim(&self) -> Result<Expect, Error> {
        self.expect.as_deref().map_or(Ok(Expect::default()), str::parse)
    }

    /// The checker that has these options.
    ///
    /// # Errors
    /// If an option has a value that it cannot take, or contradicts another.
    pub fn checker(&self) -> Result<Checker, Error> {
        let mut checker = Checker::new(self.claim()?)
            .partial(self.partial)
            .count(self.count)
            .candidates(self.candidates)
            .spare_clues(self.spare_clues)
            .encoded_only(self.encoded_only)
            .pictures(self.pictures)
            .strict(self.strict)
            .duplicates(self.duplicates)
            .exact(self.exact)
            .no_ignore(self.no_ignore)
            .show_skipped(self.show_skipped)
            .explain(self.explain.unwrap_or(true))
            .threads(self.threads.unwrap_or(0));
        checker = self.answers.iter().fold(checker, Checker::answers);
        checker = self.against.iter().fold(checker, Checker::against);
        checker = self.exclude.iter().fold(checker, Checker::exclude);
        checker = self.group_by.iter().fold(checker, Checker::group_by);
        checker = self.count_limit.into_iter().fold(checker, Checker::count_limit);
        checker = self.records.into_iter().fold(checker, Checker::records);
        checker = self.puzzle_column.iter().fold(checker, Checker::puzzle_column);
        checker = self.regions_column.iter().fold(checker, Checker::regions_column);
        checker = self.answer_column.iter().fold(checker, Checker::answer_column);
        checker = self.size.into_iter().try_fold(checker, Checker::size)?;
        for name in self.variant.iter().flat_map(|it| it.split_terminator(',')) {
            checker = checker.variant(name.parse()?);
        }
        for text in &self.cell {
            checker = match correction(text)? {
                (cell, Some(digit)) if text.contains("=+") => checker.players_cell(cell, digit),
                (cell, digit) => checker.cell(cell, digit),
            };
        }
        match self.record {
            Some(record) if record > 0 && !self.cell.is_empty() => checker = checker.record(record),
            Some(_) => {
                let wanted = "counts from 1, and says which record a corrected cell is in";
                return Err(invalid(OptionName::Record, wanted));
            }
            None => {}
        }
        for text in self.pages.iter().flat_map(|it| it.split(',')) {
            checker = checker.pages(pages(text)?);
        }
        if let Some(name) = &self.input_format {
            checker = checker.input_format(name.parse()?);
        }
        if let Some(name) = &self.tokens {
            checker = checker.tokens(name.parse()?);
        }
        if let Some(name) = &self.class_axis {
            checker = checker.class_axis(name.parse()?);
        }
        if let Some(sides) = &self.box_sides {
            // What is no pair of numbers gets the same error as a pair that is no box.
            let (rows, columns) = sides.split_once(['x', 'X']).unwrap_or_default();
            checker = checker.boxes(rows.parse().unwrap_or(0), columns.parse().unwrap_or(0))?;
        }
        if let Some(symbols) = &self.symbols {
            checker = checker.symbols(symbols)?;
        }
        if let Some(seconds) = self.timeout {
            checker = checker.timeout(timeout(seconds)?);
        }
        Ok(checker)
    }
}

#[cfg(feature = "command")]
fn names<T, const N: usize>(all: [(&'static str, T); N]) -> PossibleValuesParser {
    all.map(|it| it.0).into()
}

fn timeout(seconds: f64) -> Result<Option<Duration>, Error> {
    let timeout = Duration::try_from_secs_f64(seconds).map_err(|_| {
        invalid(OptionName::Timeout, "must be a number of seconds, such as 30 or 0.5")
    })?;
    Ok(Some(timeout).filter(|it| !it.is_zero()))
}

/// "3-40", "45", or "3-" for all from page 3.
fn pages(text: &str) -> Result<std::ops::RangeInclusive<u32>, Error> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.trim().is_empty() { Ok(u32::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(invalid(OptionName::Pages, "needs pages counted from 1, as in 3-40,45")),
    }
}

fn correction(text: &str) -> Result<(Cell, Option<u8>), Error> {
    let (cell, digit) = text.split_once('=').unwrap_or((text, ""));
    let digit = match digit.parse::<u8>() {
        Ok(digit) if usize::from(digit) <= *SIZES.end() => Some(digit),
        _ if digit == "." => None,
        _ => {
            let wanted = "needs a cell and its digit as a number: r4c7=8, r4c7=+8 for a player's, \
                          or r4c7=. for a blank";
            return Err(invalid(OptionName::Cell, wanted));
        }
    };
    Ok((cell.parse()?, digit))
}
