//! Bytes to records: detection by content, and one file for each format.

#[cfg(feature = "compressed")]
mod archive;
mod array;
mod batches;
#[cfg(any(test, fuzzing))]
pub(crate) mod collect;
#[cfg(any(feature = "compressed", feature = "parquet"))]
mod contain;
mod document;
mod error;
pub(crate) mod grid;
mod intake;
mod limits;
mod open;
mod options;
mod signature;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod transcode;
pub(crate) mod variants;
mod xml;

pub(crate) use document::{Body, Bytes, Document, Frame, Lane, LineReader, Packed, Piece, Pieces};
pub use error::InputError;
pub use open::Input;
pub(crate) use open::open;
pub use options::{InputFormat, ReadOptions, Tokens, Variant};
