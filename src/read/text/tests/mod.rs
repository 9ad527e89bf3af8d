//! The text reader as a whole: text in, records out.

mod accidents;
mod answers;
mod endings;
mod layouts;
mod pastes;
mod round_trip;
mod streams;

use crate::io::input::Intake;
use crate::io::pieces::Document;
use crate::model::{BLANK, Entry, OUT_OF_RANGE, Record};
use crate::read::collect::Collected;
use crate::read::{InputError, ReadOptions, formats};

const SOLVED: &str =
    "835416927296857431417293658569134782123678549748529163652781394981345276374962815";
const PUZZLE: &str =
    "8..4.6..7.96.5.4....72.3.5.5....47.2.2.6.8.4.7.85....3.5.7.13....1.4.27.3..9.2..5";
const OTHER: &str =
    ".2.45.7.94.67..1237.9.2..5.2..56.8.1.648.1.378..2.7.643.5.789.2.78.12.459..34.6.8";
const SMALL: &str = "1..4.4..2..3..2.";
const SMALL_SOLVED: &str = "1234341221434321";

#[derive(Default)]
struct Reading {
    records: Vec<Record>,
    /// Descriptions and notes.
    remarks: Vec<String>,
    passed_over: usize,
    error: Option<InputError>,
}

impl Reading {
    /// Each record's grid as the command prints it, or `!` and the cause.
    fn grids(&self) -> Vec<String> {
        let show =
            |record: &Record| record.entry.as_ref().map_or_else(|cause| format!("!{cause}"), shown);
        self.records.iter().map(show).collect()
    }

    fn entry(&self, index: usize) -> &Entry {
        self.records[index].entry.as_ref().unwrap()
    }

    fn mentions(&self, words: &str) -> bool {
        self.remarks.iter().any(|remark| remark.contains(words))
    }
}

fn shown(entry: &Entry) -> String {
    entry.not_read().map_or_else(|| line_of(&entry.puzzle.givens), |why| format!("!?{why}"))
}

fn line_of(values: &[u8]) -> String {
    let symbol = |&value: &u8| match value {
        BLANK => '.',
        OUT_OF_RANGE => '?',
        digit => char::from_digit(digit.into(), 36).unwrap().to_ascii_uppercase(),
    };
    values.iter().map(symbol).collect()
}

fn read(text: impl AsRef<[u8]>) -> Reading {
    read_with(text, &ReadOptions::default())
}

fn read_with(text: impl AsRef<[u8]>, options: &ReadOptions) -> Reading {
    let mut all = Collected::default();
    let error = open(text.as_ref(), options).and_then(|document| all.add(document, true)).err();
    Reading { records: all.records, remarks: all.said, passed_over: all.passed_over, error }
}

fn open<'a>(text: &'a [u8], options: &ReadOptions) -> Result<Document<'a>, InputError> {
    formats::text_document(Intake::of_stream(Box::new(text))?, options)
}

/// Fills a template's `@` marks with a grid's cells, writing blanks as given.
fn fill(template: &str, grid: &str, blank: &str) -> String {
    let mut cells = grid.chars();
    let mut cell = || cells.next().map(|cell| cell.to_string().replace('.', blank)).unwrap();
    template.chars().map(|char| if char == '@' { cell() } else { char.to_string() }).collect()
}

/// Nine rows of one template, in which `№` is the row's number and `§` its letter.
fn rows(row: &str) -> String {
    banded(row, "")
}

/// The same, with `rule` between bands.
fn banded(row: &str, rule: &str) -> String {
    let line = |index: u8| {
        let row = row.replace('№', &(index + 1).to_string());
        let row = row.replace('§', &char::from(b'A' + index).to_string());
        format!("{row}\n{}", if index == 2 || index == 5 { rule } else { "" })
    };
    (0..9).map(line).collect()
}

/// Checks many texts at once, and shows all that were misread. An expected `!cause` is matched
/// by its start.
fn check(cases: impl IntoIterator<Item = (String, Vec<String>)>) {
    let mut faults = String::new();
    for (text, expected) in cases {
        let found = read(&text).grids();
        let matches = |(found, expected): (&String, &String)| {
            found == expected || expected.starts_with('!') && found.starts_with(expected)
        };
        if found.len() != expected.len() || !found.iter().zip(&expected).all(matches) {
            faults += &format!("\n{text}\n  found {found:?}\n wanted {expected:?}\n");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

fn case(text: impl Into<String>, expected: &[&str]) -> (String, Vec<String>) {
    (text.into(), expected.iter().map(|&grid| grid.to_owned()).collect())
}
