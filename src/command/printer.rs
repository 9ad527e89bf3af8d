//! Writing a run's events: results to standard output, errors and progress to standard error.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::{env, fs};

use anstream::{AutoStream, ColorChoice};

use super::args::{Args, Format};
use super::progress::ProgressLine;
use crate::checker::{Checker, Transcript};
use crate::error::Error;
use crate::model::Expect;
use crate::report::{Palette, Totals, csv, github, html, safe, summary};
use crate::run::Event;

pub(super) struct Printer<'a> {
    /// `None` where records are printed in place of a report.
    format: Option<Format>,
    expect: Expect,
    transcript: Transcript<'a>,
    annotations: github::Annotations,
    out: Box<dyn Write + Send>,
    out_is_terminal: bool,
    written: io::Result<()>,
    progress: ProgressLine,
}

impl<'a> Printer<'a> {
    pub(super) fn new(args: &Args, checker: &'a Checker) -> Self {
        let format = args.report();
        let coloured = format == Some(Format::Human)
            && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let palette = if coloured { Palette::Coloured } else { Palette::Plain };
        let mut printer = Self {
            format,
            expect: checker.settings.claim.expect,
            transcript: Transcript::new(&checker.settings, palette),
            annotations: github::Annotations::default(),
            out: if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) },
            out_is_terminal: io::stdout().is_terminal(),
            written: Ok(()),
            progress: ProgressLine::new(),
        };
        match format {
            Some(Format::Csv) => printer.print(csv::HEADER),
            Some(Format::Html) => printer.print(html::HEAD),
            _ => {}
        }
        printer
    }

    /// Breaks once the output is lost.
    pub(super) fn take(&mut self, event: Event<'_>) -> ControlFlow<()> {
        match self.transcript.take(&event) {
            Some(text) if self.format == Some(Format::Human) => self.print(text),
            Some(text) => self.warn(&text),
            None => {}
        }
        match event {
            Event::Text([0x93, b'N', ..] | [b'P', b'A', b'R', b'1', ..])
                if self.out_is_terminal =>
            {
                self.written =
                    Err(io::Error::other("they are binary, so end the line with > FILE"));
            }
            Event::Text(text) => self.print(text),
            Event::Skipped(why) if self.transcript.tells_at_once(&why) => {
                self.add_to_report("skipped", &why, github::skipped)
            }
            Event::Error(error) => {
                self.warn(&format!("{}\n", safe::line(&format!("error: {error}"))));
                self.add_to_report("error", &error, github::error);
            }
            Event::Progress { totals, part } => self.progress.update(totals, part),
            _ => {}
        }
        if self.has_lost_output() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(super) fn has_lost_output(&self) -> bool {
        self.written.is_err()
    }

    /// Prints the totals, and says whether all the output was written.
    pub(super) fn close(mut self, totals: &Totals) -> io::Result<()> {
        self.progress.hide();
        match self.format {
            Some(Format::Human) => self.print(self.transcript.closing_words(totals)),
            Some(Format::Summary) => self.print(summary::summary(self.expect, totals) + "\n"),
            Some(Format::Html) => {
                self.print(html::foot(self.expect, totals, &self.transcript.reading(totals)));
            }
            Some(Format::Github) => self.close_step(totals),
            _ => {}
        }
        if self.format != Some(Format::Human) && self.written.is_ok() {
            self.warn(&self.transcript.notes(totals));
        }
        let written = std::mem::replace(&mut self.written, Ok(())).and_then(|()| self.out.flush());
        if let Some(error) =
            written.as_ref().err().filter(|it| it.kind() != io::ErrorKind::BrokenPipe)
        {
            self.warn(&format!("error: the results could not be written: {error}\n"));
        }
        written
    }

    /// Some reports are read apart from standard error, and so must repeat what went there.
    fn add_to_report(&mut self, kind: &str, error: &Error, annotate: fn(&Error) -> Vec<u8>) {
        match self.format {
            Some(Format::Github) => self.print(annotate(error)),
            Some(Format::Html) => {
                let input = error.input().unwrap_or("sudoku-check");
                self.print(html::remark(kind, input, error.message()));
            }
            _ => {}
        }
    }

    fn close_step(&mut self, totals: &Totals) {
        if let Some(line) = self.transcript.skipped(totals) {
            self.print(github::notice("skipped", line.trim_end()));
        }
        let annotations = std::mem::take(&mut self.annotations);
        self.print(annotations.closing_notice(totals));
        let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|it| !it.is_empty()) else {
            return;
        };
        let text = annotations.step_summary(self.expect, totals, &self.transcript.notes(totals));
        let file = fs::OpenOptions::new().create(true).append(true).open(path);
        if let Err(error) = file.and_then(|mut file| file.write_all(text.as_bytes())) {
            self.warn(&format!("Note: the step summary could not be written: {error}\n"));
        }
    }

    fn print(&mut self, text: impl AsRef<[u8]>) {
        if self.out_is_terminal {
            self.progress.hide();
        }
        if self.format == Some(Format::Github) {
            self.annotations.note(text.as_ref());
        }
        if self.written.is_ok() {
            self.written = self.out.write_all(text.as_ref());
        }
    }

    fn warn(&mut self, text: &str) {
        self.progress.hide();
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
