//! Sums as propagators. Cells that are all peers form a group, which knows that they differ;
//! what is left is a linear equation over the groups' totals.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Compiler, extreme, implied};
use crate::model::constraint::{Digits, all_digits};
use crate::solve::OutOfTime;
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

/// By the number of digits, the length and the total. `None` where there are too many sets for a table.
type SetTables = BTreeMap<(usize, usize, Option<i64>), Option<Rc<Sets>>>;
/// A thread keeps this many tables for its next puzzle. A 9x9 can have no more.
const MOST_TABLES: usize = 256;

/// The least total of this many different digits.
pub(super) fn least_total(length: usize) -> i64 {
    (length * (length + 1) / 2) as i64
}

impl Compiler<'_> {
    /// Adds the sums that the rules state, and those that follow from them.
    pub(super) fn add_equations(&mut self, stated: &[Equation]) -> Result<(), OutOfTime> {
        let (layout, budget) = (self.layout, self.budget);
        let is_in_grid =
            |it: &&Equation| it.terms.iter().all(|term| (term.0 as usize) < layout.area());
        let in_grid: Vec<_> = stated.iter().filter(is_in_grid).cloned().collect();
        for equation in stated.iter().chain(&implied::equations(layout, &in_grid, budget)?) {
            budget.check()?;
            self.add_equation(equation);
        }
        if in_grid.iter().filter(|equation| !self.is_cage(equation)).count() > 1 {
            for blend in extreme::blends(layout, &in_grid, budget)? {
                self.add_linear(blend.groups, blend.total);
            }
        }
        Ok(())
    }

    fn add_equation(&mut self, equation: &Equation) {
        let mut by_weight = BTreeMap::<_, Vec<_>>::new();
        for &(cell, weight) in &equation.terms {
            by_weight.entry(weight).or_default().push(cell);
        }
        if self.is_cage(equation)
            && let Some(cells) = by_weight.get(&1)
            && let Some(sets) = self.table(cells.len(), Some(equation.total))
        {
            return self.add_group(cells, None, sets);
        }
        let groups = by_weight.into_iter().map(|(weight, cells)| (cells, weight)).collect();
        self.add_linear(groups, equation.total);
    }

    /// Whether the cells are all peers, no more than there are digits, and each counts once.
    fn is_cage(&self, Equation { terms, .. }: &Equation) -> bool {
        let sees_earlier =
            |at: usize| terms[..at].iter().all(|it| self.sight.sees(it.0, terms[at].0));
        terms.len() <= self.size && (0..terms.len()).all(|at| terms[at].1 == 1 && sees_earlier(at))
    }

    /// Lists of cells, each with a weight, add up to a total.
    fn add_linear(&mut self, lists: Vec<(Vec<Var>, i64)>, mut total: i64) {
        let mut weights = Vec::<(Var, i64)>::new();
        for (cells, weight) in lists {
            let lengths = 2..=cells.len().min(self.size);
            let longest =
                lengths.take_while(|&it| self.table(it, None).is_some()).last().unwrap_or(1);
            for clique in self.sight.cliques(cells, longest) {
                total -= weight * least_total(clique.len());
                let var = self.total_of(clique);
                match weights.iter_mut().find(|it| it.0 == var) {
                    Some((_, earlier)) => *earlier += weight,
                    None => weights.push((var, weight)),
                }
            }
        }
        let (vars, weights) = weights.into_iter().filter(|it| it.1 != 0).unzip();
        self.propagators.push(Propagator::Linear(Linear { vars, weights, total }));
    }

    /// The variable for the total of some mutual peers, whose length has a table.
    fn total_of(&mut self, cells: Vec<Var>) -> Var {
        if let Some(&var) = self.totals.get(&cells) {
            return var;
        }
        let length = cells.len();
        let Some(sets) = self.table(length, None).filter(|_| length > 1) else { return cells[0] };
        let var = self.add_var(all_digits(length * (self.size - length) + 1));
        self.add_group(&cells, Some(var), sets);
        self.totals.insert(cells, var);
        var
    }

    /// The sets of `length` digits, with this total if one is given.
    ///
    /// Where all sets of a length fit in a table, their totals span at most 29 values.
    fn table(&self, length: usize, total: Option<i64>) -> Option<Rc<Sets>> {
        let size = self.size;
        let build = || {
            let mut sets = Vec::new();
            list_sets(size, length, total, 0, &mut sets);
            (sets.len() <= Sets::MOST).then(|| Rc::new(Sets::new(&sets, size)))
        };
        thread_local!(static TABLES: RefCell<SetTables> = const { RefCell::new(BTreeMap::new()) });
        TABLES.with_borrow_mut(|tables| {
            if tables.len() > MOST_TABLES {
                tables.clear();
            }
            tables.entry((size, length, total)).or_insert_with(build).clone()
        })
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
