use std::ops::ControlFlow;

use super::*;
use crate::read::open;

#[test]
fn the_description_names_the_columns() {
    let all = read(fill("id,quizzes,solutions\n1,$P,$S\n"));
    assert_eq!(all.said, ["CSV, puzzles in `quizzes`, answers in `solutions`"]);
    let all = read(fill("$S;$P\n"));
    assert_eq!(all.said, ["CSV with semicolons, puzzles in column 2, answers in column 1"]);
}

#[test]
fn extra_columns_keep_the_skeleton_and_titles_are_part_of_the_header() {
    let text = fill(&format!(
        "My set\nsource,question,answer,rating\r\n{}",
        "web7,$P,$S,2\r\n".repeat(40)
    ));
    let mut found = None;
    open(
        ByteSource::Stream(Box::new(text.as_bytes())),
        &ReadOptions::default(),
        &mut |_, document| {
            let mut document = document.unwrap();
            found = Some((document.forget_skeleton(), document.header));
            ControlFlow::Continue(())
        },
    );
    let header = b"My set\nsource,question,answer,rating\r\n".to_vec();
    assert_eq!(found, Some((true, Some(header))));
}

#[test]
fn a_name_gives_a_role_only_to_grids() {
    assert_eq!(records("solution,puzzle\n$P,$S\n"), [fill("$S $P")]);
    assert_eq!(records("id,clues,solution\n1,$P,$S\n"), [PAIR]);
    assert_eq!(records("puzzle,solutions\n$P,1\n"), [PUZZLE]);
    assert_eq!(records("at,grid\n1703496829571856,$P\n"), [PUZZLE]);
    assert_eq!(records("prompt,puzzle,answer\nPlease solve $P,$P,$S\n"), [PAIR]);
}

#[test]
fn titles_comments_empty_rows_and_footers_are_not_records() {
    let text = "sep=,\nExport,,\n# made, by hand\n,,\nid,puzzle,solution\n1,$P,$S\n,,\n\n\
                Hard ones\nid,puzzle,solution\n#2,$P,$S\nTotal,2,\n";
    assert_eq!(records(text), [PAIR; 2]);
}

#[test]
fn a_header_may_be_a_field_short() {
    assert_eq!(records("Puzzle,Solution\n$P,$S,\n$P,$S,\n"), [PAIR; 2]);
    let row_names = read(fill("puzzle,solution\n1,$P,$S\n2,$P,$S\n"));
    assert_eq!(row_names.said, ["CSV, puzzles in `puzzle`, answers in `solution`"]);
}

#[test]
fn a_missing_or_wrong_size_answer_is_no_answer() {
    let text = "puzzle,solution\n$P,\n$P\n$P,1234\n$P,$S1\n$P,sorry\n$P,$S\n";
    assert_eq!(records(text), [&["no answer"; 5][..], &[PAIR]].concat());
    assert_eq!(records("puzzle,answer\n$P,I give up\n"), ["no answer"]);
    assert_eq!(records("puzzle,answer\n$P,\n"), ["no answer"]);
    assert_eq!(records("$P,123434122143432\n"), ["no answer"]);
}

#[test]
fn a_bad_row_is_malformed_and_costs_no_other() {
    for bad in ["$P1,$S", ",$S", "oops,$S", "7,$P,$S", "$P,$S,$P,$S", "12,34", "\"$P,$S"] {
        let text = format!("puzzle,solution\n{bad}\n$P,$S\n$P,$S\n{bad}\n$P,$S\n{bad}");
        assert_eq!(
            records(&text),
            ["malformed", PAIR, PAIR, "malformed", PAIR, "malformed"],
            "{bad}"
        );
    }
    assert_eq!(records("12,34\n$P,$S\n$P,$S\n"), ["malformed", PAIR, PAIR]);
    assert_eq!(records("puzzle,solution\n$P1,$S\n"), ["malformed"]);
}

#[test]
fn a_quoted_field_may_span_lines_and_its_cells_are_placed() {
    let all =
        read(fill("puzzle,reply\n$P,\"It is \"\"easy\"\",\n\n<answer>$S</answer>\"\n$P,$S\n"));
    assert_eq!(seen(&all), [PAIR; 2]);
    let answer = all.records[0].entry.as_ref().unwrap().answer.as_ref().unwrap();
    assert_eq!(position(&answer.source, 2), (4, 11));
    assert_eq!(position(&all.records[1].source, 0), (5, 1));
}

#[test]
fn a_grid_on_a_line_inside_quotes_is_not_a_row() {
    let reply = format!("puzzle,reply\n$P,\"First\n{}\n<answer>$S</answer>\"\n", "1".repeat(81));
    assert_eq!(records(&reply), [PAIR]);
}

#[test]
fn text_that_a_spreadsheet_was_told_to_keep_is_read() {
    assert_eq!(records("puzzle,solution\n=\"$P\",'$S\n"), [PAIR]);
}

#[test]
fn two_possible_answers_are_refused_until_one_is_named() {
    let text = fill("puzzle,key,reply\n$P,$S,<answer>none</answer>\n");
    assert_refused(&read(&text), "--answer-column");
    assert_refused(&read_with(&text, &columns(Some("puzzle"), None)), "--answer-column");
    assert_eq!(seen(&read_with(&text, &columns(None, Some("KEY")))), [PAIR]);
    assert_eq!(seen(&read_with(&text, &columns(Some("1"), Some("3")))), ["no answer"]);
    assert_eq!(seen(&read_with(&text, &columns(None, Some("none")))), [PUZZLE]);
    assert_refused(
        &read_with(&text, &columns(None, Some("x"))),
        "only `puzzle`, `key` and `reply`",
    );
}

#[test]
fn columns_of_different_puzzles_are_refused_until_one_is_named() {
    let text = fill("easy,hard\n$P,2..1.3..4..2..1.\n");
    assert_refused(&read(&text), "--puzzle-column");
    assert_eq!(seen(&read_with(&text, &columns(Some("easy"), None))), [PUZZLE]);
}

#[test]
fn answers_are_not_passed_off_as_puzzles() {
    assert_refused(&read(fill("puzzle,solution\nlost,$S\n")), "`puzzle` holds no grid");
}

#[test]
fn a_column_that_fills_late_is_not_ignored() {
    let text = format!("puzzle,extra\n{}$P,$S\n", "$P,\n".repeat(200));
    assert_eq!(records(&text), [vec![PUZZLE; 201], vec!["not read"]].concat());
}

#[test]
fn a_grid_astray_in_another_column_is_not_read() {
    let all = read(fill(&format!("puzzle,remark\n{}$P,$S\n", "$P,easy\n".repeat(9))));
    assert_eq!(seen(&all), [vec![PUZZLE; 10], vec!["not read"]].concat());
}

#[test]
fn grids_rounded_by_a_spreadsheet_are_named() {
    for text in ["quizzes,solutions\n4.3E+78,8.6E+80\n", "4,3E+78;8,6E+80\n", "puzzle\n4.3E+80\n"] {
        assert_refused(&read(text), "scientific notation");
    }
    assert_refused(&read(fill("puzzle,solution\n$P,1.23434E+15\n")), "scientific notation");
}

#[test]
fn lost_leading_zeros_are_named() {
    let all = read("puzzle,solution\n34041220430321,1234341221434321\n");
    assert!(cause(&all.records[0]).contains("leading zeros"));
}

#[test]
fn a_row_of_cells_with_a_field_missing_is_malformed() {
    let row = "1,0,0,4,0,4,0,0,2,0,0,3,0,0,2,0";
    let all = read(format!("{row}\n{}\n{row},1\n{row}\n", &row[2..]));
    assert_eq!(seen(&all), [PUZZLE, "malformed", "malformed", PUZZLE]);
    assert!(cause(&all.records[1]).contains("15 fields"));
    assert_eq!(position(&all.records[3].source, 3), (4, 7));
}

#[test]
fn lists_in_a_program_are_not_a_table() {
    for text in [
        "puzzles = [\n\"$P\",\n\"$P\",\n]\n",
        "int g[] = {\n1,0,0,4,\n0,4,0,0,\n2,0,0,3,\n0,0,2,0};",
    ] {
        assert!(!read(fill(text)).said.iter().any(|said| said.contains("CSV")), "{text}");
    }
}

#[test]
fn the_end_of_a_grid_on_the_first_line_is_no_title() {
    let grid = format!("1{}", "0".repeat(80));
    let all = read(format!("{}\n7,{grid}\n8,{grid}\n9,{grid}\n", &grid[..20]));
    assert_eq!(seen(&all).len(), 4);
    assert!(cause(&all.records[0]).contains("ragged"));
}

#[test]
fn rows_that_all_stop_short_of_the_header_are_not_padded_with_blanks() {
    let names = |prefix: &str| (1..=81).map(|cell| format!("{prefix}{cell},")).collect::<String>();
    let (whole, short) = (format!("1{}", ",0".repeat(80)), format!("1{}", ",0".repeat(79)));
    let tables = [
        format!("{}\n{short}\n{short}\n", names("p").trim_end_matches(',')),
        format!("{}{}\n{whole},{short}\n", names("p"), names("s").trim_end_matches(',')),
    ];
    for table in tables {
        let all = read(table);
        assert!(!all.records.is_empty());
        assert!(all.records.iter().all(|record| cause(record).contains("ragged")));
    }
}
