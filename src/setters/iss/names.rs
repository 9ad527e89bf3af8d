//! How cells, lines, numbers and sets are written.

use crate::model::Cell;
use crate::model::constraint::Relation;
use crate::rules::GridSide;
use crate::rules::notation::quoted;

/// Six bits to a character, lowest first.
const BASE_64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// `R1C1`, with `a` for 10 onward.
pub(crate) fn name(cell: Cell) -> String {
    let letter = |line: usize| char::from_digit(line as u32 + 1, 36).unwrap_or('?');
    format!("R{}C{}", letter(cell.row()), letter(cell.column()))
}

fn coordinate(letter: u8) -> Option<usize> {
    (char::from(letter).to_digit(36)? as usize).checked_sub(1)
}

pub(super) fn cell(text: &str) -> Result<Cell, String> {
    let position = match *text.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
        _ => None,
    };
    position
        .map(|(row, column)| Cell::new(row, column))
        .ok_or_else(|| format!("{} is not a cell such as R1C1", quoted(text)))
}

/// A row or column such as `R3` or `C12`: its two sides, and its index.
pub(super) fn line(text: &str) -> Result<([GridSide; 2], usize), String> {
    let index = |rest: &str| match *rest.as_bytes() {
        [letter] => coordinate(letter),
        _ => rest.parse::<usize>().ok()?.checked_sub(1),
    };
    let row = || Some(([GridSide::Left, GridSide::Right], index(text.strip_prefix(['R', 'r'])?)?));
    let column =
        || Some(([GridSide::Top, GridSide::Bottom], index(text.strip_prefix(['C', 'c'])?)?));
    row()
        .or_else(column)
        .ok_or_else(|| format!("{} is not a row or column such as R3", quoted(text)))
}

pub(super) fn number(text: &str) -> Result<i64, String> {
    text.parse().map_err(|_| format!("{} is not a whole number", quoted(text)))
}

/// `1_2_3`
pub(super) fn numbers(text: &str) -> Result<Vec<i64>, String> {
    text.split('_').map(number).collect()
}

pub(super) fn bits(text: &str) -> Result<Vec<bool>, String> {
    let six = |letter| {
        BASE_64.find(letter).map(|value| [0, 1, 2, 3, 4, 5].map(|at| value >> at & 1 == 1))
    };
    let bits = text.chars().map(six).collect::<Option<Vec<_>>>();
    Ok(bits.ok_or_else(|| format!("{} is not in base 64", quoted(text)))?.concat())
}

/// A key has a bit for each first digit with each second, and leaves out zeros at its end.
pub(super) fn relation(key: &str, size: usize) -> Result<Relation, String> {
    let bits = bits(key)?;
    Ok(Relation::new(size, |a, b| {
        bits.get(usize::from(a - 1) * size + usize::from(b - 1)) == Some(&true)
    }))
}

pub(crate) fn key(relation: &Relation, size: usize) -> String {
    let bits: Vec<_> = (0..size * size)
        .map(|at| relation.holds((at / size) as u8 + 1, (at % size) as u8 + 1))
        .collect();
    let letter = |six: &[bool]| {
        BASE_64.as_bytes()[six.iter().rev().fold(0, |all, &bit| all << 1 | usize::from(bit))]
    };
    bits.chunks(6)
        .map(|six| char::from(letter(six)))
        .collect::<String>()
        .trim_end_matches('A')
        .into()
}
