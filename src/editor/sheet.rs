//! What the user has put on the page, and the record that it stands for.

use serde::{Deserialize, Serialize};

use super::named_rules;
use crate::cells::flag;
use crate::checker::Checker;
use crate::error::Error;
use crate::model::{
    Answer, Attempt, BLANK, BoxShape, Encoding, Entry, Layout, Message, OUT_OF_RANGE, Print,
    Record, Side, Source, Stray, Symbols, Unread,
};
use crate::read::{ErrorKind, ReadOptions};
use crate::report::Report;
use crate::run::single;
use crate::setters::export::Export;

/// The text in the box, and what cannot be written into it. Digits are spelled as the `grid` field
/// of the JSON output is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sheet {
    pub text: String,
    /// Stands in for the text's givens, where the text has no place for each cell, as in a link.
    pub givens: Option<String>,
    /// A player's progress, givens included.
    pub answer: Option<String>,
    /// The cells of a picture that may be misread.
    pub unsure: Vec<usize>,
    /// The givens of a picture that may be a player's digits.
    pub unmarked: Vec<usize>,
    /// What a picture showed besides digits and boxes: "cages".
    pub markings: Vec<String>,
    /// The answer is a solution that was published with the puzzle, and not a player's progress.
    pub is_printed_solution: bool,
}

/// The one record of a sheet.
pub struct SheetRecord {
    pub(super) record: Record,
    pub(super) is_printed_solution: bool,
    /// What the reader wants the user to know.
    pub notes: Vec<Message>,
}

impl SheetRecord {
    fn new(record: Record, notes: Vec<Message>) -> Self {
        Self { record, notes, is_printed_solution: false }
    }

    /// Judges the record.
    pub fn report(&self, checker: &Checker) -> Report {
        Report::on(self.record.clone(), &checker.settings)
    }

    /// The name of each format that can state the puzzle, with the puzzle in it.
    ///
    /// # Errors
    /// If not even a puzzle file can.
    pub fn exports(&self, checker: &Checker) -> Result<Vec<(&'static str, String)>, Error> {
        let report = self.report(&checker.clone().explain(false));
        report.export(Export::Toml)?;
        let text = |format: Export| Some((format.as_str(), report.export(format).ok()?));
        Ok(Export::ALL.into_iter().filter_map(text).collect())
    }
}

impl Sheet {
    pub(super) fn of(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// A sheet with no text is an empty grid.
    ///
    /// # Errors
    /// If the text is unreadable, or with [`ErrorKind::WrongCount`] if it holds several records.
    pub fn read(&self, checker: &Checker) -> Result<SheetRecord, Error> {
        let mut reading = read_text(&self.text, &checker.settings.read)?;
        if let Record { source, entry: Ok(entry), .. } = &mut reading.record {
            named_rules::query(&self.text, source, entry);
            number_large_digits(entry);
            if let Some(givens) = &self.givens {
                entry.puzzle.givens = values(givens, &entry.puzzle.layout)?;
                entry.strays = strays_left(&entry.strays, &entry.puzzle.givens);
                *source = Source::Memory;
            }
            self.add_progress(entry)?;
            self.add_doubts(entry);
        }
        Ok(SheetRecord { is_printed_solution: self.is_printed_solution, ..reading })
    }

    pub(super) fn entry(&self, checker: &Checker) -> Option<Entry> {
        self.read(checker).ok()?.record.entry.ok()
    }

    fn add_progress(&self, entry: &mut Entry) -> Result<(), Error> {
        let Some(answer) = &self.answer else { return Ok(()) };
        let values = values(answer, &entry.puzzle.layout)?;
        let before = entry.grid_on(Side::Answer).map_or(&entry.strays[..], |(_, it)| it);
        let in_progress = !self.is_printed_solution;
        let attempt = Attempt { strays: strays_left(before, &values), values, in_progress };
        entry.answer = Some(Answer::new(Source::Memory, Ok(attempt)));
        Ok(())
    }

    fn add_doubts(&self, entry: &mut Entry) {
        if self.unsure.is_empty() && self.unmarked.is_empty() && self.markings.is_empty() {
            return;
        }
        let cells = entry.puzzle.layout.cells();
        let unsure: Vec<usize> = cells.filter(|cell| self.unsure.contains(cell)).collect();
        let unsure_in_answer = if entry.answer.is_some() { unsure.clone() } else { Vec::new() };
        let givens = entry.puzzle.given_cells();
        let writer_unknown = givens.filter(|cell| self.unmarked.contains(cell)).collect();
        entry.print =
            Some(Box::new(Print { unsure, unsure_in_answer, writer_unknown, ..Print::default() }));
        entry.unread.extend(self.markings.iter().cloned().map(Unread::Marking));
    }
}

/// The size and boxes that were chosen give way to a grid of another size.
fn read_text(text: &str, options: &ReadOptions) -> Result<SheetRecord, Error> {
    let size = options.size.or(options.box_shape.map(BoxShape::size));
    if text.trim().is_empty() {
        let blank = flag::blank_puzzle(size.unwrap_or(9), options.box_shape, &options.variants);
        let record = Record::new(Source::Memory, blank.map(Entry::new));
        return Ok(SheetRecord::new(record, Vec::new()));
    }
    let as_told = only_record(text, options);
    if size.is_none() || as_told.as_ref().is_ok_and(|it| it.record.entry.is_ok()) {
        return as_told;
    }
    let freely = only_record(text, &ReadOptions { size: None, box_shape: None, ..options.clone() });
    if freely.as_ref().is_ok_and(|it| it.record.entry.is_ok()) { freely } else { as_told }
}

fn only_record(text: &str, options: &ReadOptions) -> Result<SheetRecord, Error> {
    single::only_record(text.as_bytes(), options)
        .map(|(record, notes)| SheetRecord::new(record, notes))
}

/// Digits past 9 are letters only if the text has shown one.
fn number_large_digits(entry: &mut Entry) {
    let grids = Side::ALL.iter().filter_map(|&side| entry.grid_on(side));
    let has_large = grids.flat_map(|(values, _)| values).any(|&value| value > 9);
    if !has_large && entry.symbols.name(9) == "9" {
        entry.symbols = Symbols::Numbers;
    }
}

fn values(spelled: &str, layout: &Layout) -> Result<Vec<u8>, Error> {
    if spelled.len() != layout.area() {
        let cause = "the digits in the address do not fit its grid";
        return Err(Error::new(ErrorKind::InvalidGrid, cause));
    }
    let encoding = Encoding::text(layout.size());
    let value = |(cell, byte): (usize, u8)| match byte {
        _ if layout.is_hole(cell) => BLANK,
        b'0'..=b'9' | b'A'..=b'Z' if layout.starts_at_zero() => {
            let number = char::from(byte).to_digit(36).unwrap_or_default();
            layout.digit_of(number.into()).unwrap_or(OUT_OF_RANGE)
        }
        _ => encoding.value(byte),
    };
    Ok(spelled.bytes().enumerate().map(value).collect())
}

fn strays_left(strays: &[Stray], values: &[u8]) -> Vec<Stray> {
    strays.iter().filter(|stray| values[stray.cell] == OUT_OF_RANGE).cloned().collect()
}

/// Whether two entries are one puzzle with one answer.
pub(super) fn alike(one: &Entry, other: &Entry) -> bool {
    let same_grid = |side| one.grid_on(side).map(|it| it.0) == other.grid_on(side).map(|it| it.0);
    one.puzzle.layout == other.puzzle.layout
        && one.puzzle.rules.len() == other.puzzle.rules.len()
        && one.unread == other.unread
        && Side::ALL.into_iter().all(same_grid)
}

/// The givens, and over them the digits that a player had entered on some earlier givens.
pub(super) fn with_entries(givens: &[u8], earlier: &[u8], answer: &[u8]) -> Vec<u8> {
    let cell = |((&given, &earlier), &digit): ((&u8, &u8), &u8)| {
        if given == BLANK && digit != earlier { digit } else { given }
    };
    givens.iter().zip(earlier).zip(answer).map(cell).collect()
}
