use fastrand::Rng;

use super::samples::EVERY_RULE;
use super::{Clues, Diagonal, Indexer, Plan, SAMURAI, Side, applied};
use crate::model::rule::Board;
use crate::model::{BoxShape, Cell, Encoding, Layout, Symbols};

type Add = fn(&mut Clues) -> Result<(), String>;

/// Cells written as a row and a column from 1: 23 is r2c3.
fn at<const N: usize>(cells: [usize; N]) -> [Cell; N] {
    cells.map(|cell| Cell::new(cell / 10 - 1, cell % 10 - 1))
}

fn classic() -> Clues {
    Clues::new(Layout::boxed(BoxShape::CLASSIC))
}

fn on(clues: &mut Clues, switch: fn(&mut Clues)) -> Result<(), String> {
    switch(clues);
    Ok(())
}

/// The messages for a 9x9 whose first rows start as given, with spaces between them.
fn messages(add: Add, rows: &str, symbols: &Symbols) -> Vec<String> {
    let mut clues = classic();
    add(&mut clues).unwrap();
    let text: String = rows.split(' ').map(|row| format!("{row:.<9}")).collect();
    let puzzle = clues.finish(text.bytes().map(|byte| Encoding::text(9).value(byte)).collect());
    let board = Board { layout: &puzzle.layout, values: &puzzle.givens, symbols };
    puzzle.rules.iter().flat_map(|rule| rule.breaches(board)).map(|it| it.message).collect()
}

/// A clue, digits that keep it, and digits that break it. Partial grids are near misses.
#[rustfmt::skip]
const EXAMPLES: &[(Add, &str, &str)] = &[
    (|c| c.candidates(at([11])[0], &[1, 2, 5]), "5", "3"),
    (|c| c.odd(at([11])[0]), "9", "4"),
    (|c| c.even(at([11])[0]), "4", "9"),
    (|c| c.minimum(&at([11, 12])), "213 45", "213 15"),
    (|c| c.maximum(&at([11])), "2", "1"),
    (|c| c.killer_cage(&at([11, 12]), Some(15)), "78", "89"),
    (|c| c.killer_cage(&at([11, 12]), Some(4)), "1", "2"),
    (|c| c.killer_cage(&at([11, 12, 13]), Some(7)), "4", "3"),
    (|c| c.sum(&at([11, 22]), 4), "2 .2", "4"),
    (|c| c.clone_of(&at([11]), &at([24])), "3 ...3", "3 ...4"),
    (|c| c.quadruple(&at([11, 12, 21, 22]), &[1, 1, 2]), "13", "13 4"),
    (|c| c.same_values(&at([11, 12, 24, 25]), 2), "12 ...21", "12 ...3"),
    (|c| c.indexer(Indexer::Column, at([11])[0]), "3.1", "3.2"),
    (|c| c.indexer(Indexer::Row, at([12])[0]), ".2 .1", ".2 .3"),
    (|c| c.indexer(Indexer::Box, at([12])[0]), ".4 2", ".4 1"),
    (|c| c.difference(at([11, 12]), 1), "45", "46"),
    (|c| c.ratio(at([11, 12]), 2), "3", "7"),
    (|c| c.xv(at([11, 21]), 10), "3 7", "3 6"),
    (|c| c.greater_than(at([12, 11])), "12", "21"),
    (|c| on(c, Clues::anti_knight), "1 ...1", "..1 ....1"),
    (|c| on(c, Clues::anti_king), "..1 ....1", "..1 ...1"),
    (|c| on(c, Clues::global_entropy), "12 4", "12 3"),
    (|c| c.ratio(at([11, 12]), 2).and(on(c, Clues::non_consecutive)), "12", "123"),
    (|c| c.ratio(at([11, 12]), 2).and(on(c, Clues::strictly_non_consecutive)), "24", "12"),
    (|c| on(c, Clues::negative_ratio).and(c.ratio(at([11, 12]), 3)), "136", "139"),
    (|c| on(c, Clues::negative_xv).and(c.xv(at([11, 12]), 5)), "14", "146"),
    (|c| c.thermometer(&at([11, 12, 13])), "3.5", "3.4"),
    (|c| c.slow_thermometer(&at([13, 24])), "..3 ...3", "..3 ...2"),
    (|c| c.palindrome(&at([13, 14, 24])), "..3 ...3", "..3 ...2"),
    (|c| c.between_line(&at([11, 12, 13])), "742", "782"),
    (|c| c.between_line(&at([11, 12, 13])), ".8", ".9"),
    (|c| c.lockout(&at([11, 12, 13]), 4), "387", "357"),
    (|c| c.lockout(&at([11, 12, 13]), 4), "3.7", "3.6"),
    (|c| c.renban(&at([11, 12, 13])), "3.5", "3.6"),
    (|c| c.nabner(&at([11, 12, 13, 14, 15])), "1.5", "1.4"),
    (|c| c.whisper(&at([11, 12]), None), "4", "5"),
    (|c| c.region_sum_line(&at([12, 13, 14])), ".123", ".124"),
    (|c| c.entropic_line(&at([11, 12, 13, 14])), "1..3", "1..4"),
    (|c| c.modular_line(&at([11, 12, 13]), 3), "1.5", "1.4"),
    (|c| c.zipper_line(&at([11, 12, 13])), "253", "263"),
    (|c| c.zipper_line(&at([11, 12, 13, 14])), "1234", "1235"),
    (|c| c.double_arrow(&at([11, 12, 13])), "2.7", "2.8"),
    (|c| c.arrow(&at([11]), &at([11, 12, 13])), "54", "56"),
    (|c| c.arrow(&at([11, 12]), &at([12, 13, 14])), "1578", "1579"),
    (|c| c.little_killer(at([12])[0], (1, -1), 5), ".2 3", ".2 4"),
    (|c| c.sandwich(Side::Left, 0, 5), "1..9", "1349"),
    (|c| c.x_sum(Side::Left, 0, 6), "312", "314"),
    (|c| c.skyscraper(Side::Right, 0, 2), "......918", "......987"),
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
fn a_bad_definition_is_refused_and_named() {
    #[rustfmt::skip]
    let cases: &[(Add, &str)] = &[
        (|c| c.renban(&[]), "one renban line has no cells"),
        (|c| c.odd(Cell::new(usize::MAX, 0)), "is outside the grid"),
        (|c| c.thermometer(&[Cell::new(0, 0), Cell::new(0, 9)]), "at r1c1 has r1c10, which is outside"),
        (|c| c.palindrome(&[Cell::new(0, 0); 1_001]), "has more than 1000 cells"),
        (|c| (0..21).try_for_each(|_| c.sum(&[Cell::new(0, 0); 1_000], 1)), "more than 20000 cells"),
        (|c| c.killer_cage(&at([11]), Some(i64::MIN)), "the cage at r1c1 has the total -9"),
        (|c| c.killer_cage(&at([11, 12, 13, 14, 15, 16, 17, 18, 19, 21]), None), "has 10 cells"),
        (|c| c.candidates(Cell::new(0, 0), &[10]), "has the digit 10, outside 1 to 9"),
        (|c| c.difference(at([11, 22]), 1), "joins r1c1 and r2c2, which are not neighbours"),
        (|c| c.modular_line(&at([11]), 0), "has the modulus 0"),
        (|c| c.clone_of(&at([11]), &at([21, 22])), "has halves of 1 and 2 cells"),
        (|c| c.arrow(&at([11]), &at([11])), "has no shaft"),
        (|c| c.sandwich(Side::Top, 9, 0), "the sandwich of column 10 is outside the grid"),
        (|c| c.little_killer(Cell::new(0, 0), (0, 0), 5), "does not run diagonally"),
    ];
    for (add, expected) in cases {
        let error = add(&mut classic()).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_bad_layout_is_refused_and_named() {
    assert_eq!(Plan::latin(26).unwrap_err(), "the size is 26, outside 4 to 25");
    assert!(Plan::overlapping(9, &[Cell::new(0, usize::MAX)]).is_err());
    let mut plan = Plan::latin(4).unwrap();
    let labels: Vec<_> = (0..16).map(|cell| Some(cell / 5)).collect();
    assert_eq!(plan.regions(&labels).unwrap_err(), "the region at r1c1 has 5 cells, not 4");
    assert!(plan.boxes(BoxShape { rows: usize::MAX, columns: 2 }).is_err());
    assert!(plan.disjoint_groups().is_err());
    assert!(Plan::latin(6).unwrap().windoku().is_err());
}

#[test]
fn regions_that_are_boxes_give_the_plain_layout() {
    let mut plan = Plan::latin(6).unwrap();
    let labels: Vec<_> = (0..36).map(|cell| Some(9 - (cell / 18 * 3 + cell % 6 / 2))).collect();
    plan.regions(&labels).unwrap();
    let puzzle = Clues::new(plan.finish()).finish(Vec::new());
    assert_eq!(puzzle.plain_boxes(), Some(BoxShape { rows: 3, columns: 2 }));
    assert_eq!(applied(&puzzle), [""; 0]);
}

#[test]
fn layouts_are_named_before_rules() {
    let names = |plan: Plan| applied(&Clues::new(plan.finish()).finish(Vec::new()));
    assert_eq!(names(Plan::latin(5).unwrap()), ["latin"]);
    let mut samurai = Plan::overlapping(9, &SAMURAI).unwrap();
    samurai.boxes(BoxShape::CLASSIC).unwrap();
    assert_eq!(samurai.clone().finish().units().len(), 5 * 27 - 4);
    assert_eq!(names(samurai), ["samurai"]);

    let mut plan = Plan::of(&Layout::boxed(BoxShape::CLASSIC));
    plan.diagonal(Diagonal::Rising);
    plan.windoku().unwrap();
    plan.extra_region(&at([11, 99])).unwrap();
    plan.disjoint_groups().unwrap();
    let mut clues = Clues::new(plan.finish());
    clues.anti_king();
    let expected = ["diagonal", "windoku", "extra-region", "disjoint", "anti-king"];
    assert_eq!(applied(&clues.finish(Vec::new())), expected);
}

#[test]
fn every_rule_has_a_row_in_the_manual() {
    let (manual, mut rng) = (include_str!("../../docs/rules.md"), Rng::with_seed(1));
    for (name, draw) in EVERY_RULE {
        let drawn = std::iter::repeat_with(classic).find_map(|mut clues| {
            draw(&mut clues, &mut rng).ok().map(|()| clues.finish(Vec::new()))
        });
        assert!(drawn.unwrap().rule_names().contains(name), "{name}");
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
