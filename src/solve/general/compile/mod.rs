//! From a puzzle's units and constraints to a network.

mod extreme;
mod implied;
mod sums;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use sums::{Equation, Totals};

use super::network::{Lists, Network, Var};
use super::propagate::{Arcs, Graph, Group, House, Partners, Propagator, Sets, Unexpanded};
use super::sight::Sight;
use crate::model::Puzzle;
use crate::model::constraint::{Constraint, Digits, Relation, Step, all_digits, digits_where};
use crate::model::order::{sort, sort_by_key};
use crate::solve::{Budget, OutOfTime};

/// The steps that expanding one automaton, and all of them, may take. This bounds their memory.
const STEPS_FOR_ONE: usize = 400_000;
const STEPS_FOR_ALL: usize = 4_000_000;

struct Compiler {
    size: usize,
    initial: Vec<Digits>,
    sight: Sight,
    propagators: Vec<Propagator>,
    arcs: BTreeMap<Var, Vec<(Var, Rc<Partners>)>>,
    partners: HashMap<Relation, Rc<Partners>>,
    totals: Totals,
    steps_left: usize,
}

pub(super) fn compile(puzzle: &Puzzle, budget: &Budget) -> Result<Network, OutOfTime> {
    let (layout, size) = (&*puzzle.layout, puzzle.layout.size());
    let holes: Vec<_> = (0..layout.area()).map(|cell| layout.is_hole(cell)).collect();
    let mut compiler = Compiler {
        size,
        initial: holes.iter().map(|&hole| if hole { 1 } else { all_digits(size) }).collect(),
        sight: Sight::new(layout.area()),
        propagators: Vec::new(),
        arcs: BTreeMap::new(),
        partners: HashMap::new(),
        totals: Totals::default(),
        steps_left: STEPS_FOR_ALL,
    };

    // First whatever makes cells peers, which the other propagators build on.
    let mut houses = Vec::new();
    let mut different = |sight: &mut Sight, cells: &[usize]| {
        sight.join_all(cells);
        if cells.len() == size {
            houses.push(vars(cells));
        }
    };
    for units in puzzle.units().collect::<Vec<_>>().chunks(100) {
        budget.check()?;
        units.iter().for_each(|unit| different(&mut compiler.sight, &unit.cells));
    }
    let (mut groups, mut equations, mut automata) = (Vec::new(), Vec::new(), Vec::new());
    for rule in &puzzle.rules {
        budget.check()?;
        for constraint in rule.constraints(layout) {
            match constraint {
                Constraint::Allowed { cell, digits } => compiler.initial[cell] &= digits,
                Constraint::Different { cells, sets } => {
                    different(&mut compiler.sight, &cells);
                    groups.push((vars(&cells), sets));
                }
                Constraint::Pairs { pairs, relation } => compiler.add_pairs(&pairs, relation),
                Constraint::Sum { terms, total } => equations.push(Equation::new(&terms, total)),
                Constraint::Automaton { cells, step } => automata.push((vars(&cells), step)),
            }
        }
    }

    sort(&mut houses);
    houses.dedup();
    compiler.propagators.extend(houses.into_iter().map(|cells| Propagator::House(House { cells })));
    for (cells, sets) in groups {
        budget.check()?;
        compiler.add_group(&cells, None, Rc::new(Sets::new(&sets, size)));
    }
    for (cells, step) in automata {
        budget.check()?;
        compiler.add_automaton(cells, step);
    }
    let implied = implied::equations(layout, &equations, budget)?;
    for equation in equations.iter().chain(&implied) {
        budget.check()?;
        compiler.add_equation(equation);
    }
    if equations.iter().filter(|equation| !compiler.is_cage(equation)).count() > 1 {
        for blend in extreme::blends(layout, &equations, budget)? {
            compiler.add_linear(blend.groups, blend.total);
        }
    }
    Ok(compiler.finish(holes))
}

fn vars(cells: &[usize]) -> Vec<Var> {
    cells.iter().map(|&cell| cell as Var).collect()
}

impl Compiler {
    fn add_pairs(&mut self, pairs: &[[usize; 2]], relation: Relation) {
        let size = self.size;
        let with_itself = digits_where(size, |digit| relation.holds(digit, digit));
        // Peers already differ, so that relation needs no arcs.
        let tables = (relation != Relation::new(size, |a, b| a != b)).then(|| {
            [relation, relation.reversed(size)].map(|relation| {
                let build = || Rc::new(Partners::new(&relation, size));
                self.partners.entry(relation).or_insert_with(build).clone()
            })
        });
        for &[first, second] in pairs {
            if first == second {
                self.initial[first] &= with_itself;
                continue;
            }
            if with_itself == 0 {
                self.sight.join_all(&[first, second]);
            }
            if let Some([forward, backward]) = tables.clone() {
                self.arcs.entry(first as Var).or_default().push((second as Var, forward));
                self.arcs.entry(second as Var).or_default().push((first as Var, backward));
            }
        }
    }

    fn add_group(&mut self, cells: &[Var], total: Option<Var>, sets: Rc<Sets>) {
        let vars = cells.iter().copied().chain(total).collect();
        let overlaps = self.sight.overlaps(cells);
        self.propagators.push(Propagator::Group(Group {
            vars,
            length: cells.len(),
            sets,
            overlaps,
        }));
    }

    fn add_automaton(&mut self, cells: Vec<Var>, step: Step) {
        let granted = self.steps_left.min(STEPS_FOR_ONE);
        let mut allowance = granted;
        let graph = Graph::expand(&cells, &self.initial, &*step, &mut allowance);
        self.steps_left -= granted - allowance;
        self.propagators.push(match graph {
            Some(graph) => Propagator::Graph(graph),
            None => Propagator::Unexpanded(Unexpanded { cells, step }),
        });
    }

    fn finish(self, holes: Vec<bool>) -> Network {
        let Self { size, initial, sight, mut propagators, arcs, .. } = self;
        propagators.extend(arcs.into_iter().map(|(from, to)| Propagator::Arcs(Arcs { from, to })));
        sort_by_key(&mut propagators, Propagator::rank);

        let mut readers = vec![Vec::<(u32, u64)>::new(); initial.len()];
        for (index, propagator) in propagators.iter().enumerate() {
            let (word, bit) = ((index / 64) as u32, 1 << (index % 64));
            for &var in propagator.reads() {
                match readers[var as usize].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => readers[var as usize].push((word, bit)),
                }
            }
        }
        let (mut peers, mut watchers) = (Lists::new(), Lists::new());
        for (var, readers) in readers.into_iter().enumerate() {
            peers.push((var < holes.len()).then(|| sight.peers(var as Var)).into_iter().flatten());
            watchers.push(readers);
        }
        Network { size, holes, initial, sight, peers, propagators, watchers }
    }
}
