//! The public API, as another crate sees it.

use std::time::Duration;

use sudoku_check::{Cancel, Cell, Checker, Code, Error, Expect, Grid, Report, Side, Status};

use crate::grids::{AMBIGUOUS, NESTED_LIST, PUZZLE, SOLVED, TYPO, lines};
use crate::harness::Scratch;

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

#[test]
fn a_grid_prints_as_it_parses() {
    assert_eq!(grid(NESTED_LIST).to_string(), SOLVED);
    assert_eq!(grid(&format!("{:#}", grid(PUZZLE))), grid(PUZZLE));
    assert_eq!(grid(PUZZLE).get(Cell::new(0, 1)), Some(3));
    assert_eq!([Cell::new(0, 0), Cell::new(0, 10)].map(|cell| grid(PUZZLE).get(cell)), [None; 2]);
}

#[test]
fn what_is_not_exactly_one_grid_does_not_parse() {
    let error = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(error(&SOLVED[1..]), "80 cells, one short");
    assert!(error(&NESTED_LIST.replacen('8', "42", 1)).starts_with("42 at r1c1 is out of range"));
    assert!(error(&lines(&[SOLVED, SOLVED])).contains("more than one grid"));
    assert!(error(&format!("{PUZZLE},{SOLVED}")).contains("more than a grid"));
    assert!("".parse::<Grid>().is_err());
    assert!(Grid::from_rows(&[[0; 9]; 8]).is_err() && Grid::from_rows(&[[10; 9]; 9]).is_err());
}

#[test]
fn a_report_has_every_finding_as_data_and_its_fix_applies() {
    let report = Checker::new(Expect::Solved).check(&grid(TYPO));
    let units: Vec<_> = report.findings().iter().map(|it| it.unit().unwrap()).collect();
    assert_eq!(units, ["row 1", "column 7", "box 3"]);
    let first = &report.findings()[0];
    assert_eq!((first.code(), first.side(), first.digit()), (Code::Repeat, Side::Puzzle, Some(5)));
    assert_eq!(first.cells(), [Cell::new(0, 2), Cell::new(0, 6)]);
    assert_eq!(grid(TYPO).with_edits(first.fix().unwrap()).unwrap(), grid(SOLVED));
    assert!(grid("1234341221434321").with_edits(first.fix().unwrap()).is_err());
    assert!(report.to_string().starts_with("error[repeat]: 5 is twice in row 1\n"));
}

#[test]
fn solutions_are_counted_up_to_a_limit_and_shown() {
    let checker = Checker::new(Expect::Unique);
    assert_eq!(
        [0, 1, 5].map(|it| checker.count_solutions(&grid(AMBIGUOUS), it)),
        [0, 1, 2].map(Some)
    );
    assert_eq!(checker.check(&grid(PUZZLE)).solution(), Some(grid(SOLVED)));
    assert!(checker.check(&grid(AMBIGUOUS)).two_solutions().unwrap().contains(&grid(SOLVED)));
}

#[test]
fn an_endless_count_ends_at_a_timeout_or_a_cancel() {
    let (empty, cancel) = (Grid::from_rows(&[[0; 9]; 9]).unwrap(), Cancel::new());
    let hurried = Checker::new(Expect::Solvable).timeout(Some(Duration::from_millis(5)));
    assert_eq!(hurried.count_solutions(&empty, u64::MAX), None);
    let checker = Checker::new(Expect::Solvable).timeout(None).cancel(&cancel);
    std::thread::scope(|scope| {
        scope.spawn(|| cancel.cancel());
        assert_eq!(checker.count_solutions(&empty, u64::MAX), None);
    });
    assert_eq!(checker.check_batch(&[[0; 81]])[0].status(), Status::Undecided);
}

#[test]
fn an_answer_of_another_size_is_no_answer() {
    let checker = Checker::new(Expect::Solved);
    assert!(checker.check_answer(&grid(PUZZLE), &grid(SOLVED)).passed());
    let report = checker.check_answer(&grid(PUZZLE), &grid("1234341221434321"));
    assert_eq!(report.outcome().codes().collect::<Vec<_>>(), [Code::NoAnswer]);
}

#[test]
fn tall_boxes_can_be_asked_for() {
    let wide = grid("123456456123231564564231312645645312");
    assert!(Checker::new(Expect::Solved).check(&wide).passed());
    assert!(!Checker::new(Expect::Solved).check(&wide.with_boxes(3, 2).unwrap()).passed());
    assert!(wide.with_boxes(1, 6).is_err() && wide.with_boxes(3, 3).is_err());
}

#[test]
fn a_batch_of_the_wrong_shape_or_range_never_passes() {
    let checker = Checker::new(Expect::Consistent);
    assert_eq!(checker.check_batch(&[[0; 80]])[0].status(), Status::Malformed);
    assert_eq!(checker.check_batch(&[[42; 81]])[0].codes().collect::<Vec<_>>(), [Code::OutOfRange]);
    assert_eq!(checker.check_batch::<81>(&[]), []);
}

#[test]
fn a_file_gives_its_reports_in_order_and_its_totals() {
    let scratch = Scratch::new();
    scratch.write("test.txt", lines(&[PUZZLE, TYPO, SOLVED, SOLVED])).write("train.txt", PUZZLE);
    let checker =
        Checker::new(Expect::Unique).duplicates(true).against(scratch.path().join("train.txt"));
    let (path, mut seen) = (scratch.path().join("test.txt"), Vec::new());
    let totals = checker.check_file(&path, |it| seen.push((it.record(), it.passed()))).unwrap();
    assert_eq!(seen, [(1, false), (2, false), (3, true), (4, false)]);
    assert_eq!((totals.records(), totals.with_code(Code::Duplicate)), (4, 2));
    assert_eq!(checker.summarise([sudoku_check::Input::path(&path)], 0).unwrap().totals(), &totals);
    assert!(checker.check_reader("empty", std::io::empty(), drop).is_err());
}

#[test]
fn disguised_copies_have_one_canonical_form() {
    let turned = grid(&PUZZLE.chars().rev().collect::<String>());
    assert_eq!(turned.canonical().unwrap(), grid(PUZZLE).canonical().unwrap());
    assert_ne!(turned.canonical(), grid(AMBIGUOUS).canonical());
}

#[test]
fn answers_that_were_asked_for_and_are_not_there_are_an_error() {
    let checker = Checker::new(Expect::Consistent).answer_column("reply");
    let error = checker.check_reader("a", b"sudoku-format = 1\n".as_slice(), drop).unwrap_err();
    assert!(error.to_string().contains("no column `reply`"), "{error}");
    let table = format!("puzzle,reply\n{PUZZLE},{SOLVED}\n");
    assert_eq!(checker.check_reader("b", table.as_bytes(), drop).unwrap().right_answers(), 1);
}

#[test]
fn a_checker_its_grids_and_its_results_cross_between_threads() {
    let (checker, puzzle) = (Checker::new(Expect::Unique), grid(PUZZLE));
    let work = || -> Result<Report, Error> { Ok(checker.check(&puzzle.with_edits(&[])?)) };
    assert!(std::thread::scope(|scope| scope.spawn(work).join().unwrap()).unwrap().passed());
}
