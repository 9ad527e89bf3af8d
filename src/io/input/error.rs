//! Why a whole input could not be read.

use std::{fmt, io};

use crate::model::{Advice, Message, OptionName};

use crate::partial_build::NeedsLargerModule;

/// An input that could not be read to its end. A fault in one record is never this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    kind: ErrorKind,
    message: Message,
    line: Option<u64>,
    left_out: Option<LeftOut>,
}

/// What an input is that was not looked into, where that decides whether a folder may skip it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LeftOut {
    Picture,
    Pdf,
    /// Data in a format that is not read, with no sign of a Sudoku in it.
    Format,
}

impl LeftOut {
    pub(crate) fn is_printed(self) -> bool {
        self != Self::Format
    }
}

/// The kinds of [`Error`](crate::Error).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option has a value that it cannot take, or contradicts another.
    InvalidOption,
    /// Rows, edits or text do not make a [`Grid`](crate::Grid).
    InvalidGrid,
    /// There is no such file or folder.
    NotFound,
    /// The system could not read the input.
    Io,
    /// The input holds no grid.
    NoGrid,
    /// The input is damaged, past a limit, or can be read in more than one way.
    Unreadable,
    /// There are more or fewer records or answers than there should be.
    WrongCount,
    /// The check was cancelled.
    Cancelled,
    /// The format that was asked for cannot state the whole puzzle.
    Unwritable,
}

impl InputError {
    pub(crate) fn of_kind(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), line: None, left_out: None }
    }

    /// The input is unreadable or in doubt. The message names the cause and what settles it.
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self::of_kind(ErrorKind::Unreadable, message)
    }

    /// The input is not one of ours: empty, or prose. In a folder it is listed as skipped.
    pub(crate) fn no_grid(message: impl Into<Message>) -> Self {
        Self::of_kind(ErrorKind::NoGrid, message)
    }

    /// The input is a picture or a PDF, which the options say to leave out for now.
    pub(crate) fn skipped_picture(is_pdf: bool) -> Self {
        let (what, cause) = match is_pdf {
            true => (LeftOut::Pdf, "this PDF lies among source files, and is no book of puzzles"),
            false => (LeftOut::Picture, "this picture lies among other grids or source files"),
        };
        let message = Message::new(cause).advising(Advice::give(OptionName::Pictures, "reads it"));
        Self::no_grid(message).leaving_out(Some(what))
    }

    pub(crate) fn leaving_out(self, left_out: Option<LeftOut>) -> Self {
        Self { left_out, ..self }
    }

    pub(crate) fn own_output() -> Self {
        Self::no_grid("the command is writing its output to this file")
    }

    pub(crate) fn cancelled() -> Self {
        Self::of_kind(ErrorKind::Cancelled, "the check was cancelled")
    }

    /// Tells programs the line that the message names. Lines count from 1.
    pub(crate) fn at_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn message(&self) -> &Message {
        &self.message
    }

    /// The same error, after some words that place it: "table `levels`: ".
    pub(crate) fn after(self, words: impl fmt::Display) -> Self {
        Self { message: self.message.after(words), ..self }
    }

    pub(crate) fn line(&self) -> Option<u64> {
        self.line
    }

    pub(crate) fn left_out(&self) -> Option<LeftOut> {
        self.left_out
    }

    pub(crate) fn holds_no_grid(&self) -> bool {
        self.kind == ErrorKind::NoGrid
    }
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::of_kind(ErrorKind::NotFound, "no such file or folder"),
            // Unpacking reports damage in this way too.
            _ if error.raw_os_error().is_none() => Self::new(error.to_string()),
            _ => Self::of_kind(ErrorKind::Io, error.to_string()),
        }
    }
}

impl From<NeedsLargerModule> for InputError {
    fn from(need: NeedsLargerModule) -> Self {
        Self::new(need)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for InputError {}
