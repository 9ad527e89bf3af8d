//! Inputs as jobs. A worker checks a small one alone, so a folder of them keeps every thread busy.
//! A long one waits until those before it are done, and then shares out its pieces.

use std::fs;
use std::iter::Peekable;
use std::ops::{ControlFlow, RangeFrom};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::input::{Content, HAS_FILES, Input};
use super::output::{Output, Shown};
use super::piece_jobs::{self, Ending};
use super::queue::{Queue, lock};
use super::scheduler::{self, Jobs};
use super::{Shared, Show};
use crate::error::Error;
use crate::io::pieces::Document;
use crate::read::{self, ErrorKind, InputError, ReadOptions};

/// Some formats are read whole, so larger files are opened only one at a time.
const LARGEST_OPENED_EARLY: u64 = 16 << 20;
/// An input's worker waits for its turn once it holds results of this many bytes.
const MOST_KEPT: usize = 1 << 20;

pub(super) type Inputs<'s, 'a> = &'s mut (dyn Iterator<Item = Input<'a>> + Send);

/// How an input came to be checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reached {
    /// The user named it, so it is an error if it holds no grid.
    ByName,
    /// It is skipped if it holds no grid, and put off if it is a picture.
    InFolder,
    /// It is a picture that was put off, in a folder that has turned out to hold no other grid.
    AsLastResort,
}

struct InputJobs<'s, 'i, 'a> {
    shared: &'s Shared,
    reached: Reached,
    inputs: Mutex<(Peekable<Inputs<'i, 'a>>, RangeFrom<u64>)>,
    turns: Turns<'s>,
}

struct Turns<'s> {
    outputs: Queue<'s, Vec<Output>>,
    /// Puzzles are looked up in input order, so that it is the later copy that fails.
    duplicates: Queue<'static, ()>,
}

/// One input on its way through the run.
pub(super) struct InputJob<'j, 's> {
    pub shared: &'j Shared,
    turns: &'j Turns<'s>,
    index: u64,
    /// No other input follows.
    pub is_last: bool,
    /// The outputs that are not yet due, and their size in bytes.
    kept: Mutex<(Vec<Output>, usize)>,
}

/// The documents of one input that hold no grid, each with its name and the reason.
struct Gridless {
    documents: Vec<(Arc<str>, InputError)>,
    /// The input has no other document.
    is_all: bool,
}

/// Checks the inputs, and delivers their outputs in order. A break is `deliver`'s.
pub(super) fn check(
    shared: &Shared,
    inputs: Inputs,
    reached: Reached,
    deliver: &mut (dyn FnMut(Output) -> ControlFlow<()> + Send),
) -> ControlFlow<()> {
    let outputs = Queue::new(|all: Vec<Output>| all.into_iter().try_for_each(&mut *deliver));
    let turns = Turns { outputs, duplicates: Queue::of_turns() };
    let jobs = InputJobs { shared, reached, inputs: Mutex::new((inputs.peekable(), 0..)), turns };
    // Answers are paired by position, so each input needs the count of all before it.
    scheduler::schedule(&jobs, if shared.answers.is_some() { 1 } else { shared.settings.threads });
    if jobs.turns.outputs.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

impl Jobs for InputJobs<'_, '_, '_> {
    type Worker = ();

    fn do_next(&self, (): &mut (), share: &mut dyn FnMut()) -> ControlFlow<()> {
        let mut inputs = lock(&self.inputs);
        let Some((input, index)) = inputs.0.next().zip(inputs.1.next()) else {
            return ControlFlow::Break(());
        };
        let is_last = inputs.0.peek().is_none();
        drop(inputs);
        if !is_last {
            share();
        }
        let (shared, turns) = (self.shared, &self.turns);
        let job = InputJob { shared, turns, index, is_last, kept: Mutex::default() };
        let flow = job.check(input, self.reached);
        if flow.is_break() || job.finish().is_break() {
            self.abandon();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn abandon(&self) {
        self.turns.outputs.stop();
        self.turns.duplicates.stop();
    }
}

impl InputJob<'_, '_> {
    fn check(&self, Input { name, content }: Input<'_>, reached: Reached) -> ControlFlow<()> {
        let name = name.into();
        match content {
            Content::Refused(error) => self.refuse(&name, &error, reached),
            Content::Document(document) => (self.check_document(&name, *document, false))
                .unwrap_or_else(|error| self.refuse(&name, &error, reached)),
            Content::Stream(stream) => {
                self.wait_until_due()?;
                self.list(&name, self.read(&name, read::Input::Stream(stream), false)?, reached)
            }
            Content::Path(path) if HAS_FILES => self.check_file(&name, path, reached),
            Content::Path(_) => self.refuse(&name, &InputError::new("there are no files"), reached),
        }
    }

    fn check_file(&self, name: &Arc<str>, path: PathBuf, reached: Reached) -> ControlFlow<()> {
        let settings = &self.shared.settings;
        match fs::metadata(&path) {
            Err(error) => return self.refuse(name, &error.into(), reached),
            Ok(_) if (settings.is_own_output)(&path) => {
                return self.refuse(name, &InputError::own_output(), reached);
            }
            Ok(found) if found.is_file() && found.len() <= LARGEST_OPENED_EARLY => {}
            Ok(found) if found.is_file() => self.wait_until_due()?,
            // A pipe cannot be read a second time, for its pictures.
            Ok(_) => {
                self.wait_until_due()?;
                return self.list(name, self.read(name, read::Input::File(&path), false)?, reached);
            }
        }
        let skip_pictures = !settings.pictures && reached != Reached::AsLastResort;
        let mut skipped = self.read(name, read::Input::File(&path), skip_pictures)?;
        if skipped.is_all && skipped.documents.iter().any(|it| it.1.is_skipped_picture()) {
            if reached == Reached::InFolder {
                let why = skipped.documents.iter().map(|(name, why)| Error::of_input(name, why));
                return self.put(Output::new(name, vec![Shown::PutOff(path, why.collect())]));
            }
            skipped = self.read(name, read::Input::File(&path), false)?;
        }
        self.list(name, skipped, reached)
    }

    /// Checks each document of an input, and returns those that hold no grid.
    fn read(
        &self,
        name: &Arc<str>,
        input: read::Input,
        skip_pictures: bool,
    ) -> ControlFlow<(), Gridless> {
        let may_be_copied = matches!(self.shared.show, Show::Keep { .. });
        let options =
            ReadOptions { skip_pictures, may_be_copied, ..self.shared.settings.read.clone() };
        let mut flow = ControlFlow::Continue(());
        let mut gridless = Gridless { documents: Vec::new(), is_all: true };
        read::open(input, &options, &mut |member, document| {
            let name = member.map_or_else(|| name.clone(), |it| format!("{name}/{it}").into());
            match document.and_then(|it| self.check_document(&name, it, member.is_some())) {
                Err(why) if why.holds_no_grid() => gridless.documents.push((name, why)),
                checked => {
                    gridless.is_all = false;
                    flow = checked.unwrap_or_else(|it| self.refuse(&name, &it, Reached::ByName));
                }
            }
            flow
        });
        flow.map_continue(|()| gridless)
    }

    /// Tells of the documents of an input that hold no grid.
    fn list(&self, input: &Arc<str>, gridless: Gridless, reached: Reached) -> ControlFlow<()> {
        let mut why = InputError::no_grid("no grid found in it");
        for (name, error) in gridless.documents {
            if name == *input {
                why = error;
            } else {
                self.refuse(&name, &error, Reached::InFolder)?;
            }
        }
        if gridless.is_all { self.refuse(input, &why, reached) } else { ControlFlow::Continue(()) }
    }

    fn check_document(
        &self,
        name: &Arc<str>,
        mut document: Document<'_>,
        is_member: bool,
    ) -> Result<ControlFlow<()>, InputError> {
        let keeps = matches!(self.shared.show, Show::Keep { .. });
        let copier = document.copier.take().filter(|_| keeps);
        if keeps && copier.is_none() {
            let header = Shown::Header(document.header.clone().ok_or_else(cannot_keep)?);
            if self.put(Output::new(name, vec![header])).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        let Ending { totals, kept, flow } = piece_jobs::check(self, name, document, is_member);
        if flow?.is_break() {
            return Ok(ControlFlow::Break(()));
        } else if totals.records() == 0 {
            return Err(InputError::no_grid("no grid found"));
        }
        // Some formats have no columns, and so no way to miss one.
        let column = self.shared.settings.read.answer_column.as_deref().filter(|&it| it != "none");
        if let Some(column) = column.filter(|_| totals.has_unanswered_pass()) {
            let cause = format!("there is no column `{column}`, so only puzzles were checked");
            return Err(InputError::new(cause));
        }
        if let Some(column) =
            self.shared.settings.read.group_column.as_ref().filter(|_| totals.groups.is_empty())
        {
            return Err(InputError::new(format!(
                "there is no column `{column}` to split the totals by"
            )));
        }
        let copy = copier.map(|copy| copy(totals.records(), &kept)).transpose()?;
        Ok(copy.map_or(ControlFlow::Continue(()), |file| {
            self.put(Output::new(name, vec![Shown::File(file)]))
        }))
    }

    fn refuse(&self, name: &Arc<str>, error: &InputError, reached: Reached) -> ControlFlow<()> {
        let error = Error::of_input(name, error);
        if reached != Reached::ByName && error.kind() == ErrorKind::NoGrid {
            return self.put(Output::new(name, vec![Shown::Skipped(error)]));
        }
        self.shared.answers.iter().for_each(|answers| lock(answers).lose_step());
        self.put(Output::new(name, vec![Shown::Error(error)]))
    }

    /// Passes an output on at once if the earlier inputs are done, and otherwise keeps it.
    pub(super) fn put(&self, output: Output) -> ControlFlow<()> {
        let mut kept = lock(&self.kept);
        kept.1 += output.bytes();
        kept.0.push(output);
        if self.turns.outputs.is_due(self.index) || kept.1 > MOST_KEPT {
            return self.turns.outputs.deliver_part(self.index, std::mem::take(&mut *kept).0);
        }
        ControlFlow::Continue(())
    }

    /// Waits until the earlier inputs are done.
    pub(super) fn wait_until_due(&self) -> ControlFlow<()> {
        self.turns.outputs.wait_until_due(self.index)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.turns.outputs.is_stopped()
    }

    /// Waits until the puzzles of the earlier inputs have been looked up.
    pub(super) fn begin_lookups(&self) -> ControlFlow<()> {
        self.turns.duplicates.wait_until_due(self.index)
    }

    /// Lets the next input look up its puzzles.
    pub(super) fn end_lookups(&self) -> ControlFlow<()> {
        self.turns.duplicates.finish(self.index, (), 0)
    }

    fn finish(&self) -> ControlFlow<()> {
        self.end_lookups()?;
        let (outputs, bytes) = std::mem::take(&mut *lock(&self.kept));
        self.turns.outputs.finish(self.index, outputs, bytes)
    }
}

fn cannot_keep() -> InputError {
    InputError::new(
        "--keep needs a record on each line, as in CSV or JSON Lines, or a .npy or Parquet file; \
         filter other formats with `check_file` in the Python package",
    )
}
