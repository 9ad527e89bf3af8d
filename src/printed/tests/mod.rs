//! Pages and pictures that are drawn here and read back.

mod bad_files;
mod books;
mod draw;
mod drawings;
mod losses;
mod pictures;
mod variants;

use super::{PrintOptions, Printout, read};
use crate::model::{Entry, Record, Side};

const PUZZLE: &str =
    ".4.1.7..8..9..6.1.8.7.3...66.4..2.9..8..1..3..1.5..8.47...6.3.1.3.9..4..4..3.5.7.";
const SMALL: &str = "1..4.4..2..3..2.";

fn printout(bytes: &[u8]) -> Printout {
    read(bytes, &PrintOptions::default()).unwrap()
}

fn error(bytes: &[u8]) -> String {
    read(bytes, &PrintOptions::default()).err().expect("the file was read").to_string()
}

fn entry(record: &Record) -> &Entry {
    record.entry.as_ref().unwrap()
}

fn only_entry(bytes: &[u8]) -> Entry {
    let records = printout(bytes).records;
    assert_eq!(records.len(), 1);
    entry(&records[0]).clone()
}

fn spelled(entry: &Entry, side: Side) -> String {
    entry.grid_on(side).map(|it| entry.puzzle.layout.spell(it.0)).unwrap_or_default()
}

fn markings(entry: &Entry) -> Vec<&str> {
    entry.unread.iter().map(|it| it.name()).collect()
}

/// The digits of a grid that has nothing else on it and no cell in doubt.
fn plain_digits(entry: &Entry) -> String {
    assert_eq!((markings(entry), entry.unsure_on(Side::Puzzle)), (vec![], &[][..]));
    spelled(entry, Side::Puzzle)
}
