//! `sudoku_check._native`: Python's values in, the crate's verdicts out.

mod checker;
mod column;
mod convert;
mod digits;
mod errors;
mod notebook;
mod options;
mod question;
mod report;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;
    use pyo3::types::PyString;
    use sudoku_check::{Expect, unstable};

    #[pymodule_export]
    use crate::checker::Checker;
    use crate::convert;
    use crate::digits::Square;
    #[pymodule_export]
    use crate::question::{Question, chat_prompt, chat_reply, names_a_rule};
    #[pymodule_export]
    use crate::report::{Report, Reports};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The fault bit of a row that repeats another.
    #[pymodule_export]
    const DUPLICATE: u32 = 1 << sudoku_check::Code::Duplicate as u32;

    /// The fault bit of a row that is no grid.
    #[pymodule_export]
    const MALFORMED: u32 = 1 << sudoku_check::Code::Malformed as u32;

    /// Whether a grid is finished and right: no blank, and no digit twice in a row, column or box.
    ///
    /// The grid is a nested list, a string or an array. Anything that is not a grid is false.
    #[pyfunction]
    fn is_solved(grid: &Bound<'_, PyAny>) -> PyResult<bool> {
        let mut square = Square::new();
        if square.read(grid) {
            return Ok(square.with_rows(|rows| sudoku_check::is_solved(rows)));
        }
        passes(grid, Expect::Solved)
    }

    /// Whether no digit is twice in a row, column or box. Blanks are allowed.
    ///
    /// This does not say that the grid can be finished: `check(grid, expect="solvable")` does.
    #[pyfunction]
    fn is_valid(grid: &Bound<'_, PyAny>) -> PyResult<bool> {
        let mut square = Square::new();
        if square.read(grid) {
            return Ok(square.with_rows(|rows| sudoku_check::is_valid(rows)));
        }
        passes(grid, Expect::Consistent)
    }

    fn passes(grid: &Bound<'_, PyAny>, expect: Expect) -> PyResult<bool> {
        let text = grid.cast_exact::<PyString>().ok().and_then(|text| text.to_str().ok());
        let quickly =
            |text: &str| unstable::plain_text_passes(text.as_bytes(), expect == Expect::Solved);
        match text.and_then(quickly) {
            Some(passes) => Ok(passes),
            None => Ok(sudoku_check::Checker::new(expect).value_passes(&convert::given(grid)?)),
        }
    }

    /// The status and codes that a row's fault bits stand for.
    #[pyfunction]
    fn faults_of(bits: u32) -> (&'static str, Vec<&'static str>) {
        let (status, codes) = unstable::faults_of(bits);
        (status.as_str(), codes.into_iter().map(|code| code.as_str()).collect())
    }

    /// The next step of an exam, given its options and the replies so far, all as JSON.
    #[pyfunction]
    fn exam_step(request: &str) -> PyResult<String> {
        unstable::exam_step(request).map_err(pyo3::exceptions::PyValueError::new_err)
    }

    /// Runs the command, and returns its exit code.
    #[pyfunction]
    fn command(py: Python<'_>, argv: Vec<OsString>) -> u8 {
        let code = py.detach(|| unstable::command(argv));
        // Only a Rust program does this by itself on its way out.
        let _ = io::stdout().flush();
        code
    }
}
