//! The cells that are in a set form one piece.
//!
//! A cell that cannot be reached from the others is out. One without which they would fall apart
//! is in. The reason is always a wall of cells that are out.

use super::{Deduce, Deductions};
use crate::model::Area;
use crate::model::constraint::Digits;
use crate::solve::general::domains::Dead;
use crate::solve::general::network::{OFF, ON, Var, Within};

pub(crate) struct Connectivity {
    /// For each cell, the fact that it is in the set.
    facts: Vec<Var>,
    neighbours: Vec<Vec<usize>>,
}

/// A depth-first walk through the cells that are not out.
struct Walk<'a> {
    connected: &'a Connectivity,
    domains: &'a [Digits],
    /// The cells in the order of their visits, in which those below any one are a run.
    visited: Vec<usize>,
    /// Each cell's place in that order, from 1, or 0 before its visit.
    places: Vec<usize>,
}

impl Connectivity {
    pub(crate) fn new(area: Area, facts: Vec<Var>) -> Self {
        let area = Area { first: 0, ..area };
        Self {
            facts,
            neighbours: area.cells().map(|cell| area.neighbours(cell).collect()).collect(),
        }
    }
}

impl Deduce for Connectivity {
    fn reads(&self) -> &[Var] {
        &self.facts
    }

    fn deduce(&self, domains: &[Digits], found: &mut Deductions) -> Result<(), Dead> {
        let count = self.facts.len();
        let mut walk = Walk {
            connected: self,
            domains,
            visited: Vec::with_capacity(count),
            places: vec![0; count],
        };
        let Some(root) = (0..count).find(|&cell| walk.state(cell) == ON) else { return Ok(()) };
        walk.visit(root, Some(found))?;
        let reached = walk.visited.len();
        for cell in 0..count {
            if walk.places[cell] != 0 || walk.state(cell) == OFF {
                continue;
            }
            let start = walk.visited.len();
            walk.visit(cell, None)?;
            let (main, apart) = (&walk.visited[..reached], &walk.visited[start..]);
            for &cell in apart {
                found.narrow(domains, (self.facts[cell], OFF), |reasons| {
                    let walls = [main, apart].map(|cells| walk.wall(cells));
                    reasons.extend(walls.into_iter().min_by_key(Vec::len).into_iter().flatten());
                    reasons.push((self.facts[root], ON));
                })?;
            }
        }
        Ok(())
    }
}

impl Walk<'_> {
    fn state(&self, cell: usize) -> Digits {
        self.domains[self.connected.facts[cell] as usize]
    }

    /// The cells that are out and beside some of these.
    fn wall(&self, cells: &[usize]) -> Vec<Within> {
        let beside = cells.iter().flat_map(|&cell| &self.connected.neighbours[cell]);
        let mut wall = Vec::new();
        for &cell in beside.filter(|&&cell| self.state(cell) == OFF) {
            let reason = (self.connected.facts[cell], OFF);
            wall.extend((!wall.contains(&reason)).then_some(reason));
        }
        wall
    }

    /// Returns the earliest place that the cells from here down touch, and one that is in the set.
    fn visit(
        &mut self,
        cell: usize,
        mut found: Option<&mut Deductions>,
    ) -> Result<(usize, Option<usize>), Dead> {
        let Connectivity { facts, neighbours } = self.connected;
        self.visited.push(cell);
        let place = self.visited.len();
        self.places[cell] = place;
        let (mut earliest, mut member) = (place, (self.state(cell) == ON).then_some(cell));
        for &next in &neighbours[cell] {
            if self.places[next] != 0 {
                earliest = earliest.min(self.places[next]);
            } else if self.state(next) != OFF {
                let start = self.visited.len();
                let (touched, below) = self.visit(next, found.as_deref_mut())?;
                if let (Some(found), Some(below), true) = (&mut found, below, touched >= place) {
                    found.narrow(self.domains, (facts[cell], ON), |reasons| {
                        reasons.extend(self.wall(&self.visited[start..]));
                        reasons.extend([self.visited[0], below].map(|it| (facts[it], ON)));
                    })?;
                }
                (earliest, member) = (earliest.min(touched), member.or(below));
            }
        }
        Ok((earliest, member))
    }
}
