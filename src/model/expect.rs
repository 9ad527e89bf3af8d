//! The claims that a record can be held to.

use std::fmt;

/// What "right" means. Each claim includes [`Consistent`](Self::Consistent).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expect {
    /// The digits present break no rule; blanks are allowed.
    #[default]
    Consistent,
    /// The grid, or its answer, has no blank.
    Solved,
    /// There is at least one solution.
    Solvable,
    /// There is exactly one solution.
    Unique,
    /// There is exactly one solution, and no given can be removed.
    Minimal,
}

impl Expect {
    pub(crate) const ALL: [Self; 5] =
        [Self::Consistent, Self::Solved, Self::Solvable, Self::Unique, Self::Minimal];

    /// The name that `--expect` takes, such as `unique`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Consistent => "consistent",
            Self::Solved => "solved",
            Self::Solvable => "solvable",
            Self::Unique => "unique",
            Self::Minimal => "minimal",
        }
    }

    pub(crate) fn needs_search(self) -> bool {
        !matches!(self, Self::Consistent | Self::Solved)
    }
}

impl fmt::Display for Expect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
