//! An automaton, expanded into a graph with a layer of edges for each variable.
//!
//! A value stays if some path from the first node to the last uses it.

use std::collections::{BTreeMap, HashMap};

use super::Outcome;
use crate::model::constraint::{Digits, Step, lowest};
use crate::model::order::sort;
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, bits, is_fixed};

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub to: u32,
    pub values: Digits,
}

/// Node 0 ends every path, and the last node starts it.
pub(crate) struct Graph {
    pub vars: Vec<Var>,
    pub layers: Vec<Vec<Edge>>,
    pub nodes: usize,
}

impl Graph {
    /// Expands an automaton over values from these domains, where value 0 is digit 1.
    ///
    /// Gives up if that needs more calls of `step` than the allowance, which it draws on.
    pub(crate) fn expand(
        vars: &[Var],
        domains: &[Digits],
        step: &dyn Fn(usize, u64, u8) -> Option<u64>,
        allowance: &mut usize,
    ) -> Option<Self> {
        // Forward: for each layer and state, the moves as a next state and a value.
        let mut moves = Vec::new();
        let mut states = vec![0];
        for (at, &var) in vars.iter().enumerate() {
            let domain = domains[var as usize];
            *allowance = allowance.checked_sub(states.len() * domain.count_ones() as usize)?;
            let (mut index, mut next) = (BTreeMap::new(), Vec::new());
            let mut moves_from = |&state: &u64| -> Vec<(u32, Digits)> {
                let make = |value: usize| {
                    let to =
                        *index.entry(step(at, state, value as u8 + 1)?).or_insert_with_key(|&to| {
                            next.push(to);
                            next.len() as u32 - 1
                        });
                    Some((to, 1 << value))
                };
                bits(domain).filter_map(make).collect()
            };
            moves.push(states.iter().map(&mut moves_from).collect::<Vec<_>>());
            states = next;
        }
        // Backward: states with no future are dropped, and those with the same one share a node.
        let mut later = vec![Some(0); states.len()];
        let (mut layers, mut nodes) = (vec![Vec::new(); vars.len()], 1);
        for (layer, moves) in layers.iter_mut().zip(moves).rev() {
            let mut known = HashMap::new();
            let node = |mut edges: Vec<(u32, Digits)>| {
                edges.retain_mut(|(to, _)| later[*to as usize].map(|node| *to = node).is_some());
                sort(&mut edges);
                edges.dedup_by(|b, a| (a.0 == b.0).then(|| a.1 |= b.1).is_some());
                (!edges.is_empty()).then(|| {
                    *known.entry(edges).or_insert_with_key(|edges| {
                        layer.extend(edges.iter().map(|&(to, values)| Edge {
                            from: nodes,
                            to,
                            values,
                        }));
                        nodes += 1;
                        nodes - 1
                    })
                })
            };
            later = moves.into_iter().map(node).collect();
        }
        Some(Self { vars: vars.to_vec(), layers, nodes: nodes as usize })
    }

    /// The edges that lie on a path within these domains.
    pub(super) fn within(&self, domains: &[Digits]) -> Self {
        let mut layers = vec![Vec::new(); self.layers.len()];
        self.trace(domains, &mut Vec::new(), |layer, edge, values| {
            layers[layer].extend((values != 0).then_some(Edge { values, ..edge }));
        });
        Self { vars: self.vars.clone(), layers, nodes: self.nodes }
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Outcome {
        let (mut flags, mut keep) = std::mem::take(&mut domains.scratch);
        keep.clear();
        keep.resize(self.vars.len(), 0);
        self.trace(domains.all(), &mut flags, |layer, _, values| keep[layer] |= values);
        domains.work += self.layers.iter().map(|layer| 1 + layer.len() as u64).sum::<u64>();
        let mark = domains.mark();
        let outcome =
            self.vars.iter().zip(&keep).try_for_each(|(&var, &keep)| domains.narrow(var, keep));
        domains.scratch = (flags, keep);
        // A variable may be in two layers, so a change needs another look.
        outcome.map(|()| domains.mark() == mark)
    }

    /// Shows `visit` each edge with its layer and those of its values that lie on a path.
    #[inline]
    fn trace(
        &self,
        domains: &[Digits],
        flags: &mut Vec<bool>,
        mut visit: impl FnMut(usize, Edge, Digits),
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

/// An automaton too large to expand. It only checks the cells that are fixed, from the first on.
pub(crate) struct Unexpanded {
    pub cells: Vec<Var>,
    pub step: Step,
}

impl Unexpanded {
    pub(super) fn run(&self, domains: &mut Domains) -> Outcome {
        let mut state = 0;
        for (at, &cell) in self.cells.iter().enumerate() {
            domains.work += 2;
            if !is_fixed(domains[cell]) {
                break;
            }
            state = (self.step)(at, state, lowest(domains[cell])).ok_or(Dead)?;
        }
        Ok(true)
    }
}
