//! The library's one error.

use std::fmt;

use crate::model::{FrontEnd, Message};
use crate::read::{ErrorKind, InputError};

/// Why something could not be read or checked. A wrong grid is not an error, but a report.
///
/// Its wording is the command's, and may change between releases. Its kind will not.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    cause: Box<Message>,
    /// The cause and its advice in words.
    message: String,
    input: Option<String>,
    line: Option<u64>,
    /// A reader's message names the line itself, often with a column.
    is_line_in_message: bool,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<Message>) -> Self {
        let cause = Box::new(cause.into());
        Self {
            kind,
            message: cause.to_string(),
            cause,
            input: None,
            line: None,
            is_line_in_message: false,
        }
    }

    pub(crate) fn of_input(input: &str, error: &InputError) -> Self {
        let placed = Self::new(error.kind(), error.message().clone()).at(Some(input), error.line());
        Self { is_line_in_message: true, ..placed }
    }

    /// Why a file in a folder was skipped.
    pub(crate) fn of_skipped(input: &str, why: &InputError) -> Self {
        Self { kind: ErrorKind::NoGrid, ..Self::of_input(input, why) }
    }

    pub(crate) fn at(self, input: Option<&str>, line: Option<u64>) -> Self {
        Self { input: input.map(str::to_owned), line, ..self }
    }

    /// The same error, with its options as another front end spells them.
    #[doc(hidden)]
    pub fn worded(self, front_end: FrontEnd) -> Self {
        Self { message: self.cause.worded(front_end), ..self }
    }

    /// What went wrong and what would settle it, as data.
    #[doc(hidden)]
    pub fn cause(&self) -> &Message {
        &self.cause
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The name of the file or stream at fault, if one is.
    pub fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    /// The line at fault, counted from 1, if it is known.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.input, self.line.filter(|_| !self.is_line_in_message)) {
            (Some(input), Some(line)) => write!(f, "{input}:{line}: ")?,
            (Some(input), None) => write!(f, "{input}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// The error of something that has no name.
impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self { input: None, ..Self::of_input("", &error) }
    }
}
