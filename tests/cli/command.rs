//! Inputs, exit codes and the ways in which a run can end.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::grids::{AMBIGUOUS, NESTED_LIST, PUZZLE, SOLVED, TYPO, lines};
use crate::harness::Scratch;

#[test]
fn the_interview_grid_passes_from_a_file_a_pipe_and_an_argument() {
    let scratch = Scratch::new();
    scratch.write("grid.py", NESTED_LIST);
    for input in ["grid.py", "-", NESTED_LIST, SOLVED] {
        let outcome = scratch.pipe(NESTED_LIST, &["--expect=solved", "--format=jsonl", input]);
        assert_eq!((outcome.code, &outcome.object()["grid"]), (0, &json!(SOLVED)), "{input}");
    }
}

#[test]
fn the_exit_code_is_the_first_that_applies() {
    let scratch = Scratch::new();
    let hard = ".".repeat(625);
    let run = |inputs: &[&str]| {
        scratch.run(&[&["--expect=solvable", "--timeout=0.000000001"], inputs].concat()).code
    };
    assert_eq!(run(&[SOLVED]), 0);
    assert_eq!(run(&[SOLVED, &hard]), 3);
    assert_eq!(run(&[TYPO, &hard]), 1);
    assert_eq!(run(&[&SOLVED[1..], &hard]), 1);
    assert_eq!(run(&[TYPO, "missing.txt"]), 2);
}

#[test]
fn an_empty_or_missing_file_is_an_error_and_other_inputs_are_still_checked() {
    let scratch = Scratch::new();
    scratch.write("empty.txt", "").write("good.txt", SOLVED);
    let outcome = scratch.run(&["--format=summary", "empty.txt", "missing.txt", "good.txt"]);
    let expected = json!({"expect": "consistent", "records": 1, "pass": 1, "fail": 0,
        "malformed": 0, "undecided": 0, "errors": 2, "codes": {}});
    assert_eq!((outcome.code, outcome.object()), (2, expected));
    assert!(outcome.stderr.contains("error: empty.txt: "));
    assert!(outcome.stderr.contains("error: missing.txt: no such file"));
    assert_eq!(scratch.run(&[]).code, 2);
}

#[test]
fn a_missing_file_is_never_read_as_the_grid_in_its_name() {
    for name in [format!("{SOLVED}.txt"), format!("out/{SOLVED}"), "grids[1]/a.csv".to_owned()] {
        let outcome = Scratch::new().run(&[&name]);
        assert!(outcome.code == 2 && outcome.stderr.contains("no such file"), "{outcome:?}");
    }
}

#[test]
fn a_grid_that_the_shell_split_is_one_error_that_says_so() {
    for text in [NESTED_LIST, "1234 3412 2143 4321", "[[1,2,3,4], [3,4,1,2], [2,1,4,3], [4,3,2,1]]"]
    {
        let outcome = Scratch::new().run(&text.split_whitespace().collect::<Vec<_>>());
        assert_eq!((outcome.code, outcome.stderr.matches("error").count()), (2, 1), "{text}");
        assert!(outcome.stderr.contains("put quotes round it"), "{outcome:?}");
    }
    assert_eq!(Scratch::new().run(&["1234341221434321"; 4]).code, 0);
    let (scratch, names) = (Scratch::new(), ["2021", "2022", "2023", "2024"]);
    for name in names {
        scratch.write(name, SOLVED);
    }
    assert_eq!(scratch.run(&names).code, 0);
}

#[test]
fn bad_usage_is_exit_2() {
    let cases: [&[&str]; 8] = [
        &["--expect=valid"],
        &["--timeout=-1"],
        &["--timeout=nan"],
        &["--size=99"],
        &["--box=1x9"],
        &["--size=9", "--box=2x3"],
        &["--symbols=1123"],
        &["--exact"],
    ];
    for options in cases {
        let outcome = Scratch::new().run(&[options, &[SOLVED]].concat());
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{options:?}");
    }
}

#[test]
fn a_malformed_record_costs_no_other() {
    let text = lines(&[SOLVED, &SOLVED[1..], TYPO, SOLVED]);
    let records = Scratch::new().pipe(text, &["--format=jsonl"]).records();
    let statuses: Vec<_> = records.iter().map(|it| json!([it["line"], it["status"]])).collect();
    assert_eq!(json!(statuses), json!([[1, "pass"], [2, "malformed"], [3, "fail"], [4, "pass"]]));
    assert_eq!(records[1]["findings"][0]["message"], "80 cells, one short");
    assert!(records[1]["grid"].is_null());
}

#[test]
fn a_folder_is_read_in_name_order_without_hidden_entries_and_lists_what_it_skips() {
    let scratch = Scratch::new();
    scratch.write("set/b.txt", SOLVED).write("set/a/z.txt", PUZZLE).write("set/.old.txt", TYPO);
    scratch.write("set/notes.md", "Nothing to see.\n").write("prose/notes.md", "Nor here.\n");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", scratch.path().join("set/a/loop")).unwrap();
    let outcome = scratch.run(&["--format=jsonl", "set"]);
    let grids: Vec<_> = outcome.records().iter().map(|record| record["grid"].clone()).collect();
    assert_eq!((outcome.code, json!(grids)), (0, json!([PUZZLE, SOLVED])));
    assert!(outcome.stderr.starts_with("Skipped set") && outcome.stderr.contains("notes.md"));
    assert_eq!(scratch.run(&["prose"]).code, 2);
}

#[test]
fn a_skipped_file_is_annotated_and_never_said_to_be_read() {
    let scratch = Scratch::new();
    scratch.write("set/a.txt", PUZZLE).write("set/index.json", "{\"title\": \"Book\"}\n");
    let annotations = scratch.run(&["--format=github", "set"]).stdout;
    assert!(annotations.starts_with("::notice title=skipped::"), "{annotations}");
    let annotations = scratch.run(&["--format=github", "--show-skipped", "set"]).stdout;
    assert!(annotations.contains("index.json,title=skipped::not checked"), "{annotations}");
    assert_eq!(scratch.run(&["set"]).stdout.matches("index.json").count(), 1);
}

#[test]
fn answers_that_were_asked_for_and_are_not_there_never_pass_in_silence() {
    let scratch = Scratch::new();
    scratch.write("a.csv", format!("puzzle,reply\n{PUZZLE},{SOLVED}\n"));
    scratch.write("b.toml", "sudoku-format = 1\n");
    let outcome = scratch.run(&["--answer-column=reply", "a.csv", "b.toml"]);
    assert!(outcome.code == 2 && outcome.stderr.starts_with("error: b.toml: "), "{outcome:?}");
    assert_eq!(scratch.run(&["--answer-column=none", "a.csv"]).code, 0);

    let is_noted = |input| scratch.run(&["--partial", input]).stdout.contains("checked nothing");
    assert_eq!([PUZZLE, "a.csv"].map(is_noted), [true, false]);
}

#[test]
fn answers_pair_by_position_and_a_bad_one_shifts_no_other() {
    let scratch = Scratch::new();
    scratch.write("in.txt", lines(&[PUZZLE, &PUZZLE[1..], PUZZLE, PUZZLE, PUZZLE]));
    scratch.write("out.txt", lines(&[SOLVED, SOLVED, &SOLVED[1..], TYPO, SOLVED]));
    let summary = scratch.run(&["--answers=out.txt", "--format=summary", "in.txt"]).object();
    assert_eq!([&summary["answers"]["right"], &summary["answers"]["wrong"]], [2, 2]);
    assert_eq!(summary["codes"], json!({"malformed": 1, "no-answer": 1, "repeat": 1}));
    let short = scratch.run(&["--answers=out.txt", "--format=short", "in.txt"]).stdout;
    assert!(short.contains("out.txt:4:3: repeat: in the answer, 5 is twice in row 1"), "{short}");
}

#[test]
fn a_different_count_of_answers_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("in.txt", lines(&[PUZZLE; 2]));
    for (count, message) in [(1, "more puzzles than the 1 answer"), (3, "3 answers for 2 puzzles")]
    {
        let outcome = scratch.pipe(lines(&vec![SOLVED; count]), &["--answers=-", "in.txt"]);
        assert!(outcome.code == 2 && outcome.stderr.contains(message), "{outcome:?}");
    }
    assert_eq!(scratch.run(&["--answers=missing.txt", "in.txt"]).code, 2);
}

#[test]
fn keep_prints_records_as_they_stood_under_their_header() {
    let (header, good) = ("puzzle,solution\r\n", format!("{PUZZLE},{SOLVED}\r\n"));
    let bad = format!("{PUZZLE},{TYPO}\r\n{},{SOLVED}\r\n", &PUZZLE[1..]);
    let (scratch, text) = (Scratch::new(), format!("{header}{good}{bad}{good}"));
    assert_eq!(scratch.pipe(&text, &["--keep=passing"]).stdout, format!("{header}{good}{good}"));
    assert_eq!(scratch.pipe(&text, &["--keep=failing"]).stdout, format!("{header}{bad}"));
    assert_eq!(scratch.pipe(NESTED_LIST, &["--keep=passing"]).code, 2);
}

#[test]
fn duplicates_and_against_are_separate_and_name_the_original() {
    let scratch = Scratch::new();
    let turned: String = PUZZLE.chars().rev().collect();
    scratch.write("test.txt", lines(&[PUZZLE, AMBIGUOUS, &turned, PUZZLE]));
    scratch.write("train.csv", format!("puzzle,solution\n{AMBIGUOUS},{SOLVED}\n"));
    let found = |options: &[&str]| {
        let records = scratch.run(&[options, &["--format=jsonl", "test.txt"]].concat()).records();
        let original = |it: &serde_json::Value| json!([it["of"], it["exact"]]);
        json!(records.iter().map(|it| it["findings"].get(0).map(original)).collect::<Vec<_>>())
    };
    let first = json!({"file": "test.txt", "line": 1, "record": 1});
    assert_eq!(found(&["--duplicates"]), json!([null, null, [first, false], [first, true]]));
    assert_eq!(found(&["--duplicates", "--exact"]), json!([null, null, null, [first, true]]));
    let trained = json!([{"file": "train.csv", "line": 2, "record": 1}, true]);
    assert_eq!(found(&["--against=train.csv"]), json!([null, trained, null, null]));
    let unread = scratch.run(&["--against=missing.txt", "--keep=passing", "test.txt"]);
    assert_eq!((unread.code, unread.stdout.as_str()), (2, ""));
}

#[test]
fn against_takes_a_folder_of_shards_and_skips_only_empty_files() {
    let scratch = Scratch::new();
    scratch.write("train/a.txt", PUZZLE).write("train/more/b.txt", AMBIGUOUS);
    scratch.write("train/_SUCCESS", "").write("bare/_SUCCESS", "");
    let run = |against| scratch.run(&[against, "--format=summary", PUZZLE, AMBIGUOUS, SOLVED]);
    let outcome = run("--against=train");
    assert_eq!((outcome.code, &outcome.object()["codes"]), (1, &json!({"duplicate": 2})));
    assert_eq!(run("--against=bare").code, 2);
    scratch.write("train/c.txt", "Not found.\n");
    assert_eq!(run("--against=train").code, 2);
}

#[test]
fn other_layouts_say_that_only_exact_copies_are_found() {
    let outcome = Scratch::new().pipe(lines(&[&"0".repeat(36); 2]), &["--duplicates"]);
    assert!(outcome.code == 1 && outcome.stdout.contains("only exact copies are found"));
}

#[test]
fn a_closed_pipe_ends_quietly_and_never_in_a_pass() {
    for (grid, code) in [(TYPO, 1), (SOLVED, 2)] {
        let scratch = Scratch::new();
        scratch.write("many.txt", lines(&[grid; 20_000]));
        let mut child = scratch.command(&["--format=jsonl", "many.txt"]).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(code), Vec::new()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_in_every_format() {
    for option in ["--format=human", "--format=jsonl", "--format=summary", "--keep=passing"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = Scratch::new().command(&[option, SOLVED]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{option}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("could not be written"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_ends_the_command_by_its_signal() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    // A shell's background job ignores the signal, and its children would too.
    let mut command = std::process::Command::new("env");
    command.args(["--default-signal=INT", env!("CARGO_BIN_EXE_sudoku-check"), "--format=summary"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(lines(&[SOLVED; 5000]).as_bytes()).unwrap();
    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), output.stdout), (Some(2), Vec::new()));
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    for what in ["bash", "zsh", "fish", "powershell", "man"] {
        let outcome = Scratch::new().run(&["--generate", what]);
        assert!(outcome.code == 0 && outcome.stdout.contains("expect"), "{what}");
    }
}
