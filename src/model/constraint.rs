//! The few forms in which a rule is handed to the search.

use std::sync::Arc;

use super::pattern::Pattern;
use super::{Area, Layout, SIZES};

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

/// Except in `Different`, a cell may be listed more than once. Digits count from 1 on any layout.
#[derive(Clone)]
pub(crate) enum Constraint {
    /// The cell holds one of these digits.
    Allowed {
        cell: usize,
        digits: Digits,
    },
    /// No digit repeats in the cells, and together they hold one of the sets, if any are listed.
    /// There are at most [`MOST_SETS`].
    Different {
        cells: Vec<usize>,
        sets: Option<Vec<Digits>>,
    },
    /// The digits of each pair are related, first to second.
    Pairs {
        pairs: Vec<[usize; 2]>,
        relation: Relation,
    },
    /// The digits, each times its weight, add up to the total.
    Sum {
        terms: Vec<(usize, i32)>,
        total: i32,
    },
    /// From one of its starts, the automaton accepts the cells' digits, read in order.
    Automaton {
        cells: Vec<usize>,
        starts: Vec<u64>,
        step: StateStep,
    },
    /// The runs' digits, read in order with a gap between runs, match the pattern.
    Pattern {
        runs: Vec<Vec<usize>>,
        pattern: Arc<Pattern>,
    },
    All(Vec<Constraint>),
    Any(Vec<Constraint>),
    /// From state 0, the automaton accepts the value of each fact and then the cells' digits.
    Tally {
        facts: Vec<Fact>,
        cells: Vec<usize>,
        step: StateStep,
    },
    /// The cells that hold one of the digits are one piece.
    Connected {
        area: Area,
        digits: Digits,
    },
    /// Each cell of the grid has a label among the extra cells. Those with one label are one
    /// piece of this size, with no digit twice. Labels first appear in rising order.
    Regions {
        labels: Area,
        size: usize,
    },
}

pub(crate) const MOST_SETS: usize = 128;

/// Something about a grid that a tally reads as if it were a digit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fact {
    /// [`YES`] if the two cells hold the same digit, and otherwise [`NO`].
    Same([usize; 2]),
    /// [`YES`] if one of the cells holds one of the digits, and otherwise [`NO`].
    Has { cells: Vec<usize>, digits: Digits },
    /// Just one rival starts with the line's first digit. Read as a number it is [`SMALLER`] than
    /// the line, [`TIED`] with it or [`LARGER`].
    Order { line: Vec<usize>, rivals: Vec<Vec<usize>> },
}

pub(crate) const NO: u8 = 1;
pub(crate) const YES: u8 = 2;
pub(crate) const SMALLER: u8 = 1;
pub(crate) const TIED: u8 = 2;
pub(crate) const LARGER: u8 = 3;

/// From a position in the cells, a state and a digit, the next state, or `None` to reject.
///
/// Whatever is not rejected at the last cell is accepted.
pub(crate) type StateStep = Arc<dyn Fn(usize, u64, u8) -> Option<u64> + Send + Sync>;

impl Fact {
    pub(crate) fn cells(&self) -> Vec<usize> {
        match self {
            Self::Same(pair) => pair.to_vec(),
            Self::Has { cells, .. } => cells.clone(),
            Self::Order { line, rivals } => [&line[..], &rivals.concat()].concat(),
        }
    }
}

impl Constraint {
    /// The cells' numbers, each times its weight, add up to the total.
    pub(crate) fn weighted(layout: &Layout, terms: Vec<(usize, i32)>, total: i32) -> Self {
        let weight: i32 = terms.iter().map(|term| term.1).sum();
        Self::Sum { terms, total: total - weight * layout.number_of(0) }
    }

    pub(crate) fn total(layout: &Layout, cells: &[usize], total: i32) -> Self {
        Self::weighted(layout, cells.iter().map(|&cell| (cell, 1)).collect(), total)
    }

    /// Two groups of cells have the same total.
    pub(crate) fn balance(layout: &Layout, left: &[usize], right: &[usize]) -> Self {
        let left = left.iter().map(|&cell| (cell, 1));
        Self::weighted(layout, left.chain(right.iter().map(|&cell| (cell, -1))).collect(), 0)
    }

    pub(crate) fn pair(layout: &Layout, pair: [usize; 2], holds: impl Fn(u8, u8) -> bool) -> Self {
        Self::Pairs { pairs: vec![pair], relation: Relation::new(layout.size(), holds) }
    }

    pub(crate) fn different(cells: &[usize]) -> Self {
        Self::Different { cells: cells.to_vec(), sets: None }
    }

    /// An automaton that starts in state 0.
    pub(crate) fn automaton(
        cells: Vec<usize>,
        step: impl Fn(usize, u64, u8) -> Option<u64> + Send + Sync + 'static,
    ) -> Self {
        Self::Automaton { cells, starts: vec![0], step: Arc::new(step) }
    }

    pub(crate) fn tally(
        facts: Vec<Fact>,
        cells: &[usize],
        step: impl Fn(usize, u64, u8) -> Option<u64> + Send + Sync + 'static,
    ) -> Self {
        Self::Tally { facts, cells: cells.to_vec(), step: Arc::new(step) }
    }

    /// The cell's number, plus `more`, is how many of the facts hold.
    pub(crate) fn count(layout: &Layout, facts: Vec<Fact>, cell: usize, more: i32) -> Self {
        let (length, more) = (facts.len(), more + layout.number_of(0));
        Self::tally(facts, &[cell], move |at, count, digit| match at < length {
            true => Some(count + u64::from(digit == YES)),
            false => (count as i32 == i32::from(digit) + more).then_some(0),
        })
    }

    /// The cells that it reads, some perhaps twice.
    pub(crate) fn cells(&self) -> Vec<usize> {
        match self {
            Self::Allowed { cell, .. } => vec![*cell],
            Self::Different { cells, .. } | Self::Automaton { cells, .. } => cells.clone(),
            Self::Pairs { pairs, .. } => pairs.concat(),
            Self::Sum { terms, .. } => terms.iter().map(|term| term.0).collect(),
            Self::Pattern { runs, .. } => runs.concat(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::cells).collect(),
            Self::Tally { facts, cells, .. } => {
                facts.iter().flat_map(Fact::cells).chain(cells.iter().copied()).collect()
            }
            Self::Connected { area, .. } => area.cells().collect(),
            Self::Regions { labels, .. } => (0..labels.count).chain(labels.cells()).collect(),
        }
    }
}

/// For each digit of a pair's first cell, the digits that its second may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
