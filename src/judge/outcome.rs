//! A verdict cut down to what totals need.

use crate::model::{Code, Codes, Expect, Status};

/// A record's status and kinds of fault, without any explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    codes: Codes,
    answer_is_right: Option<bool>,
    unproved: bool,
    finished: bool,
}

impl Outcome {
    /// `unproved` is for a grid with blanks that nothing was asked to show a solution of.
    pub(crate) fn new(puzzle: Codes, answer: Option<Codes>, stored: Codes, unproved: bool) -> Self {
        let codes = puzzle | answer.unwrap_or_default() | stored;
        let answer_is_right = answer.and_then(|answer| match answer.status() {
            Status::Fail | Status::Malformed => Some(false),
            _ if puzzle.has(Code::NoSolution) || puzzle.has(Code::OutOfRange) => Some(false),
            Status::Pass if !puzzle.has(Code::UnknownRule) && !puzzle.has(Code::UnsureReading) => {
                Some(true)
            }
            _ => None,
        });
        Self { codes, answer_is_right, unproved: unproved && codes.is_empty(), finished: false }
    }

    /// The outcome of a record with this fault alone.
    pub(crate) fn of(code: Code) -> Self {
        Self::new(code.into(), None, Codes::NONE, false)
    }

    pub(super) fn with_right_answer(self) -> Self {
        Self { answer_is_right: Some(true), ..self }
    }

    /// Whether a claim of one solution is being made of a grid that has no blank.
    pub(super) fn counts_as_finished(has_blank: bool, expect: Expect) -> bool {
        !has_blank && matches!(expect, Expect::Unique | Expect::Minimal)
    }

    pub(super) fn with_finished(self, finished: bool) -> Self {
        Self { finished, ..self }
    }

    pub(crate) fn is_finished(self) -> bool {
        self.finished
    }

    /// Pass, fail, malformed or undecided.
    pub fn status(self) -> Status {
        self.codes.status()
    }

    /// Whether the claim is proved.
    pub fn passed(self) -> bool {
        self.codes.is_empty()
    }

    /// Each kind of fault that was found, once.
    pub fn codes(self) -> impl Iterator<Item = Code> {
        self.codes.iter()
    }

    /// Whether the answer is right by the rules, whatever else is wrong with the puzzle.
    ///
    /// `None` if there is no answer, or if that could not be decided.
    pub fn answer_is_right(self) -> Option<bool> {
        self.answer_is_right
    }

    /// It passed with blanks, and was not checked for a solution.
    pub(crate) fn is_unproved(self) -> bool {
        self.unproved
    }
}
