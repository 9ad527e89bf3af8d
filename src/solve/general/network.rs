//! A puzzle's rules as variables and the propagators that narrow them.
//!
//! A variable's *domain* is the set of values that it may still take, as bits; bit 0 is its least
//! value. The first variables are the cells. Most of the rest follow from the cells, so the search
//! may branch on them: facts, and totals of groups of cells.
//!
//! A *flag* does not follow from the cells. While it is on, one option of a choice must hold, and
//! it is turned off if that option cannot. It may be left open in a solution, and is never guessed.

use std::ops::Index;

use super::propagate::Propagator;
use super::sight::PeerMatrix;
use crate::model::BLANK;
use crate::model::constraint::{Digits, NO, YES, only};

/// A variable's index.
pub(super) type Var = u32;

/// A variable takes one of these values.
pub(super) type Within = (Var, Digits);

/// The two values of a flag or a fact.
pub(super) const OFF: Digits = only(NO);
pub(super) const ON: Digits = only(YES);

pub(super) struct Network {
    pub size: usize,
    /// For each cell of the grid, whether it is a hole. A hole is fixed from the start and touches nothing.
    pub holes: Vec<bool>,
    /// How many variables are cells, extra cells included.
    pub cells: usize,
    /// How many variables tell two solutions apart: the cells, and any walls between regions.
    pub solution_vars: usize,
    pub flags: Vec<Var>,
    pub has_sums: bool,
    /// Each variable's domain before any given.
    pub initial: Vec<Digits>,
    pub sight: PeerMatrix,
    /// For each variable, the cells that cannot hold the same digit as it.
    pub peers: Lists<Var>,
    /// Cheapest first, which is their order in each round.
    pub propagators: Vec<Propagator>,
    /// For each variable, the propagators that read it, as words of a bit set and their bits.
    pub watchers: Lists<(u32, u64)>,
}

impl Network {
    /// Each variable's domain under the givens.
    pub(super) fn start(&self, givens: &[u8]) -> Vec<Digits> {
        let mut domains = self.initial.clone();
        for ((domain, &given), &hole) in domains.iter_mut().zip(givens).zip(&self.holes) {
            if given != BLANK && !hole {
                *domain &= only(given);
            }
        }
        domains
    }
}

/// Lists stored end to end.
pub(super) struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T> Lists<T> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }
}

impl<T> Index<Var> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, var: Var) -> &[T] {
        &self.items[self.starts[var as usize]..self.starts[var as usize + 1]]
    }
}

/// The positions of the bits that are set, lowest first.
#[inline]
pub(super) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// Whether a domain that is not empty has one value.
#[inline]
pub(super) fn is_fixed(domain: Digits) -> bool {
    domain & domain.wrapping_sub(1) == 0
}
