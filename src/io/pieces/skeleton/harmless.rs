//! Free bytes must hold no grid and name no rule. The decoder is asked once for each pattern of
//! them, in which all digits are alike: `level 17` stands for `level 42` too.

use std::sync::atomic::{AtomicU64, Ordering};

use super::IsHarmless;

const REMEMBERED: usize = 1024;
/// With fewer digits and blanks than this, which digits they are makes no difference.
const FEWEST_CELLS: usize = 14;
const ONES: u64 = u64::MAX / 0xFF;

/// One thread's memory of harmless patterns, as their hashes.
pub(in crate::io::pieces) struct Harmless(Vec<u64>);

impl Default for Harmless {
    fn default() -> Self {
        Self(vec![0; REMEMBERED])
    }
}

/// A number that sets the hashes of one skeleton apart from those of any other.
pub(super) fn new_seed() -> u64 {
    static SKELETONS: AtomicU64 = AtomicU64::new(1);
    mix(0, SKELETONS.fetch_add(1, Ordering::Relaxed))
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Eight bytes with each digit made `0`.
#[inline]
fn without_digits(word: u64) -> u64 {
    let from_zero = word ^ (ONES * u64::from(b'0'));
    let is_digit = !(((from_zero & (ONES * 0x7F)) + ONES * (0x80 - 10)) | from_zero) & (ONES << 7);
    word & !((is_digit >> 7) * 0x0F)
}

impl Harmless {
    /// Whether the first `length` bytes of a text are harmless. Eight more must follow them.
    #[inline]
    pub(super) fn has(
        &mut self,
        padded: &[u8],
        length: usize,
        seed: u64,
        is_harmless: IsHarmless,
    ) -> bool {
        let mut hash = seed;
        for start in (0..length).step_by(8) {
            let Some(&bytes) = padded[start..].first_chunk() else { return false };
            let own = u64::MAX >> (8 * 8_usize.saturating_sub(length - start));
            hash = mix(hash, without_digits(u64::from_le_bytes(bytes) & own));
        }
        length == 0
            || self.0[hash as usize % REMEMBERED] == hash
            || self.ask(&padded[..length], hash, is_harmless)
    }

    #[cold]
    fn ask(&mut self, text: &[u8], hash: u64, is_harmless: IsHarmless) -> bool {
        let is_harmless = is_harmless(text);
        // A colon may follow the size in a short puzzle id.
        let is_cell = |&&byte: &&u8| {
            byte.is_ascii_digit() | matches!(byte, b'.' | b'_' | b'*' | b'-' | b'?' | b'+')
        };
        if is_harmless
            && text.iter().filter(is_cell).count() < FEWEST_CELLS
            && !text.contains(&b':')
        {
            self.0[hash as usize % REMEMBERED] = hash;
        }
        is_harmless
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_bytes_at_a_time_lose_their_digits_as_one_at_a_time_do() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let bytes: [u8; 8] =
                std::array::from_fn(|_| if rng.bool() { rng.u8(b'/'..=b':') } else { rng.u8(..) });
            let plain = bytes.map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
            assert_eq!(without_digits(u64::from_le_bytes(bytes)).to_le_bytes(), plain);
        }
    }
}
