//! From bytes to batches of records. Each module uses only those above it in this list.

// The tree that structured formats share.
mod value;

// Where the grids are: in text, in a model's reply, in rows of fields, in a tree.
pub(crate) mod text;

pub(crate) mod reply;

mod table;
mod tree;

// A file for each format, and their registry.
mod formats;

#[cfg(any(test, fuzzing))]
pub(crate) mod collect;
#[cfg(test)]
mod tests;

pub use formats::Input;
pub(crate) use formats::{Element, Logits, open};
pub use tree::chat::{prompt as chat_prompt, reply as chat_reply};

pub use crate::io::input::{
    ClassAxis, ErrorKind, InputError, InputFormat, ReadOptions, Tokens, Variant,
};
