//! Judging one job, and preparing the part of it that is shown.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::duplicates::Matches;
use super::output::{JobResult, OutputItem};
use super::pairs::Pairs;
use super::{Shared, Show};
use crate::check::sieve::sign;
use crate::io::pieces::{Grids, Item};
use crate::judge::Outcome;
use crate::judge::sorted::{self, Outcomes};
use crate::model::{Record, Source};
use crate::report::{PassWriter, PassedOver, Report};
use crate::score;

/// What a job is part of.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub input: &'a Arc<str>,
    pub shared: &'a Shared,
    /// Whether nobody wants the result any more.
    pub is_stopped: &'a dyn Fn() -> bool,
}

/// One thread's state from job to job.
#[derive(Default)]
pub(super) struct Worker {
    /// For grids without and with answers, made on first use.
    outcomes: [Option<Box<Outcomes>>; 2],
    bins: Vec<u8>,
}

/// One job's progress.
struct JobProgress<'a> {
    context: Context<'a>,
    output: JobResult,
    /// The number of the next record.
    number: u64,
    matches: Matches,
    /// The answers, if they are in a file of their own.
    pairs: Option<Pairs>,
    /// The failures that this job may still put forward.
    room: usize,
}

impl Worker {
    pub(super) fn judge(
        &mut self,
        context: Context,
        items: Vec<Item>,
        first_record: u64,
        matches: Matches,
        pairs: Option<Pairs>,
    ) -> JobResult {
        let Context { input, shared, .. } = context;
        let (output, room) =
            (JobResult::new(input, Vec::new()), shared.room.load(Ordering::Relaxed));
        let mut tally = JobProgress { context, output, number: first_record, matches, pairs, room };
        for item in items {
            match item {
                Item::Record(record) => tally.judge_plainly(*record),
                Item::Grids(grids) => self.judge_grids(&grids, &mut tally),
                Item::Description(text) => tally.output.shown.push(OutputItem::Description(text)),
                Item::Note(text) => tally.output.shown.push(OutputItem::Note(text)),
                Item::Ignored => tally.output.totals.ignored += 1,
                Item::PassedOver { count, first } => {
                    let passed_over = PassedOver { count, input: input.clone(), first };
                    tally.output.totals.add_passed_over(passed_over);
                }
            }
        }
        tally.output
    }

    fn judge_grids(&mut self, grids: &Grids, tally: &mut JobProgress) {
        let Shared { settings, show, .. } = tally.context.shared;
        let passes = match show {
            Show::Rows(format) if tally.pairs.is_none() && !settings.questions.any() => {
                PassWriter::new(*format, grids, tally.context.input, settings.claim.expect)
            }
            _ => None,
        };
        if passes.is_none()
            && matches!(show, Show::Reports | Show::Records(_) | Show::Rows(_) | Show::Export(_))
        {
            return (0..grids.signs.len()).for_each(|it| tally.judge_plainly(grids.record(it)));
        }
        let answered = grids.batch.answers.is_some() || tally.pairs.is_some();
        let outcomes = self.outcomes[usize::from(answered)].get_or_insert_with(|| {
            Box::new(without_partial_credit(sorted::outcomes(settings.claim, answered)))
        });
        grids.signs.clone_into(&mut self.bins);
        if let Some(pairs) = &tally.pairs {
            pairs.add_signs(tally.number, grids, &mut self.bins);
        }
        sorted::prove(&grids.batch, settings.claim.expect, &settings.limits, &mut self.bins);

        let counts = count_each(&self.bins);
        let filled = || counts.iter().map(|&(bin, count)| (outcomes[usize::from(bin)], count));
        if filled().all(|(outcome, _)| tally.only_counts(outcome)) && tally.matches.is_empty() {
            for (outcome, count) in filled() {
                outcome.iter().for_each(|&outcome| tally.output.totals.add(outcome, count as u64));
            }
            tally.number += self.bins.len() as u64;
            return;
        }
        for (index, &bin) in self.bins.iter().enumerate() {
            match outcomes[usize::from(bin)].filter(|_| !tally.matches.has(tally.number)) {
                Some(outcome) if !tally.wants_report(outcome) => {
                    tally.output.totals.add(outcome, 1);
                    tally.keep(outcome, || grids.text(index));
                }
                Some(outcome) if outcome.passed() && passes.is_some() => {
                    let number = tally.number;
                    passes.iter().for_each(|passes| passes.write(index, number, tally.text()));
                    tally.output.totals.add(outcome, 1);
                    tally.number += 1;
                }
                _ => tally.judge_plainly(grids.record(index)),
            }
        }
    }
}

/// Leaves to the plain judge each wrong answer that may earn some credit, which takes a search.
fn without_partial_credit(mut outcomes: Outcomes) -> Outcomes {
    for (bin, outcome) in (0..=u8::MAX).zip(&mut outcomes) {
        outcome.take_if(|it| {
            it.answer_is_right() == Some(false)
                && bin & (sign::PUZZLE_REPEAT | sign::CHANGED_GIVEN) == 0
                && bin & sign::PUZZLE_BLANK != 0
        });
    }
    outcomes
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

impl JobProgress<'_> {
    fn wants_report(&self, outcome: Outcome) -> bool {
        let has_replies = self.context.shared.settings.questions.any();
        match self.context.shared.show {
            Show::Nothing | Show::Keep { .. } => false,
            _ if has_replies && outcome.passed() => true,
            Show::FirstFailures(_) => self.number == 1 || (self.room > 0 && !outcome.passed()),
            Show::Findings(_) => !outcome.passed(),
            Show::Reports | Show::Records(_) | Show::Rows(_) | Show::Export(_) => true,
        }
    }

    fn keeps(&self, outcome: Outcome) -> bool {
        matches!(self.context.shared.show, Show::Keep { passing } if passing == outcome.passed())
    }

    fn only_counts(&self, outcome: Option<Outcome>) -> bool {
        outcome.is_some_and(|outcome| !self.wants_report(outcome) && !self.keeps(outcome))
    }

    /// Keeps the next record if it is wanted, and moves on.
    fn keep<'t>(&mut self, outcome: Outcome, text: impl FnOnce() -> &'t [u8]) {
        match self.keeps(outcome).then(text) {
            Some([]) => self.output.kept.push(self.number - 1),
            Some(text) => self.text().extend(text.iter().chain(b"\n")),
            None => {}
        }
        self.number += 1;
    }

    fn judge_plainly(&mut self, mut record: Record) {
        let Context { input, shared: Shared { settings, show, .. }, is_stopped } = self.context;
        if is_stopped() {
            return;
        }
        if let Some(pairs) = &mut self.pairs {
            record = pairs.join(self.number, record);
        }
        let mut verdict = score::judge(&record, settings.claim, &settings.limits);
        if let Some(original) = self.matches.take(self.number) {
            verdict.mark_duplicate(original);
        }
        let (outcome, number) = (verdict.outcome(), self.number);
        let entry = record.entry.as_ref().ok();
        let partly_read = entry.is_some_and(|entry| !entry.unread.is_empty());
        let wanted =
            self.wants_report(outcome) || (partly_read && matches!(show, Show::Findings(_)));
        self.output.totals.add_record(&record, &verdict);
        self.keep(outcome, || match &record.source {
            Source::Text(excerpt) => &excerpt.text,
            _ => &[],
        });
        if !wanted {
            return;
        }
        let report = Report::new(record, verdict, settings).in_file(input, number);
        match show {
            Show::Findings(write) | Show::Records(write) => {
                write(&report.explained(settings), self.text());
            }
            Show::Rows(format) => format.write(&report.explained(settings), self.text()),
            Show::Export(format) => match report.export(*format) {
                Ok(text) if format.holds_one_puzzle() => {
                    self.output.shown.push(OutputItem::WholeFile(text + "\n"))
                }
                Ok(text) => self.text().extend(text.bytes().chain([b'\n'])),
                Err(why) if report.entry().is_none() => {
                    self.output.shown.push(OutputItem::Skipped(why))
                }
                Err(error) => self.output.shown.push(OutputItem::Error(error)),
            },
            // Explained later, and only if it is still among the first.
            Show::FirstFailures(_) => {
                self.room = self.room.saturating_sub(usize::from(!outcome.passed()));
                self.output.shown.push(OutputItem::Report(Box::new(report)));
            }
            _ => self.output.shown.push(OutputItem::Report(Box::new(report.explained(settings)))),
        }
    }

    /// The text at the end of what is shown.
    fn text(&mut self) -> &mut Vec<u8> {
        if !matches!(self.output.shown.last(), Some(OutputItem::Text(_))) {
            self.output.shown.push(OutputItem::Text(Vec::new()));
        }
        let Some(OutputItem::Text(text)) = self.output.shown.last_mut() else { unreachable!() };
        text
    }
}
