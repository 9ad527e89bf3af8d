//! Which symbols a grid uses for its digits, told from the symbols that it shows.

use std::sync::Arc;

use super::token::{Token, is_blank_mark};
use crate::io::input::InputError;
use crate::model::{Advice, BLANK, Encoding, Message, OUT_OF_RANGE, OptionName, Symbols};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// Decimal numbers from 1.
    Numbers,
    /// `1`-`9`, then letters from this one, `A` or `a`.
    FromOne(u8),
    /// `0`-`9`, then letters from this one.
    FromZero(u8),
    /// Letters alone, from this one.
    Letters(u8),
    /// `--symbols`, or those of the puzzle that an answer is for.
    Given(Arc<[char]>),
}

impl Alphabet {
    /// The value of a token. The caller decides about `-1`.
    pub(super) fn value(&self, token: &Token, size: usize) -> u8 {
        let digit = match *token {
            Token::Empty | Token::Null => return BLANK,
            Token::Char(char) => self.digit(char),
            Token::Number(number) => self.number(number),
            Token::Other(_) => None,
        };
        match (digit, token) {
            (Some(digit), _) if (1..=size).contains(&digit) => digit as u8,
            (_, &Token::Char(char)) if is_blank_mark(char) || matches!(char, '0' | 'x' | 'X') => {
                BLANK
            }
            _ => OUT_OF_RANGE,
        }
    }

    fn digit(&self, char: char) -> Option<usize> {
        let base_36 = char.to_digit(36).map(|digit| digit as usize);
        match self {
            Self::Numbers => base_36.filter(|&digit| digit <= 9),
            Self::FromOne(_) => base_36,
            Self::FromZero(_) => base_36.map(|digit| digit + 1),
            Self::Letters(_) => base_36?.checked_sub(9),
            Self::Given(symbols) => {
                let exact = symbols.iter().position(|&symbol| symbol == char);
                let any_case = || symbols.iter().position(|s| s.eq_ignore_ascii_case(&char));
                exact.or_else(any_case).map(|index| index + 1)
            }
        }
    }

    fn number(&self, number: i64) -> Option<usize> {
        let counts_from_one = matches!(self, Self::Numbers | Self::FromOne(_));
        usize::try_from(number).ok().filter(|_| counts_from_one)
    }

    pub(super) fn symbols(&self, size: usize) -> Symbols {
        match self {
            Self::Numbers => Symbols::Numbers,
            Self::Given(symbols) => Symbols::Alphabet(symbols.clone()),
            _ => {
                let runs = self.runs(size).into_iter().flatten();
                let bytes = runs.flat_map(|(first, count)| first..first + count);
                Symbols::Alphabet(bytes.map(char::from).collect())
            }
        }
    }

    /// The digits as an [`Encoding`] holds them, if each is one byte and they are regular enough.
    fn runs(&self, size: usize) -> Option<[(u8, u8); 2]> {
        let size = size as u8;
        match *self {
            Self::Numbers => (size <= 9).then_some([(b'1', size), (b'A', 0)]),
            Self::FromOne(a) => Some([(b'1', size.min(9)), (a, size.saturating_sub(9))]),
            Self::FromZero(a) => Some([(b'0', size.min(10)), (a, size.saturating_sub(10))]),
            Self::Letters(a) => Some([(a, size), (0, 0)]),
            Self::Given(ref symbols) => {
                let mut runs = symbols.chunk_by(|&a, &b| u32::from(a) + 1 == u32::from(b));
                let run = |run: &[char]| (run[0] as u8, run.len() as u8);
                let two = [run(runs.next()?), runs.next().map_or((0, 0), run)];
                let is_ascii = symbols.iter().all(char::is_ascii_alphanumeric);
                (is_ascii && runs.next().is_none()).then_some(two)
            }
        }
    }

    /// The encoding of grids like those that were tallied.
    pub(super) fn encoding(&self, size: usize, tally: &SymbolTally) -> Option<Encoding> {
        let is_blank = |&byte: &u8| self.value(&Token::Char(char::from(byte)), size) == BLANK;
        let seen = (b'!'..=b'~').filter(|&byte| tally.count(byte) > 0);
        // Above 9, an unseen `0` may turn out to be a digit.
        let usual: &[u8] = if size <= 9 { b".0" } else { b"." };
        let mut blanks = seen.chain(usual.iter().copied()).filter(is_blank);
        let first = blanks.next()?;
        let second = blanks.find(|&blank| blank != first).unwrap_or(first);
        Some(Encoding { runs: self.runs(size)?, blanks: [first, second] })
    }
}

/// How often each symbol occurs in one or more grids of the same size.
#[derive(Clone, Debug)]
pub(super) struct SymbolTally {
    pub grids: usize,
    ascii: [usize; 128],
    nulls: usize,
    empties: usize,
    numbers: usize,
}

impl Default for SymbolTally {
    fn default() -> Self {
        Self { grids: 0, ascii: [0; 128], nulls: 0, empties: 0, numbers: 0 }
    }
}

impl SymbolTally {
    pub(super) fn of(tokens: &[Token]) -> Self {
        let mut tally = Self::default();
        tally.add(tokens);
        tally
    }

    pub(super) fn add(&mut self, tokens: &[Token]) {
        self.grids += 1;
        for token in tokens {
            match *token {
                Token::Char(char) if char.is_ascii() => self.ascii[char as usize] += 1,
                Token::Null => self.nulls += 1,
                Token::Empty => self.empties += 1,
                Token::Number(10..) => self.numbers += 1,
                _ => {}
            }
        }
    }

    pub(super) fn count(&self, byte: u8) -> usize {
        self.ascii[usize::from(byte)]
    }

    fn sum(&self, bytes: impl IntoIterator<Item = u8>) -> usize {
        bytes.into_iter().map(|byte| self.count(byte)).sum()
    }

    pub(super) fn alphabet(&self, size: usize) -> Alphabet {
        let letters = |a: u8| self.sum((a..a + size as u8).filter(|&letter| letter != a + 23));
        let (upper, lower) = (letters(b'A'), letters(b'a'));
        let a = if lower > upper { b'a' } else { b'A' };
        let digits = self.sum(b'1'..=b'9') + self.numbers;
        if upper + lower >= size.max(8 * digits + 1) {
            Alphabet::Letters(a)
        } else if size <= 9 {
            // The npm package `sudoku` counts from 0 and has `null` for a blank.
            let top = self.count(b'0' + size as u8);
            let has_other_blanks =
                self.nulls + self.sum(*b"_*?") > 0 || self.count(b'.') > self.count(b'0');
            let counts_from_zero = has_other_blanks && top == 0 && self.zeros_fit_a_digit(size);
            if counts_from_zero { Alphabet::FromZero(a) } else { Alphabet::Numbers }
        } else if self.numbers > upper + lower {
            Alphabet::Numbers
        } else if self.zero_is_a_digit(size) {
            Alphabet::FromZero(a)
        } else {
            Alphabet::FromOne(a)
        }
    }

    /// The error for full grids that have no highest digit and about as many zeros as any other.
    pub(super) fn zero_doubt(&self, size: usize) -> Option<InputError> {
        let digits = || (1..size.min(9) as u8).map(|digit| self.count(b'0' + digit));
        let is_even = digits()
            .chain([self.count(b'0')])
            .all(|count| count.abs_diff(size * self.grids) <= 2 * self.grids);
        let symbols =
            |first: usize| (first..first + size).map(|digit| digit.to_string()).collect::<String>();
        ((6..=9).contains(&size) && self.count(b'0' + size as u8) == 0 && is_even).then(|| {
            let doubt = Message::new(format!("there is no {size}, so 0 may be a blank or a digit"))
                .advising(Advice::set(OptionName::Symbols, symbols(0), "reads it as a digit"))
                .advising(Advice::set(OptionName::Symbols, symbols(1), "as a blank"));
            InputError::new(doubt)
        })
    }

    /// Whether there are zeros, and not many more than a digit could have.
    fn zeros_fit_a_digit(&self, size: usize) -> bool {
        (1..2 * size * self.grids).contains(&self.count(b'0'))
    }

    /// Tells `0`-`F` from `1`-`G` with `0` blanks. A repeated `0` or one stray `G` is a fault in
    /// a `0`-`F` grid, and must not turn its zeros into blanks, which would hide the fault.
    fn zero_is_a_digit(&self, size: usize) -> bool {
        let top = b'A' + size as u8 - 10;
        let (zeros, tops) = (self.count(b'0'), self.sum([top, top.to_ascii_lowercase()]));
        let other_blanks = self.sum(*b"._*-?+") + self.nulls + self.empties;
        let is_outnumbered = if other_blanks > 0 { tops < zeros } else { tops * 6 < zeros };
        self.zeros_fit_a_digit(size) && (tops == 0 || is_outnumbered)
    }
}
