//! Empty lines part a text into sections. Each is items, or a notation that stands for some.

use super::{killer, names};
use crate::model::{Area, Cell};

/// The text between empty lines.
pub(crate) fn sections(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|it| !it.starts_with('#')).collect();
    lines
        .split(|line| line.is_empty())
        .filter(|it| !it.is_empty())
        .map(|it| it.join("\n"))
        .collect()
}

/// A section as items, with no spaces.
pub(super) fn as_items(section: &str) -> Result<String, String> {
    let text: String = section.split_whitespace().collect();
    if killer::is_killer(&text) {
        return killer::as_items(&text);
    }
    match grid(section, &text) {
        Some(items) => Ok(items),
        None if text.starts_with('.') => Ok(text),
        None => Err("a section is neither a grid nor items that start with a dot".into()),
    }
}

pub(crate) fn is_grid(section: &str) -> bool {
    grid(section, &section.split_whitespace().collect::<String>()).is_some()
}

pub(crate) fn is_regions(section: &str) -> bool {
    regions(&section.split_whitespace().collect::<String>()).is_some()
}

/// Whether a line is a grid's givens and then its regions' labels.
pub(crate) fn is_jigsaw(text: &str) -> bool {
    jigsaw(text.trim_end()).is_some()
}

fn grid(section: &str, text: &str) -> Option<String> {
    if text.contains('~') || !text.is_ascii() {
        return None;
    }
    let plain = || givens(text.strip_prefix('=').unwrap_or(text));
    jigsaw(text)
        .or_else(|| regions(text))
        .or_else(plain)
        .or_else(|| drawn(section))
        .or_else(|| pencil_marks(text))
}

fn side(cells: usize, power: u32) -> Option<usize> {
    (4..=16_usize).find(|side| side.pow(power) == cells)
}

fn jigsaw(text: &str) -> Option<String> {
    side(text.len() / 2, 2).filter(|_| text.len().is_multiple_of(2))?;
    let (digits, labels) = text.split_at_checked(text.len() / 2)?;
    Some(regions(labels)? + &givens(digits)?)
}

/// Labels are told from a finished grid, which has each mark as often, by forming whole pieces.
fn regions(text: &str) -> Option<String> {
    let (size, labels) = (side(text.len(), 2)?, text.as_bytes());
    let grid = Area { first: 0, count: labels.len(), columns: size };
    let is_whole = |cell: usize| {
        let label = labels[cell];
        label.is_ascii_alphanumeric()
            && grid.reach(cell, |other| labels[other] == label).len() == size
            && labels.iter().filter(|&&other| other == label).count() == size
    };
    grid.cells().all(is_whole).then(|| format!(".Shape~{size}x{size}.NoBoxes.Jigsaw~{text}"))
}

/// A character for each cell. Above 9x9 the digits are letters from `A`.
fn givens(text: &str) -> Option<String> {
    let size = side(text.len(), 2)?;
    let first = if size < 10 { b'1' } else { b'A' };
    let digit = |mark: u8| Some(usize::from(mark.wrapping_sub(first)) + 1).filter(|&it| it <= size);
    let blank = text.bytes().find(|&mark| digit(mark).is_none());
    // A lone digit that is too large is a slip, and no way to write blanks.
    let is_mark =
        |mark: u8| digit(mark).is_some() || (Some(mark) == blank && !(b'1'..=b'9').contains(&mark));
    text.bytes()
        .all(is_mark)
        .then(|| items(size, text.bytes().map(|mark| Vec::from_iter(digit(mark)))))
}

/// Numbers and dots, with spaces and rules between them.
fn drawn(section: &str) -> Option<String> {
    let spaced = section.replace(['|', '_', '-', '+'], " ").replace('.', " 0 ");
    let numbers: Vec<usize> =
        spaced.split_whitespace().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let cells = numbers.iter().map(|&number| Vec::from_iter((number > 0).then_some(number)));
    Some(items(side(numbers.len(), 2)?, cells))
}

/// For each cell, a place for every digit.
fn pencil_marks(text: &str) -> Option<String> {
    let size =
        side(text.len(), 3).filter(|_| text.bytes().all(|it| it == b'.' || it.is_ascii_digit()))?;
    let digits = |cell: &[u8]| {
        cell.iter().filter(|&&it| it > b'0').map(|it| usize::from(it - b'0')).collect::<Vec<_>>()
    };
    let cells: Vec<_> = text.as_bytes().chunks(size).map(digits).collect();
    cells.iter().all(|digits| !digits.is_empty()).then(|| items(size, cells.into_iter()))
}

fn items(size: usize, cells: impl Iterator<Item = Vec<usize>>) -> String {
    let mut items = format!(".Shape~{size}x{size}.");
    for (at, digits) in cells.enumerate().filter(|(_, digits)| !digits.is_empty()) {
        items += &format!("~{}", names::name(Cell::new(at / size, at % size)));
        digits.iter().for_each(|digit| items += &format!("_{digit}"));
    }
    items
}
