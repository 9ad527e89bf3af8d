//! From an input to the documents in it. Content decides the format, never a file's name.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

#[cfg(feature = "compressed")]
use super::archive;
use super::intake::Intake;
use super::signature::{self, Binary};
use super::{Document, InputError, InputFormat, ReadOptions};
use super::{array, limits, table, text, transcode, variants, xml};

/// Where bytes come from.
pub enum Input<'a> {
    /// A file, or anything else that a path can open.
    File(&'a Path),
    /// Standard input, or bytes in memory.
    Stream(Box<dyn Read + Send + 'a>),
}

/// Is shown each document of an input. An archive member or an array in a bundle has a name.
pub(crate) type EachDocument<'a> =
    &'a mut dyn FnMut(Option<&str>, Result<Document<'_>, InputError>) -> ControlFlow<()>;

/// Finds an input's format from its content. `each` is called at least once.
pub(crate) fn open(input: Input<'_>, options: &ReadOptions, each: EachDocument) {
    let intake = match input {
        Input::File(path) => Intake::of_path(path),
        Input::Stream(stream) => Intake::of_stream(stream),
    };
    let mut options = options.clone();
    options.puzzles_only |= options.answer_column.take_if(|name| name == "none").is_some();
    let _ = documents(intake, &options, 0, each);
}

/// Shows the documents of an input that lies inside `depth` archives.
pub(super) fn documents(
    intake: Result<Intake<'_>, InputError>,
    options: &ReadOptions,
    depth: usize,
    each: EachDocument,
) -> ControlFlow<()> {
    intake
        .and_then(|intake| by_signature(intake, options, depth, each))
        .unwrap_or_else(|error| each(None, Err(error)))
}

fn by_signature(
    intake: Intake<'_>,
    options: &ReadOptions,
    depth: usize,
    each: EachDocument,
) -> Result<ControlFlow<()>, InputError> {
    let document = match signature::binary(intake.head()) {
        None => open_text(intake, options),
        Some(Binary::Npy) if cfg!(page) => Err(not_on_the_page("a NumPy array")),
        Some(Binary::Npy) => array::open(intake, options),
        Some(Binary::Foreign(foreign)) => Err(foreign.refusal()),
        #[cfg(feature = "parquet")]
        Some(Binary::Parquet) => table::parquet::open(intake, options),
        #[cfg(not(feature = "parquet"))]
        Some(Binary::Parquet) => Err(signature::left_out("a Parquet file", "parquet")),
        Some(_) if depth == limits::ARCHIVE_DEPTH => {
            Err(InputError::new(format!("archives are nested past the limit of {depth}")))
        }
        #[cfg(feature = "compressed")]
        Some(Binary::Zip) => return archive::open_zip(intake, options, depth, each),
        #[cfg(feature = "compressed")]
        Some(Binary::Gzip) => {
            return by_signature(archive::gunzip(intake)?, options, depth + 1, each);
        }
        #[cfg(feature = "compressed")]
        Some(Binary::Zstd) => {
            return by_signature(archive::unzstd(intake)?, options, depth + 1, each);
        }
        #[cfg(not(feature = "compressed"))]
        Some(Binary::Zip) => Err(signature::left_out("a zip, .npz or .xlsx file", "compressed")),
        #[cfg(not(feature = "compressed"))]
        Some(Binary::Gzip) => Err(signature::left_out("a gzip archive", "compressed")),
        #[cfg(not(feature = "compressed"))]
        Some(Binary::Zstd) => Err(signature::left_out("a zstd archive", "compressed")),
    };
    Ok(each(None, document))
}

/// The web page is built with `--cfg page`, which leaves out some formats to keep it small.
fn not_on_the_page(name: &str) -> InputError {
    InputError::new(format!("this is {name}, which the page does not read: use the command"))
}

fn open_text<'a>(intake: Intake<'a>, options: &ReadOptions) -> Result<Document<'a>, InputError> {
    let mut intake = transcode::plain_text(intake)?;
    signature::require_text(intake.head())?;
    let mut options = options.clone();
    let is_mentioned = |name: &str| {
        let head = String::from_utf8_lossy(intake.head()).to_lowercase();
        name.parse::<usize>().is_ok() || head.contains(&name.to_lowercase())
    };
    // The web page names no column, and is smaller without the table of small letters.
    if !cfg!(page) {
        options.puzzle_column.take_if(|name| options.column_may_be_absent && !is_mentioned(name));
    }
    let options = &options;
    if let Some(format) = variants::detect(intake.head(), options) {
        return variants::open(format, intake.into_bytes(), options);
    }
    if options.format.is_none() && xml::is_xml(intake.head()) {
        if cfg!(page) {
            return Err(not_on_the_page("XML"));
        }
        return xml::open(intake, options);
    }
    if !matches!(options.format, Some(InputFormat::Lines | InputFormat::Blocks)) {
        if let Some(form) = table::json::detect(&mut intake, options)? {
            return table::json::open(form, intake, options);
        }
        if let Some(form) = table::csv::detect(&mut intake, options)? {
            return Ok(table::csv::open(form, intake));
        }
    }
    let needed = options.puzzle_column.as_ref().filter(|_| !options.column_may_be_absent);
    if let Some(name) = needed.or(options.answer_column.as_ref()) {
        return Err(InputError::new(format!("there is no column `{name}`: this is not a table")));
    }
    let head = intake.head()[..intake.head().len().min(limits::HEAD)].to_vec();
    text::open(&head, intake.into_bytes(), options)
}
