//! The checker that reads like the rule. It explains failures and is the kernels' oracle.

use std::iter;
use std::sync::Arc;

use crate::model::rule::{Board, Breach};
use crate::model::{BLANK, Code, Codes, Layout, OUT_OF_RANGE, Puzzle, Rule, Symbols, Unit};

/// One digit more than once in one unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repeat<'a> {
    pub unit: &'a Unit,
    pub digit: u8,
    pub cells: Vec<usize>,
}

/// Every repeat, unit by unit and then digit by digit.
pub(crate) fn repeats<'a>(puzzle: &'a Puzzle, values: &[u8]) -> Vec<Repeat<'a>> {
    let mut repeats = Vec::new();
    for unit in puzzle.units() {
        let repeated = repeated_digits(unit, values);
        for digit in (1..32).take_while(|digit| repeated >> digit != 0) {
            if repeated & (1 << digit) != 0 {
                let cells = unit.cells.iter().copied().filter(|&cell| values[cell] == digit);
                repeats.push(Repeat { unit, digit, cells: cells.collect() });
            }
        }
    }
    repeats
}

pub(crate) fn has_repeat(puzzle: &Puzzle, values: &[u8]) -> bool {
    puzzle.units().any(|unit| repeated_digits(unit, values) != 0)
}

/// The digits that a unit holds more than once, as the bits `1 << digit`.
fn repeated_digits(unit: &Unit, values: &[u8]) -> u32 {
    let (mut seen, mut repeated) = (0, 0);
    for &cell in &unit.cells {
        if is_digit(values[cell]) {
            let digit = 1 << values[cell];
            repeated |= seen & digit;
            seen |= digit;
        }
    }
    repeated
}

pub(crate) fn is_digit(value: u8) -> bool {
    value != BLANK && value != OUT_OF_RANGE
}

pub(crate) fn blanks<'a>(layout: &'a Layout, values: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    layout.cells().filter(|&cell| values[cell] == BLANK)
}

/// The cells in which an answer does not keep the puzzle's given.
pub(crate) fn changed_givens<'a>(
    puzzle: &'a Puzzle,
    answer: &'a [u8],
) -> impl Iterator<Item = usize> + 'a {
    let givens = &puzzle.givens;
    (0..givens.len()).filter(|&cell| is_digit(givens[cell]) && answer[cell] != givens[cell])
}

/// Each way in which a rule other than a repeat is broken. A value out of range counts as blank.
pub(crate) fn breaches(
    puzzle: &Puzzle,
    values: &[u8],
    symbols: &Symbols,
) -> Vec<(&'static str, Breach)> {
    if puzzle.rules.is_empty() {
        return Vec::new();
    }
    let values: Vec<u8> = values.iter().map(|&v| if is_digit(v) { v } else { BLANK }).collect();
    let board = Board { layout: &puzzle.layout, values: &values, symbols };
    let named = |rule: &Arc<dyn Rule>| iter::repeat(rule.name()).zip(rule.breaches(board));
    puzzle.rules.iter().flat_map(named).collect()
}

/// The kinds of fault in the digits present. Blanks are none.
pub(crate) fn faults(puzzle: &Puzzle, values: &[u8]) -> Codes {
    Codes::when(values.contains(&OUT_OF_RANGE), Code::OutOfRange)
        | Codes::when(has_repeat(puzzle, values), Code::Repeat)
        | Codes::when(!breaches(puzzle, values, &Symbols::Numbers).is_empty(), Code::BrokenRule)
}

/// Whether every value is in range, nothing repeats and no other rule is broken. Blanks are fine.
pub(crate) fn obeys_rules(puzzle: &Puzzle, values: &[u8]) -> bool {
    faults(puzzle, values).is_empty()
}
