//! The documents of one input: which are checked, and what is said of those that give no record.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::Show;
use super::found::{self, Fate, Neighbours, PutOff};
use super::input::{HAS_FILES, Input, InputContent};
use super::input_jobs::{InputJob, Reached};
use super::output::{JobResult, OutputItem};
use super::piece_jobs::{self, CheckedDocument};
use crate::error::Error;
use crate::io::input::LeftOut;
use crate::io::pieces::{Document, Part};
use crate::io::queue::lock;
use crate::model::{Record, Source};
use crate::read::{self, InputError, ReadOptions};
use crate::report::Totals;

/// Some formats are read whole, so larger files are opened only one at a time.
const LARGEST_OPENED_EARLY: u64 = 16 << 20;

/// Which of an input's documents are read. Pictures and PDFs come last, where an input can be read
/// twice, since it depends on the other files whether they are puzzles.
#[derive(Clone, Copy)]
enum Pass<'p> {
    Only,
    First,
    Second(&'p PutOff),
}

/// One input, as its documents are checked.
struct Documents<'d, 'j, 's> {
    job: &'d InputJob<'j, 's>,
    input: Arc<str>,
    reached: Reached,
    put_off: Vec<(Arc<str>, InputError)>,
    neighbours: Neighbours,
    /// Some document has given a record or an error.
    has_result: bool,
}

/// Checks all that one input holds. A break ends the run.
pub(super) fn check(job: &InputJob, input: Input<'_>, reached: Reached) -> ControlFlow<()> {
    let name: Arc<str> = input.name.into();
    let (put_off, neighbours) = Default::default();
    let mut all =
        Documents { job, input: name.clone(), reached, put_off, neighbours, has_result: false };
    match input.content {
        InputContent::Refused(why) => all.take(&name, Err(why), None),
        InputContent::Document(document) => all.take(&name, Ok(*document), None),
        InputContent::Stream(stream) => {
            job.wait_until_due()?;
            all.read(read::ByteSource::Stream(stream), Pass::Only)
        }
        InputContent::Path(path) if HAS_FILES => all.read_file(path),
        InputContent::PutOff(put_off) if HAS_FILES => all.read_printed(*put_off),
        _ => all.fail(&name, &InputError::new("there are no files")),
    }?;
    if reached == Reached::ByName && !all.has_result {
        return all.fail(&name, &InputError::no_grid("no grid found in it"));
    }
    ControlFlow::Continue(())
}

impl Documents<'_, '_, '_> {
    fn read_file(&mut self, path: PathBuf) -> ControlFlow<()> {
        let (job, name) = (self.job, self.input.clone());
        match fs::metadata(&path) {
            Err(error) => return self.fail(&name, &error.into()),
            Ok(_) if (job.shared.settings.is_own_output)(&path) => {
                return self.take(&name, Err(InputError::own_output()), None);
            }
            Ok(found) if found.is_file() && found.len() <= LARGEST_OPENED_EARLY => {}
            Ok(found) if found.is_file() => job.wait_until_due()?,
            // A pipe cannot be read a second time.
            Ok(_) => {
                job.wait_until_due()?;
                return self.read(read::ByteSource::File(&path), Pass::Only);
            }
        }
        self.read(read::ByteSource::File(&path), Pass::First)?;
        let documents = std::mem::take(&mut self.put_off);
        let put_off = PutOff { path, documents, neighbours: self.neighbours };
        match self.reached {
            _ if put_off.documents.is_empty() => ControlFlow::Continue(()),
            Reached::ByName => self.read_printed(put_off),
            Reached::InFolder => job.put(JobResult::new(&name, vec![OutputItem::PutOff(put_off)])),
        }
    }

    /// PDFs are always tried. Pictures beside other grids or source files are a project's art.
    fn read_printed(&mut self, mut put_off: PutOff) -> ControlFlow<()> {
        if !self.job.shared.settings.pictures && !put_off.neighbours.are_all_printed() {
            let is_picture = |(_, why): &mut (_, InputError)| why.left_out() != Some(LeftOut::Pdf);
            for (name, why) in put_off.documents.extract_if(.., is_picture) {
                self.skip(&name, &why)?;
            }
        }
        if put_off.documents.is_empty() {
            return ControlFlow::Continue(());
        }
        self.read(read::ByteSource::File(&put_off.path), Pass::Second(&put_off))
    }

    fn read(&mut self, input: read::ByteSource, pass: Pass) -> ControlFlow<()> {
        let shared = self.job.shared;
        let options = ReadOptions {
            skip_pictures: matches!(pass, Pass::First),
            may_be_copied: matches!(shared.show, Show::Keep { .. }),
            is_found: self.reached == Reached::InFolder,
            ..shared.settings.read.clone()
        };
        let mut flow = ControlFlow::Continue(());
        read::open(input, &options, &mut |member, document| {
            let input = &self.input;
            let name = member.map_or_else(|| input.clone(), |it| format!("{input}/{it}").into());
            self.neighbours.has_source |= member.is_some_and(found::is_source);
            flow = match (pass, document) {
                (Pass::First, Err(why)) if why.left_out().is_some_and(LeftOut::is_printed) => {
                    self.put_off.push((name, why));
                    ControlFlow::Continue(())
                }
                (Pass::Second(put_off), document) => self.take_printed(&name, document, put_off),
                (_, document) => self.take(&name, document, None),
            };
            flow
        });
        flow
    }

    fn take_printed(
        &mut self,
        name: &Arc<str>,
        document: Result<Document, InputError>,
        PutOff { documents, neighbours, .. }: &PutOff,
    ) -> ControlFlow<()> {
        let Some((_, unread)) = documents.iter().find(|it| it.0 == *name) else {
            return ControlFlow::Continue(());
        };
        let must_be_a_book = neighbours.has_source
            && !self.job.shared.settings.pictures
            && !found::names_a_collection(name);
        let document = match document {
            Ok(document) if must_be_a_book => only_a_book(document, unread),
            Err(why) if why.holds_no_grid() => Err(why.leaving_out(unread.left_out())),
            document => document,
        };
        self.take(name, document, Some(*neighbours))
    }

    /// Checks a document, or says why it gave no record.
    fn take(
        &mut self,
        name: &Arc<str>,
        document: Result<Document, InputError>,
        neighbours: Option<Neighbours>,
    ) -> ControlFlow<()> {
        let why = match document.and_then(|document| self.check(name, document)) {
            Ok(flow) => return flow,
            Err(why) => why,
        };
        let shared = self.job.shared;
        // Where records are counted off or copied, one that stands for a whole file has no place.
        let has_place = shared.answers.is_none() && !matches!(shared.show, Show::Keep { .. });
        let is_about_answers =
            shared.answers.is_some() && !why.holds_no_grid() && why.left_out().is_none();
        let is_named = self.reached == Reached::ByName && *name == self.input;
        match found::fate(name, &why, neighbours) {
            Fate::Skipped if !is_named && !is_about_answers => self.skip(name, &why),
            Fate::NotRead if !is_named && has_place => {
                let record = Record::not_read(Source::Memory, why.message().clone());
                let checked = self.check(name, Document::of_records(vec![record]));
                checked.unwrap_or_else(|error| self.fail(name, &error))
            }
            _ => self.fail(name, &why),
        }
    }

    /// An error is returned only if it came before any record.
    fn check(
        &mut self,
        name: &Arc<str>,
        mut document: Document,
    ) -> Result<ControlFlow<()>, InputError> {
        let job = self.job;
        let keeps = matches!(job.shared.show, Show::Keep { .. });
        let copier = document.copier.take().filter(|_| keeps);
        if keeps && copier.is_none() {
            let Some(header) = document.header.clone() else { return Err(cannot_keep(document)) };
            if job.put(JobResult::new(name, vec![OutputItem::Header(header)])).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        let CheckedDocument { totals, kept, flow } =
            piece_jobs::check(job, name, &document, *name != self.input);
        if flow == Ok(ControlFlow::Break(())) {
            return flow;
        } else if totals.records() == 0 {
            return flow.and(Err(InputError::no_grid("no grid found")));
        }
        self.has_result = true;
        self.neighbours.has_grids |= totals.unprinted_grids() > 0;
        let copy = flow
            .and_then(|_| require_columns(&totals, &job.shared.settings.read))
            .and_then(|()| copier.map(|copy| copy(totals.records(), &kept)).transpose());
        Ok(match copy {
            Ok(Some(file)) => job.put(JobResult::new(name, vec![OutputItem::File(file)])),
            Ok(None) => ControlFlow::Continue(()),
            Err(error) => self.fail(name, &error),
        })
    }

    fn skip(&self, name: &Arc<str>, why: &InputError) -> ControlFlow<()> {
        let mut output =
            JobResult::new(name, vec![OutputItem::Skipped(Error::of_skipped(name, why))]);
        output.totals.skipped.add(why);
        self.job.put(output)
    }

    fn fail(&mut self, name: &Arc<str>, error: &InputError) -> ControlFlow<()> {
        self.has_result = true;
        self.job.shared.answers.iter().for_each(|answers| lock(answers).lose_step());
        self.job.put(JobResult::new(name, vec![OutputItem::Error(Error::of_input(name, error))]))
    }
}

fn only_a_book<'a>(pdf: Document<'a>, unread: &InputError) -> Result<Document<'a>, InputError> {
    let description = pdf.description.clone();
    let parts = pdf.one_by_one().collect::<Result<Vec<Part>, _>>()?;
    let records = parts.iter().filter_map(|part| match part {
        Part::Record(record) => Some(&**record),
        _ => None,
    });
    if !found::is_a_book(records) {
        return Err(unread.clone());
    }
    let mut book = Document::of_parts(parts.into_iter().map(Ok));
    book.description = description;
    Ok(book)
}

/// Some formats have no columns, and so no way to miss one.
fn require_columns(totals: &Totals, options: &ReadOptions) -> Result<(), InputError> {
    let answers = options.answer_column.as_deref().filter(|&it| it != "none");
    if let Some(column) = answers.filter(|_| totals.has_unanswered_pass()) {
        let cause = format!("there is no column `{column}`, so only puzzles were checked");
        return Err(InputError::new(cause));
    }
    match options.group_column.as_ref().filter(|_| totals.groups.is_empty()) {
        Some(column) => {
            Err(InputError::new(format!("there is no column `{column}` to split the totals by")))
        }
        None => Ok(()),
    }
}

/// A document with no record has nothing to keep, and may be skipped like any other.
fn cannot_keep(document: Document) -> InputError {
    if !document.one_by_one().any(|part| matches!(part, Ok(Part::Record(_)) | Err(_))) {
        return InputError::no_grid("no grid found");
    }
    InputError::new(
        "--keep needs a record on each line, as in CSV or JSON Lines, or a .npy or Parquet file; \
         filter other formats with `check_file` in the Python package",
    )
}
