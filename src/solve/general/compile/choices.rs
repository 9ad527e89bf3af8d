//! Constraints that may be options of a choice, and so hold only while a flag is on.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sums::Equation;
use super::{Compiler, STEPS_FOR_ONE, vars};
use crate::model::constraint::{Constraint, Digits, Relation, all_digits, only};
use crate::model::pattern::{GAP, Pattern};
use crate::solve::OutOfTime;
use crate::solve::general::network::{OFF, ON, Var, Within, bits};
use crate::solve::general::propagate::{
    Checked, Clause, Graph, Guarded, Linear, Moves, Propagator, Requirement, moves_of,
};

impl Compiler<'_> {
    /// With no flag, the constraint always holds.
    pub(super) fn add(
        &mut self,
        constraint: &Constraint,
        flag: Option<Var>,
    ) -> Result<(), OutOfTime> {
        self.budget.check()?;
        if let Some(links) = self.as_links(constraint) {
            for (fact, value) in links {
                let fact = self.fact(&fact)?;
                self.add_clause(flag, [(fact, value)]);
            }
            return Ok(());
        }
        match constraint {
            &Constraint::Allowed { cell, digits } => self.add_clause(flag, [(cell as Var, digits)]),
            Constraint::Different { cells, sets } => {
                self.add_different(cells, sets.clone(), flag)?
            }
            &Constraint::Pairs { ref pairs, relation } => {
                let step = move |at, first: u64, digit| match at {
                    0 => Some(u64::from(digit)),
                    _ => relation.holds(first as u8, digit).then_some(0),
                };
                pairs
                    .iter()
                    .try_for_each(|it| self.add(&Constraint::automaton(it.to_vec(), step), flag))?;
            }
            Constraint::Sum { terms, total } => {
                let Equation { terms, total } = Equation::new(terms, *total);
                let (vars, weights): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
                // A digit's value is one less than the digit.
                let total = total - weights.iter().sum::<i64>();
                match (vars.is_empty(), total) {
                    (true, 0) => {}
                    (true, _) => self.add_clause(flag, []),
                    _ => {
                        self.add_demand(Requirement::Linear(Linear { vars, weights, total }), flag)
                    }
                }
            }
            Constraint::Automaton { cells, starts, step } => {
                self.add_graph(constraint, cells, (starts, &moves_of(&**step)), flag);
            }
            Constraint::Pattern { runs, pattern } => {
                self.add_pattern(constraint, runs, pattern, flag)
            }
            Constraint::All(parts) => parts.iter().try_for_each(|part| self.add(part, flag))?,
            Constraint::Any(options) => self.add_choice(options, flag)?,
            Constraint::Tally { facts, cells, step } => {
                let facts = facts.iter().map(|fact| self.fact(fact).map(|var| var as usize));
                let cells = [&facts.collect::<Result<Vec<_>, _>>()?[..], cells].concat();
                self.add(
                    &Constraint::Automaton { cells, starts: vec![0], step: Arc::clone(step) },
                    flag,
                )?;
            }
            &Constraint::Connected { area, digits } if flag.is_none() => {
                self.add_connected(area, digits)?
            }
            Constraint::Connected { .. } | Constraint::Regions { .. } => {
                self.add_checked(constraint, flag)
            }
        }
        Ok(())
    }

    /// One of the cases holds, or else the flag is off.
    pub(super) fn add_clause(
        &mut self,
        flag: Option<Var>,
        cases: impl IntoIterator<Item = Within>,
    ) {
        let mut merged = BTreeMap::<Var, Digits>::new();
        for (var, values) in cases.into_iter().chain(flag.map(|flag| (flag, OFF))) {
            *merged.entry(var).or_default() |= values;
        }
        if merged.iter().any(|(&var, values)| self.initial[var as usize] & !values == 0) {
            return;
        }
        merged.retain(|&var, values| self.initial[var as usize] & *values != 0);
        if merged.is_empty() {
            merged.insert(0, 0);
        }
        let (vars, values) = merged.into_iter().unzip();
        self.propagators.push(Propagator::Clause(Clause { vars, values }));
    }

    fn add_demand(&mut self, demand: Requirement, flag: Option<Var>) {
        self.propagators.push(match (flag, demand) {
            (Some(flag), demand) => Propagator::Guarded(Guarded::new(flag, demand)),
            (None, Requirement::Linear(linear)) => Propagator::Linear(linear),
            (None, Requirement::Graph(graph)) => Propagator::Graph(graph),
            (None, Requirement::Checked(checked)) => Propagator::Checked(checked),
        });
    }

    fn add_checked(&mut self, constraint: &Constraint, flag: Option<Var>) {
        let checked = Checked { vars: vars(&constraint.cells()), constraint: constraint.clone() };
        self.add_demand(Requirement::Checked(checked), flag);
    }

    fn add_graph(
        &mut self,
        constraint: &Constraint,
        cells: &[usize],
        automaton: (&[u64], Moves),
        flag: Option<Var>,
    ) {
        let granted = self.steps_left.min(STEPS_FOR_ONE);
        let mut allowance = granted;
        let graph = Graph::expand(&vars(cells), &self.initial, automaton, &mut allowance);
        self.steps_left -= granted - allowance;
        match graph {
            Some(graph) => self.add_demand(Requirement::Graph(graph), flag),
            None => self.add_checked(constraint, flag),
        }
    }

    fn add_different(
        &mut self,
        cells: &[usize],
        sets: Option<Vec<Digits>>,
        flag: Option<Var>,
    ) -> Result<(), OutOfTime> {
        if let Some(sets) = sets {
            let step = move |_, held: u64, digit| {
                let more = held as Digits | only(digit);
                (more != held as Digits && sets.iter().any(|set| more & !set == 0))
                    .then_some(more.into())
            };
            return self.add(&Constraint::automaton(cells.to_vec(), step), flag);
        }
        let pairs =
            (0..cells.len()).flat_map(|at| cells[..at].iter().map(move |&it| [it, cells[at]]));
        let pairs = pairs.filter(|&[a, b]| !self.sight.sees(a as Var, b as Var)).collect();
        self.add(
            &Constraint::Pairs { pairs, relation: Relation::new(self.size, |a, b| a != b) },
            flag,
        )
    }

    fn add_pattern(
        &mut self,
        constraint: &Constraint,
        runs: &[Vec<usize>],
        pattern: &Pattern,
        flag: Option<Var>,
    ) {
        let cells = runs.concat();
        // How many gaps are read before each cell, and after the last.
        let (mut gaps, mut at) = (vec![0; cells.len() + 1], 0);
        for run in &runs[..runs.len() - 1] {
            at += run.len();
            gaps[at] += 1;
        }
        let past_gaps = |states: &[u32], at: usize| {
            (0..gaps[at]).fold(states.to_vec(), |states, _| pattern.advance(&states, GAP))
        };
        let moves = |at: usize, state: u64, domain: Digits, show: &mut dyn FnMut(u64, Digits)| {
            for &(to, symbols) in
                pattern.states[state as usize].moves.iter().filter(|it| it.1 & domain != 0)
            {
                if at + 1 == cells.len() {
                    if pattern.accepts_any(&past_gaps(&[to], at + 1)) {
                        show(0, symbols & domain);
                    }
                } else if gaps[at + 1] == 0 {
                    show(to.into(), symbols & domain);
                } else {
                    past_gaps(&[to], at + 1)
                        .into_iter()
                        .for_each(|to| show(to.into(), symbols & domain));
                }
            }
        };
        let starts: Vec<u64> = past_gaps(&pattern.starts, 0).into_iter().map(u64::from).collect();
        self.add_graph(constraint, &cells, (&starts, &moves), flag);
    }

    fn add_choice(&mut self, options: &[Constraint], flag: Option<Var>) -> Result<(), OutOfTime> {
        let mut cases = Vec::new();
        // For each cell, what the options that limit it allow.
        let mut limits = BTreeMap::<usize, BTreeMap<usize, Digits>>::new();
        for (index, option) in options.iter().enumerate() {
            let mut parts = Vec::new();
            super::flatten(option.clone(), &mut parts);
            for part in &parts {
                if let &Constraint::Allowed { cell, digits } = part {
                    *limits.entry(cell).or_default().entry(index).or_insert(digits) &= digits;
                }
            }
            cases.push(match parts[..] {
                [Constraint::Allowed { cell, digits }] => (cell as Var, digits),
                _ => {
                    let own = self.add_var(OFF | ON);
                    self.flags.push(own);
                    self.add(option, Some(own))?;
                    (own, ON)
                }
            });
        }
        // A digit needs an option that allows it, which the flags alone would not see.
        for (cell, allowed) in limits.into_iter().filter(|it| it.1.len() == options.len()) {
            self.budget.check()?;
            for value in bits(self.initial[cell])
                .filter(|it| allowed.values().any(|digits| digits >> it & 1 == 0))
            {
                let allowing =
                    allowed.iter().filter(|it| it.1 >> value & 1 != 0).map(|it| cases[*it.0]);
                self.add_clause(
                    flag,
                    allowing.chain([(cell as Var, all_digits(self.size) & !(1 << value))]),
                );
            }
        }
        self.add_clause(flag, cases);
        Ok(())
    }
}
