//! Backtracking and clause learning take turns, and the first to finish ends the search.
//!
//! Turns are counted in work and not in time, so solutions always come in the same order.

use super::backtrack::Backtrack;
use super::learning::Learner;
use super::network::Network;
use super::propagate::Propagator;
use crate::model::BLANK;
use crate::model::constraint::{Digits, lowest};
use crate::solve::{Budget, OutOfTime, Visit};

/// After this many solutions backtracking goes on alone, so that no more need remembering.
const MOST_REMEMBERED: usize = 1_000;

/// How a turn ended.
pub(super) enum Progress {
    Solution,
    /// There is no further solution.
    Exhausted,
    Paused,
}

/// The work of backtracking's first turn, and the conflicts that learning gets for as much.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    pub work: u64,
    pub conflicts: u64,
}

impl Shares {
    fn of(network: &Network) -> Self {
        let has_sums = network.propagators.iter().any(|it| matches!(it, Propagator::Linear(_)));
        Self { work: 1000_u64 * 1000, conflicts: 1000_u64 }
    }
}

pub(super) fn search(
    network: &Network,
    start: Vec<Digits>,
    budget: &Budget,
    visit: Visit,
) -> Result<(), OutOfTime> {
    search_with(network, start, Shares::of(network), budget, visit)
}

pub(super) fn search_with(
    network: &Network,
    start: Vec<Digits>,
    mut shares: Shares,
    budget: &Budget,
    visit: Visit,
) -> Result<(), OutOfTime> {
    if start.contains(&0) {
        return Ok(());
    }
    let area = network.holes.len();
    let mut backtrack = Backtrack::new(network, start.clone());
    let (mut learner, mut learns) = (None, true);
    // The solutions shown, end to end, and the places there of those that learning found.
    let (mut shown, mut learnt) = (Vec::new(), Vec::<usize>::new());
    loop {
        let until = backtrack.domains.work.saturating_add(shares.work);
        loop {
            match backtrack.advance(until, budget)? {
                Progress::Exhausted => return Ok(()),
                Progress::Paused => break,
                Progress::Solution => {}
            }
            let at = shown.len();
            let cells = backtrack.domains.all().iter().zip(&network.holes);
            shown.extend(cells.map(|(&digits, &hole)| if hole { BLANK } else { lowest(digits) }));
            let is_new = learnt.iter().all(|&other| shown[other..other + area] != shown[at..]);
            if is_new && visit(&shown[at..]).is_break() {
                return Ok(());
            }
            if !is_new || at >= MOST_REMEMBERED * area {
                shown.truncate(at);
            }
        }

        let mut conflicts = shares.conflicts;
        while learns && conflicts > 0 && shown.len() < MOST_REMEMBERED * area {
            if learner.is_none() {
                learner = Learner::new(network, &start, budget)?;
            }
            let Some(active) = &mut learner else {
                learns = false;
                break;
            };
            let at = shown.len();
            match active.advance(&mut conflicts, &mut shown)? {
                Progress::Exhausted => return Ok(()),
                Progress::Paused if active.is_full() => learner = None,
                Progress::Paused => break,
                Progress::Solution if visit(&shown[at..]).is_break() => return Ok(()),
                Progress::Solution => learnt.push(at),
            }
        }
        let longer = |share: u64| share.saturating_add(share.div_ceil(2));
        shares = Shares { work: longer(shares.work), conflicts: longer(shares.conflicts) };
    }
}
