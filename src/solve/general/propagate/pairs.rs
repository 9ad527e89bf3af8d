//! Pair relations: a cell keeps only the digits that have a partner in its neighbour.

use std::rc::Rc;

use super::Propagated;
use crate::model::constraint::{Digits, Relation, all_digits};
use crate::solve::general::domains::Domains;
use crate::solve::general::network::Var;

/// A relation as tables: the partners of any set of digits, looked up five digits at a time.
pub(crate) struct Partners(Vec<[Digits; 32]>);

impl Partners {
    pub(crate) fn new(relation: &Relation, size: usize) -> Self {
        let table = |first: usize| {
            std::array::from_fn(|set| {
                relation.partners((set as Digits) << first & all_digits(size))
            })
        };
        Self((0..size).step_by(5).map(table).collect())
    }

    #[inline]
    pub(crate) fn of(&self, mut digits: Digits) -> Digits {
        let mut partners = 0;
        for table in &self.0 {
            partners |= table[digits as usize & 31];
            digits >>= 5;
        }
        partners
    }
}

/// All the relations from one cell to others.
pub(crate) struct Arcs {
    pub from: Var,
    pub to: Vec<(Var, Rc<Partners>)>,
}

impl Arcs {
    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        domains.work += 2 * self.to.len() as u64;
        let digits = domains[self.from];
        for (cell, partners) in &self.to {
            domains.narrow(*cell, partners.of(digits))?;
        }
        Ok(true)
    }
}
