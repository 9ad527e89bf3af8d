//! Reports, which `_report.py` dresses for users.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread;

use pyo3::prelude::*;
use sudoku_check::{Cancel, Checker, Error, Event, Input, Show};

use crate::errors::raised;
use crate::notebook;
use crate::waiting::receive;

/// How far the checking may run ahead of the loop that takes its reports.
const REPORTS_AHEAD: usize = 256;

#[pyclass(frozen, module = "sudoku_check._native")]
pub(crate) struct Report {
    report: sudoku_check::Report,
    checker: Checker,
}

impl Report {
    pub(crate) fn new(report: sudoku_check::Report, checker: Checker) -> Self {
        Self { report, checker }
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
        notebook::board(&self.report)
    }

    fn export(&self, format: &str) -> PyResult<String> {
        format.parse().and_then(|format| self.report.export(format)).map_err(raised)
    }

    /// This may search, for two seconds at most.
    #[getter]
    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.checker.describe(&self.report))
    }
}

/// A report, then at last `None` or the error.
type Message = Result<Option<sudoku_check::Report>, Error>;

/// The reports on the records of some inputs, made as they are taken.
#[pyclass(module = "sudoku_check._native")]
pub(crate) struct Reports {
    /// The lock is only there because a class must be `Sync`.
    from: Mutex<Receiver<Message>>,
    checker: Checker,
    cancel: Cancel,
}

impl Reports {
    pub(crate) fn start(checker: &Checker, path: PathBuf) -> PyResult<Self> {
        let (cancel, (to, from)) = (Cancel::new(), mpsc::sync_channel(REPORTS_AHEAD));
        let running = checker.clone().cancel(&cancel);
        thread::Builder::new().spawn(move || {
            running.run([Input::path(path)], Show::Reports, |event| {
                let goes_on = match event {
                    Event::Report(report) => to.send(Ok(Some(*report))).is_ok(),
                    Event::Error(error) => {
                        let _ = to.send(Err(error));
                        false
                    }
                    _ => true,
                };
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            let _ = to.send(Ok(None));
        })?;
        Ok(Self { from: Mutex::new(from), checker: checker.clone(), cancel })
    }
}

#[pymethods]
impl Reports {
    /// The next report, or `None` once at the end.
    fn take(&mut self, py: Python<'_>) -> PyResult<Option<Report>> {
        let from = self.from.get_mut().unwrap_or_else(PoisonError::into_inner);
        let report = receive(py, from)?.map_err(raised)?;
        Ok(report.map(|report| Report::new(report, self.checker.clone())))
    }

    fn close(&self) {
        self.cancel.cancel();
    }
}
