//! `--examine`, with validators written in awk, which every Unix has.
#![cfg(unix)]

use crate::harness::{Outcome, Scratch};

/// Blanks are allowed. `BOX` numbers a cell's box, and `FIRST` runs before each grid.
const VALIDATOR: &str = r#"{
    FIRST
    split("", seen); ok = "true"
    for (i = 0; i < 81; i++) {
        d = $(i + 1); r = int(i / 9); c = i % 9
        if (d != 0 && seen["r" r, d]++ + seen["c" c, d]++ + seen["b" (BOX), d]++) ok = "false"
    }
    print ok
}"#;
const BOX: &str = "int(r / 3) * 3 + int(c / 3)";
const ALL_FIVES: &str = "$1 == 5 && $2 == 5 && $3 == 5";

fn examine(box_of: &str, first: &str, options: &[&str]) -> Outcome {
    let scratch = Scratch::new();
    scratch.write("my check.awk", VALIDATOR.replace("BOX", box_of).replace("FIRST", first));
    scratch.run(&[&["--examine", "awk -f 'my check.awk'"], options].concat())
}

fn assert_says(outcome: &Outcome, code: i32, phrases: &[&str]) {
    let said = format!("{}{}", outcome.stdout, outcome.stderr).replace('\n', " ");
    assert_eq!(outcome.code, code, "{said}");
    assert!(phrases.iter().all(|phrase| said.contains(phrase)), "{said}");
}

#[test]
fn a_right_program_passes_for_its_own_exercise_alone() {
    assert_says(&examine(BOX, "", &[]), 0, &["was right about all", "--expect consistent"]);
    let strict = examine(BOX, "", &["--expect", "solved"]);
    assert_says(&strict, 1, &["is right for the exercise in which blanks", "blanks-accepted:"]);
}

#[test]
fn a_wrong_program_has_its_mistake_named() {
    assert_says(&examine("i", "", &[]), 1, &["boxes-unchecked:", "should print false"]);
}

#[test]
fn a_crash_is_shown_with_its_words_and_its_grid() {
    let crash = format!(r#"if ({ALL_FIVES}) {{ print "oh no" > "/dev/stderr"; exit 3 }}"#);
    assert_says(&examine(BOX, &crash, &[]), 1, &["crashes:", "oh no", "5 5 5 5 5 5 5 5 5"]);
}

#[test]
fn an_endless_loop_ends_with_its_grid_though_earlier_answers_were_never_flushed() {
    let outcome = examine(BOX, &format!("while ({ALL_FIVES}) {{}}"), &["--timeout", "1"]);
    assert_says(&outcome, 1, &["never-ends:", "5 5 5 5 5 5 5 5 5"]);
}

#[test]
fn any_other_output_is_quoted_as_text() {
    let outcome = examine(BOX, r#"print "Enter a grid\033[2J""#, &[]);
    assert_says(&outcome, 1, &["prints-something-else:", "Enter a grid␛"]);
    assert_says(&examine(BOX, "if (NR > 1) exit", &[]), 1, &["It ended after 1 answer."]);
}

#[test]
fn what_cannot_be_examined_is_an_error() {
    assert_says(&Scratch::new().run(&["--examine", "./absent"]), 2, &["could not be started"]);
    assert_says(&Scratch::new().run(&["--examine", ""]), 2, &["needs a command"]);
    assert_says(&examine(BOX, "", &["--expect", "unique"]), 2, &["solved or consistent"]);
    assert_says(&examine(BOX, "", &["--size", "4"]), 2, &["but not --size"]);
}
