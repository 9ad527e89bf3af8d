//! Cells that are all peers, and whose digits together are one of a table of sets.
//!
//! A cage's table lists the sets with its total. A group whose total is itself a variable lists
//! every set of its length. Subsets of a table are bit sets, so most of it is filtered at once.

use std::rc::Rc;

use super::Outcome;
use super::house::place_hidden_singles;
use crate::model::constraint::{Digits, MAX_SIZE, each_digit};
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, is_fixed};
use crate::solve::general::sight::Overlap;

/// With at most this many cells open, each set is tried against each of them.
const FEW: usize = 3;

/// Some of a table's rows.
type Rows = u128;

/// For a set of bits, the rows that have any of them, looked up five bits at a time.
struct Lookup(Vec<[Rows; 32]>);

impl Lookup {
    fn new(keys: impl Iterator<Item = u32> + Clone, width: usize) -> Self {
        let table = |first: usize| {
            let mut table = [0; 32];
            for (row, key) in keys.clone().enumerate() {
                for bit in 0..5 {
                    table[1 << bit] |= Rows::from(key >> first >> bit & 1) << row;
                }
            }
            for set in 1..32_usize {
                table[set] = table[set & (set - 1)] | table[set & set.wrapping_neg()];
            }
            table
        };
        Self((0..width).step_by(5).map(table).collect())
    }

    #[inline]
    fn any(&self, mut set: u32) -> Rows {
        let mut rows = 0;
        for table in &self.0 {
            rows |= table[set as usize & 31];
            set >>= 5;
        }
        rows
    }
}

pub(crate) struct Sets {
    /// Each set, with its total as a value of a total's variable.
    pub rows: Vec<(Digits, u32)>,
    by_digit: Lookup,
    by_total: Lookup,
}

impl Sets {
    pub(crate) const MOST: usize = Rows::BITS as usize;

    /// At most [`Self::MOST`] sets of one length. Totals count from the least among them.
    pub(crate) fn new(sets: &[Digits], size: usize) -> Self {
        let total = |&set: &Digits| each_digit(set).map(u32::from).sum::<u32>();
        let least = sets.iter().map(total).min().unwrap_or(0);
        let row = |set: &Digits| (*set, 1_u32.unbounded_shl(total(set) - least));
        let mut rows: Vec<_> = sets.iter().map(row).collect();
        rows.sort_unstable();
        let totals = rows.iter().fold(0_u32, |totals, row| totals | row.1);
        Self {
            by_digit: Lookup::new(rows.iter().map(|row| row.0), size),
            by_total: Lookup::new(
                rows.iter().map(|row| row.1),
                32 - totals.leading_zeros() as usize,
            ),
            rows,
        }
    }
}

pub(crate) struct Group {
    /// The cells, then the total if that is a variable.
    pub vars: Vec<Var>,
    pub length: usize,
    pub sets: Rc<Sets>,
    pub overlaps: Vec<Overlap>,
}

impl Group {
    pub(crate) fn cells(&self) -> &[Var] {
        &self.vars[..self.length]
    }

    pub(crate) fn total(&self) -> Option<Var> {
        self.vars.get(self.length).copied()
    }

    /// As an automaton, whose state is the digits so far and, after the last cell, their total.
    pub(super) fn step(&self, at: usize, state: u64, digit: u8) -> Option<u64> {
        let bit = 1 << (digit - 1);
        if at == self.length {
            return (state == bit).then_some(0);
        }
        let set = (state & bit == 0).then_some(state | bit)?;
        if at + 1 < self.length {
            return Some(set);
        }
        let row = self.sets.rows.binary_search_by_key(&set, |row| row.0.into()).ok()?;
        Some(self.sets.rows[row].1.into())
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Outcome {
        let (sets, cells) = (&*self.sets, self.cells());
        let mut live = self.total().map_or(Rows::MAX, |total| sets.by_total.any(domains[total]));
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        let (mut open, mut count) = ([(0, 0); MAX_SIZE], 0);
        for &cell in cells {
            let digits = domains[cell];
            live &= sets.by_digit.any(digits);
            twice |= once & digits;
            once |= digits;
            placed |= if is_fixed(digits) { digits } else { 0 };
            open[count] = (cell, digits);
            count += usize::from(!is_fixed(digits));
        }
        live &= !sets.by_digit.any(!once);
        let open = &open[..count];

        let (mut possible, mut needed, mut totals) = (0, !placed, 0);
        let mut supported = [0; FEW];
        let exact = count <= FEW;
        for (half, mut live) in [(0, live as u64), (64, (live >> 64) as u64)] {
            while live != 0 {
                let (set, total) = sets.rows[half + live.trailing_zeros() as usize];
                live &= live - 1;
                domains.work += 1;
                if !exact || support(open, set & !placed, &mut supported) {
                    possible |= set;
                    needed &= set;
                    totals |= total;
                }
            }
        }
        domains.work += 3 * cells.len() as u64;
        if possible == 0 {
            return Err(Dead);
        }
        if let Some(total) = self.total() {
            domains.narrow(total, totals)?;
        }
        let mark = domains.mark();
        for (at, &(cell, _)) in open.iter().enumerate() {
            domains.narrow(cell, if exact { supported[at] } else { possible })?;
        }
        if !exact && needed & !twice != 0 {
            place_hidden_singles(domains, cells, needed & !twice)?;
        }
        let settled = domains.mark() == mark || (exact && count < FEW);
        if needed != 0 {
            self.claim(domains, needed)?;
        }
        Ok(settled)
    }

    fn claim(&self, domains: &mut Domains, needed: Digits) -> Result<(), Dead> {
        for Overlap { unseen, outside } in &self.overlaps {
            domains.work += unseen.len() as u64;
            let confined = unseen.iter().fold(needed, |digits, &cell| digits & !domains[cell]);
            if confined != 0 {
                outside.iter().try_for_each(|&cell| domains.narrow(cell, !confined))?;
            }
        }
        Ok(())
    }
}

/// Adds to `supported` the digits that open cells may take if they are to hold `set`, after one
/// round of naked and hidden singles. Says whether the set is still possible.
#[inline]
fn support(open: &[(Var, Digits)], set: Digits, supported: &mut [Digits]) -> bool {
    let (mut once, mut twice, mut naked, mut clash) = (0, 0, 0, 0);
    for &(_, digits) in open {
        let digits = digits & set;
        let single = if is_fixed(digits) { digits } else { 0 };
        clash |= naked & single;
        naked |= single;
        twice |= once & digits;
        once |= digits;
    }
    if clash != 0 {
        return false;
    }
    for (&(_, digits), supported) in open.iter().zip(supported) {
        let digits = digits & set;
        let hidden = digits & !twice;
        *supported |= if hidden != 0 {
            hidden
        } else if is_fixed(digits) {
            digits
        } else {
            digits & !naked
        };
    }
    true
}
