//! The counts over a run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::io::input::{InputError, LeftOut};
use crate::judge::{Outcome, Verdict};
use crate::model::{Code, Credit, Entry, Record, Source, Status};
use crate::rules;
use crate::score::Scores;

/// Unread parts are named by the input, so only the first names in order are kept.
const MOST_UNREAD_NAMES: usize = 200;

/// How many records came to each verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    statuses: [u64; 4],
    codes: [u64; Code::ALL.len()],
    pub(crate) scores: Scores,
    /// The totals for each value of the column that they are split by.
    pub(crate) groups: BTreeMap<String, Totals>,
    /// Inputs that could not be read to the end, and whatever else left the job undone.
    pub(crate) errors: u64,
    /// Records that passed with blanks and were not checked for a solution.
    pub(crate) unproved: u64,
    finished: u64,
    pub(crate) ignored: u64,
    /// Records from pictures and PDFs, and places that were not read.
    pub(crate) printed_or_not_read: u64,
    pub(crate) skipped: Skipped,
    pub(crate) rules: BTreeSet<&'static str>,
    pub(crate) unread: BTreeMap<String, u64>,
    pub(crate) passed_over: Option<PassedOver>,
}

/// The files in folders and zips that gave no record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped {
    pub files: u64,
    /// Those among them that are read only on request.
    pub pictures: u64,
    /// Those that are data in a format that is not read.
    pub formats: u64,
}

impl Skipped {
    pub(crate) fn merge(&mut self, other: Self) {
        self.files += other.files;
        self.pictures += other.pictures;
        self.formats += other.formats;
    }

    pub(crate) fn add(&mut self, why: &InputError) {
        let is_optional = !why.message().advice().is_empty();
        self.files += 1;
        self.pictures += u64::from(why.left_out().is_some_and(LeftOut::is_printed) && is_optional);
        self.formats += u64::from(why.left_out() == Some(LeftOut::Format));
    }
}

/// Lines or rows that are neither part of a record nor of the format itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PassedOver {
    pub count: u64,
    /// Where the first of them stood.
    pub input: Arc<str>,
    pub first: Source,
}

impl Totals {
    /// The number of records.
    pub fn records(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// The number of records that have this status.
    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// The number of records that have this kind of fault, however many times.
    pub fn with_code(&self, code: Code) -> u64 {
        self.codes[code as usize]
    }

    /// The number of answers that are right by the rules.
    pub fn right_answers(&self) -> u64 {
        self.scores.right
    }

    /// The number of answers that are wrong or missing.
    pub fn wrong_answers(&self) -> u64 {
        self.scores.wrong
    }

    /// The mean share of blanks that the answers fill rightly, from 0 to 1, if there are answers.
    pub fn credit(&self) -> Option<f64> {
        self.scores.credit().map(|credit| credit.mean)
    }

    /// Each value of the column that the totals are split by, with the totals of its records.
    pub fn groups(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.groups.iter().map(|(name, totals)| (name.as_str(), totals))
    }

    /// The number of lines or rows that were neither part of a record nor of the format itself,
    /// as a header or a comment is.
    pub fn passed_over(&self) -> u64 {
        self.passed_over.as_ref().map_or(0, |it| it.count)
    }

    /// The number of files in folders and zips that were left out, as they show no Sudoku.
    ///
    /// Hidden, ignored and excluded files are never looked at, and are not counted.
    pub fn skipped(&self) -> u64 {
        self.skipped.files
    }

    /// The number of records that a comment `sudoku-check: ignore` left out.
    pub fn ignored(&self) -> u64 {
        self.ignored
    }

    /// Under `unique` and `minimal`, the number of records that had no blank. A right finished grid
    /// has one solution, so these say nothing of any puzzle.
    pub fn finished(&self) -> u64 {
        self.finished
    }

    pub(crate) fn unprinted_grids(&self) -> u64 {
        self.records() - self.printed_or_not_read
    }

    /// The number of errors, such as inputs that could not be read to their end.
    pub fn errors(&self) -> u64 {
        self.errors
    }

    pub(crate) fn malformed(&self) -> u64 {
        self.with_status(Status::Malformed)
    }

    pub(crate) fn not_passed(&self) -> u64 {
        self.records() - self.with_status(Status::Pass)
    }

    /// Whether some record has passed with no answer to check.
    pub(crate) fn has_unanswered_pass(&self) -> bool {
        self.with_status(Status::Pass) > self.scores.right
    }

    /// A number that grows with every input in which there was a record or an error.
    pub(crate) fn accounted_for(&self) -> u64 {
        self.records() + self.errors
    }

    /// Each kind of fault that some record has, with the number of such records.
    pub(crate) fn faults(&self) -> impl Iterator<Item = (Code, u64)> {
        Code::ALL.into_iter().zip(self.codes).filter(|&(_, count)| count > 0)
    }

    /// Counts records whose answers, if they have any, earn full credit or none.
    pub(crate) fn add(&mut self, outcome: Outcome, count: u64) {
        self.add_statuses(outcome, count);
        if let Some(is_right) = outcome.answer_is_right() {
            self.scores.add(
                is_right,
                Credit { share: f64::from(u8::from(is_right)), is_exact: true },
                count,
            );
        }
    }

    pub(crate) fn add_record(&mut self, record: &Record, verdict: &Verdict) {
        self.add_to_own(record, verdict);
        record.group.iter().for_each(|group| {
            self.groups.entry(group.clone()).or_default().add_to_own(record, verdict)
        });
    }

    fn add_to_own(&mut self, record: &Record, verdict: &Verdict) {
        self.add_statuses(verdict.outcome(), 1);
        let is_not_read = record.entry.as_ref().is_ok_and(|it| it.not_read().is_some());
        self.printed_or_not_read += u64::from(record.source.printed().is_some() || is_not_read);
        record.entry.iter().filter(|it| it.not_read().is_none()).for_each(|it| self.add_rules(it));
        match (verdict.outcome().answer_is_right().zip(verdict.credit), record.sample) {
            (score, Some(sample)) => self.scores.add_reply(score, sample),
            (Some((is_right, credit)), None) => self.scores.add(is_right, credit, 1),
            (None, None) => {}
        }
    }

    fn add_statuses(&mut self, outcome: Outcome, count: u64) {
        self.statuses[outcome.status() as usize] += count;
        if !outcome.passed() {
            outcome.codes().for_each(|code| self.codes[code as usize] += count);
        }
        self.unproved += u64::from(outcome.is_unproved()) * count;
        self.finished += u64::from(outcome.is_finished()) * count;
    }

    fn add_rules(&mut self, entry: &Entry) {
        if entry.puzzle.plain_boxes().is_none() {
            self.rules.extend(rules::applied(&entry.puzzle));
        }
        entry.unread.iter().for_each(|part| self.add_unread(part.name().to_owned(), 1));
    }

    pub(crate) fn add_passed_over(&mut self, more: PassedOver) {
        match &mut self.passed_over {
            Some(earlier) => earlier.count += more.count,
            None => self.passed_over = Some(more).filter(|it| it.count > 0),
        }
    }

    fn add_unread(&mut self, name: String, count: u64) {
        *self.unread.entry(name).or_default() += count;
        if self.unread.len() > MOST_UNREAD_NAMES {
            self.unread.pop_last();
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        let add_all = |sums: &mut [u64], more: &[u64]| {
            sums.iter_mut().zip(more).for_each(|(sum, count)| *sum += count);
        };
        add_all(&mut self.statuses, &other.statuses);
        add_all(&mut self.codes, &other.codes);
        self.scores.merge(other.scores);
        other
            .groups
            .into_iter()
            .for_each(|(name, group)| self.groups.entry(name).or_default().merge(group));
        self.unproved += other.unproved;
        self.finished += other.finished;
        self.ignored += other.ignored;
        self.printed_or_not_read += other.printed_or_not_read;
        self.skipped.merge(other.skipped);
        self.rules.extend(other.rules);
        other.passed_over.into_iter().for_each(|more| self.add_passed_over(more));
        other.unread.into_iter().for_each(|(name, count)| self.add_unread(name, count));
    }
}
