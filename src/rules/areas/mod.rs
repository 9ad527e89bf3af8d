//! Rules on single cells and on groups of cells.

mod candidates;
mod clone;
mod extreme;
mod global_entropy;
mod indexer;
mod killer_cage;
mod parity;
mod quadruple;
mod same_values;
mod sum;

pub(crate) use indexer::Indexer;
