//! Photos, drawings and books, through the command.

use std::fs;

use serde_json::{Value, json};

use crate::grids::{PUZZLE, SOLVED, TYPO};
use crate::harness::{Outcome, Scratch, data};

const BOOK: &[u8] = include_bytes!("../../examples/book.pdf");
const PHOTO: &[u8] = include_bytes!("../../examples/photo.jpg");

fn svg(cells: &str) -> String {
    let line = |at: usize| {
        format!(
            "<path d='M0 {at}h9M{at} 0v9' stroke='black' stroke-width='.0{}'/>",
            [8, 2, 2][at % 3]
        )
    };
    let digit =
        |(at, it)| format!("<text x='{}.3' y='{}.75' font-size='.7'>{it}</text>", at % 9, at / 9);
    let parts: String =
        (0..10).map(line).chain(cells.match_indices(|it| it != '.').map(digit)).collect();
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-1 -1 11 11'>{parts}</svg>")
}

/// Each record's label, with the codes of its findings.
fn findings(outcome: &Outcome) -> Vec<String> {
    let describe = |record: &Value| {
        let codes = record["findings"].as_array().unwrap().iter().map(|it| &it["code"]);
        let words: Vec<&str> =
            [&record["label"]].into_iter().chain(codes).filter_map(Value::as_str).collect();
        words.join(" ")
    };
    outcome.records().iter().map(describe).collect()
}

#[test]
fn a_book_from_a_browser_gets_exactly_its_planted_faults() {
    let outcome = Scratch::new().pipe(BOOK, &["--expect", "unique", "--format", "jsonl"]);
    let expected = [
        "Puzzle 1",
        "Puzzle 2 many-solutions",
        "Puzzle 3 repeat repeat repeat",
        "Puzzle 4 wrong-answer-number",
        "Puzzle 5 wrong-answer-number",
        "Puzzle 6",
        "Puzzle 7 no-answer",
        "Puzzle 8",
    ];
    assert_eq!((findings(&outcome), outcome.code), (expected.map(String::from).to_vec(), 1));
    assert_eq!(outcome.records()[3]["page"], 3);
}

#[test]
fn a_finding_names_its_own_page_and_a_book_gets_no_estimates() {
    let record = &Scratch::new().pipe(BOOK, &["--format", "jsonl"]).records()[2];
    assert_eq!((&record["page"], &record["findings"][0]["page"]), (&json!(3), &json!(6)));
    let report = Scratch::new().pipe(BOOK, &[]).stdout;
    assert!(!report.contains("confidence") && !report.contains("credit"), "{report}");
}

#[test]
fn pages_are_read_as_asked_and_those_left_out_make_no_gap() {
    let outcome = Scratch::new().pipe(BOOK, &["--pages", "2,4-5", "--format", "jsonl"]);
    let expected = [1, 2, 5, 6, 7, 8].map(|it| format!("Puzzle {it}"));
    assert_eq!((findings(&outcome), outcome.code), (expected.to_vec(), 0));
    for pages in ["0", "5-3", "x", "90"] {
        assert_eq!(Scratch::new().pipe(BOOK, &["--pages", pages]).code, 2, "{pages}");
    }
}

#[test]
fn a_plus_makes_a_corrected_digit_a_players() {
    let record =
        Scratch::new().pipe(svg(SOLVED), &["--cell", "r1c1=+7", "--format", "jsonl"]).object();
    let first = |key: &str| record[key].as_str().unwrap().chars().next();
    assert_eq!((first("grid"), first("answer")), (Some('.'), Some('7')));
}

#[test]
fn every_format_names_the_puzzle_that_fails() {
    for format in ["human", "short", "github", "csv", "html"] {
        let outcome = Scratch::new().pipe(BOOK, &["--format", format]);
        assert!(outcome.stdout.contains("Puzzle 7"), "{format}: {outcome:?}");
    }
}

#[test]
fn two_folders_are_paired_by_the_numbers_in_their_names() {
    let scratch = Scratch::new();
    let reversed = |cells: &str| svg(&cells.chars().rev().collect::<String>());
    scratch.write("a/puzzle-9.svg", svg(PUZZLE)).write("a/puzzle-10.svg", reversed(PUZZLE));
    scratch.write("a/puzzle-11.svg", svg(PUZZLE)).write("a/notes.txt", "Not a grid.");
    scratch.write("b/09.svg", svg(SOLVED)).write("b/10.svg", reversed(SOLVED));
    let outcome = scratch.run(&["--format", "jsonl", "--answers", "b", "a"]);
    assert_eq!(findings(&outcome), ["puzzle-10", "puzzle-11 no-answer", "puzzle-9"]);
    assert!(outcome.stderr.contains("notes.txt was skipped"), "{outcome:?}");
    scratch.write("c/cut.svg", "<svg><g>");
    assert_eq!(scratch.run(&["--answers", "c", "a"]).code, 2);
}

#[test]
fn pictures_beside_other_grids_are_skipped_unless_asked_for() {
    let scratch = Scratch::new();
    scratch.write("in/typo.svg", svg(TYPO));
    assert_eq!(scratch.run(&["in"]).code, 1);
    let outcome = scratch.write("in/solved.txt", SOLVED).run(&["in"]);
    assert!(outcome.code == 0 && outcome.stdout.contains("--pictures"), "{outcome:?}");
    assert_eq!(scratch.run(&["--pictures", "in"]).code, 1);
}

#[test]
fn pictures_among_source_files_are_art_and_a_blank_one_among_pictures_is_not_read() {
    let scratch = Scratch::new();
    scratch.write("in/a.svg", svg(SOLVED)).write("in/b.svg", svg(&".".repeat(81)));
    scratch.write("in/c.heic", b"\0\0\0\x18ftypheic").write("in/notes.txt", "Not a grid.");
    let summary = scratch.run(&["--format=summary", "in"]).object();
    assert_eq!([&summary["pass"], &summary["codes"]["not-read"], &summary["skipped"]], [1, 2, 1]);
    let outcome = scratch.write("in/src/Main.kt", "fun main() {}\n").run(&["in"]);
    assert!(outcome.code == 2 && outcome.stdout.contains("--pictures"), "{outcome:?}");
    assert_eq!(scratch.run(&["--pictures", "in"]).code, 0);
}

#[test]
fn a_book_in_a_folder_is_checked_whatever_lies_beside_it() {
    let scratch = Scratch::new();
    scratch.write("in/book.pdf", BOOK).write("in/a.txt", SOLVED).write("in/make.py", "print()\n");
    assert_eq!(scratch.run(&["in"]).code, 1);
}

#[test]
fn a_damaged_file_costs_no_other_input() {
    let scratch = Scratch::new();
    scratch
        .write("cut.pdf", &BOOK[..9000])
        .write("cut.jpg", &PHOTO[..9000])
        .write("good.svg", svg(SOLVED));
    let outcome = scratch.run(&["--format", "jsonl", "cut.pdf", "cut.jpg", "good.svg"]);
    assert_eq!((outcome.code, &outcome.object()["status"]), (2, &json!("pass")));
    assert_eq!(outcome.stderr.matches("cut short").count(), 2);
}

#[test]
fn options_apply_to_what_is_printed() {
    let run = |input: &str, flags: &[&str]| Scratch::new().pipe(input, flags).code;
    assert_eq!(run(&svg(TYPO), &["--cell", "r1c7=9", "--expect", "solved"]), 0);
    assert_eq!(run(&svg(TYPO), &["--cell", "r1c7=."]), 0);
    assert_eq!(run(&svg(TYPO), &["--cell", "r0c7=9"]), 2);
    assert_eq!(run(TYPO, &["--cell", "r1c7=9"]), 2);
    assert_eq!(run(&svg(SOLVED), &["--variant", "diagonal"]), 1);
    assert_eq!(run(&svg(&".".repeat(81)), &[]), 2);
}

#[test]
#[ignore = "long"]
fn the_report_on_a_photo_has_its_crop_beside_the_board() {
    let outcome = Scratch::new().pipe(PHOTO, &["--format", "html"]);
    assert!(outcome.stdout.contains("<code>repeat</code>"), "{outcome:?}");
    assert!(outcome.stdout.contains("src=\"data:image/jpeg;base64,"));
}

#[test]
#[ignore = "needs the data folder"]
fn data_suite_books_read_as_their_table_says() {
    let table = fs::read_to_string(data("books.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|it| it.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for book in rows.chunk_by(|a, b| a[0] == b[0]) {
        let path = |name: &str| data(&format!("books/{name}")).to_string_lossy().into_owned();
        let (puzzles, answers) = (path(book[0][0]), format!("--answers={}", path(book[0][1])));
        let mut arguments = vec!["--expect", "unique", "--format", "jsonl", &puzzles];
        arguments.extend((!book[0][1].is_empty()).then_some(&*answers));
        let records = Scratch::new().run(&arguments).records();
        assert_eq!(records.len(), book.len());
        for (record, row) in records.iter().zip(book) {
            let read = ["page", "grid", "answer", "correct", "status"].map(|it| &record[it]);
            let status = if row[5] == "1" { "pass" } else { "fail" };
            assert_eq!(
                json!(read),
                json!([row[2].parse::<u32>().unwrap(), row[3], row[4], true, status])
            );
        }
    }
}

/// The rows of a table in the data folder, without its header.
fn rows(name: &str) -> Vec<Vec<String>> {
    let table = fs::read_to_string(data(name)).unwrap();
    table.lines().skip(1).map(|it| it.split('\t').map(String::from).collect()).collect()
}

fn is_allowed(allowed: &str, found: impl ToString) -> bool {
    allowed.split('|').any(|it| it == "*" || it == found.to_string())
}

fn run_on_data(file: &str, flags: &str) -> Outcome {
    let path = data(file).to_string_lossy().into_owned();
    let flags = flags.split_whitespace().chain(["--format", "jsonl", &path]);
    Scratch::new().run(&flags.collect::<Vec<_>>())
}

#[test]
#[ignore = "needs the data folder"]
fn data_suite_printed_cases_get_their_counts_and_exit_codes() {
    for row in rows("cases/printed.tsv") {
        let outcome = run_on_data(&format!("cases/printed/{}", row[0]), &row[1]);
        let records = outcome.records();
        let passed = records.iter().filter(|it| it["status"] == "pass").count();
        let holds = is_allowed(&row[2], records.len()) && is_allowed(&row[3], passed);
        assert!(holds && is_allowed(&row[4], outcome.code), "{}: {outcome:?}", row[0]);
    }
}

#[test]
#[ignore = "needs the data folder"]
fn data_suite_whole_booklets_get_their_counts_and_exit_codes() {
    for row in rows("printed/books.tsv") {
        let outcome = run_on_data(&format!("printed/{}", row[0]), "--expect unique");
        let holds = is_allowed(&row[1], outcome.records().len());
        assert!(holds && is_allowed(&row[3], outcome.code), "{}: {outcome:?}", row[0]);
    }
}
