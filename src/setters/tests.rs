//! Every rule in both notations, and what the formats' own tests share.

use std::io::Cursor;

use serde_json::{Value, json};

use super::*;
use crate::cells::flag::blank_puzzle;
use crate::io::input::InputFormat;
use crate::model::rule::Filled;
use crate::model::{Puzzle, Record, Symbols, Unread};
use crate::read::collect::Collected;
use crate::rules;
use crate::symmetry::{FirstSeen, PuzzleKey, Seen};

pub(super) const FINISHED: &str = "\
    123456789\
    456789123\
    789123456\
    234567891\
    567891234\
    891234567\
    345678912\
    678912345\
    912345678";

pub(super) fn digits(text: &str) -> Vec<u8> {
    text.chars().map(|char| char.to_digit(36).unwrap_or(0) as u8).collect()
}

pub(super) fn of_text(text: &str) -> Result<Entry, String> {
    assert!(is_puzzle(text), "{text}");
    from_text(text, &Source::Memory, &ReadOptions::default()).unwrap().map_err(|it| it.to_string())
}

pub(super) fn of_toml(keys: &str) -> Result<Entry, String> {
    puzzle_file::read(&format!("sudoku-format = 1\n{keys}")).entry.map_err(|it| it.to_string())
}

/// An empty grid with these further keys.
pub(super) fn fpuzzle(size: usize, keys: Value) -> Value {
    let mut object = json!({"size": size, "grid": vec![vec![json!({}); size]; size]});
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

pub(super) fn of_json(object: &Value) -> Result<Entry, String> {
    from_json(object, &Source::Memory, &ReadOptions::default())
        .unwrap()
        .map_err(|it| it.to_string())
}

pub(super) fn of_file(text: &str, options: &ReadOptions) -> Option<Vec<Record>> {
    let mut intake = Intake::of_stream(Box::new(Cursor::new(text))).unwrap();
    let mut all = Collected::default();
    all.add(open(&mut intake, options).unwrap()?, false).unwrap();
    Some(all.records)
}

pub(super) fn unread(entry: &Entry) -> Vec<&str> {
    entry.unread.iter().map(Unread::name).collect()
}

pub(super) fn are_copies(a: &Puzzle, b: &Puzzle) -> bool {
    let mut seen = Seen::default();
    seen.insert(&PuzzleKey::of(a, true), FirstSeen { file: 0, line: None, record: 0 });
    seen.find(&PuzzleKey::of(b, true)).is_some()
}

fn admits_the_finished_grid(puzzle: &Puzzle) -> bool {
    let values = digits(FINISHED);
    let board = Filled { layout: &puzzle.layout, values: &values, symbols: &Symbols::Numbers };
    let repeats = |cells: &[usize]| {
        cells.iter().any(|&a| cells.iter().any(|&b| a != b && values[a] == values[b]))
    };
    !puzzle.units().any(|unit| repeats(&unit.cells))
        && puzzle.rules.iter().all(|rule| rule.breaches(board).is_empty())
}

/// A rule's name; a clue that [`FINISHED`] keeps and one that it breaks; the first in f-puzzles.
#[rustfmt::skip]
const CLUES: &[[&str; 4]] = &[
    ["killer-cage", "7: r1c1 r1c2 r2c1", "8: r1c1 r1c2 r2c1", r#""killercage":[{"cells":["R1C1","R1C2","R2C1"],"value":"7"}]"#],
    ["killer-cage", "r1c1-r1c3", "r1c4 r2c1", r#""killercage":[{"cells":["R1C1","R1C2","R1C3"],"value":0}]"#],
    ["extra-region", "r1c1..r2c2", "r1c4 r2c1", r#""extraregion":[{"cells":["R1C1","R1C2","R2C1","R2C2"]}]"#],
    ["sum", "8: r1c4 r2c1", "9: r1c4 r2c1", ""],
    ["odd", "r1c1, r1c3", "r1c2", r#""odd":[{"cell":"R1C1"},{"cell":"R1C3"}]"#],
    ["even", "r1c2", "r1c1", r#""even":[{"cell":"R1C2"}]"#],
    ["minimum", "r1c1 r1c2", "r1c2", r#""minimum":[{"cell":"R1C1"},{"cell":"R1C2"}]"#],
    ["maximum", "r1c9", "r1c8", r#""maximum":[{"cell":"R1C9"}]"#],
    ["candidates", "1 2: r1c1 r1c2", "1 2: r1c3", ""],
    ["quadruple", "1 5: r1c1", "1 3: r1c1..r2c2", r#""quadruple":[{"cells":["R1C1","R1C2","R2C1","R2C2"],"values":[1,5]}]"#],
    ["clone", "r1c4 r1c5 = r2c1 r2c2", "r1c4 r1c5 = r2c2 r2c1", r#""clone":[{"cells":["R1C4","R1C5"],"cloneCells":["R2C1","R2C2"]}]"#],
    ["same-values", "r1c4 r1c5 = r2c2 r2c1", "r1c4 r1c5 = r2c2 r2c3", ""],
    ["difference", "r1c1 r1c2", "r1c1 r2c1", r#""difference":[{"cells":["R1C1","R1C2"]}]"#],
    ["difference", "3: r1c1 r2c1", "3: r1c1 r1c2", r#""difference":[{"cells":["R1C1","R2C1"],"value":"3"}]"#],
    ["ratio", "r1c1 r1c2", "r1c1 r2c1", r#""ratio":[{"cells":["R1C1","R1C2"]}]"#],
    ["ratio", "4: r1c1 r2c1", "4: r1c1 r1c2", r#""ratio":[{"cells":["R1C1","R2C1"],"value":4}]"#],
    ["xv", "V: r1c2 r1c3", "X: r1c2 r1c3", r#""xv":[{"cells":["R1C2","R1C3"],"value":"v"}]"#],
    ["xv", "X: r2c6 r2c7", "V: r2c6 r2c7", r#""xv":[{"cells":["R2C6","R2C7"],"value":"X"}]"#],
    ["greater-than", "r1c2 > r1c1", "r1c2 < r1c1", ""],
    ["thermometer", "r1c1-r3c3", "r3c3-r1c1", r#""thermometer":[{"lines":[["R1C1","R2C2","R3C3"]]}]"#],
    ["slow-thermometer", "r1c1-r1c3-r3c3", "r1c3-r1c1", r#""slowthermometer":[{"lines":[["R1C1","R1C2","R1C3","R2C3","R3C3"]]}]"#],
    ["palindrome", "r1c5 r2c4 r2c3 r2c2 r2c3 r2c4 r1c5", "r1c1-r1c3", r#""palindrome":[{"lines":[["R1C5","R2C4","R2C3","R2C2","R2C3","R2C4","R1C5"]]}]"#],
    ["between-line", "r1c1-r1c3", "r1c1 r2c2 r1c3", r#""betweenline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#],
    ["renban", "r1c3-r1c1", "r1c1-r3c1", r#""renban":[{"lines":[["R1C3","R1C2","R1C1"]]}]"#],
    ["nabner", "r1c1-r3c1", "r1c1-r1c3", r#""nabner":[{"lines":[["R1C1","R2C1","R3C1"]]}]"#],
    ["region-sum-line", "r1c2 r1c3 r2c3 r2c4 r1c4", "r1c3 r1c4", r#""regionsumline":[{"lines":[["R1C2","R1C3","R2C3","R2C4","R1C4"]]}]"#],
    ["entropic-line", "r1c1-r3c1", "r1c1-r1c3", r#""entropicline":[{"lines":[["R1C1","R2C1","R3C1"]]}]"#],
    ["modular-line", "r1c1-r1c3", "r1c1-r3c1", r#""modularline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#],
    ["modular-line", "2: r1c1-r3c1", "2: r1c1 r2c2", ""],
    ["zipper-line", "r1c2 r2c2 r1c3", "r1c1-r1c3", r#""zipperline":[{"lines":[["R1C2","R2C2","R1C3"]]}]"#],
    ["double-arrow", "r1c2 r2c2 r1c3", "r1c1-r1c3", r#""doublearrow":[{"lines":[["R1C2","R2C2","R1C3"]]}]"#],
    ["whisper", "r1c9 r2c9", "r1c1 r2c2", r#""whispers":[{"lines":[["R1C9","R2C9"]]}]"#],
    ["whisper", "4: r1c1 r2c2", "4: r1c1 r2c1", r#""whispers":[{"lines":[["R1C1","R2C2"]],"value":"4"}]"#],
    ["lockout", "4: r2c2 r3c2-r3c4", "4: r1c1 r1c2 r2c2", r#""lockout":[{"lines":[["R2C2","R3C2","R3C3","R3C4"]]}]"#],
    ["arrow", "r1c3-r1c1", "r1c1-r1c3", r#""arrow":[{"cells":["R1C3"],"lines":[["R1C3","R1C2","R1C1"]]}]"#],
    ["arrow", "r1c1 r1c2 = r2c2 r3c1", "r1c2 r1c1 = r2c2 r3c1", r#""arrow":[{"cells":["R1C1","R1C2"],"lines":[["R1C2","R2C2","R3C1"]]}]"#],
    ["little-killer", "6: r1c2 down-left", "6: r1c2 down-right", r#""littlekillersum":[{"cell":"R0C3","direction":"DL","cells":["R1C2","R2C1"],"value":"6"}]"#],
    ["little-killer", "12: r9c8 up-right", "12: r9c8 up-left", r#""littlekillersum":[{"cell":"R10C7","direction":"UR","value":12}]"#],
    ["sandwich", "0: r2", "0: c2", r#""sandwichsum":[{"cell":"R2C0","value":"0"}]"#],
    ["x-sum", "6: right r2", "6: left r2", r#""xsum":[{"cell":"R2C10","value":"6"}]"#],
    ["skyscraper", "1: bottom c1", "1: top c1", r#""skyscraper":[{"cell":"R10C1","value":"1"}]"#],
    ["skyscraper", "1: top c9", "1: bottom c9", r#""skyscraper":[{"cell":"R0C9","value":"1"}]"#],
    ["row-indexer", "r2c1", "r1c2", r#""rowindexer":[{"cells":["R2C1"]}]"#],
    ["column-indexer", "r1c1-r1c9", "r2c1", r#""columnindexer":[{"cells":["R1C1","R1C2","R1C3","R1C4","R1C5","R1C6","R1C7","R1C8","R1C9"]}]"#],
    ["box-indexer", "r2c1", "r1c4", r#""boxindexer":[{"cells":["R2C1"]}]"#],
];

fn of_keys(keys: &str) -> Entry {
    of_json(&fpuzzle(9, serde_json::from_str(&format!("{{{keys}}}")).unwrap())).unwrap()
}

#[test]
fn every_clue_means_the_same_in_our_file_and_in_fpuzzles() {
    for &[name, kept, broken, keys] in CLUES {
        let [ours, breaking] = [kept, broken].map(|clue| of_toml(&format!("{name} = '{clue}'")));
        let (ours, breaking) = (ours.unwrap(), breaking.unwrap());
        assert_eq!((rules::applied(&ours.puzzle), unread(&ours)), (vec![name], vec![]));
        assert!(admits_the_finished_grid(&ours.puzzle), "{name}: {kept}");
        assert!(!admits_the_finished_grid(&breaking.puzzle), "{name}: {broken}");
        if !keys.is_empty() {
            let theirs = of_keys(keys);
            assert!(are_copies(&ours.puzzle, &theirs.puzzle) && theirs.unread.is_empty(), "{keys}");
            assert!(!are_copies(&breaking.puzzle, &theirs.puzzle), "{keys}");
        }
    }
}

#[test]
fn every_switch_means_the_same_in_our_file_in_fpuzzles_and_as_a_flag() {
    let switches = [
        ("diagonal", "diagonal", r#""diagonal+":true,"diagonal-":true"#, Some(Variant::Diagonal)),
        ("rising-diagonal", "diagonal", r#""diagonal+":true"#, None),
        ("falling-diagonal", "diagonal", r#""diagonal-":true"#, None),
        ("disjoint", "disjoint", r#""disjointgroups":true"#, Some(Variant::Disjoint)),
        ("anti-knight", "anti-knight", r#""antiknight":true"#, Some(Variant::AntiKnight)),
        ("anti-king", "anti-king", r#""antiking":true"#, Some(Variant::AntiKing)),
        (
            "non-consecutive",
            "non-consecutive",
            r#""nonconsecutive":true"#,
            Some(Variant::NonConsecutive),
        ),
        ("strictly-non-consecutive", "non-consecutive", "", None),
        ("negative-ratio", "negative-ratio", r#""negative":["ratio"]"#, None),
        ("negative-xv", "negative-xv", r#""negative":["xv"]"#, None),
        ("global-entropy", "global-entropy", "", None),
        ("windoku", "windoku", "", Some(Variant::Windoku)),
        ("latin", "latin", "", Some(Variant::Latin)),
        ("samurai", "samurai", "", Some(Variant::Samurai)),
    ];
    for (switch, name, keys, flag) in switches {
        let ours = of_toml(&format!("rules = ['{switch}']")).unwrap();
        assert_eq!((rules::applied(&ours.puzzle), unread(&ours)), (vec![name], vec![]));
        assert!(keys.is_empty() || are_copies(&ours.puzzle, &of_keys(keys).puzzle), "{switch}");
        let flagged = flag.map(|flag| blank_puzzle(9, None, &[flag]).unwrap());
        assert!(flagged.is_none_or(|flagged| are_copies(&ours.puzzle, &flagged)), "{switch}");
    }
}

#[test]
fn the_rising_diagonal_starts_at_the_bottom_left() {
    let puzzle = of_toml("size = 4\nrules = 'rising-diagonal'").unwrap().puzzle;
    assert_eq!(puzzle.layout.units().last().unwrap().cells, [3, 6, 9, 12]);
}

#[test]
fn only_a_latin_square_may_have_a_prime_size() {
    assert_eq!(blank_puzzle(7, None, &[Variant::Latin]).unwrap().layout.units().len(), 14);
    assert!(blank_puzzle(7, None, &[]).unwrap_err().to_string().contains("--variant latin"));
    assert!(blank_puzzle(6, None, &[Variant::Samurai]).unwrap_err().contains("9 digits"));
    assert!(blank_puzzle(9, None, &[]).unwrap().as_classic().is_some());
}

#[test]
fn a_flag_adds_to_the_rules_that_a_puzzle_states_but_cannot_replace_its_layout() {
    let object = fpuzzle(9, json!({"odd": [{"cell": "R1C1"}]}));
    let under = |variants: &[Variant]| {
        let options = ReadOptions { variants: variants.to_vec(), ..ReadOptions::default() };
        from_json(&object, &Source::Memory, &options).unwrap().map(|it| rules::applied(&it.puzzle))
    };
    let applied = under(&[Variant::AntiKing, Variant::Diagonal]).unwrap();
    assert_eq!(applied, ["diagonal", "odd", "anti-king"]);
    assert!(under(&[Variant::Latin]).unwrap_err().contains("contradicts"));
}

#[test]
fn iss_text_over_several_lines_is_one_puzzle_unless_each_line_looks_whole() {
    let options = ReadOptions::default();
    let spread = "A title\n```\n.AntiKing\r\n# a remark\n.Thermo~R1C1~R1C2\r\n\r\n.~R5C5_1\r\n";
    let [record] = &of_file(spread, &options).unwrap()[..] else { panic!("not one record") };
    let mut applied = rules::applied(&record.entry.as_ref().unwrap().puzzle);
    applied.sort_unstable();
    assert_eq!(applied, ["anti-king", "thermometer"]);

    let collection = ".AntiKing.~R5C5_1\n.AntiKnight.~R5C5_2\n";
    let as_format = |format| ReadOptions { format: Some(format), ..ReadOptions::default() };
    assert!(of_file(collection, &options).is_none());
    assert!(of_file(collection, &as_format(InputFormat::Blocks)).is_some());
    assert!(of_file(spread, &as_format(InputFormat::Lines)).is_none());
}

#[test]
fn a_puzzle_pasted_from_a_page_is_read_or_its_fault_is_named() {
    let read = |text: &str| of_file(text, &ReadOptions::default()).unwrap().remove(0).entry;
    let object = serde_json::to_string_pretty(&fpuzzle(4, json!({"antiking": true}))).unwrap();
    let toml = "sudoku-format\u{a0}= 1\nrules = 'anti-king'";
    for text in [format!("```json\n{object}\n```\n"), format!("```toml\r\n{toml}\r\n```")] {
        assert_eq!(rules::applied(&read(&text).unwrap().puzzle), ["anti-king"]);
    }
    assert!(read(&object.replace("\n}", ",\n}")).unwrap_err().contains("trailing comma"));
    assert!(of_file(&object, &ReadOptions::default()).is_none());
}
