use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Host, serve};

const PUZZLE: &str = "1..4\n.4..\n2..3\n..2.";

fn replies(request: Value, options: Value, file: &str) -> Vec<Value> {
    let mut replies = Vec::new();
    let reply = &mut |json: &str| replies.push(serde_json::from_str(json).unwrap());
    let host = Host { clock: || Duration::ZERO, open: &|_| Box::new(file.as_bytes()), reply };
    serve(&json!({"request": request, "options": options}).to_string(), host).unwrap();
    replies
}

fn last(request: Value) -> Value {
    replies(request, json!({}), "").pop().unwrap()
}

fn typed(text: &str, cell: usize, digit: u8) -> Value {
    let change = json!({"answer": false, "edits": [[cell, digit]]});
    last(json!({"change": {"sheet": {"text": text}, "change": change}}))
}

#[test]
fn a_typed_digit_goes_into_the_text_in_its_own_layout() {
    let layouts = [
        "@..4.4..2..3..2.",
        "# é, a comment\n\n@ . | . 4\n. 4 | . .\n----+----\n2 . | . 3\n. . | 2 .\n",
        "board = [[@,0,0,4],[0,4,0,0],[2,0,0,3],[0,0,2,0]]",
        r#"[["@",".",".","4"],[".","4",".","."],["2",".",".","3"],[".",".","2","."]]"#,
    ];
    for (layout, blank) in layouts.into_iter().zip([".", ".", "0", "."]) {
        let text = layout.replace('@', "1");
        assert_eq!(typed(&text, 0, 3)["text"], layout.replace('@', "3"));
        assert_eq!(typed(&text, 0, 0)["text"], layout.replace('@', blank));
    }
}

#[test]
fn an_edit_outside_the_grid_or_its_digits_changes_nothing() {
    assert_eq!(typed(PUZZLE, 16, 1)["text"], PUZZLE);
    assert_eq!(typed(PUZZLE, 1, 5)["text"], PUZZLE);
}

#[test]
fn digits_stay_beside_a_text_that_has_no_place_for_them() {
    for rules in ["diagonal", "digits-from-0"] {
        let text = format!("sudoku-format = 1\nsize = 4\nrules = [\"{rules}\"]");
        let sheet = typed(&text, 1, 1);
        let board = &last(json!({"view": sheet}))["board"];
        assert_eq!((&sheet["text"], &board["cells"][1]), (&json!(text), &board["symbols"][0]));
    }
}

#[test]
fn every_wrong_digit_is_marked_and_no_other_and_no_right_one_is_told() {
    let (puzzle, solution) = (b"1..4.4..2..3..2.", b"1234341221434321");
    let blanks = || (0..16).filter(|&cell| puzzle[cell] == b'.');
    for (one, other) in blanks().flat_map(|one| blanks().map(move |other| (one, other))) {
        let mut answer = *puzzle;
        (answer[one], answer[other]) = (b'1' + other as u8 % 4, b'1' + one as u8 % 4);
        let wrong = blanks().filter(|&it| ![b'.', solution[it]].contains(&answer[it]));
        let sheet = json!({"text": PUZZLE, "answer": str::from_utf8(&answer).unwrap()});
        let view = last(json!({"view": sheet}));
        let faults = || view["faults"].as_array().unwrap().iter().map(|it| &it["fault"]);
        let cells = faults().flat_map(|it| it["cells"].as_array().unwrap());
        let marked: std::collections::BTreeSet<_> = cells.filter_map(Value::as_u64).collect();
        assert_eq!(marked, wrong.map(|it| it as u64).collect(), "{sheet}");
        let mut edits = faults().filter_map(|it| it["fix"]["edits"].as_array()).flatten();
        assert!(edits.all(|edit| edit[1] == 0), "{sheet}");
    }
}

#[test]
fn a_search_that_is_cut_short_does_not_pass_wrong_progress() {
    let sheet = json!({"text": PUZZLE, "answer": "13.4.4..2..3..2."});
    let mut replies = Vec::new();
    let request = json!({"request": {"view": sheet}, "options": {"timeout": 1e-9}}).to_string();
    let clock = || std::time::UNIX_EPOCH.elapsed().unwrap();
    let reply = &mut |json: &str| replies.push(serde_json::from_str::<Value>(json).unwrap());
    serve(&request, Host { clock, open: &|_| Box::new(&b""[..]), reply }).unwrap();
    assert!(replies.iter().all(|view| view["status"] != "pass" && view["faults"] != json!([])));
}

#[test]
fn a_view_is_called_complete_only_if_more_time_adds_nothing() {
    thread_local!(static READINGS_LEFT: Cell<i64> = const { Cell::new(0) });
    /// Stands still for some readings, and then races.
    fn clock() -> Duration {
        let left = READINGS_LEFT.replace(READINGS_LEFT.get() - 1);
        Duration::from_secs(100 * left.min(0).unsigned_abs())
    }
    let open = "3....14......73.9.2.19..3...5....1.8.1.....3.4.3....5...7..86.2.8.34......465...3";
    let repeat_and_dead_end = format!("33{}9{}", &open[2..72], &open[73..]);
    let sheets = [
        json!({"text": open, "answer": repeat_and_dead_end}),
        json!({"text": open}),
        json!({"text": repeat_and_dead_end}),
    ];
    let mut cut_short = 0;
    for sheet in sheets {
        let whole = last(json!({"view": sheet}));
        let request = json!({"request": {"view": sheet}, "options": {}}).to_string();
        for readings in 0.. {
            READINGS_LEFT.set(readings);
            let mut view = Value::Null;
            let reply = &mut |json: &str| view = serde_json::from_str(json).unwrap();
            serve(&request, Host { clock, open: &|_| Box::new(&b""[..]), reply }).unwrap();
            assert!(view["complete"] == false || view == whole, "after {readings}: {sheet}");
            cut_short += usize::from(view != whole);
            if READINGS_LEFT.get() >= 0 {
                break;
            }
        }
    }
    assert!(cut_short > 0);
}

#[test]
fn progress_outlives_a_small_change_of_the_text_but_not_another_puzzle() {
    let sheet = json!({"text": PUZZLE, "answer": "12.4.4..2..3..2."});
    let retyped = |text| last(json!({"retype": {"sheet": sheet, "text": text}}))["answer"].clone();
    assert_eq!(retyped("...4.4..2..3..21"), ".2.4.4..2..3..21");
    assert_eq!(retyped(".2.3..1.3......4"), Value::Null);
}

#[test]
fn a_file_counts_every_failure_and_shows_the_first_thousand() {
    let replies = replies(
        json!({"files": {"names": ["a.txt"], "isSeparate": false}}),
        json!({}),
        &"11..............\n".repeat(1001),
    );
    let samples: Vec<_> = replies.iter().flat_map(|it| it["samples"].as_array().unwrap()).collect();
    let rows: String = replies.iter().filter_map(|it| it["rows"].as_str()).collect();
    assert_eq!(replies.last().unwrap()["overview"]["failed"], 1001);
    assert_eq!((samples.len(), rows.lines().count()), (1000, 1002));
    assert_eq!(samples[999]["sheet"]["text"], "11..............");
}

#[test]
fn advice_becomes_a_choice_on_the_page_and_an_option_in_a_program() {
    let latin = "12345\n23451\n34512\n45123\n51234";
    let said = |request: Value| {
        let mut replies = Vec::new();
        let reply = &mut |text: &str| replies.push(serde_json::from_str::<Value>(text).unwrap());
        let host = Host { clock: || Duration::ZERO, open: &|_| Box::new(std::io::empty()), reply };
        serve(&json!({ "request": request }).to_string(), host).unwrap();
        replies.remove(0)
    };
    let cause = "a 5x5 grid cannot be divided into boxes";
    let problem = json!({ "text": cause, "offers": [["variant", "latin"]] });
    assert_eq!(said(json!({ "view": { "text": latin } }))["problem"], problem);
    assert_eq!(
        said(json!({ "check": { "grid": latin } }))["findings"][0]["message"],
        format!("{cause}; variant: \"latin\" checks its rows and columns alone")
    );
}

#[test]
fn a_typo_that_several_digits_would_mend_comes_with_all_of_them() {
    let typo = "53..7....6..195....98....6.8...3...34..8.3..17...2...6.6....28....419..5....8..79";
    let told = &last(json!({"view": {"text": typo}}))["faults"][0];
    assert_eq!(told["fault"]["fix"]["digits"], json!([5, 6]));
    assert!(told["fix"]["text"].as_str().unwrap().contains("to 5 or 6"));
}

#[test]
fn pencil_marks_are_not_the_solution() {
    let marks = &last(json!({"pencilMarks": {"text": PUZZLE}}))["pencilMarks"];
    assert_eq!((&marks[0], &marks[1]), (&json!([]), &json!([2, 3])));
}

#[test]
fn digits_beside_a_text_do_not_pass_to_a_puzzle_with_other_clues() {
    let draft = |cages: &[&str]| format!("sudoku-format = 1\nsize = 4\nkiller-cage = {cages:?}");
    let cages = ["3: r1c1 r1c2", "7: r1c3 r1c4", "5: r2c1 r3c1", "4: r4c3 r4c4"];
    let sheet = json!({"text": draft(&cages), "givens": "1..............."});
    let retyped = |text| last(json!({"retype": {"sheet": sheet, "text": text}}))["givens"].clone();
    assert_eq!(retyped(draft(&cages[..3])), sheet["givens"]);
    assert_eq!(retyped(draft(&["6: r1c1 r2c1", "5: r4c1 r4c2"])), Value::Null);
}

#[test]
fn a_file_of_full_grids_holds_the_solutions_to_a_file_of_puzzles() {
    let files = ["1..4.4..2..3..2.\n.2.4.4..2..3..2.\n", "1234341221434321\n4321214334121234\n"];
    let checked = |is_separate: bool| {
        let files_request = json!({"names": ["a", "b"], "isSeparate": is_separate});
        let mut replies = Vec::new();
        let reply = &mut |json: &str| replies.push(serde_json::from_str::<Value>(json).unwrap());
        let open = &|at: usize| Box::new(files[at].as_bytes()) as Box<dyn std::io::Read + Send>;
        let request = json!({"request": {"files": files_request}}).to_string();
        serve(&request, Host { clock: || Duration::ZERO, open, reply }).unwrap();
        let overview = replies.pop().unwrap()["overview"].take();
        (overview["records"].clone(), overview["failed"].clone())
    };
    assert_eq!((checked(false), checked(true)), ((json!(2), json!(1)), (json!(4), json!(0))));
}
