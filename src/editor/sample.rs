//! One record of a file, made ready to be shown and mended by itself.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::rewrite::rows_of_digits;
use super::sheet::{Sheet, alike};
use crate::checker::Checker;
use crate::model::{Answer, Entry, Side, Source, Unread};
use crate::report::{Report, locate, short};
use crate::setters::export::{self, Export};

#[derive(Serialize)]
pub struct SampleFailure {
    /// Names the record in every check of the same files.
    key: String,
    /// This, the place and the picture are the printed solution's, if the first fault is in that.
    file: String,
    /// "line 7", "page 3"
    place: String,
    label: Option<String>,
    status: &'static str,
    /// The code and the message of each.
    pub findings: Vec<(&'static str, String)>,
    /// The record alone, if some sheet reads as the same.
    sheet: Option<Sheet>,
    /// If the sheet's text is part of the file's, the line on which it starts.
    line: Option<u64>,
    /// The grid as it was photographed or scanned: a JPEG, in base64.
    picture: Option<String>,
}

impl SampleFailure {
    /// `checker` is the one that the sheet will be read with.
    pub fn of(report: &Report, checker: &Checker) -> Self {
        let input = report.input().unwrap_or_default();
        let is_in_answer = report.findings().first().is_some_and(|it| it.side == Side::Answer);
        let solution = report.entry().and_then(printed_solution).filter(|_| is_in_answer);
        let source = solution.map_or(&report.as_read().source, |it| &it.source);
        let as_written = as_written(report, checker);
        let findings = report.findings().iter();
        Self {
            key: format!("{}@{input}", report.record()),
            file: solution.and_then(|it| it.file.as_deref()).unwrap_or(input).to_owned(),
            place: locate::in_words(source).unwrap_or_else(|| format!("grid {}", report.record())),
            label: report.label().map(str::to_owned),
            status: report.status().as_str(),
            findings: findings.map(|it| (it.code().as_str(), short::in_one_line(it))).collect(),
            line: as_written.as_ref().and(report.line()),
            sheet: as_written.or_else(|| rewritten(report.entry()?, checker)),
            picture: source.printed().and_then(|it| Some(STANDARD.encode(it.crop.as_ref()?))),
        }
    }
}

/// The answer, if it was published apart from its puzzle, and not written into it by a player.
fn printed_solution(entry: &Entry) -> Option<&Answer> {
    let is_apart = |answer: &&Answer| {
        let is_in_book = answer.source.printed().is_some_and(|place| place.page.is_some());
        let is_progress = answer.attempt.as_ref().is_ok_and(|it| it.in_progress);
        answer.file.is_some() || is_in_book && !is_progress
    };
    entry.answer.as_ref().filter(is_apart)
}

/// The record's own lines, unless they read as something else out of their file.
fn as_written(report: &Report, checker: &Checker) -> Option<Sheet> {
    let Source::Text(excerpt) = &report.as_read().source else { return None };
    let sheet = Sheet::of(String::from_utf8_lossy(&excerpt.text).into());
    let is_same = match (report.entry(), sheet.entry(checker)) {
        (Some(entry), Some(read)) => alike(&read, entry),
        (entry, read) => entry.is_none() && read.is_none(),
    };
    is_same.then_some(sheet)
}

/// The record as rows of digits or, if it has clues, as a puzzle file.
fn rewritten(entry: &Entry, checker: &Checker) -> Option<Sheet> {
    let layout = &entry.puzzle.layout;
    let is_marking = |part: &&Unread| matches!(part, Unread::Marking(_));
    let sheet = |text| Sheet {
        answer: entry.grid_on(Side::Answer).map(|(values, _)| layout.spell(values)),
        unsure: Side::ALL.iter().flat_map(|&side| entry.unsure_on(side)).copied().collect(),
        unmarked: entry.print.iter().flat_map(|it| &it.writer_unknown).copied().collect(),
        markings: entry.unread.iter().filter(is_marking).map(|it| it.name().to_owned()).collect(),
        is_printed_solution: printed_solution(entry).is_some(),
        ..Sheet::of(text)
    };
    let is_same = |sheet: &Sheet| sheet.entry(checker).is_some_and(|read| alike(&read, entry));
    let as_file = || {
        let sure = Entry { print: None, ..entry.clone() };
        export::write(&sure, Export::Toml, true).ok().map(sheet).filter(is_same)
    };
    rows_of_digits(entry).map(sheet).filter(is_same).or_else(as_file)
}
