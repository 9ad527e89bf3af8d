//! How much the structured readers take on. docs/formats.md lists the same figures.

use super::InputError;

const MIB: usize = 1 << 20;

/// How much of an input its format is told from.
pub(super) const HEAD: usize = 64 << 10;
/// How much of a table with long rows its columns are told from.
pub(super) const SAMPLE: usize = MIB;
/// One row of a table: a CSV record with its quoted line breaks, or a JSON object.
pub(super) const ROW: usize = 4 * MIB;
/// Fields in one row.
pub(super) const FIELDS: usize = 16_384;
/// What cannot be read in one pass: JSON, XML, and a zip or Parquet file that comes down a pipe.
pub(super) const HELD: usize = 1024 * MIB;
/// Filled cells in one sheet of a workbook.
#[cfg(feature = "workbook")]
pub(super) const SHEET_CELLS: usize = 20_000_000;
/// Archives inside archives.
pub(super) const ARCHIVE_DEPTH: usize = 4;
/// Lists and objects inside each other.
pub(super) const JSON_DEPTH: usize = 64;

/// A limit as a message gives it.
pub(super) fn in_mib(bytes: usize) -> String {
    format!("{} MiB", bytes / MIB)
}

pub(super) fn too_big_to_hold(what: &str) -> InputError {
    let limit = in_mib(HELD);
    InputError::new(format!("{what} is held in memory, and this is over the limit of {limit}"))
}
