//! Lists of cells: `r1c1 r1c2`, the run `r1c1-r1c4-r3c4`, and the block `r2c2..r4c4`.

use crate::model::Cell;
use crate::read::variants::unread::quoted;

/// More than any clue can have, and few enough that runs cannot use much memory.
pub(super) const MOST_CELLS: usize = 10_000;

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|char: char| char == ',' || char.is_whitespace()).filter(|word| !word.is_empty())
}

/// The number after a letter, as in `r3`, counted from 0.
pub(super) fn line_number(word: &str, letter: char) -> Option<usize> {
    let digits = word.strip_prefix([letter, letter.to_ascii_uppercase()])?;
    usize::from(digits.parse::<u8>().ok()?).checked_sub(1)
}

pub(super) fn cell(word: &str) -> Result<Cell, String> {
    let halves = word.find(['c', 'C']).map(|at| word.split_at(at));
    let cell = halves.and_then(|(row, column)| line_number(row, 'r').zip(line_number(column, 'c')));
    let fault = || format!("{} is not a cell such as r1c1", quoted(word));
    cell.map(|(row, column)| Cell::new(row, column)).ok_or_else(fault)
}

/// Cells that need not touch. A diagonal run is refused, since it could be meant as a block.
pub(super) fn area(text: &str) -> Result<Vec<Cell>, String> {
    list(text, false)
}

/// The cells of a line, each of which touches the one before.
pub(super) fn path(text: &str) -> Result<Vec<Cell>, String> {
    let cells = list(text, true)?;
    if cells.len() < 2 {
        return Err(format!("the line at {} has only one cell", cells[0]));
    }
    match cells.windows(2).find(|pair| distance(pair[0], pair[1]) != 1) {
        Some(&[a, b]) => Err(format!("{a} and {b} are not neighbours; a straight run is {a}-{b}")),
        _ => Ok(cells),
    }
}

/// In a king's moves.
pub(super) fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()))
}

fn list(text: &str, is_line: bool) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for word in words(text) {
        if let Some((from, to)) = word.split_once("..") {
            cells.extend(block(cell(from)?, cell(to)?)?);
        } else {
            let mut last = None;
            for turn in word.split('-') {
                let to = cell(turn)
                    .map_err(|_| format!("{} is not a cell such as r1c1", quoted(word)))?;
                match last.replace(to) {
                    Some(from) if cells.len() <= MOST_CELLS => {
                        cells.extend(run(from, to, is_line)?)
                    }
                    _ => cells.push(to),
                }
            }
        }
        if cells.len() > MOST_CELLS {
            return Err(format!("a clue lists more than {MOST_CELLS} cells"));
        }
    }
    if cells.is_empty() { Err("a clue has no cells".into()) } else { Ok(cells) }
}

fn block(from: Cell, to: Cell) -> Result<impl Iterator<Item = Cell>, String> {
    if from.row() > to.row() || from.column() > to.column() {
        return Err(format!("the block {from}..{to} does not run from top left to bottom right"));
    }
    let row = move |row| (from.column()..=to.column()).map(move |column| Cell::new(row, column));
    Ok((from.row()..=to.row()).flat_map(row))
}

/// The cells after `from`, up to and including `to`.
fn run(from: Cell, to: Cell, is_line: bool) -> Result<impl Iterator<Item = Cell>, String> {
    let (down, across) = (from.row().abs_diff(to.row()), from.column().abs_diff(to.column()));
    if down > 0 && across > 0 && !is_line {
        return Err(format!("{from}-{to} is not along a row or a column; a block is {from}..{to}"));
    }
    if down > 0 && across > 0 && down != across {
        return Err(format!("{from}-{to} is not a straight run"));
    }
    let towards = |from: usize, to: usize, steps: usize| {
        if from < to { to.min(from + steps) } else { to.max(from.saturating_sub(steps)) }
    };
    Ok((1..=down.max(across)).map(move |steps| {
        Cell::new(towards(from.row(), to.row(), steps), towards(from.column(), to.column(), steps))
    }))
}
