//! The propagators. Each removes only values that no solution has, and refuses variables that
//! are all fixed unless they satisfy it.

mod automaton;
mod group;
mod house;
mod linear;
mod pairs;

pub(super) use automaton::{Graph, Unexpanded};
pub(super) use group::{Group, Sets};
pub(super) use house::House;
pub(super) use linear::Linear;
pub(super) use pairs::{Arcs, Partners};

use super::domains::{Dead, Domains};
use super::network::Var;
use crate::model::constraint::Digits;

/// The steps that expanding a group or a sum into a graph may take.
const STEPS_FOR_GRAPH: usize = 100_000;

/// Whether the propagator is *settled*: running it again at once would change nothing.
type Outcome = Result<bool, Dead>;

pub(super) enum Propagator {
    Arcs(Arcs),
    House(House),
    Group(Group),
    Linear(Linear),
    Graph(Graph),
    Unexpanded(Unexpanded),
}

impl Propagator {
    #[inline]
    pub(super) fn run(&self, domains: &mut Domains) -> Outcome {
        match self {
            Self::Arcs(arcs) => arcs.run(domains),
            Self::House(house) => house.run(domains),
            Self::Group(group) => group.run(domains),
            Self::Linear(linear) => linear.run(domains),
            Self::Graph(graph) => graph.run(domains),
            Self::Unexpanded(automaton) => automaton.run(domains),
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
            Self::Unexpanded(automaton) => &automaton.cells,
        }
    }

    /// The same demand as a graph over these domains, if it has one that is not too large.
    pub(super) fn as_graph(&self, domains: &[Digits]) -> Option<Graph> {
        let expand = |step: &dyn Fn(usize, u64, u8) -> Option<u64>| {
            Graph::expand(self.reads(), domains, step, &mut { STEPS_FOR_GRAPH })
        };
        match self {
            Self::Group(group) => expand(&|at, state, digit| group.step(at, state, digit)),
            Self::Linear(linear) => expand(&linear.steps(domains)),
            Self::Graph(graph) => Some(graph.within(domains)),
            Self::Arcs(_) | Self::House(_) | Self::Unexpanded(_) => None,
        }
    }

    /// Lower ranks run first.
    pub(super) fn rank(&self) -> usize {
        match self {
            Self::Arcs(_) => 0,
            Self::House(_) => 1,
            Self::Group(_) => 2,
            Self::Linear(_) => 3,
            Self::Graph(_) | Self::Unexpanded(_) => 4,
        }
    }
}
