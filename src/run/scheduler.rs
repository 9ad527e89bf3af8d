//! The one place where threads are started, whether for files, pieces of a file or grids in memory.

use std::iter::Enumerate;
use std::ops::{ControlFlow, Range};
use std::slice::ChunksMut;
use std::sync::Mutex;
use std::thread::{self, Scope};
use std::time::Duration;

use crate::io::queue::lock;
use crate::solve::Cancel;

/// Work that several threads draw on.
pub(super) trait Jobs: Sync {
    /// What one thread keeps from job to job.
    type Worker: Default;

    /// A worker for a thread that is starting.
    fn new_worker(&self) -> Self::Worker {
        Self::Worker::default()
    }

    /// Takes back the worker of a thread that is done.
    fn return_worker(&self, _: Self::Worker) {}

    /// Takes the next job and does it, or breaks if there is none.
    ///
    /// The caller's thread is alone until it calls `share`, so one small job starts no thread.
    fn do_next(&self, worker: &mut Self::Worker, share: &mut dyn FnMut()) -> ControlFlow<()>;

    /// Wakes every thread that waits for another, which has died.
    fn abandon(&self) {}
}

/// Does all the jobs, on at most this many threads. The caller's is one of them.
pub(super) fn schedule<J: Jobs>(jobs: &J, threads: usize) {
    let work = |share: &mut dyn FnMut()| {
        let (_guard, mut worker) = (AbandonOnPanic(jobs), jobs.new_worker());
        while jobs.do_next(&mut worker, share).is_continue() {}
        jobs.return_worker(worker);
    };
    if threads <= 1 || cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return work(&mut || ());
    }
    let (help, mut idle) = (|| work(&mut || ()), threads - 1);
    thread::scope(|scope| work(&mut || spawn(scope, std::mem::take(&mut idle), &help)));
}

/// Has the threads fill `results`, `per_job` at a time, until they are done or cancelled.
pub(crate) fn fill<T: Send>(
    results: &mut [T],
    per_job: usize,
    threads: usize,
    cancel: &Cancel,
    fill: impl Fn(Range<usize>, &mut [T]) + Sync,
) {
    let threads = threads.min(results.len().div_ceil(per_job));
    let chunks = Mutex::new(results.chunks_mut(per_job).enumerate());
    schedule(&Chunks { chunks, per_job, cancel, fill }, threads);
}

struct Chunks<'a, T, F> {
    chunks: Mutex<Enumerate<ChunksMut<'a, T>>>,
    per_job: usize,
    cancel: &'a Cancel,
    fill: F,
}

impl<T: Send, F: Fn(Range<usize>, &mut [T]) + Sync> Jobs for Chunks<'_, T, F> {
    type Worker = ();

    fn do_next(&self, (): &mut (), share: &mut dyn FnMut()) -> ControlFlow<()> {
        let next = lock(&self.chunks).next().filter(|_| !self.cancel.is_cancelled());
        let Some((job, chunk)) = next else { return ControlFlow::Break(()) };
        share();
        let start = job * self.per_job;
        (self.fill)(start..start + chunk.len(), chunk);
        ControlFlow::Continue(())
    }
}

struct AbandonOnPanic<'a, J: Jobs>(&'a J);

impl<J: Jobs> Drop for AbandonOnPanic<'_, J> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.abandon();
        }
    }
}

/// If the system refuses a thread, the others do its share.
fn spawn<'s>(scope: &'s Scope<'s, '_>, count: usize, work: &'s (impl Fn() + Sync)) {
    // Linux may queue a new thread behind its parent for milliseconds while another core idles.
    // So the parent lets it start, and it naps, since waking does look for an idle core.
    let steps_aside = cfg!(target_os = "linux") && count > 0;
    for _ in 0..count {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if steps_aside {
                thread::sleep(Duration::from_micros(1));
            }
            work();
        });
    }
    if steps_aside {
        thread::yield_now();
    }
}
