use super::*;

const GRID: &str = "1,,,4\n,4,,\n2,,,3\n,,2,\n";
const ZEROS: &str = "1,0,0,4\n0,4,0,0\n2,0,0,3\n0,0,2,0\n";

#[test]
fn cells_are_placed_in_the_text() {
    let all = read(format!("Monday,,,\n{GRID}"));
    assert_eq!(position(&all.records[0].source, 11), (4, 5));
}

#[test]
fn margins_and_labels_are_not_cells() {
    for text in [
        ",,,,\n,1,,,4\n,,4,,\n,2,,,3\n,,,2,\n,,,,\n",
        "1,0,0,4,\n0,4,0,0,\n2,0,0,3,\n0,0,2,0,\n",
        ",0,1,2,3\n0,1.0,,,4.0\n1,,4.0,,\n2,2.0,,,3.0\n3,,,2.0,\n",
        "0,1,2,3\n1,0,0,4\n0,4,0,0\n2,0,0,3\n0,0,2,0\n",
        "A,B,C,D\n1,,,4\n,4,,\n2,,,3\n,,2,\n",
        "row,c1,c2,c3,c4\nr1,1,,,4\nr2,,4,,\nr3,2,,,3\nr4,,,2,\n",
        "1,,,4\n,4,,\n\n2,,,3\n,,2,\n",
        "1,,,4\n \n,4,,\n2,,,3\n,,2,\n",
        "1,,,4\n,4,,\n,,,\n2,,,3\n,,2,\n",
    ] {
        assert_eq!(records(text), [PUZZLE], "{text}");
    }
}

#[test]
fn a_labelled_9x9_is_not_a_10x10() {
    let rows: String = (0..9).map(|row| format!("{row},{},0,0,0,0,0,0,0,0\n", row + 1)).collect();
    let expected: String = (1..=9).map(|digit| format!("{digit}........")).collect();
    assert_eq!(records(&format!(",0,1,2,3,4,5,6,7,8\n{rows}")), [expected]);
}

#[test]
fn a_row_with_no_givens_is_a_row() {
    assert_eq!(records(",,,\n,4,,\n2,,,3\n,,2,\n"), [".....4..2..3..2."]);
    assert_eq!(records("1,,,\n,,,\n2,,3,\n,,,\n"), ["1.......2.3....."]);
    let apart = ",,,\n,4,,\n2,,,3\n,,2,\n,,,\n1,,,4\n,4,,\n2,,,3\n,,,\n";
    assert_eq!(records(apart), [".....4..2..3..2.", "1..4.4..2..3...."]);
}

#[test]
fn a_grid_that_could_lie_in_two_places_is_malformed() {
    assert_eq!(records(",,,\n,4,,\n2,,,3\n,,2,\n,,,\n"), ["malformed"]);
    assert_eq!(records(",1,,,\n,,2,,\n,3,,,\n,,,4,\n"), ["malformed"]);
}

#[test]
fn grids_may_stand_side_by_side() {
    assert_eq!(
        records("1,,,4,,1,2,3,4\n,4,,,,3,4,1,2\n2,,,3,,2,1,4,3\n,,2,,,4,3,2,1\n"),
        [PUZZLE, SOLUTION]
    );
}

#[test]
fn a_bad_grid_costs_no_other() {
    for bad in ["1,,4\n,4,,\n2,,,3\n,,2,\n", "1,,,4\n,4,,,1\n2,,,3\n,,2,\n", "1,,,4\n,4,,\n2,,,3\n"]
    {
        assert_eq!(
            records(&format!("{GRID}\n{bad}\n{GRID}")),
            [PUZZLE, "malformed", PUZZLE],
            "{bad}"
        );
    }
    assert_eq!(records("1,2,3,4\n1,2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1\n"), ["malformed"]);
}

#[test]
fn a_ragged_row_is_named() {
    let all = read(ZEROS.replace("0,4,0,0", "0,4,0"));
    assert!(cause(&all.records[0]).contains("row 2 has 3 cells"));
    assert_eq!(position(&all.records[0].source, 0), (2, 1));
    assert_refused(&read("1,,,4\n,4,\n2,,3\n,,2,\n"), "ragged");
}

#[test]
fn a_number_out_of_range_is_kept() {
    assert_eq!(records(&ZEROS.replacen('4', "42", 1)), ["1..?.4..2..3..2."]);
}

#[test]
fn long_files_are_read_a_part_at_a_time() {
    for between in ["", "\n", ",,,\n"] {
        let text = format!("1,,,4\n,,,\n2,,,3\n,,2,\n{between}").repeat(700);
        assert_eq!(records(&text), ["1..4....2..3..2."; 700], "{between:?}");
    }
}

#[test]
fn a_square_sheet_is_a_grid_though_only_its_first_row_has_givens() {
    for separator in [",", ";"] {
        let text = format!("1,2,3,4,5,6,7,8,\n{}", ",,,,,,,,\n".repeat(8)).replace(',', separator);
        assert_eq!(records(&text), [format!("12345678{}", ".".repeat(73))]);
    }
}
