//! The propagators. Each removes only values that no solution has, and refuses variables that
//! are all fixed unless they satisfy it.

mod automaton;
mod cell_set;
mod connected;
mod deductions;
mod expansion;
mod group;
mod house;
mod linear;
mod logic;
mod pairs;
mod regions;

pub(super) use automaton::{Graph, Moves, moves_of};
pub(super) use connected::Connectivity;
pub(super) use deductions::{Deduce, Deductions};
pub(super) use group::{Group, Sets};
pub(super) use house::House;
pub(super) use linear::Linear;
pub(super) use logic::{Checked, Clause, Guarded, Requirement, Same};
pub(super) use pairs::{Arcs, Partners};
pub(super) use regions::{CellLink, regions};

use super::domains::{Dead, Domains};
use super::network::Var;
use crate::model::constraint::Digits;

/// The steps that expanding a group or a sum into a graph may take.
const STEPS_FOR_GRAPH: usize = 100_000;

/// Whether the propagator is *settled*: running it again at once would change nothing.
type Propagated = Result<bool, Dead>;

pub(super) enum Propagator {
    Arcs(Arcs),
    House(House),
    Group(Group),
    Linear(Linear),
    Graph(Graph),
    Clause(Clause),
    Same(Same),
    Guarded(Guarded),
    Checked(Checked),
    /// One that gives its reasons, so that clause learning can use it as it stands.
    Reasoned(Box<dyn Deduce>),
}

/// Space that the propagators share.
#[derive(Default)]
pub(super) struct Scratch {
    trace: automaton::Trace,
    deductions: Deductions,
}

impl Propagator {
    #[inline]
    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        match self {
            Self::Arcs(arcs) => arcs.run(domains),
            Self::House(house) => house.run(domains),
            Self::Group(group) => group.run(domains),
            Self::Linear(linear) => linear.run(domains),
            Self::Graph(graph) => graph.run(domains),
            Self::Clause(clause) => clause.run(domains),
            Self::Same(same) => same.run(domains),
            Self::Guarded(guarded) => guarded.run(domains),
            Self::Checked(checked) => checked.run(domains),
            Self::Reasoned(reasoned) => deductions::run(&**reasoned, domains),
        }
    }

    /// The variables whose changes may let it narrow more.
    pub(super) fn reads(&self) -> &[Var] {
        match self {
            Self::Arcs(arcs) => std::slice::from_ref(&arcs.from),
            Self::House(house) => &house.cells,
            Self::Group(group) => &group.vars,
            Self::Linear(linear) => &linear.vars,
            Self::Graph(graph) => &graph.vars,
            Self::Clause(clause) => &clause.vars,
            Self::Same(same) => &same.0,
            Self::Guarded(guarded) => &guarded.vars,
            Self::Checked(checked) => &checked.vars,
            Self::Reasoned(reasoned) => reasoned.reads(),
        }
    }

    /// The same demand as a graph over these domains, if it has one that is not too large.
    pub(super) fn as_graph(&self, domains: &[Digits]) -> Option<Graph> {
        let expand =
            |step: &dyn Fn(usize, u64, u8) -> Option<u64>| graph(self.reads(), domains, step);
        match self {
            Self::Group(group) => expand(&|at, state, digit| group.step(at, state, digit)),
            Self::Linear(linear) => expand(&linear.steps(domains)),
            Self::Graph(graph) => Some(graph.within(domains)),
            Self::Clause(clause) => expand(&|at, state, digit| clause.step(at, state, digit)),
            Self::Same(_) => expand(&Same::step),
            Self::Guarded(guarded) => guarded.as_graph(domains),
            Self::Arcs(_) | Self::House(_) | Self::Checked(_) | Self::Reasoned(_) => None,
        }
    }

    /// Lower ranks run first.
    pub(super) fn rank(&self) -> usize {
        match self {
            Self::Arcs(_) | Self::Clause(_) | Self::Same(_) => 0,
            Self::House(_) => 1,
            Self::Group(_) => 2,
            Self::Linear(_) => 3,
            Self::Graph(_) | Self::Guarded(_) | Self::Checked(_) => 4,
            Self::Reasoned(_) => 5,
        }
    }
}

fn graph(
    vars: &[Var],
    domains: &[Digits],
    step: &dyn Fn(usize, u64, u8) -> Option<u64>,
) -> Option<Graph> {
    Graph::expand(vars, domains, (&[0], &moves_of(step)), &mut { STEPS_FOR_GRAPH })
}
