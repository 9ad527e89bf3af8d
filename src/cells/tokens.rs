//! Telling a model's tokens, which may be one more or one less than the digits, from digits.

use super::Token;
use crate::io::input::{InputError, Tokens};
use crate::model::{Advice, Encoding, Message, OptionName};

/// The byte for a blank.
pub(crate) fn blank(kind: Option<Tokens>) -> u8 {
    u8::from(kind == Some(Tokens::Hrm))
}

/// Bytes that hold one token each. Those that count from 0 must have been shifted already.
pub(crate) fn encoding(size: usize, kind: Option<Tokens>) -> Encoding {
    Encoding { runs: [(blank(kind) + 1, size as u8), (0, 0)], blanks: [blank(kind); 2] }
}

/// What to add to a token to get its value.
pub(crate) fn shift(kind: Option<Tokens>) -> i8 {
    match kind {
        Some(Tokens::FromZero) => 1,
        Some(Tokens::Digits) | None => 0,
        Some(Tokens::Hrm) => -1,
    }
}

/// The tokens of a puzzle that has an answer. Counting from 0 leaves no room for its blanks.
pub(crate) fn beside_answer(kind: Option<Tokens>) -> Option<Tokens> {
    kind.map(|kind| if kind == Tokens::FromZero { Tokens::Digits } else { kind })
}

/// Turns a model's tokens into the values that they stand for. Padding stands for none.
pub(crate) fn untokenize(tokens: &mut [Token], kind: Tokens) {
    for token in tokens.iter_mut().filter(|_| kind != Tokens::Digits) {
        *token = match token.number().map(|number| number + i64::from(shift(Some(kind)))) {
            Some(digit @ 0..) => Token::from(digit),
            None if matches!(token, Token::Null | Token::Empty) => continue,
            _ => Token::Other(format!("the token {token}").into()),
        };
    }
}

/// How often each small number occurs in some grids.
#[derive(Clone, Debug, Default)]
pub(crate) struct Histogram([usize; 32]);

impl Histogram {
    pub fn add(&mut self, number: i64) {
        if let Some(count) = usize::try_from(number).ok().and_then(|at| self.0.get_mut(at)) {
            *count += 1;
        }
    }

    /// The error for tokens that would be misread as digits.
    ///
    /// Their highest value is as common as a digit, where a stray 10 is rare. Their 1s are blanks,
    /// so either absent or far more common than a digit.
    pub fn token_doubt(&self, size: usize) -> Option<InputError> {
        let (ones, top) = (self.0[1], *self.0.get(size + 1)?);
        let digits: usize = self.0.get(2..=size)?.iter().sum();
        let usual = digits.div_ceil(size - 1);
        // No puzzle has as few blanks as it has of each digit, and none of its highest.
        let is_even = |&count: &usize| count.abs_diff(usual) * 2 <= usual + 1;
        if self.0[size] + top == 0 && self.0[..size].iter().all(is_even) && digits > size * size {
            let doubt = Message::new(format!("these numbers run from 0 to {}", size - 1))
                .advising(Advice::set(OptionName::Tokens, "digits", "reads 0 as a blank"))
                .advising(Advice::set(OptionName::Tokens, "from-zero", "reads it as the digit 1"));
            return Some(InputError::new(doubt));
        }
        let is_tokens = top > 0 && top * 3 >= usual && (ones == 0 || ones * 2 > usual * 3);
        (is_tokens && self.0[0] <= ones.max(usual)).then(|| {
            let doubt = Message::new(format!(
                "these numbers look like a model's tokens, with 1 for a blank and 2 to {} for the \
                 digits",
                size + 1
            ));
            InputError::new(doubt.advising(Advice::set(OptionName::Tokens, "hrm", "reads them so")))
        })
    }
}
