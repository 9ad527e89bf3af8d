use super::*;

fn saved(cells: &str) -> String {
    let cell = |char: char| match char {
        '.' => "0|2,3,|1|".to_owned(),
        'p' => "2|-|1|".to_owned(),
        given => format!("{given}|-|0|"),
    };
    let data: String = cells.chars().map(cell).collect();
    format!(
        "<opensudoku version='2'><folder name='a'><game data='version: 1&#10;{data}'/></folder></opensudoku>"
    )
}

#[test]
fn a_bad_game_costs_no_other() {
    let all = read(fill(
        "<opensudoku><!-- <game data='$S'/> -->\n<game data='$P1'/><game/>\n <game data=\"$P\"></game></opensudoku>",
    ));
    assert_eq!(seen(&all), ["malformed", "malformed", PUZZLE]);
    assert_eq!(position(&all.records[2].source, 1), (3, 15));
}

#[test]
fn a_players_digits_are_an_answer_in_progress() {
    assert_eq!(records(&saved(PUZZLE)), [PUZZLE]);
    let all = read(saved("1p.4.4..2..3..2."));
    assert_eq!(seen(&all), [fill("$P 12.4.4..2..3..2.")]);
    let answer = all.records[0].entry.as_ref().unwrap().answer.as_ref().unwrap();
    assert!(answer.attempt.as_ref().unwrap().in_progress);
}

#[test]
fn a_file_that_is_cut_off_is_named() {
    assert_refused(&read(fill("<opensudoku>\n<game data='$P'/>\n")), "cut off");
    assert_refused(&read(fill("<opensudoku>\n<game data='$P")), "line 2");
}

#[test]
fn other_xml_is_refused_by_name() {
    assert_refused(
        &read(fill("<?xml version='1.0'?><ksudoku><values>$P</values></ksudoku>")),
        "<ksudoku>",
    );
    assert_refused(&read("<svg><text>1</text></svg>"), "SVG");
    assert_refused(&read("<!DOCTYPE html><html></html>"), "HTML");
}

#[test]
fn a_byte_order_mark_between_games_shifts_no_place() {
    let game = format!("<game data='5{}' note='éé'/>", "0".repeat(80));
    let all = read(format!("<opensudoku>{game}\u{feff}\n{game}\u{feff}{game}</opensudoku>"));
    assert_eq!((all.records.len(), all.errors.len()), (3, 0));
    assert_eq!(position(&all.records[1].source, 0), (2, 13));
}
