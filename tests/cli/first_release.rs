//! What programs and files of the first release rely on. A change here needs an upgrade step in
//! CHANGELOG.md.
//!
//! `python/tests/test_first_release.py` and `web/test/page/text.ts` hold the rest.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use sudoku_check::{
    Cancel, Cell, Checker, Code, Edit, Error, Expect, Finding, Grid, Outcome, Report, Side, Status,
    Totals, is_solved, is_valid,
};

use crate::grids::{AMBIGUOUS, PUZZLE, SOLVED, TYPO, lines};
use crate::harness::Scratch;

type Fallible<T> = Result<T, Error>;

/// This compiles only while the signatures stand.
const _: () = {
    let _: fn(&[[u8; 9]]) -> bool = is_solved;
    let _: fn(&[Vec<u8>]) -> bool = is_valid;
    let _: fn(Expect) -> Checker = Checker::new;
    let _: fn(Checker, Option<Duration>) -> Checker = Checker::timeout;
    let _: fn(Checker, &Cancel) -> Checker = Checker::cancel;
    let _: fn(Checker, usize) -> Checker = Checker::threads;
    let _: [fn(Checker, bool) -> Checker; 5] = [
        Checker::partial,
        Checker::explain,
        Checker::encoded_only,
        Checker::duplicates,
        Checker::exact,
    ];
    let _: [fn(Checker, String) -> Checker; 2] = [Checker::puzzle_column, Checker::answer_column];
    let _: fn(Checker, PathBuf) -> Checker = Checker::against;
    let _: fn(&Checker, &Grid) -> Report = Checker::check;
    let _: fn(&Checker, &Grid, &Grid) -> Report = Checker::check_answer;
    let _: fn(&Checker, &Grid, &str) -> Report = Checker::score;
    let _: fn(&Checker, &str) -> Fallible<Report> = Checker::check_text;
    let _: fn(&Checker, &[[u8; 81]]) -> Vec<Outcome> = Checker::check_batch;
    type Each = fn(Report);
    let _: fn(&Checker, PathBuf, Each) -> Fallible<Totals> = Checker::check_file;
    let _: fn(&Checker, &str, std::io::Empty, Each) -> Fallible<Totals> = Checker::check_reader;
    let _: fn(&Checker, &Grid, u64) -> Option<u64> = Checker::count_solutions;

    let _: fn(&[[u8; 9]]) -> Fallible<Grid> = Grid::from_rows;
    let _: fn(&str) -> Fallible<Grid> = str::parse;
    let _: fn(&Grid, usize, usize) -> Fallible<Grid> = Grid::with_boxes;
    let _: fn(&Grid, &[Edit]) -> Fallible<Grid> = Grid::with_edits;
    let _: fn(&Grid) -> usize = Grid::size;
    let _: fn(&Grid, Cell) -> Option<u8> = Grid::get;
    let _: fn(&Grid) -> Option<Grid> = Grid::canonical;

    let _: fn(&Report) -> Status = Report::status;
    let _: fn(&Report) -> bool = Report::passed;
    let _: fn(&Report) -> Outcome = Report::outcome;
    let _: fn(&Report) -> &[Finding] = Report::findings;
    let _: fn(&Report, Side) -> Option<Grid> = Report::grid;
    let _: fn(&Report) -> Option<Grid> = Report::solution;
    let _: fn(&Report) -> Option<[Grid; 2]> = Report::two_solutions;
    let _: fn(&Report) -> Option<u64> = Report::line;
    let _: fn(&Report) -> u64 = Report::record;
    let _: fn(&Report) -> Option<&str> = |report| report.unread().next();
    let _: fn(&Report) -> String = Report::to_json;

    let _: fn(&Finding) -> Code = Finding::code;
    let _: fn(&Finding) -> Side = Finding::side;
    let _: fn(&Finding) -> &str = Finding::message;
    let _: fn(&Finding) -> &[Cell] = Finding::cells;
    let _: fn(&Finding) -> Option<String> = Finding::unit;
    let _: fn(&Finding) -> Option<u8> = Finding::digit;
    let _: fn(&Finding) -> Option<&str> = Finding::rule;
    let _: fn(&Finding) -> Option<&[Edit]> = Finding::fix;
    let _: fn(&Finding) -> bool = Finding::is_complete;
    let _: fn(Edit) -> (Cell, Option<u8>) = |edit| (edit.cell, edit.digit);

    let _: fn(Outcome) -> Status = Outcome::status;
    let _: fn(Outcome) -> bool = Outcome::passed;
    let _: fn(Outcome) -> Option<Code> = |outcome| outcome.codes().next();
    let _: fn(Outcome) -> Option<bool> = Outcome::answer_is_right;
    let _: [fn(&Totals) -> u64; 3] =
        [Totals::records, Totals::right_answers, Totals::wrong_answers];
    let _: fn(&Totals, Status) -> u64 = Totals::with_status;
    let _: fn(&Totals, Code) -> u64 = Totals::with_code;
    let _: fn() -> Cancel = Cancel::new;
    let _: fn(&Cancel) = Cancel::cancel;
    let _: fn(&Cancel) -> bool = Cancel::is_cancelled;

    let _: [usize; 2] = [Cell::new(0, 0).row(), Cell::new(0, 0).column()];
    let _: [&str; 3] = [Expect::Unique.as_str(), Code::Blank.as_str(), Status::Pass.as_str()];
    let _ = [Side::Puzzle, Side::Answer, Side::StoredSolution];
};

/// And this, while the traits do.
const _: () = {
    const fn shared<T: Clone + Debug + Send + Sync + Unpin + 'static>() {}
    const fn plain<T: Copy + Eq + Hash + Debug + UnwindSafe + RefUnwindSafe>() {}
    const fn shown<T: Display>() {}
    const fn ordered<T: Ord>() {}
    const fn equal<T: Eq>() {}
    const fn hashed<T: Eq + Hash>() {}
    const fn default<T: Default>() {}
    const fn error<T: std::error::Error + Send + Sync + 'static>() {}
    let _ = [shared::<Checker>, shared::<Grid>, shared::<Report>, shared::<Finding>];
    let _ = [shared::<Totals>, shared::<Cancel>, error::<Error>];
    let _ = [plain::<Cell>, plain::<Code>, plain::<Status>, plain::<Expect>];
    let _ = [plain::<Side>, plain::<Edit>, plain::<Outcome>, ordered::<Cell>, ordered::<Code>];
    let _ = [shown::<Cell>, shown::<Code>, shown::<Status>, shown::<Expect>, shown::<Grid>];
    let _ = [shown::<Report>, equal::<Finding>, equal::<Totals>, hashed::<Grid>];
    let _ = [default::<Expect>, default::<Totals>, default::<Cancel>];
};

#[test]
fn names_are_spelled_as_they_were() {
    use Code::*;
    let codes = [Repeat, OutOfRange, Blank, ChangedGiven, NoAnswer, WrongDigit, NoSolution];
    let more = [ManySolutions, RedundantGiven, BrokenRule, Duplicate, Malformed, UnknownRule];
    let names = [&codes[..], &more, &[OutOfTime]].concat().into_iter().map(Code::as_str);
    assert_eq!(
        names.collect::<Vec<_>>().join(" "),
        "repeat out-of-range blank changed-given no-answer wrong-digit no-solution many-solutions \
         redundant-given broken-rule duplicate malformed unknown-rule out-of-time"
    );
    let statuses = [Status::Pass, Status::Fail, Status::Malformed, Status::Undecided];
    assert_eq!(statuses.map(Status::as_str), ["pass", "fail", "malformed", "undecided"]);
    let claims = [Expect::Consistent, Expect::Solved, Expect::Solvable, Expect::Unique];
    assert_eq!(claims.map(Expect::as_str), ["consistent", "solved", "solvable", "unique"]);
    assert_eq!("minimal".parse().ok(), Some(Expect::Minimal));
}

#[test]
fn every_flag_and_value_is_still_taken() {
    let flags = [
        ("--expect", "consistent solved solvable unique minimal"),
        ("--variant", "diagonal windoku anti-knight anti-king non-consecutive disjoint"),
        ("--variant", "latin samurai diagonal,windoku"),
        ("--format", "human short github jsonl summary"),
        ("--input-format", "lines blocks csv json jsonl"),
        ("--generate", "bash zsh fish powershell man"),
        ("--keep", "passing failing"),
        ("--tokens", "hrm"),
        ("--answers", "in.txt"),
        ("--against", "in.txt"),
        ("--timeout", "0 0.5"),
        ("--threads", "1"),
        ("--max-shown", "0"),
        ("--puzzle-column", "1"),
        ("--answer-column", "none"),
        ("--size", "9"),
        ("--box", "3x3"),
        ("--symbols", "123456789"),
        ("--duplicates", "--exact --partial --encoded-only --no-explain"),
    ];
    let scratch = Scratch::new();
    scratch.write("in.txt", SOLVED);
    // The parser ends each of its refusals with this.
    let is_refused = |args: &[&str]| scratch.run(args).stderr.contains("try '--help'");
    assert!(is_refused(&["--expect", "done", "in.txt"]) && is_refused(&["--done", "in.txt"]));
    for (flag, values) in flags {
        for value in values.split(' ') {
            assert!(!is_refused(&[flag, value, "in.txt"]), "{flag} {value}");
        }
    }
    assert_eq!(["-h", "--help", "-V", "--version"].map(|it| scratch.run(&[it]).code), [0; 4]);
}

/// Fails unless `found` has all that `wanted` has. `"*"` stands for any text.
fn assert_has(found: &Value, wanted: &Value) {
    match wanted {
        Value::Object(all) => all.iter().for_each(|(key, it)| assert_has(&found[key], it)),
        Value::Array(all) => all.iter().enumerate().for_each(|(at, it)| assert_has(&found[at], it)),
        Value::String(text) if text == "*" => assert!(found.is_string(), "{found}"),
        _ => assert_eq!(found, wanted),
    }
}

#[test]
fn json_has_every_field() {
    let scratch = Scratch::new();
    let rows = [format!("{PUZZLE},{TYPO}"), format!("{AMBIGUOUS},{SOLVED}")];
    scratch.write("in.csv", lines(&["puzzle,answer", &rows[0], &rows[1], &rows[0]]));
    let run = |format| scratch.run(&["--expect=unique", "--duplicates", format, "in.csv"]);
    let first = json!({
        "file": "in.csv", "line": 2, "record": 1, "expect": "unique", "size": 9, "rows": 9,
        "columns": 9, "grid": PUZZLE, "answer": TYPO, "solution": SOLVED, "status": "fail",
        "findings": [{
            "code": "repeat", "message": "*", "in": "answer", "unit": "row 1", "digit": 5,
            "cells": ["r1c3", "r1c7"], "fix": [{"cell": "r1c7", "digit": 9}],
        }],
    });
    let second = json!({"findings": [{"code": "many-solutions", "solutions": ["*", "*"]}]});
    let of = json!({"file": "in.csv", "line": 2, "record": 1});
    let third = json!({"findings": [{"code": "duplicate", "of": of, "exact": true}]});
    assert_has(&run("--format=jsonl").records().into(), &json!([first, second, third]));
    let totals = json!({
        "expect": "unique", "records": 3, "pass": 0, "fail": 3, "malformed": 0, "undecided": 0,
        "errors": 0, "codes": {"repeat": 2}, "answers": {"right": 1, "wrong": 2},
    });
    assert_has(&run("--format=summary").object(), &totals);
}

const PUZZLE_FILE: &str = r#"sudoku-format = 1
title = "Every kind of key"
author = "The tests"
notes = "None"
rules-text = "Normal rules apply."
size = 4
box = "2x2"
rules = ["disjoint"]
givens = """
1 . | . .
. . | . _
----+----
. 0 | . .
. . | . .
"""
solution = "1234341221434321"
cages = """
a a b b
. . . .
c . . .
c . . .
"""
totals = { a = 3, b = 7, c = 0 }
thermometer = ["r1c2-r1c4", "r4c4-r4c1"]
killer-cage = "7: r2c1..r2c2"
"#;

#[test]
fn a_version_1_puzzle_file_means_what_it_did() {
    let run = |text: &str, format| Scratch::new().pipe(text, &["--expect=unique", format]);
    let record = run(PUZZLE_FILE, "--format=jsonl").object();
    let wanted = json!({"status": "pass", "solution": "1234341221434321", "rules_text": "Normal rules apply."});
    assert_has(&record, &wanted);
    assert_eq!(record["rules"], json!(["disjoint", "killer-cage", "thermometer"]));
    assert_has(
        &run(&format!("{PUZZLE_FILE}novelty = 1"), "--format=summary").object()["unread"],
        &json!({"key `novelty`": 1}),
    );

    let findings =
        &run(&PUZZLE_FILE.replace("b = 7", "b = 6"), "--format=jsonl").object()["findings"];
    let clash = json!({"code": "no-solution", "clues": [{"rule": "*", "cells": ["*"]}]});
    assert_has(findings, &json!([clash, {"code": "broken-rule", "rule": "killer-cage"}]));
    let codes = [PUZZLE_FILE, "11..............", "", "sudoku-format = 1\nwormholes = 3"];
    assert_eq!(codes.map(|text| Scratch::new().pipe(text, &[]).code), [0, 1, 2, 3]);
}
