//! A checker's options. Each has the name and the meaning of one of the command's flags.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use super::Checker;
use crate::error::Error;
use crate::model::{Advice, BoxShape, Cell, Correction, Expect, FrontEnd, OptionName, SIZES};
use crate::read::{ClassAxis, ErrorKind, InputFormat, Tokens, Variant};
use crate::setters::export::Export;
use crate::solve::Cancel;

/// What is checked, and how.
impl Checker {
    /// The search time for one record, past which it is undecided. The default is 10 seconds.
    pub fn timeout(mut self, timeout: Option<Duration>) -> Self {
        self.settings.limits.timeout = timeout;
        self.settings.limits.is_chosen = true;
        self
    }

    /// The clock for timeouts, as the time since any fixed moment. WebAssembly has none of its own.
    pub fn clock(mut self, clock: fn() -> Duration) -> Self {
        self.settings.limits.clock = clock;
        self
    }

    /// A flag with which another thread can stop this checker's searches and runs.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.settings.limits.cancel = cancel.clone();
        self
    }

    /// Whether an answer may have blanks, so long as it can still be completed.
    pub fn partial(mut self, partial: bool) -> Self {
        self.settings.claim.partial = partial;
        self
    }

    /// Whether findings may cost further searches, as fixes do. They may by default.
    pub fn explain(mut self, explain: bool) -> Self {
        self.settings.explain = explain;
        self
    }

    /// The threads for batches and files; 0, the default, is all cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Whether to judge a variant by the rules that it encodes, though parts were not understood.
    pub fn encoded_only(mut self, encoded_only: bool) -> Self {
        self.settings.claim.encoded_only = encoded_only;
        self
    }

    /// Adds a rule to every puzzle. Call it again for another.
    ///
    /// ```
    /// use sudoku_check::{Checker, Expect, Variant};
    ///
    /// let checker = Checker::new(Expect::Solved).variant(Variant::Diagonal);
    /// assert!(!checker.check(&"1234341221434321".parse()?).passed());
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn variant(mut self, variant: Variant) -> Self {
        self.settings.read.variants.push(variant);
        self
    }

    /// The number of digits that every grid must have. One of another size is malformed.
    ///
    /// # Errors
    /// If it is not from 4 to 25, or disagrees with the boxes or the symbols.
    pub fn size(mut self, size: usize) -> Result<Self, Error> {
        if !SIZES.contains(&size) {
            return Err(invalid(OptionName::Size, "must be a number from 4 to 25"));
        }
        self.settings.read.size = Some(size);
        self.with_one_size()
    }

    /// The shape of a box, as `--box` gives it. Boxes are otherwise wide, such as 2 by 3.
    ///
    /// # Errors
    /// If no grid has such boxes, or they disagree with the size or the symbols.
    pub fn boxes(mut self, rows: usize, columns: usize) -> Result<Self, Error> {
        if rows.min(columns) < 2 || !SIZES.contains(&rows.saturating_mul(columns)) {
            return Err(invalid(
                OptionName::Box,
                "must be rows by columns, such as 3x2, for a box of 4 to 25 cells",
            ));
        }
        self.settings.read.box_shape = Some(BoxShape { rows, columns });
        self.with_one_size()
    }
}

/// Reads a name such as `r4c7`.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidOption,
                "a cell is named by its row and column from 1, such as r4c7",
            )
        })
    }
}

/// How text and files are read.
impl Checker {
    /// One character for each digit, lowest first, such as `0123456789ABCDEF`.
    ///
    /// # Errors
    /// Unless they are 4 to 25 different visible characters, as many as the size and boxes say.
    pub fn symbols(mut self, symbols: &str) -> Result<Self, Error> {
        let distinct: BTreeSet<char> = symbols.chars().collect();
        if distinct.len() != symbols.chars().count()
            || !SIZES.contains(&distinct.len())
            || distinct.iter().any(|it| it.is_whitespace() || it.is_control())
        {
            return Err(invalid(
                OptionName::Symbols,
                "must be 4 to 25 different characters, such as 0123456789ABCDEF",
            ));
        }
        self.settings.read.symbols = Some(symbols.to_owned());
        self.with_one_size()
    }

    /// How to read text. Without it, the content decides.
    pub fn input_format(mut self, format: InputFormat) -> Self {
        self.settings.read.format = Some(format);
        self
    }

    /// The column or JSON field of a file that holds the puzzles.
    pub fn puzzle_column(mut self, name: impl Into<String>) -> Self {
        self.settings.read.puzzle_column = Some(name.into());
        self
    }

    /// The column or JSON field of a file that holds the answers, which may be free text.
    pub fn answer_column(mut self, name: impl Into<String>) -> Self {
        self.settings.read.answer_column = Some(name.into());
        self
    }

    /// The column that maps each puzzle's jigsaw regions, by its name or its number from 1.
    pub fn regions_column(mut self, name: impl Into<String>) -> Self {
        self.settings.read.regions_column = Some(name.into());
        self
    }

    /// The column or JSON field by whose values the totals are split.
    pub fn group_by(mut self, name: impl Into<String>) -> Self {
        self.settings.read.group_column = Some(name.into());
        self
    }

    /// How the numbers in a file's arrays stand for digits.
    pub fn tokens(mut self, tokens: Tokens) -> Self {
        self.settings.read.tokens = Some(tokens);
        self
    }

    /// Which axis holds each cell's scores, in logits whose shape allows either.
    pub fn class_axis(mut self, axis: ClassAxis) -> Self {
        self.settings.read.class_axis = Some(axis);
        self
    }

    /// Whether each line or row that would be passed over is a malformed record.
    pub fn strict(mut self, strict: bool) -> Self {
        self.settings.read.strict = strict;
        self
    }

    /// Whether to read pictures even in a folder or zip that has other grids or source files.
    pub fn pictures(mut self, pictures: bool) -> Self {
        self.settings.pictures = pictures;
        self
    }

    /// Overrides the reading of one cell in a picture of one puzzle; `None` clears the cell.
    pub fn cell(mut self, cell: Cell, digit: Option<u8>) -> Self {
        let digit = digit.unwrap_or(0);
        self.settings.read.cells.push(Correction { cell, digit, by_player: false });
        self
    }

    /// Says that one cell of a picture holds this digit, and that a player wrote it.
    pub fn players_cell(mut self, cell: Cell, digit: u8) -> Self {
        self.settings.read.cells.push(Correction { cell, digit, by_player: true });
        self
    }

    /// Which record of a picture or a PDF the corrected cells are in, counted from 1.
    pub fn record(mut self, record: usize) -> Self {
        self.settings.read.record = Some(record);
        self
    }

    /// Reads only these pages of a PDF, counted from 1. Each call adds more.
    pub fn pages(mut self, pages: std::ops::RangeInclusive<u32>) -> Self {
        self.settings.read.pages.push(pages);
        self
    }

    /// Whether records keep the part of a picture that they were read from, for a screen to show.
    #[doc(hidden)]
    pub fn keep_crops(mut self, keep: bool) -> Self {
        self.settings.read.crops = keep;
        self
    }

    /// Whose spelling of the options messages use.
    #[doc(hidden)]
    pub fn front_end(mut self, front_end: FrontEnd) -> Self {
        self.settings.front_end = front_end;
        self
    }

    fn with_one_size(self) -> Result<Self, Error> {
        let read = &self.settings.read;
        let symbols = read.symbols.as_ref().map(|symbols| symbols.chars().count());
        let mut sizes =
            [read.size, read.box_shape.map(BoxShape::size), symbols].into_iter().flatten();
        let first = sizes.next();
        if sizes.any(|size| Some(size) != first) {
            return Err(Error::new(
                ErrorKind::InvalidOption,
                "the size, the box and the symbols must agree on the number of digits",
            ));
        }
        Ok(self)
    }
}

/// What holds across the records of one call on files or readers. A grid or a batch ignores it.
impl Checker {
    /// A file of answers, in the same order as the puzzles. `-` is standard input.
    pub fn answers(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.answers = Some(path.into());
        self
    }

    /// Makes it an error if the inputs do not hold exactly this many records.
    pub fn records(mut self, count: u64) -> Self {
        self.settings.records = Some(count);
        self
    }

    /// Whether a file's record fails if it repeats an earlier one, up to symmetry.
    pub fn duplicates(mut self, duplicates: bool) -> Self {
        self.settings.duplicates = duplicates;
        self
    }

    /// Adds a file or folder whose puzzles a file's records must not repeat, up to symmetry.
    pub fn against(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.against.push(path.into());
        self
    }

    /// Leaves out of folders whatever matches a glob, written as a line of a `.gitignore` is. Call
    /// it again for another.
    pub fn exclude(mut self, glob: impl Into<String>) -> Self {
        self.settings.exclude.push(glob.into());
        self
    }

    /// Whether to read even the files that a `.gitignore` or a `.sudokuignore` names.
    pub fn no_ignore(mut self, no_ignore: bool) -> Self {
        self.settings.ignore_files = !no_ignore;
        self
    }

    /// Whether a [`Summary`](crate::Summary) prints each file that was skipped, with the reason.
    pub fn show_skipped(mut self, show_skipped: bool) -> Self {
        self.settings.show_skipped = show_skipped;
        self
    }

    /// Whether only plain copies count as duplicates.
    pub fn exact(mut self, exact: bool) -> Self {
        self.settings.exact = exact;
        self
    }
}

/// `fault` follows the option in a sentence: "must be a number".
pub(crate) fn invalid(option: OptionName, fault: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, Advice::give(option, fault))
}

fn named<T: Copy>(option: OptionName, name: &str, all: &[(&str, T)]) -> Result<T, Error> {
    all.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|it| it.0).collect();
        invalid(option, format!("cannot be {name:?}: its possible values are {}", names.join(", ")))
    })
}

impl FromStr for Expect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(OptionName::Expect, name, &Self::ALL.map(|it| (it.as_str(), it)))
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(OptionName::Variant, name, &Self::NAMES)
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(OptionName::InputFormat, name, &Self::NAMES)
    }
}

impl FromStr for Export {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(OptionName::Export, name, &Self::ALL.map(|it| (it.as_str(), it)))
    }
}

impl FromStr for ClassAxis {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(OptionName::ClassAxis, name, &Self::NAMES)
    }
}

impl FromStr for Tokens {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(OptionName::Tokens, name, &Self::NAMES)
    }
}
