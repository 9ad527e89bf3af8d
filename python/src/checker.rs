//! The checks, under one set of options.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use sudoku_check::unstable::{Asked, FrontEnd, Repeated, fault_bits};
use sudoku_check::{Cancel, Input, Outcome};

use crate::column::Held;
use crate::errors::raised;
use crate::question::Question;
use crate::report::{Report, Reports};
use crate::waiting::{interruptibly, receive};
use crate::{convert, options};

/// The library's checker, made from keyword arguments.
#[pyclass(frozen, module = "sudoku_check._native")]
pub(crate) struct Checker {
    checker: sudoku_check::Checker,
    /// Whether even a small classic grid may be searched for long.
    may_be_slow: bool,
}

impl Checker {
    /// The checker for one call, with the flag that stops it.
    fn cancellable(&self) -> (sudoku_check::Checker, Cancel) {
        let cancel = Cancel::new();
        (self.checker.clone().cancel(&cancel), cancel)
    }
}

#[pymethods]
impl Checker {
    #[new]
    #[pyo3(signature = (**keywords))]
    fn new(keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let options = keywords.map(options::of).transpose()?.unwrap_or_default();
        Ok(Self {
            checker: options.checker().map_err(raised)?.front_end(FrontEnd::Python),
            may_be_slow: !options.variant.is_empty() || options.count_limit.is_some(),
        })
    }

    /// The report on a grid, and on its answer if `answered`: a missing answer is a fault.
    #[pyo3(signature = (grid, answer, answered, repeats = None))]
    fn report(
        &self,
        grid: &Bound<'_, PyAny>,
        answer: &Bound<'_, PyAny>,
        answered: bool,
        repeats: Option<Repeated>,
    ) -> PyResult<Report> {
        let (py, puzzle) = (grid.py(), convert::given(grid)?);
        let answer = answered.then(|| convert::given(answer)).transpose()?;
        let (checker, cancel) = self.cancellable();
        let work = || match repeats {
            Some(repeats) => checker.check_repeated(&puzzle, answer.as_ref(), repeats),
            None => checker.check_value(&puzzle, answer.as_ref()),
        };
        // Every search on a small classic grid is over in a moment, so it needs no ear for Ctrl-C.
        let is_quick = !self.may_be_slow && puzzle.plain_size().is_some_and(|size| size <= 9);
        let report = match is_quick {
            true => py.detach(work),
            false => interruptibly(py, &cancel, work)?,
        };
        Ok(Report::new(report, checker))
    }

    /// Each row's fault bits, as unsigned 32-bit integers, and the sizes that only lengths show.
    fn fault_bits<'py>(
        &self,
        grids: &Bound<'py, PyAny>,
        answers: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Bound<'py, PyBytes>, Vec<u8>)> {
        let (py, grids, answers) =
            (grids.py(), Held::of(grids)?, answers.map(Held::of).transpose()?);
        let (grids, answers) = (grids.view(), answers.as_ref().map(Held::view));
        if answers.is_some_and(|answers| answers.rows() != grids.rows()) {
            return Err(PyValueError::new_err("there must be one answer for each grid"));
        }
        let (checker, cancel) = self.cancellable();
        let outcomes = interruptibly(py, &cancel, || checker.check_column(grids, answers))?;
        let bits = PyBytes::new_with(py, outcomes.len() * size_of::<u32>(), |bytes| {
            py.detach(|| write_fault_bits(&outcomes, bytes));
            Ok(())
        })?;
        Ok((bits, py.detach(|| grids.sizes_by_length())))
    }

    /// Raises if the rows are a model's tokens, and the options do not say so.
    fn refuse_tokens(&self, grids: &Bound<'_, PyAny>) -> PyResult<()> {
        self.checker.refuse_tokens(Held::of(grids)?.view()).map_err(raised)
    }

    /// If an array of this shape holds logits: the cells in a grid, and a note on how they are read.
    fn describe_logits(&self, shape: Vec<u64>) -> Option<(usize, String)> {
        self.checker.describe_logits(&shape)
    }

    /// A byte for each cell of an array of logits, from the array's own bytes.
    fn digits_of_logits(
        &self,
        py: Python<'_>,
        shape: Vec<u64>,
        element: &str,
        raw: PyBuffer<u8>,
    ) -> PyResult<Vec<u8>> {
        let bytes = raw.to_vec(py)?;
        py.detach(|| self.checker.digits_of_logits(&shape, element, &bytes)).map_err(raised)
    }

    fn canonical_forms(&self, grids: &Bound<'_, PyAny>) -> PyResult<Vec<Option<String>>> {
        let (held, (checker, cancel)) = (Held::of(grids)?, self.cancellable());
        let column = held.view();
        interruptibly(grids.py(), &cancel, || checker.canonical_forms(column))
    }

    fn solutions(&self, grids: &Bound<'_, PyAny>) -> PyResult<Vec<Option<String>>> {
        let (held, (checker, cancel)) = (Held::of(grids)?, self.cancellable());
        interruptibly(grids.py(), &cancel, || checker.solutions(held.view()))
    }

    /// The rows that repeat a puzzle, each with where that is.
    fn repeated_rows(
        &self,
        grids: &Bound<'_, PyAny>,
        against: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<(usize, Repeated)>> {
        let (held, against, (checker, cancel)) =
            (Held::of(grids)?, against.map(Held::of).transpose()?, self.cancellable());
        interruptibly(grids.py(), &cancel, || {
            checker.repeated_rows(held.view(), against.as_ref().map(Held::view))
        })?
        .map_err(raised)
    }

    /// The credit of each row's answer, or NaN where none can be judged.
    fn credits(&self, grids: &Bound<'_, PyAny>, answers: &Bound<'_, PyAny>) -> PyResult<Vec<f64>> {
        let (py, grids, answers) = (grids.py(), Held::of(grids)?, Held::of(answers)?);
        if answers.view().rows() != grids.view().rows() {
            return Err(PyValueError::new_err("there must be one answer for each grid"));
        }
        let (checker, cancel) = self.cancellable();
        interruptibly(py, &cancel, || checker.credits(grids.view(), answers.view()))
    }

    /// A puzzle or a prompt, read once for all the replies to it.
    fn question(
        &self,
        puzzle: &Bound<'_, PyAny>,
        prompt: Option<&Bound<'_, PyString>>,
        starts_thinking: bool,
        may_be_key: bool,
    ) -> PyResult<Question> {
        let (py, puzzle) = (puzzle.py(), &convert::given(puzzle)?);
        let prompt = prompt.map(|it| it.to_string_lossy());
        let asked = Asked { puzzle, prompt: prompt.as_deref(), starts_thinking, may_be_key };
        Ok(Question::new(py.detach(|| self.checker.question(&asked)), self.checker.clone()))
    }

    /// Checks a file or folder: the command's text, its summary object, and the first failures.
    fn summarise(
        &self,
        path: PathBuf,
        max_shown: &Bound<'_, PyAny>,
    ) -> PyResult<(String, String, Vec<Report>)> {
        let most = options::number("max_shown", max_shown, "a whole number")?;
        let ((checker, cancel), (to, mut from)) = (self.cancellable(), mpsc::channel());
        // Never joined, since it may be blocked on a pipe when Ctrl-C comes.
        thread::Builder::new()
            .spawn(move || drop(to.send(checker.summarise([Input::path(path)], most))))?;
        let summary = receive(max_shown.py(), &mut from).inspect_err(|_| cancel.cancel())?;
        let summary = summary.map_err(raised)?;
        let failures =
            summary.failures().iter().map(|it| Report::new(it.clone(), self.checker.clone()));
        Ok((summary.to_string(), summary.to_json(), failures.collect()))
    }

    /// Checks a file or folder, for a report on every record.
    fn reports(&self, path: PathBuf) -> PyResult<Reports> {
        Reports::start(&self.checker, path)
    }
}

/// `bytes` starts as zeros, which stand for passes.
fn write_fault_bits(outcomes: &[Outcome], bytes: &mut [u8]) {
    for (bits, outcome) in bytes.as_chunks_mut().0.iter_mut().zip(outcomes) {
        if !outcome.passed() {
            *bits = fault_bits(*outcome).to_ne_bytes();
        }
    }
}
