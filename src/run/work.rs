//! Judging one job, and preparing the part of it that is shown.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::duplicates::Matches;
use super::grids::Grids;
use super::job::Item;
use super::{Settings, Show, Totals};
use crate::judge::sorted::{self, Outcomes};
use crate::judge::{Outcome, judge};
use crate::model::{Record, Source};
use crate::report::Report;

/// What all the threads share.
pub(super) struct Bench<'a> {
    pub file: &'a Arc<str>,
    pub settings: &'a Settings,
    pub show: Show,
    /// How many more failures [`Show::FirstFailures`] has room for.
    pub room: AtomicUsize,
    pub stopped: AtomicBool,
}

#[derive(Default)]
pub(super) struct Done {
    pub totals: Totals,
    pub shown: Vec<Shown>,
}

pub(super) enum Shown {
    Text(Vec<u8>),
    Report(Box<Report>),
    Description(String),
    Note(String),
}

/// One thread's state from job to job.
pub(super) struct Worker<'a> {
    bench: &'a Bench<'a>,
    /// For grids without and with answers, made on first use.
    outcomes: [Option<Box<Outcomes>>; 2],
    bins: Vec<u8>,
}

/// One job's progress.
struct Tally<'a> {
    bench: &'a Bench<'a>,
    done: Done,
    number: u64,
    matches: Matches,
    /// The failures that this job may still put forward.
    room: usize,
}

impl<'a> Worker<'a> {
    pub(super) fn new(bench: &'a Bench<'a>) -> Self {
        Self { bench, outcomes: [None, None], bins: Vec::new() }
    }

    pub(super) fn work(&mut self, items: Vec<Item>, first_record: u64, matches: Matches) -> Done {
        let (bench, room) = (self.bench, self.bench.room.load(Ordering::Relaxed));
        let mut tally = Tally { bench, done: Done::default(), number: first_record, matches, room };
        for item in items {
            match item {
                Item::Record(record) => tally.judge_plainly(*record),
                Item::Grids(grids) => self.judge_grids(&grids, &mut tally),
                Item::Description(text) => tally.done.shown.push(Shown::Description(text)),
                Item::Note(text) => tally.done.shown.push(Shown::Note(text)),
            }
        }
        tally.done
    }

    fn judge_grids(&mut self, grids: &Grids, tally: &mut Tally) {
        let Bench { settings, show, .. } = *self.bench;
        if matches!(show, Show::Reports | Show::Records(_)) {
            return (0..grids.signs.len()).for_each(|it| tally.judge_plainly(grids.record(it)));
        }
        let answered = grids.batch.answers.is_some();
        let outcomes = self.outcomes[usize::from(answered)]
            .get_or_insert_with(|| Box::new(sorted::outcomes(settings.claim, answered)));
        grids.signs.clone_into(&mut self.bins);
        sorted::prove(&grids.batch, settings.claim.expect, &settings.limits, &mut self.bins);

        let counts = count_each(&self.bins);
        let filled = || counts.iter().map(|&(bin, count)| (outcomes[usize::from(bin)], count));
        if filled().all(|(outcome, _)| tally.only_counts(outcome)) && tally.matches.is_empty() {
            for (outcome, count) in filled() {
                outcome.iter().for_each(|&outcome| tally.done.totals.add(outcome, count as u64));
            }
            tally.number += self.bins.len() as u64;
            return;
        }
        for (index, &bin) in self.bins.iter().enumerate() {
            match outcomes[usize::from(bin)].filter(|_| !tally.matches.has(tally.number)) {
                Some(outcome) if !tally.wants_report(outcome) => {
                    tally.count(outcome, || grids.text(index));
                }
                _ => tally.judge_plainly(grids.record(index)),
            }
        }
    }
}

/// A job has few different bins, and a SIMD pass for each beats counting record by record.
fn count_each(bins: &[u8]) -> Vec<(u8, usize)> {
    let (mut counts, mut counted, mut seen) = (Vec::new(), 0, [false; 256]);
    let mut rest = bins;
    while counted < bins.len()
        && let Some(first) = rest.iter().position(|&bin| !seen[usize::from(bin)])
    {
        rest = &rest[first..];
        let (bin, count) = (rest[0], memchr::memchr_iter(rest[0], rest).count());
        seen[usize::from(bin)] = true;
        counted += count;
        counts.push((bin, count));
    }
    counts
}

impl Tally<'_> {
    fn wants_report(&self, outcome: Outcome) -> bool {
        match self.bench.show {
            Show::Nothing | Show::Keep { .. } => false,
            Show::FirstFailures(_) => self.number == 1 || (self.room > 0 && !outcome.passed()),
            Show::Findings(_) => !outcome.passed(),
            Show::Reports | Show::Records(_) => true,
        }
    }

    fn keeps(&self, outcome: Outcome) -> bool {
        matches!(self.bench.show, Show::Keep { passing } if passing == outcome.passed())
    }

    fn only_counts(&self, outcome: Option<Outcome>) -> bool {
        outcome.is_some_and(|outcome| !self.wants_report(outcome) && !self.keeps(outcome))
    }

    fn count<'t>(&mut self, outcome: Outcome, text: impl FnOnce() -> &'t [u8]) {
        if self.keeps(outcome) {
            let out = self.text();
            out.extend_from_slice(text());
            out.push(b'\n');
        }
        self.done.totals.add(outcome, 1);
        self.number += 1;
    }

    fn judge_plainly(&mut self, record: Record) {
        let Bench { file, settings, show, stopped, .. } = self.bench;
        if stopped.load(Ordering::Relaxed) {
            return;
        }
        let mut verdict = judge(&record, settings.claim, &settings.limits);
        if let Some(original) = self.matches.take(self.number) {
            verdict.mark_duplicate(original);
        }
        let (outcome, number) = (verdict.outcome(), self.number);
        let entry = record.entry.as_ref().ok();
        let partly_read = entry.is_some_and(|entry| !entry.unread.is_empty());
        let wanted =
            self.wants_report(outcome) || (partly_read && matches!(show, Show::Findings(_)));
        entry.iter().for_each(|entry| self.done.totals.add_rules(entry));
        self.count(outcome, || match &record.source {
            Source::Text(excerpt) => &excerpt.text,
            _ => &[],
        });
        if !wanted {
            return;
        }
        let report = Report::new(record, verdict, settings).in_file(file, number);
        match show {
            Show::Findings(write) | Show::Records(write) => {
                write(&report.explained(settings), self.text());
            }
            // Explained later, and only if it is still among the first.
            Show::FirstFailures(_) => {
                self.room = self.room.saturating_sub(usize::from(!outcome.passed()));
                self.done.shown.push(Shown::Report(Box::new(report)));
            }
            _ => self.done.shown.push(Shown::Report(Box::new(report.explained(settings)))),
        }
    }

    /// The text at the end of what is shown.
    fn text(&mut self) -> &mut Vec<u8> {
        if !matches!(self.done.shown.last(), Some(Shown::Text(_))) {
            self.done.shown.push(Shown::Text(Vec::new()));
        }
        let Some(Shown::Text(text)) = self.done.shown.last_mut() else { unreachable!() };
        text
    }
}
