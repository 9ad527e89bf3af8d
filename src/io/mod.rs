//! From an input's bytes to batches of records, whatever the format.

// What every format starts from.
pub(crate) mod input;
// The one way from a known format to batches.
pub(crate) mod pieces;
// What keeps the work of many threads in input order.
pub(crate) mod queue;
