//! What a Sudoku is, as data. Uses nothing else in the crate.
//!
//! - A *cell* is an index, counted from 0 row by row; a [`Cell`] is its row and column.
//! - A *value* is what a cell holds as read: [`BLANK`], a *digit* from 1, or [`OUT_OF_RANGE`].
//! - A *unit* is a group of cells in which no digit may repeat.
//! - A [`Layout`] is cells and units. A [`Puzzle`] adds further rules and the givens.
//! - An *extra cell* lies beside the grid. Rules may read it, but no answer shows it.
//! - A [`Record`] is one puzzle from an input, with its answer if it has one.

mod area;
mod box_shape;
mod cell;
mod code;
pub(crate) mod constraint;
mod expect;
mod feasible;
mod finding;
mod layout;
mod mark;
mod message;
pub(crate) mod pattern;
mod print;
mod puzzle;
mod record;
pub(crate) mod rule;
mod source;
mod symbols;
mod unit;

pub(crate) use area::Area;
pub(crate) use box_shape::{BLANK, BoxShape, SIZES};
pub use cell::Cell;
pub(crate) use code::Codes;
pub use code::{Code, Status};
pub use expect::Expect;
pub(crate) use finding::{Clue, Detail, Fix, Original};
pub use finding::{Edit, Finding, Side};
pub(crate) use layout::Layout;
pub(crate) use mark::{Colour, DrawnShape, Mark, Outline, Point, Polyline};
pub(crate) use message::Cause;
pub use message::{Advice, FrontEnd, Message, OptionName};
pub(crate) use print::{Correction, OtherPuzzle, Print, PrintedAt};
pub(crate) use puzzle::{OUT_OF_RANGE, Puzzle};
pub(crate) use record::{Answer, Attempt, Credit, Entry, Prompt, Record, Sample, Stray, Unread};
pub(crate) use rule::Rule;
pub(crate) use source::{Address, Excerpt, Places, Source};
pub(crate) use symbols::{Encoding, Symbols};
pub(crate) use unit::{Unit, UnitKind};
