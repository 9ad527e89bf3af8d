//! The one pipeline behind the command, the library and the bindings.
//!
//! The [`scheduler`] gives each thread a job: a whole input ([`input_jobs`], [`documents`]), or a piece of a long
//! one ([`piece_jobs`]). A [`worker`] judges its records, and a [queue](crate::io::queue) puts the results back in
//! input order.

mod against;
mod answers;
pub(crate) mod batch;
#[cfg(feature = "pictures")]
mod book;
mod documents;
mod duplicates;
mod event;
#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "no_folder.rs")]
mod folder;
mod found;
mod input;
mod input_jobs;
mod output;
mod pairs;
mod piece_jobs;
pub(crate) mod scheduler;
pub(crate) mod single;
#[cfg(test)]
mod tests;
mod worker;

use std::iter;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use answers::AnswerFile;
use duplicates::Duplicates;
pub(crate) use event::Sink;
pub use event::{Event, Show};
use folder::Filter;
use found::{Neighbours, PutOff};
use input::HAS_FILES;
pub use input::Input;
use input_jobs::{Inputs, Reached};
use output::Collector;
use worker::Worker;

use crate::error::Error;
use crate::explain::words;
use crate::io::pieces::Buffers;
use crate::model::{Advice, Message, OptionName};
use crate::read::{ErrorKind, InputError};
use crate::report::Totals;
use crate::settings::Settings;

/// Checks the inputs into one set of totals.
pub(crate) fn run(settings: &Settings, inputs: Vec<Input<'_>>, show: Show, sink: Sink) -> Totals {
    let mut run = Run::new(settings.clone(), show);
    let _ = run.check_all(inputs, sink);
    run.collector.totals
}

struct Run {
    shared: Shared,
    collector: Collector,
}

/// What all the threads of a run see.
struct Shared {
    settings: Settings,
    show: Show,
    /// How many more failures [`Show::FirstFailures`] has room for.
    room: AtomicUsize,
    duplicates: Option<Mutex<Duplicates>>,
    answers: Option<Mutex<AnswerFile>>,
    /// Setting a worker up costs more than checking a small file, so each serves many.
    idle_workers: Mutex<Vec<(Worker, Buffers)>>,
}

impl Run {
    fn new(mut settings: Settings, show: Show) -> Self {
        settings.threads = settings.thread_count();
        let room = if let Show::FirstFailures(most) = show { most } else { 0 }.into();
        let looks_up = settings.duplicates || !settings.against.is_empty();
        let duplicates = looks_up.then(|| Mutex::new(Duplicates::new(&settings)));
        let shared = Shared {
            settings,
            show,
            room,
            duplicates,
            answers: None,
            idle_workers: Mutex::default(),
        };
        Self { shared, collector: Collector::default() }
    }

    fn check_all(&mut self, inputs: Vec<Input<'_>>, sink: Sink) -> ControlFlow<()> {
        let is_one_file = matches!(&inputs[..], [only] if only.as_folder().is_none());
        if !self.shared.settings.read.cells.is_empty() && !is_one_file {
            let message =
                Advice::give(OptionName::Cell, "corrects one picture, so give only that file");
            self.fail(Error::new(ErrorKind::InvalidOption, message), sink)?;
            return ControlFlow::Break(());
        }
        #[cfg(feature = "pictures")]
        let inputs = book::paired(inputs, &mut self.shared.settings);
        if HAS_FILES {
            self.read_other_files(sink)?;
        }
        let mut inputs = inputs.into_iter().peekable();
        while let Some(next) = inputs.peek() {
            if let Some(folder) = next.as_folder() {
                self.check_folder(folder, sink)?;
                inputs.next();
            } else {
                let named = &mut iter::from_fn(|| inputs.next_if(|it| it.as_folder().is_none()));
                self.check(named, Reached::ByName, sink)?;
            }
        }
        let answers = self.shared.answers.take().filter(|_| HAS_FILES);
        if let Some((file, error)) = answers.and_then(|it| it.into_inner().ok()?.left_over()) {
            self.fail(Error::of_input(&file, &error), sink)?;
        }
        self.check_count(sink)
    }

    /// Takes in the puzzles to compare with, and opens the file of answers.
    fn read_other_files(&mut self, sink: Sink) -> ControlFlow<()> {
        self.shared.settings.against.clone().iter().try_for_each(|it| self.learn(it, sink))?;
        // Passes would mean nothing without all of the puzzles to compare with.
        if self.collector.totals.errors > 0 {
            return ControlFlow::Break(());
        }
        let Settings { answers, read, is_own_output, .. } = &mut self.shared.settings;
        let Some(path) = answers else { return ControlFlow::Continue(()) };
        if is_own_output(path) {
            let error = Error::of_input(&path.to_string_lossy(), &InputError::own_output());
            self.fail(error, sink)?;
            return ControlFlow::Break(());
        }
        let mut options = read.clone();
        options.puzzle_column = read.answer_column.take();
        options.answer_column = None;
        options.holds_answers = true;
        options.group_column = None;
        options.cells.clear();
        options.puzzles_only = options.puzzle_column.is_some();
        read.puzzles_only = true;
        read.tokens = crate::cells::tokens::beside_answer(read.tokens);
        self.shared.answers = Some(Mutex::new(AnswerFile::open(path, options)));
        ControlFlow::Continue(())
    }

    fn check(&mut self, inputs: Inputs, reached: Reached, sink: Sink) -> ControlFlow<()> {
        let Self { shared, collector } = self;
        input_jobs::check(shared, inputs, reached, &mut |it| collector.take(it, shared, sink))
    }

    fn check_folder(&mut self, folder: &Path, sink: Sink) -> ControlFlow<()> {
        let Settings { ignore_files, ref exclude, .. } = self.shared.settings;
        let files = match Filter::new(ignore_files, exclude) {
            Ok(filter) => filter.files_under(folder),
            Err(error) => {
                self.fail(Error::new(error.kind(), error.message().clone()), sink)?;
                return ControlFlow::Break(());
            }
        };
        let (before, mut has_source) = (self.collector.totals.clone(), false);
        let files = &mut files.inspect(|file| has_source |= found::is_source(&file.name));
        self.check(files, Reached::InFolder, sink)?;
        let has_grids = self.collector.totals.unprinted_grids() > before.unprinted_grids();
        let in_folder = |own: PutOff| {
            let neighbours = own.neighbours.and(Neighbours { has_source, has_grids });
            Input::put_off(PutOff { neighbours, ..own })
        };
        let printed = &mut std::mem::take(&mut self.collector.put_off).into_iter().map(in_folder);
        self.check(printed, Reached::InFolder, sink)?;
        let after = &self.collector.totals;
        if after.accounted_for() > before.accounted_for() {
            return ControlFlow::Continue(());
        }
        let may_be_ignored = ignore_files && after.skipped == before.skipped;
        let advice = may_be_ignored
            .then(|| Advice::give(OptionName::NoIgnore, "also reads the files that Git ignores"));
        self.refuse_gridless(folder, advice, sink)
    }

    fn refuse_gridless(
        &mut self,
        folder: &Path,
        advice: Option<Advice>,
        sink: Sink,
    ) -> ControlFlow<()> {
        let cause = Message::new("no file in this folder holds a grid");
        let error = InputError::no_grid(advice.into_iter().fold(cause, Message::advising));
        let refused = Input::refused(folder.to_string_lossy(), error);
        self.check(&mut iter::once(refused), Reached::ByName, sink)
    }

    fn check_count(&mut self, sink: Sink) -> ControlFlow<()> {
        let found = self.collector.totals.records();
        let Some(wanted) = self.shared.settings.records.filter(|&wanted| wanted != found) else {
            return ControlFlow::Continue(());
        };
        let (found, wanted) = (words::count(found, "record"), words::grouped(wanted));
        let option = self.shared.settings.front_end.option(OptionName::Records, None);
        let message = format!("found {found}, but {option} asks for exactly {wanted}");
        self.fail(Error::new(ErrorKind::WrongCount, message), sink)
    }

    fn fail(&mut self, error: Error, sink: Sink) -> ControlFlow<()> {
        self.collector.totals.errors += 1;
        sink(Event::Error(error.worded(self.shared.settings.front_end)))
    }
}
