//! Tables through the whole pipeline, where ordinary lines bypass their reader.

use crate::harness::Scratch;

const PUZZLE: &str = "1..4.4..2..3..2.";
const SOLUTION: &str = "1234341221434321";

#[test]
fn the_output_says_how_a_table_was_read() {
    let outcome = Scratch::new().pipe(format!("quizzes,solutions\n{PUZZLE},{SOLUTION}\n"), &[]);
    assert_eq!(outcome.code, 0);
    assert!(outcome.stdout.contains("CSV, puzzles in `quizzes`, answers in `solutions`"));
}

#[test]
fn an_open_quote_swallows_no_row_on_any_number_of_threads() {
    let good = format!("7,{PUZZLE},{SOLUTION}\n").repeat(5000);
    let scratch = Scratch::new();
    scratch.write("a.csv", format!("id,puzzle,solution\n{good}\"7,{PUZZLE},{SOLUTION}\n{good}"));
    for threads in ["1", "3"] {
        let totals = scratch.run(&["a.csv", "--format", "summary", "--threads", threads]).object();
        assert_eq!([&totals["pass"], &totals["malformed"]], [10_000, 1]);
    }
    assert!(
        scratch.run(&["a.csv", "--format", "short"]).stdout.starts_with("a.csv:5002:1: malformed")
    );
}

#[test]
fn keep_prints_rows_as_they_stood() {
    let csv = [
        "Title\r\npuzzle,reply\r\n",
        &format!("{PUZZLE},\"so\r\n{SOLUTION}\"\r\n"),
        &format!("{PUZZLE},\"no\r\nidea\"\r\n"),
    ];
    let json = |reply: &str| format!("{{\"puzzle\": \"{PUZZLE}\", \"answer\": \"{reply}\"}}\n");
    for [header, good, bad] in [csv, ["", &json(SOLUTION), &json("no")]] {
        let kept = |which| {
            Scratch::new().pipe([header, good, bad, good].concat(), &["--keep", which]).stdout
        };
        assert_eq!(kept("passing"), [header, good, good].concat());
        assert_eq!(kept("failing"), [header, bad].concat());
    }
}

#[test]
fn a_fault_in_json_is_placed_at_its_cell() {
    let json = "{\n  \"name\": \"é\",\n  \"board\": [[1,0,0,4],\n    [0,4,0,0], [2,0,0,3],\n    [0,0,2,42]]\n}";
    let outcome = Scratch::new().write("a", json).run(&["a", "--format", "short"]);
    assert!(outcome.stdout.starts_with("a:5:12: out-of-range"), "{outcome:?}");
}

#[test]
fn a_file_to_compare_with_need_not_have_the_named_column() {
    let scratch = Scratch::new();
    scratch.write("test.csv", format!("question,answer\n{PUZZLE},{SOLUTION}\n"));
    scratch.write("lines", format!("{PUZZLE} a question\n"));
    scratch.write("table", format!("grid,key,answer\n{PUZZLE},{SOLUTION},{SOLUTION}\n"));
    scratch.write("json", format!(r#"[{{"grid": "{PUZZLE}", "kind": "question"}}]"#));
    for train in ["lines", "table", "json"] {
        let args = ["--puzzle-column=question", "--against", train, "test.csv", "--format=summary"];
        let outcome = scratch.run(&args);
        assert_eq!(
            (outcome.code, &outcome.object()["codes"]["duplicate"]),
            (1, &1.into()),
            "{train}"
        );
    }
}

#[test]
fn answers_in_another_file_leave_a_tables_own_out_of_it() {
    let scratch = Scratch::new();
    scratch.write("set", format!("puzzle,key,answer\n{PUZZLE},{SOLUTION},none\n"));
    scratch.write("replies", SOLUTION);
    assert_eq!(scratch.run(&["set", "--answers", "replies"]).code, 0);
    assert_eq!(scratch.run(&["replies", "--answer-column", "none"]).code, 0);
}

#[test]
fn a_number_on_the_last_line_is_a_cut_grid_unless_it_counts_the_grids() {
    let grids = format!("{PUZZLE}\n").repeat(20_000);
    for (last_line, code) in [("20000", 0), ("1234", 3), ("1.", 1)] {
        let outcome = Scratch::new().pipe([&grids, last_line].concat(), &["--format", "short"]);
        assert_eq!(outcome.code, code, "{outcome:?}");
        assert_eq!(outcome.stdout.contains(":20001:1: malformed"), code == 1, "{outcome:?}");
    }
}
