//! The checker that reads like the rule. It explains failures and is the kernels' oracle.

use crate::model::rule::Board;
use crate::model::{BLANK, Layout, OUT_OF_RANGE, Puzzle, Symbols, Unit};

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

/// Whether every value is in range, nothing repeats and no other rule is broken. Blanks are fine.
pub(crate) fn obeys_rules(puzzle: &Puzzle, values: &[u8]) -> bool {
    let board = Board { layout: &puzzle.layout, values, symbols: &Symbols::Numbers };
    !values.contains(&OUT_OF_RANGE)
        && !has_repeat(puzzle, values)
        && puzzle.rules.iter().all(|rule| rule.breaches(board).is_empty())
}
