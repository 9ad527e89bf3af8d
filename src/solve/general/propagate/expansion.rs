//! Every state that an automaton reaches, layer by layer, and the fewest nodes that stand for them.

use std::ops::Range;

use hashbrown::HashTable;

use super::automaton::{Moves, Transition};
use crate::model::constraint::Digits;
use crate::solve::general::network::Var;

/// The lists of all layers lie end to end, since one for each state would be most of the cost.
pub(super) struct Expansion {
    /// A state of the next layer, by its place there, and the values that lead to it.
    moves: Vec<(u32, Digits)>,
    /// The moves of each state, and the states of each layer.
    states: Vec<Range<usize>>,
    layers: Vec<Range<usize>>,
    /// How many states follow the last layer.
    ends: usize,
}

fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

impl Expansion {
    /// `None` if that needs more steps than the allowance, which it draws on.
    pub(super) fn forward(
        vars: &[Var],
        domains: &[Digits],
        (starts, moves_from): (&[u64], Moves),
        allowance: &mut usize,
    ) -> Option<Self> {
        let (mut moves, mut states, mut layers) = (Vec::new(), Vec::new(), Vec::new());
        let (mut present, mut next, mut places) =
            (starts.to_vec(), Vec::<u64>::new(), HashTable::<u32>::new());
        for (at, &var) in vars.iter().enumerate() {
            let (domain, first) = (domains[var as usize], states.len());
            for state in present.drain(..) {
                let start = moves.len();
                moves_from(at, state, domain, &mut |to, values| {
                    let state = |place: &u32| next[*place as usize];
                    let entry =
                        places.entry(mix(0, to), |it| state(it) == to, |it| mix(0, state(it)));
                    let place = *entry.or_insert(next.len() as u32).get();
                    next.extend((place as usize == next.len()).then_some(to));
                    moves.push((place, values));
                });
                *allowance = allowance
                    .checked_sub((moves.len() - start).max(domain.count_ones() as usize))?;
                states.push(start..moves.len());
            }
            // All the states that it may start in are one node.
            if at == 0 {
                states.splice(.., std::iter::once(0..moves.len()));
            }
            layers.push(first..states.len());
            places.clear();
            std::mem::swap(&mut present, &mut next);
        }
        Some(Self { moves, states, layers, ends: present.len() })
    }

    /// The edges of each layer, and the number of nodes. States with no future are dropped, and
    /// those with the same one share a node.
    pub(super) fn merged(&self) -> (Vec<Vec<Transition>>, usize) {
        let (mut later, mut nodes) = (vec![Some(0); self.ends], 1);
        let mut layers = vec![Vec::<Transition>::new(); self.layers.len()];
        // Each node of a layer, as its hash and its edges there.
        let (mut known, mut edges) = (HashTable::<(u64, Range<usize>)>::new(), Vec::new());
        for (layer, states) in layers.iter_mut().zip(&self.layers).rev() {
            let node = |moves: &Range<usize>| {
                edges.clear();
                edges.extend(
                    self.moves[moves.clone()]
                        .iter()
                        .filter_map(|&(to, values)| Some((later[to as usize]?, values))),
                );
                edges.sort_unstable();
                edges.dedup_by(|b, a| (a.0 == b.0).then(|| a.1 |= b.1).is_some());
                edges.first()?;
                let hash = edges.iter().fold(0, |hash, &(to, values)| {
                    mix(hash, u64::from(to) << 32 | u64::from(values))
                });
                let is_same = |(_, own): &(u64, Range<usize>)| {
                    layer[own.clone()].iter().map(|it| (it.to, it.values)).eq(edges.iter().copied())
                };
                let entry = known.entry(hash, is_same, |it| it.0).or_insert_with(|| {
                    layer.extend(edges.iter().map(|&(to, values)| Transition {
                        from: nodes,
                        to,
                        values,
                    }));
                    nodes += 1;
                    (hash, layer.len() - edges.len()..layer.len())
                });
                Some(layer[entry.get().1.start].from)
            };
            later = self.states[states.clone()].iter().map(node).collect();
            known.clear();
        }
        (layers, nodes as usize)
    }
}
