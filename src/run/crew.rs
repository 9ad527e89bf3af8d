//! The threads that work through a feed, and the desk where their results are put back in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use super::duplicates::{Duplicates, Matches};
use super::job::{Feed, Job};
use super::spawn::spawn;
use super::turns::{Turns, lock};
use super::work::{Bench, Done, Shown, Worker};
use super::{Event, Settings, Show, Sink, Totals};
use crate::read::InputError;

/// Threads wait once results of this many bytes are held up behind a slow job.
const MOST_HELD: usize = 8 << 20;
/// A generous guess at the bytes behind a report.
const REPORT_WEIGHT: usize = 4 << 10;

pub(super) struct Crew<'a> {
    pub file: &'a Arc<str>,
    pub settings: &'a Settings,
    pub show: Show,
    pub duplicates: &'a mut Duplicates,
    pub totals: &'a mut Totals,
    pub sink: Sink<'a>,
}

struct Shift<'a, F> {
    feed: &'a F,
    bench: &'a Bench<'a>,
    duplicates: Option<Turns<&'a mut Duplicates>>,
    desk: Mutex<Desk<'a>>,
    desk_cleared: Condvar,
}

struct Desk<'a> {
    next: u64,
    held: BTreeMap<u64, HandedIn>,
    held_weight: usize,
    waiting: usize,
    totals: &'a mut Totals,
    sink: Sink<'a>,
    ending: Result<ControlFlow<()>, InputError>,
}

struct HandedIn {
    done: Done,
    error: Option<InputError>,
    part: Option<f64>,
}

impl Crew<'_> {
    /// Works through the whole feed. A break is the sink's.
    pub(super) fn run<F: Feed>(self, feed: &F) -> Result<ControlFlow<()>, InputError> {
        let Self { file, settings, show, duplicates, totals, sink } = self;
        let room = match show {
            Show::FirstFailures(most) => most.saturating_sub(totals.not_passed() as usize),
            _ => 0,
        };
        let (room, stopped) = (AtomicUsize::new(room), AtomicBool::new(false));
        let bench = &Bench { file, settings, show, room, stopped };
        let (held, ending) = (BTreeMap::new(), Ok(ControlFlow::Continue(())));
        let desk = Desk { next: 0, held, held_weight: 0, waiting: 0, totals, sink, ending };
        let shift = Shift {
            feed,
            bench,
            duplicates: duplicates.is_on().then(|| Turns::new(duplicates)),
            desk: Mutex::new(desk),
            desk_cleared: Condvar::new(),
        };
        let more_threads = if cfg!(page) { 0 } else { settings.thread_count() - 1 };
        let help = || shift.work(&mut || ());
        // More threads come only once there is more than one job.
        thread::scope(|scope| shift.work(&mut || spawn(scope, more_threads, &help)));
        shift.desk.into_inner().unwrap_or_else(PoisonError::into_inner).ending
    }
}

impl<F: Feed> Shift<'_, F> {
    fn work(&self, call_for_help: &mut dyn FnMut()) {
        let _alarm = StopOnPanic(self);
        let mut worker = Worker::new(self.bench);
        let mut buffers = F::Buffers::default();
        while let Some(mut job) = self.feed.next(&mut buffers) {
            if job.index == 0 && !job.is_last {
                call_for_help();
            }
            let Some(matches) = self.match_duplicates(&mut job) else { return };
            let Job { index, first_record, items, mut error, part, .. } = job;
            let done = worker.work(items, first_record, matches);
            if self.bench.settings.limits.cancel.is_cancelled() {
                error = Some(InputError::new("the check was cancelled"));
            }
            if self.hand_in(index, HandedIn { done, error, part }).is_break() {
                return self.stop();
            }
        }
    }

    fn match_duplicates(&self, job: &mut Job) -> Option<Matches> {
        // The web page never asks for duplicates, and is smaller without them.
        let turns = self.duplicates.as_ref().filter(|_| !cfg!(page));
        let Some(turns) = turns else { return Some(Matches::default()) };
        let keys = Duplicates::keys(job, self.bench.settings.exact);
        turns.take(job.index, |duplicates| duplicates.matches(&keys))
    }

    fn hand_in(&self, index: u64, result: HandedIn) -> ControlFlow<()> {
        let stopped = || self.bench.stopped.load(Ordering::Relaxed);
        let mut desk = lock(&self.desk);
        while desk.next != index && desk.held_weight > MOST_HELD && !stopped() {
            desk.waiting += 1;
            desk = self.desk_cleared.wait(desk).unwrap_or_else(PoisonError::into_inner);
            desk.waiting -= 1;
        }
        if stopped() {
            return ControlFlow::Break(());
        }
        desk.held_weight += result.weight();
        desk.held.insert(index, result);
        let flow = desk.deliver_ready(self.bench);
        self.bench.stopped.fetch_or(flow.is_break(), Ordering::Relaxed);
        if desk.waiting > 0 {
            self.desk_cleared.notify_all();
        }
        flow
    }

    fn stop(&self) {
        self.bench.stopped.store(true, Ordering::Relaxed);
        self.feed.close();
        self.duplicates.iter().for_each(Turns::close);
        let _desk = lock(&self.desk);
        self.desk_cleared.notify_all();
    }
}

/// Keeps other threads from waiting for ever on one that has died.
struct StopOnPanic<'s, 'a, F: Feed>(&'s Shift<'a, F>);

impl<F: Feed> Drop for StopOnPanic<'_, '_, F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

impl HandedIn {
    fn weight(&self) -> usize {
        let weight = |shown: &Shown| match shown {
            Shown::Text(text) => text.capacity(),
            _ => REPORT_WEIGHT,
        };
        size_of::<Self>() + self.done.shown.iter().map(weight).sum::<usize>()
    }
}

impl Desk<'_> {
    fn deliver_ready(&mut self, bench: &Bench) -> ControlFlow<()> {
        while let Some(result) = self.held.remove(&self.next) {
            self.next += 1;
            self.held_weight -= result.weight();
            self.totals.merge(result.done.totals);
            let flow = self.deliver(result.done.shown, result.part, bench);
            self.ending = result.error.filter(|_| flow.is_continue()).map_or(Ok(flow), Err);
            if self.ending != Ok(ControlFlow::Continue(())) {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn deliver(&mut self, shown: Vec<Shown>, part: Option<f64>, bench: &Bench) -> ControlFlow<()> {
        let file = &**bench.file;
        for shown in shown {
            match shown {
                Shown::Text(text) => (self.sink)(Event::Text(&text))?,
                Shown::Description(text) => (self.sink)(Event::Description { file, text: &text })?,
                Shown::Note(text) => (self.sink)(Event::Note { file, text: &text })?,
                Shown::Report(report) if matches!(bench.show, Show::FirstFailures(_)) => {
                    let cost = usize::from(!report.passed());
                    if let Some(room) = bench.room.load(Ordering::Relaxed).checked_sub(cost) {
                        bench.room.store(room, Ordering::Relaxed);
                        (self.sink)(Event::Report(Box::new(report.explained(bench.settings))))?;
                    }
                }
                Shown::Report(report) => (self.sink)(Event::Report(report))?,
            }
        }
        (self.sink)(Event::Progress { totals: self.totals, part })
    }
}
