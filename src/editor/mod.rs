//! What a screen needs to draw a puzzle, mark its faults and let someone type on it.
//!
//! The page and the notebook use this through [`unstable`](crate::unstable).
#![allow(missing_docs)]

mod board;
mod entries;
mod fault;
mod files;
mod named_rules;
mod overview;
mod retype;
mod rewrite;
mod sample;
mod search;
mod sheet;
#[cfg(feature = "pictures")]
mod two_parts;

pub use board::Board;
pub use fault::ScreenFault;
pub use files::Files;
pub use named_rules::rules_named_in;
pub use overview::Overview;
pub use rewrite::Change;
pub use sample::SampleFailure;
pub use search::{ScreenLadder, ScreenSearch};
pub use sheet::{Sheet, SheetRecord};
