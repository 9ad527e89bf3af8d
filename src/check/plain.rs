//! The checker that reads like the rule. It explains failures and is the kernels' oracle.

use std::iter;
use std::sync::Arc;

use crate::model::constraint::{Digits, each_digit, only};
use crate::model::rule::{Breach, Filled};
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
        for digit in each_digit(repeated_digits(unit, values)) {
            let cells = unit.cells.iter().copied().filter(|&cell| values[cell] == digit);
            repeats.push(Repeat { unit, digit, cells: cells.collect() });
        }
    }
    repeats
}

pub(crate) fn has_repeat(puzzle: &Puzzle, values: &[u8]) -> bool {
    puzzle.units().any(|unit| repeated_digits(unit, values) != 0)
}

/// The digits that a unit holds more than once.
fn repeated_digits(unit: &Unit, values: &[u8]) -> Digits {
    let (mut seen, mut repeated) = (0, 0);
    for &cell in &unit.cells {
        if is_digit(values[cell]) {
            let digit = only(values[cell]);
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
    let board = Filled { layout: &puzzle.layout, values: &values, symbols };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::entry;

    #[test]
    fn a_repeat_is_found_once_for_each_unit_and_digit_and_is_never_of_a_stray_value() {
        let puzzle = entry(concat!("4114", "..99", ".1..", ".1..")).puzzle;
        let say = |it: &Repeat| format!("{} in {} at {:?}", it.digit, it.unit, it.cells);
        let expected = [
            "1 in row 1 at [1, 2]",
            "4 in row 1 at [0, 3]",
            "1 in column 2 at [1, 9, 13]",
            "1 in box 3 at [9, 13]",
        ];
        assert_eq!(repeats(&puzzle, &puzzle.givens).iter().map(say).collect::<Vec<_>>(), expected);
    }
}
