//! Unpacks a state machine as Interactive Sudoku Solver writes it: bits, highest first, in base 64.
//!
//! States are numbered with the starts first, and then the other states that accept. Symbol 0 is
//! the lowest digit, and the one after the highest is the break between two lists of cells.

use crate::model::Layout;
use crate::model::pattern::{GAP, Pattern, PatternState};
use crate::rules::notation;

/// A state's number has at most 16 bits.
const MOST_STATES: usize = 1 << 16;

struct MachineBits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl MachineBits<'_> {
    fn take(&mut self, count: usize) -> Option<usize> {
        let mut places = self.at..self.at + count;
        let bit = |at: usize| Some(usize::from(self.bytes.get(at / 8)? >> (7 - at % 8) & 1));
        let number = places.try_fold(0, |number, at| Some(number << 1 | bit(at)?))?;
        self.at += count;
        Some(number)
    }
}

pub(super) fn unpack(packed: &str, layout: &Layout) -> Result<Pattern, String> {
    let bytes = notation::unpacked(packed).ok_or("is not in base 64")?;
    match bytes[..] {
        [] => Ok(Pattern::default()),
        _ => read(&mut MachineBits { bytes: &bytes, at: 0 }, layout.size())
            .ok_or("is damaged".into()),
    }
}

fn read(bits: &mut MachineBits, size: usize) -> Option<Pattern> {
    let is_masked = bits.take(2).filter(|&format| format < 2)? == 1;
    let (state_bits, symbols) = (bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, accepting) = (bits.take(state_bits)?, bits.take(state_bits)?);
    let mut states = vec![PatternState::default(); starts + accepting];
    for start in (0..starts).rev() {
        states[start].accepts = bits.take(1)? == 1;
    }
    states[starts..].iter_mut().for_each(|state| state.accepts = true);

    // Each state has a mask of its symbols and a target for each, or a count and as many pairs.
    let head_bits = if is_masked { symbols } else { bits.take(4)? };
    let symbol_bits = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
    let mut from = 0;
    while let Some(head) = bits.take(head_bits).filter(|_| head_bits > 0) {
        let mut masked = (0..symbols).filter(|symbol| head >> symbol & 1 == 1);
        for _ in 0..if is_masked { head.count_ones() as usize } else { head } {
            let symbol = if is_masked { masked.next()? } else { bits.take(symbol_bits)? };
            let to = bits.take(state_bits).filter(|_| from < MOST_STATES)?;
            states.resize(states.len().max(from.max(to) + 1), PatternState::default());
            if symbol <= size {
                states[from].add_move(to as u32, if symbol == size { GAP } else { 1 << symbol });
            }
        }
        from += 1;
    }
    let is_padding = std::iter::from_fn(|| bits.take(1)).all(|bit| bit == 0);
    is_padding.then(|| Pattern { starts: (0..starts as u32).collect(), states })
}
