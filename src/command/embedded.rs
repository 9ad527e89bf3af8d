//! The command's options, inputs and wording, as the Python package calls them.

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Sender};

use clap::{CommandFactory, Parser};

use super::args::Args;
use super::check_all;
use super::printer::Printer;
use crate::report::{Report, json, safe};
use crate::run::{Event, Run, Settings, Show, Sink, Totals};
use crate::solve::Cancel;

/// A command line, parsed.
pub struct Options {
    args: Args,
    settings: Settings,
}

/// What the command says of its inputs.
pub struct Summary {
    /// What `--format human` prints.
    pub text: String,
    /// The object that `--format summary` prints.
    pub json: String,
    /// As many as `--max-shown` allows.
    pub failures: Vec<Report>,
}

impl Options {
    /// Takes the arguments that follow the command's name.
    pub fn parse(arguments: Vec<OsString>) -> Result<Self, String> {
        let line = [OsString::from("sudoku-check")].into_iter().chain(arguments);
        let args = Args::try_parse_from(line).and_then(Args::validated).map_err(|error| {
            let text = error.to_string();
            let cause = text.trim_start_matches("error: ").lines().take_while(|it| !it.is_empty());
            in_keywords(&cause.map(str::trim).collect::<Vec<_>>().join(" "))
        })?;
        Ok(Self { settings: args.settings(), args })
    }

    /// The settings for one check, which `cancel` stops.
    pub fn settings(&self, cancel: &Cancel) -> Settings {
        let mut settings = self.settings.clone();
        settings.limits.cancel = cancel.clone();
        settings
    }

    /// Checks the inputs, and stops at the first that cannot be read to its end.
    pub fn summarise(&self, cancel: &Cancel) -> Result<Summary, String> {
        let (out, written) = mpsc::channel();
        let printer = Printer::new(&self.args, &self.settings(cancel));
        let (mut printer, mut failures) = (printer.writing_to(Box::new(Capture(out))), Vec::new());
        let totals = self.run(self.args.show(), cancel, &mut |event| {
            match &event {
                Event::Progress { .. } => return ControlFlow::Continue(()),
                Event::Report(report) if !report.passed() => failures.push(Report::clone(report)),
                _ => {}
            }
            printer.take(event)
        })?;
        printer.close(&totals).map_err(|error| error.to_string())?;
        let text: Vec<u8> = written.try_iter().flatten().collect();
        Ok(Summary {
            text: String::from_utf8_lossy(&text).trim_end().to_owned(),
            json: json::summary(self.settings.claim.expect, &totals),
            failures,
        })
    }

    /// Shows `each` the report on every record of the inputs, until it breaks.
    pub fn each_report(
        &self,
        cancel: &Cancel,
        mut each: impl FnMut(Report) -> ControlFlow<()> + Send,
    ) -> Result<(), String> {
        let sink: Sink = &mut |event| match event {
            Event::Report(report) => each(*report),
            _ => ControlFlow::Continue(()),
        };
        self.run(Show::Reports, cancel, sink).map(drop)
    }

    fn run(&self, show: Show, cancel: &Cancel, sink: Sink) -> Result<Totals, String> {
        let (mut run, mut failure) = (Run::new(self.settings(cancel), show), None);
        let _ = check_all(&self.args, &mut run, &mut |event| match event {
            Event::Error { file, error } => {
                let error = in_keywords(&error.to_string());
                failure = Some(safe::line(&format!("{file}: {error}")).into_owned());
                ControlFlow::Break(())
            }
            event => sink(event),
        });
        failure.map_or_else(|| Ok(run.totals().clone()), Err)
    }
}

/// An error with its flags as Python spells them: `--tokens hrm` is `tokens="hrm"`.
pub(crate) fn in_keywords(message: &str) -> String {
    let mut text = message.to_owned();
    for option in Args::command().get_arguments() {
        let Some(name) = option.get_long() else { continue };
        let keyword = name.replace('-', "_");
        let values = option.get_possible_values();
        for value in values.iter().map(|it| it.get_name()).chain(["none"]) {
            text = text.replace(&format!("--{name} {value}"), &format!("{keyword}=\"{value}\""));
        }
        for placeholder in option.get_value_names().unwrap_or_default() {
            text = text.replace(&format!("'--{name} <{placeholder}>'"), &format!("--{name}"));
        }
        text = text.replace(&format!("--{name}"), &format!("`{keyword}`"));
    }
    text
}

/// Output that outlives the printer which owns its writer.
struct Capture(Sender<Vec<u8>>);

impl Write for Capture {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
