//! Some digits are in the cells a stated number of times, or at least that many.

use crate::model::Layout;
use crate::model::constraint::{Constraint, MAX_SIZE, all_digits, only};
use crate::rules::check::Check;
use crate::rules::clue::{Meaning, sorted};

/// One automaton counts all the digits if that takes no more states than this.
const MOST_STATES: u64 = 512;

#[derive(Debug)]
pub(crate) struct DigitCounts {
    cells: Vec<usize>,
    /// Digits in rising order, each with its count.
    wanted: Vec<(u8, usize)>,
    is_exact: bool,
}

impl DigitCounts {
    pub(crate) fn new(cells: &[usize], wanted: &[(u8, usize)], is_exact: bool) -> Self {
        Self { cells: sorted(cells), wanted: sorted(wanted), is_exact }
    }

    /// Each digit is wanted as often as it is listed.
    pub(crate) fn of_list(cells: &[usize], listed: &[u8], is_exact: bool) -> Self {
        let runs = sorted(listed);
        let wanted: Vec<_> = runs.chunk_by(u8::eq).map(|run| (run[0], run.len())).collect();
        Self::new(cells, &wanted, is_exact)
    }

    fn automaton(&self, wanted: &[(u8, usize)]) -> Constraint {
        // The state is a number with a figure for each digit, which counts it.
        let (mut figures, mut done) = ([None; MAX_SIZE + 1], 0);
        for &(digit, count) in wanted {
            figures[usize::from(digit)] = Some((done + 1, count as u64));
            done += (done + 1) * count as u64;
        }
        let (last, is_exact) = (self.cells.len() - 1, self.is_exact);
        Constraint::automaton(self.cells.clone(), move |at, state, digit| {
            let next = match figures[usize::from(digit)] {
                Some((unit, count)) if state / unit % (count + 1) < count => state + unit,
                Some(_) if is_exact => return None,
                _ => state,
            };
            (at < last || next == done).then_some(next)
        })
    }
}

impl Meaning for DigitCounts {
    fn check(&self, check: &mut Check<'_>) {
        let mut missing = Vec::new();
        for &(digit, wanted) in &self.wanted {
            let found = self.cells.iter().filter(|&&cell| check.digit(cell) == Some(digit)).count();
            if self.is_exact && found > wanted {
                let fault =
                    format!("has {found} of the digit {}, not {wanted}", check.symbol(digit));
                return check.broken(&self.cells, format_args!("{fault}"));
            }
            missing.extend((found..wanted).map(|_| check.symbol(digit)));
        }
        let blanks = check.blanks_in(&self.cells);
        if missing.len() > blanks {
            let room = if blanks == 0 { "" } else { ", and has too few blanks for them" };
            check.broken(&self.cells, format_args!("lacks {}{room}", missing.join(" and ")));
        }
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        let states = self.wanted.iter().fold(1_u64, |all, it| all.saturating_mul(it.1 as u64 + 1));
        let together = if states <= MOST_STATES { self.wanted.len().max(1) } else { 1 };
        let mut constraints: Vec<_> =
            self.wanted.chunks(together).map(|it| self.automaton(it)).collect();
        let absent = self.wanted.iter().filter(|it| it.1 == 0).fold(0, |set, it| set | only(it.0));
        let digits = all_digits(layout.size()) & !absent;
        constraints.extend(self.cells.iter().map(|&cell| Constraint::Allowed { cell, digits }));
        constraints
    }
}
