//! Finished grids: right ones, and wrong ones that break just one kind of unit or keep a total.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::case::unlimited;
use super::total::Arithmetic;
use crate::model::{BLANK, BoxShape, Layout, Puzzle, Unit, UnitKind};
use crate::solve;

pub(super) type FlatGrid = Vec<u8>;

pub(super) fn right(rng: &mut Rng) -> FlatGrid {
    // The boxes on a diagonal share no unit, so any digits in them can be completed.
    let mut givens = vec![BLANK; 81];
    for corner in [0, 30, 60] {
        for (at, digit) in shuffled_digits(rng).into_iter().enumerate() {
            givens[corner + at / 3 * 9 + at % 3] = digit;
        }
    }
    first_solution(&Puzzle::boxed(BoxShape::CLASSIC, givens))
}

/// A right grid that has no repeat on either diagonal.
pub(super) fn right_on_diagonals(rng: &mut Rng) -> FlatGrid {
    let mut units = Layout::boxed(BoxShape::CLASSIC).units().to_vec();
    for (number, first, step) in [(1, 0, 10), (2, 8, 8)] {
        let cells = (0..9).map(|along| first + along * step).collect();
        units.push(Unit { kind: UnitKind::Diagonal, number, cells });
    }
    let mut givens = shuffled_digits(rng);
    givens.resize(81, BLANK);
    let layout = Layout::new(9, 9, 9, vec![false; 81], units).into();
    first_solution(&Puzzle { layout, rules: Vec::new(), givens })
}

fn first_solution(puzzle: &Puzzle) -> FlatGrid {
    let solutions = solve::solutions(puzzle, 1, &unlimited().budget());
    solutions.ok().and_then(|mut found| found.pop()).expect("these givens can always be completed")
}

fn shuffled_digits(rng: &mut Rng) -> Vec<u8> {
    let mut digits: Vec<u8> = (1..=9).collect();
    rng.shuffle(&mut digits);
    digits
}

pub(super) fn transposed(grid: &FlatGrid) -> FlatGrid {
    (0..81).map(|cell| grid[cell % 9 * 9 + cell / 9]).collect()
}

pub(super) fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)))
}

/// The grid with two rows exchanged in some of the columns.
fn exchanged(
    grid: &FlatGrid,
    (upper, lower): (usize, usize),
    columns: impl IntoIterator<Item = usize>,
) -> FlatGrid {
    let mut grid = grid.clone();
    columns.into_iter().for_each(|column| grid.swap(upper * 9 + column, lower * 9 + column));
    grid
}

/// Only rows are wrong. With right columns and boxes no row can be wrong alone, so there is a
/// grid for each pair of rows in a band.
pub(super) fn wrong_rows(rng: &mut Rng) -> Vec<FlatGrid> {
    let grid = right(rng);
    let in_one_band = pairs(9).filter(|(upper, lower)| upper / 3 == lower / 3);
    in_one_band.enumerate().map(|(column, rows)| exchanged(&grid, rows, [column])).collect()
}

/// Only boxes are wrong. With right rows and columns, the fewest that can be are four in a
/// rectangle or six in a ring, and there is a grid for each such set.
pub(super) fn wrong_boxes(rng: &mut Rng) -> Vec<FlatGrid> {
    const RECTANGLES_AND_RINGS: usize = 9 + 6;
    let mut by_boxes: BTreeMap<Vec<usize>, (usize, FlatGrid)> = BTreeMap::new();
    while by_boxes.len() < RECTANGLES_AND_RINGS {
        let grid = right(rng);
        for (one, other) in pairs(9) {
            let cycle = cycle(&grid, rng.usize(..9), one as u8 + 1, other as u8 + 1);
            let mut wrong = grid.clone();
            cycle.iter().for_each(|&cell| wrong[cell] = (one + other + 2) as u8 - grid[cell]);
            let boxes: Vec<usize> = (0..9).filter(|&at| !is_right(box_of(&wrong, at))).collect();
            let in_each = |place: fn(usize) -> usize| {
                (0..3).all(|line| {
                    matches!(boxes.iter().filter(|&&at| place(at) == line).count(), 0 | 2)
                })
            };
            let is_smaller = by_boxes.get(&boxes).is_none_or(|(changes, _)| cycle.len() < *changes);
            if !boxes.is_empty() && in_each(|at| at / 3) && in_each(|at| at % 3) && is_smaller {
                by_boxes.insert(boxes, (cycle.len(), wrong));
            }
        }
    }
    let mut found: Vec<_> = by_boxes.into_values().collect();
    found.sort();
    found.into_iter().map(|(_, grid)| grid).collect()
}

/// The cells in which two digits can change places and leave every row and column right.
fn cycle(grid: &FlatGrid, first_row: usize, one: u8, other: u8) -> Vec<usize> {
    let (mut cells, mut row) = (Vec::new(), first_row);
    loop {
        let across = (row * 9..row * 9 + 9).find(|&cell| grid[cell] == one).expect("a right row");
        let down =
            (across % 9..81).step_by(9).find(|&cell| grid[cell] == other).expect("a right column");
        cells.extend([across, down]);
        row = down / 9;
        if row == first_row {
            return cells;
        }
    }
}

fn box_of(grid: &FlatGrid, index: usize) -> impl Iterator<Item = u8> + Clone {
    (0..9).map(move |at| grid[(index / 3 * 3 + at / 3) * 9 + index % 3 * 3 + at % 3])
}

fn is_right(unit: impl Iterator<Item = u8>) -> bool {
    unit.fold(0, |seen, digit| seen | 1 << digit) == 0b11_1111_1110
}

fn search(rng: &mut Rng, derive: impl Fn(&FlatGrid) -> Option<FlatGrid>) -> FlatGrid {
    loop {
        if let Some(found) = derive(&right(rng)) {
            return found;
        }
    }
}

/// Only rows are wrong, and they keep their total.
pub(super) fn wrong_rows_that_keep(total: Arithmetic, rng: &mut Rng) -> FlatGrid {
    search(rng, |grid| {
        let tries = pairs(3).flat_map(|rows| pairs(9).map(move |columns| (rows, columns)));
        tries.into_iter().find_map(|(rows, (left, right))| {
            let wrong = exchanged(grid, rows, [left, right]);
            let row = wrong[rows.0 * 9..][..9].iter().copied();
            (total.is_met_by(row.clone()) && !is_right(row)).then_some(wrong)
        })
    })
}

/// Only boxes are wrong, and they keep their total.
pub(super) fn wrong_boxes_that_keep(total: Arithmetic, rng: &mut Rng) -> FlatGrid {
    search(rng, |grid| {
        let third = |row: usize, stack: usize| grid[row * 9 + stack * 3..][..3].iter().copied();
        let keeps = |&(upper, lower): &(usize, usize)| {
            (0..3).all(|stack| total.of(third(upper, stack)) == total.of(third(lower, stack)))
        };
        let mut wrong = pairs(9).filter(keeps).map(|rows| exchanged(grid, rows, 0..9));
        wrong.find(|wrong| !(0..9).all(|at| is_right(box_of(wrong, at))))
    })
}

/// For each set of totals that wrong digits can meet together, a grid whose every unit does.
pub(super) fn wrong_everywhere_but_in_totals(rng: &mut Rng) -> Vec<FlatGrid> {
    let grid = right(rng);
    let mut by_totals: BTreeMap<Vec<bool>, (usize, [u8; 9])> = BTreeMap::new();
    let mut digits = [1; 9];
    // Goes through every rising list of nine digits.
    while let Some(last) = digits.iter().rposition(|&digit| digit < 9) {
        let next = digits[last] + 1;
        digits[last..].fill(next);
        let met = Arithmetic::ALL.map(|total| total.is_met_by(digits));
        let repeats = digits.windows(2).filter(|pair| pair[0] == pair[1]).count();
        if met.contains(&true) && repeats > 0 {
            let best = by_totals.entry(met.to_vec()).or_insert((repeats, digits));
            *best = (*best).min((repeats, digits));
        }
    }
    let relabelled = |(_, digits): (usize, [u8; 9])| {
        grid.iter().map(|&it| digits[usize::from(it) - 1]).collect()
    };
    by_totals.into_values().map(relabelled).collect()
}
