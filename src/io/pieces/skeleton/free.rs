//! The bytes of a record that may differ from the model's without touching its grids.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Free {
    /// One or more digits.
    Digits,
    /// An id, a number or a flag, which starts with a letter or a digit.
    Word,
    /// Such words, with one space between each two. No format gives these bytes a meaning.
    Words,
    /// Harmless text up to this byte, or none.
    Until(u8),
    /// Nothing, or this byte and then harmless text to the end of the line.
    Trailer(u8),
}

impl Free {
    /// How many bytes at the start of a text are of this kind. `None` if some must be, and none is.
    #[inline]
    pub(crate) fn length(self, text: &[u8]) -> Option<usize> {
        let first = *text.first()?;
        match self {
            Self::Digits => first
                .is_ascii_digit()
                .then(|| text.iter().take_while(|it| it.is_ascii_digit()).count()),
            Self::Word => word_length(text),
            Self::Words => {
                let mut end = word_length(text)?;
                while let Some(more) = text[end..].strip_prefix(b" ").and_then(word_length) {
                    end += 1 + more;
                }
                Some(end)
            }
            Self::Until(stop) => Some(harmless_length(text, stop)),
            Self::Trailer(lead) if first == lead => Some(1 + harmless_length(&text[1..], b'[')),
            Self::Trailer(_) => Some(0),
        }
    }
}

#[inline]
fn word_length(text: &[u8]) -> Option<usize> {
    let belongs = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'-');
    text.first()?.is_ascii_alphanumeric().then(|| text.iter().take_while(belongs).count())
}

/// How many bytes come before `stop`, a quote, a backslash or a control character.
#[inline]
fn harmless_length(text: &[u8], stop: u8) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    // Borrows can mark bytes above the first that matches, but never one below it.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let mut length = 0;
    while let Some(&bytes) = text[length..].first_chunk() {
        let word = u64::from_le_bytes(bytes);
        let stops = below(word, b' ') | equal(word, b'"') | equal(word, b'\\') | equal(word, stop);
        if let marks @ 1.. = stops & (ONES << 7) {
            return length + marks.trailing_zeros() as usize / 8;
        }
        length += bytes.len();
    }
    length + harmless_length_plainly(&text[length..], stop)
}

fn harmless_length_plainly(text: &[u8], stop: u8) -> usize {
    text.iter().take_while(|&&byte| byte >= b' ' && ![b'"', b'\\', stop].contains(&byte)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_bytes_at_a_time_stop_where_one_at_a_time_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: Vec<u8> = (0..rng.usize(..40)).map(|_| rng.u8(..)).collect();
            assert_eq!(harmless_length(&text, b','), harmless_length_plainly(&text, b','));
        }
    }
}
