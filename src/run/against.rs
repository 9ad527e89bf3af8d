//! Taking in the puzzles that no record may repeat, such as those of a training set.

use std::iter;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use super::duplicates::Duplicates;
use super::folder::files_under;
use super::input_jobs::Reached;
use super::{Event, Input, Run, Show, Sink};
use crate::error::Error;
use crate::io::queue::lock;
use crate::model::Code;
use crate::read::InputError;
use crate::settings::Settings;

impl Run {
    /// Takes in the puzzles of a file or folder, which the records must not repeat.
    ///
    /// A training file that was skipped would let its puzzles pass, so only an empty one may be.
    pub(super) fn learn(&mut self, path: &Path, sink: Sink) -> ControlFlow<()> {
        if !path.is_dir() {
            return self.learn_file(Input::path(path), sink);
        }
        let is_own_output = self.shared.settings.is_own_output;
        let is_empty = |path: &Path| path.metadata().is_ok_and(|it| it.len() == 0);
        let mut has_files = false;
        for file in files_under(path) {
            if file.as_path().is_some_and(|path| is_empty(path) || is_own_output(path)) {
                self.check(&mut iter::once(file), Reached::InFolder, sink)?;
            } else {
                has_files = true;
                self.learn_file(file, sink)?;
            }
        }
        if has_files { ControlFlow::Continue(()) } else { self.refuse_gridless(path, None, sink) }
    }

    fn learn_file(&mut self, file: Input<'_>, sink: Sink) -> ControlFlow<()> {
        let Settings { limits, threads, exact, is_own_output, mut read, .. } =
            self.shared.settings.clone();
        read.answer_column = None;
        read.puzzles_only = true;
        read.column_may_be_absent = true;
        read.group_column = None;
        read.cells.clear();
        let settings =
            Settings { limits, threads, exact, is_own_output, read, ..Settings::default() };
        let (mut learner, name) = (Self::new(settings, Show::Nothing), file.name.clone());
        let set_learning = |duplicates: Option<Mutex<Duplicates>>, learning| {
            duplicates.inspect(|it| lock(it).set_learning(learning))
        };
        learner.shared.duplicates = set_learning(self.shared.duplicates.take(), true);
        let flow = learner.check(&mut iter::once(file), Reached::ByName, sink);
        self.shared.duplicates = set_learning(learner.shared.duplicates, false);
        let learnt = learner.collector.totals;
        self.collector.totals.errors += learnt.errors;
        self.collector.totals.skipped.merge(learnt.skipped);
        flow?;
        if learnt.with_code(Code::NotRead) + learnt.skipped.formats > 0 {
            let cause = "part of this was not read, so a copy of a puzzle in it could pass";
            return self.fail(Error::of_input(&name, &InputError::new(cause)), sink);
        }
        match learnt.malformed() {
            0 => ControlFlow::Continue(()),
            all if all == learnt.records() => {
                let cause = "every record here is malformed, so there is nothing to compare with";
                self.fail(Error::of_input(&name, &InputError::new(cause)), sink)
            }
            _ => sink(Event::Note {
                input: &name,
                text: "malformed records here were not compared",
                advice: &[],
            }),
        }
    }
}
