//! Meanings that several rules have in common.

mod allowed;
mod cycle;
mod ends;
mod pairwise;
mod totals;

pub(super) use allowed::Allowed;
pub(super) use cycle::Cycle;
pub(super) use ends::Ends;
pub(super) use pairwise::{Pairwise, steps};
pub(super) use totals::{EqualTotals, Span, Total, can_total};
