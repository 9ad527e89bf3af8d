//! The one way from an input whose format is known to batches of records, on any thread.
//!
//! A format that is read line by line gives a [`Decoder`], and [`text`] cuts its input into
//! pieces. Any other format hands over [`Task`]s of its own. Both end in the same [`Batch`].

mod ahead;
mod batch;
mod copied;
mod decode;
mod document;
mod grids;
mod lines;
mod output;
mod pace;
mod pattern;
mod screen;
mod skeleton;
mod tasks;
mod text;

pub(crate) use ahead::{Ahead, Give, read_ahead};
pub(crate) use batch::{Batch, Item};
pub(crate) use copied::CopiedGrids;
pub(crate) use decode::{Decoder, Ending};
pub(crate) use document::{Buffers, Document};
pub(crate) use grids::{Addressed, Addresses, Frame, Grids, Origin, Packed};
pub(crate) use output::{Output, Part, label};
pub(crate) use pace::Pace;
pub(crate) use pattern::RecordPattern;
pub(crate) use screen::{Doubt, IGNORE_MARK, ShowsSudoku};
pub(crate) use skeleton::Free;
pub(crate) use tasks::Task;
