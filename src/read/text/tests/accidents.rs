//! What looks like a grid and is not one is named, and costs no other record.

use super::*;
use crate::read::InputFormat;

fn block(grid: &str) -> Vec<String> {
    fill(&rows("@@@@@@@@@"), grid, ".").lines().map(str::to_owned).collect()
}

fn lists(grid: &str) -> Vec<String> {
    fill(&rows("[@,@,@,@,@,@,@,@,@]"), grid, "0").lines().map(str::to_owned).collect()
}

fn nested(rows: &[String]) -> String {
    format!("[{}]", rows.join(",\n "))
}

#[test]
fn a_line_of_the_wrong_length_is_named() {
    let zeros = PUZZLE.replace('.', "0");
    check([
        case(&PUZZLE[..80], &["!80 cells, one short"]),
        case("0".repeat(80), &["!80 cells, one short"]),
        case("0".repeat(82), &["!82 cells, one too many"]),
        case(&SMALL_SOLVED[..15], &["!15 cells, one short"]),
        case("123456789", &["!9 cells"]),
        case(
            format!("{}0", &zeros[3..]),
            &["!79 cells, two short; if the grid was stored as a number"],
        ),
        case(
            format!("{PUZZLE}\n4.30021E+80\n{OTHER}"),
            &[PUZZLE, "!`4.30021E+80` is a grid that a spreadsheet", OTHER],
        ),
        case(
            format!("{PUZZLE}\n{}\n{OTHER}", &SOLVED[..64]),
            &[PUZZLE, "!64 cells, not 81", OTHER],
        ),
        case(
            format!("{PUZZLE}\n{}\n{OTHER}", &SOLVED[..36]),
            &[PUZZLE, "!36 cells, not 81", OTHER],
        ),
        case(
            format!("{PUZZLE}\n{}\n{OTHER}", &SOLVED[..16]),
            &[PUZZLE, "!16 cells, not 81", OTHER],
        ),
        case(format!("2\n{PUZZLE}\nEasy\n{OTHER}\n8..4."), &[PUZZLE, OTHER, "!5 cells, not 81"]),
        case(
            format!("{SMALL}\n{}\n{SMALL}1\n{SMALL}", &SMALL[1..]),
            &[SMALL, "!15 cells", "!17 cells", SMALL],
        ),
        case(format!("{PUZZLE}\n#{}\n{OTHER}", &OTHER[1..]), &[PUZZLE, "!80 cells", OTHER]),
        case(
            format!("a1 {zeros} 7.2\nb2 {} 7.2\nc3 {SOLVED} 1.0", &zeros[..40]),
            &[PUZZLE, "!40 cells", SOLVED],
        ),
        case(format!("{} {SOLVED}\n{PUZZLE} {SOLVED}", &PUZZLE[1..]), &["!80 cells", PUZZLE]),
        case(SOLVED.repeat(9), &["!729 cells that are not candidates"]),
        case(SOLVED.repeat(20), &["!1620 cells"]),
    ]);
}

#[test]
fn a_slip_in_a_cell_is_a_value_out_of_range() {
    let wrong = SOLVED.replacen('8', "?", 1);
    check([
        case(SOLVED.replacen('8', "B", 1), &[&wrong]),
        case(block(SOLVED).join("\n").replacen('8', "O", 1), &[&wrong]),
        case(fill(&rows("@ @ @ @ @ @ @ @ @"), SOLVED, "").replacen('8', "42", 1), &[&wrong]),
        case(fill(&rows("@ @ @ @ @ @ @ @ @"), SOLVED, "").replacen('8', "12", 1), &[&wrong]),
        case(SMALL_SOLVED.replacen('1', "5", 1), &["?234341221434321"]),
    ]);
    for stray in ["42", "-3", "1.5", "True", "\"ab\"", "265", "1e99"] {
        let reading = read(nested(&lists(SOLVED)).replacen('8', stray, 1));
        assert_eq!(reading.grids(), [wrong.as_str()], "{stray}");
    }
    assert_eq!(read(nested(&lists(SOLVED)).replacen('8', "42", 1)).entry(0).strays[0].text, "42");
}

#[test]
fn a_misshapen_block_is_named_and_shifts_no_other() {
    let (good, other) = (block(PUZZLE).join("\n"), block(OTHER).join("\n"));
    let solved = block(SOLVED);
    let faults = [
        (solved[..8].join("\n"), "!8 rows, one short"),
        (solved.join("\n") + "\n" + &solved[0], "!10 rows, one too many"),
        (solved.join("\n").replacen("296", "2296", 1), "!row 2 has 10 cells, one too many"),
        (solved.join("\n").replacen("431\n", "43\n", 1), "!row 2 has 8 cells, one short"),
        (solved.join("\n").replacen("835", "8355", 1), "!row 1 has 10 cells"),
        (solved.join("\n").replacen("962815", "96281", 1), "!row 9 has 8 cells"),
    ];
    let mut cases = Vec::new();
    for (bad, cause) in &faults {
        cases.push(case(bad, &[cause]));
        for between in ["\n\n", "\nGrid 02\n", "\n========\n", "\n# next\n"] {
            cases.push(case([&good[..], bad, &other].join(between), &[PUZZLE, cause, OTHER]));
            cases.push(case([bad, &good[..], &other].join(between), &[cause, PUZZLE, OTHER]));
        }
    }
    let garbled = solved.join("\n").replacen(&solved[4], "oh dear", 1);
    cases.extend([
        case([&good[..], &faults[0].0, &other].join("\n"), &[PUZZLE, "!8 rows", OTHER]),
        case([&good[..], &faults[2].0, &other].join("\n"), &[PUZZLE, faults[2].1, OTHER]),
        case(
            format!("Grid 1\n{good}\nGrid 2\n{}\nGrid 3\n{good}", &other[..19]),
            &[PUZZLE, "!2 rows", PUZZLE],
        ),
        case(
            ["123", "456", "789"]
                .map(|marks| format!("{marks} ").repeat(9) + "\n")
                .concat()
                .repeat(3),
            &["!?pencil marks drawn as a 3x3 patch"],
        ),
        case(format!("Grid 1\n{garbled}\nGrid 2\n{good}"), &["!8 rows", PUZZLE]),
        case(format!("Grid 1\n{good}\nGrid 2\n{}", &other[..9]), &[PUZZLE, "!9 cells"]),
        case(
            format!("{}\nGrid 2\n{}", solved[..4].join("\n"), solved[4..].join("\n")),
            &["!4 rows", "!5 rows"],
        ),
        case(
            solved.iter().map(|row| &row[..8]).collect::<Vec<_>>().join("\n"),
            &["!9 rows of 8 cells"],
        ),
        case("1 2 3 4 5\n".repeat(5), &["!"]),
    ]);
    check(cases);
}

#[test]
fn a_missing_band_shifts_no_other_grid() {
    let bands = |grid: &str| block(grid).chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>();
    let text = [&bands(PUZZLE)[..], &bands(SOLVED)[..2], &bands(OTHER)].concat().join("\n\n");
    let grids = read(text).grids();
    assert_eq!(grids.last().unwrap(), OTHER);
    assert!(grids.iter().all(|grid| grid.starts_with('!') || grid == PUZZLE || grid == OTHER));
    assert!(grids.iter().any(|grid| grid.starts_with('!')));
}

#[test]
fn headings_and_labels_never_make_up_for_missing_cells() {
    let labelled = fill(&rows("№ | @ @ @ | @ @ @ | @ @ @ |"), SOLVED, "");
    let eight: Vec<&str> = labelled.lines().take(8).collect();
    check([
        case(format!("    1 2 3   4 5 6   7 8 9\n{}", eight.join("\n")), &["!8 rows"]),
        case(fill(&rows("§ @ @ @ @ @ @ @ @"), SOLVED, ""), &["!9 rows of 8"]),
        case(fill(&rows("№ | @ @ @ | @ @ @ | @ @ |"), SOLVED, ""), &["!9 rows of 8"]),
        case(format!("Seed: 123456789\n{}", block(SOLVED)[..8].join("\n")), &["!8 rows"]),
        case(
            fill(&rows("|@@@|@@@|@@@|"), PUZZLE, " ").replacen("|8  |", "|8 |", 1),
            &["!9 rows with spaces"],
        ),
        case(fill(&"|@@@|@@@|@@@|\n".repeat(6), PUZZLE, " "), &["!6 rows with spaces"]),
        case(fill(&"@@@@@@@@@\n".repeat(8), PUZZLE, " "), &["!8 rows"]),
    ]);
}

#[test]
fn a_misshapen_list_is_named_and_shifts_no_other() {
    let (good, solved) = (nested(&lists(PUZZLE)), lists(SOLVED));
    let faults = [
        (nested(&solved[..8]), "!8 rows, one short"),
        (nested(&solved).replacen("[2,", "[2,2,", 1), "!row 2 has 10 cells, one too many"),
        (nested(&solved).replacen(&solved[3], "[]", 1), "!row 4 has 0 cells"),
        ("[]".to_owned(), "!an empty grid"),
        (format!("[{}]", ["1"; 80].join(",")), "!80 cells, one short"),
        (nested(&solved).replace(",", " ").replace(" 7 ", " ... "), "!cells were left out"),
    ];
    let mut cases = Vec::new();
    for (bad, cause) in &faults {
        cases.push(case(bad, &[cause]));
        cases.push(case(format!("grid = {bad}"), &[cause]));
        cases.push(case(format!("{good}\n{bad}\n{good}"), &[PUZZLE, cause, PUZZLE]));
        cases.push(case(format!("[{good}, {bad}, {good}]"), &[PUZZLE, cause, PUZZLE]));
        cases.push(case(format!("[{bad}, {good}]"), &[cause, PUZZLE]));
    }
    let whole = nested(&solved);
    cases.extend([
        case("[[]]", &["!"]),
        case(format!("{good}\n[[]]\n[[1,2],[2,1]]\n[7]\n{good}"), &[PUZZLE, "!", "!", "!", PUZZLE]),
        case(format!("{good}\n{}\n{good}", solved[0]), &[PUZZLE, "!9 cells", PUZZLE]),
        case("[[1]]", &["!a 1x1 grid"]),
        case("[[1,2,3],[2,3,1],[3,1,2]]", &["!a 3x3 grid"]),
        case(&whole[..100], &["!row 5 has"]),
        case(format!("{}\n{good}", &whole[..whole.len() - 1]), &[SOLVED, PUZZLE]),
        case(format!("{}\n{good}", whole.replacen("1],", "1,", 1)), &[SOLVED, PUZZLE]),
        case(format!("[{good},\n ...,\n {good}]"), &[PUZZLE, "!cells were left out", PUZZLE]),
    ]);
    check(cases);
}

#[test]
fn minus_one_is_a_blank_only_where_there_is_no_zero() {
    let minus = nested(&lists(PUZZLE)).replace('0', "-1");
    assert!(read(&minus).mentions("-1 is read as a blank"));
    let both = format!("{minus}\n{}", nested(&lists(OTHER)));
    assert_eq!(read(both).grids(), [&PUZZLE.replace('.', "?"), OTHER]);
    let late_zero = format!("{minus}\n").repeat(400) + &nested(&lists(OTHER));
    assert!(read(late_zero).error.unwrap().to_string().contains("a later grid has 0"));
}

#[test]
fn sixteen_lines_of_sixteen_are_told_apart_by_their_symbols_or_a_flag() {
    let small = format!("{SMALL}\n").repeat(16);
    assert_eq!(read(&small).grids(), [SMALL; 16]);
    let sized = ReadOptions { size: Some(16), ..ReadOptions::default() };
    let blocks = ReadOptions { format: Some(InputFormat::Blocks), ..ReadOptions::default() };
    for options in [sized, blocks] {
        assert_eq!(read_with(&small, &options).grids(), [SMALL.repeat(16)]);
    }
    let sparse = format!("1{0}\n1{0}\n", ".".repeat(15)) + &"................\n".repeat(14);
    assert_eq!(read(&sparse).grids(), [sparse.replace('\n', "")]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    assert!(read("[".repeat(100_000)).error.unwrap().to_string().contains("more than 64 deep"));
}

#[test]
fn brackets_that_open_after_the_last_one_closes_are_no_grid() {
    let reading = read("the cells 5555555555555555 [[][[");
    assert!(reading.records.iter().all(|record| record.entry.is_err()));
}
