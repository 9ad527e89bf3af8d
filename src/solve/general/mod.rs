//! The engine for any layout and any rules.
//!
//! A puzzle's units and constraints are compiled into a [`Network`] of propagators, which does
//! not depend on the givens. A backtracking search over it settles nearly every puzzle. If that
//! takes long, it moves to SIMD lanes where the grid is small, and takes turns with a search that
//! learns clauses.

mod backtrack;
mod compile;
mod domains;
mod learning;
mod network;
mod propagate;
mod sight;
#[cfg(test)]
mod tests;
mod turns;
mod wide;

use std::cell::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use network::Network;
use turns::Schedule;

use super::{Budget, OutOfTime, Visit};
use crate::model::constraint::only;
use crate::model::{Layout, Puzzle, Rule};

pub(super) fn search(puzzle: &Puzzle, budget: &Budget, visit: Visit) -> Result<(), OutOfTime> {
    let network = network(puzzle, budget)?;
    turns::search(&network, network.start(&puzzle.givens), Schedule::USUAL, budget, visit)
}

pub(super) fn redundant_givens(
    puzzle: &Puzzle,
    solution: &[u8],
    budget: &Budget,
    visit: &mut dyn FnMut(usize) -> ControlFlow<()>,
) -> Result<(), OutOfTime> {
    let network = network(puzzle, budget)?;
    for cell in puzzle.given_cells() {
        budget.check()?;
        // Any further solution has another digit in this cell.
        let mut start = network.start(&puzzle.givens);
        start[cell] = network.initial[cell] & !only(solution[cell]);
        let mut needed = false;
        turns::search(&network, start, Schedule::USUAL, budget, &mut |_| {
            needed = true;
            ControlFlow::Break(())
        })?;
        if !needed && visit(cell).is_break() {
            break;
        }
    }
    Ok(())
}

/// Holding the layout and the rules keeps their addresses from being reused.
struct Compiled {
    layout: Arc<Layout>,
    rules: Vec<Arc<dyn Rule>>,
    network: Rc<Network>,
}

/// The puzzle's network. The records of a file, and the searches of an explanation, mostly differ
/// only in their givens, so each thread keeps its last one.
fn network(puzzle: &Puzzle, budget: &Budget) -> Result<Rc<Network>, OutOfTime> {
    thread_local!(static LAST: Cell<Option<Compiled>> = const { Cell::new(None) });
    let fits = |last: &Compiled| {
        Arc::ptr_eq(&last.layout, &puzzle.layout)
            && last.rules.len() == puzzle.rules.len()
            && last.rules.iter().zip(&puzzle.rules).all(|(a, b)| Arc::ptr_eq(a, b))
    };
    let compiled = match LAST.take().filter(fits) {
        Some(last) => last,
        None => Compiled {
            layout: puzzle.layout.clone(),
            rules: puzzle.rules.clone(),
            network: Rc::new(compile::compile(puzzle, budget)?),
        },
    };
    let network = compiled.network.clone();
    LAST.set(Some(compiled));
    Ok(network)
}
