//! PDF and SVG, read exactly.

use super::draw::*;
use super::*;
use crate::model::{BoxShape, Cell, Correction};

#[test]
fn a_grid_is_read_with_its_page_its_label_and_its_repeat() {
    let repeat = PUZZLE.replacen(".4", "44", 1);
    let content = text(0.0, -0.5, 14.0, "Puzzle 7") + &grid(&repeat);
    let records =
        printout(&pdf(&[text(2.0, -9.0, 30.0, "Cover"), at(60.0, 60.0, &content)])).records;
    assert_eq!(plain_digits(entry(&records[0])), repeat);
    let place = records[0].source.printed().unwrap();
    assert_eq!(
        (records[0].label.as_deref(), place.page, place.recognised),
        (Some("Puzzle 7"), Some(2), false)
    );
}

#[test]
fn a_grid_is_read_the_way_up_that_its_digits_are() {
    for turn in ["0 1 -1 0 100 100", "-1 0 0 -1 400 100", "0 -1 1 0 400 400"] {
        let turned = pdf(&[format!("{turn} cm {}", grid(PUZZLE))]);
        assert_eq!(plain_digits(&only_entry(&turned)), PUZZLE, "{turn}");
    }
}

#[test]
fn the_heavy_lines_give_the_boxes() {
    let cells = format!("12.4.6{}", ".".repeat(30));
    for shape in [BoxShape { rows: 2, columns: 3 }, BoxShape { rows: 3, columns: 2 }] {
        let entry = only_entry(&page(&(boxes(shape) + &digits(&cells))));
        assert_eq!((entry.puzzle.plain_boxes(), entry.boxes_assumed), (Some(shape), false));
    }
    assert!(only_entry(&page(&(lines(6, |_, _| 0) + &digits(&cells)))).boxes_assumed);
}

#[test]
fn digits_that_cannot_be_seen_are_not_read() {
    let only = |cell: usize| digits(&format!("{}5{}", ".".repeat(cell), ".".repeat(80 - cell)));
    let covered = only(0) + &shade([0], "1 1 1");
    let hidden = format!("{covered} q 1 g {} Q q 3 Tr {} Q {}", only(2), only(4), grid(PUZZLE));
    assert_eq!(plain_digits(&only_entry(&page(&hidden))), PUZZLE);
}

#[test]
fn what_may_be_a_rule_and_is_not_understood_is_named() {
    let jigsaw = lines(9, |row, column| (row + column % 2) / 3 * 3 + column / 3) + &digits(PUZZLE);
    let cage = format!("q [2 2] 0 d {} Q ", line((0.1, 0.1), (1.9, 0.1), 0.5));
    let outside: String =
        [(0.3, "12"), (3.3, "8"), (5.3, "4")].map(|it| text(it.0, -0.3, 14.0, it.1)).concat();
    let cases = [
        (jigsaw, "odd regions"),
        (grid(PUZZLE) + &cage, "cages"),
        (grid(PUZZLE) + &text(0.05, 0.25, 7.0, "17"), "`17`"),
        (grid(PUZZLE) + &line((0.0, 0.0), (9.0, 9.0), 0.5), "diagonal line"),
        (line((0.5, 0.5), (3.5, 0.5), 6.0) + &grid(PUZZLE), "line at r1c1"),
        (grid(PUZZLE) + &text(0.88, 0.62, 10.0, "X"), "`X` beside r1c1"),
        (grid(PUZZLE) + &outside, "`12` beside r1c1"),
        (shade((0..9).map(|it| 10 * it), ".8 .8 .8") + &grid(PUZZLE), "shading"),
    ];
    for (content, name) in cases {
        let entry = only_entry(&page(&content));
        assert!(markings(&entry)[0].contains(name), "{name}: {:?}", markings(&entry));
    }
}

#[test]
fn shaded_boxes_and_shaded_givens_are_decoration() {
    let chequered = (0..81).filter(|it| (it / 27 + it % 9 / 3) % 2 == 0);
    let givens = PUZZLE.match_indices(|it| it != '.').map(|it| it.0);
    for shading in [shade(chequered, ".8 .8 .9"), shade(givens, ".85 .85 .85")] {
        assert_eq!(plain_digits(&only_entry(&page(&(shading + &grid(PUZZLE))))), PUZZLE);
    }
}

#[test]
fn a_calendar_is_not_a_sudoku() {
    let day =
        |it: usize| text((it % 6) as f64 + 0.2, (it / 6) as f64 + 0.7, 16.0, &(it + 1).to_string());
    let calendar = lines(6, |_, _| 0) + &(0..31).map(day).collect::<String>();
    assert!(printout(&page(&calendar)).records.is_empty());
}

pub(super) fn svg(colour_of: impl Fn(usize) -> &'static str) -> String {
    let mut svg = r#"<?xml version="1.0"?><!-- A puzzle. -->
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="-.1 -.1 9.2 9.2">
        <style>text { font-size: .7px; font-family: Unheard-Of;
            text-anchor: middle; dominant-baseline: central }</style>"#
        .to_owned();
    for at in 0..10 {
        let width = if at % 3 == 0 { 0.08 } else { 0.02 };
        svg += &format!(r#"<path d="M0 {at}h9M{at} 0v9" stroke="black" stroke-width="{width}"/>"#);
    }
    for (cell, digit) in PUZZLE.match_indices(|it| it != '.') {
        let (x, y, colour) = (cell % 9, cell / 9, colour_of(cell));
        svg += &format!(
            r#"<text transform="translate({x} {y})" x=".5" y=".5" fill="{colour}">{digit}</text>"#
        );
    }
    svg + "</svg>"
}

#[test]
fn an_svg_is_read_without_its_fonts() {
    assert_eq!(plain_digits(&only_entry(svg(|_| "#223").as_bytes())), PUZZLE);
}

#[test]
fn digits_of_another_colour_in_an_svg_are_a_players() {
    let entry = only_entry(svg(|cell| if cell < 9 { "blue" } else { "black" }).as_bytes());
    assert_eq!(plain_digits(&entry), ".".repeat(9) + &PUZZLE[9..]);
    assert_eq!(spelled(&entry, Side::Answer), PUZZLE);
}

#[test]
fn a_correction_replaces_or_clears_a_cell_of_the_chosen_record() {
    let correct = |bytes: &[u8], record, corrections: &[(usize, usize, u8)]| {
        let correction = |it: &(usize, usize, u8)| Correction {
            cell: Cell::new(it.0, it.1),
            digit: it.2,
            by_player: false,
        };
        let corrections = corrections.iter().map(correction).collect();
        let options = PrintOptions { corrections, record, ..PrintOptions::default() };
        let records = read(bytes, &options).map_err(|why| why.to_string())?.records;
        Ok::<Vec<_>, String>(records.iter().map(|it| plain_digits(entry(it))).collect())
    };
    let (one, two) = (page(&grid(SMALL)), pdf(&vec![at(60.0, 60.0, &grid(SMALL)); 2]));
    let (changes, changed) = ([(0, 0, 0), (0, 1, 3)], SMALL.replacen("1.", ".3", 1));
    assert_eq!(correct(&one, None, &changes).unwrap(), [&*changed]);
    assert_eq!(correct(&two, Some(2), &changes).unwrap(), [SMALL, &changed]);
    assert_eq!(
        correct(&one, None, &[(4, 0, 1)]).unwrap_err(),
        "--cell names r5c1, but the grid is 4x4"
    );
    assert!(
        correct(&two, None, &changes).unwrap_err().ends_with("this has 2; --record chooses it")
    );
    assert!(correct(&two, Some(3), &changes).is_err());
}
