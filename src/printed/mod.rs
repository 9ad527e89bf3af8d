//! Reads what is printed: photos, scans, screenshots, PDF and SVG.
//!
//! Nothing here knows the rules of Sudoku, so a grid with a repeat is read with its repeat.

pub(crate) mod book;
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

use grid::{Reading, Seen};
pub use picture::training_cells;

use crate::model::{BLANK, Cell, Record};

/// The largest file that is read.
pub(crate) const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct PrintOptions {
    /// The digits that the user says cells hold, where 0 is a blank.
    pub corrections: Vec<(Cell, u8)>,
    /// Keep a small picture of each grid that was recognised.
    pub wants_crops: bool,
    /// Leave each grid a record of its own, as the solutions are in another input.
    pub unpaired: bool,
}

pub(crate) struct Printout {
    /// Empty if no grid was found.
    pub records: Vec<Record>,
    pub notes: Vec<String>,
    /// "a PDF of 12 pages".
    pub description: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Picture(&'static str),

    Pdf,
    Svg,
}

fn kind(head: &[u8]) -> Option<Kind> {
    let has = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|it| it.starts_with(mark));
    let kinds = [
        (has(0, b"\x89PNG\r\n"), Kind::Picture("PNG")),
        (has(0, b"\xff\xd8\xff"), Kind::Picture("JPEG")),
        (has(0, b"RIFF") && has(8, b"WEBP"), Kind::Picture("WebP")),
        (head.trim_ascii_start().starts_with(b"%PDF-"), Kind::Pdf),
        (is_svg(head), Kind::Svg),
    ];
    kinds.into_iter().find(|it| it.0).map(|it| it.1)
}

/// Whether the first element, after any declarations and comments, is `svg`.
fn is_svg(head: &[u8]) -> bool {
    let mut rest = head.strip_prefix(b"\xef\xbb\xbf").unwrap_or(head).trim_ascii_start();
    while rest.starts_with(b"<?") || rest.starts_with(b"<!--") {
        let close: &[u8] = if rest[1] == b'?' { b"?>" } else { b"-->" };
        let Some(end) = memchr::memmem::find(rest, close) else { return false };
        rest = rest[end + close.len()..].trim_ascii_start();
    }
    rest.starts_with(b"<svg") || rest.starts_with(b"<!DOCTYPE svg")
}

/// Whether a file that starts like this is a picture, a PDF or an SVG.
pub(crate) fn recognises(head: &[u8]) -> bool {
    kind(head).is_some()
}

/// The libraries that this calls may panic on a damaged file.
pub(crate) fn read(bytes: &[u8], options: &PrintOptions) -> Result<Printout, String> {
    let kind = kind(bytes).ok_or("this is not a picture or a PDF")?;
    let (mut pages, description) = look(bytes, kind, options.wants_crops)?;
    correct(&mut pages, &options.corrections)?;
    let mut notes = Vec::new();
    if pages.iter().flat_map(|it| &it.grids).any(|it| it.writers_unknown) {
        notes.push(
            "printed digits could not be told from a player's, so all were taken as givens"
                .to_owned(),
        );
    }
    let mut records = Vec::new();
    for (seen, number) in pages.into_iter().zip(1..) {
        let (page, count) = ((kind == Kind::Pdf).then_some(number), seen.grids.len());
        for (mut grid, index) in seen.grids.into_iter().zip(1..) {
            grid.page = page;
            records.push(record::record(grid, (count > 1).then_some(index)));
        }
        // A photo often catches part of a neighbour, but all of a book is meant to be checked.
        if page.is_some() {
            records.extend((0..seen.unread).map(|_| record::unread(page)));
        } else if seen.unread > 0 {
            notes.push("something else in the picture looks like a grid, but is cut off, too small or no Sudoku, and was not checked".to_owned());
        }
    }
    if kind == Kind::Pdf && !options.unpaired {
        let book = book::within(records);
        records = book.items.into_iter().map(|it| it.record).collect();
        notes.extend(book.notes);
    }
    Ok(Printout { records, notes, description })
}

/// What each page holds, and a description of the file.
fn look(bytes: &[u8], kind: Kind, wants_crops: bool) -> Result<(Vec<Seen>, String), String> {
    match kind {
        Kind::Picture(name) => {
            let mut seen = picture::read(&picture::decode(bytes)?, wants_crops, true);
            grid::sort_for_reading(&mut seen.grids);
            Ok((vec![seen], format!("a {name} picture")))
        }
        #[cfg(feature = "pdf")]
        Kind::Pdf => {
            let pages = vector::pdf::read(bytes, wants_crops)?;
            let description =
                format!("a PDF of {} page{}", pages.len(), if pages.len() == 1 { "" } else { "s" });
            Ok((pages, description))
        }
        #[cfg(feature = "pdf")]
        Kind::Svg => {
            Ok((vec![vector::svg::read(bytes, wants_crops)?], "an SVG drawing".to_owned()))
        }
        #[cfg(not(feature = "pdf"))]
        Kind::Pdf | Kind::Svg => {
            crate::partial_build::require(crate::partial_build::Module::Full)?;
            Err("this build lacks the `pdf` feature, which reads PDF and SVG".to_owned())
        }
    }
}

fn correct(pages: &mut [Seen], corrections: &[(Cell, u8)]) -> Result<(), String> {
    let mut grids: Vec<_> = pages.iter_mut().flat_map(|it| &mut it.grids).collect();
    for &(cell, digit) in corrections {
        let grid = match &mut grids[..] {
            [] => break,
            [grid] => grid,
            several => {
                return Err(format!(
                    "--cell needs an input of one grid, and this has {}",
                    several.len()
                ));
            }
        };
        let size = grid.size;
        if cell.row() >= size || cell.column() >= size {
            return Err(format!("--cell names {cell}, but the grid is {size}x{size}"));
        }
        let symbols = record::symbols(grid).unwrap_or_default();
        let symbol = if digit == BLANK { String::new() } else { symbols.name(digit) };
        let reading = &mut grid.cells[cell.row() * size + cell.column()];
        *reading = Reading { symbol, is_unsure: false, by_player: reading.by_player };
    }
    Ok(())
}
