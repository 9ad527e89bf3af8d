//! What the user says where the content leaves doubt.

use std::ops::RangeInclusive;

use crate::model::{BoxShape, Correction};

#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<InputFormat>,
    pub size: Option<usize>,
    pub box_shape: Option<BoxShape>,
    /// One character for each digit, lowest first.
    pub symbols: Option<String>,
    pub puzzle_column: Option<String>,
    /// `none` is the same as `puzzles_only`.
    pub answer_column: Option<String>,
    pub regions_column: Option<String>,
    /// A table's answers are ignored, and so never in doubt.
    pub puzzles_only: bool,
    /// An input that lacks `puzzle_column` is read by its content.
    pub column_may_be_absent: bool,
    pub tokens: Option<Tokens>,
    pub class_axis: Option<ClassAxis>,
    pub variants: Vec<Variant>,
    /// What would be passed over is a malformed record.
    pub strict: bool,
    /// The input was found in a folder or an archive, so it may have nothing to do with Sudoku.
    pub is_found: bool,
    /// Some of the records may be asked for afterwards, as a file of the same format.
    pub may_be_copied: bool,
    /// The column whose values split the totals.
    pub group_column: Option<String>,
    /// The input is a file of answers, in which "No solution" is a record.
    pub holds_answers: bool,
    /// Digits that override the reading of a picture.
    pub cells: Vec<Correction>,
    /// The record that those are for, counted from 1.
    pub record: Option<usize>,
    /// The pages of a PDF to read, or none for all.
    pub pages: Vec<RangeInclusive<u32>>,
    /// Records keep the part of the picture that they were read from.
    pub crops: bool,
    /// Each grid of a PDF is a record of its own, as the book is in several inputs.
    pub unpaired: bool,
    /// Pictures and PDFs are refused at once, with [`InputError::skipped_picture`].
    ///
    /// [`InputError::skipped_picture`]: super::InputError::skipped_picture
    pub skip_pictures: bool,
}

/// A way to read text, for when its content leaves doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// A record on each line.
    Lines,
    /// Each grid over several lines.
    Blocks,
    /// A table with commas, semicolons or tabs between its fields.
    Csv,
    /// One JSON value.
    Json,
    /// A JSON value on each line.
    Jsonl,
}

/// How an array's numbers stand for values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tokens {
    /// Digit + 1, with 1 as the blank.
    Hrm,
    /// 0 stands for the digit 1, and there is no blank.
    FromZero,
    /// The numbers are the digits, and 0 is a blank.
    Digits,
}

/// Which axis of an array of logits has a score for each digit, where its shape allows either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClassAxis {
    /// The one before a grid's rows, as PyTorch's losses want it.
    First,
    /// The one after its columns.
    Last,
}

/// A rule that needs no data, and so can be added to any grid by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// No digit repeats in any of the shaded windows.
    Windoku,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// Cells that share a side are not consecutive.
    NonConsecutive,
    /// No digit repeats in the same place of two boxes.
    Disjoint,
    /// There are no boxes, only rows and columns.
    Latin,
    /// Five 9x9 grids overlap at their corner boxes.
    Samurai,
}

impl InputFormat {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("lines", Self::Lines),
        ("blocks", Self::Blocks),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("jsonl", Self::Jsonl),
    ];
}

impl ClassAxis {
    pub(crate) const NAMES: [(&str, Self); 2] = [("first", Self::First), ("last", Self::Last)];
}

impl Tokens {
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("hrm", Self::Hrm), ("from-zero", Self::FromZero), ("digits", Self::Digits)];
}

impl Variant {
    pub(crate) const NAMES: [(&str, Self); 8] = [
        ("diagonal", Self::Diagonal),
        ("windoku", Self::Windoku),
        ("anti-knight", Self::AntiKnight),
        ("anti-king", Self::AntiKing),
        ("non-consecutive", Self::NonConsecutive),
        ("disjoint", Self::Disjoint),
        ("latin", Self::Latin),
        ("samurai", Self::Samurai),
    ];
}
