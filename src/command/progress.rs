//! A progress bar for long runs, if standard error is a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::explain::words;
use crate::report::Totals;

/// A run that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

pub(super) struct ProgressLine {
    next_refresh: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl ProgressLine {
    pub(super) fn new() -> Self {
        Self { next_refresh: io::stderr().is_terminal().then(|| Instant::now() + DELAY), bar: None }
    }

    pub(super) fn update(&mut self, totals: &Totals, part: Option<f64>) {
        if self.next_refresh.is_none_or(|due| Instant::now() < due) {
            return;
        }
        self.next_refresh = Some(Instant::now() + REFRESH);
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS));
        let template = match part {
            Some(_) => "[{bar:30}] {percent:>3}%  {msg}",
            None => "{spinner} {msg}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_position((part.unwrap_or(0.0) * STEPS as f64) as u64);
        let (records, failed) = (words::count(totals.records(), "record"), totals.not_passed());
        bar.set_message(format!("{records}, {} did not pass", words::grouped(failed)));
        bar.tick();
    }

    /// Takes the bar off the screen, until the next update.
    pub(super) fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
