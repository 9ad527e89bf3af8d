//! How much the formats take on. docs/formats.md lists the same figures.

use super::InputError;

const MIB: usize = 1 << 20;

/// How much of an input its format is told from.
pub(crate) const HEAD: usize = 64 << 10;
/// How much of a table with long rows its columns are told from.
pub(crate) const SAMPLE: usize = MIB;
/// One row of a table: a CSV record with its quoted line breaks, or a puzzle's field.
pub(crate) const ROW: usize = 4 * MIB;
/// One line, or one record of many lines, in text that is read as it comes.
pub(crate) const RECORD: usize = 32 * MIB;
/// Fields in one row.
pub(crate) const FIELDS: usize = 16_384;
/// Prose and code, in which a grid's answer may stand anywhere. Longer text is read as it comes.
pub(crate) const PROSE: usize = 32 * MIB;
/// What cannot be read in one pass, such as a JSON document or a zip that comes down a pipe.
pub(crate) const HELD: usize = 1024 * MIB;
/// Items in one list, and filled cells in one sheet or table of a database.
pub(crate) const ITEMS: usize = 20_000_000;
/// Archives inside archives.
#[cfg(feature = "compressed")]
pub(crate) const ARCHIVE_DEPTH: usize = 4;
/// Lists and objects inside each other.
pub(crate) const DEPTH: usize = 64;

/// A limit as a message gives it.
pub(crate) fn in_mib(bytes: usize) -> String {
    format!("{} MiB", bytes / MIB)
}

pub(crate) fn too_big_to_hold(what: &str) -> InputError {
    let limit = in_mib(HELD);
    InputError::new(format!("{what} is held in memory, and this is over the limit of {limit}"))
}

pub(crate) fn too_deep() -> String {
    format!("lists are nested more than {DEPTH} deep, past the limit of {DEPTH} levels")
}
