use super::write::{floats, npy};
use super::*;
use crate::model::Address;
use crate::read::Tokens;

fn numbers(grids: &[&str]) -> Vec<f64> {
    floats(&values(&grids.concat()))
}

#[test]
fn a_number_never_wraps_round_to_a_digit() {
    for (descr, number, text) in
        [("<i2", 260.0, "260"), ("|i1", -4.0, "-4"), (">f4", 4.5, "4.5"), (">u8", 254.0, "254")]
    {
        let mut all = numbers(&[SOLUTION; 3]);
        all[16 + 3] = number;
        let all = read(npy(descr, false, &[3, 4, 4], &all));
        assert_eq!(seen(&all), [SOLUTION, "123?341221434321", SOLUTION]);
        assert_eq!(all.records[1].entry.as_ref().unwrap().strays[0].text, text);
        assert_eq!(all.records[2].source, Source::Binary(Address::Array { index: 2, flat: false }));
    }
}

#[test]
fn minus_one_is_a_blank_only_where_there_is_no_zero() {
    let minus: Vec<_> =
        numbers(&[PUZZLE]).iter().map(|&n| if n == 0.0 { -1.0 } else { n }).collect();
    let all = read(npy("|i1", false, &[4, 4], &minus));
    assert_eq!(seen(&all), [PUZZLE]);
    assert!(all.said[1].contains("-1 is read as a blank"));
    let mixed = [minus.clone(), numbers(&[PUZZLE])].concat();
    assert_eq!(seen(&read(npy("|i1", false, &[2, 16], &mixed))), ["1??4?4??2??3??2?", PUZZLE]);
    let late = [minus.repeat(9000), numbers(&[PUZZLE])].concat();
    assert_refused(&read(npy("|i1", false, &[9001, 16], &late)), "a later grid has 0");
}

#[test]
fn tokens_need_their_flag() {
    let options = ReadOptions { tokens: Some(Tokens::Hrm), ..ReadOptions::default() };
    for grid in [PUZZLE, SOLUTION] {
        let tokens: Vec<_> = numbers(&[grid; 2]).iter().map(|number| number + 1.0).collect();
        let file = npy("|u1", false, &[2, 16], &tokens);
        assert_refused(&read(&file), "--tokens hrm");
        assert_eq!(seen(&read_with(&file, &options)), [grid; 2]);
    }
    let stray = npy("|u1", false, &[1, 16], &numbers(&["1234341221434325"]));
    assert_eq!(seen(&read(stray)), ["123434122143432?"]);
}

#[test]
fn sixteen_rows_of_low_digits_are_sixteen_grids() {
    assert_eq!(seen(&read(npy("|u1", false, &[16, 16], &numbers(&[PUZZLE; 16])))), [PUZZLE; 16]);
}

#[test]
fn fortran_order_holds_across_batches() {
    let grids: Vec<_> = (0..9000).map(|at| if at % 7 == 0 { SOLUTION } else { PUZZLE }).collect();
    let by_grid = numbers(&grids);
    let by_cell: Vec<_> =
        (0..by_grid.len()).map(|at| by_grid[at % 9000 * 16 + at / 9000]).collect();
    assert_eq!(seen(&read(npy("|u1", true, &[9000, 16], &by_cell))), grids);
}

#[test]
fn a_shape_that_is_nearly_a_grid_is_malformed() {
    let all = read(npy("|u1", false, &[8, 9], &[0.0; 72]));
    assert_eq!(cause(&all.records[0]), "8 rows, one short");
    assert_eq!(seen(&read(npy("|u1", false, &[2, 80], &[0.0; 160]))), ["malformed"; 2]);
}

#[test]
fn other_arrays_are_refused_by_name() {
    assert_refused(&read(npy("<i4", false, &[100], &[0.0; 100])), "shape (100,)");
    assert_refused(&read(npy("|O", false, &[5], &[])), "Python objects");
    assert_refused(&read(npy("<i8", false, &[0, 81], &[])), "empty");
    assert_refused(&read(npy("<i8", false, &[usize::MAX, 81], &[])), "damaged");
}

#[test]
fn a_file_of_the_wrong_length_is_named_after_its_whole_grids() {
    let file = npy("<i4", false, &[3, 16], &numbers(&[PUZZLE; 3]));
    let all = read(&file[..file.len() - 1]);
    assert_refused(&all, "cut off");
    assert_eq!(all.records.len(), 2);
    assert_refused(&read(&file[..20]), "cut off");
    assert_refused(&read(file.repeat(2)), "more data follows");
}

#[test]
fn grids_saved_as_strings_are_not_skipped_in_a_folder_though_names_are() {
    for (element, is_skipped) in [("<U81", false), ("|O", false), ("<U6", true), ("|b1", true)] {
        assert_eq!(read(npy(element, false, &[5], &[])).errors[0].holds_no_grid(), is_skipped);
    }
}

#[test]
fn scores_are_read_by_their_highest() {
    let scores = |grid: &str, classes: usize| -> Vec<f64> {
        let score = move |digit: u8, class: usize| {
            if class + 4 == usize::from(digit) + classes - 1 { 2.5 } else { -1.0 }
        };
        values(grid)
            .into_iter()
            .flat_map(|digit| (0..classes).map(move |class| score(digit, class)))
            .collect()
    };
    assert_eq!(seen(&read(npy("<f4", false, &[1, 16, 4], &scores(SOLUTION, 4)))), [SOLUTION]);
    assert_eq!(seen(&read(npy("<f4", false, &[1, 16, 4], &scores(PUZZLE, 4)))), [PUZZLE]);
    let all = read(npy("<f8", false, &[1, 4, 4, 5], &scores(PUZZLE, 5)));
    assert_eq!(seen(&all), [PUZZLE]);
    assert!(all.said[1].contains("highest of the 5 scores"));
}

#[test]
fn numbers_that_may_count_from_zero_need_their_flag() {
    let numbers: Vec<f64> =
        values(&SOLUTION.repeat(3)).into_iter().map(|digit| f64::from(digit - 1)).collect();
    let file = npy("<i8", false, &[3, 4, 4], &numbers);
    assert_refused(&read(&file), "--tokens from-zero");
    let options =
        ReadOptions { tokens: Some(crate::read::Tokens::FromZero), ..ReadOptions::default() };
    assert_eq!(seen(&read_with(&file, &options)), [SOLUTION; 3]);
}

#[test]
fn logits_with_their_classes_first_are_refused_until_the_axis_is_named() {
    let grid =
        crate::samples::solved(crate::model::BoxShape::CLASSIC, &mut fastrand::Rng::with_seed(1));
    let file = |place: fn(usize) -> (usize, usize)| {
        let score = |(cell, class): (usize, usize)| f64::from(usize::from(grid[cell]) == class + 1);
        npy("<f4", false, &[1, 9, 9, 9], &Vec::from_iter((0..729).map(place).map(score)))
    };
    let (first, last) = (file(|at| (at % 81, at / 81)), file(|at| (at / 9, at % 9)));
    assert_eq!(seen(&read(last)), [line(&grid)]);
    assert_refused(&read(&first), "--class-axis first");
    let options =
        ReadOptions { class_axis: Some(crate::read::ClassAxis::First), ..ReadOptions::default() };
    assert_eq!(seen(&read_with(first, &options)), [line(&grid)]);
}

#[test]
fn an_array_that_was_found_must_show_a_sudoku() {
    let found = ReadOptions { is_found: true, ..ReadOptions::default() };
    let weights = npy("<f4", false, &[2, 4, 4], &[0.25; 32]);
    assert_eq!(read(&weights).records.len(), 2);
    assert!(read_with(weights, &found).errors[0].holds_no_grid());
    let grids = npy("<f4", false, &[1, 4, 4], &write::floats(&values(PUZZLE)));
    assert_eq!(seen(&read_with(grids, &found)), [PUZZLE]);
}
