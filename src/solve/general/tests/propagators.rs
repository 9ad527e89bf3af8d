//! For each rule, random clues on small grids: the search finds exactly the grids that the plain
//! definition accepts, and that definition breaks no part of a grid that it accepts.

use std::sync::Arc;

use fastrand::Rng;

use super::{LEARNING, PLAIN, SHORT_TURNS, Schedule, WIDE, fillings, found};
use crate::check::plain::obeys_rules;
use crate::model::{BoxShape, Layout, Puzzle};
use crate::rules::samples::{Draw, EVERY_RULE};
use crate::rules::{Clues, Plan};
use crate::samples;

/// Sizes, and as many givens as leave brute force a few dozen grids.
const GRIDS: [(usize, usize); 6] = [(4, 1), (5, 7), (6, 8), (7, 20), (9, 34), (12, 88)];

/// A layout and a finished grid. A prime size has a Latin square that steps evenly.
fn solved(size: usize, rng: &mut Rng) -> (Arc<Layout>, Vec<u8>) {
    if let Some(shape) = BoxShape::usual(size) {
        return (Layout::boxed(shape), samples::solved(shape, rng));
    }
    let [down, across, first] = [(); 3].map(|()| rng.usize(1..size));
    let digit =
        |cell: usize| ((first + cell / size * down + cell % size * across) % size) as u8 + 1;
    (Plan::latin(size).unwrap().finish(), (0..size * size).map(digit).collect())
}

/// Adds random clues, preferring ones that the grid obeys. Some draws are bad definitions.
fn add(puzzle: &mut Puzzle, draw: Draw, tries: usize, rng: &mut Rng) {
    let mut last = None;
    for _ in 0..tries {
        let mut clues = Clues::of(puzzle);
        if draw(&mut clues, rng).is_ok() {
            let drawn = last.insert(clues.finish(puzzle.givens.clone()));
            if obeys_rules(drawn, &drawn.givens) {
                break;
            }
        }
    }
    *puzzle = last.unwrap_or(puzzle.clone());
}

/// Returns how many grids the rules accepted, and how many they refused.
fn compare(draws: &[Draw], round: usize, schedules: &[Schedule], rng: &mut Rng) -> [usize; 2] {
    let (size, givens) = GRIDS[round % GRIDS.len()];
    let (layout, grid) = solved(size, rng);
    let mut puzzle = Clues::new(layout).finish(grid);
    for &draw in draws {
        add(&mut puzzle, draw, if rng.u8(..8) == 0 { 1 } else { 60 }, rng);
    }
    puzzle.givens = samples::punch(&puzzle.givens, givens, rng);
    let (right, wrong): (Vec<_>, Vec<_>) =
        fillings(&puzzle).into_iter().partition(|grid| obeys_rules(&puzzle, grid));
    for &schedule in schedules {
        assert!(
            found(&puzzle, schedule) == right,
            "{schedule:?} {:?} {:?}",
            puzzle.rules,
            puzzle.givens
        );
    }
    for grid in right.iter().take(20) {
        let part = samples::punch(grid, rng.usize(..grid.len()), rng);
        assert!(obeys_rules(&puzzle, &part), "{:?} {part:?}", puzzle.rules);
    }
    [right.len(), wrong.len()]
}

#[test]
fn each_rule_is_searched_as_it_is_defined() {
    let mut rng = Rng::with_seed(1);
    for &(_, draw) in EVERY_RULE {
        compare(&[draw], 0, &[PLAIN, WIDE, LEARNING], &mut rng);
        compare(&[draw], 1, &[PLAIN], &mut rng);
    }
}

#[test]
#[ignore = "takes some seconds when optimised"]
fn each_rule_is_searched_as_it_is_defined_on_many_grids() {
    let mut rng = Rng::with_seed(2);
    for &(name, draw) in EVERY_RULE {
        let (mut accepted, mut refused) = (0, 0);
        for round in 0..120 {
            let [right, wrong] = compare(&[draw], round, &[PLAIN, WIDE, LEARNING], &mut rng);
            accepted += if wrong > 0 { right } else { 0 };
            refused += wrong;
        }
        assert!(accepted > 0 && refused > 0, "{name} accepted {accepted} and refused {refused}");
    }
}

fn mixtures(rounds: usize, names: impl Fn(&str) -> bool, schedules: &[Schedule]) {
    let mut rng = Rng::with_seed(3);
    let rules: Vec<_> = EVERY_RULE.iter().filter(|rule| names(rule.0)).collect();
    let mut accepted = 0;
    for round in 0..rounds {
        let draws: Vec<_> =
            (0..rng.usize(2..9)).map(|_| rules[rng.usize(..rules.len())].1).collect();
        accepted += compare(&draws, round, schedules, &mut rng)[0];
    }
    assert!(accepted > 0);
}

fn is_sum(name: &str) -> bool {
    ["killer-cage", "sum", "little-killer", "arrow"].contains(&name)
}

#[test]
fn sums_implied_by_others_lose_no_solution() {
    mixtures(15, is_sum, &[PLAIN]);
}

#[test]
#[ignore = "takes some seconds when optimised"]
fn rules_are_searched_together_as_they_are_defined() {
    mixtures(600, is_sum, &[PLAIN, WIDE, LEARNING, SHORT_TURNS]);
    mixtures(600, |_| true, &[PLAIN, WIDE, LEARNING, SHORT_TURNS]);
}
