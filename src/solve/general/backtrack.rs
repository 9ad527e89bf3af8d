//! Depth-first search: try a value and, once that is explored, remove it.
//!
//! It branches on the variable with the most recent dead ends for each value that it has left.

use super::domains::{Domains, Stop};
use super::network::{Network, Var, is_fixed};
use super::turns::Progress;
use crate::model::constraint::Digits;
use crate::solve::{Budget, OutOfTime};

struct Guess {
    var: Var,
    value: Digits,
    mark: usize,
}

pub(super) struct Backtrack<'a> {
    network: &'a Network,
    pub domains: Domains<'a>,
    guesses: Vec<Guess>,
    /// How much each variable has had to do with dead ends. Empty until the first guess.
    blame: Vec<f32>,
    /// What the next dead end adds. It grows, so that older ones fade.
    penalty: f32,
    /// The domains are a solution that has been reported.
    at_solution: bool,
    last: Var,
}

impl<'a> Backtrack<'a> {
    pub(super) fn new(network: &'a Network, start: Vec<Digits>) -> Self {
        let (domains, guesses, blame) = (Domains::new(network, start), Vec::new(), Vec::new());
        Self { network, domains, guesses, blame, penalty: 1.0, at_solution: false, last: 0 }
    }

    /// Searches on until the next solution, which the domains then hold, or until `work` is done.
    pub(super) fn advance(&mut self, work: u64, budget: &Budget) -> Result<Progress, OutOfTime> {
        if std::mem::take(&mut self.at_solution) && !self.retreat() {
            return Ok(Progress::Exhausted);
        }
        while self.domains.work < work {
            match self.domains.propagate(budget) {
                Ok(()) if self.guess() => {}
                Ok(()) => {
                    self.at_solution = true;
                    return Ok(Progress::Solution);
                }
                Err(Stop::OutOfTime) => return Err(OutOfTime),
                Err(stop) => {
                    self.lay_blame(stop);
                    if !self.retreat() {
                        return Ok(Progress::Exhausted);
                    }
                }
            }
        }
        Ok(Progress::Paused)
    }

    /// Tries a value, unless every variable is fixed.
    fn guess(&mut self) -> bool {
        let domains = self.domains.all();
        if self.blame.is_empty() {
            if domains.iter().all(|&domain| is_fixed(domain)) {
                return false;
            }
            let readers =
                |var| self.network.watchers[var].iter().map(|it| it.1.count_ones()).sum::<u32>();
            self.blame = (0..domains.len() as Var).map(|var| readers(var) as f32 + 1.0).collect();
        }
        let (mut best, mut best_score) = (None, -1.0);
        let cells = self.network.holes.len();
        let (aux, power) = (100_f32 / 100.0, 10_f32 / 10.0);
        for (var, (&domain, &blame)) in domains.iter().zip(&self.blame).enumerate() {
            let score =
                blame / (domain.count_ones() as f32 - power) * if var < cells { 1.0 } else { aux };
            if !is_fixed(domain) && score > best_score {
                (best, best_score) = (Some(var as Var), score);
            }
        }
        self.domains.work += domains.len() as u64 / 2;
        let Some(mut var) = best else { return false };
        self.last = 0;
        let domain = self.domains[var];
        let mut value = domain & domain.wrapping_neg();
        if domain.count_ones() >= 99_u32 {
            let mut rest = domain;
            for _ in 0..domain.count_ones() / 2 {
                rest &= rest - 1;
            }
            value = domain & !rest;
        }
        self.guesses.push(Guess { var, value, mark: self.domains.mark() });
        self.domains.narrow(var, value).is_ok()
    }

    /// Takes back the latest guess and rules its value out, unless there is none.
    fn retreat(&mut self) -> bool {
        let Some(Guess { var, value, mark }) = self.guesses.pop() else { return false };
        self.domains.undo(mark);
        self.last = var;
        self.domains.narrow(var, !value).is_ok()
    }

    fn lay_blame(&mut self, stop: Stop) {
        let Some(guess) = self.guesses.last() else { return };
        self.blame[guess.var as usize] += self.penalty * 10_f32 / 10.0;
        let culprits = match &stop {
            Stop::Refuted(index) => self.network.propagators[*index].reads(),
            Stop::Clash(cell) => std::slice::from_ref(cell),
            Stop::OutOfTime => &[],
        };
        for &var in culprits {
            self.blame[var as usize] += self.penalty * 10_f32 / 10.0 / culprits.len() as f32;
        }
        self.penalty *= 1.0 + 100_f32 / 100_000.0;
        if self.penalty > 1e20 {
            self.blame.iter_mut().for_each(|blame| *blame = (*blame * 1e-20).max(1e-20));
            self.penalty *= 1e-20;
        }
    }
}
