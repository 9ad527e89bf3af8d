//! The kinds of fault, and the status that they add up to.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Code {
    /// One digit more than once in one unit.
    Repeat,
    /// A value that this size does not have.
    OutOfRange,
    /// Blanks where a finished grid is expected.
    Blank,
    /// The answer differs from a given.
    ChangedGiven,
    /// The answer is missing, or is not a grid of the puzzle's size.
    NoAnswer,
    /// A partial answer breaks no rule but cannot be completed.
    WrongDigit,
    /// The givens contradict each other.
    NoSolution,
    /// There is more than one solution.
    ManySolutions,
    /// A given can be removed and the solution is still the only one.
    RedundantGiven,
    /// A variant rule other than a repeat is broken.
    BrokenRule,
    /// The same puzzle as an earlier record.
    Duplicate,
    /// It was meant as a grid and is not one.
    Malformed,
    /// The puzzle has a key, drawing or colour that was not understood.
    UnknownRule,
    /// The search ran out of time or was cancelled.
    OutOfTime,
    /// A cell of a picture could not be read for sure.
    UnsureReading,
    /// The answer solves another puzzle of the book.
    WrongAnswerNumber,
    /// A book's number is missing or doubled, or a solution has no puzzle.
    WrongNumber,
    /// A place that may hold a puzzle was not read.
    NotRead,
}

impl Code {
    pub(crate) const ALL: [Self; 18] = [
        Self::Repeat,
        Self::OutOfRange,
        Self::Blank,
        Self::ChangedGiven,
        Self::NoAnswer,
        Self::WrongDigit,
        Self::NoSolution,
        Self::ManySolutions,
        Self::RedundantGiven,
        Self::BrokenRule,
        Self::Duplicate,
        Self::Malformed,
        Self::UnknownRule,
        Self::OutOfTime,
        Self::UnsureReading,
        Self::WrongAnswerNumber,
        Self::WrongNumber,
        Self::NotRead,
    ];

    /// The name that the command prints, such as `out-of-range`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Repeat => "repeat",
            Self::OutOfRange => "out-of-range",
            Self::Blank => "blank",
            Self::ChangedGiven => "changed-given",
            Self::NoAnswer => "no-answer",
            Self::WrongDigit => "wrong-digit",
            Self::NoSolution => "no-solution",
            Self::ManySolutions => "many-solutions",
            Self::RedundantGiven => "redundant-given",
            Self::BrokenRule => "broken-rule",
            Self::Duplicate => "duplicate",
            Self::Malformed => "malformed",
            Self::UnknownRule => "unknown-rule",
            Self::OutOfTime => "out-of-time",
            Self::UnsureReading => "unsure-reading",
            Self::WrongAnswerNumber => "wrong-answer-number",
            Self::WrongNumber => "wrong-number",
            Self::NotRead => "not-read",
        }
    }

    /// The status of a record that has only this fault.
    pub(crate) fn status(self) -> Status {
        Codes::from(self).status()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// The verdict on one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The claim is proved.
    Pass,
    /// The claim is disproved.
    Fail,
    /// It was meant as a grid and is not one.
    Malformed,
    /// Time ran out, a cell could not be read for sure, or a rule was not understood.
    Undecided,
}

impl Status {
    /// The name that the command prints, such as `pass`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Malformed => "malformed",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A set of [`Code`]s.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Codes(u32);

impl Codes {
    pub(crate) const NONE: Self = Self(0);
    /// The codes that disprove nothing.
    const UNDECIDED: Self = Self(
        1 << Code::UnknownRule as u32
            | 1 << Code::OutOfTime as u32
            | 1 << Code::UnsureReading as u32
            | 1 << Code::NotRead as u32,
    );

    pub(crate) fn when(condition: bool, code: Code) -> Self {
        Self(u32::from(condition) << code as u32)
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub(crate) fn has(self, code: Code) -> bool {
        self.0 & Self::from(code).0 != 0
    }

    pub(crate) fn without(self, code: Code) -> Self {
        Self(self.0 & !Self::from(code).0)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Code> {
        Code::ALL.into_iter().filter(move |&code| self.has(code))
    }

    pub(crate) fn status(self) -> Status {
        if self.is_empty() {
            Status::Pass
        } else if self.has(Code::Malformed) {
            Status::Malformed
        } else if self.0 & !Self::UNDECIDED.0 == 0 {
            Status::Undecided
        } else {
            Status::Fail
        }
    }
}

impl From<Code> for Codes {
    fn from(code: Code) -> Self {
        Self::when(true, code)
    }
}

impl<T: Into<Self>> BitOr<T> for Codes {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Codes {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl fmt::Debug for Codes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
