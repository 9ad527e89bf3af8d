//! What only the command and the bindings need. It is outside the promise of stability, and may
//! change in any release.
#![allow(missing_docs)]

#[cfg(feature = "command")]
pub use crate::command::main as command;
pub mod page;

#[cfg(feature = "command")]
pub mod python;
