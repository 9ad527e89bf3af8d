//! Whether cells make a square, and the words for how they do not.

use super::{Cells, Token};
use crate::model::{BoxShape, Message, SIZES};

/// Sizes from the most to the least common, to choose what a misshapen grid was meant to be.
const COMMON_SIZES: [usize; 7] = [9, 16, 4, 25, 6, 12, 8];

/// Why cells are not a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misfit {
    /// "80 cells, one short"
    pub cause: Message,
    /// The row at fault, counted from 0, if it is one row.
    pub row: Option<usize>,
}

impl<T: Into<Message>> From<T> for Misfit {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), row: None }
    }
}

/// The size that cells have, or were most likely meant to have.
pub(super) fn intended_size(cells: &Cells, usual: Option<usize>) -> usize {
    let count = cells.tokens.len();
    let likely = usual.into_iter().chain(COMMON_SIZES);
    if cells.rows.is_empty() {
        let side = count.isqrt();
        if side * side == count && SIZES.contains(&side) {
            return side;
        }
        // The file's own size wins unless another is very near.
        let distance = |size: usize| match (size * size).abs_diff(count) {
            distance if Some(size) == usual.or(Some(9)) => distance,
            distance => distance * 8,
        };
        return likely.min_by_key(|&size| distance(size)).unwrap_or(9);
    }
    let (height, width) = (cells.rows.len(), commonest(&cells.rows));
    if height == width {
        return height;
    }
    let mut likely = likely;
    let fallback = if BoxShape::usual(width).is_some() { width } else { usual.unwrap_or(9) };
    likely.find(|&size| size == height || size == width).unwrap_or(fallback)
}

/// The value that occurs most often; of several, the one that came first.
pub(crate) fn commonest(values: &[usize]) -> usize {
    let sample = &values[..values.len().min(64)];
    let occurrences = |value: &usize| sample.iter().filter(|&other| other == value).count();
    sample.iter().rev().copied().max_by_key(occurrences).unwrap_or(0)
}

/// Checks that cells fill a square with this side.
pub(super) fn fit(cells: &Cells, side: usize) -> Result<(), Misfit> {
    let count = cells.tokens.len();
    if count == 0 {
        return Err("an empty grid, with no cells".to_owned().into());
    }
    if cells.rows.is_empty() {
        return if count == side * side { Ok(()) } else { Err(wrong_count(cells, side).into()) };
    }
    let height = cells.rows.len();
    let wrong_row = cells.rows.iter().position(|&width| width != side);
    let cause = match wrong_row {
        None if height == side => return Ok(()),
        None => miscount(height, "row", side),
        Some(_) if cells.rows.iter().all(|&width| width == cells.rows[0]) => {
            let (rows, width) = (plural(height, "row"), plural(cells.rows[0], "cell"));
            format!("{rows} of {width}, not {side} of {side}")
        }
        Some(row) => {
            let mut cause =
                format!("row {} has {}", row + 1, miscount(cells.rows[row], "cell", side));
            if height != side {
                cause += &format!("; and there are {}", miscount(height, "row", side));
            }
            return Err(Misfit { cause: cause.into(), row: Some(row) });
        }
    };
    Err(cause.into())
}

pub(super) fn supported(size: usize) -> Result<(), Misfit> {
    if SIZES.contains(&size) {
        return Ok(());
    }
    let (least, most) = (SIZES.start(), SIZES.end());
    Err(format!("a {size}x{size} grid; sizes run from {least}x{least} to {most}x{most}").into())
}

fn wrong_count(cells: &Cells, side: usize) -> String {
    let cause = miscount(cells.tokens.len(), "cell", side * side);
    let is_digit = |token: &Token| matches!(token, Token::Char('0'..='9'));
    let zero = Token::Char('0');
    let was_a_number = cells.tokens.len() < side * side
        && cells.tokens.len() > side * side / 2
        && cells.tokens.iter().all(is_digit)
        && cells.tokens[0] != zero
        && cells.tokens.contains(&zero);
    if was_a_number {
        return format!("{cause}; if the grid was stored as a number, its leading zeros were lost");
    }
    cause
}

/// "80 cells, one short"
fn miscount(found: usize, noun: &str, wanted: usize) -> String {
    const WORDS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let gap = found.abs_diff(wanted);
    let fault = if found < wanted { "short" } else { "too many" };
    match WORDS.get(gap.wrapping_sub(1)) {
        Some(gap) => format!("{}, {gap} {fault}", plural(found, noun)),
        None => format!("{}, not {wanted}", plural(found, noun)),
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The cause, if `text` is what a spreadsheet makes of a grid of digits: `4.3E+80`.
pub(crate) fn rounded_to_a_float(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.trim().split_once(['E', 'e'])?;
    let exponent: usize = exponent.strip_prefix('+').unwrap_or(exponent).parse().ok()?;
    let is_digits = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let is_float = whole.len() == 1 && is_digits(whole) && is_digits(fraction);
    let could_be_a_grid = (11..=81).contains(&exponent) && fraction.len() <= 20;
    (is_float && could_be_a_grid).then(|| {
        format!(
            "`{}` is a grid that a spreadsheet rounded to scientific notation, and its digits \
             are lost; import the original with that column as text",
            text.trim()
        )
    })
}
