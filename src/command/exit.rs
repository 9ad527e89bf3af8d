//! The exit code.

use std::io;

use crate::model::Status;
use crate::report::Totals;

pub(super) const PASSED: u8 = 0;
pub(super) const FAILED: u8 = 1;
pub(super) const TROUBLE: u8 = 2;
const UNDECIDED: u8 = 3;

/// A run that a closed pipe cut short has not passed, but a failure that it saw still counts.
pub(super) fn code(totals: &Totals, finished: bool, written: io::Result<()>) -> u8 {
    let has = |status| totals.with_status(status) > 0;
    let output_is_lost = written.is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe);
    if totals.errors > 0 || output_is_lost {
        TROUBLE
    } else if has(Status::Fail) || has(Status::Malformed) {
        FAILED
    } else if !finished {
        TROUBLE
    } else if has(Status::Undecided) {
        UNDECIDED
    } else {
        PASSED
    }
}
