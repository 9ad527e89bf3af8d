//! Grids in free text: lines, blocks, drawings, program literals and links.

pub(crate) mod field;

use super::{Bytes, Document, InputError, ReadOptions};

/// `head` is a copy of the start of `bytes`.
pub(crate) fn open<'a>(
    _head: &[u8],
    _bytes: Bytes<'a>,
    _options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    Err(InputError::no_grid("no grid found"))
}
