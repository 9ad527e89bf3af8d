//! What a user has said about a validator. The exam finds out the rest.

use serde::{Deserialize, Serialize};

use super::case::GridSort;

/// The usual forms of the exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub(crate) enum Exercise {
    /// Only a finished grid is right.
    Solved,
    /// Blanks are allowed.
    Consistent,
    /// No grid has a blank.
    Filled,
}

impl TryFrom<String> for Exercise {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let known = [Self::Solved, Self::Consistent, Self::Filled];
        let exercise = known.into_iter().find(|it| it.name() == name);
        exercise.ok_or("`expect` must be \"solved\", \"consistent\" or \"filled\"")
    }
}

impl Exercise {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Consistent => "consistent",
            Self::Filled => "filled",
        }
    }

    /// Finishes "the exercise in which".
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Solved => "a grid must be finished and have no repeat",
            Self::Consistent => "blanks are allowed and only a repeat is wrong",
            Self::Filled => "every grid comes filled in and must have no repeat",
        }
    }
}

/// Where the exam was called from, so that the report can speak that language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    Python,
    JavaScript,
    Command,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExamOptions {
    pub language: Language,
    /// What the user calls the validator.
    pub name: String,
    pub expect: Option<Exercise>,
    /// The name of a [`CallForm`](super::form::CallForm).
    pub cells: Option<String>,
    /// Whether misshapen grids and values out of range count, or are left out. With `None` they
    /// only show what the validator takes for granted.
    pub shapes: Option<bool>,
    /// Whether the front end can make NumPy arrays.
    #[serde(default)]
    pub has_arrays: bool,
}

impl ExamOptions {
    /// Whether a wrong answer to such a grid is a mistake.
    pub(super) fn demands(&self, exercise: Exercise, kind: GridSort) -> bool {
        match kind {
            GridSort::Filled => true,
            GridSort::WithBlanks => exercise != Exercise::Filled,
            GridSort::OutOfRange | GridSort::Misshapen => self.shapes == Some(true),
        }
    }

    /// LeetCode's exercise, in which blanks are allowed.
    pub(super) fn is_named_as_on_leetcode(&self) -> bool {
        self.name.starts_with("Solution") && self.name.ends_with("isValidSudoku")
    }

    /// A function called `is_solved` that accepts an empty grid is wrong, however well it finds
    /// repeats.
    pub(super) fn is_named_for_finished_grids(&self) -> bool {
        let name = self.name.to_lowercase();
        self.language != Language::Command
            && ["solved", "finished", "complete"].iter().any(|word| name.contains(word))
    }
}
