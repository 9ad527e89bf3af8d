//! Two compact notations for a 9x9 killer: 81 totals and pointers, or `3x3::k:` and 81 numbers.

use std::collections::BTreeMap;

use crate::cells::shortened;
use crate::model::Cell;

/// For each cell, a label for its cage and that cage's total, or 0 if it has no cage.
type CageLabels = Vec<(usize, i64)>;

pub(super) fn is_killer(text: &str) -> bool {
    let text = text.trim_end();
    // Fewer pointers than this are more likely slips in an ordinary grid.
    let pointers = || text.bytes().filter(|byte| b"<>^".contains(byte)).count() >= 9;
    numbers(text).is_some()
        || (text.len() == 81 && pointers() && !text.contains(char::is_whitespace))
}

/// Whether there are diagonals, and the list of numbers.
fn numbers(text: &str) -> Option<(bool, &str)> {
    let plain = text.strip_prefix("3x3::k:").map(|list| (false, list));
    plain.or_else(|| text.strip_prefix("3x3:d:k:").map(|list| (true, list)))
}

/// The same killer as items.
pub(super) fn as_items(text: &str) -> Result<String, String> {
    let mut items = String::new();
    let labels = match numbers(text) {
        Some((diagonals, list)) => {
            items += if diagonals { ".Diagonal~-1.Diagonal~1" } else { "" };
            numbered(list)?
        }
        None => (0..81).map(|cell| head(text.as_bytes(), cell)).collect::<Result<_, _>>()?,
    };
    let mut cages = BTreeMap::<_, Vec<_>>::new();
    for (index, label) in labels.into_iter().enumerate() {
        cages.entry(label).or_default().push(position(index));
    }
    let mut cages: Vec<_> = cages.into_iter().map(|((_, total), cells)| (cells, total)).collect();
    cages.sort_unstable();
    for (cells, total) in cages {
        if total != 0 || (numbers(text).is_none() && cells.len() > 1) {
            items += &format!(".Cage~{total}");
            cells.iter().for_each(|cell| items += &format!("~{cell}"));
        }
    }
    Ok(items)
}

fn position(index: usize) -> Cell {
    Cell::new(index / 9, index % 9)
}

fn numbered(list: &str) -> Result<CageLabels, String> {
    let count = list.split_terminator(':').count();
    if count != 81 {
        return Err(format!("the killer has {count} numbers, not 81"));
    }
    let label = |text: &str| match text.parse::<u16>() {
        Ok(number) => Ok((usize::from(number % 256), i64::from(number / 256))),
        Err(_) => Err(format!("`{}` in the killer is not a cage number", shortened(text))),
    };
    list.split_terminator(':').map(label).collect()
}

/// Follows the pointers from a cell to the head of its cage, which holds the total.
fn head(text: &[u8], start: usize) -> Result<(usize, i64), String> {
    let mut at = start;
    for _ in 0..81 {
        let (cell, letter) = (position(at), text[at]);
        let (down, right) = match letter {
            b'<' => (0, -1),
            b'>' => (0, 1),
            b'^' => (-1, 0),
            b'v' => (1, 0),
            b'`' => (-1, -1),
            b'\'' => (-1, 1),
            b',' => (1, -1),
            b'.' => (1, 1),
            b'0'..=b'9' => return Ok((at, i64::from(letter - b'0'))),
            b'A'..=b'Z' => return Ok((at, i64::from(letter - b'A') + 10)),
            b'a'..=b'j' => return Ok((at, i64::from(letter - b'a') + 36)),
            _ => return Err(format!("{cell} of the killer is neither a total nor a pointer")),
        };
        let step = |from: usize, by| from.checked_add_signed(by).filter(|&to| to < 9);
        let next = step(cell.row(), down).zip(step(cell.column(), right));
        let (row, column) = next.ok_or(format!("{cell} of the killer points out of the grid"))?;
        at = row * 9 + column;
    }
    Err(format!("the pointers from {} of the killer never reach a total", position(start)))
}
