use ::parquet::basic::Compression;

use super::write::Column;
use super::*;
use crate::model::Address;

fn texts(texts: &[&str]) -> Column {
    Column::Texts(
        texts.iter().map(|text| Some(fill(text)).filter(|text| !text.is_empty())).collect(),
    )
}

fn list(grid: &str) -> Option<Vec<i32>> {
    Some(values(grid).into_iter().map(i32::from).collect())
}

fn file(columns: &[(&str, Column)]) -> Vec<u8> {
    write::parquet(columns, 3, Compression::UNCOMPRESSED)
}

#[test]
fn nulls_and_bad_rows_shift_nothing() {
    let puzzles = texts(&["$P", "", "$P", "$P1", "$P", "$P", "$P"]);
    let answers = texts(&["$S", "$S", "", "$S", "so <answer>$S</answer>", "$S1", "$S"]);
    let all = read(file(&[("question", puzzles), ("answer", answers)]));
    assert_eq!(seen(&all), [PAIR, "malformed", "no answer", "malformed", PAIR, "no answer", PAIR]);
    assert!((0..).zip(&all.records).all(|(row, r)| r.source == Source::Binary(Address::Row(row))));
    assert_eq!(all.said, ["Parquet, puzzles in `question`, answers in `answer`"]);
}

#[test]
fn a_number_in_a_list_never_wraps_round() {
    for side in [None, Some(4)] {
        let mut grids = vec![list(PUZZLE), list(PUZZLE), None, list(&PUZZLE[1..]), list(PUZZLE)];
        grids[1].as_mut().unwrap()[0] = 257;
        let all = read(file(&[("grid", Column::Lists { grids, side })]));
        assert_eq!(seen(&all), [PUZZLE, "?..4.4..2..3..2.", "malformed", "malformed", PUZZLE]);
    }
}

#[test]
fn damage_anywhere_is_never_a_panic() {
    let lists = Column::Lists { grids: vec![list(SOLUTION); 2], side: Some(4) };
    let file = file(&[("puzzle", texts(&["$P", "$P"])), ("answer", lists)]);
    assert_refused(&read(&file[..file.len() - 1]), "cut off");
    for at in 5..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= if at % 2 == 0 { 0x7f } else { 0x02 };
        let all = read(damaged);
        assert!(all.records.len() + all.errors.len() > 0, "byte {at}");
    }
}
