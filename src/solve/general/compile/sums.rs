//! Sums as propagators. Cells that are all peers form a group, which knows that they differ;
//! what is left is a linear equation over the groups' totals.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::Compiler;
use crate::model::constraint::{Digits, all_digits};
use crate::solve::general::network::Var;
use crate::solve::general::propagate::{Linear, Propagator, Sets};

/// Cells, each times its weight, add up to a total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation {
    /// In the order of the cells, each once. No weight is 0, and the first is positive.
    pub terms: Vec<(Var, i64)>,
    pub total: i64,
}

impl Equation {
    pub(super) fn new(terms: &[(usize, i32)], total: i32) -> Self {
        let mut weights = BTreeMap::new();
        for &(cell, weight) in terms {
            *weights.entry(cell as Var).or_default() += i64::from(weight);
        }
        Self::of_weights(weights, total.into())
    }

    /// From each cell's weight, in the order of the cells.
    pub(super) fn of_weights(weights: impl IntoIterator<Item = (Var, i64)>, total: i64) -> Self {
        let mut terms: Vec<_> = weights.into_iter().filter(|&(_, weight)| weight != 0).collect();
        let sign = terms.first().map_or(1, |&(_, weight)| weight.signum());
        terms.iter_mut().for_each(|(_, weight)| *weight *= sign);
        Self { terms, total: total * sign }
    }
}

/// What the sums of one puzzle share.
#[derive(Default)]
pub(super) struct Totals {
    vars: HashMap<Vec<Var>, Var>,
    /// By length and total. `None` where there are too many sets for a table.
    tables: HashMap<(usize, Option<i64>), Option<Rc<Sets>>>,
}

/// The least total of this many different digits.
pub(super) fn least_total(length: usize) -> i64 {
    (length * (length + 1) / 2) as i64
}

impl Compiler {
    pub(super) fn add_equation(&mut self, equation: &Equation) {
        let mut by_weight = BTreeMap::<_, Vec<_>>::new();
        for &(cell, weight) in &equation.terms {
            by_weight.entry(weight).or_default().push(cell);
        }
        if let (1, Some(cells)) = (by_weight.len(), by_weight.get(&1))
            && (0..cells.len())
                .all(|at| cells[..at].iter().all(|&it| self.sight.sees(it, cells[at])))
            && let Some(sets) = self.table(cells.len(), Some(equation.total))
        {
            return self.add_group(cells, None, sets);
        }

        let fits = |&length: &usize| self.table(length, None).is_some();
        let longest = (2..=equation.terms.len().min(9_usize)).take_while(fits).last().unwrap_or(1);
        let mut linear = Linear { vars: Vec::new(), weights: Vec::new(), total: equation.total };
        for (weight, cells) in by_weight {
            for clique in self.sight.cliques(cells, longest.min(self.size)) {
                linear.total -= weight * least_total(clique.len());
                linear.vars.push(self.total_of(clique));
                linear.weights.push(weight);
            }
        }
        self.propagators.push(Propagator::Linear(linear));
    }

    /// The variable for the total of some mutual peers, whose length has a table.
    fn total_of(&mut self, cells: Vec<Var>) -> Var {
        if let Some(&var) = self.totals.vars.get(&cells) {
            return var;
        }
        let length = cells.len();
        let Some(sets) = self.table(length, None).filter(|_| length > 1) else { return cells[0] };
        let var = self.initial.len() as Var;
        self.initial.push(all_digits(length * (self.size - length) + 1));
        self.add_group(&cells, Some(var), sets);
        self.totals.vars.insert(cells, var);
        var
    }

    /// The sets of `length` digits, with this total if one is given.
    ///
    /// Where all sets of a length fit in a table, their totals span at most 29 values.
    fn table(&mut self, length: usize, total: Option<i64>) -> Option<Rc<Sets>> {
        let size = self.size;
        let build = || {
            let mut sets = Vec::new();
            list_sets(size, length, total, 0, &mut sets);
            (sets.len() <= Sets::MOST).then(|| Rc::new(Sets::new(&sets, size)))
        };
        self.totals.tables.entry((length, total)).or_insert_with(build).clone()
    }
}

/// Lists the ways to add `length` digits up to `top` to a set, stopping once they are too many.
fn list_sets(top: usize, length: usize, total: Option<i64>, set: Digits, sets: &mut Vec<Digits>) {
    let Some(spare) = top.checked_sub(length) else { return };
    let reach = least_total(length)..=least_total(length) + (length * spare) as i64;
    if sets.len() > Sets::MOST || total.is_some_and(|total| !reach.contains(&total)) {
        return;
    }
    if length == 0 {
        return sets.push(set);
    }
    list_sets(top - 1, length, total, set, sets);
    list_sets(top - 1, length - 1, total.map(|it| it - top as i64), set | 1 << (top - 1), sets);
}
