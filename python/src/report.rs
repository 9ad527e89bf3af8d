//! Reports, which `_report.py` dresses for users.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_check::Cancel;
use sudoku_check::unstable::python;

use crate::waiting::receive;

/// How far the checking may run ahead of the loop that takes its reports.
const REPORTS_AHEAD: usize = 256;

#[pyclass(frozen, module = "sudoku_check._native")]
pub(crate) struct Report {
    report: sudoku_check::Report,
    options: Arc<python::Options>,
}

impl Report {
    pub(crate) fn new(report: sudoku_check::Report, options: &Arc<python::Options>) -> Self {
        Self { report, options: options.clone() }
    }
}

#[pymethods]
impl Report {
    #[getter]
    fn status(&self) -> &'static str {
        self.report.status().as_str()
    }

    #[getter]
    fn answer_is_right(&self) -> bool {
        self.report.outcome().answer_is_right() == Some(true)
    }

    #[getter]
    fn json(&self) -> String {
        self.report.to_json()
    }

    #[getter]
    fn board(&self) -> String {
        python::board(&self.report)
    }

    /// This may search, for two seconds at most.
    #[getter]
    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| python::text(&self.report, &self.options))
    }
}

/// A report, then at last `None` or the error.
type Message = Result<Option<sudoku_check::Report>, String>;

/// The reports on the records of some inputs, made as they are taken.
#[pyclass(module = "sudoku_check._native")]
pub(crate) struct Reports {
    /// The lock is only there because a class must be `Sync`.
    from: Mutex<Receiver<Message>>,
    options: Arc<python::Options>,
    cancel: Cancel,
}

impl Reports {
    pub(crate) fn start(options: &Arc<python::Options>) -> PyResult<Self> {
        let (cancel, (to, from)) = (Cancel::new(), mpsc::sync_channel(REPORTS_AHEAD));
        let (inputs, watched) = (options.clone(), cancel.clone());
        thread::Builder::new().spawn(move || {
            let ending = inputs.each_report(&watched, |report| match to.send(Ok(Some(report))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            let _ = to.send(ending.map(|()| None));
        })?;
        Ok(Self { from: Mutex::new(from), options: options.clone(), cancel })
    }
}

#[pymethods]
impl Reports {
    /// The next report, or `None` once at the end.
    fn take(&mut self, py: Python<'_>) -> PyResult<Option<Report>> {
        let from = self.from.get_mut().unwrap_or_else(PoisonError::into_inner);
        let report = receive(py, from)?.map_err(PyValueError::new_err)?;
        Ok(report.map(|report| Report::new(report, &self.options)))
    }

    fn close(&self) {
        self.cancel.cancel();
    }
}
