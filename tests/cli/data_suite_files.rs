//! Files as people keep them, and inputs from bug reports, against their tables of right answers.

use std::collections::HashMap;
use std::fs;

use serde_json::Value;

use crate::harness::{Outcome, Scratch, data};

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(data(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header: Vec<_> = lines.next().unwrap().collect();
    let rows: Vec<_> = lines.map(|fields| header.iter().cloned().zip(fields).collect()).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

fn check(file: &str, flags: &str) -> Outcome {
    let path = data(file);
    let args: Vec<_> = flags.split(' ').chain([path.to_str().unwrap()]).collect();
    Scratch::new().run(&args)
}

/// The column of files.tsv in which a record counts.
fn verdict(record: &Value) -> &'static str {
    let findings = record["findings"].as_array().unwrap();
    let has = |code: &str| findings.iter().any(|it| it["code"] == code && it["in"] == "puzzle");
    let columns = [
        ("malformed", "malformed"),
        ("out-of-range", "out-of-range"),
        ("repeat", "repeat"),
        ("no-solution", "none"),
        ("many-solutions", "many"),
        ("out-of-time", "unknown"),
    ];
    columns.into_iter().find(|(code, _)| has(code)).map_or("one", |(_, column)| column)
}

fn read_as_listed(row: &HashMap<String, String>, outcome: &Outcome) -> Result<(), String> {
    let number = |column: &str| row[column].parse::<usize>().unwrap();
    let records = outcome.records();
    if outcome.code == 2 || records.len() != number("records") {
        return Err(format!("{} records; {}", records.len(), outcome.stderr));
    }
    if records[0]["grid"] != row["first_grid"] || records[0]["size"] != number("size") {
        return Err(format!("the first grid is {}", records[0]["grid"]));
    }
    let mut counted = 0;
    for column in ["repeat", "one", "many", "none", "unknown"] {
        let found = records.iter().filter(|record| verdict(record) == column).count();
        let least = if column == "unknown" { 0 } else { number(column) };
        if !(least..=least + number("unknown")).contains(&found) {
            return Err(format!("{found} count as `{column}`"));
        }
        counted += found;
    }
    if counted == records.len() { Ok(()) } else { Err("some records were misread".to_owned()) }
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn every_file_is_read_or_refused_as_listed() {
    let fault = |row: &HashMap<String, String>| {
        let flags = "--expect unique --timeout 2 --format jsonl --no-explain";
        let outcome = check(&format!("files/{}", row["file"]), flags);
        let is_refused = outcome.code == 2 && outcome.stdout.is_empty();
        let verdict = match row["outcome"].as_str() {
            "refuse" | "read-or-refuse" if is_refused => Ok(()),
            "refuse" => Err("it was not refused".to_owned()),
            _ => read_as_listed(row, &outcome),
        };
        verdict.err().map(|fault| format!("{}: {fault}", row["file"]))
    };
    assert_eq!(table("files.tsv").iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn each_refusal_names_its_cause() {
    for (file, cause) in [
        ("llm-generations-4x4.json", "--answer-column"),
        ("sheet-ragged.csv", "ragged"),
        ("kaggle-excel-mangled.csv", "scientific notation"),
    ] {
        let outcome = check(&format!("files/{file}"), "--format short");
        assert!(outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn every_bug_report_gets_its_right_answer() {
    for row in table("reports.tsv") {
        let mut args = vec!["--format", "jsonl", "--expect", &row["expect"]];
        args.extend(row["flags"].split_whitespace());
        let input = [row["puzzle"].as_str(), &row["answer"]].join(",");
        let record = Scratch::new().pipe(input.trim_end_matches(','), &args).object();
        let findings = record["findings"].as_array().unwrap();
        let code = findings.first().map_or("", |finding| finding["code"].as_str().unwrap());
        assert_eq!(
            [record["status"].as_str().unwrap(), code],
            [&row["status"], &row["code"]],
            "{}",
            row["kind"]
        );
    }
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn a_public_test_set_has_124_ambiguous_puzzles() {
    let totals = check("files/d1-4x4-test.csv", "--expect unique --format summary").object();
    assert_eq!(totals["codes"], serde_json::json!({"many-solutions": 124}));
    assert_eq!(totals["answers"]["right"], 500);
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn a_model_has_one_right_answer_in_37() {
    let flags = "--puzzle-column question --answer-column generations --format summary";
    let totals = check("files/llm-generations-4x4.json", flags).object();
    assert_eq!([&totals["answers"]["right"], &totals["answers"]["wrong"]], [1, 36]);
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn lists_of_setters_puzzles_are_read_as_they_are() {
    for file in ["variants/fpuzzles.jsonl", "variants/iss.jsonl"] {
        let rows = fs::read_to_string(data(file)).unwrap().lines().count();
        let totals = check(file, "--format summary").object();
        assert_eq!([&totals["records"], &totals["errors"]], [rows, 0], "{file}");
        assert_eq!(totals["malformed"], 0, "{file}");
    }
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn every_damaged_or_unusual_file_gets_its_counts_and_exit_code() {
    assert_counts("faults");
    assert_counts("cases/reader");
}

/// Holds each file in a folder to its row in the table of that name.
fn assert_counts(folder: &str) {
    let fault = |row: &HashMap<String, String>| {
        let flags = format!("--format summary {}", row["options"]);
        let outcome = check(&format!("{folder}/{}", row["file"]), flags.trim());
        let summary: Value = serde_json::from_str(&outcome.stdout).unwrap_or_default();
        let count = |name: &str| summary[name].as_u64().unwrap_or(0).to_string();
        let found = [
            ("records", count("records")),
            ("pass", count("pass")),
            ("exit", outcome.code.to_string()),
        ];
        let holds = |(name, found): &(&str, String)| {
            row[*name].split('|').any(|it| it == "*" || it == found)
        };
        (!found.iter().all(holds)).then(|| format!("{}: {found:?}", row["file"]))
    };
    assert_eq!(
        table(&format!("{folder}.tsv")).iter().filter_map(fault).collect::<Vec<_>>(),
        [""; 0]
    );
}
