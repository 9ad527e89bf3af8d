//! A unit with as many cells as digits, so that every digit needs a place in it.

use super::Propagated;
use crate::model::constraint::{Digits, all_digits};
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, is_fixed};

pub(crate) struct House {
    pub cells: Vec<Var>,
}

impl House {
    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        domains.work += self.cells.len() as u64;
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &cell in &self.cells {
            let digits = domains[cell];
            twice |= once & digits;
            once |= digits;
            placed |= if is_fixed(digits) { digits } else { 0 };
        }
        if once != all_digits(self.cells.len()) {
            return Err(Dead);
        }
        let hidden = once & !twice & !placed;
        if hidden != 0 {
            place_hidden_singles(domains, &self.cells, hidden)?;
            return Ok(false);
        }
        Ok(true)
    }
}

/// Places digits that must be in the cells and that each fit only one of them.
pub(super) fn place_hidden_singles(
    domains: &mut Domains,
    cells: &[Var],
    hidden: Digits,
) -> Result<(), Dead> {
    for &cell in cells {
        match domains[cell] & hidden {
            0 => {}
            digit if is_fixed(digit) => domains.narrow(cell, digit)?,
            _ => return Err(Dead),
        }
    }
    Ok(())
}
