//! Telling a model's tokens, which are digit + 1, from digits.

use crate::model::Encoding;
use crate::read::InputError;

/// Bytes that hold digit + 1, with 1 as the blank.
pub(in crate::read) fn encoding(size: usize) -> Encoding {
    Encoding { runs: [(2, size as u8), (0, 0)], blanks: [1; 2] }
}

/// How often each small number occurs in some grids.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Histogram([usize; 32]);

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
        let is_tokens = top > 0 && top * 3 >= usual && (ones == 0 || ones * 2 > usual * 3);
        (is_tokens && self.0[0] <= ones.max(usual)).then(|| {
            InputError::new(format!(
                "these numbers look like a model's tokens, with 1 for a blank and 2 to {} for the \
                 digits; read them with --tokens hrm",
                size + 1
            ))
        })
    }
}
