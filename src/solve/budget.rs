//! How long a search may run.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Stops checks from another thread. Clones share one flag.
///
/// A search that is cancelled is undecided, never a pass or a failure.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this flag, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The search stopped before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfTime;

/// The allowance that each record gets.
#[derive(Clone, Debug)]
pub struct Limits {
    pub timeout: Option<Duration>,
    /// The user chose the timeout, so explaining may take all of it.
    pub is_chosen: bool,
    pub cancel: Cancel,
    /// The time since any fixed moment. WebAssembly has no clock unless its host supplies one.
    pub clock: fn() -> Duration,
    /// Raised when any search runs out of time, even one that would only have added a hint.
    pub ran_out: Option<Arc<AtomicBool>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Some(Duration::from_secs(10)),
            is_chosen: false,
            cancel: Cancel::new(),
            clock: system_clock,
            ran_out: None,
        }
    }
}

impl Limits {
    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget { limits: self, started: OnceCell::new() }
    }

    /// The same limits, which from now on remember whether a search [ran out](Self::has_run_out).
    pub(crate) fn remembering(&self) -> Self {
        Self { ran_out: Some(Arc::default()), ..self.clone() }
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.ran_out.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

fn system_clock() -> Duration {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        return Duration::ZERO;
    }
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
}

/// One record's allowance, shared by all the searches that it needs.
#[derive(Clone, Debug)]
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    /// Set at the first check, so that an easy puzzle never pays for reading the clock.
    started: OnceCell<Duration>,
}

impl Budget<'_> {
    /// Reads the clock, so a search calls it about once in every 100 µs of work.
    pub(crate) fn check(&self) -> Result<(), OutOfTime> {
        let expired = self.limits.timeout.is_some_and(|timeout| {
            let now = (self.limits.clock)();
            now.saturating_sub(*self.started.get_or_init(|| now)) >= timeout
        });
        if !expired && !self.limits.cancel.is_cancelled() {
            return Ok(());
        }
        if let Some(flag) = &self.limits.ran_out {
            flag.store(true, Ordering::Relaxed);
        }
        Err(OutOfTime)
    }
}
