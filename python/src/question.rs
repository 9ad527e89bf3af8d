//! A puzzle that models' replies are scored against, and the chats that both may come in.

use std::sync::OnceLock;

use pyo3::prelude::*;
use sudoku_check::{Cancel, Checker, unstable};

use crate::convert;
use crate::report::Report;
use crate::waiting::interruptibly;

#[pyclass(frozen, module = "sudoku_check._native")]
pub(crate) struct Question {
    question: unstable::Question,
    checker: Checker,
    refusal: OnceLock<Option<String>>,
}

impl Question {
    pub(crate) fn new(question: unstable::Question, checker: Checker) -> Self {
        Self { question, checker, refusal: OnceLock::new() }
    }
}

#[pymethods]
impl Question {
    /// Why no reply to it can be judged.
    #[getter]
    fn refusal(&self) -> Option<&str> {
        self.refusal.get_or_init(|| self.checker.refusal(&self.question)).as_deref()
    }

    fn reward(&self, reply: &Bound<'_, PyAny>, is_partial: bool) -> PyResult<f64> {
        let (py, reply) = (reply.py(), convert::given(reply)?);
        Ok(py.detach(|| self.checker.reward(&self.question, &reply, is_partial)))
    }

    fn report(&self, reply: &Bound<'_, PyAny>) -> PyResult<Report> {
        let (py, reply, cancel) = (reply.py(), convert::given(reply)?, Cancel::new());
        let checker = self.checker.clone().cancel(&cancel);
        let report =
            interruptibly(py, &cancel, || checker.report_on_reply(&self.question, &reply))?;
        Ok(Report::new(report, checker))
    }
}

/// All that is said in a chat that is given as JSON, or `None` if it is no chat.
#[pyfunction]
pub(crate) fn chat_prompt(json: &str) -> Option<String> {
    unstable::chat_prompt(json)
}

/// The model's last words in a chat that is given as JSON, or `None` if it is no chat.
#[pyfunction]
pub(crate) fn chat_reply(json: &str) -> Option<String> {
    unstable::chat_reply(json)
}

/// Whether a column's name is one that only a variant's data would have.
#[pyfunction]
pub(crate) fn names_a_rule(name: &str) -> bool {
    unstable::names_a_rule(name)
}
