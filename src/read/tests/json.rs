use super::*;
use crate::read::Tokens;
use crate::read::collect::collect_by;

#[test]
fn the_grid_may_be_at_any_key() {
    let nested = "[[1,0,0,4],[0,4,0,0],[2,0,0,3],[0,0,2,0]]";
    for text in [
        format!(r#"{{"board": {nested}, "tags": [], "at": [0, 3], "score": NaN}}"#),
        format!(
            r#"{{"new": {{"grids": [{{"value": {nested}, "level": "Easy"}}], "results": 1}}}}"#
        ),
        format!("{{'board': {nested}, 'done': False,}} # from Python"),
        r#"{rows: ["1..4", ".4..", "2..3", "..2."]}"#.to_owned(),
    ] {
        assert_eq!(records(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn any_list_called_a_board_is_meant_as_one() {
    assert_eq!(records(r#"{"board": []}"#), ["malformed"]);
    assert!(cause(&read(r#"{"grid": [[1, 2, 3], [3, 2, 1]]}"#).records[0]).contains("2 rows"));
    assert_eq!(records(r#"{"sizes": [4, 9]}"#), [""; 0]);
}

#[test]
fn named_grids_are_separate_records() {
    assert_eq!(records(r#"{"one": "$P", "two": "$S", "three": "$P"}"#), [PUZZLE, SOLUTION, PUZZLE]);
    assert_eq!(
        records(r#"{"easy": ["$P"], "hard": ["$S", "$P1"]}"#),
        [PUZZLE, SOLUTION, "malformed"]
    );
    let sets = r#"{"easy": {"puzzle": "$P", "solution": "$S"}, "hard": {"puzzle": "$P", "solution": "$S"}}"#;
    assert_eq!(records(sets), [PAIR; 2]);
}

#[test]
fn columns_as_pandas_writes_them_are_paired() {
    let text = r#"{"puzzle": {"0": "$P", "1": "$P"}, "solution": {"0": "$S", "1": null}}"#;
    assert_eq!(records(text), [PAIR, "no answer"]);
    assert_eq!(records(r#"{"grid": {"0": "$P"}, "score": {"0": 0.1213412341}}"#), [PUZZLE]);
    let rows = r#"[[0, "$P", "$S", 0.5], [1, "$P", "$S", 1.5]]"#;
    assert_eq!(records(rows), [PAIR; 2]);
    assert_eq!(records(&format!("```json\n{{\"data\": {rows}}}\n```")), [PAIR; 2]);
    let uneven = r#"{"puzzles": ["$P", "$P"], "solutions": ["$S"]}"#;
    assert_refused(&read(fill(uneven)), "`solutions` is shorter");
}

#[test]
fn a_chat_is_a_puzzle_and_an_answer() {
    let text = r#"{"messages": [{"role": "user", "content": "Solve $P"}, {"role": "assistant", "content": "$S"}]}"#;
    assert_eq!(records(text), [PAIR]);
}

#[test]
fn a_bad_line_costs_no_other() {
    let good = r#"{"puzzle": "$P", "solution": "$S"}"#;
    for bad in [
        r#"{"puzzle": "$P"#,
        r#"{"puzzle" "$P"}"#,
        r#"{"puzzle": null}"#,
        r#"{"solution": "$S"}"#,
        "oops",
    ] {
        let text = format!("{bad}\n{good}\n\n{good}\n{bad}\n{good}\n");
        assert_eq!(records(&text), ["malformed", PAIR, PAIR, "malformed", PAIR], "{bad}");
    }
}

#[test]
fn keys_may_come_and_go() {
    let text = "{\"run\": 7}\n{\"puzzle\": \"$P\", \"solution\": \"$S\"}\n{\"puzzle\": \"$P\"}\n{\"board\": \"$P\"}\n";
    assert_eq!(records(text), [PAIR, "no answer", PUZZLE]);
    let late = "{\"puzzle\": \"$P\"}\n".repeat(200) + "{\"puzzle\": \"$P\", \"reply\": \"$S\"}\n";
    assert_eq!(records(&late).last().unwrap(), PAIR);
}

#[test]
fn a_reply_and_a_key_are_two_possible_answers() {
    let text = fill(
        r#"{"out": [{"question": "Solve: $P", "out": "<answer>12</answer>", "truth": "$S"}]}"#,
    );
    assert_refused(&read(&text), "--answer-column");
    assert_eq!(seen(&read_with(&text, &columns(Some("question"), Some("out")))), ["no answer"]);
    assert_eq!(seen(&read_with(&text, &columns(None, Some("truth")))), [PAIR]);
    assert_refused(&read_with(&text, &columns(Some("grid"), None)), "no column `grid`");
    assert_eq!(records(r#"{"puzzle": "$P", "replies": ["$S", "no"]}"#), [PAIR, "no answer"]);
}

#[test]
fn cells_are_placed_through_escapes() {
    let all = read(fill("[\n {\"puzzle\": \"$P\",\n  \"answer\": \"\\u00e9\\n\\\"$S\"}\n]"));
    assert_eq!(position(&all.records[0].source, 3), (2, 17));
    let answer = all.records[0].entry.as_ref().unwrap().answer.as_ref().unwrap();
    assert_eq!(position(&answer.source, 1), (3, 25));
}

#[test]
fn a_long_line_is_placed_without_being_kept() {
    let item = fill(r#"{"g":"$P"},"#);
    let all = read(format!("[{}]", item.repeat(500)));
    assert_eq!(position(&all.records[499].source, 0), (1, 499 * item.len() + 8));
    assert!(matches!(&all.records[499].source, Source::Text(excerpt) if excerpt.text.len() < 100));
}

#[test]
fn records_before_a_break_are_read() {
    let all = read(fill("[{\"grid\": \"$P\"},\n{\"grid\": \"1.."));
    assert_eq!(all.records.len(), 1);
    assert_refused(&all, "line 2, column 14: it is cut off");
}

#[test]
fn nesting_has_a_limit() {
    assert_refused(&read(r#"{"a":"#.repeat(100_000)), "limit of 64");
}

#[test]
fn lists_of_tokens_need_their_flag() {
    let text = r#"{"inputs": [2,1,1,5,1,5,1,1,3,1,1,4,1,1,3,1]}"#;
    assert_refused(&read(text), "--tokens hrm");
    let options = ReadOptions { tokens: Some(Tokens::Hrm), ..ReadOptions::default() };
    assert_eq!(seen(&read_with(text, &options)), [PUZZLE]);
}

#[test]
fn every_item_in_a_list_of_grids_is_a_record() {
    let grid = format!("1{}", ".".repeat(80));
    let list = format!("[\n\"{grid}\",\n\"\",\n\"530\",\nnull,\n\"{grid}\"\n]");
    assert_eq!(records(&list), [&grid, "malformed", "malformed", "malformed", &grid]);
    assert_refused(&read(&list[..92]), "cut off");
}

#[test]
fn a_line_with_no_grid_is_mentioned() {
    let is_mentioned = |text: &str| read(fill(text)).passed_over > 0;
    assert!(is_mentioned("{\"puzzle\": \"$P\"}\n{\"error\": \"timeout\"}\n"));
    assert!(!is_mentioned("{\"puzzle\": \"$P\"}\n\n{\"puzzle\": \"$P\"}\n"));
}

#[test]
fn a_misfit_among_cells_with_their_own_places_is_located_inside_its_text() {
    let cell = |[row, column]: [u8; 2]| format!(r#"{{"row": {row}, "col": {column}, "digit": 7}}"#);
    let text = format!("[{}]", [[0, 0], [1, 3], [2, 6], [3, 1]].map(cell).join(", "));
    let all = read_with(text, &ReadOptions { size: Some(4), ..ReadOptions::default() });
    assert_eq!(seen(&all), ["malformed"]);
}

#[test]
fn a_later_step_and_a_models_reasoning_are_no_answers() {
    let step =
        r#"{"grid_before": "$P", "grid_after": "12.4.4..2..3..2.", "reasoning": "I see $P here"}"#;
    assert_eq!(records(&format!("[{step}, {step}]")), [PUZZLE, "12.4.4..2..3..2."].repeat(2));
}

#[test]
fn a_long_list_is_read_as_it_comes_and_as_a_short_one_is() {
    let items = [
        "{\"id\": 7, \"puzzle\": \"$P\", \"solution\": \"$S\"}",
        "  {\n    \"puzzle\": \"$P\",\n    \"solution\": \"$S\",\n    \"id\": 7\n  }",
    ];
    for item in items {
        let mut all = vec![item.to_owned(); 3000];
        all[1500] = "null".to_owned();
        all[2000] = item.replace("$S", "12");
        all[2500] = format!("{item}, {item}");
        let text = fill(&format!("[\n{}\n]\n", all.join(",\n")));
        let read_fast = |text: &str| {
            collect_by(ByteSource::Stream(Box::new(text.as_bytes())), &ReadOptions::default(), true)
        };
        let sources =
            |all: &Collected| all.records.iter().map(|it| it.source.clone()).collect::<Vec<_>>();
        let (held, fast) = (read(text.replacen("[\n", "[ /**/\n", 1)), read_fast(&text));
        assert_eq!((seen(&fast), sources(&fast)), (seen(&held), sources(&held)));
        assert_eq!(fast.records.len(), 3001);
        for end in [text.len() - 2, text.rfind("},").unwrap() + 3, text.len() - 30] {
            assert_refused(&read_fast(&text[..end]), "cut off");
        }
    }
}

#[test]
fn every_board_in_a_log_is_checked() {
    assert_eq!(records(r#"[{"output": "Puzzle: $P\nSolution: $S\n"}]"#), [PAIR]);
    let step = r#"{"value": 1, "board": [[1,0,0,4],[0,4,0,0],[2,0,0,3],[0,0,2,0]]}"#;
    assert_eq!(records(&format!("{{\"log\": [{}]}}", [step; 16].join(","))), [PUZZLE; 16]);
}
