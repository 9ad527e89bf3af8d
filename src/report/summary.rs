//! The totals as one JSON object.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Totals;
use super::json::text;
use crate::model::{Expect, Status};
use crate::score::Scores;

#[derive(Serialize)]
struct SummaryObject<'a> {
    expect: &'static str,
    records: u64,
    pass: u64,
    fail: u64,
    malformed: u64,
    undecided: u64,
    errors: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed_over: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ignored: Option<u64>,
    codes: BTreeMap<&'static str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<AnswersObject>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unread: &'a BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    groups: BTreeMap<&'a str, SummaryObject<'a>>,
}

#[derive(Serialize)]
struct AnswersObject {
    right: u64,
    wrong: u64,
    accuracy: f64,
    accuracy_interval: [f64; 2],
    credit: f64,
    credit_interval: [f64; 2],
    /// How many answers may have earned more than was found in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    credit_inexact: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass_at_k: Option<f64>,
}

pub fn summary(expect: Expect, totals: &Totals) -> String {
    text(&object(expect, totals))
}

fn answers(scores: &Scores) -> Option<AnswersObject> {
    // The sums carry rounding in their last bits.
    let rounded = |share: f64| (share * 1e12).round() / 1e12;
    let (accuracy, credit, k) = (scores.accuracy()?, scores.credit()?, scores.most_replies());
    Some(AnswersObject {
        right: scores.right,
        wrong: scores.wrong,
        accuracy: rounded(accuracy.mean),
        accuracy_interval: accuracy.interval.map(rounded),
        credit: rounded(credit.mean),
        credit_interval: credit.interval.map(rounded),
        credit_inexact: Some(scores.inexact).filter(|&count| count > 0),
        k,
        pass_at_k: k.map(|k| rounded(scores.pass_at(k))),
    })
}

fn object(expect: Expect, totals: &Totals) -> SummaryObject<'_> {
    SummaryObject {
        expect: expect.as_str(),
        records: totals.records(),
        pass: totals.with_status(Status::Pass),
        fail: totals.with_status(Status::Fail),
        malformed: totals.with_status(Status::Malformed),
        undecided: totals.with_status(Status::Undecided),
        errors: totals.errors,
        passed_over: Some(totals.passed_over()).filter(|&count| count > 0),
        skipped: Some(totals.skipped()).filter(|&count| count > 0),
        ignored: Some(totals.ignored()).filter(|&count| count > 0),
        finished: Some(totals.finished()).filter(|&count| count > 0),
        codes: totals.faults().map(|(code, count)| (code.as_str(), count)).collect(),
        answers: answers(&totals.scores),
        unread: &totals.unread,
        groups: totals.groups().map(|(name, group)| (name, object(expect, group))).collect(),
    }
}
