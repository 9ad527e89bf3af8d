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
        Export::Toml => puzzle_file::read(text).entry.unwrap(),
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
    let entry = read("sudoku-format = 1\nsize = 4\nvalue-indexer = 'r1c1-r1c3'", Export::Toml);
    for format in [Export::Line, Export::Fpuzzles, Export::Sudokupad] {
        assert!(write(&entry, format, false).unwrap_err().contains("`value-indexer`"), "{format}");
    }
    let entry = read("sudoku-format = 1\nsize = 4\nwobble = 'r1c1'", Export::Toml);
    assert!(write(&entry, Export::Line, false).unwrap_err().contains("wobble"));
    assert_eq!(write(&entry, Export::Line, true), Ok(".".repeat(16)));
}

/// What SudokuPad shows of a link: the editor's own keys, the free drawings and the rules text.
fn as_shown(link: &str) -> Entry {
    let json = lz_str::decompress_from_base64(link.split_once("fpuzzles").unwrap().1).unwrap();
    let mut object: serde_json::Value =
        serde_json::from_str(&String::from_utf16(&json).unwrap()).unwrap();
    for (key, ..) in fpuzzles::keys::EXTENSIONS {
        object.as_object_mut().unwrap().remove(key);
    }
    read(&object.to_string().replace("givenPencilMarks", "candidates"), Export::Sudokupad)
}

#[test]
fn every_rule_that_has_a_sentence_comes_back_from_its_drawings_and_text_alone() {
    let rng = &mut Rng::with_seed(3);
    let grid = Puzzle::boxed(BoxShape::CLASSIC, samples::solved(BoxShape::CLASSIC, rng));
    for rule in registry::all().filter(|it| it.conventions.iter().any(|it| !it.says.is_empty())) {
        let puzzles = (0..200).filter_map(|_| with_clue(&grid, rule, 1, rng));
        let links = puzzles.filter(|it| !it.rules.is_empty()).filter_map(|puzzle| {
            Some((write(&Entry::new(puzzle.clone()), Export::Sudokupad, false).ok()?, puzzle))
        });
        let links: Vec<_> = links.take(3).collect();
        assert!(!links.is_empty(), "no {} could be shown", rule.name);
        for (link, puzzle) in links {
            let shown = as_shown(&link);
            assert_eq!(shown.unread, [], "{link}");
            assert!(RuleSet::of(&shown.puzzle) == RuleSet::of(&puzzle), "{link}");
        }
    }
}

#[test]
fn clues_that_would_look_alike_get_colours_of_their_own_or_are_refused() {
    let file = "sudoku-format = 1\nauthor = 'A'\ngerman-whisper = 'r1c1-r1c3'\nwhisper = '3: r2c1-r2c3'\n\
                slow-thermometer = 'r3c1-r3c3'\nthermo = 'r4c1-r4c3'\ndouble-arrow = 'r5c1-r5c3'\n\
                between-line = 'r6c1-r6c3'\nkropki = 'white: r7c1 r7c2'\nx-sum = '9: top c9'\n";
    let entry = read(file, Export::Toml);
    let shown = as_shown(&write(&entry, Export::Sudokupad, false).unwrap());
    assert!(
        RuleSet::of(&shown.puzzle) == RuleSet::of(&entry.puzzle) && entry.puzzle.rules.len() == 8
    );
    assert_eq!(shown.author.as_deref(), Some("A"));
    let entry = read(&format!("{file}skyscraper = '3: top c8'"), Export::Toml);
    assert!(write(&entry, Export::Sudokupad, false).unwrap_err().contains("cannot state the rule"));
}

#[test]
fn a_long_little_killer_starts_at_its_top_in_iss() {
    let entry = read("sudoku-format = 1\nlittle-killer = '45: r9c1 up-right'", Export::Toml);
    assert!(write(&entry, Export::Iss, false).unwrap().ends_with(".LittleKiller~45~R1C9"));
}

#[test]
fn the_keys_of_fpuzzles_name_rules_that_exist() {
    for (key, rule, _) in fpuzzles::keys::NATIVE.into_iter().chain(fpuzzles::keys::EXTENSIONS) {
        assert!(registry::named(rule).is_some(), "`{key}` is for `{rule}`");
    }
}
