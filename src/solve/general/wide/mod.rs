//! Backtracking on hundreds of nodes at once, for small grids with a large search tree.
//!
//! Open nodes wait on a stack, packed as bits. The top ones are transposed so that each has one
//! lane, narrowed together, and transposed back. Each then dies, is a solution, or branches.

mod circuit;
mod lanes;
mod sweep;

use circuit::{Circuit, Field};
use fearless_simd::{Level, Simd, SimdFrom, dispatch};
use lanes::{LANES, Lanes};
use sweep::Sweep;

use super::network::{Network, Var, bits};
use super::turns::SearchProgress;
use crate::model::constraint::{Digits, all_digits};
use crate::solve::{Budget, OutOfTime};

/// A stack with more words than this is taken one node at a time, which stops it from growing.
const DEEPEST_STACK: usize = 4_000_000;

pub(super) struct Wide {
    level: Level,
    circuit: Circuit,
    /// Each node is its words and then the variable that it last branched on.
    stack: Vec<u64>,
    /// Solutions that have yet to be reported, laid out like the stack.
    solutions: Vec<u64>,
    /// How much each variable has had to do with dead ends.
    blame: Vec<f32>,
    /// The variables, most blamed first.
    order: Vec<Var>,
}

fn domain(node: &[u64], Field { first, width }: Field) -> Digits {
    (node[first / 64] >> (first % 64)) as Digits & all_digits(width)
}

fn set_domain(node: &mut [u64], Field { first, width }: Field, domain: Digits) {
    let word = &mut node[first / 64];
    *word &= !(u64::from(all_digits(width)) << (first % 64));
    *word |= u64::from(domain) << (first % 64);
}

impl Wide {
    /// Starts from propagated domains. `None` if the network is too large.
    pub(super) fn new(
        level: Level,
        network: &Network,
        root: &[Digits],
        blame: &[f32],
        budget: &Budget,
    ) -> Result<Option<Self>, OutOfTime> {
        let Some(circuit) = Circuit::new(network, root, budget)? else { return Ok(None) };
        let mut stack = vec![0; circuit.words + 1];
        for (&field, &domain) in circuit.fields.iter().zip(root) {
            set_domain(&mut stack, field, domain);
        }
        let (blame, order) = (blame.to_vec(), (0..root.len() as Var).collect());
        Ok(Some(Self { level, circuit, stack, solutions: Vec::new(), blame, order }))
    }

    /// Searches on until the work is used up or there is a solution.
    pub(super) fn advance(
        &mut self,
        work: &mut u64,
        budget: &Budget,
    ) -> Result<SearchProgress, OutOfTime> {
        if self.is_waiting(*work) {
            dispatch!(self.level, simd => self.search(simd, work, budget))?;
        }
        let Some(last) = self.solutions.len().checked_sub(self.stride()) else {
            return Ok(if self.stack.is_empty() {
                SearchProgress::Exhausted
            } else {
                SearchProgress::Paused
            });
        };
        let node = self.solutions.split_off(last);
        Ok(SearchProgress::Solution(
            self.circuit.fields.iter().map(|&it| domain(&node, it)).collect(),
        ))
    }

    fn is_waiting(&self, work: u64) -> bool {
        self.solutions.is_empty() && !self.stack.is_empty() && work > 0
    }

    fn stride(&self) -> usize {
        self.circuit.words + 1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        work: &mut u64,
        budget: &Budget,
    ) -> Result<(), OutOfTime> {
        let (mut sweep, stride) = (Sweep::new(simd, &self.circuit), self.stride());
        let mut batch = Vec::new();
        while self.is_waiting(*work) {
            let most = if self.stack.len() > DEEPEST_STACK { 1 } else { LANES };
            let count = most.min(self.stack.len() / stride);
            batch.clear();
            batch.extend(self.stack.drain(self.stack.len() - count * stride..));

            for (lane, node) in batch.chunks_exact(stride).enumerate() {
                for (rows, &word) in sweep.literals.chunks_exact_mut(64).zip(node) {
                    rows[lane % 64][lane / 64] = word;
                }
            }
            lanes::transpose(simd, &mut sweep.literals);
            sweep.alive = Lanes::simd_from(simd, lanes::first(count));
            // Once few lanes are still changing, they go back on the stack to join a fuller batch.
            loop {
                budget.check()?;
                sweep.run(&self.circuit);
                *work = work.saturating_sub(self.circuit.wires as u64);
                if 5 * lanes::count(sweep.changed) as usize <= 2 * count {
                    break;
                }
            }
            lanes::transpose(simd, &mut sweep.literals);
            let (alive, changed) = (sweep.alive.into(), sweep.changed.into());
            self.lay_blame(&batch, &alive, &mut sweep.refuted);
            for (lane, node) in batch.chunks_exact_mut(stride).enumerate() {
                if !lanes::has(&alive, lane) {
                    continue;
                }
                for (rows, word) in sweep.literals.chunks_exact(64).zip(&mut *node) {
                    *word = rows[lane % 64][lane / 64];
                }
                if lanes::has(&changed, lane) {
                    self.stack.extend_from_slice(node);
                } else {
                    self.branch(node);
                }
            }
        }
        Ok(())
    }

    fn lay_blame(&mut self, batch: &[u64], alive: &[u64; 8], refuted: &mut [u32]) {
        // Old blame fades, but never to nothing.
        self.blame.iter_mut().for_each(|blame| *blame = *blame * 0.99 + 1e-3);
        for (lane, node) in batch.chunks_exact(self.stride()).enumerate() {
            self.blame[node[self.circuit.words] as usize] += f32::from(!lanes::has(alive, lane));
        }
        for (paths, refuted) in self.circuit.paths.iter().zip(refuted) {
            let share = std::mem::take(refuted) as f32 / paths.vars.len() as f32;
            paths.vars.iter().for_each(|&var| self.blame[var as usize] += share);
        }
        self.order.sort_by(|&a, &b| self.blame[b as usize].total_cmp(&self.blame[a as usize]));
    }

    /// Stacks a node's children or, if it has none, keeps it as a solution.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn branch(&mut self, node: &mut [u64]) {
        let (mut best, mut best_score) = (None, 0.0);
        for &var in &self.order {
            let blame = self.blame[var as usize];
            if blame <= best_score {
                break;
            }
            let others =
                domain(node, self.circuit.fields[var as usize]).count_ones().saturating_sub(1);
            if others > 0 && blame > best_score * others as f32 {
                (best, best_score) = (Some(var), blame / others as f32);
            }
        }
        let Some(var) = best else { return self.solutions.extend_from_slice(node) };
        let field = self.circuit.fields[var as usize];
        node[self.circuit.words] = var.into();
        for value in bits(domain(node, field)) {
            set_domain(node, field, 1 << value);
            self.stack.extend_from_slice(node);
        }
    }
}
