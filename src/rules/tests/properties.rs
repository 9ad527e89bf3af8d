//! Random clues, held to brute force and to their own constraints. No search is involved.

use fastrand::Rng;

use super::{Add, at, layout, puzzle, switch};
use crate::check::plain::{breaches, has_repeat};
use crate::model::constraint::only;
use crate::model::{BLANK, BoxShape, Puzzle, Rule, Symbols};
use crate::rules::Clues;
use crate::rules::clue::distinct;
use crate::rules::registry::{self, RuleType};
use crate::rules::samples::{GRIDS, draw, with_clue};
use crate::samples::solved;

/// A puzzle with a random clue, unless the draw was a bad definition.
fn drawn(size: usize, rule: &RuleType, rng: &mut Rng) -> Option<Puzzle> {
    let mut clues = Clues::new(layout(size));
    draw(rule, &mut clues, rng).ok()?;
    Some(clues.finish(Vec::new())).filter(|it| !it.rules.is_empty())
}

fn is_global(rule: &RuleType) -> bool {
    rule.is_switch() || rule.forms[0].contains("grid") || rule.forms[0].contains("AREA")
}

fn keeps_rules(puzzle: &Puzzle, values: &[u8]) -> bool {
    breaches(puzzle, values, &Symbols::Numbers).is_empty()
}

/// Holds the constraints to the definition, and returns how many of the grids both accept.
fn agreed(puzzle: &Puzzle, grids: &[Vec<u8>]) -> usize {
    let constraints: Vec<_> =
        puzzle.rules.iter().flat_map(|rule| rule.constraints(&puzzle.layout)).collect();
    let accepted = |grid: &&Vec<u8>| {
        let kept = keeps_rules(puzzle, grid);
        let met =
            constraints.iter().all(|constraint| constraint.can_hold(&|cell| only(grid[cell])));
        assert_eq!(met, kept, "{:?} {grid:?}", puzzle.rules);
        kept
    };
    grids.iter().filter(accepted).count()
}

#[test]
fn a_clues_constraints_accept_the_finished_grids_that_its_definition_does() {
    let rng = &mut Rng::with_seed(1);
    let grids = GRIDS.map(|(make, _)| (0..12).map(|_| make(rng)).collect::<Vec<_>>());
    for rule in registry::all().filter(|rule| !is_global(rule)) {
        let (mut accepted, mut tried) = (0, 0);
        for grids in grids.iter().cycle().take(44) {
            if let Some(puzzle) = with_clue(&grids[0], rule, 6, rng) {
                // A repeat in a cage is left to its unit.
                let values = grids.iter().map(|it| it.givens.clone());
                let values: Vec<_> = values.filter(|it| !has_repeat(&puzzle, it)).collect();
                accepted += agreed(&puzzle, &values);
                tried += values.len();
            }
        }
        assert!((1..tried).contains(&accepted), "{} accepted {accepted} of {tried}", rule.name);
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
    let looks_past_its_cells =
        |name: &str| ["imum", "indexer", "rank"].iter().any(|end| name.ends_with(end));
    let mut patient = Vec::new();
    for rule in registry::all().filter(|it| !is_global(it) && !looks_past_its_cells(it.name)) {
        let all_differ = rule.name == "killer-cage" || rule.forms[0].contains("SIDE");
        for _ in 0..if all_differ { 150 } else { 25 } {
            let Some(puzzle) = drawn(6, rule, rng) else { continue };
            let (cells, mut values) = (puzzle.rules[0].cells(), solved(shape, rng));
            for _ in 0..rng.usize(1..=if all_differ { 5 } else { 3 }) {
                rng.choice(&cells).into_iter().for_each(|&cell| values[cell] = BLANK);
            }
            if !has_repeat(&puzzle, &values) && !visits_a_cell_twice(&*puzzle.rules[0]) {
                let fillable = can_fill(&puzzle, &mut values, &cells, all_differ);
                let is_kept = keeps_rules(&puzzle, &values);
                assert!(is_kept || !fillable, "{:?} {values:?}", puzzle.rules);
                patient.extend((is_kept != fillable).then_some(rule.name));
            }
        }
    }
    patient.dedup();
    assert_eq!(patient, [""; 0]);
}

/// The definitions take a blank that is visited twice for two blanks.
fn visits_a_cell_twice(rule: &dyn Rule) -> bool {
    let path = &rule.statement().lists.concat();
    distinct(path).len() < path.len()
}
