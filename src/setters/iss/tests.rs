use super::{is_iss, read};
use crate::io::input::ReadOptions;
use crate::model::{OUT_OF_RANGE, Unread};
use crate::rules::applied;
use crate::setters::tests::{are_copies, of_file, of_toml};

/// The rules applied, and what is unread.
fn summary(text: &str) -> String {
    let entry = read(text).unwrap();
    let unread: Vec<_> = entry.unread.iter().map(Unread::name).collect();
    format!("{}; {}", applied(&entry.puzzle).join(" "), unread.join(", "))
}

fn clue_cells(text: &str) -> Vec<Vec<usize>> {
    read(text).unwrap().puzzle.rules.iter().map(|rule| rule.cells()).collect()
}

#[test]
fn only_text_of_this_shape_is_claimed() {
    for text in [
        ".~R1C1_5",
        " .Cage~3~R1C1~R1C2",
        ".AntiKnight.",
        ".Unheard.~R1C1_1",
        ".Or.XSum~C1~5",
        "3x3::k:1:",
    ] {
        assert!(is_iss(text), "{text}");
    }
    for text in ["", ".", "..3.2.6..", ".A.B..C.", ".gitignore", "./a~b", &"1v.".repeat(27)] {
        assert!(!is_iss(text), "{text}");
    }
}

#[test]
fn givens_alone_are_a_classic_puzzle() {
    let puzzle = read(".~R1C1_5~r9c9_7\n.~R1C1_5.").unwrap().puzzle;
    let givens = puzzle.as_classic().unwrap();
    assert_eq!((givens[0], givens[80], puzzle.given_cells().count()), (5, 7, 2));
}

#[test]
fn the_shape_may_come_last_and_letters_count_past_nine() {
    assert_eq!(read(".~RgCa_16.Shape~16x16").unwrap().puzzle.givens[15 * 16 + 9], 16);
}

#[test]
fn a_digit_that_the_size_lacks_is_out_of_range() {
    let entry = read(".Shape~4x4.~R1C2_5").unwrap();
    assert_eq!((entry.puzzle.givens[1], &*entry.strays[0].text), (OUT_OF_RANGE, "5"));
}

#[test]
fn what_is_not_understood_is_unread_with_all_that_depends_on_it() {
    let cases = [
        (".~R1C1_1_2.~R2C2_1~R2C2_2", "candidates; "),
        (".Cage~4~R1C1~R1C1~R1C2", "killer-cage sum; "),
        (
            ".Or.And.~R1C1_1.Wobble~R1C2.End.Thermo~R1C1~R1C2.End.AntiKing",
            "anti-king; item `Wobble`",
        ),
        (".AntiKing.Either.~R1C1_1.~R1C2_1.End", "anti-king; item `Either`"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "choice; item `StrictXV`"),
        (".AntiKing.SearchPriority~5~R1C1", "anti-king; "),
    ];
    for (text, expected) in cases {
        assert_eq!(summary(text), expected, "{text}");
    }
    assert_eq!(read(".Or.~R1C1_1.~R1C2_1.End").unwrap().puzzle.given_cells().count(), 0);
}

#[test]
fn a_grid_of_another_kind_is_not_read_at_all() {
    assert!(matches!(read(".Shape~9x9~5-13").unwrap().unread[..], [Unread::Grid(_)]));
    assert_eq!(read(".Shape~99x99").unwrap_err(), "there are 99 digits, outside 1 to 25");
}

#[test]
fn each_item_means_what_a_puzzle_file_states() {
    #[rustfmt::skip]
    let cases = [
        (".Shape~4x6~0-6", "shape = '4x6'\nsize = 7\nrules = 'digits-from-0'"),
        (".Var~A~~2.Thermo~VA1~VA2", "extra-cells = 'VA: 2'\nthermometer = 'VA1 VA2'"),
        (".Sum~0_=_2_-1~R1C1~R2C5", "weighted-sum = '0 by 2 -1: r1c1 r2c5'"),
        (".EqualSum~R1C1~R1C2~-~R5C5", "equal-sums = 'r1c1 r1c2 = r5c5'"),
        // Bit 1 of the key is the pair 1-2, and bit 6 the pair 1-7.
        (".Pair~CB~_~R1C1~R5C5", "relation = '1-2 1-7: r1c1 r5c5'"),
        (".Regex~MS4q~R1C1~R1C2", "pattern = '1.*: r1c1 r1c2'"),
        (".Or.Thermo~R1C1~R1C2.And.V~R1C1~R1C2.Renban~R2C1~R2C2.End.End",
            "choice = [{ thermometer = 'r1c1 r1c2' }, { xv = 'V: r1c1 r1c2', renban = 'r2c1 r2c2' }]"),
        (".Replicate~F.Thermo~R1C1~R2C1.End", "thermometer = ['r1c1 r2c1', 'r1c3 r2c3']"),
        (".XSum~R1~10~20.XSum~R1~15~", "x-sum = ['15: left r1', '20: right r1']"),
        (".Shape~12x12.Sandwich~5~R10", "size = 12\nsandwich = '5: r10'"),
        (".NoBoxes.ChaosConstruction", "rules = 'chaos-construction'"),
    ];
    for (text, keys) in cases {
        assert!(are_copies(&read(text).unwrap().puzzle, &of_toml(keys).unwrap().puzzle), "{text}");
    }
}

#[test]
fn sections_and_lines_of_blocks_are_one_puzzle() {
    let blocks = ".Or.V~R1C1~R1C2.V~R2C1~R2C2.End".repeat(4);
    let texts = [
        format!("{}\n\n.AntiKnight\n", "1.......".repeat(10) + "."),
        format!(".AntiKing.Windoku\n{blocks}\n{blocks}\n"),
    ];
    for text in texts {
        let records = of_file(&text, &ReadOptions::default()).unwrap();
        assert!(
            matches!(&records[..], [only] if only.entry.as_ref().is_ok_and(|it| !it.puzzle.rules.is_empty()))
        );
    }
    let jigsaw = read("1..............2AAABCABBCCDBCDDD").unwrap().puzzle;
    assert_eq!((applied(&jigsaw), jigsaw.given_cells().count()), (vec!["jigsaw"], 2));
}

#[test]
fn nesting_and_replication_past_their_limits_are_refused() {
    let everywhere = format!(".Replicate~{}H", "_".repeat(13));
    let cases = [
        (".Or".repeat(17) + ".V~R1C1~R1C2" + &".End".repeat(17), "nested more than 16"),
        (format!("{everywhere}{}.End", ".Sum~1~R1C1".repeat(2_000)), "more than 100000"),
        (".AntiKing".repeat(20_001), "more than 20000 items"),
    ];
    for (text, expected) in cases {
        let error = read(&text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn little_killers_run_anticlockwise() {
    let starts = ["R3C1", "R1C2", "R2C4", "R4C3"].map(|cell| format!(".LittleKiller~5~{cell}"));
    let cells = clue_cells(&format!(".Shape~4x4{}", starts.concat()));
    assert_eq!(cells, [[8, 13], [1, 4], [2, 7], [11, 14]]);
}

#[test]
fn a_mark_joins_each_pair_of_neighbours() {
    assert_eq!(clue_cells(".WhiteDot~R1C1~R1C2~R2C2"), [[0, 1], [1, 10]]);
}

#[test]
fn both_killer_notations_give_the_same_cages() {
    let pointers = "F<<".repeat(27);
    let numbers: String = (0..81).map(|cell| format!("{}:", 256 * 15 + cell / 3)).collect();
    assert!(is_iss(&pointers));
    assert_eq!(clue_cells(&pointers).len(), 27);
    assert_eq!(clue_cells(&pointers), clue_cells(&format!("3x3::k:{numbers}")));
    assert_eq!(summary(&format!("3x3:d:k:{numbers}")), "diagonal killer-cage; ");
}

#[test]
fn a_damaged_item_is_named() {
    let cases = [
        (".Cage~x~R1C1", "`x` is not a whole number"),
        (".Thermo~R1C1~R1", "`R1` is not a cell such as R1C1"),
        (".Shape~4x4.~R5C1_1", "the given at r5c1 is outside the grid"),
        (".X~R1C1~R3C3", "the `X` item at r1c1 joins no neighbours"),
        (".Jigsaw~0011", "the regions cover 4 cells, not 81"),
        (".AntiKing.End", "an `End` item has no block to close"),
        (&"><<".repeat(27), "the pointers from r1c1 of the killer never reach a total"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).unwrap_err(), expected);
    }
}
