//! An object for each record.

use std::borrow::Cow;
use std::fmt::Write;

use serde::Serialize;

use super::replies::{self, ReplyFields};
use super::{Report, safe};
use crate::model::{Cell, Detail, Entry, Finding, Layout, Side};
use crate::rules;

#[derive(Serialize)]
pub(crate) struct RecordObject<'a> {
    file: Option<&'a str>,
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer_page: Option<u32>,
    record: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    expect: &'static str,
    size: Option<usize>,
    rows: Option<usize>,
    columns: Option<usize>,
    grid: Option<String>,
    /// Absent without an answer, and `null` for one that is not a grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unsure: Vec<String>,
    #[serde(flatten)]
    variant: Option<VariantObject<'a>>,
    #[serde(flatten)]
    score: Score<'a>,
    #[serde(flatten)]
    replies: Option<ReplyFields<'a>>,
    status: &'static str,
    findings: Vec<FindingObject<'a>>,
}

#[derive(Serialize)]
struct Score<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    correct: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    credit_exact: Option<bool>,
}

#[derive(Serialize)]
struct VariantObject<'a> {
    rules: Vec<&'static str>,
    unread: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    as_read: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules_text: Option<&'a str>,
}

#[derive(Default, Serialize)]
struct FindingObject<'a> {
    code: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Cow<'a, str>>,
    #[serde(rename = "in")]
    side: &'static str,
    /// Where in a PDF this fault is printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<u32>,
    #[serde(flatten)]
    detail: Option<DetailFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspects: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<Vec<EditObject>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum DetailFields<'a> {
    Repeat { unit: String, digit: u8 },
    Rule { rule: &'static str },
    Clues { clues: Vec<ClueObject> },
    Solutions { solutions: [String; 2] },
    Duplicate { of: OriginalObject<'a>, exact: bool },
    OtherPuzzle { of: OtherPuzzleObject<'a> },
}

#[derive(Serialize)]
struct ClueObject {
    rule: &'static str,
    cells: Vec<String>,
}

#[derive(Serialize)]
struct OriginalObject<'a> {
    file: &'a str,
    line: Option<u64>,
    record: u64,
}

#[derive(Serialize)]
struct OtherPuzzleObject<'a> {
    file: Option<&'a str>,
    page: Option<u32>,
    record: u64,
    label: Option<&'a str>,
}

#[derive(Serialize)]
struct EditObject {
    cell: String,
    digit: Option<u8>,
}

pub fn write(report: &Report, out: &mut Vec<u8>) {
    out.extend_from_slice(report.to_json().as_bytes());
    out.push(b'\n');
}

/// JSON in which even the control characters that the format allows are escaped.
pub(crate) fn text(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("plain data always serialises");
    if json.bytes().max() < Some(0x7F) {
        return json;
    }
    json.chars().fold(String::new(), |mut escaped, character| {
        if safe::is_active(character) {
            let _ = write!(escaped, "\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
        escaped
    })
}

pub(crate) fn record(report: &Report) -> RecordObject<'_> {
    let entry = report.entry().filter(|entry| entry.not_read().is_none());
    let layout = entry.map(|entry| &*entry.puzzle.layout);
    let spell = |values: &[u8]| layout.map(|layout| layout.spell(values));
    let grid_on = |side| spell(entry?.grid_on(side)?.0);
    let mut answers = [Side::Answer, Side::StoredSolution].into_iter();
    let is_variant = |entry: &&Entry| {
        entry.puzzle.plain_boxes().is_none()
            || !entry.unread.is_empty()
            || entry.rules_text.is_some()
    };
    RecordObject {
        file: report.file.as_deref(),
        line: report.line(),
        page: report.page(),
        answer_page: entry.and_then(|entry| entry.answer.as_ref()?.source.printed()?.page),
        record: report.number,
        label: report.label(),
        expect: report.expect.as_str(),
        size: layout.map(Layout::size),
        rows: layout.map(Layout::rows),
        columns: layout.map(Layout::columns),
        grid: grid_on(Side::Puzzle),
        answer: answers.find(|&it| entry.is_some_and(|e| e.answer_on(it).is_some())).map(grid_on),
        solution: report.verdict.solution().and_then(spell),
        unsure: names(&report.unsure()),
        score: score(report),
        replies: replies::fields(report),
        variant: entry.filter(is_variant).map(|entry| VariantObject {
            rules: rules::applied(&entry.puzzle),
            unread: report.unread().collect(),
            as_read: report.verdict.as_read.map(|it| it.as_str()),
            rules_text: entry.rules_text.as_deref(),
        }),
        status: report.status().as_str(),
        findings: report.findings.iter().map(|it| finding(it, report)).collect(),
    }
}

fn score(report: &Report) -> Score<'_> {
    let credit = report.verdict.credit;
    Score {
        group: report.record.group.as_deref(),
        reply: report.record.sample.map(|sample| sample.index + 1),
        correct: report.outcome().answer_is_right(),
        credit: credit.map(|credit| credit.share),
        credit_exact: credit.map(|credit| credit.is_exact).filter(|is_exact| !is_exact),
    }
}

fn finding<'a>(finding: &'a Finding, report: &'a Report) -> FindingObject<'a> {
    let side = if finding.side == Side::Puzzle { "puzzle" } else { "answer" };
    let answer = report.entry().and_then(|entry| entry.answer_on(finding.side));
    let page = answer.and_then(|it| it.source.printed()).map_or(report.page(), |it| it.page);
    let bare =
        FindingObject { code: finding.code.as_str(), side, page, ..FindingObject::default() };
    if !report.in_full {
        return bare;
    }
    let edits = finding.fix().map(|edits| {
        edits.iter().map(|it| EditObject { cell: it.cell.to_string(), digit: it.digit }).collect()
    });
    FindingObject {
        message: Some(match &finding.hint {
            Some(hint) => format!("{}; {hint}", finding.message).into(),
            None => finding.message.as_str().into(),
        }),
        detail: detail(&finding.detail, report),
        cells: Some(names(&finding.cells)),
        suspects: finding.suspects().map(names),
        fix: edits,
        complete: (!finding.complete).then_some(false),
        ..bare
    }
}

fn detail<'a>(detail: &'a Detail, report: &'a Report) -> Option<DetailFields<'a>> {
    let layout = &report.entry()?.puzzle.layout;
    Some(match detail {
        Detail::None => return None,
        Detail::Repeat { unit, digit } => {
            DetailFields::Repeat { unit: unit.to_string(), digit: *digit }
        }
        Detail::Rule(rule) => DetailFields::Rule { rule },
        Detail::Clues(clues) => DetailFields::Clues {
            clues: (clues.iter())
                .map(|clue| ClueObject { rule: clue.rule, cells: names(&clue.cells) })
                .collect(),
        },
        Detail::Solutions(pair) => {
            DetailFields::Solutions { solutions: pair.each_ref().map(|it| layout.spell(it)) }
        }
        Detail::Duplicate(it) => DetailFields::Duplicate {
            of: OriginalObject { file: &it.file, line: it.line, record: it.record },
            exact: it.exact,
        },
        Detail::OtherPuzzle(it) => DetailFields::OtherPuzzle {
            of: OtherPuzzleObject {
                file: it.file.as_deref().or(report.file.as_deref()),
                page: it.page,
                record: it.record,
                label: it.label.as_deref(),
            },
        },
    })
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}
