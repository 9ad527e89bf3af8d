//! The reference solver confirms each kind of explanation and fix.

use fastrand::Rng;

use super::*;
use crate::check::plain;
use crate::judge::judge;
use crate::model::{Answer, Attempt, BLANK, BoxShape, Cell, Expect, Layout, Puzzle, Source};
use crate::rules::Clues;
use crate::samples::{entry, minimal, punch, solved};
use crate::solve::reference;

const CLASSIC: BoxShape = BoxShape::CLASSIC;
const SIX: BoxShape = BoxShape { rows: 2, columns: 3 };

/// The reference solver is too slow for sparse 9x9 grids, so most rounds are 6x6.
fn shapes(rounds: usize) -> impl Iterator<Item = BoxShape> {
    [CLASSIC; 2].into_iter().chain(std::iter::repeat_n(SIX, rounds))
}

fn count(shape: BoxShape, givens: &[u8]) -> usize {
    reference::solutions(givens, shape.rows, shape.columns, 2).len()
}

fn explained_within(entry: Entry, claim: Claim, limits: &Limits) -> Vec<Finding> {
    let record = Record::new(Source::Memory, Ok(entry));
    explain(&record, &judge(&record, claim, &Limits::default()), claim, limits, true)
}

fn explained(entry: Entry, expect: Expect) -> Vec<Finding> {
    let limits = Limits { is_chosen: true, ..Limits::default() };
    explained_within(entry, Claim { expect, partial: true, ..Claim::default() }, &limits)
}

fn findings(shape: BoxShape, givens: &[u8], expect: Expect) -> Vec<Finding> {
    explained(Entry::new(Puzzle::boxed(shape, givens.to_vec())), expect)
}

fn with_answer(entry: Entry, values: Vec<u8>) -> Entry {
    let attempt = Ok(Attempt { values, strays: Vec::new(), in_progress: false });
    Entry { answer: Some(Answer { source: Source::Memory, file: None, attempt }), ..entry }
}

fn indices(shape: BoxShape, cells: &[Cell]) -> Vec<usize> {
    cells.iter().map(|&cell| Layout::boxed(shape).index(cell)).collect()
}

fn with(grid: &[u8], cell: usize, value: u8) -> Vec<u8> {
    let mut grid = grid.to_vec();
    grid[cell] = value;
    grid
}

fn fixed(shape: BoxShape, grid: &[u8], finding: &Finding) -> Vec<u8> {
    finding.fix().expect("a fix").iter().fold(grid.to_vec(), |grid, edit| {
        with(&grid, Layout::boxed(shape).index(edit.cell), edit.digit.unwrap_or(BLANK))
    })
}

/// Puts a digit that breaks no rule, but is not the solution's, into some blank.
fn mislead(shape: BoxShape, grid: &mut Vec<u8>, solution: &[u8], rng: &mut Rng) -> usize {
    loop {
        let (cell, digit) = (rng.usize(..grid.len()), rng.u8(1..=shape.size() as u8));
        let tried = Puzzle::boxed(shape, with(grid, cell, digit));
        if grid[cell] == BLANK
            && digit != solution[cell]
            && plain::obeys_rules(&tried, &tried.givens)
        {
            *grid = tried.givens;
            return cell;
        }
    }
}

#[test]
fn one_wrong_cell_or_one_swap_in_a_finished_grid_is_undone() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..120 {
        let solution = solved(CLASSIC, rng);
        let (a, b) = (rng.usize(..81), rng.usize(..81));
        let grid = match round % 4 {
            0 => with(&solution, a, solution[b]),
            1 => with(&solution, a, [BLANK, crate::model::OUT_OF_RANGE][b % 2]),
            _ => with(&with(&solution, a, solution[b]), b, solution[a]),
        };
        let findings = findings(CLASSIC, &grid, Expect::Solved);
        assert_eq!(findings.is_empty(), grid == solution);
        for finding in findings {
            let mended = fixed(CLASSIC, &grid, &finding);
            assert!(!mended.contains(&BLANK) && count(CLASSIC, &mended) == 1);
            assert_eq!(finding.fix().unwrap().len(), if round % 4 < 2 { 1 } else { 2 });
        }
    }
}

#[test]
fn no_fix_is_offered_where_none_makes_the_grid_right() {
    for text in ["2234341221434322", "11..............", "1134341221434.21"] {
        assert!(explained(entry(text), Expect::Solved).iter().all(|it| it.fix.is_none()), "{text}");
    }
    assert_eq!(explained(entry("11.............."), Expect::Consistent)[0].fix, None);
    let culprit = explained(entry("1..1........1..."), Expect::Consistent);
    assert_eq!(culprit[0].fix.as_ref().unwrap().words, "clearing r1c1 leaves no rule broken");
}

#[test]
fn a_fix_to_an_answer_keeps_the_givens() {
    let near_another_solution = entry("1234341223414122").puzzle.givens;
    let pair = with_answer(entry("1..4.4..2..3..2."), near_another_solution);
    assert!(explained(pair, Expect::Solved).iter().all(|finding| finding.fix.is_none()));
}

#[test]
fn a_contradiction_has_no_spare_given_and_one_wrong_given_has_a_one_cell_fix() {
    let rng = &mut Rng::with_seed(2);
    for shape in shapes(25) {
        let solution = solved(shape, rng);
        let mut givens = minimal(shape, &solution, rng);
        mislead(shape, &mut givens, &solution, rng);
        let [finding] = &findings(shape, &givens, Expect::Unique)[..] else { panic!() };
        assert_eq!((finding.code, finding.complete), (Code::NoSolution, true));
        assert_eq!(count(shape, &fixed(shape, &givens, finding)), 1);
        assert_eq!(finding.fix().unwrap().len(), 1);
        if shape == SIX {
            let cells = indices(shape, &finding.cells);
            let core =
                cells.iter().fold(vec![BLANK; 36], |it, &cell| with(&it, cell, givens[cell]));
            assert_eq!(count(shape, &core), 0);
            assert!(cells.iter().all(|&cell| count(shape, &with(&core, cell, BLANK)) > 0));
        }
    }
}

#[test]
fn several_wrong_givens_are_mended_by_clearing_few_with_none_spare() {
    let rng = &mut Rng::with_seed(3);
    for round in 0..30 {
        let (solution, wrong) = (solved(SIX, rng), 2 + round % 2);
        let mut givens = minimal(SIX, &solution, rng);
        (0..wrong).for_each(|_| _ = mislead(SIX, &mut givens, &solution, rng));
        let finding = &findings(SIX, &givens, Expect::Solvable)[0];
        let (mended, edits) = (fixed(SIX, &givens, finding), finding.fix().unwrap());
        assert!(count(SIX, &mended) > 0 && (wrong > 2 || edits.len() <= 2));
        for cell in indices(SIX, &edits.iter().map(|edit| edit.cell).collect::<Vec<_>>()) {
            assert_eq!(count(SIX, &with(&mended, cell, givens[cell])), 0);
        }
    }
}

#[test]
fn simple_contradictions_are_put_in_plain_words() {
    let message = |text: &str| explained(entry(text), Expect::Solvable).remove(0).message;
    assert_eq!(
        message(&format!(".12345678{}9........", ".".repeat(63))),
        "no solution: r1c1 has no digit left: its row holds 1-8 and its column 9"
    );
    assert_eq!(
        message(&format!("......234{:.<9}{:.<63}", "1", "...1")),
        "no solution: 1 has no place in row 1: each cell is taken or sees another 1"
    );
}

#[test]
fn only_the_clues_that_clash_are_named() {
    let blank = entry("...........4....");
    let mut clues = Clues::of(&blank.puzzle);
    let cell = Cell::new;
    clues.killer_cage(&[cell(0, 0), cell(0, 1)], Some(3)).unwrap();
    clues.thermometer(&[cell(3, 0), cell(3, 1)]).unwrap();
    clues.killer_cage(&[cell(0, 2), cell(0, 3)], Some(4)).unwrap();
    let puzzle = clues.finish(blank.puzzle.givens.clone());
    let finding = &explained(Entry::new(puzzle), Expect::Solvable)[0];
    assert_eq!(
        finding.message,
        "no solution: the cage at r1c1 and the cage at r1c3 contradict each other"
    );
    assert!(finding.cells.is_empty() && finding.complete && finding.fix.is_none());
}

#[test]
fn two_real_solutions_are_shown_and_the_fix_leaves_one() {
    let rng = &mut Rng::with_seed(4);
    for shape in shapes(25) {
        let solution = solved(shape, rng);
        let givens = punch(&solution, if shape == SIX { rng.usize(..8) } else { 24 }, rng);
        let [finding] = &findings(shape, &givens, Expect::Unique)[..] else { panic!() };
        let Detail::Solutions([one, other]) = &finding.detail else { panic!() };
        let puzzle = Puzzle::boxed(shape, givens.clone());
        for shown in [one, other] {
            assert!(!shown.contains(&BLANK) && count(shape, shown) == 1);
            assert_eq!(plain::changed_givens(&puzzle, shown).next(), None);
        }
        let differing: Vec<_> = (0..one.len()).filter(|&cell| one[cell] != other[cell]).collect();
        assert!(!differing.is_empty() && indices(shape, &finding.cells) == differing);
        let mended = fixed(shape, &givens, finding);
        assert_eq!(count(shape, &mended), 1);
        let mut added = (0..one.len()).filter(|&cell| mended[cell] != givens[cell]);
        assert!(
            added.all(|it| givens[it] == BLANK && count(shape, &with(&mended, it, BLANK)) == 2)
        );
    }
}

#[test]
fn the_fix_for_several_solutions_keeps_the_one_that_came_with_the_puzzle() {
    let solution = solved(SIX, &mut Rng::with_seed(5));
    let empty = vec![BLANK; 36];
    let pair = with_answer(Entry::new(Puzzle::boxed(SIX, empty.clone())), solution.clone());
    let mended = fixed(SIX, &empty, &explained(pair, Expect::Unique)[0]);
    assert_eq!(reference::solutions(&mended, 2, 3, 2), [solution]);
}

#[test]
fn every_given_that_can_go_is_listed_and_the_fix_leaves_a_minimal_puzzle() {
    let rng = &mut Rng::with_seed(6);
    for shape in shapes(15) {
        let solution = solved(shape, rng);
        let (least, extra) = (minimal(shape, &solution, rng), punch(&solution, 12, rng));
        assert_eq!(findings(shape, &least, Expect::Minimal), []);
        let givens: Vec<u8> = least.iter().zip(extra).map(|(&a, b)| a.max(b)).collect();
        let spare = |grid: &[u8]| -> Vec<usize> {
            let can_go = |&cell: &usize| count(shape, &with(grid, cell, BLANK)) == 1;
            (0..grid.len()).filter(|&cell| grid[cell] != BLANK).filter(can_go).collect()
        };
        let [finding] = &findings(shape, &givens, Expect::Minimal)[..] else { panic!() };
        assert_eq!(indices(shape, &finding.cells), spare(&givens));
        let mended = fixed(shape, &givens, finding);
        assert!(count(shape, &mended) == 1 && spare(&mended).is_empty());
    }
}

#[test]
fn exactly_the_players_wrong_digits_are_named() {
    let rng = &mut Rng::with_seed(7);
    for (round, shape) in shapes(20).enumerate() {
        let solution = solved(shape, rng);
        let (givens, right) = (minimal(shape, &solution, rng), punch(&solution, 3, rng));
        let mut progress: Vec<u8> = givens.iter().zip(right).map(|(&a, b)| a.max(b)).collect();
        let mut wrong: Vec<_> =
            (0..=round % 3).map(|_| mislead(shape, &mut progress, &solution, rng)).collect();
        wrong.sort_unstable();
        let pair = with_answer(Entry::new(Puzzle::boxed(shape, givens)), progress.clone());
        let [finding] = &explained(pair, Expect::Unique)[..] else { panic!() };
        assert_eq!((finding.code, finding.side), (Code::WrongDigit, Side::Answer));
        assert_eq!(indices(shape, &finding.cells), wrong);
        assert_eq!(count(shape, &fixed(shape, &progress, finding)), 1);
    }
}

#[test]
fn a_digit_that_matches_the_stored_solution_is_never_blamed() {
    // Either the 3 or the 4 could be cleared, but only the 4 differs from the stored solution.
    let values = |text| entry(text).puzzle.givens;
    let stored_solution = with_answer(entry("1234341221434321"), values("1234341221434321")).answer;
    let draft = Entry { stored_solution, ..entry("12..............") };
    let found = explained(with_answer(draft, values("123........4....")), Expect::Consistent);
    let [finding] = &found[..] else { panic!("{found:?}") };
    assert_eq!((finding.code, &finding.cells[..]), (Code::WrongDigit, &[Cell::new(2, 3)][..]));
}

#[test]
fn an_explanation_that_runs_out_of_time_says_so_and_keeps_the_verdict() {
    let limits = Limits::default();
    limits.cancel.cancel();
    let claim = Claim { expect: Expect::Unique, ..Claim::default() };
    for (text, code) in
        [(".23.....1...4...", Code::NoSolution), ("1...............", Code::ManySolutions)]
    {
        let [finding] = &explained_within(entry(text), claim, &limits)[..] else { panic!() };
        assert_eq!((finding.code, finding.complete, &finding.fix), (code, false, &None));
    }
}

#[test]
fn a_grid_that_passes_with_the_other_box_shape_says_so() {
    let tall = solved(SIX.transposed(), &mut Rng::with_seed(8));
    let hint = |boxes_assumed, givens: &[u8]| {
        let entry = Entry { boxes_assumed, ..Entry::new(Puzzle::boxed(SIX, givens.to_vec())) };
        explained(entry, Expect::Solved).remove(0).hint
    };
    assert_eq!(hint(true, &tall).unwrap(), "it passes if its boxes are 3x2, not 2x3");
    assert_eq!(hint(false, &tall), None);
    assert_eq!(hint(true, &with(&tall, 0, tall[1])), None);
}

#[test]
fn counts_and_lists_read_as_english() {
    assert_eq!(
        [words::count(1, "cell"), words::count(1_002_003, "cell")],
        ["1 cell", "1,002,003 cells"]
    );
    assert_eq!([words::list(1..2), words::list(1..4)], ["1", "1, 2 and 3"]);
    assert_eq!(words::list(1..=13), "1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 3 more");
}
