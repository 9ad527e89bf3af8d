//! Letting numbered jobs at something shared in their order, whichever threads do them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Workers wait once results of this many bytes are held up behind a slow job.
const MOST_HELD: usize = 8 << 20;
/// A turn or a lock usually comes within microseconds, far sooner than a sleeping thread wakes.
const SPINS: usize = 2000;

/// Gives jobs 0, 1, 2… their turns at a value `S`.
///
/// A job either waits to [`take`](Self::take) its turn, or, where `S` is a function, leaves it a
/// result `T` and goes on. No job has a turn once the queue has stopped.
pub(crate) struct Queue<S, T = ()> {
    /// The first job that has not had its turn.
    due: AtomicU64,
    stopped: AtomicBool,
    state: Mutex<QueueState<S, T>>,
    moved: Condvar,
}

/// A queue that delivers results, and stops when a delivery breaks.
pub(crate) type ResultQueue<'a, T> = Queue<Box<dyn FnMut(T) -> ControlFlow<()> + Send + 'a>, T>;

struct QueueState<S, T> {
    value: S,
    /// Each result that came before its turn, with its size in bytes.
    held: BTreeMap<u64, (T, usize)>,
    held_bytes: usize,
    sleepers: usize,
}

impl<S, T> Queue<S, T> {
    pub(crate) fn new(value: S) -> Self {
        let state =
            Mutex::new(QueueState { value, held: BTreeMap::new(), held_bytes: 0, sleepers: 0 });
        Self { due: 0.into(), stopped: false.into(), state, moved: Condvar::new() }
    }

    pub(crate) fn get_mut(&mut self) -> &mut S {
        &mut self.state.get_mut().unwrap_or_else(PoisonError::into_inner).value
    }

    /// Whether every earlier job has had its turn.
    pub(crate) fn is_due(&self, job: u64) -> bool {
        self.due.load(Ordering::Acquire) >= job
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }

    pub(crate) fn wait_until_due(&self, job: u64) -> ControlFlow<()> {
        self.lock_when_due(job).map_continue(drop)
    }

    /// Wakes every thread that waits here.
    pub(crate) fn stop(&self) {
        let _state = lock(&self.state);
        self.stopped.store(true, Ordering::Relaxed);
        self.moved.notify_all();
    }

    fn lock_when_due(&self, job: u64) -> ControlFlow<(), MutexGuard<'_, QueueState<S, T>>> {
        (0..SPINS).take_while(|_| !self.is_due(job)).for_each(|_| std::hint::spin_loop());
        self.wait_while(|_| !self.is_due(job))
    }

    fn wait_while(
        &self,
        must_wait: impl Fn(&QueueState<S, T>) -> bool,
    ) -> ControlFlow<(), MutexGuard<'_, QueueState<S, T>>> {
        let mut state = lock(&self.state);
        while must_wait(&state) && !self.is_stopped() {
            state.sleepers += 1;
            state = self.moved.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(state) }
    }

    fn move_on(&self, state: &QueueState<S, T>, due: u64) {
        self.due.store(due, Ordering::Release);
        if state.sleepers > 0 {
            self.moved.notify_all();
        }
    }
}

impl<S> Queue<S> {
    /// Runs `step` after that of every earlier job, unless the queue stops first.
    pub(crate) fn take<R>(&self, job: u64, step: impl FnOnce(&mut S) -> R) -> Option<R> {
        let mut state = self.lock_when_due(job).continue_value()?;
        let result = step(&mut state.value);
        self.move_on(&state, job + 1);
        Some(result)
    }
}

impl<'a, T> ResultQueue<'a, T> {
    pub(crate) fn delivering(deliver: impl FnMut(T) -> ControlFlow<()> + Send + 'a) -> Self {
        Self::new(Box::new(deliver))
    }

    /// Delivers part of a job's result, as soon as the job is due.
    pub(crate) fn deliver_part(&self, job: u64, part: T) -> ControlFlow<()> {
        let mut state = self.lock_when_due(job)?;
        self.stop_on_break((state.value)(part))
    }

    /// Ends a job. One that has already been delivered is left as it was.
    pub(crate) fn finish(&self, job: u64, result: T, bytes: usize) -> ControlFlow<()> {
        let mut state = self.wait_while(|it| !self.is_due(job) && it.held_bytes > MOST_HELD)?;
        let mut due = self.due.load(Ordering::Acquire);
        if job >= due {
            state.held_bytes += bytes;
            state.held.insert(job, (result, bytes));
        }
        while let Some((result, bytes)) = state.held.remove(&due) {
            state.held_bytes -= bytes;
            self.stop_on_break((state.value)(result))?;
            due += 1;
        }
        self.move_on(&state, due);
        ControlFlow::Continue(())
    }

    /// The caller holds the lock.
    fn stop_on_break(&self, flow: ControlFlow<()>) -> ControlFlow<()> {
        if flow.is_break() {
            self.stopped.store(true, Ordering::Relaxed);
            self.moved.notify_all();
        }
        flow
    }
}

/// A panic on another thread ends the run by itself, so its poison need not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    for _ in 0..SPINS {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => std::hint::spin_loop(),
        }
    }
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
