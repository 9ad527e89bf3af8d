//! An automaton, expanded into a graph with a layer of edges for each variable.
//!
//! A value stays if some path from the first node to the last uses it.

use std::ops::Range;

use super::Propagated;
use super::expansion::Expansion;
use crate::model::constraint::Digits;
use crate::solve::general::domains::Domains;
use crate::solve::general::network::{OFF, ON, Var, bits};

#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub from: u32,
    pub to: u32,
    pub values: Digits,
}

/// Node 0 ends every path, and the last node starts it.
pub(crate) struct Graph {
    pub vars: Vec<Var>,
    pub layers: Vec<Vec<Transition>>,
    pub nodes: usize,
    edges: usize,
    /// For each node, where the edges that leave it are in their layer.
    fans: Vec<Range<u32>>,
}

/// With more edges to a layer than this, it pays to visit only the nodes that are reached.
const FEW_EDGES: usize = 24;

/// Space for tracing a graph.
#[derive(Default)]
pub(crate) struct Trace {
    marks: Vec<bool>,
    keep: Vec<Digits>,
    reached: Vec<u32>,
    /// The edges that were followed, each with its layer.
    followed: Vec<(Transition, u32)>,
}

/// Shows each state that some of a domain's values lead to, from a position and a state.
pub(crate) type Moves<'a> = &'a dyn Fn(usize, u64, Digits, &mut dyn FnMut(u64, Digits));

/// The moves of an automaton, to which value 0 is digit 1.
pub(crate) fn moves_of(
    step: impl Fn(usize, u64, u8) -> Option<u64>,
) -> impl Fn(usize, u64, Digits, &mut dyn FnMut(u64, Digits)) {
    move |at, state, domain, show| {
        for value in bits(domain) {
            step(at, state, value as u8 + 1).into_iter().for_each(|next| show(next, 1 << value));
        }
    }
}

impl Graph {
    fn new(vars: Vec<Var>, layers: Vec<Vec<Transition>>, nodes: usize) -> Self {
        let mut fans = vec![0..0; nodes];
        for layer in &layers {
            let mut start = 0;
            for fan in layer.chunk_by(|a, b| a.from == b.from) {
                fans[fan[0].from as usize] = start..start + fan.len() as u32;
                start += fan.len() as u32;
            }
        }
        Self { vars, edges: layers.iter().map(Vec::len).sum(), layers, nodes, fans }
    }

    /// Expands an automaton over values from these domains.
    ///
    /// Gives up if that needs more steps than the allowance, which it draws on.
    pub(crate) fn expand(
        vars: &[Var],
        domains: &[Digits],
        (starts, moves_from): (&[u64], Moves),
        allowance: &mut usize,
    ) -> Option<Self> {
        let all = Expansion::forward(vars, domains, (starts, moves_from), allowance)?;
        let (layers, nodes) = all.merged();
        Some(Self::new(vars.to_vec(), layers, nodes))
    }

    /// The edges that lie on a path within these domains.
    pub(super) fn within(&self, domains: &[Digits]) -> Self {
        let mut layers = vec![Vec::new(); self.layers.len()];
        self.trace(domains, &mut Vec::new(), |layer, edge, values| {
            layers[layer].extend((values != 0).then_some(Transition { values, ..edge }));
        });
        Self::new(self.vars.clone(), layers, self.nodes)
    }

    /// The same demand, but only while a flag is on.
    pub(super) fn under(self, flag: Var, domains: &[Digits]) -> Self {
        let Self { vars, mut layers, nodes, .. } = self;
        let (start, mut free) = (nodes as u32 - 1, 0);
        let on = if layers[0].is_empty() { 0 } else { domains[flag as usize] & ON };
        let off = domains[flag as usize] & OFF;
        // With the flag off, a chain of new nodes takes any values.
        for (from, (layer, &var)) in (start + 1..).zip(layers.iter_mut().zip(&vars).rev()) {
            layer.extend((off != 0).then_some(Transition {
                from,
                to: free,
                values: domains[var as usize],
            }));
            free = from;
        }
        let first = [(start, on), (free, off)].map(|(to, values)| Transition {
            from: free + 1,
            to,
            values,
        });
        layers.insert(0, first.into_iter().filter(|edge| edge.values != 0).collect());
        Self::new([&[flag], &vars[..]].concat(), layers, free as usize + 2)
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        let mut trace = std::mem::take(&mut domains.scratch.trace);
        trace.keep.clear();
        trace.keep.resize(self.vars.len(), 0);
        if self.edges <= FEW_EDGES * self.layers.len() {
            let keep = &mut trace.keep;
            self.trace(domains.all(), &mut trace.marks, |layer, _, values| keep[layer] |= values);
            domains.work += (self.layers.len() + self.edges) as u64;
        } else if self.follow(domains, &mut trace) {
            trace.marks.fill(false);
            trace.marks[0] = true;
            for &(edge, layer) in trace.followed.iter().rev() {
                let finishes = trace.marks[edge.to as usize];
                trace.marks[edge.from as usize] |= finishes;
                trace.keep[layer as usize] |= edge.values & Digits::from(finishes).wrapping_neg();
            }
        }
        let mark = domains.mark();
        let outcome = self
            .vars
            .iter()
            .zip(&trace.keep)
            .try_for_each(|(&var, &keep)| domains.narrow(var, keep));
        domains.scratch.trace = trace;
        // A variable may be in two layers, so a change needs another look.
        outcome.map(|()| domains.mark() == mark)
    }

    pub(super) fn can_hold(&self, domains: &mut Domains) -> bool {
        let mut trace = std::mem::take(&mut domains.scratch.trace);
        let has_path = self.follow(domains, &mut trace);
        domains.scratch.trace = trace;
        has_path
    }

    /// Follows the edges from the start, and says whether they reach the end.
    fn follow(&self, domains: &mut Domains, trace: &mut Trace) -> bool {
        let Trace { marks, reached, followed, .. } = trace;
        marks.clear();
        marks.resize(self.nodes, false);
        followed.clear();
        reached.clear();
        reached.push(self.nodes as u32 - 1);
        let mut done = 0;
        for (layer, (&var, edges)) in (0..).zip(self.vars.iter().zip(&self.layers)) {
            let (domain, end) = (domains[var], reached.len());
            for at in std::mem::replace(&mut done, end)..end {
                let fan = &self.fans[reached[at] as usize];
                for edge in &edges[fan.start as usize..fan.end as usize] {
                    if edge.values & domain != 0 {
                        followed
                            .push((Transition { values: edge.values & domain, ..*edge }, layer));
                        if !std::mem::replace(&mut marks[edge.to as usize], true) {
                            reached.push(edge.to);
                        }
                    }
                }
            }
        }
        domains.work += (4 * reached.len() + 2 * followed.len() + self.nodes / 64) as u64;
        marks[0]
    }

    /// Shows `visit` each edge with its layer and those of its values that lie on a path.
    #[inline]
    fn trace(
        &self,
        domains: &[Digits],
        flags: &mut Vec<bool>,
        mut visit: impl FnMut(usize, Transition, Digits),
    ) {
        flags.clear();
        flags.resize(2 * self.nodes, false);
        let (reached, finishes) = flags.split_at_mut(self.nodes);
        (reached[self.nodes - 1], finishes[0]) = (true, true);
        for (&var, edges) in self.vars.iter().zip(&self.layers) {
            let domain = domains[var as usize];
            for edge in edges {
                reached[edge.to as usize] |=
                    reached[edge.from as usize] & (edge.values & domain != 0);
            }
        }
        for (layer, edges) in self.layers.iter().enumerate().rev() {
            let domain = domains[self.vars[layer] as usize];
            for &edge in edges {
                let on_path = reached[edge.from as usize] & finishes[edge.to as usize];
                let values = edge.values & domain & Digits::from(on_path).wrapping_neg();
                finishes[edge.from as usize] |= values != 0;
                visit(layer, edge, values);
            }
        }
    }
}
