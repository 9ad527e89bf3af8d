//! The structured formats, read from bytes.

#[cfg(feature = "compressed")]
mod archives;
mod arrays;
mod csv;
#[cfg(feature = "sqlite")]
mod databases;
mod json;
mod layouts;
mod long_lists;
mod opening;
#[cfg(feature = "parquet")]
mod parquet;
mod planted;
mod principle;
mod round_trip;
mod sheets;
mod trees;
#[cfg(feature = "workbook")]
mod workbooks;
mod write;
mod xml;

use super::collect::{Collected, collect};
use super::{ByteSource, ReadOptions};
use crate::model::{Places, Record, Source};

const PUZZLE: &str = "1..4.4..2..3..2.";
const SOLUTION: &str = "1234341221434321";
/// The two as [`seen`] shows a pair.
const PAIR: &str = "1..4.4..2..3..2. 1234341221434321";

/// Text in which `$P` stands for the puzzle and `$S` for its solution.
fn fill(template: &str) -> String {
    template.replace("$P", PUZZLE).replace("$S", SOLUTION)
}

fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Collected {
    collect(ByteSource::Stream(Box::new(bytes.as_ref())), options)
}

fn read(bytes: impl AsRef<[u8]>) -> Collected {
    read_with(bytes, &ReadOptions::default())
}

fn columns(puzzle: Option<&str>, answer: Option<&str>) -> ReadOptions {
    let (puzzle_column, answer_column) = (puzzle.map(str::to_owned), answer.map(str::to_owned));
    ReadOptions { puzzle_column, answer_column, ..ReadOptions::default() }
}

/// Values as one line, with `?` for one that is out of range.
fn line(values: &[u8]) -> String {
    let symbol =
        |&value: &u8| b".123456789ABCDEFGHIJKLMNOP".get(usize::from(value)).unwrap_or(&b'?');
    values.iter().map(symbol).map(|&byte| char::from(byte)).collect()
}

fn values(line: &str) -> Vec<u8> {
    line.chars().map(|char| char.to_digit(36).unwrap_or(0) as u8).collect()
}

fn show(record: &Record) -> String {
    let Ok(entry) = &record.entry else { return "malformed".to_owned() };
    if entry.not_read().is_some() {
        return "not read".to_owned();
    }
    let puzzle = line(&entry.puzzle.givens);
    match entry.answer.as_ref().map(|answer| &answer.attempt) {
        None => puzzle,
        Some(Ok(attempt)) => format!("{puzzle} {}", line(&attempt.values)),
        Some(Err(_)) => "no answer".to_owned(),
    }
}

/// The records of an input that was read to its end.
#[track_caller]
fn seen(all: &Collected) -> Vec<String> {
    assert_eq!(all.errors, []);
    all.records.iter().map(show).collect()
}

/// The records of a template for [`fill`].
#[track_caller]
fn records(template: &str) -> Vec<String> {
    seen(&read(fill(template)))
}

#[track_caller]
fn assert_refused(all: &Collected, words: &str) {
    let is_named = matches!(&all.errors[..], [error] if error.to_string().contains(words));
    assert!(
        is_named,
        "expected `{words}`, not {:?} with {} records",
        all.errors,
        all.records.len()
    );
}

#[track_caller]
fn cause(record: &Record) -> &str {
    record.entry.as_ref().expect_err("the record is malformed")
}

/// The line and column of one cell, counted from 1.
fn position(source: &Source, cell: usize) -> (u64, usize) {
    let Source::Text(excerpt) = source else { panic!("{source:?} is not text") };
    let offset = match &excerpt.places {
        Places::Run(start) => start + cell,
        Places::Each(cells) => cells[cell].start as usize,
        Places::Whole(span) => span.start,
    };
    let before = String::from_utf8_lossy(&excerpt.text[..offset]);
    let (breaks, last) = (before.matches('\n').count(), before.rsplit('\n').next().unwrap());
    let skipped = if breaks == 0 { excerpt.skipped } else { 0 };
    (excerpt.line + breaks as u64, skipped + last.chars().count() + 1)
}
