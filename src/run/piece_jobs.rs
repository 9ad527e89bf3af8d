//! The pieces of one document as jobs: each is read, looked up among earlier puzzles and judged.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::duplicates::{Duplicates, Matches};
use super::input::HAS_FILES;
use super::input_jobs::InputJob;
use super::output::{JobResult, OutputItem};
use super::pairs::Pairs;
use super::scheduler::{self, Jobs};
use super::worker::{Context, Worker};
use super::{Shared, Show};
use crate::io::pieces::{Batch, Buffers, Document, Item, Pace};
use crate::io::queue::{Queue, ResultQueue, lock};
use crate::read::InputError;
use crate::report::Totals;

/// How the check of a document ended.
pub(super) struct CheckedDocument {
    pub totals: Totals,
    pub kept: Vec<u64>,
    /// A break is the caller's.
    pub flow: Result<ControlFlow<()>, InputError>,
}

struct PieceJobs<'a, 's, 'd> {
    input: &'a InputJob<'a, 's>,
    name: &'a Arc<str>,
    /// More documents may follow in the same archive.
    is_member: bool,
    document: &'a Document<'d>,
    pace: Pace,
    outputs: ResultQueue<'a, (JobResult, Option<InputError>)>,
    lookups: ResultQueue<'static, ()>,
    /// Answers are dealt in input order.
    deals: Queue<()>,
}

fn pace(Shared { settings, show, .. }: &Shared) -> Pace {
    let is_verbose =
        matches!(show, Show::Reports | Show::Findings(_) | Show::Records(_) | Show::Rows(_));
    let searches = settings.claim.expect.needs_search();
    Pace {
        threads: settings.threads,
        searches,
        is_verbose,
        is_light: !(is_verbose || searches || settings.duplicates),
    }
}

pub(super) fn check(
    input: &InputJob,
    name: &Arc<str>,
    document: &Document,
    is_member: bool,
) -> CheckedDocument {
    let described = document.description.iter().cloned().map(OutputItem::Description).collect();
    let (mut totals, mut kept, mut first_error) = (Totals::default(), Vec::new(), None);
    // Nothing is said of how a document is read until it has shown a grid.
    let mut unsaid = Some(JobResult::new(name, described));
    let outputs =
        ResultQueue::delivering(|(mut output, error): (JobResult, Option<InputError>)| {
            kept.append(&mut output.kept);
            totals.merge(output.totals.clone());
            match &mut unsaid {
                Some(unsaid) if totals.records() == 0 => unsaid.append(output),
                _ => unsaid.take().into_iter().chain([output]).try_for_each(|it| input.put(it))?,
            }
            first_error = error;
            if first_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    let jobs = PieceJobs {
        input,
        name,
        is_member,
        document,
        pace: pace(input.shared),
        outputs,
        lookups: ResultQueue::delivering(ControlFlow::Continue),
        deals: Queue::new(()),
    };
    scheduler::schedule(&jobs, input.shared.settings.threads);
    let stopped = jobs.outputs.is_stopped();
    drop(jobs);
    let flow = if stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    CheckedDocument { totals, kept, flow: first_error.map_or(Ok(flow), Err) }
}

impl Jobs for PieceJobs<'_, '_, '_> {
    type Worker = (Worker, Buffers);

    fn new_worker(&self) -> Self::Worker {
        lock(&self.input.shared.idle_workers).pop().unwrap_or_default()
    }

    fn return_worker(&self, (worker, mut buffers): Self::Worker) {
        buffers.clear();
        lock(&self.input.shared.idle_workers).push((worker, buffers));
    }

    fn do_next(&self, state: &mut Self::Worker, share: &mut dyn FnMut()) -> ControlFlow<()> {
        let (worker, buffers) = state;
        let Some(job) = self.document.next(self.pace, buffers) else {
            return ControlFlow::Break(());
        };
        let flow = self.do_job(job, worker, share);
        if flow.is_break() {
            self.abandon();
        }
        flow
    }

    fn abandon(&self) {
        self.outputs.stop();
        self.lookups.stop();
        self.deals.stop();
        self.document.close();
    }
}

impl PieceJobs<'_, '_, '_> {
    fn do_job(
        &self,
        mut job: Batch,
        worker: &mut Worker,
        share: &mut dyn FnMut(),
    ) -> ControlFlow<()> {
        // One puzzle may fill several pieces, and then the threads are better off at other inputs.
        let is_long = || job.first_record + job.items.iter().map(records).sum::<u64>() > 2;
        if !job.is_last && (self.input.is_last || is_long()) {
            self.input.wait_until_due()?;
            share();
        }
        let pairs = self.deal_answers(&mut job)?;
        let matches = self.look_up(&mut job)?;
        let Batch { index, first_record, items, mut error, part, .. } = job;
        let shared = self.input.shared;
        let is_stopped = &|| self.outputs.is_stopped() || self.input.is_stopped();
        let context = Context { input: self.name, shared, is_stopped };
        let output =
            JobResult { part, ..worker.judge(context, items, first_record, matches, pairs) };
        if shared.settings.limits.cancel.is_cancelled() {
            error = Some(InputError::cancelled());
        }
        let bytes = output.bytes();
        self.outputs.finish(index, (output, error), bytes)
    }

    fn deal_answers(&self, job: &mut Batch) -> ControlFlow<(), Option<Pairs>> {
        let Some(answers) = self.input.shared.answers.as_ref().filter(|_| HAS_FILES) else {
            return ControlFlow::Continue(None);
        };
        let pairs = self.deals.take(job.index, |()| lock(answers).deal(job));
        if pairs.is_some() { ControlFlow::Continue(pairs) } else { ControlFlow::Break(()) }
    }

    /// Keys are made side by side, and only looked up in turn.
    fn look_up(&self, job: &mut Batch) -> ControlFlow<(), Matches> {
        let shared = self.input.shared;
        let Some(duplicates) = &shared.duplicates else {
            return ControlFlow::Continue(Matches::default());
        };
        let keys = Duplicates::keys(job, shared.settings.exact);
        self.lookups.wait_until_due(job.index)?;
        if job.index == 0 {
            self.input.begin_lookups()?;
            lock(duplicates).begin(self.name);
        }
        let matches = lock(duplicates).matches(&keys);
        if job.is_last && !self.is_member {
            self.input.end_lookups()?;
        }
        self.lookups.finish(job.index, (), 0)?;
        ControlFlow::Continue(matches)
    }
}

fn records(item: &Item) -> u64 {
    item.records() as u64
}
