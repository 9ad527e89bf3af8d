//! Rules that are drawn on a grid, or stated beside it.

use super::draw::*;
use super::*;
use crate::model::BoxShape;
use crate::rules;

const EMPTY: &str = "................";

fn applied(entry: &Entry) -> Vec<&'static str> {
    assert_eq!((markings(entry), entry.unsure_on(Side::Puzzle)), (vec![], &[][..]));
    rules::applied(&entry.puzzle)
}

/// Eight cages of two cells, each beside the other.
fn killer() -> String {
    let cage = |(at, total): (usize, &str)| {
        let (x, y) = (at % 2 * 2, at / 2);
        let clearing = format!("1 g {} -{} 9 -8 re f 0 g ", 30 * x + 2, 30 * y + 2);
        format!("q [2 2] 0 d .5 w {} -{} 54 -24 re S Q ", 30 * x + 3, 30 * y + 3)
            + &clearing
            + &text(x as f64 + 0.1, y as f64 + 0.29, 8.0, total)
    };
    grid(EMPTY)
        + &["3", "7", "7", "3", "4", "6", "6", "4"]
            .into_iter()
            .enumerate()
            .map(cage)
            .collect::<String>()
}

fn jigsaw() -> String {
    lines(4, |row, column| b"aaababbbccddccdd"[row * 4 + column].into()) + &digits(SMALL)
}

fn disc(x: f64, y: f64, radius: f64) -> String {
    let (x, y, r) = (x * CELL, -y * CELL, radius * CELL);
    let k = 0.5523 * r;
    let curves = [
        [r, k, k, r, 0.0, r],
        [-k, r, -r, k, -r, 0.0],
        [-r, -k, -k, -r, 0.0, -r],
        [k, -r, r, -k, r, 0.0],
    ];
    let curve = |it: [f64; 6]| {
        it.chunks(2).map(|it| format!("{} {} ", x + it[0], y + it[1])).collect::<String>() + "c "
    };
    format!("{} {y} m {} h ", x + r, curves.map(curve).concat())
}

#[test]
fn cages_and_regions_are_read_from_a_page_and_from_its_picture() {
    for bytes in [page(&killer()), png(&picture(&killer(), 4))] {
        let entry = only_entry(&bytes);
        assert_eq!(applied(&entry), ["killer-cage"]);
        let totals: Vec<String> =
            entry.puzzle.rules.iter().map(|it| it.statement().value.to_string()).collect();
        assert_eq!(totals.concat(), "37734664");
    }
    for bytes in [page(&jigsaw()), png(&picture(&jigsaw(), 4))] {
        assert_eq!(applied(&only_entry(&bytes)), ["jigsaw"]);
    }
}

#[test]
fn the_drawings_of_a_page_become_clues() {
    let stated = |words: &str| text(0.0, -1.5, 7.0, words);
    let cases = [
        (
            format!(
                "q .7 G .7 g {} {} f Q ",
                line((0.5, 0.5), (2.5, 0.5), 8.0),
                disc(0.5, 0.5, 0.4)
            ),
            "thermometer",
        ),
        (
            format!(
                "{} S {} 67 -10 m 73 -15 l 67 -20 l S ",
                disc(0.5, 0.5, 0.4),
                line((0.9, 0.5), (2.43, 0.5), 1.0)
            ),
            "arrow",
        ),
        (line((0.0, 0.0), (9.0, 9.0), 0.5) + &line((9.0, 0.0), (0.0, 9.0), 0.5), "diagonal"),
        (shade((0..81).filter(|it| it / 9 % 4 != 0 && it % 9 % 4 != 0), ".8 .8 .8"), "windoku"),
        (stated("No. 4: Anti-Knight Sudoku, hard"), "anti-knight"),
        (
            stated("Digits joined by a black dot have a ratio of 1:2.")
                + &disc(1.0, 2.5, 0.12)
                + "f ",
            "ratio",
        ),
        (
            stated("Sandwich Sudoku") + &text(0.3, -0.3, 12.0, "12") + &text(3.3, -0.3, 12.0, "20"),
            "sandwich",
        ),
    ];
    for (drawn, rule) in cases {
        assert_eq!(applied(&only_entry(&page(&(drawn + &grid(PUZZLE))))), [rule]);
    }
}

#[test]
fn small_print_is_no_rule_but_an_unknown_sentence_about_digits_may_be() {
    let beside = |words: &str| only_entry(&page(&(text(0.0, 10.0, 7.0, words) + &grid(PUZZLE))));
    for words in [
        "Not for resale. 30 clues.",
        "Fill the grid so that every row, column and box has the numbers 1 to 9.",
    ] {
        assert_eq!(plain_digits(&beside(words)), PUZZLE);
    }
    assert_eq!(beside("Digits in the corners of the grid sum to a prime.").unread.len(), 1);
    assert_eq!(beside("Un saut de cavalier ne joint pas deux chiffres pareils.").unread.len(), 1);
}

#[test]
fn a_samurai_is_one_puzzle() {
    let part = |(x, y): (u32, u32)| {
        format!("q 1 0 0 1 {} -{} cm {} Q ", 30 * x, 30 * y, boxes(BoxShape::CLASSIC))
    };
    let all = [(0, 0), (12, 0), (6, 6), (0, 12), (12, 12)].map(part).concat();
    let entry = only_entry(&page(&format!(".7 0 0 .7 0 0 cm {all}{}", digits(PUZZLE))));
    assert_eq!((applied(&entry), entry.puzzle.layout.rows()), (vec!["samurai"], 21));
}

#[test]
fn the_second_figure_of_a_total_is_no_given() {
    let cage = |(row, total): (usize, &str)| {
        format!("q [2 2] 0 d .5 w 3 -{} 114 -24 re S Q ", 30 * row + 3)
            + &text(0.15, row as f64 + 0.4, 8.0, total)
    };
    let cages: String = ["10"; 4].into_iter().enumerate().map(cage).collect();
    let entry = only_entry(&page(&(grid(EMPTY) + &cages)));
    assert_eq!(
        (spelled(&entry, Side::Puzzle), applied(&entry)),
        (EMPTY.into(), vec!["killer-cage"])
    );
}
