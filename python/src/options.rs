//! The checks, under one set of options.

use std::ffi::OsString;
use std::sync::{Arc, mpsc};
use std::thread;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sudoku_check::unstable::python;
use sudoku_check::{Cancel, Outcome};

use crate::column::Held;
use crate::convert;
use crate::report::{Report, Reports};
use crate::waiting::{interruptibly, receive};

/// The command's arguments, parsed.
#[pyclass(frozen, module = "sudoku_check._native")]
pub(crate) struct Options(Arc<python::Options>);

#[pymethods]
impl Options {
    #[new]
    fn new(arguments: Vec<OsString>) -> PyResult<Self> {
        python::Options::parse(arguments).map(Arc::new).map(Self).map_err(PyValueError::new_err)
    }

    /// The report on a grid, and on its answer if `answered`: a missing answer is a fault.
    fn report(
        &self,
        grid: &Bound<'_, PyAny>,
        answer: &Bound<'_, PyAny>,
        answered: bool,
    ) -> PyResult<Report> {
        let (py, puzzle) = (grid.py(), convert::given(grid)?);
        let answer = answered.then(|| convert::given(answer)).transpose()?;
        let cancel = Cancel::new();
        let settings = self.0.settings(&cancel);
        let work = || python::report(&puzzle, answer.as_ref(), &settings);
        let report = match python::is_quick(&puzzle, &settings) {
            true => py.detach(work),
            false => interruptibly(py, &cancel, work)?,
        };
        Ok(Report::new(report, &self.0))
    }

    /// Each row's fault bits, as unsigned 16-bit integers.
    fn fault_bits<'py>(
        &self,
        grids: &Bound<'py, PyAny>,
        answers: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, grids, answers) =
            (grids.py(), Held::of(grids)?, answers.map(Held::of).transpose()?);
        let (grids, answers) = (grids.view(), answers.as_ref().map(Held::view));
        if answers.is_some_and(|answers| answers.rows() != grids.rows()) {
            return Err(PyValueError::new_err("there must be one answer for each grid"));
        }
        let cancel = Cancel::new();
        let settings = self.0.settings(&cancel);
        let outcomes = interruptibly(py, &cancel, || python::outcomes(grids, answers, &settings))?;
        PyBytes::new_with(py, outcomes.len() * size_of::<u16>(), |bytes| {
            py.detach(|| write_fault_bits(&outcomes, bytes));
            Ok(())
        })
    }

    /// Raises if the rows are a model's tokens, and the options do not say so.
    fn refuse_tokens(&self, grids: &Bound<'_, PyAny>) -> PyResult<()> {
        let doubt = python::token_doubt(Held::of(grids)?.view(), &self.0.settings(&Cancel::new()));
        doubt.map(PyValueError::new_err).map_or(Ok(()), Err)
    }

    fn canonical_forms(&self, grids: &Bound<'_, PyAny>) -> PyResult<Vec<Option<String>>> {
        let (held, cancel) = (Held::of(grids)?, Cancel::new());
        let (column, settings) = (held.view(), self.0.settings(&cancel));
        interruptibly(grids.py(), &cancel, || python::canonical_forms(column, &settings))
    }

    /// Checks the inputs: the command's text, its summary object, and the first failures.
    fn summarise(&self, py: Python<'_>) -> PyResult<(String, String, Vec<Report>)> {
        let (cancel, (to, mut from)) = (Cancel::new(), mpsc::channel());
        let (options, watched) = (self.0.clone(), cancel.clone());
        // Never joined, since it may be blocked on a pipe when Ctrl-C comes.
        thread::Builder::new().spawn(move || drop(to.send(options.summarise(&watched))))?;
        let summary = receive(py, &mut from).inspect_err(|_| cancel.cancel())?;
        let python::Summary { text, json, failures } = summary.map_err(PyValueError::new_err)?;
        Ok((text, json, failures.into_iter().map(|it| Report::new(it, &self.0)).collect()))
    }

    /// Checks the inputs, for a report on every record.
    fn reports(&self) -> PyResult<Reports> {
        Reports::start(&self.0)
    }
}

/// `bytes` starts as zeros, which stand for passes.
fn write_fault_bits(outcomes: &[Outcome], bytes: &mut [u8]) {
    for (bits, outcome) in bytes.as_chunks_mut().0.iter_mut().zip(outcomes) {
        if !outcome.passed() {
            *bits = python::fault_bits(*outcome).to_ne_bytes();
        }
    }
}
