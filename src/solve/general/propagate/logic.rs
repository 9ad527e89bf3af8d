//! The propagators that choices and facts are made of.

use super::{Graph, Linear, Propagated};
use crate::model::constraint::{Constraint, Digits, YES, only};
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{OFF, ON, Var, is_fixed};

/// At least one variable takes one of its values.
pub(crate) struct Clause {
    /// Each at most once, and at least one.
    pub vars: Vec<Var>,
    pub values: Vec<Digits>,
}

impl Clause {
    /// As an automaton, whose state is 1 once the clause is met.
    pub(super) fn step(&self, at: usize, is_met: u64, digit: u8) -> Option<u64> {
        let is_met = is_met | u64::from(self.values[at] & only(digit) != 0);
        (is_met == 1 || at + 1 < self.vars.len()).then_some(is_met)
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        domains.work += 2;
        let mut possible =
            self.vars.iter().zip(&self.values).filter(|&(&var, it)| domains[var] & it != 0);
        match (possible.next(), possible.next()) {
            (None, _) => Err(Dead),
            (Some((&var, &values)), None) => domains.narrow(var, values).map(|()| true),
            _ => Ok(true),
        }
    }
}

/// Two cells, and the fact that they hold the same digit.
pub(crate) struct Same(pub [Var; 3]);

impl Same {
    pub(super) fn step(at: usize, state: u64, digit: u8) -> Option<u64> {
        match at {
            0 => Some(digit.into()),
            1 => Some((state == u64::from(digit)).into()),
            _ => (state == u64::from(digit == YES)).then_some(0),
        }
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        domains.work += 3;
        let [a, b, fact] = self.0;
        let (first, second) = (domains[a], domains[b]);
        match domains[fact] {
            ON => domains.narrow(a, second).and_then(|()| domains.narrow(b, first))?,
            OFF if is_fixed(first) => domains.narrow(b, !first)?,
            OFF if is_fixed(second) => domains.narrow(a, !second)?,
            _ if first & second == 0 => domains.narrow(fact, OFF)?,
            _ if is_fixed(first | second) => domains.narrow(fact, ON)?,
            _ => {}
        }
        Ok(true)
    }
}

/// A constraint that is too large to expand. It narrows nothing, and is only checked.
pub(crate) struct Checked {
    pub vars: Vec<Var>,
    /// Its cells are variables.
    pub constraint: Constraint,
}

impl Checked {
    fn can_hold(&self, domains: &mut Domains) -> bool {
        let open = self.vars.iter().filter(|&&var| !is_fixed(domains[var])).count();
        domains.work += (self.vars.len() * 20 + open.min(8) * 1_000) as u64;
        self.constraint.can_hold(&|var| domains[var as Var])
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        if self.can_hold(domains) { Ok(true) } else { Err(Dead) }
    }
}

/// What a flag can switch on.
pub(crate) enum Requirement {
    Linear(Linear),
    Graph(Graph),
    Checked(Checked),
}

/// A demand that holds while its flag is on.
pub(crate) struct Guarded {
    /// The flag, and then what the demand reads.
    pub vars: Vec<Var>,
    demand: Requirement,
}

impl Guarded {
    pub(crate) fn new(flag: Var, demand: Requirement) -> Self {
        let (Requirement::Linear(Linear { vars, .. })
        | Requirement::Graph(Graph { vars, .. })
        | Requirement::Checked(Checked { vars, .. })) = &demand;
        Self { vars: [&[flag], &vars[..]].concat(), demand }
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        let flag = self.vars[0];
        let can_hold = match (domains[flag], &self.demand) {
            (OFF, _) => true,
            (ON, Requirement::Linear(linear)) => return linear.run(domains),
            (ON, Requirement::Graph(graph)) => return graph.run(domains),
            (_, Requirement::Linear(linear)) => linear.can_hold(domains),
            (_, Requirement::Graph(graph)) => graph.can_hold(domains),
            (_, Requirement::Checked(checked)) => checked.can_hold(domains),
        };
        if can_hold { Ok(true) } else { domains.narrow(flag, OFF).map(|()| true) }
    }

    pub(super) fn as_graph(&self, domains: &[Digits]) -> Option<Graph> {
        let graph = match &self.demand {
            Requirement::Linear(linear) => {
                super::graph(&linear.vars, domains, &linear.steps(domains))?
            }
            Requirement::Graph(graph) => graph.within(domains),
            Requirement::Checked(_) => return None,
        };
        Some(graph.under(self.vars[0], domains))
    }
}
