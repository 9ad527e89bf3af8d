use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::model::constraint::only;
use crate::model::rule::Filled;
use crate::model::{BLANK, BoxShape, Entry, Source, Symbols};
use crate::read::ReadOptions;
use crate::rules::registry;
use crate::rules::samples::{GRIDS, punched, right_fillings, with_clue};
use crate::setters;

fn answer(entry: &Entry, asked: Questions, limits: &Limits) -> Replies {
    super::answer(&Record::new(Source::Memory, Ok(entry.clone())), asked, limits)
}

const ALL: Questions = Questions { count: Some(100_000), candidates: true, spare_clues: true };

/// Every solution, by trying each digit in each blank against the rules' plain definitions.
fn brute_force(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    fn fill(puzzle: &Puzzle, values: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
        let board = Filled { layout: &puzzle.layout, values, symbols: &Symbols::Numbers };
        if puzzle.rules.iter().any(|rule| !rule.breaches(board).is_empty()) {
            return;
        }
        let Some(cell) = values.iter().position(|&value| value == BLANK) else {
            return found.push(values.clone());
        };
        let units: Vec<_> = puzzle.units().filter(|unit| unit.cells.contains(&cell)).collect();
        for digit in 1..=puzzle.layout.size() as u8 {
            if !units.iter().flat_map(|unit| &unit.cells).any(|&other| values[other] == digit) {
                values[cell] = digit;
                fill(puzzle, values, found);
                values[cell] = BLANK;
            }
        }
    }
    let mut found = Vec::new();
    fill(puzzle, &mut puzzle.givens.clone(), &mut found);
    found
}

fn assert_counts_and_candidates(puzzle: &Puzzle) -> usize {
    assert_replies_fit(puzzle, &brute_force(puzzle))
}

fn assert_replies_fit(puzzle: &Puzzle, solutions: &[Vec<u8>]) -> usize {
    let replies =
        answer(&Entry::new(puzzle.clone()), ALL, &Limits { timeout: None, ..Limits::default() });
    assert_eq!(replies.count, Some(Count { solutions: solutions.len() as u64, exact: true }));
    let digits = |cell: usize| solutions.iter().fold(0, |all, it| all | only(it[cell]));
    assert_eq!(replies.candidates, Some(Ok((0..puzzle.givens.len()).map(digits).collect())));
    solutions.len()
}

fn finished(shape: BoxShape, rng: &mut Rng) -> Vec<u8> {
    let size = shape.size();
    let mut givens = vec![BLANK; size * size];
    givens[..size].iter_mut().zip(1..).for_each(|(given, digit)| *given = digit);
    rng.shuffle(&mut givens[..size]);
    let found = solve::solutions(&Puzzle::boxed(shape, givens), 12, &Limits::default().budget());
    rng.choice(found.unwrap()).unwrap()
}

#[test]
fn counts_and_candidates_of_plain_puzzles_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(1);
    for (shape, kept) in [(BoxShape { rows: 2, columns: 3 }, 7), (BoxShape::CLASSIC, 29)] {
        let count = |round: usize| {
            let mut givens = finished(shape, rng);
            // Givens at the start keep brute force quick.
            let mut cells: Vec<usize> = (shape.size() / 2..givens.len()).collect();
            rng.shuffle(&mut cells);
            cells[kept - 4 + 2 * round..].iter().for_each(|&cell| givens[cell] = BLANK);
            assert_counts_and_candidates(&Puzzle::boxed(shape, givens))
        };
        let counts: Vec<usize> = (0..4).map(count).collect();
        assert!(counts.iter().any(|&it| it > 50) && counts.iter().any(|&it| it < 50), "{counts:?}");
    }
}

#[test]
fn counts_and_candidates_agree_with_brute_force_under_every_rule() {
    let (rng, mut solutions) = (&mut Rng::with_seed(3), 0);
    for (rule, (make, givens)) in registry::all().zip(GRIDS[..7].iter().cycle()) {
        let grid = make(rng);
        let puzzle = punched(&with_clue(&grid, rule, 30, rng).unwrap_or(grid), givens + 1, rng);
        solutions += assert_replies_fit(&puzzle, &right_fillings(&puzzle));
    }
    assert!(solutions > 500);
}

/// A 4x4 from f-puzzles with clues that mostly fit one solution.
fn random_variant(rng: &mut Rng) -> Value {
    let solution = finished(BoxShape { rows: 2, columns: 2 }, rng);
    let name = |cell: usize| format!("R{}C{}", cell / 4 + 1, cell % 4 + 1);
    let mut object = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    let all_dots = rng.u8(..3) == 0;
    object["nonconsecutive"] = all_dots.into();
    let mut add = |key: &str, clue: Value| match object[key].as_array_mut() {
        Some(list) => list.push(clue),
        None => object[key] = json!([clue]),
    };
    let across = (0..16).filter(|cell| cell % 4 < 3).map(|cell| (cell, cell + 1));
    for (a, b) in across.chain((0..12).map(|cell| (cell, cell + 4))) {
        let (cells, one, other) = ([name(a), name(b)], solution[a], solution[b]);
        if one.abs_diff(other) == 1 && (all_dots || rng.u8(..4) == 0) {
            add("difference", json!({"cells": cells}));
        }
        match rng.u8(..60) {
            0..8 => add("killercage", json!({"cells": cells, "value": one + other})),
            8..20 if one < other => add("thermometer", json!({"lines": [cells]})),
            20..30 if one == 4 => add("maximum", json!({"cell": cells[0]})),
            30 => add("maximum", json!({"cell": cells[1]})),
            _ => {}
        }
    }
    object
}

fn read(object: &Value) -> Entry {
    setters::from_json(object, &Source::Memory, &ReadOptions::default()).unwrap().unwrap()
}

#[test]
fn replies_for_variants_agree_with_brute_force_and_with_deleting_each_clue() {
    let rng = &mut Rng::with_seed(2);
    let mut spare_in_all = 0;
    for _ in 0..25 {
        let mut object = random_variant(rng);
        if let Some(marks) = object.get_mut("maximum").and_then(Value::as_array_mut) {
            marks.sort_by_key(Value::to_string);
            marks.dedup();
        }
        let entry = read(&object);
        assert_counts_and_candidates(&entry.puzzle);
        let spare = answer(&entry, ALL, &Limits::default()).spare_clues.unwrap().unwrap();
        let keys = [
            ("difference", "difference"),
            ("killercage", "killer-cage"),
            ("thermometer", "thermometer"),
            ("maximum", "maximum"),
        ];
        for (key, rule) in keys {
            let can_go = |&index: &usize| {
                let mut rest = object.clone();
                rest[key].as_array_mut().unwrap().remove(index);
                brute_force(&read(&rest).puzzle).len() == 1
            };
            let expected = (0..object[key].as_array().map_or(0, Vec::len)).filter(can_go).count();
            assert_eq!(
                spare.iter().filter(|it| it.rule() == rule).count(),
                expected,
                "{key}: {object}"
            );
        }
        spare_in_all += spare.len();
    }
    assert!(spare_in_all > 20);
}

#[test]
fn a_count_is_exact_unless_the_limit_or_the_time_stops_it() {
    let empty = Entry::new(Puzzle::boxed(BoxShape { rows: 2, columns: 2 }, vec![BLANK; 16]));
    let count = |entry, limit, limits: &Limits| {
        let count = answer(entry, Questions { count: Some(limit), ..Questions::default() }, limits);
        count.count.map(|it| (it.solutions, it.exact)).unwrap()
    };
    let limits = Limits::default();
    assert_eq!([287, 288].map(|it| count(&empty, it, &limits)), [(287, false), (288, true)]);
    let classic = Entry::new(Puzzle::boxed(BoxShape::CLASSIC, vec![BLANK; 81]));
    assert_eq!(count(&classic, 50, &limits), (50, false));

    let no_time = Limits { timeout: Some(Duration::ZERO), ..limits };
    assert_eq!(count(&classic, 50, &no_time), (0, false));
    assert_eq!(answer(&classic, ALL, &no_time).candidates, Some(Err(OutOfTime)));
}

#[test]
fn the_pattern_of_the_givens_has_the_symmetries_that_keep_it() {
    let of = |cells: &[usize]| {
        let givens = (0..16).map(|cell| u8::from(cells.contains(&cell))).collect();
        let found = symmetries(&Puzzle::boxed(BoxShape { rows: 2, columns: 2 }, givens));
        found.into_iter().map(Symmetry::as_str).collect::<Vec<_>>()
    };
    assert_eq!(of(&[1, 14]), ["half-turn"]);
    assert_eq!(of(&[1, 7, 14, 8]), ["half-turn", "quarter-turn"]);
    assert_eq!(of(&[1, 2]), ["left-right-mirror"]);
    assert_eq!(of(&[1, 13]), ["top-bottom-mirror"]);
    assert_eq!(of(&[1, 4]), ["falling-diagonal-mirror"]);
    assert_eq!(of(&[1, 11]), ["rising-diagonal-mirror"]);
    assert!(of(&[1]).is_empty() && of(&[]).is_empty());
}
