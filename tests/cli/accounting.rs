//! Nothing in an input goes by without a word.

use std::fs::{self, File};

use crate::grids::{AMBIGUOUS, PUZZLE, TYPO, lines};
use crate::harness::Scratch;

#[test]
fn a_heading_is_counted_and_fails_under_strict() {
    let text = lines(&[PUZZLE, "# a comment", PUZZLE, "Harder puzzles", PUZZLE]);
    let scratch = Scratch::new();
    let usual = scratch.pipe(&text, &["--format", "summary"]);
    assert_eq!((usual.code, &usual.object()["passed_over"]), (0, &1.into()));
    assert!(scratch.pipe(&text, &[]).stdout.contains("`Harder puzzles`"));

    let strict = scratch.pipe(&text, &["--strict", "--format", "jsonl"]);
    let statuses: Vec<_> = strict.records().iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses, ["pass", "pass", "malformed", "pass"]);
    assert_eq!(strict.code, 1);
}

#[test]
fn a_count_of_records_catches_a_file_cut_between_grids() {
    let (scratch, text) = (Scratch::new(), lines(&[PUZZLE; 3]));
    assert_eq!(scratch.pipe(&text, &["--records", "3"]).code, 0);
    let short = scratch.pipe(&text, &["--records", "4"]);
    assert_eq!(short.code, 2);
    assert!(short.stderr.contains('3') && short.stderr.contains('4'), "{short:?}");
}

#[test]
fn the_command_never_reads_its_own_output() {
    let scratch = Scratch::new();
    scratch.write("set/a.txt", lines(&[PUZZLE, TYPO]));
    let output = scratch.path().join("set/kept.txt");
    let mut command = scratch.command(&["--keep", "passing", "--threads", "1", "set"]);
    command.stdout(File::create(&output).unwrap()).output().unwrap();
    assert_eq!(fs::read_to_string(output).unwrap(), lines(&[PUZZLE]));
}

#[test]
fn github_is_told_of_the_annotations_that_it_does_not_show() {
    let scratch = Scratch::new();
    scratch.write("set.txt", lines(&[AMBIGUOUS; 12]));
    let mut command = scratch.command(&["--expect", "unique", "--format", "github", "set.txt"]);
    let output = command.env("GITHUB_STEP_SUMMARY", "summary.md").output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.lines().last().unwrap().contains("12 of 12 records did not pass"), "{printed}");
    let summary = fs::read_to_string(scratch.path().join("summary.md")).unwrap();
    assert!(summary.contains("set.txt:12:"), "{summary}");
}

#[test]
fn a_later_claim_replaces_the_hook_s_own() {
    let scratch = Scratch::new();
    let hook = ["--expect", "unique", "--format", "short"];
    assert_eq!(scratch.pipe(AMBIGUOUS, &[&hook[..], &["--timeout", "5"]].concat()).code, 1);
    assert_eq!(scratch.pipe(AMBIGUOUS, &[&hook[..], &["--expect", "solvable"]].concat()).code, 0);
}
