//! Rules on pairs of cells: marks between neighbours, their negative rules, and chess moves.

mod chess;
mod dots;
mod greater_than;
mod marks;
mod negative;
mod taxicab;
mod xv;

pub(super) use marks::EdgeMarks;
pub(crate) use negative::Negative;

use super::registry::RuleType;

pub(super) static RULES: &[&RuleType] = &[
    &dots::WHITE,
    &dots::BLACK,
    &xv::RULE,
    &greater_than::RULE,
    &chess::KNIGHT,
    &chess::KING,
    &taxicab::RULE,
    &negative::CONSECUTIVE,
    &negative::RATIO,
    &negative::XV,
    &negative::DIFFERENCE,
    &negative::SUM,
];
