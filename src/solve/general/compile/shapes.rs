//! Shapes that the solver must find: connected sets of cells, and regions.

use super::Compiler;
use crate::model::Area;
use crate::model::constraint::{Constraint, Digits, Fact, Relation};
use crate::solve::OutOfTime;
use crate::solve::general::network::{OFF, ON, Var};
use crate::solve::general::propagate::{CellLink, Connectivity, Propagator, Same, regions};

/// The cells that name each cell's region.
#[derive(Clone, Copy)]
pub(super) struct RegionLabels {
    area: Area,
    region_size: usize,
    /// Some rule needs more of them than whether two are the same. If none does, the search is
    /// far quicker without them.
    are_read: bool,
}

impl Compiler<'_> {
    /// Takes the regions out of the constraints, and adds a link between every two neighbours.
    pub(super) fn start_regions(&mut self, constraints: &mut Vec<Constraint>) {
        let at = constraints.iter().position(|it| matches!(it, Constraint::Regions { .. }));
        let Some(Constraint::Regions { labels: area, size }) = at.map(|at| constraints.remove(at))
        else {
            return;
        };
        let labels = *self.labels.insert(RegionLabels { area, region_size: size, are_read: false });
        let are_read = constraints.iter().any(|constraint| self.reads_labels(constraint));
        self.labels = Some(RegionLabels { are_read, ..labels });
        for cell in area.cells() {
            for next in area.neighbours(cell).filter(|&next| next > cell) {
                let link = self.add_var(OFF | ON);
                self.facts.insert(Fact::Same([cell, next]), link);
            }
        }
        if !are_read {
            return self.initial[area.cells()].fill(1);
        }
        // Each region has one label, so if all labels are used then no two regions share one.
        let (last, regions) = (area.count - 1, (area.count / size) as u64);
        constraints.push(Constraint::automaton(area.cells().collect(), move |at, used, label| {
            let now = used.max(label.into());
            (now <= regions.min(used + 1) && (at < last || now == regions)).then_some(now)
        }));
    }

    pub(super) fn are_labels(&self, cells: &[usize]) -> bool {
        self.labels.is_some_and(|it| cells.iter().all(|cell| it.area.cells().contains(cell)))
    }

    /// The values of links that a constraint asks for, if that is all that it asks.
    pub(super) fn as_links(&self, constraint: &Constraint) -> Option<Vec<(Fact, Digits)>> {
        self.labels?;
        match constraint {
            Constraint::Different { cells, sets: None } if self.are_labels(cells) => {
                let with_earlier = |at: usize| {
                    cells[..at].iter().map(move |&it| (Fact::Same([it, cells[at]]), OFF))
                };
                Some((0..cells.len()).flat_map(with_earlier).collect())
            }
            Constraint::Pairs { pairs, relation } if self.are_labels(pairs.as_flattened()) => {
                let is_this = |value: &Digits| {
                    *relation == Relation::new(self.size, |a, b| (a == b) == (*value == ON))
                };
                let value = [ON, OFF].into_iter().find(is_this)?;
                Some(pairs.iter().map(|&pair| (Fact::Same(pair), value)).collect())
            }
            _ => None,
        }
    }

    fn reads_labels(&self, constraint: &Constraint) -> bool {
        let has_label = |cells: &[usize]| cells.iter().any(|&cell| self.are_labels(&[cell]));
        let is_link = |fact: &Fact| matches!(fact, Fact::Same(pair) if self.are_labels(pair));
        match constraint {
            Constraint::All(parts) | Constraint::Any(parts) => {
                parts.iter().any(|it| self.reads_labels(it))
            }
            Constraint::Tally { facts, cells, .. } => {
                has_label(cells) || facts.iter().any(|it| !is_link(it) && has_label(&it.cells()))
            }
            _ => self.as_links(constraint).is_none() && has_label(&constraint.cells()),
        }
    }

    /// Adds the propagator for the regions, once every link is known.
    pub(super) fn finish_regions(&mut self) {
        let Some(RegionLabels { area, region_size, are_read }) = self.labels else { return };
        let mut links = Vec::new();
        for (fact, &var) in &self.facts {
            let &Fact::Same([a, b]) = fact else { continue };
            if a != b && self.are_labels(&[a, b]) {
                links.push(CellLink { cells: [a - area.first, b - area.first], fact: var });
                self.propagators
                    .extend(are_read.then_some(Propagator::Same(Same([a as Var, b as Var, var]))));
            }
        }
        self.propagators.push(Propagator::Reasoned(regions(
            self.layout.grid(),
            region_size,
            self.size,
            links,
        )));
    }

    /// For each cell, the fact that it holds one of the digits.
    fn members(&mut self, area: Area, digits: Digits) -> Result<Vec<Var>, OutOfTime> {
        area.cells().map(|cell| self.fact(&Fact::Has { cells: vec![cell], digits })).collect()
    }

    pub(super) fn add_connected(&mut self, area: Area, digits: Digits) -> Result<(), OutOfTime> {
        let members = self.members(area, digits)?;
        self.add_clause(None, members.iter().map(|&member| (member, ON)));
        self.propagators.push(Propagator::Reasoned(Box::new(Connectivity::new(area, members))));
        Ok(())
    }

    /// Two connected sets with no digit in common cannot cross, as a chequered 2x2 would make them.
    pub(super) fn add_crossings(&mut self, constraints: &[Constraint]) -> Result<(), OutOfTime> {
        const MOST_SETS: usize = 10;
        let set = |constraint: &Constraint| match *constraint {
            Constraint::Connected { area, digits } => Some((area, digits)),
            _ => None,
        };
        let sets: Vec<_> = constraints.iter().filter_map(set).take(MOST_SETS).collect();
        for (&(area, falling), &(other, rising)) in
            sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b)))
        {
            if area != other || falling & rising != 0 {
                continue;
            }
            self.budget.check()?;
            let (falling, rising) = (self.members(area, falling)?, self.members(area, rising)?);
            for at in (0..area.count).filter(|at| area.step(area.first + at, (1, 1)).is_some()) {
                let below = at + area.columns;
                let corners = [falling[at], falling[below + 1], rising[at + 1], rising[below]];
                self.add_clause(None, corners.map(|member| (member, OFF)));
            }
        }
        Ok(())
    }
}
