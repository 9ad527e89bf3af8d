//! Checking a dropped file: its totals so far, and its first failures.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;

use super::Host;
use super::fault::located_findings;
use super::rewrite::plain_text;
use super::sheet::{Sheet, alike};
use crate::model::{Expect, Record, Side, Source};
use crate::read::Input;
use crate::report::{Palette, Report, json, tally};
use crate::run::{Event, Run, Settings, Show, Totals};

const MOST_FAILURES: usize = 1000;
const TIME_BETWEEN_REPLIES: Duration = Duration::from_millis(100);

/// The totals so far, and whatever else is new since the last reply.
#[derive(Default, Serialize)]
struct Progress {
    complete: bool,
    records: u64,
    failures: u64,
    /// As the command prints them.
    totals: String,
    /// The first record, and each failure.
    samples: Vec<Sample>,
    notes: Vec<String>,
    error: Option<String>,
}

#[derive(Serialize)]
struct Sample {
    passed: bool,
    /// As `--format short` prints them.
    findings: String,
    /// The record alone, if some sheet reads as the same.
    sheet: Option<Sheet>,
}

pub(super) fn check(name: &str, settings: Settings, host: Host<'_>) {
    let Host { clock, file, reply } = host;
    let expect = settings.claim.expect;
    let mut run = Run::new(settings, Show::FirstFailures(MOST_FAILURES));
    let (mut news, mut due) = (Progress::default(), Duration::ZERO);
    let _ = run.check(name, Input::Stream(file), false, &mut |event| {
        match event {
            Event::Report(report) => news.samples.push(Sample::of(&report)),
            Event::Description { text, .. } => news.note(format!("Read as {text}")),
            Event::Note { text, .. } => news.note(format!("Note: {text}")),
            Event::Error { file, error } => news.error = Some(format!("error: {file}: {error}")),
            Event::Progress { totals, .. } if clock() >= due => {
                reply(&std::mem::take(&mut news).with(expect, totals));
                due = clock() + TIME_BETWEEN_REPLIES;
            }
            _ => {}
        }
        ControlFlow::Continue(())
    });
    reply(&Progress { complete: true, ..news }.with(expect, run.totals()));
}

impl Progress {
    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn with(self, expect: Expect, totals: &Totals) -> String {
        let (records, failures) = (totals.records(), totals.not_passed());
        let totals = match records {
            0 => String::new(),
            _ => tally::totals(expect, totals, Palette::Plain),
        };
        json::text(&Self { records, failures, totals, ..self })
    }
}

impl Sample {
    fn of(report: &Report) -> Self {
        let findings = located_findings(report);
        Self { passed: report.passed(), findings, sheet: alone(report.as_read()) }
    }
}

/// A record's own lines, or else its plain digits: out of its file, it may read as another.
fn alone(record: &Record) -> Option<Sheet> {
    let as_written = match &record.source {
        Source::Text(excerpt) => Some(Sheet::of(String::from_utf8_lossy(&excerpt.text).into())),
        _ => None,
    };
    let Ok(entry) = &record.entry else {
        return as_written.filter(|it| it.read().is_ok_and(|it| it.record.entry.is_err()));
    };
    let is_same = |sheet: &Sheet| sheet.entry().is_some_and(|read| alike(&read, entry));
    as_written.filter(is_same).or_else(|| {
        let answer = entry.grid_on(Side::Answer).map(|it| entry.puzzle.layout.spell(it.0));
        Some(Sheet { text: plain_text(entry)?, givens: None, answer }).filter(is_same)
    })
}
