//! Letting threads at shared state in the order of their pieces.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

const CLOSED: u64 = u64::MAX;
/// A turn or a lock usually comes within microseconds, far sooner than a sleeping thread would wake.
const SPINS: usize = 2000;

pub(crate) struct Turns<T> {
    now: AtomicU64,
    state: Mutex<Waited<T>>,
    changed: Condvar,
}

struct Waited<T> {
    value: T,
    sleepers: usize,
}

impl<T> Turns<T> {
    pub(crate) fn new(value: T) -> Self {
        let state = Mutex::new(Waited { value, sleepers: 0 });
        Self { now: AtomicU64::new(0), state, changed: Condvar::new() }
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        &mut self.state.get_mut().unwrap_or_else(PoisonError::into_inner).value
    }

    pub(crate) fn is_due(&self, index: u64) -> bool {
        self.now.load(Ordering::Acquire) >= index
    }

    /// Runs `step` after that of every lower index, unless the turns are closed first.
    pub(crate) fn take<R>(&self, index: u64, step: impl FnOnce(&mut T) -> R) -> Option<R> {
        let waiting = || !self.is_due(index);
        (0..SPINS).take_while(|_| waiting()).for_each(|_| std::hint::spin_loop());
        let mut state = lock(&self.state);
        while waiting() {
            state.sleepers += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.sleepers -= 1;
        }
        if self.now.load(Ordering::Acquire) == CLOSED {
            return None;
        }
        let result = step(&mut state.value);
        self.now.store(index + 1, Ordering::Release);
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
        Some(result)
    }

    pub(crate) fn close(&self) {
        let _state = lock(&self.state);
        self.now.store(CLOSED, Ordering::Release);
        self.changed.notify_all();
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
