//! Cells in text: lines, blocks, drawings, program literals and links.
//!
//! [`scan`] offers each line to three parsers: [`literal`] and [`list`] for brackets, [`word`] for a
//! grid in one run, and [`block`] for one row per line. They only cut text into cells. Whether
//! those are a grid is for [`shape`](super::shape) to say, and each [`Find`] has its answer.

pub(crate) mod block;
pub(crate) mod cell_objects;
mod cursor;
mod cut;
mod even_block;
pub(crate) mod field;
mod find;
mod hodoku;
mod inline_rows;
mod labels;
mod leftover;
mod line;
pub(crate) mod list;
pub(crate) mod literal;
pub(crate) mod margin;
mod markup;
mod row;
pub(crate) mod scan;
mod sentence;
mod spaced;
mod square;
mod stack;
mod sukaku;
#[cfg(test)]
mod tests;
mod word;

pub(crate) use find::{Content, Find, Form, Locate, Spot, Written};
pub(crate) use leftover::{LineKind, as_cells, line_kind};
