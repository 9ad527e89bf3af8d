//! Writing a puzzle for another program. Each format's writer lies beside its reader.
//!
//! Whatever is written is read back and compared with the puzzle, so no rule can be lost on the way.

#[cfg(test)]
mod tests;

use std::fmt;

use super::{fpuzzles, iss, puzzle_file};
use crate::model::{
    Advice, BLANK, BoxShape, Entry, Message, OUT_OF_RANGE, OptionName, Puzzle, Unread,
};
use crate::rules::{self, RuleSet};

/// A format that a puzzle can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Export {
    /// The givens on one line, for a puzzle with the usual boxes and no other rule.
    Line,
    /// A puzzle file, which can state every rule.
    Toml,
    /// A link to f-puzzles.
    Fpuzzles,
    /// A link to SudokuPad, with f-puzzles' data in it.
    Sudokupad,
    /// The text of Interactive Sudoku Solver.
    Iss,
}

impl Export {
    pub(crate) const ALL: [Self; 5] =
        [Self::Line, Self::Toml, Self::Fpuzzles, Self::Sudokupad, Self::Iss];

    /// Whether a file in this format has room for no second puzzle.
    pub(crate) fn holds_one_puzzle(self) -> bool {
        matches!(self, Self::Toml | Self::Iss)
    }

    /// The name that `--export` takes.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Toml => "toml",
            Self::Fpuzzles => "fpuzzles",
            Self::Sudokupad => "sudokupad",
            Self::Iss => "iss",
        }
    }
}

impl fmt::Display for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// What a format cannot state: "the rule `thermometer`".
pub(super) struct Unstated(pub String);

impl Unstated {
    pub(super) fn rule(name: &str) -> Self {
        Self(format!("the rule `{name}`"))
    }

    /// A grid of the wrong kind is blamed on its rule, if it has one.
    pub(super) fn grid(puzzle: &Puzzle, rules: &[&str]) -> Self {
        let layout = &puzzle.layout;
        let shape = || {
            Self(format!(
                "a {}x{} grid with {} digits",
                layout.rows(),
                layout.columns(),
                layout.size()
            ))
        };
        rules::applied(puzzle)
            .into_iter()
            .find(|name| rules.contains(name))
            .map_or_else(shape, Self::rule)
    }
}

/// The puzzle's text, with no line break at its end. With `encoded_only`, unread parts are left out.
pub(crate) fn write(entry: &Entry, format: Export, encoded_only: bool) -> Result<String, Message> {
    crate::partial_build::require(crate::partial_build::Module::Medium)?;
    let is_lost = |part: &&Unread| match part {
        Unread::Grid(_) => true,
        _ => !encoded_only,
    };
    if let Some(part) = entry.unread.iter().find(is_lost) {
        let lost = Message::new(part.name())
            .after("part of the puzzle was not understood, and would be lost: ");
        let advice = Advice::give(OptionName::EncodedOnly, "writes the rest");
        return Err(if entry.has_unread_grid() { lost } else { lost.advising(advice) });
    }
    if entry.is_unsure() {
        let advice = Advice::give(OptionName::Cell, "settles them");
        return Err(Message::new("some cells were not read for sure").advising(advice));
    }
    if let Some(cell) = entry.puzzle.givens.iter().position(|&given| given == OUT_OF_RANGE) {
        return Err(
            format!("the given at {} is out of range", entry.puzzle.layout.position(cell)).into()
        );
    }
    let written = match format {
        Export::Line => line(&entry.puzzle),
        Export::Toml => puzzle_file::export::write(entry),
        Export::Fpuzzles => fpuzzles::export::payload(entry)
            .map(|it| format!("https://www.f-puzzles.com/?load={it}")),
        Export::Sudokupad => {
            fpuzzles::export::payload(entry).map(|it| format!("https://sudokupad.app/fpuzzles{it}"))
        }
        Export::Iss => iss::export::write(&entry.puzzle),
    };
    written.map_err(|Unstated(what)| format!("the format `{format}` cannot state {what}").into())
}

fn line(puzzle: &Puzzle) -> Result<String, Unstated> {
    let layout = &puzzle.layout;
    match (puzzle.plain_boxes(), rules::applied(puzzle).first()) {
        (Some(shape), _) if BoxShape::usual(layout.size()) == Some(shape) => {
            Ok(layout.spell(&puzzle.givens))
        }
        (Some(shape), _) => Err(Unstated(format!("boxes of {shape}"))),
        (None, Some(name)) => Err(Unstated::rule(name)),
        (None, None) => Err(Unstated::grid(puzzle, &[])),
    }
}

/// Holds what was read back to the puzzle, and names a rule that differs.
pub(super) fn compare(puzzle: &Puzzle, read: Result<Entry, Message>) -> Result<(), Unstated> {
    let read = read.map_err(|message| Unstated(format!("this puzzle: {message}")))?.puzzle;
    let theirs = RuleSet::of(&read);
    if read.givens == puzzle.givens && theirs == RuleSet::of(puzzle) {
        return Ok(());
    }
    let lost = puzzle.rules.iter().find(|rule| !theirs.includes(&***rule, &puzzle.layout));
    let global = || puzzle.rules.iter().find(|rule| rule.cells().is_empty());
    Err(match lost.or_else(global) {
        Some(rule) => {
            Unstated(format!("the rule `{}`, as in {}", rule.name(), rule.label(&puzzle.layout)))
        }
        None => Unstated::grid(puzzle, &rules::applied(puzzle)),
    })
}

/// The solution that came with the puzzle, if it is a whole grid of digits.
pub(super) fn solution(entry: &Entry) -> Option<&[u8]> {
    let values = &entry.stored_solution.as_ref()?.attempt.as_ref().ok()?.values;
    entry
        .puzzle
        .layout
        .cells()
        .all(|cell| ![BLANK, OUT_OF_RANGE].contains(&values[cell]))
        .then_some(values)
}
