//! A checked record, and the forms in which it is written: one file for each.

mod board;
pub(crate) mod csv;
mod excerpt;
pub(crate) mod github;
pub(crate) mod html;
pub(crate) mod human;
pub(crate) mod json;
pub(crate) mod locate;
mod passes;
mod replies;
pub(crate) mod safe;
pub(crate) mod short;
mod story;
mod style;
pub(crate) mod summary;
pub(crate) mod tally;
mod totals;

use std::fmt;
use std::sync::Arc;

pub(crate) use board::zones;
pub(crate) use passes::PassWriter;
pub use passes::RowFormat;
pub use style::Palette;
pub(crate) use totals::PassedOver;
pub use totals::Totals;

use crate::explain::explain;
use crate::grid::Grid;
use crate::judge::{Outcome, Verdict};
use crate::model::{
    Cell, Detail, Entry, Expect, Finding, FrontEnd, OptionName, Original, Record, Side, Status,
    Unread,
};
use crate::questions::{self, Replies};
use crate::score;
use crate::settings::Settings;

/// Everything that a check found out about one record.
///
/// It prints as the command's diagnostics do, without colour.
#[derive(Clone, Debug)]
#[must_use = "a report may be a failure"]
pub struct Report {
    file: Option<Arc<str>>,
    number: u64,
    expect: Expect,
    record: Record,
    verdict: Verdict,
    findings: Vec<Finding>,
    /// Whether the findings were allowed further searches.
    in_full: bool,
    encoded_only: bool,
    front_end: FrontEnd,
    replies: Replies,
}

impl Report {
    /// Judges and explains a record that stands alone.
    pub(crate) fn on(record: Record, settings: &Settings) -> Self {
        let verdict = score::judge(&record, settings.claim, &settings.limits);
        Self::new(record, verdict, settings).explained(settings)
    }

    /// A report that has no findings until it is [`explained`](Self::explained).
    pub(crate) fn new(record: Record, verdict: Verdict, settings: &Settings) -> Self {
        Self {
            file: None,
            number: 1,
            expect: settings.claim.expect,
            replies: questions::answer(&record, settings.questions, &settings.limits),
            record,
            verdict,
            findings: Vec::new(),
            in_full: settings.explain,
            encoded_only: settings.claim.encoded_only,
            front_end: settings.front_end,
        }
    }

    pub(crate) fn in_file(self, file: &Arc<str>, number: u64) -> Self {
        Self { file: Some(file.clone()), number, ..self }
    }

    pub(crate) fn explained(mut self, settings: &Settings) -> Self {
        if !self.passed() {
            let Settings { claim, limits, .. } = settings;
            self.findings = explain(&self.record, &self.verdict, *claim, limits, self.in_full);
            self.findings.iter_mut().for_each(|finding| finding.word_advice(settings.front_end));
        }
        self
    }

    /// The same record, now known to repeat another.
    pub(crate) fn repeating(mut self, original: Original, settings: &Settings) -> Self {
        self.verdict.mark_duplicate(original);
        self.explained(settings)
    }

    /// An option as the reader of this report would give it.
    fn option(&self, option: OptionName, value: Option<&str>) -> String {
        self.front_end.option(option, value)
    }

    pub(crate) fn original(&self) -> Option<&Original> {
        self.verdict.original.as_ref()
    }

    pub(crate) fn input(&self) -> Option<&str> {
        self.file.as_deref()
    }

    pub(crate) fn as_read(&self) -> &Record {
        &self.record
    }

    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.record.entry.as_ref().ok()
    }

    /// Pass, fail, malformed or undecided.
    pub fn status(&self) -> Status {
        self.outcome().status()
    }

    /// Whether the claim is proved.
    pub fn passed(&self) -> bool {
        self.outcome().passed()
    }

    /// The status, the kinds of fault, and whether the answer is right.
    pub fn outcome(&self) -> Outcome {
        self.verdict.outcome()
    }

    /// Every fault. There is none exactly when the record passes.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// One of the record's grids, unless it is missing or has a value out of range.
    pub fn grid(&self, side: Side) -> Option<Grid> {
        self.with_values(self.entry()?.grid_on(side)?.0)
    }

    /// The puzzle's solution, if the claim was `unique` or `minimal` and there is exactly one.
    pub fn solution(&self) -> Option<Grid> {
        self.with_values(self.verdict.solution()?)
    }

    /// The share of the blanks that the answer fills as the solution nearest to it does, from 0 to 1.
    ///
    /// It is 0 if the answer changes a given, and `None` if there is no answer to judge.
    pub fn credit(&self) -> Option<f64> {
        self.verdict.credit.map(|credit| credit.share)
    }

    /// Two different solutions, if having several is one of the faults.
    pub fn two_solutions(&self) -> Option<[Grid; 2]> {
        self.findings.iter().find_map(|finding| match &finding.detail {
            Detail::Solutions([one, other]) => {
                Some([self.with_values(one)?, self.with_values(other)?])
            }
            _ => None,
        })
    }

    /// The line on which the record starts, counted from 1, if it came from text.
    pub fn line(&self) -> Option<u64> {
        self.record.source.line()
    }

    /// The page of a PDF on which the puzzle is printed, counted from 1.
    pub fn page(&self) -> Option<u32> {
        self.record.source.printed()?.page
    }

    /// The record's id, name or printed title.
    pub fn label(&self) -> Option<&str> {
        self.record.label.as_deref().or_else(|| self.entry()?.title.as_deref())
    }

    /// The cells of a picture that could not be read for sure, in reading order.
    pub fn unsure(&self) -> Vec<Cell> {
        let Some(entry) = self.entry().filter(|entry| entry.is_unsure()) else { return Vec::new() };
        let is_unsure =
            |cell: &usize| Side::ALL.iter().any(|&it| entry.unsure_on(it).contains(cell));
        let layout = &entry.puzzle.layout;
        layout.cells().filter(is_unsure).map(|cell| layout.position(cell)).collect()
    }

    /// The record's place in its input, counted from 1.
    pub fn record(&self) -> u64 {
        self.number
    }

    /// The keys, marks and sentences of a variant that were not understood.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.entry().into_iter().flat_map(|entry| entry.unread.iter().map(Unread::name))
    }

    /// The object that `--format jsonl` prints for this record.
    pub fn to_json(&self) -> String {
        json::text(&json::record(self))
    }

    fn with_values(&self, values: &[u8]) -> Option<Grid> {
        Grid::of(self.entry()?.puzzle.with_givens(values.to_vec()))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(human::record(self, Palette::Plain).trim_end())
    }
}
