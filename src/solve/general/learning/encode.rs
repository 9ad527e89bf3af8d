//! A network as clauses, with a literal for each value that a variable may still take.

use batsat::{Lit, SolverInterface};

use crate::model::constraint::{Digits, all_digits};
use crate::solve::general::network::{Network, Var, bits, is_fixed};
use crate::solve::general::propagate::{Arcs, Clause, Graph, Group, House, Propagator, Same};
use crate::solve::{Budget, OutOfTime};

/// Bounds the solver's memory. A literal costs 4 bytes, a clause about 10 times that and a
/// variable about 40 times.
const MOST_WORDS: usize = 30_000_000;

pub(super) struct Literals {
    domains: Vec<Digits>,
    /// For each variable, where the literals of its values start.
    starts: Vec<usize>,
    literals: Vec<Lit>,
    pub truth: Lit,
}

impl Literals {
    pub(super) fn domain(&self, var: Var) -> Digits {
        self.domains[var as usize]
    }

    pub(super) fn of(&self, var: Var, value: usize) -> Lit {
        let domain = self.domain(var);
        if domain >> value & 1 == 0 {
            return !self.truth;
        }
        self.literals
            [self.starts[var as usize] + (domain & all_digits(value)).count_ones() as usize]
    }

    /// A literal for each value of the variable's domain.
    pub(super) fn all(&self, var: Var) -> &[Lit] {
        &self.literals[self.starts[var as usize]..][..self.domain(var).count_ones() as usize]
    }

    pub(super) fn of_all(&self, var: Var, values: Digits) -> impl Iterator<Item = Lit> {
        bits(values & self.domain(var)).map(move |value| self.of(var, value))
    }

    /// As few literals as can be, of which one holds just when the variable takes one of the values.
    pub(super) fn any_of(&self, var: Var, values: Digits) -> impl Iterator<Item = Lit> {
        let others = self.domain(var) & !values;
        let is_short = others.count_ones() <= 1;
        let not_other = is_short.then(|| !self.of(var, others.trailing_zeros() as usize % 32));
        let not_other = not_other.map(|literal| if others == 0 { self.truth } else { literal });
        self.of_all(var, if is_short { 0 } else { values }).chain(not_other)
    }

    /// The literals that put a value in each of the variables that may take it.
    fn places(&self, vars: &[Var], value: usize) -> Vec<Lit> {
        vars.iter().flat_map(|&var| self.of_all(var, 1 << value)).collect()
    }
}

struct ClauseWriter<'a, S> {
    solver: &'a mut S,
    clause: Vec<Lit>,
    words: usize,
}

/// Writes the clauses for propagated domains, unless they would be too many.
pub(super) fn encode(
    network: &Network,
    domains: &[Digits],
    solver: &mut impl SolverInterface,
    budget: &Budget,
) -> Result<Option<Literals>, OutOfTime> {
    let mut writer = ClauseWriter { solver, clause: Vec::new(), words: 0 };
    let truth = writer.fresh();
    writer.add([truth]);
    let (mut starts, mut literals) = (Vec::new(), Vec::new());
    for &domain in domains {
        starts.push(literals.len());
        match domain.count_ones() {
            1 => literals.push(truth),
            2 => {
                let greater = writer.fresh();
                literals.extend([!greater, greater]);
            }
            _ => literals.extend(bits(domain).map(|_| writer.fresh())),
        }
    }
    let literals = Literals { domains: domains.to_vec(), starts, literals, truth };

    for (var, &domain) in (0..).zip(domains).filter(|&(_, &domain)| !is_fixed(domain)) {
        budget.check()?;
        writer.add(literals.of_all(var, domain));
        for value in bits(domain) {
            let not_this = !literals.of(var, value);
            let earlier_peers = network.peers[var].iter().filter(|&&peer| peer < var);
            let in_peers = earlier_peers.flat_map(|&peer| literals.of_all(peer, 1 << value));
            for rival in literals.of_all(var, all_digits(value)).chain(in_peers) {
                writer.add([not_this, !rival]);
            }
        }
        if writer.words > MOST_WORDS {
            return Ok(None);
        }
    }
    for propagator in &network.propagators {
        budget.check()?;
        match propagator {
            Propagator::Arcs(arcs) => writer.arcs(arcs, &literals),
            Propagator::House(house) => writer.house(house, &literals),
            Propagator::Group(group) => writer.group(group, &literals),
            Propagator::Clause(Clause { vars, values }) => {
                writer
                    .add(vars.iter().zip(values).flat_map(|(&var, &it)| literals.any_of(var, it)));
            }
            Propagator::Same(same) => writer.same(same, &literals),
            Propagator::Reasoned(_) => {}
            _ => match propagator.as_graph(domains) {
                Some(graph) => writer.graph(&graph, &literals),
                None => return Ok(None),
            },
        }
        if writer.words > MOST_WORDS {
            return Ok(None);
        }
    }
    Ok(Some(literals))
}

impl<S: SolverInterface> ClauseWriter<'_, S> {
    fn fresh(&mut self) -> Lit {
        self.words += 40;
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.words += 10 + self.clause.len();
        if self.words <= MOST_WORDS {
            self.solver.add_clause_reuse(&mut self.clause);
        }
    }

    /// If `cause` holds, so does one of `effects`.
    fn implies(&mut self, cause: Lit, effects: impl IntoIterator<Item = Lit>) {
        self.add([!cause].into_iter().chain(effects));
    }

    fn arcs(&mut self, arcs: &Arcs, literals: &Literals) {
        for (cell, partners) in &arcs.to {
            for value in bits(literals.domain(arcs.from)) {
                let partners = partners.of(1 << value);
                let excluded = literals.domain(*cell) & !partners;
                let cause = literals.of(arcs.from, value);
                if excluded.count_ones() > 2 {
                    self.implies(cause, literals.of_all(*cell, partners));
                }
                literals.of_all(*cell, excluded).for_each(|it| self.implies(cause, [!it]));
                if self.words > MOST_WORDS {
                    return;
                }
            }
        }
    }

    fn same(&mut self, &Same([a, b, fact]): &Same, literals: &Literals) {
        let holds = literals.of(fact, 1);
        for value in bits(literals.domain(a) | literals.domain(b)) {
            let (a, b) = (literals.of(a, value), literals.of(b, value));
            [[!holds, !a, b], [!holds, a, !b], [holds, !a, !b]]
                .into_iter()
                .for_each(|it| self.add(it));
        }
    }

    fn house(&mut self, house: &House, literals: &Literals) {
        (0..house.cells.len()).for_each(|value| self.add(literals.places(&house.cells, value)));
    }

    /// A literal for each set of the table, and one for each digit being in the group.
    fn group(&mut self, group: &Group, literals: &Literals) {
        let present = group.cells().iter().fold(0, |all, &cell| all | literals.domain(cell));
        let totals = group.total().map(|total| literals.domain(total));
        let possible = |&&(set, total): &&(Digits, u32)| {
            set & !present == 0 && totals.is_none_or(|totals| totals & total != 0)
        };
        let rows = group.sets.rows.iter().filter(possible);
        let rows: Vec<_> = rows.map(|&(set, total)| (set, total, self.fresh())).collect();
        self.add(rows.iter().map(|row| row.2));
        for value in bits(present) {
            let (held, places) = (self.fresh(), literals.places(group.cells(), value));
            places.iter().for_each(|&place| self.implies(place, [held]));
            self.implies(held, places);
            for (fact, bit) in [(held, 1), (!held, 0)] {
                let agreeing = rows.iter().filter(|row| row.0 >> value & 1 == bit).map(|row| row.2);
                agreeing.clone().for_each(|row| self.implies(row, [fact]));
                self.implies(fact, agreeing);
            }
        }
        let Some(total) = group.total() else { return };
        for value in bits(literals.domain(total)) {
            let agreeing = rows.iter().filter(|row| row.1 == 1 << value).map(|row| row.2);
            agreeing.clone().for_each(|row| self.implies(row, [literals.of(total, value)]));
            self.implies(literals.of(total, value), agreeing);
        }
    }

    /// A literal for each node and each edge being on the path.
    fn graph(&mut self, graph: &Graph, literals: &Literals) {
        let nodes: Vec<_> = (0..graph.nodes).map(|_| self.fresh()).collect();
        let (mut leaving, mut entering) =
            (vec![Vec::new(); graph.nodes], vec![Vec::new(); graph.nodes]);
        for (&var, layer) in graph.vars.iter().zip(&graph.layers) {
            let mut edges = Vec::new();
            for edge in layer {
                let (used, from, to) = (self.fresh(), edge.from as usize, edge.to as usize);
                self.implies(used, [nodes[from]]);
                self.implies(used, [nodes[to]]);
                self.implies(used, literals.of_all(var, edge.values));
                leaving[from].push(used);
                entering[to].push(used);
                edges.push((edge.values, used));
            }
            for value in bits(literals.domain(var)) {
                let carrying = edges.iter().filter(|edge| edge.0 >> value & 1 != 0);
                self.implies(literals.of(var, value), carrying.map(|edge| edge.1));
            }
            if self.words > MOST_WORDS {
                return;
            }
        }
        let first = graph.nodes - 1;
        self.add([nodes[first]]);
        for (node, (leaving, entering)) in leaving.into_iter().zip(entering).enumerate() {
            if node != 0 {
                self.implies(nodes[node], leaving);
            }
            if node != first {
                self.implies(nodes[node], entering);
            }
        }
    }
}
