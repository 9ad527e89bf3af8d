//! Reads what is printed: photos, scans, screenshots, PDF and SVG.
//!
//! Digits are read without the rules of Sudoku, so a grid with a repeat is read with its repeat.

pub(crate) mod book;
mod cages;
mod grid;
mod picture;
mod record;
mod regions;
mod shading;
mod statistics;
#[cfg(all(test, feature = "pdf"))]
mod tests;
#[cfg(feature = "pdf")]
mod vector;
mod writers;

use std::ops::RangeInclusive;

use grid::{CellReading, Missed, PrintedGrid, Writer};
pub use picture::training_cells;

use crate::model::{Advice, BLANK, BoxShape, Correction, Message, OptionName, Record};

/// The largest file that is read.
pub(crate) const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct PrintOptions {
    pub corrections: Vec<Correction>,
    /// The record that is corrected, counted from 1.
    pub record: Option<usize>,
    /// The pages to read, or none for all.
    pub pages: Vec<RangeInclusive<u32>>,
    /// The boxes, whatever the heavy lines say.
    pub boxes: Option<BoxShape>,
    /// Keep a small picture of each grid that was recognised.
    pub wants_crops: bool,
    /// Leave each grid a record of its own, as the solutions are in another input.
    pub unpaired: bool,
}

impl PrintOptions {
    fn wants_page(&self, page: u32) -> bool {
        self.pages.is_empty() || self.pages.iter().any(|it| it.contains(&page))
    }
}

pub(crate) struct Printout {
    /// Empty if no grid was found.
    pub records: Vec<Record>,
    pub notes: Vec<Message>,
    /// "a PDF of 12 pages".
    pub description: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Picture(&'static str),
    Pdf,
    Svg,
}

fn kind(head: &[u8]) -> Option<Medium> {
    let has = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|it| it.starts_with(mark));
    let kinds = [
        (has(0, b"\x89PNG\r\n"), Medium::Picture("PNG")),
        (has(0, b"\xff\xd8\xff"), Medium::Picture("JPEG")),
        (has(0, b"RIFF") && has(8, b"WEBP"), Medium::Picture("WebP")),
        (is_pdf(head), Medium::Pdf),
        (is_svg(head), Medium::Svg),
    ];
    kinds.into_iter().find(|it| it.0).map(|it| it.1)
}

/// Viewers allow some bytes before the header.
fn is_pdf(head: &[u8]) -> bool {
    const MOST_BEFORE: usize = 1024;
    let start = memchr::memmem::find(&head[..head.len().min(MOST_BEFORE)], b"%PDF-");
    let has_object = |at: usize| {
        memchr::memmem::find(&head[at..head.len().min(at + MOST_BEFORE)], b" obj").is_some()
    };
    // A zip or a tar may start with a PDF that it holds.
    let is_plain = |at: usize| !head[..at].contains(&0);
    start.is_some_and(|at| head[..at].trim_ascii().is_empty() || is_plain(at) && has_object(at))
}

/// Whether the first element, after any declarations and comments, is `svg`.
fn is_svg(head: &[u8]) -> bool {
    let mut rest = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start();
    while rest.starts_with(b"<?") || rest.starts_with(b"<!--") {
        let close: &[u8] = if rest[1] == b'?' { b"?>" } else { b"-->" };
        let Some(end) = memchr::memmem::find(rest, close) else { return false };
        rest = rest[end + close.len()..].trim_ascii_start();
    }
    let name = rest.split(|it| it.is_ascii_whitespace() || *it == b'>').next().unwrap_or_default();
    name == b"<svg"
        || name.starts_with(b"<") && name.ends_with(b":svg")
        || rest.starts_with(b"<!DOCTYPE svg")
}

/// Whether a file that starts like this is a picture, a PDF or an SVG.
pub(crate) fn recognises(head: &[u8]) -> bool {
    kind(head).is_some()
}

/// The libraries that this calls may panic on a damaged file.
pub(crate) fn read(bytes: &[u8], options: &PrintOptions) -> Result<Printout, Message> {
    let kind = kind(bytes).ok_or("this is not a picture or a PDF")?;
    let (mut grids, description) = look(bytes, kind, options)?;
    let mut notes = Vec::new();
    if grids.extract_if(.., |it| it.missed == Some(Missed::Aside)).count() > 0 {
        notes
            .push("a grid beside the main one is cut off or too small, and was not checked".into());
    }
    // Blank forms alone hold no puzzle.
    if grids.iter().all(|it| it.missed == Some(Missed::Empty)) {
        grids.clear();
    }
    let records_of = |grids: &[PrintedGrid]| {
        let pages = grids.chunk_by(|a, b| a.page == b.page);
        let records = pages.flat_map(|page| {
            let index = move |at| (page.len() > 1).then_some(at);
            page.iter()
                .zip(1..)
                .map(move |(grid, at)| record::record(grid, index(at), options.boxes))
        });
        match kind == Medium::Pdf && !options.unpaired {
            true => book::within(records.collect(), &|page| options.wants_page(page)),
            false => (records.collect(), Vec::new()),
        }
    };
    let (mut records, mut pairing) = records_of(&grids);
    if !options.corrections.is_empty() && !records.is_empty() {
        let place = chosen(&records, options.record)?.source.printed().cloned().unwrap_or_default();
        let mut on_page = grids.iter_mut().filter(|it| it.page == place.page);
        if let Some(grid) = on_page.nth(place.grid.map_or(0, |it| it - 1)) {
            options.corrections.iter().try_for_each(|it| correct(grid, it))?;
        }
        (records, pairing) = records_of(&grids);
    }
    notes.extend(pairing.into_iter().map(Message::from));
    notes.extend(records.iter().filter_map(unknown_writers).take(1));
    Ok(Printout { records, notes, description })
}

/// The grids in reading order, and a description of the file.
fn look(
    bytes: &[u8],
    kind: Medium,
    options: &PrintOptions,
) -> Result<(Vec<PrintedGrid>, String), Message> {
    match kind {
        Medium::Picture(name) => {
            let mut grids = picture::read(&picture::decode(bytes)?, options.wants_crops, true);
            grid::sort_for_reading(&mut grids);
            Ok((grids, format!("a {name} picture")))
        }
        #[cfg(feature = "pdf")]
        Medium::Pdf => {
            let (grids, pages) = vector::pdf::read(bytes, options)?;
            Ok((grids, format!("a PDF of {pages} page{}", if pages == 1 { "" } else { "s" })))
        }
        #[cfg(feature = "pdf")]
        Medium::Svg => {
            Ok((vector::svg::read(bytes, options.wants_crops)?, "an SVG drawing".to_owned()))
        }
        #[cfg(not(feature = "pdf"))]
        Medium::Pdf | Medium::Svg => {
            crate::partial_build::require(crate::partial_build::Module::Full)?;
            Err("this build lacks the `pdf` feature, which reads PDF and SVG".into())
        }
    }
}

/// The record that corrections are for.
fn chosen(records: &[Record], number: Option<usize>) -> Result<&Record, Message> {
    let count = records.len();
    match number {
        None if count == 1 => Ok(&records[0]),
        None => Err(Message::new(format!("a correction is for one record, and this has {count}"))
            .advising(Advice::give(OptionName::Record, "chooses it"))),
        Some(number) => records.get(number.wrapping_sub(1)).ok_or_else(|| {
            Advice::set(
                OptionName::Record,
                number,
                format!("is past the last record, which is {count}"),
            )
            .into()
        }),
    }
}

fn correct(grid: &mut PrintedGrid, correction: &Correction) -> Result<(), Message> {
    let (Correction { cell, digit, by_player }, size) = (*correction, grid.size);
    let refused = |why: String| {
        Err(Advice::give(OptionName::Cell, format!("names {cell}, but {why}")).into())
    };
    if grid.missed.is_some() {
        return refused("the grid was not read".to_owned());
    } else if cell.row() >= size || cell.column() >= size {
        return refused(format!("the grid is {size}x{size}"));
    }
    let symbols = record::symbols(grid).unwrap_or_default();
    let symbol = if digit == BLANK { String::new() } else { symbols.name(digit) };
    let reading = &mut grid.cells[cell.row() * size + cell.column()];
    let writer = if by_player { Writer::Player } else { reading.writer };
    *reading = CellReading { symbol, is_unsure: false, writer, ..*reading };
    Ok(())
}

/// Says which digits may be a player's, though they were taken as givens.
fn unknown_writers(record: &Record) -> Option<Message> {
    const MOST_NAMED: usize = 6;
    let entry = record.entry.as_ref().ok()?;
    let (unknown, layout) = (&entry.print.as_ref()?.writer_unknown, &entry.puzzle.layout);
    let first = *unknown.first()?;
    let cause = match unknown.len() {
        count if count == entry.puzzle.given_cells().count() => {
            "printed digits could not be told from a player's, so all were taken as givens"
                .to_owned()
        }
        count => {
            let cells: Vec<String> =
                unknown.iter().map(|&it| layout.position(it).to_string()).collect();
            let cells =
                if count > MOST_NAMED { format!("{count} cells") } else { cells.join(", ") };
            format!("what stands in {cells} may be printed or a player's, and was taken as given")
        }
    };
    let example = format!("{}=+{}", layout.position(first), entry.puzzle.givens[first]);
    Some(Message::new(cause).advising(Advice::set(
        OptionName::Cell,
        example,
        "marks a player's digit",
    )))
}
