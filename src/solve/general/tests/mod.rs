//! Every way of searching is held to brute force over the rules' plain definitions.

mod data_suite;
mod propagators;

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use fastrand::Rng;
use fearless_simd::Level;

use super::turns::{self, Schedule};
use super::{network, redundant_givens};
use crate::check::plain::{has_repeat, obeys_rules};
use crate::model::{BLANK, BoxShape, Cell, Puzzle};
use crate::rules::samples::{fillings, right_fillings};
use crate::rules::{Clues, GridSide, LayoutPlan, SAMURAI};
use crate::samples;
use crate::solve::{self, Limits, OutOfTime};

const NEVER: u64 = u64::MAX / 64;
const PLAIN: Schedule = Schedule { plain_work: NEVER, ..Schedule::USUAL };
const WIDE: Schedule = Schedule { plain_work: 0, wide_work: NEVER, ..Schedule::USUAL };
const LEARNING: Schedule = Schedule { plain_work: 0, wide_work: 0, conflicts: NEVER, level: None };
const SHORT_TURNS: Schedule = Schedule { plain_work: 300, wide_work: 1, conflicts: 1, level: None };

fn unlimited() -> Limits {
    Limits { timeout: None, ..Limits::default() }
}

/// Every solution that a schedule finds, sorted.
fn found(puzzle: &Puzzle, schedule: Schedule) -> Vec<Vec<u8>> {
    let (limits, mut found) = (unlimited(), Vec::new());
    let network = network(puzzle, &limits.budget()).unwrap();
    let mut visit = |solution: &[u8]| {
        found.push(solution.to_vec());
        Continue(())
    };
    let start = network.start(&puzzle.givens);
    turns::search(&network, start, schedule, &limits.budget(), &mut visit).unwrap();
    found.sort();
    found
}

fn empty(size: usize) -> Puzzle {
    Puzzle::boxed(BoxShape::usual(size).unwrap(), vec![BLANK; size * size])
}

#[test]
fn every_schedule_finds_each_of_the_288_small_grids_once() {
    let all = fillings(&empty(4));
    assert_eq!(all.len(), 288);
    let baseline = Schedule { level: Some(Level::baseline()), ..WIDE };
    for schedule in [Schedule::USUAL, PLAIN, WIDE, baseline, LEARNING, SHORT_TURNS] {
        assert_eq!(found(&empty(4), schedule), all, "{schedule:?}");
    }
}

#[test]
fn more_solutions_than_are_remembered_still_come_once_each() {
    let puzzle = Clues::new(LayoutPlan::latin(5).unwrap().finish()).finish(vec![1, 2, 3, 4, 5]);
    let all = fillings(&puzzle);
    assert_eq!(all.len(), 1344);
    for schedule in [Schedule::USUAL, LEARNING] {
        assert_eq!(found(&puzzle, schedule), all, "{schedule:?}");
    }
}

#[test]
fn overlapping_grids_are_solved_and_their_holes_stay_blank() {
    let mut plan = LayoutPlan::overlapping(4, &[Cell::new(0, 0), Cell::new(2, 2)]).unwrap();
    plan.boxes(BoxShape::usual(4).unwrap()).unwrap();
    let puzzle = Clues::new(plan.finish()).finish(vec![1, 2, 3, 4]);
    let all = fillings(&puzzle);
    assert_eq!(all.len(), 12 * 12);
    for schedule in [PLAIN, WIDE, LEARNING, SHORT_TURNS] {
        assert_eq!(found(&puzzle, schedule), all, "{schedule:?}");
    }
}

#[test]
fn an_empty_samurai_and_an_empty_large_grid_have_solutions() {
    let mut plan = LayoutPlan::overlapping(9, &SAMURAI).unwrap();
    plan.boxes(BoxShape::CLASSIC).unwrap();
    for puzzle in [Clues::new(plan.finish()).finish(Vec::new()), empty(16)] {
        let solutions = solve::solutions(&puzzle, 2, &unlimited().budget()).unwrap();
        assert_ne!(solutions[0], solutions[1]);
        for solution in solutions {
            assert!(!has_repeat(&puzzle, &solution));
            assert!(puzzle.layout.cells().all(|cell| solution[cell] != BLANK));
        }
    }
}

#[test]
fn every_division_into_regions_is_found_once() {
    let mut plan = LayoutPlan::rectangle(4, 4, 4).unwrap();
    plan.lines().unwrap();
    plan.labels().unwrap();
    let mut clues = Clues::new(plan.finish());
    clues.chaos_construction(None).unwrap();
    let puzzle = clues.finish(vec![1, 2, 3, 4]);
    // 24 Latin squares, and 117 ways to cut a square into four pieces.
    assert_eq!(fillings(&puzzle).len(), 24 * 117);
    let all = right_fillings(&puzzle);
    assert!(all.len() > 48);
    for schedule in [PLAIN, WIDE, LEARNING, SHORT_TURNS] {
        assert_eq!(found(&puzzle, schedule), all, "{schedule:?}");
    }
}

#[test]
fn givens_that_repeat_have_no_solution() {
    let mut puzzle = empty(6);
    (puzzle.givens[0], puzzle.givens[8]) = (3, 3);
    assert_eq!(found(&puzzle, Schedule::USUAL).len(), 0);
}

#[test]
fn a_given_is_redundant_exactly_when_the_rest_have_one_solution() {
    let (mut rng, shape) = (Rng::with_seed(1), BoxShape::usual(6).unwrap());
    let mut tried = 0;
    while tried < 10 {
        let solution = samples::solved(shape, &mut rng);
        let puzzle = Puzzle::boxed(shape, samples::punch(&solution, 17, &mut rng));
        if fillings(&puzzle).len() > 1 {
            continue;
        }
        tried += 1;
        let is_spare = |&cell: &usize| {
            let mut without = puzzle.clone();
            without.givens[cell] = BLANK;
            fillings(&without).len() == 1
        };
        let mut redundant = Vec::new();
        let mut visit = |cell| {
            redundant.push(cell);
            Continue(())
        };
        redundant_givens(&puzzle, &solution, &unlimited().budget(), &mut visit).unwrap();
        assert_eq!(redundant, puzzle.given_cells().filter(is_spare).collect::<Vec<_>>());
    }
}

#[test]
fn every_schedule_stops_when_it_is_cancelled() {
    let puzzle = empty(8);
    for schedule in [PLAIN, WIDE, LEARNING] {
        let (limits, mut seen) = (unlimited(), 0);
        let network = network(&puzzle, &limits.budget()).unwrap();
        let mut visit = |_: &[u8]| {
            limits.cancel.cancel();
            seen += 1;
            if seen < 100_000 { Continue(()) } else { Break(()) }
        };
        let start = network.start(&puzzle.givens);
        let outcome = turns::search(&network, start, schedule, &limits.budget(), &mut visit);
        assert_eq!(outcome, Err(OutOfTime), "{schedule:?}");
    }
}

#[test]
fn setting_up_respects_the_budget() {
    let mut clues = Clues::new(empty(25).layout);
    (0..25).for_each(|row| clues.sandwich(GridSide::Left, row, 150).unwrap());
    let limits = Limits { timeout: Some(Duration::ZERO), ..Limits::default() };
    assert!(network(&clues.finish(Vec::new()), &limits.budget()).is_err());
}

#[test]
fn an_automaton_too_large_to_expand_is_still_enforced() {
    let (mut rng, shape) = (Rng::with_seed(2), BoxShape::usual(16).unwrap());
    let mut grid = samples::solved(shape, &mut rng);
    let three_figures = (0..256).find(|&cell| grid[cell] == 9).unwrap();
    let pill = [three_figures, (0..256).find(|&cell| grid[cell] == 12).unwrap()];
    let (mut shaft, mut short) = (Vec::new(), 912);
    for cell in (0..256).filter(|cell| !pill.contains(cell)) {
        if let Some(left) = usize::checked_sub(short, grid[cell].into()) {
            shaft.push(cell);
            short = left;
        }
    }
    let layout = empty(16).layout;
    let cells = |cells: &[usize]| cells.iter().map(|&it| layout.position(it)).collect::<Vec<_>>();
    let solution = grid.clone();
    grid[..16].fill(BLANK);
    for (dropped, expected) in [(0, vec![solution.clone()]), (1, Vec::new())] {
        let mut clues = Clues::new(layout.clone());
        clues.arrow(&cells(&pill), &cells(&[&pill[..1], &shaft[dropped..]].concat())).unwrap();
        let puzzle = clues.finish(grid.clone());
        assert_eq!(obeys_rules(&puzzle, &solution), dropped == 0);
        assert_eq!(found(&puzzle, Schedule::USUAL), expected);
        let network = network(&puzzle, &unlimited().budget()).unwrap();
        let unexpanded = |it: &_| matches!(it, super::propagate::Propagator::Checked(_));
        assert!(network.propagators.iter().any(unexpanded));
    }
}
