//! What becomes of a file that was found in a folder or a zip, and gave no record.
//!
//! Such a file may have nothing to do with Sudoku, so it is usually skipped. But one that may well
//! hold puzzles must keep the run from passing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::io::input::LeftOut;
use crate::model::Record;
use crate::read::{ErrorKind, InputError};

const SOURCE_EXTENSIONS: [&str; 40] = [
    "c", "cc", "clj", "cpp", "cs", "css", "dart", "elm", "erl", "ex", "fs", "gd", "go", "gradle",
    "h", "hpp", "hs", "ipynb", "java", "jl", "js", "jsx", "kt", "kts", "lua", "m", "mjs", "ml",
    "php", "pl", "py", "r", "rb", "rs", "scala", "svelte", "swift", "ts", "tsx", "vue",
];
/// Words for a collection. "Sudoku" alone is in the name of anything that an app has.
const COLLECTION_WORDS: [&str; 2] = ["puzzles", "sudokus"];
/// A PDF with fewer grids than this, or more pages to each, is a report with figures.
const FEWEST_GRIDS_IN_A_BOOK: usize = 4;
const MOST_PAGES_TO_A_GRID: usize = 2;

pub(super) enum Fate {
    Skipped,
    /// It becomes an undecided record.
    NotRead,
    Error,
}

/// What else a folder or a zip holds, which shows whether its pictures are puzzles.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    pub has_source: bool,
    /// Records that are not from pictures or PDFs.
    pub has_grids: bool,
}

/// The pictures and PDFs in one file, which wait until their neighbours are known.
pub(super) struct PutOff {
    pub path: PathBuf,
    /// Each with its name, and what to say if it is never read.
    pub documents: Vec<(Arc<str>, InputError)>,
    pub neighbours: Neighbours,
}

impl Neighbours {
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            has_source: self.has_source || other.has_source,
            has_grids: self.has_grids || other.has_grids,
        }
    }

    pub(super) fn are_all_printed(self) -> bool {
        !self.has_source && !self.has_grids
    }
}

pub(super) fn is_source(name: &str) -> bool {
    let is =
        |extension: &str| SOURCE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(extension));
    name.rsplit_once('.').is_some_and(|(_, extension)| is(extension))
}

/// Whether the records of a PDF among source files are puzzles, rather than illustrations.
pub(super) fn is_a_book<'a>(records: impl Iterator<Item = &'a Record>) -> bool {
    let pages: Vec<u32> = records.filter_map(|it| it.source.printed()?.page).collect();
    let span = pages.iter().max().zip(pages.iter().min()).map_or(0, |(last, first)| last - first);
    pages.len() >= FEWEST_GRIDS_IN_A_BOOK && (span as usize) < pages.len() * MOST_PAGES_TO_A_GRID
}

/// `neighbours` are known only for a picture or a PDF that was tried.
pub(super) fn fate(name: &str, why: &InputError, neighbours: Option<Neighbours>) -> Fate {
    let not_read_if =
        |may_hold_puzzles| if may_hold_puzzles { Fate::NotRead } else { Fate::Skipped };
    match (why.kind(), why.left_out(), neighbours) {
        (_, Some(LeftOut::Picture), Some(neighbours)) => not_read_if(neighbours.are_all_printed()),
        (ErrorKind::NoGrid, ..) => Fate::Skipped,
        (ErrorKind::Unreadable, Some(LeftOut::Format), _)
        | (ErrorKind::Unreadable, _, Some(Neighbours { has_source: true, .. })) => {
            not_read_if(names_a_collection(name))
        }
        // With advice, the grids were seen and only a choice is open.
        (ErrorKind::Unreadable, ..) if why.message().advice().is_empty() => Fate::NotRead,
        _ => Fate::Error,
    }
}

pub(super) fn names_a_collection(name: &str) -> bool {
    let name = Path::new(name).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    COLLECTION_WORDS.iter().any(|word| name.contains(word))
}
