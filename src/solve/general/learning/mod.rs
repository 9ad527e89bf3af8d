//! Clause learning, by a SAT solver. It wins on large grids, where backtracking meets the same
//! dead end again and again.

mod encode;
mod reasoner;

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use reasoner::Reasoner;

use super::network::{Network, bits};
use super::turns::SearchProgress;
use crate::model::BLANK;
use crate::model::constraint::Digits;
use crate::solve::{Budget, OutOfTime};

/// The literals that learnt clauses may hold before the solver is started afresh, to bound memory.
const MOST_LEARNT_LITERALS: usize = 20_000_000;

/// Tells the solver when to stop.
struct StopCheck<'a> {
    budget: &'a Budget<'a>,
    conflicts_left: u64,
    learnt_literals: usize,
    decisions: Cell<u32>,
}

impl Callbacks for StopCheck<'_> {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.learnt_literals += clause.len();
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt_literals = self.learnt_literals.saturating_sub(clause.len());
    }

    fn stop(&self) -> bool {
        if self.conflicts_left == 0 || self.learnt_literals > MOST_LEARNT_LITERALS {
            return true;
        }
        // Once time is out, the count stays where every call looks at the clock.
        let expired = self.decisions.get().is_multiple_of(8) && self.budget.check().is_err();
        self.decisions.set(self.decisions.get().wrapping_add(u32::from(!expired)));
        expired
    }
}

pub(super) struct Learner<'a> {
    network: &'a Network,
    solver: Solver<StopCheck<'a>>,
    literals: encode::Literals,
    reasoner: Reasoner<'a>,
    /// How much of the solutions shown has been ruled out.
    excluded: usize,
}

impl<'a> Learner<'a> {
    /// Starts from propagated domains. `None` if the network is too large to write as clauses.
    pub(super) fn new(
        network: &'a Network,
        root: &[Digits],
        budget: &'a Budget<'a>,
    ) -> Result<Option<Self>, OutOfTime> {
        let referee =
            StopCheck { budget, conflicts_left: 0, learnt_literals: 0, decisions: Cell::new(0) };
        let options = SolverOpts {
            var_decay: 0.95,
            restart_first: 100,
            learntsize_factor: 0.0,
            min_learnts_lim: 5_000,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, referee);
        let literals = encode::encode(network, root, &mut solver, budget)?;
        solver.cb_mut().learnt_literals = 0;
        Ok(literals.map(|literals| Self {
            network,
            solver,
            literals,
            reasoner: Reasoner::new(network, root),
            excluded: 0,
        }))
    }

    pub(super) fn is_full(&self) -> bool {
        self.solver.cb().learnt_literals > MOST_LEARNT_LITERALS
    }

    /// The effort so far, in the same steps as backtracking's.
    pub(super) fn work(&self) -> u64 {
        25 * (self.solver.num_propagations() + self.solver.num_clauses()) + self.reasoner.work
    }

    /// Looks for a solution that is not yet among those `shown`, until the conflicts are used up.
    pub(super) fn advance(
        &mut self,
        conflicts: &mut u64,
        shown: &[u8],
    ) -> Result<SearchProgress, OutOfTime> {
        let solution_vars = self.network.solution_vars;
        for solution in shown[self.excluded..].chunks(solution_vars) {
            let filled = (0..).zip(solution).filter(|&(_, &digit)| digit != BLANK);
            let differs =
                filled.map(|(cell, &digit)| !self.literals.of(cell, usize::from(digit) - 1));
            self.solver.add_clause_reuse(&mut differs.collect());
        }
        self.excluded = shown.len();

        self.solver.cb_mut().conflicts_left = *conflicts;
        let answer = self.solver.solve_limited_th(&mut self.reasoner.over(&self.literals), &[]);
        // A solution counts as some work, even if it was found without a conflict.
        *conflicts = self.solver.cb().conflicts_left.saturating_sub(1);
        if answer == lbool::FALSE {
            return Ok(SearchProgress::Exhausted);
        }
        if answer != lbool::TRUE {
            return self.solver.cb().budget.check().map(|()| SearchProgress::Paused);
        }
        let domain = |cell| {
            let holds = |&value: &usize| {
                self.solver.value_lit(self.literals.of(cell, value)) == lbool::TRUE
            };
            bits(self.literals.domain(cell))
                .filter(holds)
                .fold(0, |digits, value| digits | 1 << value)
        };
        Ok(SearchProgress::Solution((0..solution_vars as u32).map(domain).collect()))
    }
}
