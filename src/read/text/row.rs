//! One line, or one innermost list, as a row of cells.

use std::ops::Range;

use super::find::Spot;
use crate::cells::{Token, commonest, is_blank_mark};

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub extent: Range<usize>,
    pub spots: Vec<Spot>,
    /// The column of each spot. Empty for a list.
    pub columns: Vec<usize>,
    /// Where `1 23 4` may also be digits with spaces for blanks: each digit and its column.
    pub spread: Vec<(Spot, usize)>,
    /// The column and the offset of each bar.
    pub bars: Vec<(usize, usize)>,
    /// The bars are commas or tabs, which have a cell on either side.
    pub has_fields: bool,
    /// The number of cells in each box, if the row shows it by grouping them.
    pub group: Option<usize>,
    pub is_comment: bool,
    /// Words follow the cells or lead up to them, so the line may be a title.
    pub has_trailer: bool,
    /// A label such as `Seed:` says that this is no row of a block.
    pub stands_alone: bool,
    /// A label such as `Answer:` says that no earlier row belongs with this one.
    pub opens_block: bool,
    /// The cells were written as one word.
    pub is_one_word: bool,
    /// It reads as a date too.
    pub is_date: bool,
    /// How firmly this row is set apart from the one before.
    pub gap: Gap,
}

/// What lies between two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub texts: u8,
    pub comments: u8,
    pub empties: u8,
    pub rules: u8,
}

impl Gap {
    pub(super) fn add(&mut self, other: Self) {
        self.texts = self.texts.saturating_add(other.texts);
        self.comments = self.comments.saturating_add(other.comments);
        self.empties = self.empties.saturating_add(other.empties);
        self.rules = self.rules.saturating_add(other.rules);
    }
}

impl Row {
    pub(super) fn of_list(extent: Range<usize>, spots: Vec<Spot>) -> Self {
        Self { extent, spots, ..Self::default() }
    }

    pub(super) fn is_list(&self) -> bool {
        self.columns.is_empty() && self.bars.is_empty()
    }

    /// Whether two marks for blanks stand side by side, as they never do in a number.
    pub(super) fn has_run_of_blanks(&self) -> bool {
        let is_mark = |spot: &Spot| matches!(spot.token, Token::Char('.' | '_' | '*'));
        self.spots.windows(2).any(|pair| pair.iter().all(is_mark))
    }

    pub(super) fn width(&self) -> usize {
        self.spots.len()
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.spots.iter().map(|spot| &spot.token)
    }

    /// Whether any blank is written with a character.
    pub(super) fn has_written_blanks(&self) -> bool {
        self.tokens().any(|token| match *token {
            Token::Char(char) => is_blank_mark(char) || matches!(char, '0' | 'x'),
            Token::Null | Token::Number(-1) => true,
            _ => false,
        })
    }

    /// The one mark that the whole row is made of, in which case it may be a rule instead.
    pub(super) fn only_mark(&self) -> Option<char> {
        let &Token::Char(mark) = self.tokens().next()? else { return None };
        (is_blank_mark(mark) && self.tokens().all(|token| *token == Token::Char(mark)))
            .then_some(mark)
    }
}

/// Two or more candidates, in rising order: `1246`.
pub(super) fn is_pencil_marks(token: &Token) -> bool {
    let &Token::Number(mut marks @ 10..) = token else { return false };
    let mut later = 10;
    while marks > 0 && (1..later).contains(&(marks % 10)) {
        (later, marks) = (marks % 10, marks / 10);
    }
    marks == 0
}

/// The digit of `u5`, which in an `.sdx` file a player has placed.
pub(super) fn played_digit(token: &Token) -> Option<Token> {
    let Token::Other(text) = token else { return None };
    let &[b'u', digit @ b'1'..=b'9'] = text.as_bytes() else { return None };
    Some(Token::Char(char::from(digit)))
}

/// A token's digit in the usual alphabets; 0 for a blank or anything else.
pub(super) fn value(token: &Token) -> usize {
    match *token {
        Token::Char('x' | 'X') => 0,
        Token::Char(char) => char.to_digit(36).unwrap_or(0) as usize,
        Token::Number(number) => usize::try_from(number).unwrap_or(0),
        _ => 0,
    }
}

/// Whether rows write blanks with a character. Among letters, a `0` or so a row is a digit.
pub(super) fn write_blanks(rows: &[Row]) -> bool {
    if !rows.iter().any(Row::has_written_blanks) {
        return false;
    }
    let tokens = || rows.iter().flat_map(Row::tokens);
    let is_letter = |token: &&Token| matches!(token, Token::Char(_)) && value(token) > 9;
    let counts_from_zero = tokens().all(|token| *token == Token::Char('0') || value(token) > 0)
        && tokens().filter(|token| value(token) == 0).count() <= rows.len()
        && tokens().filter(is_letter).count() > rows.len() / 4 + 1;
    !counts_from_zero
}

/// Whether the blanks seem to be spaces: none is written, and the rows are short or uneven.
pub(super) fn has_holes(rows: &[Row]) -> bool {
    if write_blanks(rows) {
        return false;
    }
    let usual = usual(rows, Row::width);
    let is_regular = rows.iter().filter(|row| row.width() == usual).count() * 3 >= rows.len() * 2;
    let top = rows.iter().flat_map(Row::tokens).map(value).filter(|&value| value <= 9).max();
    !is_regular || top > Some(usual) && usual < 7 || usual < 4
}

/// What most of the first rows measure.
pub(super) fn usual(rows: &[Row], measure: fn(&Row) -> usize) -> usize {
    commonest(&rows.iter().take(64).map(measure).collect::<Vec<_>>())
}
