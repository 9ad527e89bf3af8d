//! Variant puzzles through the command: the examples, the manual, and each way in.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::Scratch;

const MANUAL: &str = include_str!("../../docs/variants.md");
const LINK: &str = include_str!("../../examples/killer-link.txt");

/// The records of a file, under `--expect unique`.
fn check(text: impl AsRef<[u8]>, flags: &[&str]) -> Vec<Value> {
    Scratch::new().pipe(text, &[&["--expect=unique", "--format=jsonl"], flags].concat()).records()
}

/// `pass`, or the first finding's code.
fn verdicts(records: &[Value]) -> Vec<&str> {
    let verdicts =
        records.iter().map(|it| it["findings"][0]["code"].as_str().or(it["status"].as_str()));
    verdicts.map(Option::unwrap).collect()
}

/// A 4x4 in f-puzzles. A digit is a given, and `a` to `d` are 1 to 4 as a player typed them.
fn fpuzzle(cells: &str, mut keys: Value) -> String {
    let cell = |mark: u8| match mark {
        b'1'..=b'4' => json!({"value": mark - b'0', "given": true}),
        b'a'..=b'd' => json!({"value": mark - b'a' + 1}),
        _ => json!({}),
    };
    keys["size"] = 4.into();
    keys["grid"] = cells.bytes().map(cell).collect::<Vec<_>>().chunks(4).collect();
    keys.to_string()
}

#[test]
fn each_example_is_unique_under_its_rule() {
    for (name, rule) in [
        ("killer.toml", "killer-cage"),
        ("killer-link.txt", "killer-cage"),
        ("jigsaw.toml", "jigsaw"),
        ("thermo.toml", "thermometer"),
        ("samurai.toml", "samurai"),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
        let records = check(fs::read(path).unwrap(), &[]);
        assert_eq!(verdicts(&records), ["pass"], "{name}");
        assert_eq!((&records[0]["rules"], &records[0]["unread"]), (&json!([rule]), &json!([])));
    }
}

#[test]
fn the_manuals_puzzle_files_are_unique() {
    let files = MANUAL.split("```toml").skip(1).map(|rest| rest.split("```").next().unwrap());
    assert_eq!(verdicts(&files.flat_map(|file| check(file, &[])).collect::<Vec<_>>()), ["pass"; 2]);
}

#[test]
fn each_line_in_the_manuals_table_of_rules_gives_the_rule_of_its_row() {
    let scratch = Scratch::new();
    let mut rules = Vec::new();
    for row in MANUAL.split("\n## Rules").nth(1).unwrap().lines().filter(|it| it.starts_with("| `"))
    {
        let mut quoted = row.split('`').skip(1).step_by(2);
        let rule = quoted.next().unwrap();
        for line in quoted.filter(|text| text.contains(" = ")) {
            scratch
                .write(&format!("{:03}.toml", rules.len()), format!("sudoku-format = 1\n{line}"));
            rules.push(json!([rule]));
        }
    }
    assert!(rules.len() > 45);
    let records = scratch.run(&["--format=jsonl", "."]).records();
    assert_eq!(records.iter().map(|it| it["rules"].clone()).collect::<Vec<_>>(), rules);
    assert!(records.iter().all(|record| record["unread"] == json!([])));
}

#[test]
fn a_link_may_be_the_argument_a_line_or_a_field() {
    let link = LINK.trim();
    let argument = Scratch::new().run(&["--expect=unique", "--format=jsonl", link]);
    assert_eq!(verdicts(&argument.records()), ["pass"]);
    let collection =
        format!("{link}\n{}\nhttps://sudokupad.app/abc\n2x2:1a2m\n{link}\n", &link[..99]);
    let expected = ["pass", "malformed", "malformed", "many-solutions", "pass"];
    assert_eq!(verdicts(&check(collection, &[])), expected);
    assert_eq!(verdicts(&check(format!("{link} {link}\n"), &[])), ["pass", "pass"]);
    for table in [format!("name,link\nfirst,{link}\n"), json!({"link": link}).to_string()] {
        assert_eq!(verdicts(&check(&table, &[])), ["pass"], "{table}");
    }
}

#[test]
fn the_commas_of_a_solo_id_do_not_make_a_table() {
    let (jigsaw, killer) = ("4j:p,b_cbba_a_ba", "2x2k:p,b_cbba_a_ba,10b10d10a10e");
    for text in [format!("{jigsaw}\n{killer}\n"), format!("id,n\n\"{jigsaw}\",1\n\"{killer}\",2\n")]
    {
        let rules: Vec<Value> = check(text, &[]).iter().map(|it| it["rules"].clone()).collect();
        assert_eq!(rules, [json!(["jigsaw"]), json!(["killer-cage"])]);
    }
}

#[test]
fn a_short_link_beside_a_puzzle_is_only_its_source() {
    let (grid, source) = ("1234341221434.21", "https://sudokupad.app/abc");
    for text in [
        format!("{grid} {source}\n"),
        format!("# From {source}\n{grid}\n"),
        format!("source,grid\n{source},{grid}\n"),
        json!({"url": source, "data": LINK.trim()}).to_string(),
    ] {
        assert_eq!(verdicts(&check(&text, &[])), ["pass"], "{text}");
    }
}

#[test]
fn fpuzzles_json_may_be_one_object_a_list_or_one_on_each_line() {
    let object = fpuzzle("1234341221......", json!({"odd": [{"cell": "R4C2"}], "ruleset": "Odd."}));
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&object).unwrap());
    let forms = [
        (pretty.unwrap(), 1),
        (format!("[{object},{object}]"), 2),
        (format!("{object}\n{object}"), 2),
    ];
    for (text, count) in forms {
        let records = check(&text, &[]);
        assert_eq!(verdicts(&records), vec!["pass"; count], "{text}");
        assert_eq!(records[0]["rules"], json!(["odd"]));
    }
}

#[test]
fn an_unread_drawing_or_sentence_leaves_the_verdict_open() {
    let drawn = fpuzzle("1234341221434...", json!({"line": [{"lines": [["R1C1", "R1C2"]]}]}));
    assert_eq!(verdicts(&check(&drawn, &[])), ["unknown-rule"]);
    assert_eq!(verdicts(&check(&drawn, &["--encoded-only"])), ["pass"]);
    let written = check(fpuzzle("1234341221434...", json!({"ruleset": "Normal rules."})), &[]);
    assert_eq!(verdicts(&written), ["pass"]);
    let further = check(fpuzzle("1234341221434...", json!({"ruleset": "One row lies."})), &[]);
    assert_eq!(verdicts(&further), ["unknown-rule"]);
    assert_eq!(further[0]["unread"], json!(["the sentence \"One row lies.\""]));
    assert_eq!(further[0]["as_read"], "unique");
}

#[test]
fn typed_digits_do_not_make_a_puzzle_unique_and_a_stored_solution_is_checked() {
    assert_eq!(verdicts(&check(fpuzzle("1bcdcdabbadcdcba", json!({})), &[])), ["many-solutions"]);
    let stored = |solution| check(fpuzzle("1234341221434...", json!({"solution": solution})), &[]);
    assert_eq!(verdicts(&stored("1234341221434321")), ["pass"]);
    assert_eq!(verdicts(&stored("1234341221434312")), ["repeat"]);
}

#[test]
fn a_variant_flag_applies_to_an_ordinary_file() {
    let finished = "1234341221434321\n";
    assert_eq!(verdicts(&check(finished, &[])), ["pass"]);
    assert_eq!(verdicts(&check(finished, &["--variant=diagonal"])), ["repeat"]);
    let latin = "12345\n23451\n34512\n45123\n5123.\n";
    assert_eq!(verdicts(&check(latin, &["--variant=latin"])), ["pass"]);
}

#[test]
fn a_killer_with_its_cages_in_another_order_is_a_duplicate() {
    let cage = |total: u8, cells: [&str; 2]| json!({"cells": cells, "value": total});
    let killer = |cages: [Value; 2]| fpuzzle("1234341221434...", json!({"killercage": cages}));
    let (first, second) = (cage(3, ["R1C1", "R1C2"]), cage(7, ["R1C3", "R1C4"]));
    let other = killer([first.clone(), cage(7, ["R2C1", "R2C2"])]);
    let lines = [killer([first.clone(), second.clone()]), other, killer([second, first])];
    assert_eq!(
        verdicts(&check(lines.join("\n"), &["--duplicates"])),
        ["pass", "pass", "duplicate"]
    );
}

mod data_suite {
    use std::collections::HashMap;

    use super::*;
    use crate::harness::data;

    type Row = HashMap<String, String>;

    fn table(name: &str) -> Vec<Row> {
        let text = fs::read_to_string(data("variants").join(name)).unwrap();
        let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
        let header = lines.next().unwrap();
        lines.map(|fields| header.clone().zip(fields).collect()).collect()
    }

    /// Each puzzle is a file of its own. An empty count or solution is unknown.
    fn assert_counts(puzzles: impl IntoIterator<Item = (String, String, String)>, total: usize) {
        let (scratch, mut expected) = (Scratch::new(), Vec::new());
        for (text, count, solution) in puzzles.into_iter().filter(|(_, count, _)| !count.is_empty())
        {
            scratch.write(&format!("{:04}", expected.len()), &text);
            expected.push((text, count, solution));
        }
        let flags = ["--expect=unique", "--encoded-only", "--format=jsonl", "--timeout=300", "."];
        let records = scratch.run(&flags).records();
        assert_eq!((records.len(), expected.len()), (total, total));
        for (record, (text, count, solution)) in records.iter().zip(expected) {
            let findings = record["findings"].as_array().unwrap();
            let codes: Vec<_> =
                findings.iter().filter(|it| it["in"] == "puzzle").map(|it| &it["code"]).collect();
            match count.as_str() {
                "0" => assert_eq!(codes, ["no-solution"], "{text}\n{record}"),
                "1" if solution.is_empty() => {
                    assert_eq!(record["status"], "pass", "{text}\n{record}")
                }
                "1" => assert!(
                    record["status"] == "pass" && record["solution"] == spelled(&solution),
                    "{text}\n{record}"
                ),
                // The count leaves out clues that are only drawn, with which the setter's solution is the only one.
                _ if record["status"] == "pass" && record["rules_text"].is_string() => {
                    assert_eq!(record["solution"], record["answer"], "{text}\n{record}");
                }
                _ => assert_eq!(codes, ["many-solutions"], "{text}\n{record}"),
            }
        }
    }

    /// Some tables list a solution's numbers with commas between them.
    fn spelled(solution: &str) -> String {
        let symbol = |number: &str| char::from_digit(number.parse().unwrap(), 36).unwrap();
        if !solution.contains(',') {
            return solution.into();
        }
        solution.split(',').map(symbol).collect::<String>().to_uppercase()
    }

    fn assert_table(name: &str, total: usize, text: impl Fn(&Row) -> String) {
        let case =
            |row: &Row| (text(row), row["solutions_up_to_2"].clone(), row["solution"].clone());
        assert_counts(table(name).iter().map(case), total);
    }

    fn drawn(cells: &str, width: &str) -> String {
        let rows = cells.as_bytes().chunks(width.parse().unwrap());
        rows.map(|row| format!("{}\n", str::from_utf8(row).unwrap())).collect()
    }

    fn overlapping(row: &Row) -> String {
        let origin = |origin: &str| {
            let from_one = origin.split(',').map(|it| it.parse::<usize>().unwrap() + 1);
            ["r", "c"].iter().zip(from_one).map(|(axis, at)| format!("{axis}{at}")).collect()
        };
        let origins: Vec<String> = row["grid_origins"].split(' ').map(origin).collect();
        let givens = drawn(&row["givens"], &row["columns"]);
        format!("sudoku-format = 1\norigins = {origins:?}\ngivens = '''\n{givens}'''")
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn fpuzzles_links_have_their_known_counts() {
        let text = fs::read_to_string(data("variants/fpuzzles.jsonl")).unwrap();
        let case = |line| {
            let row: Value = serde_json::from_str(line).unwrap();
            let text = |key: &str| row[key].as_str().unwrap_or_default().to_owned();
            let count = row["solutions_up_to_2"].as_u64().map(|count| count.to_string());
            (text("fpuzzles"), count.unwrap_or_default(), text("solution"))
        };
        assert_counts(text.lines().map(case), 78);
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn solo_ids_are_unique() {
        let case = |row: &Row| (row["id"].clone(), "1".into(), row["solution"].clone());
        assert_counts(table("solo.tsv").iter().map(case), 37);
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn killers_have_their_known_counts() {
        assert_table("killer.tsv", 270, |row| {
            let (cages, totals) = (drawn(&row["cages"], &row["size"]), &row["sums"]);
            format!("sudoku-format = 1\ncages = '''\n{cages}'''\ntotals = [{totals}]")
        });
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn jigsaws_have_their_known_counts() {
        assert_table("jigsaw.tsv", 227, |row| {
            let regions = drawn(&row["regions"], &row["size"]);
            format!("sudoku-format = 1\ngivens = '{}'\nregions = '''\n{regions}'''", row["givens"])
        });
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn samurai_have_their_known_counts_as_puzzle_files_and_as_drawings() {
        assert_table("samurai.tsv", 55, overlapping);
        assert_table("samurai.tsv", 55, |row| drawn(&row["givens"], "21").replace('#', " "));
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn other_overlapping_grids_have_their_known_counts() {
        assert_table("multigrid.tsv", 30, overlapping);
    }
}
