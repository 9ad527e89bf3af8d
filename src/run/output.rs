//! What workers hand in, and how it becomes totals and events.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::found::PutOff;
use super::{Event, Shared, Show, Sink};
use crate::error::Error;
use crate::model::Message;
use crate::read::{ErrorKind, InputError};
use crate::report::{Report, Totals};

/// The result of one job.
pub(super) struct JobResult {
    pub input: Arc<str>,
    pub totals: Totals,
    pub shown: Vec<OutputItem>,
    /// The indices of the records to keep, in a format that has no text.
    pub kept: Vec<u64>,
    /// How much of the input is done after it.
    pub part: Option<f64>,
}

pub(super) enum OutputItem {
    Text(Vec<u8>),
    /// The text above the first record, for [`Show::Keep`].
    Header(Vec<u8>),
    /// A whole file of a binary format, which nothing can be joined to.
    File(Vec<u8>),
    /// An exported puzzle that no other may follow.
    WholeFile(String),
    Report(Box<Report>),
    Description(Message),
    Note(Message),
    Skipped(Error),
    PutOff(PutOff),
    Error(Error),
}

impl JobResult {
    pub(super) fn new(input: &Arc<str>, shown: Vec<OutputItem>) -> Self {
        Self {
            input: input.clone(),
            totals: Totals::default(),
            shown,
            kept: Vec::new(),
            part: None,
        }
    }

    pub(super) fn append(&mut self, later: Self) {
        self.totals.merge(later.totals);
        self.shown.extend(later.shown);
    }

    /// Roughly how much memory it holds.
    pub(super) fn bytes(&self) -> usize {
        const REPORT: usize = 4 << 10;
        let bytes = |shown: &OutputItem| match shown {
            OutputItem::Text(text) => text.capacity(),
            _ => REPORT,
        };
        size_of::<Self>() + self.shown.iter().map(bytes).sum::<usize>()
    }
}

/// Takes outputs in input order.
#[derive(Default)]
pub(super) struct Collector {
    pub totals: Totals,
    pub put_off: Vec<PutOff>,
    /// Files with one header are joined under it.
    last_header: Option<Vec<u8>>,
    has_written_file: bool,
    has_whole_file: bool,
}

impl Collector {
    pub(super) fn take(
        &mut self,
        output: JobResult,
        shared: &Shared,
        sink: Sink,
    ) -> ControlFlow<()> {
        let JobResult { input, totals, shown, part, .. } = output;
        let has_records = totals.records() > 0;
        self.totals.merge(totals);
        shown.into_iter().try_for_each(|shown| self.show(shown, &input, shared, sink))?;
        if has_records {
            sink(Event::Progress { totals: &self.totals, part })?;
        }
        ControlFlow::Continue(())
    }

    fn refuse_to_join(&mut self, input: &str, shared: &Shared, sink: Sink) -> ControlFlow<()> {
        let error = InputError::new(
            "--keep writes an array or a Parquet file by itself, so give only that one input",
        );
        self.show(OutputItem::Error(Error::of_input(input, &error)), input, shared, sink)?;
        ControlFlow::Break(())
    }

    fn show(
        &mut self,
        shown: OutputItem,
        input: &str,
        shared: &Shared,
        sink: Sink,
    ) -> ControlFlow<()> {
        let front_end = shared.settings.front_end;
        match shown {
            OutputItem::Text(text) => sink(Event::Text(&text)),
            OutputItem::Header(_) | OutputItem::File(_) if self.has_written_file => {
                self.refuse_to_join(input, shared, sink)
            }
            OutputItem::File(_) if self.last_header.is_some() => {
                self.refuse_to_join(input, shared, sink)
            }
            OutputItem::File(bytes) => {
                self.has_written_file = true;
                sink(Event::Text(&bytes))
            }
            OutputItem::Header(header) if Some(&header) == self.last_header.as_ref() => {
                ControlFlow::Continue(())
            }
            OutputItem::Header(header) => sink(Event::Text(self.last_header.insert(header))),
            OutputItem::WholeFile(_) if self.has_whole_file => {
                let message = "that format holds one puzzle, so only the first was written";
                self.show(
                    OutputItem::Error(Error::new(ErrorKind::WrongCount, message)),
                    input,
                    shared,
                    sink,
                )?;
                ControlFlow::Break(())
            }
            OutputItem::WholeFile(text) => {
                self.has_whole_file = true;
                sink(Event::Text(text.as_bytes()))
            }
            OutputItem::Report(report) if matches!(shared.show, Show::FirstFailures(_)) => {
                let room = shared.room.load(Ordering::Relaxed);
                let Some(left) = room.checked_sub(usize::from(!report.passed())) else {
                    return ControlFlow::Continue(());
                };
                shared.room.store(left, Ordering::Relaxed);
                sink(Event::Report(Box::new(report.explained(&shared.settings))))
            }
            OutputItem::Report(report) => sink(Event::Report(report)),
            OutputItem::Description(how) => sink(Event::Description {
                input,
                text: &how.worded(front_end),
                advice: how.advice(),
            }),
            OutputItem::Note(note) => {
                sink(Event::Note { input, text: &note.worded(front_end), advice: note.advice() })
            }
            OutputItem::Skipped(why) => sink(Event::Skipped(why.worded(front_end))),
            OutputItem::PutOff(put_off) => {
                self.put_off.push(put_off);
                ControlFlow::Continue(())
            }
            OutputItem::Error(error) => {
                self.totals.errors += 1;
                sink(Event::Error(error.worded(front_end)))
            }
        }
    }
}
