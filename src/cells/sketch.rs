//! A first reading of cells, which is enough to tell whether they are a grid.

use super::alphabet::{Alphabet, SymbolTally};
use super::{Cells, Token, is_blank_sign, plain_char, square};
use crate::model::{BLANK, OUT_OF_RANGE};

pub(crate) struct Sketch {
    /// The size that the cells have, or come nearest to.
    pub size: usize,
    pub is_square: bool,
    /// A value for each cell. Whatever might be a blank is one.
    pub values: Vec<u8>,
}

impl Sketch {
    /// `symbols` is empty unless the user has named them.
    pub(crate) fn of(cells: &Cells, usual_size: Option<usize>, symbols: &[char]) -> Self {
        let size = square::intended_size(cells, usual_size);
        // The start of a 9x9 may be nearly as long as a smaller grid.
        let is_higher = |token: &&Token| token.number().is_some_and(|it| it > size as i64);
        let is_cut = size < 9 && cells.rows.is_empty() && cells.tokens.len() != size * size;
        let size =
            if is_cut && cells.tokens.iter().filter(is_higher).count() > 2 { 9 } else { size };
        let alphabet = match symbols {
            [] => SymbolTally::of(&cells.tokens).alphabet(size.min(MOST_DIGITS)),
            _ => Alphabet::Given(symbols.iter().copied().map(plain_char).collect()),
        };
        let has_zero = cells.tokens.contains(&Token::Char('0'));
        let value = |token: &Token| match (alphabet.value(token, size.min(MOST_DIGITS)), token) {
            (OUT_OF_RANGE, &Token::Char(char)) if is_blank_sign(char) || char == 'O' => BLANK,
            (OUT_OF_RANGE, Token::Number(-1)) if !has_zero => BLANK,
            (value, _) => value,
        };
        let is_square = match &cells.rows[..] {
            [] => cells.tokens.len() == size * size,
            rows => rows.len() == size && rows.iter().all(|&width| width == size),
        };
        Self { size, is_square, values: cells.tokens.iter().map(value).collect() }
    }
}

const MOST_DIGITS: usize = *crate::model::SIZES.end();
