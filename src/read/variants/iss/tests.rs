use super::{is_iss, read};
use crate::model::{OUT_OF_RANGE, Unread};
use crate::rules::applied;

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
    for text in [".~R1C1_5", " .Cage~3~R1C1~R1C2", ".AntiKnight.", ".Unheard.~R1C1_1", "3x3::k:1:"]
    {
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
        (".AntiKing.Regex~abc~R1C1", "anti-king; item `Regex`"),
        (".Sum~0_=_1_-1~R1C1~R2C5", "; item `Sum`"),
        (".Or.And.~R1C1_1.End.Thermo~R1C1~R1C2.End.AntiKing", "anti-king; item `Or`, item `And`"),
        (".AntiKing.Either.~R1C1_1.~R1C2_1.End", "anti-king; item `Either`"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "; item `Or`, item `StrictXV`"),
        (".Var~A.~VA_1.Thermo~VA~R1C1.AntiKing", "anti-king; item `Var`, item `Thermo`"),
        (".Shape~6x6.Windoku", "; item `Windoku`"),
    ];
    for (text, expected) in cases {
        assert_eq!(summary(text), expected, "{text}");
    }
    assert_eq!(read(".Or.~R1C1_1.~R1C2_1.End").unwrap().puzzle.given_cells().count(), 0);
}

#[test]
fn a_grid_of_another_kind_is_not_read_at_all() {
    for text in [".Shape~6x8", ".Shape~9x9~0-8.~R1C1_0", ".Shape~9x9~~Raw", ".RegionSize~6"] {
        assert!(matches!(read(text).unwrap().unread[..], [Unread::Grid(_)]), "{text}");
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
