//! A run as a person reads it: its first failures, how its inputs were read, and its totals.

use std::fmt;

use super::remarks::Remarks;
use crate::error::Error;
use crate::explain::words;
use crate::model::{Expect, FrontEnd, OptionName, Status};
use crate::read::ErrorKind;
use crate::report::{Palette, Report, Totals, human, safe, summary, tally};
use crate::run::Event;
use crate::settings::Settings;

/// The totals over some inputs, and their first failures. It prints as the command does.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) expect: Expect,
    pub(super) totals: Totals,
    pub(super) failures: Vec<Report>,
    pub(super) text: String,
}

impl Summary {
    /// How many records came to each verdict.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// The reports on the first records that did not pass.
    pub fn failures(&self) -> &[Report] {
        &self.failures
    }

    /// The object that `--format summary` prints.
    pub fn to_json(&self) -> String {
        summary::summary(self.expect, &self.totals)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_end())
    }
}

/// Turns a run's events into the text of `--format human`.
pub(crate) struct Transcript<'a> {
    settings: &'a Settings,
    palette: Palette,
    descriptions: Remarks,
    notes: Remarks,
    /// Kept in case it is the only one.
    first_report: Option<Report>,
    first_skipped: Option<Error>,
    failures_shown: u64,
}

impl<'a> Transcript<'a> {
    pub(crate) fn new(settings: &'a Settings, palette: Palette) -> Self {
        let (descriptions, notes) = Default::default();
        Self {
            settings,
            palette,
            descriptions,
            notes,
            first_report: None,
            first_skipped: None,
            failures_shown: 0,
        }
    }

    /// What to print at once for an event. The rest is kept for the closing words.
    pub(crate) fn take(&mut self, event: &Event<'_>) -> Option<String> {
        match event {
            Event::Report(report) => {
                self.first_report.get_or_insert_with(|| Report::clone(report));
                self.failures_shown += u64::from(!report.passed());
                let is_shown = !report.passed() || self.settings.questions.any();
                return is_shown.then(|| human::record(report, self.palette));
            }
            Event::Skipped(why) if self.tells_at_once(why) => return Some(skipped_line(why)),
            Event::Skipped(why) if self.first_skipped.is_none() => {
                self.first_skipped = Some(why.clone());
            }
            Event::Description { input, text, .. } => self.descriptions.add(input, text),
            Event::Note { input, text, .. } => self.notes.add(input, text),
            _ => {}
        }
        None
    }

    /// A folder may have thousands of files that are no Sudoku, so those are only counted.
    pub(crate) fn tells_at_once(&self, skipped: &Error) -> bool {
        self.settings.show_skipped || skipped.kind() != ErrorKind::NoGrid
    }

    /// One line for all the files that were skipped without a word.
    pub(crate) fn skipped(&self, totals: &Totals) -> Option<String> {
        match self.first_skipped.as_ref()? {
            only if totals.skipped() == 1 => Some(skipped_line(only)),
            _ => Some(tally::skipped(totals, self.settings.front_end)? + "\n"),
        }
    }

    /// What the user should know in any format, a line for each thing.
    pub(crate) fn notes(&self, totals: &Totals) -> String {
        let front_end = self.settings.front_end;
        let mut notes = self.notes.lines(|inputs, note| format!("Note: {inputs}: {note}"));
        let has_answers = totals.right_answers() + totals.wrong_answers() > 0;
        if self.settings.claim.partial && !has_answers && totals.with_status(Status::Pass) > 0 {
            notes += &format!(
                "Note: no record has an answer, so {} checked nothing: give {}, or {}\n",
                front_end.option(OptionName::Partial, None),
                front_end.option(OptionName::Answers, None),
                front_end.option(OptionName::Expect, Some("solvable")),
            );
        }
        notes.extend(self.skipped(totals));
        notes + &tally::passed_over(totals, front_end).unwrap_or_default()
    }

    /// How the inputs were read, and then the notes.
    pub(crate) fn reading(&self, totals: &Totals) -> String {
        self.descriptions.lines(|inputs, how| format!("Read {inputs} as {how}"))
            + &self.notes(totals)
    }

    pub(crate) fn closing_words(&self, totals: &Totals) -> String {
        if totals.records() == 0 {
            return self.notes(totals);
        }
        let (mut out, front_end) = (String::new(), self.settings.front_end);
        match &self.first_report {
            Some(only) if totals.accounted_for() == 1 => {
                if only.passed() && !self.settings.questions.any() {
                    out += &human::record(only, self.palette);
                }
                out += &human::ladder(only, &self.settings.limits, self.palette);
                out += &self.reading(totals);
            }
            _ => {
                if let hidden @ 1.. = totals.not_passed() - self.failures_shown {
                    let hidden = words::count(hidden, "more record");
                    let more = front_end.option(OptionName::MaxShown, None);
                    let is_command = front_end == FrontEnd::Command;
                    let all = if is_command { "--format short" } else { "loop over the results" };
                    out += &format!("{hidden} did not pass: use {more}, or {all}.\n\n");
                }
                out += &self.reading(totals);
                out += &tally::totals(self.settings.claim.expect, totals, self.palette, front_end);
                if totals.errors > 0 {
                    let errors = words::count(totals.errors, "error");
                    out += &format!("The check is not complete, because of {errors} above.\n");
                }
            }
        }
        out.trim_end().lines().map(|line| format!("{line}\n")).collect()
    }
}

fn skipped_line(why: &Error) -> String {
    format!("{}\n", safe::line(&format!("Skipped {why}")))
}
