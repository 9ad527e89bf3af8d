//! Bytes to records: detection by content, and one file for each format.

mod document;
mod error;
pub(crate) mod grid;
mod open;
mod options;
pub(crate) mod text;
pub(crate) mod variants;

pub(crate) use document::{Body, Bytes, Document, Frame, Lane, LineReader, Packed, Piece, Pieces};
pub use error::InputError;
pub use open::Input;
pub(crate) use open::open;
pub use options::{InputFormat, ReadOptions, Tokens, Variant};
