//! The public way into the pipeline, which the command, Python and the page all take.

mod arrays;
mod column;
mod grids;
mod options;
mod plain_text;
mod questions;
mod remarks;
mod repeats;
mod rewards;
mod summary;
mod value;

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

pub use column::{GridColumn, fault_bits, faults_of};
pub(crate) use options::invalid;
pub use repeats::Repeated;
pub use rewards::{Asked, Question};
pub use summary::Summary;
pub(crate) use summary::Transcript;
pub use value::{GivenCells, GivenValue, plain_text_passes};

use crate::error::Error;
use crate::grid::Grid;
use crate::judge::Outcome;
use crate::model::{Answer, Attempt, Code, Expect, Source};
use crate::report::{Palette, Report, Totals, human};
use crate::run::{self, Event, Input, Show, single};
use crate::settings::Settings;
use crate::solve;

/// Checks grids, text and files against one claim.
///
/// Duplicates are looked for only within one call on a file or a reader, never in a batch.
///
/// ```
/// use sudoku_check::{Checker, Code, Expect, Grid};
///
/// let puzzle: Grid = "1..4.4.........3".parse()?;
/// let checker = Checker::new(Expect::Unique);
/// let report = checker.check(&puzzle);
/// assert_eq!(report.findings()[0].code(), Code::ManySolutions);
///
/// let mended = puzzle.with_edits(report.findings()[0].fix().unwrap())?;
/// assert!(checker.check(&mended).passed());
/// # Ok::<(), sudoku_check::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    pub(crate) settings: Settings,
}

impl Checker {
    /// A checker with the command's defaults.
    pub fn new(expect: Expect) -> Self {
        let mut settings = Settings::default();
        settings.claim.expect = expect;
        Self { settings }
    }

    /// Checks one grid.
    pub fn check(&self, grid: &Grid) -> Report {
        Report::on(self.record_of(grid), &self.settings)
    }

    /// Checks a puzzle, and that an answer solves it. Any right answer passes: there is no key.
    pub fn check_answer(&self, puzzle: &Grid, answer: &Grid) -> Report {
        let mut record = self.record_of(puzzle);
        if let Ok(entry) = &mut record.entry {
            let values = answer.puzzle().givens.clone();
            let attempt = (entry.puzzle.layout.accept_answer_on(&answer.puzzle().layout))
                .map(|()| Attempt { values, strays: Vec::new(), in_progress: false })
                .map_err(Into::into);
            entry.answer = Some(Answer { source: Source::Memory, file: None, attempt });
        }
        Report::on(record, &self.settings)
    }

    /// Checks the answer in a model's reply: the last that it marks as one, or else its last grid.
    ///
    /// ```
    /// use sudoku_check::{Checker, Expect};
    ///
    /// let reply = "Done! <answer>\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n</answer>";
    /// let report = Checker::new(Expect::Solved).score(&"1..4.4..2..3..2.".parse()?, reply);
    /// assert_eq!(report.outcome().answer_is_right(), Some(true));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn score(&self, puzzle: &Grid, reply: &str) -> Report {
        Report::on(
            single::with_reply(self.record_of(puzzle), reply, &self.settings),
            &self.settings,
        )
    }

    /// Checks the one grid, puzzle link or puzzle file in some text.
    ///
    /// # Errors
    /// If the text holds no record or several. A malformed grid is a report, not an error.
    pub fn check_text(&self, text: &str) -> Result<Report, Error> {
        single::only_report(text, &self.settings)
    }

    /// Checks grids where they lie, on the SIMD path and on several threads, without explaining.
    ///
    /// A grid is its cells row by row, with 0 for a blank: `[u8; 81]` for a 9x9. If `CELLS` is not
    /// the area of a Sudoku, every grid is malformed.
    ///
    /// ```
    /// use sudoku_check::{Checker, Expect};
    ///
    /// let outcomes = Checker::new(Expect::Consistent).check_batch(&[[0; 81], [5; 81]]);
    /// assert!(outcomes[0].passed() && !outcomes[1].passed());
    /// ```
    pub fn check_batch<const CELLS: usize>(&self, grids: &[[u8; CELLS]]) -> Vec<Outcome> {
        if CELLS == 0 {
            return vec![Outcome::of(Code::Malformed); grids.len()];
        }
        let settings = Settings { read: self.layout_options(), ..self.settings.for_one_record() };
        let column =
            GridColumn::Array { numbers: grids.as_flattened(), area: CELLS, square: false };
        Self { settings }.check_column(column, None)
    }

    /// Checks a file or folder as the command would, and shows `each` every report in order.
    ///
    /// # Errors
    /// If the file holds no grid or cannot be read to its end, or the check is cancelled.
    pub fn check_file(
        &self,
        path: impl AsRef<Path>,
        each: impl FnMut(Report) + Send,
    ) -> Result<Totals, Error> {
        self.each_report(Input::path(path.as_ref()), each)
    }

    /// Like [`check_file`](Self::check_file) for a stream, which reports call by `name`.
    ///
    /// # Errors
    /// As for a file.
    pub fn check_reader(
        &self,
        name: &str,
        reader: impl Read + Send,
        each: impl FnMut(Report) + Send,
    ) -> Result<Totals, Error> {
        self.each_report(Input::reader(name, reader), each)
    }

    /// Checks inputs into one summary, which explains the first `max_shown` failures. The rest are
    /// only counted, which is many times faster than reporting on each record.
    ///
    /// # Errors
    /// At the first input that holds no grid or cannot be read to its end, or on a cancel.
    pub fn summarise<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>>,
        max_shown: usize,
    ) -> Result<Summary, Error> {
        let mut transcript = Transcript::new(&self.settings, Palette::Plain);
        let (mut text, mut failures) = (String::new(), Vec::new());
        let totals = self.run_to_first_error(inputs, Show::FirstFailures(max_shown), |event| {
            text.extend(transcript.take(&event));
            if let Event::Report(report) = event {
                failures.extend((!report.passed()).then_some(*report));
            }
        })?;
        text += &transcript.closing_words(&totals);
        Ok(Summary { expect: self.settings.claim.expect, totals, failures, text })
    }

    /// Checks inputs and tells `each` of every step, in input order, until it breaks.
    ///
    /// This is the call behind the command. An input that cannot be read is an [`Event::Error`],
    /// and the others are still checked, so look at [`Totals::errors`] before trusting a pass.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudoku_check::{Checker, ErrorKind, Event, Expect, Input, Show};
    ///
    /// let inputs = [Input::path("missing.txt"), Input::reader("a", &b"1234341221434321"[..])];
    /// let totals = Checker::new(Expect::Solved).run(inputs, Show::Nothing, |event| {
    ///     if let Event::Error(error) = event {
    ///         assert_eq!((error.kind(), error.input()), (ErrorKind::NotFound, Some("missing.txt")));
    ///     }
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!((totals.records(), totals.errors()), (1, 1));
    /// ```
    pub fn run<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>>,
        show: Show,
        mut each: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
    ) -> Totals {
        run::run(&self.settings, inputs.into_iter().collect(), show, &mut each)
    }

    /// What the command prints for one grid: its findings, and then whether it is finished and
    /// how many solutions it has, whatever was claimed. That may search, for two seconds at most.
    pub fn describe(&self, report: &Report) -> String {
        let ladder = human::ladder(report, &self.settings.limits, Palette::Plain);
        (human::record(report, Palette::Plain) + &ladder).trim_end().to_owned()
    }

    /// The number of solutions, or `limit` if there are at least that many. `None` if time ran out.
    ///
    /// ```
    /// use sudoku_check::{Checker, Expect, Grid};
    ///
    /// let empty = Grid::from_rows(&[[0; 4]; 4])?;
    /// assert_eq!(Checker::new(Expect::Solvable).count_solutions(&empty, 1000), Some(288));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    pub fn count_solutions(&self, grid: &Grid, limit: u64) -> Option<u64> {
        let Ok(entry) = self.record_of(grid).entry else { return Some(0) };
        solve::count(&entry.puzzle, limit, &self.settings.limits.budget()).ok()
    }

    fn each_report(
        &self,
        input: Input<'_>,
        mut each: impl FnMut(Report) + Send,
    ) -> Result<Totals, Error> {
        self.run_to_first_error([input], Show::Reports, |event| {
            if let Event::Report(report) = event {
                each(*report);
            }
        })
    }

    fn run_to_first_error<'a>(
        &self,
        inputs: impl IntoIterator<Item = Input<'a>>,
        show: Show,
        mut each: impl FnMut(Event<'_>) + Send,
    ) -> Result<Totals, Error> {
        let mut failure = None;
        let totals = self.run(inputs, show, |event| {
            match event {
                Event::Error(error) => failure = Some(error),
                event => each(event),
            }
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        failure.map_or(Ok(totals), Err)
    }
}
