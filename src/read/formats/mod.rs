//! The registry of formats. Content decides an input's format, never its name.
//!
//! A new format is a file with an [`OpenFormat`] function, and a line in [`BINARY`] or [`TEXT`].

#[cfg(feature = "compressed")]
mod archive;
mod array;
mod csv;
mod json;
mod json_list;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(feature = "pictures")]
mod printed;
#[cfg(any(feature = "parquet", feature = "sqlite"))]
mod split_grids;
#[cfg(feature = "sqlite")]
mod sqlite;
pub(super) mod text;
mod toml;
#[cfg(feature = "workbook")]
mod workbook;
mod xml;
mod yaml;

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

pub(crate) use array::{Logits, NumberType};

use super::found;
use crate::io::input::{
    ErrorKind, InputError, InputFormat, Intake, ReadOptions, limits, plain_text, signature,
};
use crate::io::pieces::Document;
use crate::model::{Advice, OptionName, Record, Source};
use crate::partial_build::{Module, require};
use crate::setters;

const NO_SUDOKU: &str = "it shows no Sudoku";

/// Takes the input if it is of this format, and otherwise leaves it for the next.
type OpenFormat =
    for<'a> fn(&mut Intake<'a>, &ReadOptions) -> Result<Option<Document<'a>>, InputError>;

/// The formats of data that are known by their first bytes. Archives and print come before them.
const BINARY: &[OpenFormat] = &[
    array::open,
    #[cfg(feature = "parquet")]
    parquet::open,
    #[cfg(feature = "sqlite")]
    sqlite::open,
];

/// The text formats from the strictest to the loosest, each with the values of `--input-format`
/// under which it is still tried. Free text takes whatever is left.
const TEXT: &[(OpenFormat, &[InputFormat])] = &[
    (xml::open, &[]),
    (json::open, &[InputFormat::Json, InputFormat::Jsonl]),
    (toml::open, &[]),
    (yaml::open, &[]),
    (csv::open, &[InputFormat::Csv]),
];

/// Where bytes come from.
pub enum ByteSource<'a> {
    /// A file, or anything else that a path can open.
    File(&'a Path),
    /// Standard input, or bytes in memory.
    Stream(Box<dyn Read + Send + 'a>),
}

/// Is shown each document of an input. An archive member or an array in a bundle has a name.
pub(crate) type EachDocument<'a> =
    &'a mut dyn FnMut(Option<&str>, Result<Document<'_>, InputError>) -> ControlFlow<()>;

/// Finds an input's format from its content. `each` is called at least once.
pub(crate) fn open(input: ByteSource<'_>, options: &ReadOptions, each: EachDocument) {
    let intake = match input {
        ByteSource::File(path) => Intake::of_path(path),
        ByteSource::Stream(stream) => Intake::of_stream(stream),
    };
    let mut options = options.clone();
    options.puzzles_only |= options.answer_column.take_if(|name| name == "none").is_some();
    let _ = documents(intake, &options, 0, &mut |member, mut document| {
        document.iter_mut().for_each(|document| document.obey(&options));
        each(member, document)
    });
}

/// Shows the documents of an input that lies inside `depth` archives.
fn documents(
    intake: Result<Intake<'_>, InputError>,
    options: &ReadOptions,
    depth: usize,
    each: EachDocument,
) -> ControlFlow<()> {
    match intake {
        #[cfg(feature = "compressed")]
        Ok(intake) if archive::is_one(intake.head()) => archive::open(intake, options, depth, each)
            .unwrap_or_else(|error| each(None, Err(error))),
        intake => {
            let _ = depth;
            each(None, intake.and_then(|intake| document(intake, options)))
        }
    }
}

fn document<'a>(mut intake: Intake<'a>, options: &ReadOptions) -> Result<Document<'a>, InputError> {
    #[cfg(feature = "pictures")]
    if let Some(document) = printed::open(&mut intake, options)? {
        return Ok(document);
    }
    for open in BINARY {
        if let Some(document) = open(&mut intake, options)? {
            return Ok(match options.is_found && Module::Medium.is_built() {
                true => document.needing(found::proof(&[], options)),
                false => document,
            });
        }
    }
    signature::refuse_foreign(intake.head())?;
    if !options.cells.is_empty() {
        return Err(InputError::new(Advice::give(
            OptionName::Cell,
            "corrects the reading of a picture, and this is text",
        )));
    }
    let mut intake = plain_text(intake)?;
    signature::require_text(intake.head())?;
    let mut options = options.clone();
    let is_mentioned = |name: &str| {
        let head = intake.head().to_ascii_lowercase();
        name.parse::<usize>().is_ok()
            || memchr::memmem::find(&head, name.to_ascii_lowercase().as_bytes()).is_some()
    };
    options.puzzle_column.take_if(|name| options.column_may_be_absent && !is_mentioned(name));
    let is_loose =
        options.format.is_none_or(|it| matches!(it, InputFormat::Lines | InputFormat::Blocks));
    if let Some(document) =
        is_loose.then(|| setters::open(&mut intake, &options)).transpose()?.flatten()
    {
        return Ok(document);
    } else if !options.is_found {
        return text_document(intake, &options);
    }
    require(Module::Medium)?;
    if !found::may_show_sudoku(intake.head()) {
        intake.look_ahead(limits::PROSE)?;
        if intake.is_whole()
            && (intake.head().len() <= limits::HEAD || !found::may_show_sudoku(intake.head()))
        {
            return Err(InputError::no_grid(NO_SUDOKU));
        }
    }
    let (proof, head) = (
        found::proof(intake.head(), &options),
        intake.head()[..intake.head().len().min(limits::HEAD)].to_vec(),
    );
    match text_document(intake, &options) {
        Ok(document) => Ok(document.needing(proof)),
        Err(error) if error.kind() != ErrorKind::Unreadable => Err(error),
        // No flag can settle one file among many.
        Err(error) if found::shows_sudoku(&head) => {
            Ok(Document::of_records(vec![Record::not_read(
                Source::Memory,
                error.message().clone(),
            )]))
        }
        Err(_) => Err(InputError::no_grid(NO_SUDOKU)),
    }
}

pub(super) fn text_document<'a>(
    mut intake: Intake<'a>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    for (open, _) in
        TEXT.iter().filter(|(_, under)| options.format.is_none_or(|it| under.contains(&it)))
    {
        if let Some(document) = open(&mut intake, options)? {
            return Ok(document);
        }
    }
    text::open(intake, options)
}

/// All of a text that is only known for what it is once it has been parsed whole.
fn settings_text<'i>(intake: &'i mut Intake) -> Result<Option<&'i str>, InputError> {
    intake.look_ahead(limits::HELD)?;
    match intake.is_whole() {
        true => Ok(str::from_utf8(intake.head()).ok()),
        false => Err(limits::too_big_to_hold("YAML or TOML")),
    }
}
