//! Checking files: their totals so far, and their failures.

use std::io::Read;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use sudoku_check::unstable::{
    Advice, CSV_HEADER, Files, FrontEnd, Module, Options, Overview, SampleFailure, rules_named_in,
    write_csv,
};
use sudoku_check::{Checker, Error, Event, Report, Show, Totals};

use crate::message::Message;
use crate::{Host, to_json};

/// How many failures can be shown on the board, and how many can be downloaded.
const MOST_SAMPLES: usize = 1000;
const MOST_ROWS: usize = 100_000;
const TIME_BETWEEN_REPLIES: Duration = Duration::from_millis(100);
/// A rule's name is looked for in this much of each file, where a heading would be.
const HEADING: u64 = 2000;

/// The totals so far, and whatever else is new since the last reply.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Progress {
    overview: Overview,
    /// Each file's first record, and the first failures.
    samples: Vec<SampleFailure>,
    is_photo: bool,
    pairing: Option<Message>,
    /// The failures, as CSV.
    rows: String,
    notes: Vec<Message>,
    /// What was left out or could not be read, each with the name of its file.
    skipped: Vec<(String, Message)>,
    errors: Vec<(String, Message)>,
    /// Rules that a heading names, and that no record has.
    queries: Vec<Message>,
}

pub(super) fn check(
    names: &[String],
    may_pair: bool,
    options: Options,
    checker: &Checker,
    host: Host<'_>,
) -> Result<(), String> {
    let Host { clock, open, reply } = host;
    let Files { inputs, checker, is_photo, pairing } = Files::new(names, open, checker, may_pair);
    let expect = options.claim().map_err(|error| error.to_string())?;
    // A grid that has been taken out of its file has no columns.
    let alone = Options {
        input_format: None,
        puzzle_column: None,
        answer_column: None,
        tokens: None,
        ..options
    };
    let for_one_grid = crate::checker(&alone)?.front_end(FrontEnd::Page);
    let whole = |news: Progress, totals: &Totals| Progress {
        overview: Overview::of(totals, expect),
        is_photo,
        pairing: pairing.as_deref().map(Message::of),
        ..news
    };
    let show = if is_photo { Show::Reports } else { Show::FirstFailures(MOST_ROWS) };
    let mut news = Progress { rows: CSV_HEADER.to_owned(), ..Progress::default() };
    let (mut reports, mut due) = (0, Duration::ZERO);
    let totals = checker.explain(false).run(inputs, show, |event| {
        match event {
            Event::Report(report) => {
                reports += 1;
                news.add(&report, (reports <= MOST_SAMPLES).then_some(&for_one_grid));
            }
            Event::Description { text, advice, .. } => {
                news.note(&format!("it was read as {text}"), advice)
            }
            Event::Note { text, advice, .. } => news.note(text, advice),
            Event::Skipped(why) => news.skipped.push(named(&why)),
            Event::Error(error) => news.errors.push(named(&error)),
            Event::Progress { totals, .. } if clock() >= due || !news.samples.is_empty() => {
                reply(&to_json(&whole(std::mem::take(&mut news), totals)));
                due = clock() + TIME_BETWEEN_REPLIES;
            }
            _ => {}
        }
        // The host will start again, so the rest of a large file need not be read.
        if Module::needed().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut last = whole(news, &totals);
    let headings: String = (0..names.len()).map(|index| heading(open(index))).collect();
    let named = rules_named_in(&headings, &last.overview.rules);
    last.queries = named.iter().map(|clause| Message::advising(clause, clause.advice())).collect();
    reply(&to_json(&last));
    Ok(())
}

/// The words at the start of a file, if it is plain text.
fn heading(file: impl Read) -> String {
    let mut start = Vec::new();
    // The check has reported any error.
    let _ = file.take(HEADING).read_to_end(&mut start);
    // Markup and JSON state their rules in ways that the readers know.
    if start.iter().any(|byte| b"\0<{~%".contains(byte)) {
        return String::new();
    }
    let text = String::from_utf8_lossy(&start);
    let is_words = |word: &&str| word.len() < 30 && !word.eq_ignore_ascii_case("x");
    let words = |line: &str| match line.to_lowercase().contains("sudoku") {
        true => line.to_owned(),
        false => line.split([' ', ',', '\t']).filter(is_words).collect::<Vec<_>>().join(" "),
    };
    text.lines().filter(|it| !it.contains("://")).map(|it| words(it) + "\n").collect()
}

fn named(error: &Error) -> (String, Message) {
    (error.input().unwrap_or_default().to_owned(), Message::of_error(error))
}

impl Progress {
    fn add(&mut self, report: &Report, sample_with: Option<&Checker>) {
        if !report.passed() {
            let mut row = Vec::new();
            write_csv(report, &mut row);
            self.rows += &String::from_utf8_lossy(&row);
        }
        if let Some(checker) = sample_with {
            let mut sample = SampleFailure::of(report, checker);
            sample.findings.iter_mut().for_each(|(_, words)| *words = Message::of(words).text);
            self.samples.push(sample);
        }
    }

    fn note(&mut self, note: &str, advice: &[Advice]) {
        let note = Message::advising(note, advice);
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
