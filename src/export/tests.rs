use fastrand::Rng;

use super::*;
use crate::io::input::ReadOptions;
use crate::model::Source;
use crate::rules::registry;
use crate::rules::samples::{GRIDS, punched, with_clue};
use crate::samples;
use crate::setters;
use crate::solve::{self, Limits};

fn read(text: &str, format: Export) -> Entry {
    match format {
        Export::Line => samples::entry(text),
        Export::Toml => setters::read_puzzle_file(text).entry.unwrap(),
        _ => setters::from_text(text, &Source::Memory, &ReadOptions::default()).unwrap().unwrap(),
    }
}

fn solutions(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let limits = Limits { timeout: None, ..Limits::default() };
    let mut all = solve::solutions(puzzle, usize::MAX, &limits.budget()).unwrap();
    all.sort();
    all
}

/// How many puzzles each format could state.
fn round_trips(grids: impl Fn(usize) -> Vec<usize>, seed: u64) -> [usize; 5] {
    let (rng, mut written) = (&mut Rng::with_seed(seed), [0; 5]);
    for (at, rule) in registry::all().enumerate() {
        for (make, givens) in grids(at).into_iter().map(|it| GRIDS[it]) {
            let Some(puzzle) = with_clue(&make(rng), rule, 30, rng) else { continue };
            let puzzle = punched(&puzzle, givens, rng);
            let (entry, expected) = (Entry::new(puzzle.clone()), solutions(&puzzle));
            for (format, written) in Export::ALL.into_iter().zip(&mut written) {
                match write(&entry, format, false) {
                    Ok(text) => {
                        let read = read(&text, format);
                        assert_eq!(read.unread, [], "{text}");
                        assert!(solutions(&read.puzzle) == expected, "{text} {:?}", puzzle.rules);
                        *written += 1;
                    }
                    Err(error) => assert!(format != Export::Toml, "{error} {:?}", puzzle.rules),
                }
            }
        }
    }
    written
}

#[test]
fn an_export_has_the_same_solutions_and_a_puzzle_file_can_state_every_rule() {
    let [_, toml, fpuzzles, sudokupad, iss] = round_trips(|at| vec![0, 2 + at % 5], 1);
    assert!(
        toml > 100 && iss > 80 && fpuzzles > 20 && sudokupad == fpuzzles,
        "{toml} {iss} {fpuzzles}"
    );
}

#[test]
#[ignore = "takes some seconds when optimised"]
fn an_export_has_the_same_solutions_on_many_grids() {
    let [_, toml, ..] = round_trips(|_| (0..44).map(|it| it % GRIDS.len()).collect(), 2);
    assert!(toml > 2000);
}

#[test]
fn what_a_format_cannot_state_is_named() {
    let entry = read("sudoku-format = 1\nsize = 4\nsequence-line = 'r1c1-r1c3'", Export::Toml);
    for format in [Export::Line, Export::Fpuzzles, Export::Sudokupad] {
        assert!(write(&entry, format, false).unwrap_err().contains("`sequence-line`"), "{format}");
    }
    let entry = read("sudoku-format = 1\nsize = 4\nwobble = 'r1c1'", Export::Toml);
    assert!(write(&entry, Export::Line, false).unwrap_err().contains("wobble"));
    assert_eq!(write(&entry, Export::Line, true), Ok(".".repeat(16)));
}
