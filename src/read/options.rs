//! What the user says where the content leaves doubt.

use crate::model::BoxShape;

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
    /// A table's answers are ignored, and so never in doubt.
    pub puzzles_only: bool,
    /// An input that lacks `puzzle_column` is read by its content.
    pub column_may_be_absent: bool,
    pub tokens: Option<Tokens>,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub enum InputFormat {
    Lines,
    Blocks,
    Csv,
    Json,
    Jsonl,
}

/// How an array's numbers stand for values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub enum Tokens {
    // Digit + 1, with 1 as the blank.
    Hrm,
}

/// A rule that needs no data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub enum Variant {
    Diagonal,
    Windoku,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    Disjoint,
    Latin,
    Samurai,
}
