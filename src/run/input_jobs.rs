//! Inputs as jobs. A worker checks a small one alone, so a folder of them keeps every thread busy.
//! A long one waits until those before it are done, and then shares out its pieces.

use std::iter::Peekable;
use std::ops::{ControlFlow, RangeFrom};
use std::sync::Mutex;

use super::input::Input;
use super::output::JobResult;
use super::scheduler::{self, Jobs};
use super::{Shared, documents};
use crate::io::queue::{ResultQueue, lock};

/// An input's worker waits for its turn once it holds results of this many bytes.
const MOST_KEPT: usize = 1 << 20;

pub(super) type Inputs<'s, 'a> = &'s mut (dyn Iterator<Item = Input<'a>> + Send);

/// How an input came to be checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reached {
    /// The user named it, so it is an error if it holds no grid.
    ByName,
    /// It may have nothing to do with Sudoku.
    InFolder,
}

struct InputJobs<'s, 'i, 'a> {
    shared: &'s Shared,
    reached: Reached,
    inputs: Mutex<(Peekable<Inputs<'i, 'a>>, RangeFrom<u64>)>,
    queues: InputQueues<'s>,
}

struct InputQueues<'s> {
    outputs: ResultQueue<'s, Vec<JobResult>>,
    /// Puzzles are looked up in input order, so that it is the later copy that fails.
    duplicates: ResultQueue<'static, ()>,
}

/// One input on its way through the run.
pub(super) struct InputJob<'j, 's> {
    pub shared: &'j Shared,
    queues: &'j InputQueues<'s>,
    index: u64,
    /// No other input follows.
    pub is_last: bool,
    /// The outputs that are not yet due, and their size in bytes.
    kept: Mutex<(Vec<JobResult>, usize)>,
}

/// Checks the inputs, and delivers their outputs in order. A break is `deliver`'s.
pub(super) fn check(
    shared: &Shared,
    inputs: Inputs,
    reached: Reached,
    deliver: &mut (dyn FnMut(JobResult) -> ControlFlow<()> + Send),
) -> ControlFlow<()> {
    let outputs =
        ResultQueue::delivering(|all: Vec<JobResult>| all.into_iter().try_for_each(&mut *deliver));
    let queues =
        InputQueues { outputs, duplicates: ResultQueue::delivering(ControlFlow::Continue) };
    let jobs = InputJobs { shared, reached, inputs: Mutex::new((inputs.peekable(), 0..)), queues };
    // Answers are paired by position, so each input needs the count of all before it.
    scheduler::schedule(&jobs, if shared.answers.is_some() { 1 } else { shared.settings.threads });
    if jobs.queues.outputs.is_stopped() {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

impl Jobs for InputJobs<'_, '_, '_> {
    type Worker = ();

    fn do_next(&self, (): &mut (), share: &mut dyn FnMut()) -> ControlFlow<()> {
        let mut inputs = lock(&self.inputs);
        let Some((input, index)) = inputs.0.next().zip(inputs.1.next()) else {
            return ControlFlow::Break(());
        };
        let is_last = inputs.0.peek().is_none();
        drop(inputs);
        if !is_last {
            share();
        }
        let (shared, queues) = (self.shared, &self.queues);
        let job = InputJob { shared, queues, index, is_last, kept: Mutex::default() };
        let flow = documents::check(&job, input, self.reached);
        if flow.is_break() || job.finish().is_break() {
            self.abandon();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn abandon(&self) {
        self.queues.outputs.stop();
        self.queues.duplicates.stop();
    }
}

impl InputJob<'_, '_> {
    /// Passes an output on at once if the earlier inputs are done, and otherwise keeps it.
    pub(super) fn put(&self, output: JobResult) -> ControlFlow<()> {
        let mut kept = lock(&self.kept);
        kept.1 += output.bytes();
        kept.0.push(output);
        if self.queues.outputs.is_due(self.index) || kept.1 > MOST_KEPT {
            return self.queues.outputs.deliver_part(self.index, std::mem::take(&mut *kept).0);
        }
        ControlFlow::Continue(())
    }

    /// Waits until the earlier inputs are done.
    pub(super) fn wait_until_due(&self) -> ControlFlow<()> {
        self.queues.outputs.wait_until_due(self.index)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.queues.outputs.is_stopped()
    }

    /// Waits until the puzzles of the earlier inputs have been looked up.
    pub(super) fn begin_lookups(&self) -> ControlFlow<()> {
        self.queues.duplicates.wait_until_due(self.index)
    }

    /// Lets the next input look up its puzzles.
    pub(super) fn end_lookups(&self) -> ControlFlow<()> {
        self.queues.duplicates.finish(self.index, (), 0)
    }

    fn finish(&self) -> ControlFlow<()> {
        self.end_lookups()?;
        let (outputs, bytes) = std::mem::take(&mut *lock(&self.kept));
        self.queues.outputs.finish(self.index, outputs, bytes)
    }
}
