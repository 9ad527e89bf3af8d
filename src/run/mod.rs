//! The one pipeline behind the command, the library and the bindings.
//!
//! Threads each take a job from a feed ([`lines`] or [`pieces`]), judge it ([`work`]), and hand
//! in the result, which reaches the caller in input order ([`crew`]).

mod answers;
pub(crate) mod batch;
mod blocks;
mod crew;
mod duplicates;
mod grids;
mod job;
mod lane;
mod lines;
mod pieces;
mod settings;
pub(crate) mod single;
pub(crate) mod spawn;
#[cfg(test)]
mod tests;
mod totals;
mod turns;
mod work;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use answers::Answers;
use duplicates::Duplicates;
use job::Pace;
pub use settings::{Settings, Show};
pub use totals::Totals;

use crate::judge::Claim;
use crate::read::{self, Body, Document, Input, InputError};
use crate::report::Report;

pub enum Event<'a> {
    Text(&'a [u8]),
    Report(Box<Report>),
    /// How an input is read.
    Description {
        file: &'a str,
        text: &'a str,
    },
    /// Something that the user should know about an input. It may come more than once.
    Note {
        file: &'a str,
        text: &'a str,
    },
    /// A file in a folder or an archive holds no grid.
    Skipped {
        file: &'a str,
        why: &'a InputError,
    },
    Error {
        file: &'a str,
        error: &'a InputError,
    },
    /// `part` is how much of the current input is done, from 0 to 1, if its length is known.
    Progress {
        totals: &'a Totals,
        part: Option<f64>,
    },
}

/// Takes events in input order, one at a time, from any thread. A break ends the run.
pub type Sink<'a> = &'a mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send);

/// Checks any number of inputs into one set of totals.
pub struct Run {
    settings: Settings,
    show: Show,
    totals: Totals,
    duplicates: Duplicates,
    answers: Option<Answers>,
    /// Under [`Show::Keep`], files with one header are joined under it.
    last_header: Vec<u8>,
}

impl Run {
    pub fn new(mut settings: Settings, show: Show) -> Self {
        settings.threads = settings.thread_count();
        let duplicates = Duplicates::new(&settings);
        let totals = Totals::default();
        Self { settings, show, totals, duplicates, answers: None, last_header: Vec::new() }
    }

    /// Pairs the records from now on with those of a file, or of standard input for `-`.
    pub fn answer_with(&mut self, path: &Path) {
        let mut options = self.settings.read.clone();
        options.puzzle_column = self.settings.read.answer_column.take();
        options.answer_column = None;
        options.puzzles_only = options.puzzle_column.is_some();
        self.settings.read.puzzles_only = true;
        self.answers = Some(Answers::open(path, options));
    }

    /// Takes in puzzles that the records checked later must not repeat. Call it before `check`.
    pub fn exclude(&mut self, name: &str, input: Input<'_>, sink: Sink) -> ControlFlow<()> {
        let mut settings = Settings { claim: Claim::default(), ..self.settings.clone() };
        settings.read.answer_column = None;
        settings.read.puzzles_only = true;
        settings.read.column_may_be_absent = true;
        let mut learner = Self::new(settings, Show::Nothing);
        learner.duplicates = std::mem::take(&mut self.duplicates).learning(true);
        let flow = learner.check(name, input, false, sink);
        self.duplicates = learner.duplicates.learning(false);
        self.totals.errors += learner.totals.errors;
        flow?;
        match learner.totals.malformed() {
            0 => ControlFlow::Continue(()),
            all if all == learner.totals.records() => {
                let cause = "every record here is malformed, so there is nothing to compare with";
                self.refuse(name, &InputError::new(cause), false, sink)
            }
            _ => sink(Event::Note { file: name, text: "malformed records here were not compared" }),
        }
    }

    /// Checks one input. One that was only `found` in a folder is skipped if it holds no grid.
    pub fn check(
        &mut self,
        name: &str,
        input: Input<'_>,
        found: bool,
        sink: Sink,
    ) -> ControlFlow<()> {
        let before = self.totals.accounted_for();
        let options = self.settings.read.clone();
        let (mut flow, mut bundled) = (ControlFlow::Continue(()), false);
        read::open(input, &options, &mut |member, document| {
            bundled |= member.is_some();
            let file: Arc<str> = member.map_or(name.into(), |it| format!("{name}/{it}").into());
            flow = match document.and_then(|document| self.check_document(&file, document, sink)) {
                Ok(flow) => flow,
                Err(error) => self.refuse(&file, &error, found || member.is_some(), sink),
            };
            flow
        });
        flow?;
        if bundled && before == self.totals.accounted_for() {
            return self.refuse(name, &InputError::no_grid("no grid found in it"), found, sink);
        }
        ControlFlow::Continue(())
    }

    /// Reports an input that could not be read to its end.
    pub fn refuse(
        &mut self,
        file: &str,
        error: &InputError,
        found: bool,
        sink: Sink,
    ) -> ControlFlow<()> {
        if found && error.holds_no_grid() {
            return sink(Event::Skipped { file, why: error });
        }
        self.totals.errors += 1;
        if let Some(answers) = &mut self.answers {
            answers.lose_step();
        }
        sink(Event::Error { file, error })
    }

    /// Says what can only be known after the last input.
    pub fn finish(&mut self, sink: Sink) -> ControlFlow<()> {
        match self.answers.take().and_then(Answers::left_over) {
            Some((file, error)) => self.refuse(&file, &error, false, sink),
            None => ControlFlow::Continue(()),
        }
    }

    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    fn check_document(
        &mut self,
        file: &Arc<str>,
        document: Document<'_>,
        sink: Sink,
    ) -> Result<ControlFlow<()>, InputError> {
        if self.introduce(file, &document, sink)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let before = self.totals.clone();
        let pace = Pace::new(&self.settings, self.show);
        self.duplicates.begin(file);
        let crew = crew::Crew {
            file,
            settings: &self.settings,
            show: self.show,
            duplicates: &mut self.duplicates,
            totals: &mut self.totals,
            sink,
        };
        // The web page never has a file of answers, and is smaller without the pairing.
        let flow = match (document.body, self.answers.as_mut().filter(|_| !cfg!(page))) {
            (body, Some(answers)) => crew.run(&pieces::Feed::new(answers.pair(body), pace)),
            (Body::Pieces(pieces), None) => crew.run(&pieces::Feed::new(pieces, pace)),
            (Body::Lines { bytes, reader, lane }, None) => {
                crew.run(&lines::Feed::new(bytes, reader, lane, pace)?)
            }
        }?;
        if flow.is_continue() && self.totals.records() == before.records() {
            return Err(InputError::no_grid("no grid found"));
        }
        // Some formats have no columns, and so no way to miss one.
        let column = self.settings.read.answer_column.as_deref().filter(|&name| name != "none");
        if let Some(column) = column.filter(|_| self.totals.has_unanswered_pass_since(&before)) {
            let cause = format!("there is no column `{column}`, so only puzzles were checked");
            return Err(InputError::new(cause));
        }
        Ok(flow)
    }

    fn introduce(
        &mut self,
        file: &str,
        document: &Document<'_>,
        sink: Sink,
    ) -> Result<ControlFlow<()>, InputError> {
        if matches!(self.show, Show::Keep { .. }) {
            let header = document.header.as_ref().ok_or_else(|| {
                InputError::new(
                    "--keep needs a record on each line: lines, CSV or JSON Lines; \
                     filter other formats with `check_file` in the Python package",
                )
            })?;
            if *header != self.last_header {
                self.last_header.clone_from(header);
                if sink(Event::Text(header)).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(match &document.description {
            Some(text) => sink(Event::Description { file, text }),
            None => ControlFlow::Continue(()),
        })
    }
}
