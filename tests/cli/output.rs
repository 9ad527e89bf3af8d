//! What users see, in each format.

use insta::assert_snapshot;
use serde_json::json;

use crate::grids::{AMBIGUOUS, NESTED_LIST, PUZZLE, SOLVED, TYPO, lines};
use crate::harness::Scratch;

fn shown(text: &str, options: &[&str]) -> String {
    Scratch::new().write("in.txt", text).run(&[options, &["in.txt"]].concat()).stdout
}

/// One record of each status but undecided, and a second kind of fault.
fn mixed() -> String {
    lines(&[PUZZLE, TYPO, &SOLVED[1..], AMBIGUOUS])
}

#[test]
fn one_wrong_cell_is_one_story() {
    assert_snapshot!(shown(&NESTED_LIST.replacen("9, 2", "5, 2", 1), &[]));
}

#[test]
fn a_value_out_of_range_is_quoted() {
    assert_snapshot!(shown(&NESTED_LIST.replacen("9, 6", "42, 6", 1), &[]));
}

#[test]
fn a_grid_with_blanks_is_never_called_solved() {
    assert_snapshot!(shown(PUZZLE, &[]));
}

#[test]
fn a_pass_says_so_if_the_grid_has_no_solution() {
    let is_said = |grid| shown(grid, &[]).contains("It passes, but has no solution");
    assert_eq!([".234........1...", PUZZLE, TYPO].map(is_said), [true, false, false]);
}

#[test]
fn two_solutions_stand_side_by_side() {
    assert_snapshot!(shown(AMBIGUOUS, &["--expect=unique"]));
}

#[test]
fn a_players_wrong_digit_is_named() {
    let pair = "1..4.4..2..3..2.,13.4.4..2..3..2.\n";
    assert_snapshot!(shown(pair, &["--partial", "--expect=unique"]));
}

#[test]
fn the_totals_read_as_an_audit() {
    let pairs = [SOLVED, TYPO, PUZZLE, ""].map(|answer| format!("{PUZZLE},{answer}"));
    let text = format!("quizzes,solutions\n{}", lines(&pairs));
    assert_snapshot!(shown(&text, &["--max-shown=1"]));
}

#[test]
fn the_totals_say_which_grids_were_not_checked_for_a_solution() {
    assert_snapshot!(shown(&mixed(), &["--max-shown=0"]));
}

#[test]
fn the_formats_for_programs() {
    let formats = ["short", "github", "jsonl", "summary"];
    let outputs = formats.map(|format| shown(&mixed(), &["--expect=unique", "--format", format]));
    assert_snapshot!(outputs.join("\n"));
}

#[test]
fn without_explanations_findings_have_only_a_code_and_a_side() {
    let options = ["--expect=unique", "--no-explain", "--format=jsonl"];
    let record = Scratch::new().pipe(AMBIGUOUS, &options).object();
    assert_eq!(record["findings"], json!([{"code": "many-solutions", "in": "puzzle"}]));
}

#[test]
fn max_shown_counts_across_inputs() {
    let outcome = Scratch::new().run(&["--max-shown=2", TYPO, SOLVED, TYPO, TYPO]);
    assert_eq!(outcome.stdout.matches("error[repeat]").count(), 2);
    assert!(outcome.stdout.contains("1 more record did not pass"));
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let coloured = |variables: &[&str]| {
        let scratch = Scratch::new();
        let output = scratch.command(&[TYPO]).envs(variables.iter().map(|it| (it, "1"))).output();
        output.unwrap().stdout.contains(&0x1B)
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[cfg(unix)]
#[test]
fn control_characters_in_names_and_text_stay_text() {
    let (scratch, name) = (Scratch::new(), "a\x1b[2J\n::error::b,c\u{9b}\u{202e}.txt");
    scratch.write(name, format!("{TYPO} \x1b]0;title\x07 \u{9b}31m\n"));
    for format in ["human", "short", "github", "jsonl"] {
        let outcome = scratch.run(&["--format", format, name, "gone\x1b[2J.txt"]);
        let all = outcome.stdout + &outcome.stderr;
        assert!(all.contains("twice in row 1"), "{all}");
        assert!(!all.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{all:?}");
        assert!(!all.contains("\n::error::"), "{all}");
    }
    assert_eq!(scratch.run(&["--format=jsonl", name]).object()["file"], name);
}
