//! Cells that are all peers, and whose digits together are one of a table of sets.
//!
//! A cage's table lists the sets with its total. A group whose total is itself a variable lists
//! every set of its length. Subsets of a table are bit sets, so most of it is filtered at once.

use std::hint::select_unpredictable;
use std::rc::Rc;

use super::Propagated;
use super::house::place_hidden_singles;
use crate::model::constraint::{Digits, MAX_SIZE, each_digit};
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, is_fixed};
use crate::solve::general::sight::Overlap;

/// With at most this many cells open, each set is tried against each of them.
const FEW: usize = 3;

/// Some of a table's rows.
type SetRows = u128;

/// For a set of bits, the rows that have any of them, looked up five bits at a time.
struct Lookup {
    /// Enough for a 9x9, and kept apart to spare it the loop.
    low: [[SetRows; 32]; 2],
    high: Vec<[SetRows; 32]>,
}

impl Lookup {
    fn new(keys: impl Iterator<Item = u32> + Clone, width: usize) -> Self {
        let table = |first: usize| {
            let mut table = [0; 32];
            for (row, key) in keys.clone().enumerate() {
                for bit in 0..5 {
                    table[1 << bit] |= SetRows::from(key >> first >> bit & 1) << row;
                }
            }
            for set in 1..32_usize {
                table[set] = table[set & (set - 1)] | table[set & set.wrapping_neg()];
            }
            table
        };
        Self { low: [table(0), table(5)], high: (10..width).step_by(5).map(table).collect() }
    }

    #[inline]
    fn any(&self, set: u32) -> SetRows {
        let mut rows = self.low[0][set as usize & 31] | self.low[1][set as usize >> 5 & 31];
        let mut set = set >> 10;
        for table in &self.high {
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
    pub(crate) const MOST: usize = SetRows::BITS as usize;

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

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        let (sets, cells) = (&*self.sets, self.cells());
        let mut live = self.total().map_or(SetRows::MAX, |total| sets.by_total.any(domains[total]));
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
        let few = std::array::from_fn(|at| select_unpredictable(at < count, open[at].1, 0));
        let open = &open[..count];

        let (mut possible, mut needed, mut totals) = (0, !placed, 0);
        let mut supported = [0; FEW];
        let exact = count <= FEW;
        for (half, mut live) in [(0, live as u64), (64, (live >> 64) as u64)] {
            while live != 0 {
                let (set, total) = sets.rows[half + live.trailing_zeros() as usize];
                live &= live - 1;
                domains.work += 1;
                let mut counts = Digits::MAX;
                if exact {
                    let (digits, is_possible) = support(few, set & !placed);
                    counts = select_unpredictable(is_possible, counts, 0);
                    (0..FEW).for_each(|at| supported[at] |= digits[at] & counts);
                }
                possible |= set & counts;
                needed &= set | !counts;
                totals |= total & counts;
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

/// The digits that each open cell may take if they are to hold `set`, after one round of naked and
/// hidden singles, and whether the set is still possible. Branches here would be mispredicted.
#[inline]
fn support(open: [Digits; FEW], set: Digits) -> ([Digits; FEW], bool) {
    let in_several = |[a, b, c]: [Digits; FEW]| a & b | (a | b) & c;
    let open = open.map(|digits| digits & set);
    let singles = open.map(|digits| select_unpredictable(is_fixed(digits), digits, 0));
    let (shared, naked) = (in_several(open), singles[0] | singles[1] | singles[2]);
    let supported = std::array::from_fn(|at| {
        let hidden = open[at] & !shared;
        select_unpredictable(hidden != 0, hidden, open[at] & !naked | singles[at])
    });
    (supported, in_several(singles) == 0)
}
