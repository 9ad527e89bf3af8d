//! Clues in the margin, which look along a row, a column or a diagonal.

mod full_rank;
mod hidden_skyscraper;
mod little_killer;
mod numbered_room;
mod sandwich;
mod skyscraper;
mod view;
mod x_sum;

pub(crate) use view::GridSide;
use view::View;

use super::registry::RuleType;

pub(super) static RULES: &[&RuleType] = &[
    &little_killer::RULE,
    &sandwich::RULE,
    &x_sum::RULE,
    &skyscraper::RULE,
    &hidden_skyscraper::RULE,
    &numbered_room::RULE,
    &full_rank::RULE,
    &full_rank::NO_TIES,
];

/// Up to this size, an automaton can afford to remember which digits it has met.
pub(super) const REMEMBERS_DIGITS: usize = 9;
