//! Published puzzles, from the folder that `SUDOKU_CHECK_DATA` names.

use std::path::PathBuf;

use serde_json::Value;

use crate::check::plain::obeys_rules;
use crate::model::{BLANK, Puzzle};
use crate::samples;
use crate::setters::iss;
use crate::solve;

fn read(name: &str) -> String {
    let folder = std::env::var_os("SUDOKU_CHECK_DATA").expect("SUDOKU_CHECK_DATA is not set");
    std::fs::read_to_string(PathBuf::from(folder).join("variants").join(name)).unwrap()
}

/// Holds a puzzle to its count of solutions, up to 2, and to its only solution if that is known.
fn check(name: &str, puzzle: &Puzzle, count: usize, solution: &[u8]) {
    let found = solve::solutions(puzzle, 2, &super::unlimited().budget()).unwrap();
    assert_eq!(found.len(), count, "{name}");
    for grid in &found {
        assert!(obeys_rules(puzzle, grid) && !grid.contains(&BLANK), "{name}");
        assert!(puzzle.given_cells().all(|cell| grid[cell] == puzzle.givens[cell]), "{name}");
    }
    match &found[..] {
        [only] if !solution.is_empty() => assert_eq!(only, solution, "{name}"),
        [first, second] => assert_ne!(first, second, "{name}"),
        _ => {}
    }
}

fn check_table(file: &str, wanted: impl Fn(&str) -> bool) -> usize {
    let (table, mut checked) = (read(file), 0);
    for line in table.lines().skip(1) {
        let [name, givens, solution, count] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{file} has a row without 4 fields");
        };
        if wanted(count) {
            let solution =
                if count == "1" { samples::entry(solution).puzzle.givens } else { Vec::new() };
            check(name, &samples::entry(givens).puzzle, count.parse().unwrap(), &solution);
            checked += 1;
        }
    }
    checked
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn interactive_sudoku_solver_puzzles_have_their_known_solutions() {
    let mut checked = 0;
    for line in read("iss.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let (name, text) = (row["name"].as_str().unwrap(), row["input"].as_str().unwrap());
        assert!(iss::is_iss(text), "{name}");
        let entry = iss::read(text).unwrap();
        assert_eq!(entry.unread, [], "{name}");
        let Some(count) = row["solutions_up_to_2"].as_u64() else { continue };
        let one = if entry.puzzle.layout.size() > 9 { b'A' } else { b'1' };
        let digits = row["solution"].as_str().unwrap_or_default().bytes();
        let solution: Vec<_> = digits.map(|digit| digit.wrapping_sub(one) + 1).collect();
        check(name, &entry.puzzle, count as usize, &solution);
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn large_grids_have_their_known_solutions() {
    assert!(check_table("16x16.tsv", |_| true) > 0);
    assert!(check_table("25x25.tsv", |_| true) > 0);
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn hard_large_grids_with_a_known_count_have_it() {
    assert!(check_table("25x25-hard.tsv", |count| !count.is_empty()) > 0);
}
