//! A book in two parts: puzzles in some files or folders, and their solutions in another.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use super::folder::files_under;
use super::input::Input;
use crate::io::pieces::{Document, Part};
use crate::model::{Record, Source};
use crate::printed;
use crate::printed::book::{self, BookGrid};
use crate::read::{self, InputError, ReadOptions};
use crate::settings::Settings;

/// If the inputs and `--answers` are a book, pairs them by number and takes the answers out of the
/// settings. Any other answers are paired by position as they are read.
pub(super) fn paired<'a>(inputs: Vec<Input<'a>>, settings: &mut Settings) -> Vec<Input<'a>> {
    let Some(paths) = inputs.iter().map(Input::as_path).collect::<Option<Vec<&Path>>>() else {
        return inputs;
    };
    let is_book = |answers: &Path| {
        answers.is_dir()
            || is_printed(answers) && paths.iter().all(|it| it.is_dir() || is_printed(it))
    };
    let Some(answers) = settings.answers.take_if(|it| is_book(it)) else { return inputs };
    let mut gathered = BookExtras {
        is_own_output: settings.is_own_output,
        remarks: Vec::new(),
        refused: Vec::new(),
    };
    let options = ReadOptions { unpaired: true, puzzles_only: true, ..settings.read.clone() };
    let puzzles: Vec<BookGrid> =
        paths.iter().flat_map(|it| gathered.grids_in(it, &options)).collect();
    let (cells, pages) = Default::default();
    let for_answers = ReadOptions { cells, pages, puzzles_only: false, ..options.clone() };
    let solutions = gathered.grids_in(&answers, &for_answers);
    let BookExtras { mut remarks, refused, .. } = gathered;
    if puzzles.is_empty() || solutions.is_empty() {
        return refused;
    }
    let book = book::pair(puzzles, solutions, &|page| {
        options.pages.is_empty() || options.pages.iter().any(|it| it.contains(&page))
    });
    remarks.extend(book.notes.into_iter().map(|note| Part::Note(note.into())));
    let files = book.items.chunk_by(|a, b| a.file == b.file).map(|items| {
        let records = items.iter().map(|it| Part::Record(Box::new(it.record.clone())));
        let parts: Vec<Part> = remarks.drain(..).chain(records).collect();
        let name = items[0].file.as_deref().unwrap_or_default();
        Input::document(name, Document::of_parts(parts.into_iter().map(Ok)))
    });
    refused.into_iter().chain(files).collect()
}

fn is_printed(path: &Path) -> bool {
    let mut head = Vec::new();
    // A pipe cannot be read twice.
    path.is_file()
        && File::open(path).and_then(|it| it.take(64 << 10).read_to_end(&mut head)).is_ok()
        && printed::recognises(&head)
}

/// What reading the files has given beside their grids.
struct BookExtras<'a> {
    is_own_output: fn(&Path) -> bool,
    remarks: Vec<Part>,
    refused: Vec<Input<'a>>,
}

impl BookExtras<'_> {
    fn grids_in(&mut self, path: &Path, options: &ReadOptions) -> Vec<BookGrid> {
        let mut grids = Vec::new();
        if !path.is_dir() {
            if let Err(error) = self.read(path, options, &mut grids) {
                self.refused.push(Input::refused(path.to_string_lossy(), error));
            }
            return grids;
        }
        let is_own_output = self.is_own_output;
        for file in files_under(path) {
            let Some(path) = file.as_path() else {
                self.refused.push(file);
                continue;
            };
            let before = grids.len();
            let read = if is_own_output(path) {
                Err(InputError::own_output())
            } else {
                self.read(path, options, &mut grids)
            };
            match read {
                // A picture among a book's may be a page that is too poor to read.
                Err(why) if why.holds_no_grid() && is_printed(path) => {
                    let record = Record::not_read(Source::Memory, why.message().clone());
                    grids.push(BookGrid { record, file: Some(file.name.clone().into()) });
                }
                Err(why) if why.holds_no_grid() => self.remarks.push(Part::Note(
                    why.message().clone().after(format!("{} was skipped: ", file.name)),
                )),
                Err(error) => self.refused.push(Input::refused(&file.name, error)),
                Ok(()) => {}
            }
            // No title is read from a picture, so the file's name gives the number.
            if let [only] = &mut grids[before..] {
                let stem = path.file_stem().map(|it| it.to_string_lossy().into_owned());
                only.record.label = only.record.label.take().or(stem);
            }
        }
        if grids.is_empty() {
            let error = InputError::no_grid("no file in this folder holds a grid");
            self.refused.push(Input::refused(path.to_string_lossy(), error));
        }
        grids
    }

    fn read(
        &mut self,
        path: &Path,
        options: &ReadOptions,
        grids: &mut Vec<BookGrid>,
    ) -> Result<(), InputError> {
        let (name, mut outcome) = (path.to_string_lossy(), Ok(()));
        read::open(read::ByteSource::File(path), options, &mut |member, document| {
            let file: Arc<str> =
                member.map_or_else(|| name.to_string(), |it| format!("{name}/{it}")).into();
            let take = |part| {
                match part? {
                    Part::Record(record) => {
                        grids.push(BookGrid { record: *record, file: Some(file.clone()) })
                    }
                    Part::Note(note) => {
                        self.remarks.push(Part::Note(note.after(format!("{file}: "))))
                    }
                    Part::PassedOver(_) => self.remarks.push(Part::Note(
                        format!("{file}: lines that hold no grid were passed over").into(),
                    )),
                    _ => {}
                }
                Ok(())
            };
            outcome = document.and_then(|it| it.one_by_one().try_for_each(take));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}
