//! The public puzzle sets give their known answers.

use serde_json::json;

use crate::grids::lines;
use crate::harness::{Scratch, data};

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn every_set_gives_its_known_answer() {
    let sets = [
        ("kaggle-pairs.csv", "consistent", 10_000, json!({})),
        ("kaggle-pairs.csv", "unique", 10_000, json!({})),
        ("17-clue.txt", "consistent", 49_158, json!({})),
        ("17-clue.txt", "minimal", 49_158, json!({})),
        ("top1465.txt", "unique", 1465, json!({})),
        ("hardest-11plus.txt", "unique", 10_000, json!({})),
        ("hardest-1106.txt", "unique", 375, json!({})),
        ("diabolical.txt", "unique", 20_000, json!({})),
        ("many-solutions.txt", "solvable", 10_000, json!({})),
        ("many-solutions.txt", "unique", 0, json!({"many-solutions": 10_000})),
        ("no-solution.txt", "consistent", 10_000, json!({})),
        ("no-solution.txt", "solvable", 0, json!({"no-solution": 10_000})),
    ];
    for (name, expect, passes, codes) in sets {
        let path = data("puzzles").join(name);
        let options = ["--format=summary", "--expect", expect, path.to_str().unwrap()];
        let summary = Scratch::new().run(&options).object();
        assert_eq!((&summary["pass"], &summary["codes"]), (&json!(passes), &codes), "{name}");
    }
}

#[test]
#[ignore = "needs SUDOKU_CHECK_DATA"]
fn broken_puzzles_are_explained_in_full_with_a_fix() {
    for name in ["many-solutions.txt", "no-solution.txt"] {
        let puzzles = std::fs::read_to_string(data("puzzles").join(name)).unwrap();
        let sample = lines(&puzzles.lines().step_by(10).collect::<Vec<_>>());
        let records = Scratch::new().pipe(sample, &["--format=jsonl", "--expect=unique"]).records();
        assert_eq!(records.len(), 1000);
        for finding in records.iter().map(|record| &record["findings"][0]) {
            assert!(finding["fix"].is_array() && finding.get("complete").is_none(), "{finding}");
        }
    }
}
