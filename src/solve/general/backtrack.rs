//! Depth-first search: try a value and, once that is explored, remove it.
//!
//! It branches on the variable with the most dead ends to its name for each value that it has left.

use super::domains::{Domains, Stop};
use super::network::{Network, Var, is_fixed};
use super::turns::SearchProgress;
use crate::model::constraint::Digits;
use crate::solve::{Budget, OutOfTime};

struct Guess {
    var: Var,
    value: Digits,
    mark: usize,
}

pub(super) struct Backtrack<'a> {
    network: &'a Network,
    domains: Domains<'a>,
    guesses: Vec<Guess>,
    /// How much each variable has had to do with dead ends. Empty until the first guess.
    pub blame: Vec<f32>,
    /// The domains as they were propagated before the first guess. Empty until then.
    pub root: Vec<Digits>,
    /// The variable of the guess just taken back, whose other values come next.
    unfinished: Option<Var>,
    /// The domains are a solution that has been reported.
    at_solution: bool,
}

impl<'a> Backtrack<'a> {
    pub(super) fn new(network: &'a Network, start: Vec<Digits>) -> Self {
        Self {
            network,
            domains: Domains::new(network, start),
            guesses: Vec::new(),
            blame: Vec::new(),
            root: Vec::new(),
            unfinished: None,
            at_solution: false,
        }
    }

    /// Searches on until there is a solution, or the work is used up and a guess has been made.
    pub(super) fn advance(
        &mut self,
        work: &mut u64,
        budget: &Budget,
    ) -> Result<SearchProgress, OutOfTime> {
        if std::mem::take(&mut self.at_solution) && !self.retreat() {
            return Ok(SearchProgress::Exhausted);
        }
        while *work > 0 || self.root.is_empty() {
            let before = self.domains.work;
            match self.domains.propagate(budget) {
                Ok(()) => self.at_solution = !self.guess(),
                Err(Stop::OutOfTime) => return Err(OutOfTime),
                Err(stop) => {
                    self.lay_blame(&stop);
                    if !self.retreat() {
                        return Ok(SearchProgress::Exhausted);
                    }
                }
            }
            *work = work.saturating_sub(self.domains.work - before);
            if self.at_solution {
                return Ok(SearchProgress::Solution(self.domains.all().to_vec()));
            }
        }
        Ok(SearchProgress::Paused)
    }

    /// Tries a value, unless every variable is fixed.
    fn guess(&mut self) -> bool {
        let unfinished = self.unfinished.take().filter(|&var| !is_fixed(self.domains[var]));
        let Some(var) = unfinished.or_else(|| self.most_blamed()) else { return false };
        let value = self.domains[var] & self.domains[var].wrapping_neg();
        self.guesses.push(Guess { var, value, mark: self.domains.mark() });
        self.domains.narrow(var, value).is_ok()
    }

    fn most_blamed(&mut self) -> Option<Var> {
        self.domains.work += self.domains.all().len() as u64 / 2;
        let domains = self.domains.all();
        if self.root.is_empty() {
            domains.iter().find(|&&domain| !is_fixed(domain))?;
            self.root = domains.to_vec();
            // Until there are dead ends, the most constrained variables come first.
            let readers =
                |var| self.network.watchers[var].iter().map(|it| it.1.count_ones() as f32);
            self.blame =
                (0..domains.len() as Var).map(|var| 1.0 + readers(var).sum::<f32>()).collect();
            self.network
                .flags
                .iter()
                .for_each(|&flag| self.blame[flag as usize] = f32::NEG_INFINITY);
        }
        let (mut best, mut best_score) = (None, 0.0);
        for ((var, &domain), &blame) in (0..).zip(domains).zip(&self.blame) {
            let others = (domain.count_ones() - 1) as f32;
            if (others > 0.0) & (blame > best_score * others) {
                (best, best_score) = (Some(var), blame / others);
            }
        }
        best
    }

    /// Takes back the latest guess and rules its value out, unless there is none.
    fn retreat(&mut self) -> bool {
        let Some(Guess { var, value, mark }) = self.guesses.pop() else { return false };
        self.domains.undo(mark);
        self.unfinished = Some(var);
        self.domains.narrow(var, !value).is_ok()
    }

    fn lay_blame(&mut self, stop: &Stop) {
        let Some(guess) = self.guesses.last() else { return };
        self.blame[guess.var as usize] += 1.0;
        let culprits = match stop {
            Stop::Refuted(index) => self.network.propagators[*index].reads(),
            Stop::Clash(cell) => std::slice::from_ref(cell),
            Stop::OutOfTime => &[],
        };
        for &var in culprits {
            self.blame[var as usize] += 1.0 / culprits.len() as f32;
        }
    }
}
