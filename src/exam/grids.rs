//! The list of grids that makes an exam.

use fastrand::Rng;

use super::case::{CaseRows, unlimited};
use super::finished::{self, FlatGrid, pairs, transposed};
use super::total::Arithmetic;
use crate::model::{BLANK, BoxShape, Expect, Puzzle};
use crate::solve;

pub(super) fn all(expect: Expect, rng: &mut Rng) -> Vec<CaseRows> {
    let solved = finished::right(rng);
    let mut grids = Vec::new();
    if expect != Expect::Solved {
        grids.extend(nearly_empty(rng));
    }
    grids.push(solved.clone());
    grids.extend((0..10).map(|_| finished::right(rng)));
    grids.push(finished::right_on_diagonals(rng));
    grids.extend(with_blanks(&solved, rng));
    grids.extend(with_one_wrong_digit(&solved));
    grids.extend(with_one_kind_of_unit_wrong(rng));
    grids.extend(with_right_totals(rng));

    let mut grids: Vec<CaseRows> = grids.iter().map(rows).collect();
    let empty = vec![BLANK; 81];
    for base in [&empty, &solved].into_iter().skip(usize::from(expect == Expect::Solved)) {
        grids.extend(out_of_range(base, &solved));
        grids.extend(misshapen(&rows(base)));
    }
    let relabelled = |label: fn(i32) -> i32| {
        rows(&solved).iter().map(|row| row.iter().copied().map(label).collect()).collect()
    };
    grids.push(relabelled(|digit| digit + 1));
    grids.push(relabelled(|digit| [-1, 2, 3, 4, 5, 6, 7, 8, 11][digit as usize - 1]));
    grids.extend([Vec::new(), vec![Vec::new(); 9]]);
    grids
}

/// A few grids that show whether a validator understands what it is given: right ones, ones that
/// any check at all would find wrong, ones with many blanks and no repeat, and one with no digit.
pub(super) fn probes() -> Vec<CaseRows> {
    let rng = &mut Rng::with_seed(0);
    let mut grids: Vec<FlatGrid> = (0..3).map(|_| finished::right(rng)).collect();
    let solved = grids[0].clone();
    grids.extend([1, 9].map(|digit| vec![digit; 81]));
    grids.push(with(&solved, [(0, solved[1])]));
    let keeping = |step| with(&[BLANK; 81], (0..81).step_by(step).map(|cell| (cell, solved[cell])));
    grids.extend([vec![BLANK; 81], keeping(81), keeping(2), vec![42; 81]]);
    grids.iter().map(rows).collect()
}

fn rows(grid: &FlatGrid) -> CaseRows {
    grid.chunks(9).map(|row| row.iter().copied().map(i32::from).collect()).collect()
}

fn with(base: &[u8], cells: impl IntoIterator<Item = (usize, u8)>) -> FlatGrid {
    let mut grid = base.to_vec();
    cells.into_iter().for_each(|(cell, value)| grid[cell] = value);
    grid
}

/// No digit, one digit, and the same digit in two cells that may or may not share a unit.
fn nearly_empty(rng: &mut Rng) -> Vec<FlatGrid> {
    let empty = [BLANK; 81];
    let box_of = |cell: usize| cell / 27 * 3 + cell % 9 / 3;
    let share_a_unit =
        |&(a, b): &(usize, usize)| a / 9 == b / 9 || a % 9 == b % 9 || box_of(a) == box_of(b);
    let (peers, mut strangers): (Vec<_>, Vec<_>) = pairs(81).partition(share_a_unit);
    rng.shuffle(&mut strangers);
    let between = |boxes| strangers.iter().copied().find(|&(a, b)| (box_of(a), box_of(b)) == boxes);
    let on_diagonals = [(0, 80), (8, 72)];
    let twins = pairs(9).filter_map(between).chain(on_diagonals).chain(peers);

    let mut grids = vec![empty.to_vec()];
    grids.extend((0..9).map(|at| with(&empty, [(at * 10, at as u8 + 1)])));
    grids.extend(twins.map(|(a, b)| {
        let digit = rng.u8(1..=9);
        with(&empty, [(a, digit), (b, digit)])
    }));
    // No repeat and no solution: the last cell of row 1 needs a 9, which its column has.
    grids.push(with(&empty, (0..8).map(|at| (at, at as u8 + 1)).chain([(44, 9)])));
    grids
}

/// One blank in each place, two in each kind of unit, a minimal puzzle, and one given fewer.
fn with_blanks(solved: &FlatGrid, rng: &mut Rng) -> Vec<FlatGrid> {
    let mut grids: Vec<FlatGrid> = (0..81).map(|cell| with(solved, [(cell, BLANK)])).collect();
    grids.extend([3, 27, 10].map(|other| with(solved, [(0, BLANK), (other, BLANK)])));
    let mut cells: Vec<usize> = (0..81).collect();
    rng.shuffle(&mut cells);
    let (mut minimal, mut ambiguous) = (solved.clone(), solved.clone());
    for cell in cells {
        let fewer = Puzzle::boxed(BoxShape::CLASSIC, with(&minimal, [(cell, BLANK)]));
        let is_unique = solve::count(&fewer, 2, &unlimited().budget()) == Ok(1);
        *(if is_unique { &mut minimal } else { &mut ambiguous }) = fewer.givens;
    }
    grids.extend([minimal, ambiguous]);
    grids
}

/// Every cell is wrong once, and every digit stands in for every other.
fn with_one_wrong_digit(solved: &FlatGrid) -> impl Iterator<Item = FlatGrid> {
    (0..81).map(|cell| with(solved, [(cell, (solved[cell] + (cell / 9 % 8) as u8) % 9 + 1)]))
}

fn with_one_kind_of_unit_wrong(rng: &mut Rng) -> Vec<FlatGrid> {
    let mut grids = finished::wrong_rows(rng);
    grids.extend(finished::wrong_rows(rng).iter().map(transposed));
    grids.extend(finished::wrong_boxes(rng));
    // Each row is the one above it, moved along by one.
    grids.push((0..81).map(|cell| (cell / 9 + cell) % 9 + 1).collect());
    grids
}

fn with_right_totals(rng: &mut Rng) -> Vec<FlatGrid> {
    let mut grids = Vec::new();
    for total in [Arithmetic::Sum, Arithmetic::Product, Arithmetic::Xor] {
        grids.push(finished::wrong_rows_that_keep(total, rng));
        grids.push(transposed(&finished::wrong_rows_that_keep(total, rng)));
        grids.push(finished::wrong_boxes_that_keep(total, rng));
    }
    grids.extend(finished::wrong_everywhere_but_in_totals(rng));
    grids.push(vec![5; 81]);
    grids
}

/// Each of three values in place of each digit, spread over every row, column and box.
fn out_of_range(base: &FlatGrid, solved: &FlatGrid) -> Vec<CaseRows> {
    let with_stray = |cell: usize| {
        let mut grid = rows(base);
        grid[cell / 9][cell % 9] = [42, 10, -1][cell / 27];
        grid
    };
    let is_chosen =
        |&cell: &usize| usize::from(solved[cell] - 1) % 3 == cell / 9 % 3 || matches!(cell, 0 | 80);
    (0..81).filter(is_chosen).map(with_stray).collect()
}

/// Nothing repeats among the cells that a validator would look at, so only the shape is wrong.
fn misshapen(base: &CaseRows) -> Vec<CaseRows> {
    let changes: [fn(&mut CaseRows); 8] = [
        |grid| grid.truncate(8),
        |grid| grid[8].truncate(8),
        |grid| grid[0].truncate(8),
        |grid| grid.iter_mut().for_each(|row| row.truncate(8)),
        |grid| grid.push(grid[0].clone()),
        |grid| grid[4].extend_from_within(..1),
        |grid| grid.iter_mut().for_each(|row| row.extend_from_within(..1)),
        |grid| {
            let moved = grid[1].remove(0);
            grid[0].push(moved);
        },
    ];
    let changed = |change: fn(&mut CaseRows)| {
        let mut grid = base.clone();
        change(&mut grid);
        grid
    };
    changes.map(changed).into()
}
