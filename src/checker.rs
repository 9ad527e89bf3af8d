//! The library's way into the pipeline.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::model::{Answer, Attempt, BoxShape, Code, Source};
use crate::read::{Input, Tokens};
use crate::run::{Event, Run, Settings, Show, batch, single};
use crate::{Cancel, Error, Expect, Grid, Outcome, Report, Totals, solve};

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
    settings: Settings,
    against: Vec<PathBuf>,
}

impl Checker {
    /// A checker with the command's defaults.
    pub fn new(expect: Expect) -> Self {
        let mut settings = Settings::default();
        settings.claim.expect = expect;
        Self { settings, against: Vec::new() }
    }

    /// The search time for one record, past which it is undecided. The default is 10 seconds.
    pub fn timeout(mut self, timeout: Option<Duration>) -> Self {
        self.settings.limits.timeout = timeout;
        self
    }

    /// A flag with which another thread can stop this checker's searches and runs.
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.settings.limits.cancel = cancel.clone();
        self
    }

    /// Whether an answer may have blanks, so long as it can still be completed.
    pub fn partial(mut self, partial: bool) -> Self {
        self.settings.claim.partial = partial;
        self
    }

    /// Whether findings may cost further searches, as fixes do. They may by default.
    pub fn explain(mut self, explain: bool) -> Self {
        self.settings.explain = explain;
        self
    }

    /// The threads for batches and files; 0, the default, is all cores.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Whether to judge a variant by the rules that it encodes, though parts were not understood.
    pub fn encoded_only(mut self, encoded_only: bool) -> Self {
        self.settings.claim.encoded_only = encoded_only;
        self
    }

    /// The column or JSON field of a file that holds the puzzles.
    pub fn puzzle_column(mut self, name: impl Into<String>) -> Self {
        self.settings.read.puzzle_column = Some(name.into());
        self
    }

    /// The column or JSON field of a file that holds the answers, which may be free text.
    pub fn answer_column(mut self, name: impl Into<String>) -> Self {
        self.settings.read.answer_column = Some(name.into());
        self
    }

    /// Whether a file's arrays hold HRM tokens: digit + 1, with 1 as the blank.
    pub fn hrm_tokens(mut self, tokens: bool) -> Self {
        self.settings.read.tokens = tokens.then_some(Tokens::Hrm);
        self
    }

    /// Whether a file's record fails if it repeats an earlier one, up to symmetry.
    pub fn duplicates(mut self, duplicates: bool) -> Self {
        self.settings.duplicates = duplicates;
        self
    }

    /// Adds a file whose puzzles a file's records must not repeat, up to symmetry.
    pub fn against(mut self, path: impl Into<PathBuf>) -> Self {
        self.against.push(path.into());
        self
    }

    /// Whether only plain copies count as duplicates.
    pub fn exact(mut self, exact: bool) -> Self {
        self.settings.exact = exact;
        self
    }

    /// Checks one grid.
    pub fn check(&self, grid: &Grid) -> Report {
        Report::on(grid.to_record(), &self.settings)
    }

    /// Checks a puzzle, and that an answer solves it. Any right answer passes: there is no key.
    pub fn check_answer(&self, puzzle: &Grid, answer: &Grid) -> Report {
        let mut record = puzzle.to_record();
        if let Ok(entry) = &mut record.entry {
            let values = answer.puzzle().givens.clone();
            let attempt = (entry.puzzle.layout.accept_answer_on(&answer.puzzle().layout))
                .map(|()| Attempt { values, strays: Vec::new(), in_progress: false });
            entry.answer = Some(Answer { source: Source::Memory, file: None, attempt });
        }
        Report::on(record, &self.settings)
    }

    /// Checks the answer in a model's reply: its last `<answer>` block, or else its last grid.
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
        Report::on(single::with_reply(puzzle.to_record(), reply, &self.settings), &self.settings)
    }

    /// Checks the one grid, puzzle link or puzzle file in some text.
    ///
    /// # Errors
    /// If the text holds no record or several. A malformed grid is a report, not an error.
    pub fn check_text(&self, text: &str) -> Result<Report, Error> {
        single::only_report(text, &self.settings).map_err(Error::new)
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
        match BoxShape::usual(CELLS.isqrt()).filter(|shape| shape.size().pow(2) == CELLS) {
            Some(shape) => batch::check_packed(&self.settings, shape, grids.as_flattened(), None),
            None => vec![Outcome::of(Code::Malformed); grids.len()],
        }
    }

    /// Checks a file in any format that the command reads, and shows `each` every report in order.
    ///
    /// # Errors
    /// If the file holds no grid or cannot be read to its end, or the check is cancelled.
    pub fn check_file(
        &self,
        path: impl AsRef<Path>,
        each: impl FnMut(Report) + Send,
    ) -> Result<Totals, Error> {
        let path = path.as_ref();
        self.run(&path.to_string_lossy(), Input::File(path), Show::Reports, each)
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
        self.run(name, Input::Stream(Box::new(reader)), Show::Reports, each)
    }

    /// Only counts a file's verdicts, which is many times faster than reporting on each record.
    ///
    /// # Errors
    /// As for [`check_file`](Self::check_file).
    pub fn summarise_file(&self, path: impl AsRef<Path>) -> Result<Totals, Error> {
        let path = path.as_ref();
        self.run(&path.to_string_lossy(), Input::File(path), Show::Nothing, drop)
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
        solve::count(grid.puzzle(), limit, &self.settings.limits.budget()).ok()
    }

    fn run(
        &self,
        name: &str,
        input: Input<'_>,
        show: Show,
        mut each: impl FnMut(Report) + Send,
    ) -> Result<Totals, Error> {
        let mut failure = None;
        let sink = &mut |event: Event<'_>| {
            match event {
                Event::Report(report) => each(*report),
                Event::Error { file, error } => {
                    failure = Some(Error::new(format!("{file}: {error}")))
                }
                _ => {}
            }
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut run = Run::new(self.settings.clone(), show);
        let exclude =
            |path: &PathBuf| run.exclude(&path.to_string_lossy(), Input::File(path), sink);
        if self.against.iter().try_for_each(exclude).is_continue() {
            let _ = run.check(name, input, false, sink);
        }
        failure.map_or_else(|| Ok(run.totals().clone()), Err)
    }
}
