//! Unpacks lz-string's base64 form, in which links carry puzzles.
//!
//! The output can grow with the square of the input, and the `lz-str` crate cannot be told to stop.

use std::ops::Range;

/// In UTF-16 code units. A 25x25 with every pencil mark needs about a tenth of this.
pub(super) const MOST_OUTPUT: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    Damaged,
    CutShort,
    TooLarge,
}

/// Codes below this are commands: a new 8-bit unit, a new 16-bit unit, and the end.
const FIRST_ENTRY: usize = 3;

pub(super) fn unpack(payload: &[u8]) -> Result<String, Failure> {
    let mut bits = PackedBits { payload, position: 0 };
    let mut output: Vec<u16> = Vec::new();
    // Every entry is a stretch of the output so far.
    let mut entries: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<usize> = None;
    loop {
        let start = output.len();
        let codes = FIRST_ENTRY + entries.len();
        match bits.read(codes.ilog2() + 1)? {
            2 => return Ok(String::from_utf16_lossy(&output)),
            wide @ (0 | 1) => {
                output.push(bits.read(8 << wide)? as u16);
                entries.push(start..start + 1);
            }
            code if code < codes => output.extend_from_within(entries[code - FIRST_ENTRY].clone()),
            code => {
                let previous = previous.filter(|_| code == codes).ok_or(Failure::Damaged)?;
                output.extend_from_within(previous..start);
                output.push(output[previous]);
            }
        }
        if output.len() > MOST_OUTPUT {
            return Err(Failure::TooLarge);
        }
        entries.extend(previous.replace(start).map(|previous| previous..start + 1));
    }
}

struct PackedBits<'a> {
    payload: &'a [u8],
    position: usize,
}

impl PackedBits<'_> {
    /// Each character gives its highest bit first, and a number takes its lowest bit first.
    fn read(&mut self, width: u32) -> Result<usize, Failure> {
        let mut number = 0;
        for place in 0..width {
            let character = self.payload.get(self.position / 6).ok_or(Failure::CutShort)?;
            let six_bits = value(*character).ok_or(Failure::Damaged)?;
            number |= usize::from(six_bits >> (5 - self.position % 6) & 1) << place;
            self.position += 1;
        }
        Ok(number)
    }
}

/// A link's `+` often arrives as a space, and lz-string's form for URLs has `-` for `/`.
pub(super) fn value(character: u8) -> Option<u8> {
    match character {
        b'A'..=b'Z' => Some(character - b'A'),
        b'a'..=b'z' => Some(character - b'a' + 26),
        b'0'..=b'9' => Some(character - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_unpacks_what_the_lz_str_crate_packs() {
        let mut rng = fastrand::Rng::with_seed(1);
        let alphabet = ['a', 'b', '{', 'é', '数', '😀', '\0'];
        for length in 0..300 {
            let kinds = rng.usize(1..=alphabet.len());
            let text: String = (0..length).map(|_| alphabet[rng.usize(..kinds)]).collect();
            let packed = lz_str::compress_to_base64(text.as_str());
            assert_eq!(unpack(packed.as_bytes()), Ok(text));
        }
    }

    #[test]
    fn a_payload_without_its_end_is_cut_short() {
        let packed = lz_str::compress_to_base64("the quick brown fox");
        assert_eq!(unpack(&packed.as_bytes()[..12]), Err(Failure::CutShort));
    }

    #[test]
    fn a_code_with_no_entry_is_damage() {
        assert_eq!(unpack(b"////"), Err(Failure::Damaged));
        assert_eq!(unpack(b"N4I!"), Err(Failure::Damaged));
    }
}
