//! Annotations for GitHub Actions.

use std::io::Write;

use percent_encoding::percent_decode_str;

use super::locate::{InputPoint, Location};
use super::{Palette, Report, Totals, safe, short, tally};
use crate::error::Error;
use crate::explain::words;
use crate::model::{Expect, FrontEnd, Status};

const LEVELS: [&str; 3] = ["error", "warning", "notice"];
/// GitHub's limit, for each level in one step.
const MOST_SHOWN: u64 = 10;
/// With these, a step's summary stays under GitHub's limit of 1 MiB.
const MOST_LISTED: usize = 500;
const LONGEST_LISTED: usize = 400;

pub fn write(report: &Report, out: &mut Vec<u8>) {
    for finding in &report.findings {
        let level = if finding.code.status() == Status::Undecided { "warning" } else { "error" };
        let mut message = short::labelled(report, short::in_one_line(finding));
        finding.fix.iter().for_each(|fix| message += &format!("; {}", fix.words));
        annotate(level, &Location::of(report, finding), finding.code.as_str(), &message, out);
    }
    if let Some(note) = short::unread_note(report) {
        annotate("notice", &Location::of_record(report), "unread", &note, out);
    }
}

/// An annotation for an input that could not be read, or for a fault of the whole run.
pub fn error(error: &Error) -> Vec<u8> {
    let title = if error.input().is_some() { "unreadable" } else { "sudoku-check" };
    on_input("error", error, title, error.message())
}

/// A notice about the whole run. Nobody reads the log of a job that passed.
pub fn notice(title: &str, message: &str) -> Vec<u8> {
    let mut out = Vec::new();
    annotate(
        "notice",
        &Location { file: None, point: InputPoint::Nowhere },
        title,
        message,
        &mut out,
    );
    out
}

pub fn skipped(why: &Error) -> Vec<u8> {
    on_input("notice", why, "skipped", &format!("not checked: {}", why.message()))
}

fn on_input(level: &str, error: &Error, title: &str, message: &str) -> Vec<u8> {
    let point =
        error.line().map_or(InputPoint::Nowhere, |line| InputPoint::Text { line, column: 1 });
    let mut out = Vec::new();
    annotate(level, &Location { file: error.input(), point }, title, message, &mut out);
    out
}

/// The annotations that a step has printed, of which GitHub shows only the first few.
#[derive(Default)]
pub struct Annotations {
    /// For each of [`LEVELS`].
    counts: [u64; 3],
    /// The first of them, each as a line for a person.
    listed: Vec<String>,
}

impl Annotations {
    /// Takes note of whole lines that this module wrote.
    pub fn note(&mut self, printed: &[u8]) {
        for line in String::from_utf8_lossy(printed).lines() {
            let level = LEVELS.iter().position(|level| line[2..].starts_with(level));
            level.into_iter().for_each(|level| self.counts[level] += 1);
            if self.listed.len() < MOST_LISTED {
                self.listed.extend(in_words(line));
            }
        }
    }

    /// The total, if GitHub leaves some annotations out. It is otherwise empty.
    pub fn closing_notice(&self, totals: &Totals) -> Vec<u8> {
        if self.counts.iter().any(|&count| count > MOST_SHOWN) {
            let message = format!(
                "{} of {} did not pass. GitHub shows only {MOST_SHOWN} annotations of each level, \
                 and there are {} in all: see the log or the job's summary.",
                words::grouped(totals.not_passed()),
                words::count(totals.records(), "record"),
                words::grouped(self.counts.iter().sum()),
            );
            return notice("sudoku-check", &message);
        }
        Vec::new()
    }

    /// Markdown for the job's summary. Users' text stands only in indented code, so it stays text.
    pub fn step_summary(&self, expect: Expect, totals: &Totals, notes: &str) -> String {
        let mut text = String::new();
        if totals.records() > 0 {
            text += &tally::totals(expect, totals, Palette::Plain, FrontEnd::Command);
        }
        text += &format!("{notes}\n{}\n", self.listed.join("\n"));
        if let more @ 1.. = self.counts.iter().sum::<u64>() - self.listed.len() as u64 {
            text += &format!("and {} more, which the log lists\n", words::grouped(more));
        }
        let code: String = text.trim().lines().map(|line| format!("    {line}\n")).collect();
        format!("\n### sudoku-check\n\n{code}")
    }
}

/// An annotation as `file:line:column: title: message`.
fn in_words(annotation: &str) -> Option<String> {
    let (properties, message) = annotation.split_once(' ')?.1.split_once("::")?;
    let values: Vec<_> =
        properties.split(',').filter_map(|it| Some(it.split_once('=')?.1)).collect();
    let (title, place) = values.split_last()?;
    let line = format!("{}: {title}: {message}", place.join(":"));
    let line = percent_decode_str(line.trim_start_matches(": ")).decode_utf8_lossy();
    Some(safe::line(&line).chars().take(LONGEST_LISTED).collect())
}

fn annotate(level: &str, location: &Location, title: &str, message: &str, out: &mut Vec<u8>) {
    let property = |file| format!("file={},", data(file).replace(':', "%3A").replace(',', "%2C"));
    let file = location.file.map(property).unwrap_or_default();
    let (place, message) = match &location.point {
        InputPoint::Text { line, column } => (format!("line={line},col={column},"), data(message)),
        InputPoint::Binary(address) => (String::new(), data(&format!("{address}: {message}"))),
        InputPoint::Nowhere => (String::new(), data(message)),
    };
    let _ = writeln!(out, "::{level} {file}{place}title={title}::{message}");
}

fn data(text: &str) -> String {
    safe::line(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
