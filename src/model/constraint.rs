//! The few forms in which a rule is handed to the search.

use std::sync::Arc;

use super::SIZES;

/// A set of digits. Bit 0 stands for 1.
pub(crate) type Digits = u32;

pub(crate) const MAX_SIZE: usize = *SIZES.end();

pub(crate) const fn only(digit: u8) -> Digits {
    1 << (digit - 1)
}

/// The digits from 1 to `size`.
pub(crate) const fn all_digits(size: usize) -> Digits {
    (1 << size) - 1
}

pub(crate) fn digits_where(size: usize, keep: impl Fn(u8) -> bool) -> Digits {
    (1..=size as u8).filter(|&digit| keep(digit)).fold(0, |digits, digit| digits | only(digit))
}

/// The least digit of a set that is not empty.
pub(crate) const fn lowest(digits: Digits) -> u8 {
    digits.trailing_zeros() as u8 + 1
}

/// The greatest digit of a set, or 0 if it is empty.
pub(crate) const fn highest(digits: Digits) -> u8 {
    (Digits::BITS - digits.leading_zeros()) as u8
}

/// The digits of a set, lowest first.
pub(crate) fn each_digit(mut digits: Digits) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let digit = (digits != 0).then(|| lowest(digits))?;
        digits &= digits - 1;
        Some(digit)
    })
}

/// Except in `Different`, a cell may be listed more than once.
#[derive(Clone)]
pub(crate) enum Constraint {
    /// The cell holds one of these digits.
    Allowed { cell: usize, digits: Digits },
    /// No digit repeats in the cells, and together they hold one of at most 128 sets.
    Different { cells: Vec<usize>, sets: Vec<Digits> },
    /// The digits of each pair are related, first to second.
    Pairs { pairs: Vec<[usize; 2]>, relation: Relation },
    /// The digits, each times its weight, add up to the total.
    Sum { terms: Vec<(usize, i32)>, total: i32 },
    /// The automaton accepts the cells' digits, read in order.
    Automaton { cells: Vec<usize>, step: Step },
}

/// From a position in the cells, a state and a digit, the next state, or `None` to reject.
///
/// The first state is 0, and whatever is not rejected at the last cell is accepted.
pub(crate) type Step = Arc<dyn Fn(usize, u64, u8) -> Option<u64> + Send + Sync>;

impl Constraint {
    pub(crate) fn total(cells: &[usize], total: i32) -> Self {
        Self::Sum { terms: cells.iter().map(|&cell| (cell, 1)).collect(), total }
    }

    /// Two groups of cells have the same total.
    pub(crate) fn balance(left: &[usize], right: &[usize]) -> Self {
        let left = left.iter().map(|&cell| (cell, 1));
        Self::Sum { terms: left.chain(right.iter().map(|&cell| (cell, -1))).collect(), total: 0 }
    }

    pub(crate) fn automaton(
        cells: Vec<usize>,
        step: impl Fn(usize, u64, u8) -> Option<u64> + Send + Sync + 'static,
    ) -> Self {
        Self::Automaton { cells, step: Arc::new(step) }
    }
}

/// For each digit of a pair's first cell, the digits that its second may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation([Digits; MAX_SIZE]);

impl Relation {
    pub(crate) fn new(size: usize, holds: impl Fn(u8, u8) -> bool) -> Self {
        let mut partners = [0; MAX_SIZE];
        for (first, partners) in (1..=size as u8).zip(&mut partners) {
            *partners = digits_where(size, |second| holds(first, second));
        }
        Self(partners)
    }

    pub(crate) fn holds(&self, first: u8, second: u8) -> bool {
        self.0[usize::from(first) - 1] & only(second) != 0
    }

    /// The digits that the second cell may hold if the first holds one of `firsts`.
    pub(crate) fn partners(&self, firsts: Digits) -> Digits {
        each_digit(firsts).fold(0, |partners, first| partners | self.0[usize::from(first) - 1])
    }

    /// The same relation, from second to first.
    pub(crate) fn reversed(&self, size: usize) -> Self {
        Self::new(size, |first, second| self.holds(second, first))
    }
}
