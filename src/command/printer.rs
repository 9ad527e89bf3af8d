//! Writing a run's events: results to standard output, errors and progress to standard error.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use anstream::{AutoStream, ColorChoice};

use super::args::{Args, Format};
use super::progress::Progress;
use super::remarks::Remarks;
use crate::explain::words;
use crate::model::{Expect, Status};
use crate::report::{Palette, Report, github, human, json, safe, tally};
use crate::run::{Event, Settings, Totals};
use crate::solve::Limits;

pub(super) struct Printer {
    /// `None` where records are printed in place of a report.
    format: Option<Format>,
    expect: Expect,
    partial: bool,
    limits: Limits,
    palette: Palette,
    out: Box<dyn Write + Send>,
    out_is_terminal: bool,
    written: io::Result<()>,
    progress: Progress,
    descriptions: Remarks,
    notes: Remarks,
    /// Kept in case it is the only one.
    first_report: Option<Box<Report>>,
    failures_shown: u64,
}

impl Printer {
    pub(super) fn new(args: &Args, settings: &Settings) -> Self {
        let format = args.keep.is_none().then_some(args.format);
        let coloured = format == Some(Format::Human)
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self {
            format,
            expect: settings.claim.expect,
            partial: settings.claim.partial,
            limits: settings.limits.clone(),
            palette: if coloured { Palette::Coloured } else { Palette::Plain },
            out: if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) },
            out_is_terminal: io::stdout().is_terminal(),
            written: Ok(()),
            progress: Progress::new(),
            descriptions: Remarks::default(),
            notes: Remarks::default(),
            first_report: None,
            failures_shown: 0,
        }
    }

    /// The same report for somewhere other than standard output.
    pub(super) fn writing_to(self, out: Box<dyn Write + Send>) -> Self {
        Self { out, palette: Palette::Plain, out_is_terminal: false, ..self }
    }

    /// Breaks once the output is lost.
    pub(super) fn take(&mut self, event: Event<'_>) -> ControlFlow<()> {
        match event {
            Event::Text(text) => self.print(text),
            Event::Report(report) => {
                if !report.passed() {
                    self.failures_shown += 1;
                    self.print(human::record(&report, self.palette).as_bytes());
                }
                self.first_report.get_or_insert(report);
            }
            Event::Description { file, text } => self.descriptions.add(file, text),
            Event::Note { file, text } => self.notes.add(file, text),
            Event::Skipped { file, why } => self.skipped(file, &why.to_string()),
            Event::Error { file, error } => self.error(file, &error.to_string()),
            Event::Progress { totals, part } => self.progress.update(totals, part),
        }
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Prints the totals, and says whether all the output was written.
    pub(super) fn close(mut self, totals: &Totals) -> io::Result<()> {
        self.progress.hide();
        let mut notes = self.notes.lines(|inputs, note| format!("Note: {inputs}: {note}"));
        let has_answers = totals.right_answers() + totals.wrong_answers() > 0;
        if self.partial && !has_answers && totals.with_status(Status::Pass) > 0 {
            notes += "Note: no record has an answer, so --partial checked nothing: give --answers, \
                      or --expect solvable\n";
        }
        match self.format {
            Some(Format::Human) => self.print(self.closing_words(totals, &notes).as_bytes()),
            Some(Format::Summary) => {
                self.print(format!("{}\n", json::summary(self.expect, totals)).as_bytes());
            }
            _ => {}
        }
        if self.format != Some(Format::Human) && self.written.is_ok() {
            self.warn(&notes);
        }
        let written = std::mem::replace(&mut self.written, Ok(())).and_then(|()| self.out.flush());
        if let Some(error) =
            written.as_ref().err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe)
        {
            self.warn(&format!("error: the results could not be written: {error}\n"));
        }
        written
    }

    fn closing_words(&self, totals: &Totals, notes: &str) -> String {
        if totals.records() == 0 {
            return notes.to_owned();
        }
        let reading =
            self.descriptions.lines(|inputs, how| format!("Read {inputs} as {how}")) + notes;
        let mut out = String::new();
        match &self.first_report {
            Some(only) if totals.accounted_for() == 1 => {
                if only.passed() {
                    out += &human::record(only, self.palette);
                }
                out += &human::ladder(only, &self.limits, self.palette);
                out += &reading;
            }
            _ => {
                if let hidden @ 1.. = totals.not_passed() - self.failures_shown {
                    let hidden = words::count(hidden, "more record");
                    out +=
                        &format!("{hidden} did not pass: use --max-shown, or --format short.\n\n");
                }
                out += &reading;
                out += &tally::totals(self.expect, totals, self.palette);
                if totals.errors > 0 {
                    let inputs = words::count(totals.errors, "input");
                    out += &format!("{inputs} could not be checked to the end: see the errors.\n");
                }
            }
        }
        out.trim_end().lines().map(|line| format!("{line}\n")).collect()
    }

    fn error(&mut self, file: &str, message: &str) {
        self.warn(&format!("{}\n", safe::line(&format!("error: {file}: {message}"))));
        if self.format == Some(Format::Github) {
            self.print(&github::unreadable(file, message));
        }
    }

    fn skipped(&mut self, file: &str, why: &str) {
        self.descriptions.withdraw(file);
        let line = format!("{}\n", safe::line(&format!("Skipped {file}: {why}")));
        if self.format == Some(Format::Human) {
            return self.print(line.as_bytes());
        }
        self.warn(&line);
        if self.format == Some(Format::Github) {
            self.print(&github::skipped(file, why));
        }
    }

    fn print(&mut self, text: &[u8]) {
        if self.out_is_terminal {
            self.progress.hide();
        }
        if self.written.is_ok() {
            self.written = self.out.write_all(text);
        }
    }

    fn warn(&mut self, text: &str) {
        self.progress.hide();
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
