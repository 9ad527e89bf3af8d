//! The quick way through the commonest argument: a square of lists of small integers.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString};

const MOST_ROWS: usize = 25;

/// A grid's numbers, row by row.
pub(crate) struct Square {
    side: usize,
    numbers: [u8; MOST_ROWS * MOST_ROWS],
}

impl Square {
    pub(crate) fn new() -> Self {
        Self { side: 0, numbers: [0; MOST_ROWS * MOST_ROWS] }
    }

    /// Takes in a grid of the commonest kind. On `false` it has to be read with more care.
    pub(crate) fn read(&mut self, grid: &Bound<'_, PyAny>) -> bool {
        let Ok(rows) = grid.cast_exact::<PyList>() else { return false };
        self.side = rows.len();
        (1..=MOST_ROWS).contains(&self.side) && self.read_rows(rows).is_some()
    }

    fn read_rows(&mut self, rows: &Bound<'_, PyList>) -> Option<()> {
        let side = self.side;
        let small = SmallInts::get(rows.py());
        for (index, numbers) in self.numbers.chunks_exact_mut(side).take(side).enumerate() {
            let row = rows.get_item(index).ok()?;
            let row = row.cast_exact::<PyList>().ok().filter(|row| row.len() == side)?;
            for (index, number) in numbers.iter_mut().enumerate() {
                *number = small.value(address_of(row, index)).or_else(|| character(row, index))?;
            }
        }
        Some(())
    }

    pub(crate) fn numbers(&self) -> &[u8] {
        &self.numbers[..self.side * self.side]
    }

    pub(crate) fn with_rows<T>(&self, take: impl FnOnce(&[&[u8]]) -> T) -> T {
        let mut rows = [&[][..]; MOST_ROWS];
        rows.iter_mut().zip(self.numbers().chunks(self.side)).for_each(|(slot, row)| *slot = row);
        take(&rows[..self.side])
    }
}

/// Where an item lies. Taking a reference to it would cost three more calls for each cell.
#[expect(unsafe_code)]
fn address_of(row: &Bound<'_, PyList>, index: usize) -> usize {
    // SAFETY: `row` is a live list and the GIL is held. The call checks the index, and the pointer
    // that it lends is never followed.
    unsafe { pyo3::ffi::PyList_GetItem(row.as_ptr(), index.cast_signed()) }.addr()
}

/// A cell as LeetCode writes it: `"5"` or `"."`.
#[cold]
fn character(row: &Bound<'_, PyList>, index: usize) -> Option<u8> {
    let cell = row.get_item(index).ok()?;
    match cell.cast_exact::<PyString>().ok()?.to_str().ok()?.as_bytes() {
        [b'.'] => Some(0),
        [digit @ b'0'..=b'9'] => Some(digit - b'0'),
        _ => None,
    }
}

/// CPython keeps one object for each small integer, side by side in an array, so an address tells
/// the value without a call. The guess is confirmed by identity; elsewhere it only misses.
struct SmallInts([Py<PyInt>; MOST_ROWS + 1]);

impl SmallInts {
    const OBJECT_SIZE: usize = 4 * size_of::<usize>();

    fn get(py: Python<'_>) -> &'static Self {
        static HELD: PyOnceLock<SmallInts> = PyOnceLock::new();
        HELD.get_or_init(py, || Self(std::array::from_fn(|it| PyInt::new(py, it).unbind())))
    }

    fn value(&self, address: usize) -> Option<u8> {
        let guess = address.wrapping_sub(self.0[0].as_ptr().addr()) / Self::OBJECT_SIZE;
        (self.0.get(guess)?.as_ptr().addr() == address).then_some(guess as u8)
    }
}
