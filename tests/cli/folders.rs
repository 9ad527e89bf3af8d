//! Which files of a folder are read, and what becomes of the others.

use serde_json::json;

use crate::grids::{PUZZLE, SOLVED, TYPO};
use crate::harness::Scratch;

/// The names of the files that gave records.
fn read(scratch: &Scratch, arguments: &[&str]) -> String {
    let records = scratch.run(&[&["--format=jsonl"], arguments].concat()).records();
    let name = |record: &serde_json::Value| record["file"].as_str().unwrap().replace('\\', "/");
    records.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn ignore_files_and_globs_leave_files_out_unless_they_are_named() {
    let scratch = Scratch::new();
    for name in ["app/a.txt", "app/build/b.txt", "app/tests/c.txt", "app/tests/d.bad"] {
        scratch.write(name, PUZZLE);
    }
    scratch.write("app/.gitignore", "/build\n").write("app/.sudokuignore", "*.bad\n");
    assert_eq!(read(&scratch, &["app"]), "app/a.txt app/tests/c.txt");
    assert_eq!(read(&scratch, &["app/tests"]), "app/tests/c.txt");
    assert_eq!(
        read(&scratch, &["app/tests/d.bad", "app/build"]),
        "app/tests/d.bad app/build/b.txt"
    );
    for glob in ["tests", "c.*", "tests/**", "./tests/", "app/tests/c.txt"] {
        assert_eq!(read(&scratch, &["--exclude", glob, "app"]), "app/a.txt", "{glob}");
    }
    let all = read(&scratch, &["--no-ignore", "--exclude=c.txt", "app"]);
    assert_eq!(all, "app/a.txt app/build/b.txt app/tests/d.bad");
    assert_eq!(scratch.run(&["--exclude=[", "app"]).code, 2);
}

#[test]
fn an_ignore_file_above_the_repository_has_no_say_in_it() {
    let scratch = Scratch::new();
    scratch.write(".gitignore", "*.txt\n").write("app/.git/HEAD", "").write("app/a.txt", TYPO);
    assert_eq!(scratch.run(&["app"]).code, 1);
}

#[test]
fn skipped_files_are_one_line_unless_they_are_asked_for() {
    let scratch = Scratch::new();
    scratch.write("app/a.txt", PUZZLE).write("app/b.txt", SOLVED).write("app/empty", "");
    scratch.write("app/notes.md", "Nothing to see.\n").write("app/model.h5", b"\x89HDF\r\n\x1a\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", scratch.path().join("app/.broken")).unwrap();
    let summary = scratch.run(&["--expect=unique", "--format=summary", "app"]);
    let counts = ["pass", "finished", "skipped", "errors"].map(|it| summary.object()[it].clone());
    assert_eq!((summary.code, json!(counts)), (0, json!([2, 1, 3, 0])));
    let lines = |arguments: &[&str]| scratch.run(arguments).stdout.matches("Skipped").count();
    assert_eq!([lines(&["app"]), lines(&["--show-skipped", "app"])], [1, 3]);
    assert_eq!(scratch.run(&["--format=github", "app"]).stdout.lines().count(), 1);
    assert_eq!(scratch.run(&["app/model.h5"]).code, 2);
}

#[test]
fn a_file_that_may_hold_puzzles_and_is_not_read_keeps_a_folder_from_passing() {
    let pickle = b"\x80\x04N.";
    let wide: Vec<u8> = PUZZLE.bytes().flat_map(|byte| [byte, 0]).collect();
    let sound = [b"\x80\x04\x8cQ", PUZZLE.as_bytes(), b"\x94."].concat();
    let page = format!("<!DOCTYPE html><html><pre>55{}</pre></html>", &PUZZLE[2..]);
    let files: [(&str, &[u8]); 6] = [
        ("index.html", page.as_bytes()),
        ("puzzles.pkl", pickle),
        ("bank.pkl", &sound),
        ("wide.txt", &wide),
        ("shard-7.parquet", b"PAR1\x15\x04"),
        ("puzzles.csv", b"version https://git-lfs.github.com/spec/v1\n"),
    ];
    for (name, bytes) in files {
        let scratch = Scratch::new();
        scratch.write("app/a.txt", PUZZLE).write(&format!("app/{name}"), bytes);
        let outcome = scratch.run(&["--format=summary", "app"]);
        let codes = &outcome.object()["codes"];
        assert_eq!((outcome.code, codes), (3, &json!({"not-read": 1})), "{name}");
        assert!(scratch.run(&["app"]).stdout.contains(name), "{name}");
    }
}

#[test]
fn no_puzzle_of_the_files_to_compare_with_is_left_out() {
    let scratch = Scratch::new();
    scratch.write("train/a.txt", SOLVED).write("train/b.txt", PUZZLE).write("test.txt", PUZZLE);
    scratch.write("train/.gitignore", "b.txt\n");
    assert_eq!(scratch.run(&["--against", "train", "--exclude=b.txt", "test.txt"]).code, 1);
    for glob in [
        ["--against", "train/a.txt", "train/b.txt", "test.txt"],
        ["test.txt", "--against", "train/a.txt", "train/b.txt"],
    ] {
        let outcome = scratch.run(&glob);
        assert!(outcome.code == 2 && outcome.stderr.contains("name their folder"), "{outcome:?}");
    }
    assert_eq!(scratch.run(&["train/b.txt", "test.txt", "--against", "train/a.txt"]).code, 0);
}

#[test]
fn a_puzzle_that_was_cut_short_fails_its_folder_whatever_its_notation() {
    let listed = |count| {
        PUZZLE.replace('.', "0").chars().take(count).map(|it| format!("{it},")).collect::<String>()
    };
    for count in [50, 72, 80] {
        let scratch = Scratch::new();
        scratch.write("app/level1.txt", listed(81)).write("app/level2.txt", listed(count));
        let records = scratch.run(&["--format=jsonl", "app"]).records();
        let statuses: Vec<_> = records.iter().map(|it| &it["status"]).collect();
        assert_eq!(statuses, ["pass", "malformed"], "{count}");
    }
    let letter = |it: char| char::from(b'@' + it.to_digit(10).unwrap_or(0) as u8);
    let letters: String = PUZZLE.chars().map(letter).collect();
    let code =
        |last| format!("// Sudoku\ntasks[0] = {letters:?};\ntasks[1] = {:?};\n", &letters[..last]);
    let exit = |last| Scratch::new().write("app/Tasks.java", code(last)).run(&["app"]).code;
    assert!(exit(81) == 0 && exit(80) != 0 && exit(40) != 0);
}

#[test]
fn a_rule_in_the_name_of_a_call_holds_for_the_grid_that_it_is_given() {
    for (call, exit) in [
        ("Board.parse(", 0),
        ("SudokuXBoard.parse(", 3),
        ("killerGrid(\n  ", 3),
        ("SudokuXBoard(parse(", 3),
    ] {
        let code = format!("val board = {call}{PUZZLE:?})\nprintln(board)\n");
        assert_eq!(Scratch::new().write("a.scala", code).run(&["a.scala"]).code, exit, "{call}");
    }
    let cell = |digit: char| if digit == '.' { "None".into() } else { format!("Some({digit})") };
    let cells: Vec<String> = PUZZLE.chars().map(cell).collect();
    let rows: String = cells.chunks(9).map(|row| format!("  Seq({}),\n", row.join(", "))).collect();
    for (name, exit) in [("Board", 0), ("SudokuXBoard", 3)] {
        let code = format!("val board = {name}(Seq(\n{rows}))\n");
        assert_eq!(Scratch::new().write("a.scala", code).run(&["a.scala"]).code, exit, "{name}");
    }
}

#[test]
fn a_small_grid_with_dots_for_blanks_is_checked_however_few_givens_it_has() {
    let scratch = Scratch::new();
    scratch.write("app/a.txt", PUZZLE).write("app/b.txt", format!("11{}3", ".".repeat(33)));
    assert_eq!(scratch.run(&["app"]).code, 1);
}

#[test]
fn a_star_that_points_out_a_row_is_no_part_of_a_digit() {
    let cell = |(at, digit)| match at {
        44 => format!("{digit}*\n"),
        _ => format!("{digit}{}", if at % 9 == 8 { "\n" } else { " " }),
    };
    let text: String = SOLVED.chars().enumerate().map(cell).collect();
    assert_eq!(Scratch::new().write("a.md", text).run(&["a.md"]).code, 0);
}
