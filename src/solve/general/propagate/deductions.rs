//! Propagators that say why they narrow a variable. Backtracking does not ask; learning does.

use std::ops::Range;

use super::Propagated;
use crate::model::constraint::Digits;
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, Within};

pub(crate) trait Deduce {
    fn reads(&self) -> &[Var];

    /// Adds what follows from the domains, none of which is empty. It stops at a contradiction.
    fn deduce(&self, domains: &[Digits], found: &mut Deductions) -> Result<(), Dead>;
}

#[derive(Default)]
pub(crate) struct Deductions {
    pub wants_reasons: bool,
    /// Each conclusion, with where its reasons are.
    pub conclusions: Vec<(Within, Range<usize>)>,
    /// All of them hold in the domains. After a contradiction, they are its reasons alone.
    pub reasons: Vec<Within>,
}

impl Deductions {
    pub(crate) fn clear(&mut self) {
        self.conclusions.clear();
        self.reasons.clear();
    }

    /// Concludes that a variable takes one of some values, unless that is known.
    #[inline]
    pub(super) fn narrow(
        &mut self,
        domains: &[Digits],
        (var, keep): Within,
        because: impl FnOnce(&mut Vec<Within>),
    ) -> Result<(), Dead> {
        let domain = domains[var as usize];
        if domain & keep == 0 {
            return self.refute(|reasons| {
                reasons.push((var, !keep));
                because(reasons);
            });
        }
        if domain & !keep != 0 {
            let start = self.reasons.len();
            if self.wants_reasons {
                because(&mut self.reasons);
            }
            self.conclusions.push(((var, keep), start..self.reasons.len()));
        }
        Ok(())
    }

    pub(super) fn refute(&mut self, because: impl FnOnce(&mut Vec<Within>)) -> Result<(), Dead> {
        self.clear();
        if self.wants_reasons {
            because(&mut self.reasons);
        }
        Err(Dead)
    }
}

pub(super) fn run(propagator: &dyn Deduce, domains: &mut Domains) -> Propagated {
    domains.work += 8 * propagator.reads().len() as u64;
    let mut found = std::mem::take(&mut domains.scratch.deductions);
    found.clear();
    let outcome = propagator.deduce(domains.all(), &mut found).and_then(|()| {
        found.conclusions.iter().try_for_each(|&((var, keep), _)| domains.narrow(var, keep))
    });
    let is_settled = found.conclusions.is_empty();
    domains.scratch.deductions = found;
    outcome.map(|()| is_settled)
}
