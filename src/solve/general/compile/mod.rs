//! From a puzzle's units and constraints to a network.

mod choices;
mod extreme;
mod facts;
mod implied;
mod shapes;
mod sums;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use shapes::RegionLabels;
use sums::Equation;

use super::network::{Lists, Network, Var};
use super::propagate::{Arcs, Group, House, Partners, Propagator, Sets};
use super::sight::PeerMatrix;
use crate::model::constraint::{Constraint, Digits, Fact, Relation, all_digits, digits_where};
use crate::model::{Layout, Puzzle};
use crate::partial_build::{Module, require};
use crate::solve::{Budget, OutOfTime};

/// The steps that expanding one automaton, and all of them, may take. This bounds their memory.
const STEPS_FOR_ONE: usize = 1_000_000;
const STEPS_FOR_ALL: usize = 8_000_000;

struct Compiler<'a> {
    layout: &'a Layout,
    budget: &'a Budget<'a>,
    size: usize,
    initial: Vec<Digits>,
    sight: PeerMatrix,
    propagators: Vec<Propagator>,
    arcs: BTreeMap<Var, Vec<(Var, Rc<Partners>)>>,
    partners: HashMap<Relation, Rc<Partners>>,
    /// The variable for the total of each group that has one.
    totals: BTreeMap<Vec<Var>, Var>,
    facts: BTreeMap<Fact, Var>,
    flags: Vec<Var>,
    labels: Option<RegionLabels>,
    steps_left: usize,
}

pub(super) fn compile(puzzle: &Puzzle, budget: &Budget) -> Result<Network, OutOfTime> {
    let (layout, size) = (&*puzzle.layout, puzzle.layout.size());
    let cells = layout.area() + layout.extra_cells();
    let mut compiler = Compiler {
        layout,
        budget,
        size,
        initial: (0..cells)
            .map(|it| if layout.is_hole(it) { 1 } else { all_digits(size) })
            .collect(),
        sight: PeerMatrix::new(cells),
        propagators: Vec::new(),
        arcs: BTreeMap::new(),
        partners: HashMap::new(),
        totals: BTreeMap::new(),
        facts: BTreeMap::new(),
        flags: Vec::new(),
        labels: None,
        steps_left: STEPS_FOR_ALL,
    };
    let mut constraints = Vec::new();
    for rule in &puzzle.rules {
        budget.check()?;
        rule.constraints(layout).into_iter().for_each(|it| flatten(it, &mut constraints));
    }
    if Module::Medium.is_built() {
        compiler.start_regions(&mut constraints);
    }
    let solution_vars = compiler.initial.len();

    // First whatever makes cells peers, which the other propagators build on.
    let mut houses = Vec::new();
    let mut different = |sight: &mut PeerMatrix, cells: &[usize]| {
        sight.join_all(cells);
        if cells.len() == size {
            houses.push(vars(cells));
        }
    };
    for units in puzzle.units().collect::<Vec<_>>().chunks(100) {
        budget.check()?;
        units.iter().for_each(|unit| different(&mut compiler.sight, &unit.cells));
    }
    let (mut groups, mut equations, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for constraint in constraints {
        match constraint {
            _ if compiler.as_links(&constraint).is_some() => others.push(constraint),
            Constraint::Allowed { cell, digits } => compiler.initial[cell] &= digits,
            Constraint::Different { cells, sets } => {
                different(&mut compiler.sight, &cells);
                groups.extend(sets.map(|sets| (vars(&cells), sets)));
            }
            Constraint::Pairs { pairs, relation } => {
                budget.check()?;
                compiler.add_pairs(&pairs, relation);
            }
            Constraint::Sum { terms, total } => equations.push(Equation::new(&terms, total)),
            _ => others.push(constraint),
        }
    }

    houses.sort_unstable();
    houses.dedup();
    compiler.propagators.extend(houses.into_iter().map(|cells| Propagator::House(House { cells })));
    if groups.is_empty() && equations.is_empty() && others.is_empty() && compiler.labels.is_none() {
        return Ok(compiler.finish(solution_vars, false));
    }
    require(Module::Medium).map_err(|_| OutOfTime)?;
    if !compiler.initial.contains(&0) {
        for (cells, sets) in groups {
            budget.check()?;
            compiler.add_group(&cells, None, Rc::new(Sets::new(&sets, size)));
        }
        others.iter().try_for_each(|constraint| compiler.add(constraint, None))?;
        compiler.add_crossings(&others)?;
        compiler.finish_regions();
    }
    let before_sums = compiler.initial.len();
    compiler.add_equations(&equations)?;
    let is_linear = |it: &Propagator| matches!(it, Propagator::Linear(_));
    let has_sums =
        compiler.initial.len() > before_sums || compiler.propagators.iter().any(is_linear);
    Ok(compiler.finish(solution_vars, has_sums))
}

fn flatten(constraint: Constraint, into: &mut Vec<Constraint>) {
    match constraint {
        Constraint::All(parts) => parts.into_iter().for_each(|part| flatten(part, into)),
        Constraint::Any(parts) if parts.len() == 1 => flatten(Constraint::All(parts), into),
        _ => into.push(constraint),
    }
}

fn vars(cells: &[usize]) -> Vec<Var> {
    cells.iter().map(|&cell| cell as Var).collect()
}

impl Compiler<'_> {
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

    fn add_var(&mut self, domain: Digits) -> Var {
        self.initial.push(domain);
        self.initial.len() as Var - 1
    }

    fn finish(self, solution_vars: usize, has_sums: bool) -> Network {
        let Self { layout, size, initial, sight, mut propagators, arcs, flags, .. } = self;
        let holes = (0..layout.area()).map(|cell| layout.is_hole(cell)).collect();
        let cells = layout.area() + layout.extra_cells();
        propagators.extend(arcs.into_iter().map(|(from, to)| Propagator::Arcs(Arcs { from, to })));
        propagators.sort_by_key(Propagator::rank);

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
            peers.push((var < cells).then(|| sight.peers(var as Var)).into_iter().flatten());
            watchers.push(readers);
        }
        Network {
            size,
            holes,
            cells,
            solution_vars,
            flags,
            has_sums,
            initial,
            sight,
            peers,
            propagators,
            watchers,
        }
    }
}
