//! Putting the results of numbered jobs back in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) use crate::io::pieces::turns::lock;

/// Workers wait once results of this many bytes are held up behind a slow job.
const MOST_HELD: usize = 8 << 20;
/// A turn or a lock usually comes within microseconds, far sooner than a sleeping thread wakes.
const SPINS: usize = 2000;

type Deliver<'a, T> = Box<dyn FnMut(T) -> ControlFlow<()> + Send + 'a>;

/// Takes the results of jobs 0, 1, 2… from any thread, and delivers them in that order.
///
/// Every method breaks once the queue has stopped, which it does when a delivery breaks.
pub(super) struct Queue<'a, T> {
    /// The first job whose result has not been delivered.
    due: AtomicU64,
    stopped: AtomicBool,
    state: Mutex<State<'a, T>>,
    moved: Condvar,
}

struct State<'a, T> {
    /// Each result with its size in bytes.
    held: BTreeMap<u64, (T, usize)>,
    held_bytes: usize,
    sleepers: usize,
    deliver: Deliver<'a, T>,
}

impl<'a, T> Queue<'a, T> {
    pub(super) fn new(deliver: impl FnMut(T) -> ControlFlow<()> + Send + 'a) -> Self {
        let deliver = Box::new(deliver);
        let state =
            Mutex::new(State { held: BTreeMap::new(), held_bytes: 0, sleepers: 0, deliver });
        Self { due: 0.into(), stopped: false.into(), state, moved: Condvar::new() }
    }

    /// Whether every earlier job has been delivered.
    pub(super) fn is_due(&self, job: u64) -> bool {
        self.due.load(Ordering::Acquire) >= job
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    pub(super) fn wait_until_due(&self, job: u64) -> ControlFlow<()> {
        (0..SPINS).take_while(|_| !self.is_due(job)).for_each(|_| std::hint::spin_loop());
        self.wait_while(|_| !self.is_due(job)).map_continue(drop)
    }

    /// Delivers part of a job's result, as soon as the job is due.
    pub(super) fn deliver_part(&self, job: u64, part: T) -> ControlFlow<()> {
        let mut state = self.wait_while(|_| !self.is_due(job))?;
        self.deliver(&mut state, part)
    }

    /// Ends a job. One that has already been delivered is left as it was.
    pub(super) fn finish(&self, job: u64, result: T, bytes: usize) -> ControlFlow<()> {
        let mut state = self.wait_while(|it| !self.is_due(job) && it.held_bytes > MOST_HELD)?;
        let mut due = self.due.load(Ordering::Acquire);
        if job >= due {
            state.held_bytes += bytes;
            state.held.insert(job, (result, bytes));
        }
        while let Some((result, bytes)) = state.held.remove(&due) {
            state.held_bytes -= bytes;
            self.deliver(&mut state, result)?;
            due += 1;
            self.due.store(due, Ordering::Release);
        }
        if state.sleepers > 0 {
            self.moved.notify_all();
        }
        ControlFlow::Continue(())
    }

    /// Wakes every worker that waits here, and delivers nothing more.
    pub(super) fn stop(&self) {
        let _state = lock(&self.state);
        self.stopped.store(true, Ordering::Relaxed);
        self.moved.notify_all();
    }

    fn deliver(&self, state: &mut State<'a, T>, result: T) -> ControlFlow<()> {
        let flow = (state.deliver)(result);
        if flow.is_break() {
            self.stopped.store(true, Ordering::Relaxed);
            self.moved.notify_all();
        }
        flow
    }

    fn wait_while(
        &self,
        must_wait: impl Fn(&State<'a, T>) -> bool,
    ) -> ControlFlow<(), MutexGuard<'_, State<'a, T>>> {
        let mut state = lock(&self.state);
        while must_wait(&state) && !self.is_stopped() {
            state.sleepers += 1;
            state = self.moved.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(state) }
    }
}

impl Queue<'_, ()> {
    /// A queue with no results, which only lets jobs at something shared in their order.
    pub(super) fn of_turns() -> Self {
        Self::new(|()| ControlFlow::Continue(()))
    }
}
