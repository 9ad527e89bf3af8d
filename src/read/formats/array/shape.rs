//! What an array's shape says of the grids in it.

use super::header::Header;
use super::logits::Logits;
use crate::io::input::{ClassAxis, InputError};
use crate::model::{BoxShape, SIZES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ArrayShape {
    pub count: u64,
    /// A grid with one axis has one row.
    pub rows: usize,
    pub columns: usize,
    /// Each puzzle is followed by its answer, along an axis of 2.
    pub is_paired: bool,
    /// Each cell has a number for every digit, rather than its digit.
    pub logits: Option<Logits>,
}

impl ArrayShape {
    /// `shows_only_4x4` settles whether (16, 16) is one grid or sixteen.
    pub fn of(
        header: &Header,
        stated: Option<usize>,
        shows_only_4x4: bool,
        class_axis: Option<ClassAxis>,
    ) -> Result<Self, InputError> {
        if let Some(logits) = Logits::of(&header.shape, class_axis) {
            let rows = if logits.is_flat { 1 } else { logits.size };
            let (count, columns) = (header.shape[0], logits.area() / rows);
            return match header.is_fortran {
                true => Err(InputError::new(
                    "scores in Fortran order are not read; save `np.ascontiguousarray` of them",
                )),
                false => Ok(Self { count, rows, columns, is_paired: false, logits: Some(logits) }),
            };
        } else if header.element.is_boolean() {
            return Err(InputError::no_grid(
                "this array holds booleans; only arrays of integers and floats are read",
            ));
        }
        let mut axes = header.shape.clone();
        axes.retain(|&axis| axis != 1);
        if header.shape.starts_with(&[1, 2]) && axes.len() > 1 {
            axes.insert(0, 1);
        }
        let is_side = |n: u64| {
            let is_usual = n <= 25 && BoxShape::usual(n as usize).is_some();
            is_usual || stated.is_some_and(|size| size as u64 == n && SIZES.contains(&size))
        };
        let is_area = |n: u64| n.isqrt().pow(2) == n && is_side(n.isqrt());
        // A list of ids may have any length, so one axis must be a common one.
        let is_lone =
            |n: u64| matches!(n, 16 | 36 | 79..=83 | 256 | 625) || stated.is_some() && is_area(n);
        let is_near = |rows: u64, columns: u64| {
            let is_common = |n: u64| matches!(n, 4 | 6 | 9 | 16 | 25);
            rows.abs_diff(columns) <= 1 && (is_common(rows) || is_common(columns))
        };
        let is_square =
            |rows, columns| (rows == columns && (4..=25).contains(&rows)) || is_near(rows, columns);
        let is_4x4 = stated.map_or(shows_only_4x4, |size| size == 4);
        let (count, rows, columns, is_paired) = match axes[..] {
            _ if axes.contains(&0) => return Err(InputError::no_grid("the array is empty")),
            [cells] if is_lone(cells) => (1, 1, cells, false),
            [count, 16] if is_4x4 => (count, 1, 16, false),
            [rows, columns] if is_square(rows, columns) => (1, rows, columns, false),
            [count, cells] if is_area(cells) || matches!(cells, 79..=83) => {
                (count, 1, cells, false)
            }
            [count, rows, columns] if is_square(rows, columns) => (count, rows, columns, false),
            [count, 2, cells] if is_area(cells) => (count, 1, cells, true),
            [count, 2, rows, columns] if is_square(rows, columns) => (count, rows, columns, true),
            _ => {
                return Err(InputError::no_grid(format!(
                    "an array of shape {} holds no grids; they come as (N, 9, 9) or (N, 81)",
                    header.shape_text()
                )));
            }
        };
        Ok(Self { count, rows: rows as usize, columns: columns as usize, is_paired, logits: None })
    }

    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// The numbers in one record.
    pub fn numbers(self) -> usize {
        self.area() * self.logits.map_or(1 + usize::from(self.is_paired), |logits| logits.classes)
    }

    /// Where each number of a record comes, when the first axis varies fastest.
    pub fn fortran_order(self) -> impl Iterator<Item = usize> {
        let grids = 1 + usize::from(self.is_paired);
        (0..self.numbers()).map(move |at| {
            let (grid, row, column) =
                (at / self.area(), at % self.area() / self.columns, at % self.columns);
            grid + grids * (row + self.rows * column)
        })
    }
}
