//! The library's errors as Python's exceptions.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::Error;
use sudoku_check::unstable::{FrontEnd, printable};

pub(crate) fn raised(error: Error) -> PyErr {
    PyValueError::new_err(printable(&error.worded(FrontEnd::Python).to_string()).into_owned())
}
