//! Why a whole input could not be read.

use std::{fmt, io};

/// An input that could not be read to its end. A fault in one record is never this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    message: String,
    holds_no_grid: bool,
}

impl InputError {
    /// The input is unreadable or in doubt. The message names the cause and what settles it.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), holds_no_grid: false }
    }

    /// The input is not one of ours: empty, prose, a picture. In a folder it is listed as skipped.
    pub(crate) fn no_grid(message: impl Into<String>) -> Self {
        Self { message: message.into(), holds_no_grid: true }
    }

    pub(crate) fn holds_no_grid(&self) -> bool {
        self.holds_no_grid
    }
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}
