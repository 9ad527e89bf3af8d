//! Each rule's meaning, messages and drawing, worked out by hand.

use super::{Add, at, layout, names, puzzle, switch};
use crate::check::plain::{breaches, obeys_rules};
use crate::model::rule::ClueDrawing;
use crate::model::{BLANK, Cell, OUT_OF_RANGE, Symbols};
use crate::rules::{Clues, GridSide, Indexer, LayoutPlan};

/// Each breach in a 9x9, as its message and then its cells.
fn messages(add: Add, rows: &str, symbols: &Symbols) -> Vec<String> {
    let puzzle = puzzle(9, add, rows);
    let found = breaches(&puzzle, &puzzle.givens, symbols).into_iter();
    found.map(|(_, it)| format!("{} [{}]", it.message, names(&puzzle.layout, &it.cells))).collect()
}

/// A clue, digits that keep it, and digits that break it. Partial grids are near misses.
#[rustfmt::skip]
const EXAMPLES: &[(Add, &str, &str)] = &[
    (|c| c.candidates(at([11])[0], &[1, 2, 5]), "5", "3"),
    (|c| c.candidates(at([11])[0], &[5]), "5", "3"),
    (|c| c.odd(at([11])[0]), "9", "4"),
    (|c| c.even(at([11])[0]), "4", "9"),
    (|c| c.minimum(&at([11, 12])), "213 45", "213 15"),
    (|c| c.maximum(&at([11])), "2", "1"),
    (|c| c.killer_cage(&at([11, 12]), Some(15)), "78", "89"),
    (|c| c.killer_cage(&at([11, 12]), Some(4)), "1", "2"),
    (|c| c.killer_cage(&at([11, 12, 13]), Some(7)), "4", "3"),
    (|c| c.killer_cage(&at([11, 12, 13]), Some(6)), "21", "22"),
    (|c| c.sum(&at([11, 22]), 4), "2 .2", "4"),
    (|c| c.clone_of(&at([11]), &at([24])), "3 ...3", "3 ...4"),
    (|c| c.quadruple(&at([11, 12, 21, 22]), &[1, 1, 2]), "13", "13 4"),
    (|c| c.quadruple(&at([11, 12, 21, 22]), &[1, 2, 3, 4]), "12 34", "12 35"),
    (|c| c.same_values(&at([11, 12, 24, 25]), 2), "12 ...21", "12 ...3"),
    (|c| c.indexer(Indexer::Column, at([11])[0]), "3.1", "3.2"),
    (|c| c.indexer(Indexer::Row, at([12])[0]), ".2 .1", ".2 .3"),
    (|c| c.indexer(Indexer::Box, at([12])[0]), ".4 2", ".4 1"),
    (|c| c.difference(at([11, 12]), 1), "45", "46"),
    (|c| c.ratio(at([11, 12]), 2), "3", "7"),
    (|c| c.xv(at([11, 21]), 10), "3 7", "3 6"),
    (|c| c.greater_than(at([12, 11])), "12", "21"),
    (|c| switch(c, Clues::anti_knight), "1 ...1", "..1 ....1"),
    (|c| switch(c, Clues::anti_king), "..1 ....1", "..1 ...1"),
    (|c| switch(c, Clues::global_entropy), "12 4", "12 3"),
    (|c| c.ratio(at([11, 12]), 2).and(switch(c, Clues::non_consecutive)), "12", "123"),
    (|c| c.ratio(at([11, 12]), 2).and(switch(c, Clues::strictly_non_consecutive)), "24", "12"),
    (|c| switch(c, Clues::negative_ratio).and(c.ratio(at([11, 12]), 3)), "136", "139"),
    (|c| switch(c, Clues::negative_xv).and(c.xv(at([11, 12]), 5)), "14", "146"),
    (|c| c.thermometer(&at([11, 12, 13])), "3.5", "3.4"),
    (|c| c.thermometer(&at([11, 12, 13])), "78", "99"),
    (|c| c.slow_thermometer(&at([13, 24])), "..3 ...3", "..3 ...2"),
    (|c| c.palindrome(&at([13, 14, 24])), "..3 ...3", "..3 ...2"),
    (|c| c.between_line(&at([11, 12, 13])), "742", "782"),
    (|c| c.between_line(&at([11, 12, 13])), ".8", ".9"),
    (|c| c.between_line(&at([11, 12, 13])), "4.6", "4.5"),
    (|c| c.lockout(&at([11, 12, 13]), 4), "387", "357"),
    (|c| c.lockout(&at([11, 12, 13]), 4), "3.7", "3.6"),
    (|c| c.lockout(&at([11, 12, 13]), 4), "16", "15"),
    (|c| c.renban(&at([11, 12, 13])), "3.5", "3.6"),
    (|c| c.nabner(&at([11, 12, 13, 14, 15])), "1.5", "1.4"),
    (|c| c.nabner(&at([11, 12, 13])), "3.5", "3.4"),
    (|c| c.whisper(&at([11, 12]), None), "4", "5"),
    (|c| c.region_sum_line(&at([12, 13, 14])), ".123", ".124"),
    (|c| c.entropic_line(&at([11, 12, 13, 14])), "1..3", "1..4"),
    (|c| c.modular_line(&at([11, 12, 13]), 3), "1.5", "1.4"),
    (|c| c.zipper_line(&at([11, 12, 13])), "253", "263"),
    (|c| c.zipper_line(&at([11, 12, 13, 14])), "1234", "1235"),
    (|c| c.double_arrow(&at([11, 12, 13])), "2.7", "2.8"),
    (|c| c.arrow(&at([11]), &at([11, 12, 13])), "54", "56"),
    (|c| c.arrow(&at([11, 12]), &at([12, 13, 14])), "1578", "1579"),
    (|c| c.arrow(&at([11, 12]), &at([12, 13, 14])), "127", "197"),
    (|c| c.arrow(&at([11, 12]), &at([12, 13, 14])), "..47", "..45"),
    (|c| c.little_killer(at([12])[0], (1, -1), 5), ".2 3", ".2 4"),
    (|c| c.sandwich(GridSide::Left, 0, 5), "1..9", "1349"),
    (|c| c.sandwich(GridSide::Left, 0, 5), "12.9", "14.9"),
    (|c| c.x_sum(GridSide::Left, 0, 6), "312", "314"),
    (|c| c.x_sum(GridSide::Left, 0, 6), "2", "1"),
    (|c| c.x_sum(GridSide::Left, 0, 6), "3", "4"),
    (|c| c.x_sum(GridSide::Left, 0, 3), ".1", ".3"),
    (|c| c.skyscraper(GridSide::Right, 0, 2), "......918", "......987"),
    (|c| c.skyscraper(GridSide::Left, 0, 1), "9", "1"),
];

#[test]
fn each_rule_says_what_is_wrong() {
    let mut said = Vec::new();
    for &(add, kept, broken) in EXAMPLES {
        assert_eq!(messages(add, kept, &Symbols::Numbers), [""; 0], "{kept}");
        let faults = messages(add, broken, &Symbols::Numbers);
        assert_eq!(faults.len(), 1, "{broken}: {faults:?}");
        said.extend(faults);
    }
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn messages_use_the_files_own_symbols() {
    let said = messages(|c| c.thermometer(&at([11, 12])), "21", &Symbols::alphabet("ABCDEFGHI"));
    assert!(said[0].contains("has B at r1c1 and A at r1c2"), "{said:?}");
}

#[test]
fn a_clue_that_no_digits_can_meet_is_broken_while_it_is_blank() {
    let said = |add| messages(add, "", &Symbols::Numbers);
    assert_eq!(
        said(|c| c.killer_cage(&at([11, 12]), Some(18))),
        ["the cage at r1c1 cannot total 18 without a repeat [r1c1 r1c2]"]
    );
    assert_eq!(
        said(|c| c.candidates(at([11])[0], &[])),
        ["the candidate list at r1c1 allows no digit [r1c1]"]
    );
}

#[test]
fn a_value_out_of_range_is_a_blank_to_a_rule() {
    assert_eq!(messages(|c| c.thermometer(&at([11, 12, 13])), "1X3", &Symbols::Numbers), [""; 0]);
}

/// A size, a clue, the rows, and the digits that the clue lets stand at the `?`.
#[rustfmt::skip]
const ALLOWED: &[(usize, Add, &str, &str)] = &[
    (9, |c| c.minimum(&at([22])), ". .?", "12345678"),
    (9, |c| c.maximum(&at([22])), ". .?", "23456789"),
    (9, |c| c.minimum(&at([22])), ".? .5", "6789"),
    (9, |c| c.minimum(&at([22])), ". ?5", "6789"),
    (9, |c| c.minimum(&at([22])), ". .5?", "6789"),
    (9, |c| c.minimum(&at([22])), ". .5 .?", "6789"),
    (9, |c| c.minimum(&at([22])), "? .5", "123456789"),
    (9, |c| c.indexer(Indexer::Column, at([32])[0]), ". . .4.?", "2"),
    (9, |c| c.indexer(Indexer::Row, at([32])[0]), ".? . .1", "3"),
    (6, |c| c.indexer(Indexer::Box, at([25])[0]), "...? ....1", "5"),
    (25, |c| c.same_values(&at([11, 27]), 2), "P ......?", "P"),
    (9, |c| c.difference(at([11, 12]), 3), "4?", "17"),
    (9, |c| c.ratio(at([11, 12]), 3), "3?", "19"),
    (9, |c| c.xv(at([11, 12]), 5), "?", "1234"),
    (9, |c| c.greater_than(at([11, 12])), "4?", "123"),
    (9, |c| switch(c, Clues::non_consecutive), "4 ?", "1246789"),
    (9, |c| switch(c, Clues::negative_ratio), "4?", "1345679"),
    (9, |c| switch(c, Clues::negative_xv), "3?", "1345689"),
    (9, |c| switch(c, Clues::negative_ratio).and(c.difference(at([12, 11]), 1)), "2?", "13"),
    (9, |c| switch(c, Clues::negative_xv).and(c.difference(at([12, 11]), 1)), "2?", "1"),
    (9, |c| switch(c, Clues::non_consecutive).and(c.xv(at([12, 11]), 5)), "2?", ""),
    (9, |c| switch(c, Clues::global_entropy), "12 4?", "789"),
    (9, |c| c.palindrome(&at([11, 13, 24, 25])), "..3 ...?", "3"),
    (9, |c| c.between_line(&at([11, 12, 13])), "7?2", "3456"),
    (9, |c| c.between_line(&at([11, 12])), "7?", "123456789"),
    (9, |c| c.lockout(&at([11, 12, 13]), 4), "3?7", "1289"),
    (9, |c| c.lockout(&at([11, 12]), 4), "5?", "19"),
    (9, |c| c.renban(&at([11, 12, 13, 11])), "5?", "3467"),
    (9, |c| c.nabner(&at([11, 12, 13])), "1?5", "3789"),
    (9, |c| c.nabner(&at([11, 12, 13, 14, 15])), "1.?", "3579"),
    (9, |c| c.nabner(&at([11, 12, 13, 14])), "35?", "1789"),
    (6, |c| c.whisper(&at([11, 12]), None), "1?", "456"),
    (7, |c| c.whisper(&at([11, 12]), None), "1?", "567"),
    (4, |c| c.entropic_line(&at([11, 12])), "2?", "14"),
    (7, |c| c.entropic_line(&at([11, 12])), "3?", "1267"),
    (8, |c| c.entropic_line(&at([11, 12])), "4?", "123678"),
    (9, |c| c.entropic_line(&at([11, 12])), "9?", "123456"),
    (9, |c| c.region_sum_line(&at([13, 14, 23])), "..55 ..?", "5"),
    (12, |c| c.arrow(&at([11, 12]), &at([12, 13, 14])), "1?", "123456789"),
    (12, |c| c.arrow(&at([11, 12]), &at([12, 13, 14, 15, 16, 17, 18, 19, 29, 28, 27])), "?A", "1"),
    (9, |c| c.sandwich(GridSide::Top, 1, 5), ".1 .? .3 .9", "2"),
    (9, |c| c.x_sum(GridSide::Left, 1, 6), ". ?", "23"),
    (4, |c| c.skyscraper(GridSide::Bottom, 1, 4), ". . .?", "2"),
    (4, |c| c.skyscraper(GridSide::Left, 0, 2), "?", "123"),
];

#[test]
fn each_rule_allows_the_digits_that_its_meaning_does() {
    for (row, &(size, add, rows, expected)) in ALLOWED.iter().enumerate() {
        let puzzle = puzzle(size, add, rows);
        let allowed = (1..=size as u8).filter(|&digit| {
            let fill = |&value| if value == OUT_OF_RANGE { digit } else { value };
            let values: Vec<_> = puzzle.givens.iter().map(fill).collect();
            breaches(&puzzle, &values, &Symbols::Numbers).is_empty()
        });
        assert_eq!(puzzle.layout.spell(&allowed.collect::<Vec<_>>()), expected, "row {row}");
    }
}

#[test]
fn the_chess_rules_join_cells_a_move_apart_that_share_no_row_or_column() {
    let knight = puzzle(5, |c| switch(c, Clues::anti_knight), "");
    let king = puzzle(5, |c| switch(c, Clues::anti_king), "");
    for (a, b) in (0..25_usize).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let mut values = [BLANK; 25];
        (values[a], values[b]) = (1, 1);
        let area = (a / 5).abs_diff(b / 5) * (a % 5).abs_diff(b % 5);
        let count = |puzzle| breaches(puzzle, &values, &Symbols::Numbers).len();
        assert_eq!([count(&king), count(&knight)], [area == 1, area == 2].map(usize::from));
    }
}

#[test]
fn a_king_reaches_into_the_grid_next_door() {
    let mut clues = Clues::new(LayoutPlan::overlapping(4, &at([11, 15])).unwrap().finish());
    clues.anti_king();
    let puzzle = clues.finish(vec![0, 0, 0, 1, 1]);
    assert!(!obeys_rules(&puzzle, &puzzle.givens));
}

#[test]
fn a_rule_added_later_keeps_and_respects_the_clues_before_it() {
    let first = puzzle(9, |c| c.killer_cage(&at([11]), None).and(c.ratio(at([11, 12]), 2)), "");
    let mut clues = Clues::of(&first);
    clues.killer_cage(&at([12]), None).unwrap();
    clues.non_consecutive();
    let both = clues.finish(Vec::new());
    let cages: Vec<_> = both.units().skip(27).map(ToString::to_string).collect();
    assert_eq!(cages, ["cage 1", "cage 2"]);
    let obeyed = |start: Vec<u8>| obeys_rules(&both, &Clues::of(&both).finish(start).givens);
    assert_eq!([vec![1, 2], vec![1, 2, 3], vec![1, 3]].map(obeyed), [true, false, false]);
}

#[test]
fn a_mark_shows_its_number_unless_that_is_the_usual_one() {
    #[rustfmt::skip]
    let marks: &[(usize, Add, &str)] = &[
        (9, |c| c.difference(at([11, 12]), 1), ""),
        (9, |c| c.difference(at([11, 12]), 2), "2"),
        (9, |c| c.ratio(at([11, 12]), 2), ""),
        (9, |c| c.ratio(at([11, 12]), 3), "3"),
        (9, |c| c.greater_than(at([11, 12])), ">"),
        (9, |c| c.greater_than(at([12, 11])), "<"),
        (9, |c| c.greater_than(at([11, 21])), "v"),
        (9, |c| c.greater_than(at([21, 11])), "^"),
        (9, |c| c.candidates(Cell::new(0, 0), &[2, 1]), "12"),
        (12, |c| c.candidates(Cell::new(0, 0), &[1, 12]), "1 12"),
    ];
    for &(size, add, expected) in marks {
        let drawing = puzzle(size, add, "").rules[0].drawing();
        assert!(
            matches!(&drawing, Some(ClueDrawing::Mark { text, .. }) if text == expected),
            "{drawing:?}"
        );
    }
}

#[test]
fn a_clues_cells_are_all_those_that_it_is_drawn_on() {
    let cells = |add| names(&layout(9), &puzzle(9, add, "").rules[0].cells());
    assert_eq!(cells(|c| c.arrow(&at([22, 23]), &at([23, 13, 14]))), "r1c3 r1c4 r2c2 r2c3");
    assert_eq!(cells(|c| switch(c, Clues::anti_king)), "");
}
