//! The interview question, answered with a plain yes or no.

use crate::model::{BLANK, BoxShape, SIZES};

/// Whether a grid is finished and right: no blank, and no digit twice in a row, column or box.
///
/// An empty or misshapen grid is false, and so is one with a value out of range. Squares from 4x4
/// to 25x25 have their usual boxes: 2 rows by 3 columns for a 6x6.
///
/// ```
/// assert!(sudoku_check::is_solved(&[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]));
/// assert!(!sudoku_check::is_solved(&[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]]));
/// assert!(!sudoku_check::is_solved(&[vec![1, 2, 3], vec![]]));
/// ```
pub fn is_solved<R: AsRef<[u8]>>(rows: &[R]) -> bool {
    is_valid(rows) && rows.iter().all(|row| !row.as_ref().contains(&BLANK))
}

/// Whether no digit is twice in a row, column or box. A 0 is a blank.
///
/// This does not say that the grid can be finished: [`Expect::Solvable`](crate::Expect) does.
/// Shapes and ranges are as for [`is_solved`].
///
/// ```
/// let mut grid = [[0; 9]; 9];
/// grid[0][0] = 5;
/// assert!(sudoku_check::is_valid(&grid));
/// grid[2][2] = 5;
/// assert!(!sudoku_check::is_valid(&grid));
/// ```
pub fn is_valid<R: AsRef<[u8]>>(rows: &[R]) -> bool {
    let size = rows.len();
    let Some(shape) = BoxShape::usual(size) else { return false };
    let mut in_column = [0_u32; *SIZES.end()];
    let mut repeated = 0;
    for band in rows.chunks(shape.rows) {
        let mut in_box = [0_u32; *SIZES.end()];
        for row in band.iter().map(AsRef::as_ref) {
            if row.len() != size || row.iter().any(|&value| usize::from(value) > size) {
                return false;
            }
            let mut in_row = 0;
            let stacks = row.chunks(shape.columns).zip(in_column.chunks_mut(shape.columns));
            for ((values, in_column), in_box) in stacks.zip(&mut in_box) {
                for (&value, in_column) in values.iter().zip(in_column) {
                    // A blank's bit falls off the end.
                    let digit = 1 << value >> 1;
                    repeated |= digit & (in_row | *in_column | *in_box);
                    in_row |= digit;
                    *in_column |= digit;
                    *in_box |= digit;
                }
            }
        }
    }
    repeated == 0
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::check::plain;
    use crate::model::Puzzle;
    use crate::samples::{punch, solved};

    #[test]
    fn both_agree_with_the_plain_checker_at_every_size() {
        let mut rng = Rng::with_seed(1);
        for shape in SIZES.filter_map(BoxShape::usual) {
            let (size, solution) = (shape.size(), solved(shape, &mut rng));
            for round in 0..60 {
                let givens = if round % 3 == 0 { size * size } else { rng.usize(..2 * size) };
                let mut grid = punch(&solution, givens, &mut rng);
                if round > 0 {
                    grid[rng.usize(..size * size)] = rng.u8(..=size as u8);
                }
                let valid = plain::obeys_rules(&Puzzle::boxed(shape, grid.clone()), &grid);
                let rows: Vec<_> = grid.chunks(size).collect();
                assert_eq!(is_valid(&rows), valid);
                assert_eq!(is_solved(&rows), valid && !grid.contains(&BLANK));
            }
        }
    }

    #[test]
    fn two_repeats_do_not_cancel_out() {
        assert!(!is_valid(&[[0, 0, 1, 0], [0; 4], [1, 0, 1, 0], [0; 4]]));
    }

    #[test]
    fn misshapen_grids_and_values_out_of_range_are_false() {
        assert!(!is_valid::<[u8; 9]>(&[]));
        assert!(!is_valid(&[[0; 9]; 8]));
        assert!(!is_valid(&[[0; 10]; 9]));
        assert!(!is_valid(&[[0; 5]; 5]));
        assert!(!is_valid(&[[0; 36]; 36]));
        for value in [10, 32, 42, 255] {
            let mut grid = [[0; 9]; 9];
            grid[8][8] = value;
            assert!(!is_valid(&grid), "{value}");
        }
    }
}
