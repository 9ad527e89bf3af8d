//! A puzzle's rules as variables and the propagators that narrow them.
//!
//! The first variables are the cells. The rest are totals of groups of cells, which several
//! sums may share and on which the search may branch. A variable's *domain* is the set of values
//! that it may still take, as bits; bit 0 is its least value.

use std::ops::Index;

use super::propagate::Propagator;
use super::sight::Sight;
use crate::model::BLANK;
use crate::model::constraint::{Digits, only};

/// A variable's index.
pub(super) type Var = u32;

pub(super) struct Network {
    pub size: usize,
    /// For each cell, whether it is a hole. A hole is fixed from the start and touches nothing.
    pub holes: Vec<bool>,
    /// Each variable's domain before any given.
    pub initial: Vec<Digits>,
    pub sight: Sight,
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
