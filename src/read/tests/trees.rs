//! YAML, TOML, XML and source code share one search for grids, pairs and rules.

use super::*;
use crate::rules;

#[test]
fn a_puzzle_beside_its_solution_is_a_pair_in_every_format() {
    for text in [
        "levels:\n  - name: One\n    puzzle: $P\n    solution: '$S'\n",
        "base: &base {puzzle: \"$P\"}\nlevel:\n  - <<: *base\n    solution: $S\n",
        "[[level]]\npuzzle = \"$P\"\nsolution = \"$S\"\n",
        "<?xml version='1.0'?><levels><level puzzle='$P'><solution>$S</solution></level></levels>",
        "<plist><dict><key>puzzle</key><string>$P</string><key>solution</key><string>$S</string></dict></plist>",
        "<?xml version='1.0'?><resources><string-array name='puzzles'><item>$P</item></string-array>\
         <string-array name='solutions'><item>$S</item></string-array></resources>",
        "const level = { start: '$P', end: '$S' };",
        "easy_puzzle = \"$P\"\nprint(1)\neasy_solution = \"$S\"\n",
        "PUZZLES = [\"$P\"]\nSOLUTIONS = [\"$S\"]\n",
        "cases = [(\"$P\", \"$S\")]\n",
    ] {
        assert_eq!(records(text).last().map(String::as_str), Some(PAIR), "{text}");
    }
}

fn rules_beside(members: &str) -> (Vec<&'static str>, bool) {
    let all = read(fill(&format!(r#"{{"puzzle": "$P", {members}}}"#)));
    let entry = all.records[0].entry.as_ref().unwrap();
    (rules::applied(&entry.puzzle), entry.has_unread_clue())
}

#[test]
fn a_rule_beside_a_grid_is_applied() {
    for (members, rule) in [
        (r#""rules": ["anti-knight"]"#, "anti-knight"),
        (r#""variant": "Sudoku X""#, "diagonal"),
        (r#""antiKing": true"#, "anti-king"),
        (r#""rules": {"diagonal": true, "antiKing": false}"#, "diagonal"),
        (r#""cages": [{"sum": 3, "cells": [[0, 0], [0, 1]]}]"#, "killer-cage"),
        (r#""type": "killer", "cages": [{"total": 3, "cells": ["r1c1", "r1c2"]}]"#, "killer-cage"),
        (r#""regions": "AAABACBBCCDBCDDD""#, "jigsaw"),
        (r#""regions": [[0, 1, 2, 4], [3, 6, 7, 11], [5, 8, 9, 12], [10, 13, 14, 15]]"#, "jigsaw"),
    ] {
        assert_eq!(rules_beside(members), (vec![rule], false), "{members}");
    }
}

#[test]
fn a_rule_beside_a_grid_that_is_not_understood_is_unread() {
    for members in [
        r#""rules": ["fog"]"#,
        r#""type": "killer""#,
        r#""rules": "Digits rise along each thermometer from its bulb.""#,
        r#""thermometers": [[[0, 0], [0, 1]]]"#,
        r#""cages": [{"sum": 3, "cells": [[1, 1], [1, 2]]}]"#,
        r#""cages": [{"target": 2, "op": "*", "cells": [[0, 0], [0, 1]]}]"#,
        r#""regions": [[0, 0, 1, 1], [0, 0, 1, 1]]"#,
    ] {
        assert!(rules_beside(members).1, "{members}");
    }
}

#[test]
fn what_is_no_rule_leaves_a_grid_classic() {
    for members in [
        r#""type": "easy""#,
        r#""rules": "classic""#,
        r#""cages": []"#,
        r#""region": "EU""#,
        r#""diagonal": false"#,
    ] {
        assert_eq!(rules_beside(members), (vec![], false), "{members}");
    }
}

#[test]
fn a_rule_holds_for_every_grid_under_it() {
    for text in
        [r#"{"variant": "diagonal", "puzzles": ["$P", "$P"]}"#, r#"{"diagonal": ["$P", "$P"]}"#]
    {
        let applied = |record: &Record| rules::applied(&record.entry.as_ref().unwrap().puzzle);
        assert_eq!(
            read(fill(text)).records.iter().map(applied).collect::<Vec<_>>(),
            [["diagonal"]; 2],
            "{text}"
        );
    }
}

#[test]
fn grids_that_are_called_x_have_no_diagonal_rule() {
    for text in [r#"{"train": {"x": ["$P", "$P", "$P"]}}"#, "X = [['$P'], ['$P'], ['$P']]\n"] {
        let applied =
            |record: &Record| rules::applied(&record.entry.as_ref().unwrap().puzzle).len();
        assert_eq!(
            read(fill(text)).records.iter().map(applied).collect::<Vec<_>>(),
            [0; 3],
            "{text}"
        );
    }
}

#[test]
fn a_misshapen_list_with_holes_for_blanks_is_not_passed_over() {
    let rows = "[8, , ,4, ,6, , ,7],\n".to_owned() + &"[ ,9,6, ,5, ,4, , ],\n".repeat(8);
    assert_eq!(records(&format!("puzzles = [[\n{rows}]]\n")), ["malformed"]);
}

#[test]
fn a_stated_box_shape_is_used() {
    let all = read(format!(r#"{{"grid": "1{}", "boxWidth": 2, "boxHeight": 3}}"#, ".".repeat(35)));
    let shape = all.records[0].entry.as_ref().unwrap().puzzle.plain_boxes().unwrap();
    assert_eq!((shape.rows, shape.columns), (3, 2));
}

#[test]
fn givens_followed_by_a_map_of_regions_are_a_jigsaw_if_a_flag_or_the_format_says_so() {
    let map = "111122333111222333112222333444555666444555666444555666777888999777888999777888999";
    let puzzle = format!("5{}", ".".repeat(80));
    let rows = |run: &str| {
        run.as_bytes()
            .chunks(9)
            .map(|row| format!("{}\n", str::from_utf8(row).unwrap()))
            .collect::<String>()
    };
    for text in [
        format!("{puzzle}{map}"),
        format!("{puzzle} {map}"),
        format!("{puzzle},{map}"),
        format!("{}\n{}", rows(&puzzle), rows(map)),
    ] {
        let options = ReadOptions {
            regions_column: (text.len() == 163).then(|| "2".to_owned()),
            ..ReadOptions::default()
        };
        if options.regions_column.is_some() {
            assert_refused(&read(&text), "holds maps of regions");
        }
        let all = read_with(&text, &options);
        assert_eq!(seen(&all), [puzzle.as_str()], "{text}");
        assert_eq!(
            rules::applied(&all.records[0].entry.as_ref().unwrap().puzzle),
            ["jigsaw"],
            "{text}"
        );
    }
}

#[test]
fn each_exchange_of_a_chat_is_a_record() {
    let exchange = r#"{"from": "human", "value": "Solve $P"}, {"from": "gpt", "value": "$S"}"#;
    let text = fill(&format!(r#"{{"conversations": [{exchange}, {exchange}]}}"#));
    assert_eq!(seen(&read(&text)), [PAIR; 2]);
    assert_eq!(seen(&read_with(&text, &columns(None, Some("assistant")))), [PAIR; 2]);
    let trl = r#"{"prompt": [{"role": "user", "content": "$P"}], "completions": [[{"role": "assistant", "content": "$S"}], [{"role": "assistant", "content": "Sorry"}]]}"#;
    assert_eq!(records(trl), [PAIR, "no answer"]);
}

#[test]
fn a_record_has_its_id_or_title_as_a_label() {
    let block = "1004\n0400\n2003\n0020\n";
    for text in [
        fill("id,puzzle\nA1,$P\nA2,$P\n"),
        fill(r#"[{"name": "A1", "grid": "$P"}, {"name": "A2", "grid": "$P"}]"#),
        fill("A1 $P\nA2 $P\n"),
        format!("A1\n{block}\nA2\n{block}").replace('A', "Grid A"),
    ] {
        let labels: Vec<_> = read(&text)
            .records
            .into_iter()
            .map(|it| it.label.unwrap_or_default().replace("Grid ", ""))
            .collect();
        assert_eq!(labels, ["A1", "A2"], "{text}");
    }
}

#[test]
fn what_only_looks_like_a_grid_is_none() {
    for text in [
        "[package]\nname = \"x\"\nversion = \"0.1.0\"\n\n[dependencies]\na = \"1.2.3\"\nb = \"4.5.6\"\n",
        "#0000: Full House\n#0001: Last Digit\n#0002: Hidden Single\n#0003: Naked Single\n",
        "date,item,qty,price\n2024-03-01,Pen,1,2\n2024-03-02,Ink,2,3\n2024-03-03,Pad,3,4\n2024-03-04,Cup,4,1\n",
    ] {
        assert_eq!(read(text).records.len(), 0, "{text}");
    }
}

#[cfg(feature = "sqlite")]
#[test]
fn each_table_of_a_database_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let database = rusqlite::Connection::open(&file).unwrap();
    let script = "PRAGMA journal_mode = WAL; CREATE TABLE settings (name); INSERT INTO settings VALUES ('sound');
        CREATE TABLE \"all levels\" (id, puzzle, solution); INSERT INTO \"all levels\" VALUES (7, '$P', '$S'), (8, NULL, '$S');";
    database.execute_batch(&fill(script)).unwrap();
    let read = || collect(ByteSource::File(file.path()), &ReadOptions::default());
    assert_eq!(seen(&read()), [PAIR, "malformed"], "the rows are still in the log");
    drop(database);
    assert_eq!(seen(&read()), [PAIR, "malformed"]);
}
