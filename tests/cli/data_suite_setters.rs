//! Published puzzles in the formats that setters use, from the folder that `SUDOKU_CHECK_DATA` names.

use std::fs;

use serde_json::Value;

use crate::harness::{Scratch, data};

/// Each row of a file, and the record for the puzzle in one of its fields.
fn judged(name: &str, field: &str) -> Vec<(Value, Value)> {
    let text = fs::read_to_string(data(&format!("variants/{name}"))).unwrap();
    let judge = |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let puzzle = row[field].as_str().unwrap();
        let flags = ["--expect=unique", "--no-explain", "--format=jsonl"];
        let record = Scratch::new().pipe(puzzle, &flags).object();
        assert_ne!(record["status"], "malformed", "{record}");
        (row, record)
    };
    text.lines().map(judge).collect()
}

fn first_code(record: &Value) -> &str {
    record["findings"][0]["code"].as_str().unwrap_or("pass")
}

#[test]
#[ignore = "reads SUDOKU_CHECK_DATA"]
fn the_further_examples_of_interactive_sudoku_solver_have_their_known_counts() {
    /// That solver misses its second solution, though it accepts it when it is given in full.
    const MISCOUNTED: &str = "0-indexed: Sums and indexing";
    let (mut known, mut decided) = (0, 0);
    for (row, record) in judged("iss-more.jsonl", "input") {
        assert!(record["unread"].as_array().is_none_or(Vec::is_empty), "{record}");
        let expected = match row["solutions_up_to_2"].as_u64() {
            None => continue,
            Some(0) => "no-solution",
            Some(1) if row["name"] != MISCOUNTED => "pass",
            Some(_) => "many-solutions",
        };
        known += 1;
        if first_code(&record) != "out-of-time" {
            assert_eq!(first_code(&record), expected, "{}", row["name"]);
            decided += 1;
        }
    }
    assert!(known > 100 && decided * 10 >= known * 9, "{decided} of {known}");
}

#[test]
#[ignore = "reads SUDOKU_CHECK_DATA"]
fn sudokumaker_links_that_pass_have_the_solution_that_their_setter_entered() {
    let mut compared = 0;
    for (row, record) in judged("sudokumaker.jsonl", "link") {
        let is_wholly_read = record["unread"].as_array().is_none_or(Vec::is_empty);
        assert!(is_wholly_read || record["status"] != "pass", "{record}");
        if let (Some(entered), "pass") = (row["entered"].as_array(), first_code(&record)) {
            assert_eq!(
                record["solution"],
                entered.iter().map(Value::to_string).collect::<String>()
            );
            compared += 1;
        }
    }
    assert!(compared > 20);
}

#[test]
#[ignore = "reads SUDOKU_CHECK_DATA"]
fn sudokupad_puzzles_pass_or_are_undecided() {
    let records = judged("sudokupad.jsonl", "link");
    for (row, record) in &records {
        match first_code(record) {
            "pass" => assert_eq!(record["solution"], row["solution"]),
            code => assert_eq!(code, "unknown-rule", "{}", row["name"]),
        }
    }
    assert!(!records.is_empty());
}

#[test]
#[ignore = "reads SUDOKU_CHECK_DATA"]
fn each_kind_of_input_that_once_got_a_wrong_result_gets_a_right_one() {
    let table = fs::read_to_string(data("cases/setters.tsv")).unwrap();
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let [file, options, records, passes, exits, why] = row[..] else { panic!("{row:?}") };
        let path = data(&format!("cases/setters/{file}"));
        let mut arguments = vec!["--format=jsonl", path.to_str().unwrap()];
        arguments.extend(options.split_whitespace());
        let output = Scratch::new().command(&arguments).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let found = [
            text.lines().count(),
            text.matches(r#""status":"pass""#).count(),
            output.status.code().unwrap() as usize,
        ];
        for (allowed, found) in [records, passes, exits].into_iter().zip(found) {
            assert!(allowed.split('|').any(|it| it == found.to_string()), "{file}: {why}\n{text}");
        }
    }
}

#[test]
#[ignore = "reads SUDOKU_CHECK_DATA"]
fn a_third_of_published_puzzles_are_proved_and_hardly_any_is_called_faulty() {
    let path = data("variants/published.jsonl");
    let flags = ["--expect=unique", "--no-explain", "--format=jsonl", "--puzzle-column=input"];
    let records = Scratch::new().run(&[&flags[..], &[path.to_str().unwrap()]].concat()).records();
    let count = |status: &str| records.iter().filter(|it| it["status"] == status).count();
    for record in records.iter().filter(|it| it["status"] == "pass") {
        let stored = record["answer"].as_str().filter(|it| !it.contains('.'));
        assert!(stored.is_none_or(|it| record["solution"] == it), "{record}");
    }
    assert!(count("pass") * 3 >= records.len(), "{} passed", count("pass"));
    assert!((count("fail") + count("malformed")) * 200 <= records.len());
}
