//! Checking files: their totals so far, and their failures.

use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::time::Duration;

use serde::Serialize;
use sudoku_check::unstable::{
    Advice, CSV_HEADER, FrontEnd, Options, Overview, Sample, rules_named_in, write_csv,
};
use sudoku_check::{Checker, Error, Event, Expect, Input, Report, Show, Totals};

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
struct Progress {
    overview: Overview,
    /// Each file's first record, and the first failures.
    samples: Vec<Sample>,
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
    options: Options,
    checker: &Checker,
    host: Host<'_>,
) -> Result<(), String> {
    let Host { clock, open, reply } = host;
    let checker = checker.clone().explain(false).keep_crops(true);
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
    let mut headings = String::new();
    let input = |(index, name)| Input::reader(name, noting_heading(open(index), &mut headings));
    let inputs: Vec<_> = names.iter().enumerate().map(input).collect();
    let mut news = Progress { rows: CSV_HEADER.to_owned(), ..Progress::default() };
    let (mut reports, mut due) = (0, Duration::ZERO);
    let totals = checker.run(inputs, Show::FirstFailures(MOST_ROWS), |event| {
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
                reply(&to_json(&std::mem::take(&mut news).with(totals, expect)));
                due = clock() + TIME_BETWEEN_REPLIES;
            }
            _ => {}
        }
        ControlFlow::Continue(())
    });
    let mut last = news.with(&totals, expect);
    let named = rules_named_in(&headings, &last.overview.rules);
    last.queries = named.iter().map(|clause| Message::advising(clause, clause.advice())).collect();
    reply(&to_json(&last));
    Ok(())
}

/// The same file, whose start is added to `headings` if it is plain text.
fn noting_heading<'a>(
    mut file: Box<dyn Read + Send + 'a>,
    headings: &mut String,
) -> impl Read + Send + use<'a> {
    let mut start = Vec::new();
    // An error comes again when the rest is read.
    let _ = file.by_ref().take(HEADING).read_to_end(&mut start);
    // Markup and JSON state their rules in ways that the readers know.
    if !start.iter().any(|byte| b"\0<{~%".contains(byte)) {
        let text = String::from_utf8_lossy(&start);
        let is_words = |word: &&str| word.len() < 30 && !word.eq_ignore_ascii_case("x");
        let words = |line: &str| match line.to_lowercase().contains("sudoku") {
            true => line.to_owned(),
            false => line.split([' ', ',', '\t']).filter(is_words).collect::<Vec<_>>().join(" "),
        };
        headings.extend(text.lines().filter(|it| !it.contains("://")).map(|it| words(it) + "\n"));
    }
    Cursor::new(start).chain(file)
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
            let mut sample = Sample::of(report, checker);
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

    fn with(self, totals: &Totals, expect: Expect) -> Self {
        Self { overview: Overview::of(totals, expect), ..self }
    }
}
