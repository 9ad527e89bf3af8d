//! Rules on single cells and on groups of cells.

mod candidates;
mod clone;
mod contains;
mod count_distinct;
mod counting_circles;
mod equal_sums;
mod equality_cage;
mod extreme;
mod flatmates;
mod indexer;
mod killer_cage;
mod parity;
mod product;
mod quadruple;
mod rellik_cage;
mod same_values;
mod squares;
mod sum;
mod weighted_sum;

pub(crate) use indexer::Indexer;

use super::registry::RuleType;

pub(super) static RULES: &[&RuleType] = &[
    &killer_cage::RULE,
    &sum::RULE,
    &product::RULE,
    &weighted_sum::RULE,
    &equal_sums::RULE,
    &parity::ODD,
    &parity::EVEN,
    &extreme::MINIMUM,
    &extreme::MAXIMUM,
    &candidates::RULE,
    &quadruple::RULE,
    &contains::AT_LEAST,
    &contains::EXACTLY,
    &contains::LOOK_AND_SAY,
    &counting_circles::RULE,
    &count_distinct::RULE,
    &rellik_cage::RULE,
    &equality_cage::RULE,
    &clone::RULE,
    &same_values::RULE,
    &indexer::ROW,
    &indexer::COLUMN,
    &indexer::BOX,
    &squares::ENTROPY,
    &squares::GROUPS,
    &flatmates::RULE,
];
