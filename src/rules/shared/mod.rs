//! Meanings that several rules have in common.

mod allowed;
mod counts;
mod cycle;
mod digit_set;
mod ends;
mod pairwise;
mod pointer;
mod totals;

pub(super) use allowed::Allowed;
pub(super) use counts::DigitCounts;
pub(super) use cycle::Cycle;
pub(super) use digit_set::digit_set;
pub(super) use ends::Ends;
pub(super) use pairwise::{Pairwise, every_pair, steps};
pub(super) use pointer::Pointer;
pub(super) use totals::{EqualTotals, SumOfCells, TotalRange, can_total};
