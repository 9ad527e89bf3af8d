//! Seeded grids for tests.

use fastrand::Rng;

use crate::model::{BLANK, BoxShape, Entry, Puzzle};
use crate::solve::{self, Limits};

/// A right finished grid: a regular pattern with its digits, rows and columns shuffled.
pub(crate) fn solved(shape: BoxShape, rng: &mut Rng) -> Vec<u8> {
    let size = shape.size();
    let rows = shuffled_in_groups(size, shape.rows, rng);
    let columns = shuffled_in_groups(size, shape.columns, rng);
    let digits = shuffled_in_groups(size, 1, rng);
    let digit = |cell: usize| {
        let (row, column) = (rows[cell / size], columns[cell % size]);
        digits[(row % shape.rows * shape.columns + row / shape.rows + column) % size] as u8 + 1
    };
    (0..size * size).map(digit).collect()
}

fn shuffled_in_groups(count: usize, group: usize, rng: &mut Rng) -> Vec<usize> {
    let mut groups: Vec<Vec<usize>> =
        (0..count).step_by(group).map(|first| (first..first + group).collect()).collect();
    rng.shuffle(&mut groups);
    groups.iter_mut().for_each(|group| rng.shuffle(group));
    groups.concat()
}

/// The grid with all but `givens` of its cells cleared.
pub(crate) fn punch(grid: &[u8], givens: usize, rng: &mut Rng) -> Vec<u8> {
    let mut punched = vec![BLANK; grid.len()];
    for &cell in &shuffled_in_groups(grid.len(), 1, rng)[..givens] {
        punched[cell] = grid[cell];
    }
    punched
}

/// A minimal puzzle whose only solution is this one.
pub(crate) fn minimal(shape: BoxShape, solution: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut puzzle = Puzzle::boxed(shape, solution.to_vec());
    for cell in shuffled_in_groups(solution.len(), 1, rng) {
        puzzle.givens[cell] = BLANK;
        if solve::solutions(&puzzle, 2, &Limits::default().budget()).unwrap().len() > 1 {
            puzzle.givens[cell] = solution[cell];
        }
    }
    puzzle.givens
}

/// A square grid with the usual boxes, from text such as `1..4.4..2..3..2.`.
pub(crate) fn entry(text: &str) -> Entry {
    let size = text.len().isqrt();
    let values = text.bytes().map(|byte| crate::model::Encoding::text(size).value(byte));
    Entry::new(Puzzle::boxed(BoxShape::usual(size).unwrap(), values.collect()))
}
