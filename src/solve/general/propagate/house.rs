//! A unit with as many cells as digits, so that every digit needs a place in it.

use super::Outcome;
use crate::model::constraint::{Digits, all_digits};
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, is_fixed};

pub(crate) struct House {
    pub cells: Vec<Var>,
    pub overlaps: Vec<Overlap>,
}

/// Cells outside a group that are peers of all its cells except `unseen`.
pub(crate) struct Overlap {
    pub unseen: Vec<Var>,
    pub outside: Vec<Var>,
}

impl Overlap {
    /// A digit that the group needs, and that no unseen cell can hold, is lost to those outside.
    #[inline]
    pub(super) fn exclude(&self, domains: &mut Domains, needed: Digits) -> Result<(), Dead> {
        domains.work += self.unseen.len() as u64;
        let confined = self.unseen.iter().fold(needed, |digits, &cell| digits & !domains[cell]);
        if confined != 0 {
            for &cell in &self.outside {
                domains.narrow(cell, !confined)?;
            }
        }
        Ok(())
    }
}

impl House {
    pub(super) fn run(&self, domains: &mut Domains) -> Outcome {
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
        if twice != 0 {
            for overlap in &self.overlaps {
                overlap.exclude(domains, twice)?;
            }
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
