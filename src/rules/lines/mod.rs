//! Rules along a path of cells. A path may visit a cell more than once.

mod arrow;
mod between;
mod double_arrow;
mod entropic;
mod group_line;
mod lockout;
mod lunchbox;
mod modular;
mod nabner;
mod palindrome;
mod pill;
mod region_sum;
mod renban;
mod same_difference;
mod sequence;
mod sum_line;
mod thermometer;
mod value_indexer;
mod whisper;
mod zipper;

pub(super) use entropic::band;
pub(super) use lunchbox::Lunchbox;

use super::registry::RuleType;

pub(super) static RULES: &[&RuleType] = &[
    &thermometer::STRICT,
    &thermometer::SLOW,
    &palindrome::RULE,
    &between::RULE,
    &renban::RULE,
    &nabner::RULE,
    &region_sum::RULE,
    &entropic::RULE,
    &zipper::RULE,
    &double_arrow::RULE,
    &whisper::RULE,
    &modular::RULE,
    &lockout::RULE,
    &arrow::RULE,
    &group_line::RULE,
    &sequence::RULE,
    &same_difference::RULE,
    &sum_line::RULE,
    &lunchbox::RULE,
    &value_indexer::RULE,
];
