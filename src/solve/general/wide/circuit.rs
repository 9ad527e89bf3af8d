//! A network rewritten as gates on *literals*: one for each value of each variable, which says
//! whether the variable may still take it.

use crate::model::constraint::{Digits, highest};
use crate::solve::general::network::{Network, Var, bits};
use crate::solve::general::propagate::{Arcs, Graph, Propagator};
use crate::solve::general::sight::Overlap;
use crate::solve::{Budget, OutOfTime};

/// Past these, clause learning or plain backtracking does better.
pub(super) const LARGEST_SIZE: usize = 10;
const MOST_CELLS: usize = 100;
const MOST_LITERALS: usize = 4_096;
const MOST_WIRES: usize = 300_000;

/// A literal's index, which is also the position of its bit in a packed node.
pub(super) type Literal = u16;

/// The literals of one variable, which lie within one 64-bit word of a node.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub first: usize,
    pub width: usize,
}

pub(super) struct Circuit {
    pub size: usize,
    pub fields: Vec<Field>,
    /// The 64-bit words in a packed node.
    pub words: usize,
    /// The cells that are not holes.
    pub cells: Vec<Var>,
    pub houses: Vec<Vec<Var>>,
    /// Peers that share no house.
    pub rivals: Vec<(Var, Vec<Var>)>,
    /// A literal holds only while one of the others does.
    pub supports: Vec<(Literal, Vec<Literal>)>,
    pub paths: Vec<Paths>,
    pub claims: Vec<NeededDigits>,
    /// A measure of the work in one sweep.
    pub wires: usize,
}

/// A [`Graph`], every node of which lies on a path, with an edge for each value.
pub(super) struct Paths {
    pub vars: Vec<Var>,
    pub nodes: usize,
    /// Each node that has edges into it, from the start on, with their tails and literals.
    pub forward: Fans,
    /// Each node that has edges out of it, from the end back, with their heads and literals.
    pub backward: Fans,
    /// Each literal, with the tails and heads of its edges.
    pub uses: Fans,
}

/// Pairs of indices, gathered under keys.
pub(super) struct Fans {
    /// A key, and how many of the pairs are its.
    pub keys: Vec<(u16, u32)>,
    pub pairs: Vec<[u16; 2]>,
}

/// The digits that a group cannot do without are lost to cells that see all their places.
pub(super) struct NeededDigits {
    pub cells: Vec<Var>,
    /// The sets that the group may hold. A house, which needs every digit, lists none.
    pub sets: Vec<Digits>,
    pub overlaps: Vec<Overlap>,
}

impl Circuit {
    /// `None` if the network, under these propagated domains, is too large.
    pub(super) fn new(
        network: &Network,
        domains: &[Digits],
        budget: &Budget,
    ) -> Result<Option<Self>, OutOfTime> {
        let (size, area) = (network.size, network.cells);
        let (mut fields, mut end) = (Vec::new(), 0_usize);
        for (var, &domain) in domains.iter().enumerate() {
            let width = if var < area { size } else { usize::from(highest(domain)) };
            let first = if end % 64 + width > 64 { end.next_multiple_of(64) } else { end };
            fields.push(Field { first, width });
            end = first + width;
        }
        if size > LARGEST_SIZE || network.holes.len() > MOST_CELLS || end > MOST_LITERALS {
            return Ok(None);
        }
        let mut circuit = Self {
            size,
            fields,
            words: end.div_ceil(64),
            cells: (0..area as Var)
                .filter(|&cell| network.holes.get(cell as usize) != Some(&true))
                .collect(),
            houses: Vec::new(),
            rivals: Vec::new(),
            supports: Vec::new(),
            paths: Vec::new(),
            claims: Vec::new(),
            wires: 4 * end,
        };
        for propagator in &network.propagators {
            budget.check()?;
            match propagator {
                Propagator::Arcs(arcs) => circuit.add_arcs(arcs, domains),
                Propagator::House(house) => {
                    circuit.wires += 2 * size * size;
                    circuit.houses.push(house.cells.clone());
                    circuit.add_claim(network, &house.cells, Vec::new());
                }
                _ => match propagator.as_graph(domains) {
                    Some(graph) if graph.nodes <= usize::from(u16::MAX) => {
                        circuit.add_graph(&graph, domains)
                    }
                    _ => return Ok(None),
                },
            }
            if let Propagator::Group(group) = propagator
                && group.total().is_none()
            {
                let sets = group.sets.rows.iter().map(|row| row.0).collect();
                circuit.add_claim(network, group.cells(), sets);
            }
            if circuit.wires > MOST_WIRES {
                return Ok(None);
            }
        }
        for &cell in &circuit.cells {
            let mut rivals = network.peers[cell].to_vec();
            for house in circuit.houses.iter().filter(|house| house.contains(&cell)) {
                rivals.retain(|rival| !house.contains(rival));
            }
            circuit.wires += size * rivals.len() / 2;
            circuit.rivals.extend((!rivals.is_empty()).then_some((cell, rivals)));
        }
        Ok(Some(circuit))
    }

    fn literal(&self, var: Var, value: usize) -> Literal {
        (self.fields[var as usize].first + value) as Literal
    }

    fn add_claim(&mut self, network: &Network, cells: &[Var], sets: Vec<Digits>) {
        let overlaps = network.sight.overlaps(cells);
        self.wires += self.size * (sets.len() + self.size * overlaps.len()) / 2;
        self.claims.push(NeededDigits { cells: cells.to_vec(), sets, overlaps });
    }

    /// Arcs come in both directions, so it is enough to narrow the cell that they leave.
    fn add_arcs(&mut self, arcs: &Arcs, domains: &[Digits]) {
        for (cell, partners) in &arcs.to {
            let open = domains[*cell as usize];
            for value in bits(domains[arcs.from as usize]) {
                let partners = partners.of(1 << value) & open;
                if partners != open {
                    let others: Vec<_> = bits(partners).map(|it| self.literal(*cell, it)).collect();
                    self.wires += 1 + others.len() / 2;
                    self.supports.push((self.literal(arcs.from, value), others));
                }
            }
        }
    }

    fn add_graph(&mut self, graph: &Graph, domains: &[Digits]) {
        // Each edge's tail, head, layer and literal. A tail's number is above its head's.
        let mut edges = Vec::new();
        for (layer, (&var, masked)) in graph.vars.iter().zip(&graph.layers).enumerate() {
            let mut unused = domains[var as usize];
            for edge in masked {
                let literals = bits(edge.values).map(|it| self.literal(var, it));
                edges.extend(
                    literals.map(|it| [edge.from as u16, edge.to as u16, layer as u16, it]),
                );
                unused &= !edge.values;
            }
            for value in bits(unused) {
                self.supports.push((self.literal(var, value), Vec::new()));
            }
        }
        self.wires += edges.len();
        let mut fans = |order: fn(&[u16; 4]) -> u32, parts: [usize; 3]| {
            edges.sort_unstable_by_key(order);
            let fans = edges.chunk_by(|a, b| order(a) == order(b));
            Fans {
                keys: fans.map(|fan| (fan[0][parts[0]], fan.len() as u32)).collect(),
                pairs: edges.iter().map(|edge| [edge[parts[1]], edge[parts[2]]]).collect(),
            }
        };
        self.paths.push(Paths {
            vars: graph.vars.clone(),
            nodes: graph.nodes,
            forward: fans(|edge| (!edge[1]).into(), [1, 0, 3]),
            backward: fans(|edge| edge[0].into(), [0, 1, 3]),
            uses: fans(|edge| u32::from(edge[2]) << 16 | u32::from(edge[3]), [3, 0, 1]),
        });
    }
}
