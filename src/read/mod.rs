//! From bytes to batches of records. Each module uses only those above it in this list.

// The tree that structured formats share, and what a name says of a role.
mod names;
mod value;

// The only test of whether cells are a grid, and the only choice of what each grid is.
mod roles;
mod shape;

// Cells in text and in a model's reply.
pub(crate) mod text;

pub(crate) mod reply;

// The only way past what is no record, and the test of a file that was found in a folder.
mod found;
mod ledger;

// Rows of fields, and trees of them.
mod table;
mod tree;

// A file for each format, and their registry.
mod formats;

#[cfg(any(test, fuzzing))]
pub(crate) mod collect;
#[cfg(test)]
mod tests;

pub use formats::ByteSource;
pub(crate) use formats::{Logits, NumberType, open};
pub use tree::chat::{prompt as chat_prompt, reply as chat_reply};

pub use crate::io::input::{
    ClassAxis, ErrorKind, InputError, InputFormat, ReadOptions, Tokens, Variant,
};
