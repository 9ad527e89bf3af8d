//! Random clues, held to brute force and to their own constraints. No search is involved.

use fastrand::Rng;

use super::{Add, at, layout, puzzle, switch};
use crate::check::plain::{breaches, has_repeat};
use crate::model::constraint::{Constraint, only};
use crate::model::{BLANK, BoxShape, Puzzle, Rule, Symbols};
use crate::rules::Clues;
use crate::rules::clue::{distinct, drawn_cells};
use crate::rules::samples::{Draw, EVERY_RULE};
use crate::samples::solved;

/// A puzzle with a random clue, unless the draw was a bad definition.
fn drawn(size: usize, draw: Draw, rng: &mut Rng) -> Option<Puzzle> {
    let mut clues = Clues::new(layout(size));
    draw(&mut clues, rng).ok()?;
    Some(clues.finish(Vec::new())).filter(|it| !it.rules.is_empty())
}

fn is_global(name: &str) -> bool {
    ["anti-", "global-", "non-", "negative-"].iter().any(|start| name.starts_with(start))
}

fn keeps_rules(puzzle: &Puzzle, values: &[u8]) -> bool {
    breaches(puzzle, values, &Symbols::Numbers).is_empty()
}

fn meets(constraint: &Constraint, values: &[u8]) -> bool {
    match constraint {
        Constraint::Allowed { cell, digits } => only(values[*cell]) & digits != 0,
        Constraint::Different { cells, sets } => {
            let held = cells.iter().fold(0, |held, &cell| held | only(values[cell]));
            held.count_ones() as usize == cells.len() && sets.contains(&held)
        }
        Constraint::Pairs { pairs, relation } => {
            pairs.iter().all(|&[a, b]| relation.holds(values[a], values[b]))
        }
        Constraint::Sum { terms, total } => {
            terms.iter().map(|&(cell, by)| by * i32::from(values[cell])).sum::<i32>() == *total
        }
        Constraint::Automaton { cells, step } => (cells.iter().enumerate())
            .try_fold(0, |state, (at, &cell)| step(at, state, values[cell]))
            .is_some(),
    }
}

/// Holds the constraints to the definition, and returns how many of the grids both accept.
fn agreed(puzzle: &Puzzle, grids: &[Vec<u8>]) -> usize {
    let constraints: Vec<_> =
        puzzle.rules.iter().flat_map(|rule| rule.constraints(&puzzle.layout)).collect();
    let accepted = |grid: &&Vec<u8>| {
        let kept = keeps_rules(puzzle, grid);
        let met = constraints.iter().all(|constraint| meets(constraint, grid));
        assert_eq!(met, kept, "{:?} {grid:?}", puzzle.rules);
        kept
    };
    grids.iter().filter(accepted).count()
}

#[test]
fn a_clues_constraints_accept_the_finished_grids_that_its_definition_does() {
    let rng = &mut Rng::with_seed(1);
    let grids = [4, 6, 9, 12].map(|size| {
        (size, (0..12).map(|_| solved(BoxShape::usual(size).unwrap(), rng)).collect::<Vec<_>>())
    });
    for &(name, draw) in EVERY_RULE.iter().filter(|rule| !is_global(rule.0)) {
        let (mut accepted, mut tried) = (0, 0);
        for (size, grids) in grids.iter().cycle().take(60) {
            if let Some(puzzle) = drawn(*size, draw, rng) {
                accepted += agreed(&puzzle, grids);
                tried += grids.len();
            }
        }
        assert!((1..tried).contains(&accepted), "{name} accepted {accepted} of {tried}");
    }
}

/// Random grids hardly ever keep these rules.
#[test]
fn constraints_agree_with_the_definition_one_change_away_from_a_rare_right_grid() {
    #[rustfmt::skip]
    let rare: [(usize, Add, &str); 6] = [
        (4, |c| switch(c, Clues::global_entropy), "1214 4342 1214 4342"),
        (9, |c| c.quadruple(&at([11, 12, 21, 22]), &[1, 1, 2]), "12 31"),
        (10, |c| c.arrow(&at([11, 12]), &at([12, 13, 14])), "19A9"),
        (10, |c| c.arrow(&at([11, 12]), &at([12, 13, 14, 15, 16, 17, 18, 19, 29, 28, 27, 26])), "1AAAAAAAA .....AAAA"),
        (12, |c| c.arrow(&at([11, 12]), &at([12, 13, 14, 15, 16, 17, 18, 19, 29, 28, 27])), "1ABBBBBBB ......BBB"),
        (25, |c| c.renban(&at([11, 12, 13, 14, 15, 16, 17])), "JKLMNOP"),
    ];
    for (size, add, rows) in rare {
        let puzzle = puzzle(size, add, rows);
        let changes =
            puzzle.given_cells().flat_map(|cell| (1..=size as u8).map(move |d| (cell, d)));
        let changed = |(cell, digit): (usize, u8)| {
            let mut grid = puzzle.givens.clone();
            grid[cell] = digit;
            grid
        };
        let grids: Vec<_> = changes.map(changed).collect();
        assert!((1..grids.len()).contains(&agreed(&puzzle, &grids)), "{rows}");
    }
}

/// Whether the blanks among `cells` can be filled so as to keep the rule.
fn can_fill(puzzle: &Puzzle, values: &mut [u8], cells: &[usize], all_differ: bool) -> bool {
    let Some(&blank) = cells.iter().find(|&&cell| values[cell] == BLANK) else {
        return keeps_rules(puzzle, values);
    };
    (1..=puzzle.layout.size() as u8).any(|digit| {
        let is_taken = all_differ && cells.iter().any(|&cell| values[cell] == digit);
        values[blank] = digit;
        let filled = !is_taken && can_fill(puzzle, values, cells, all_differ);
        values[blank] = BLANK;
        filled
    })
}

#[test]
fn a_clue_with_blanks_is_broken_just_when_no_digits_can_fill_them() {
    let (rng, shape) = (&mut Rng::with_seed(2), BoxShape::usual(6).unwrap());
    let looks_past_its_cells = |name: &str| name.ends_with("imum") || name.ends_with("indexer");
    for &(name, draw) in
        EVERY_RULE.iter().filter(|it| !is_global(it.0) && !looks_past_its_cells(it.0))
    {
        let all_differ = ["killer-cage", "sandwich", "x-sum", "skyscraper"].contains(&name);
        for _ in 0..if all_differ { 150 } else { 25 } {
            let Some(puzzle) = drawn(6, draw, rng) else { continue };
            let (cells, mut values) = (puzzle.rules[0].cells(), solved(shape, rng));
            for _ in 0..rng.usize(1..=if all_differ { 5 } else { 3 }) {
                values[cells[rng.usize(..cells.len())]] = BLANK;
            }
            if !has_repeat(&puzzle, &values) && !visits_a_cell_twice(&*puzzle.rules[0]) {
                let fillable = can_fill(&puzzle, &mut values, &cells, all_differ);
                assert_eq!(
                    keeps_rules(&puzzle, &values),
                    fillable,
                    "{:?} {values:?}",
                    puzzle.rules
                );
            }
        }
    }
}

/// The definitions take a blank that is visited twice for two blanks.
fn visits_a_cell_twice(rule: &dyn Rule) -> bool {
    let drawing = rule.drawing().unwrap();
    let path = drawn_cells(&drawing);
    distinct(path).len() < path.len()
}
