//! Finding the lines that fit a [`Lane`], and so can skip the plain reader.
//!
//! A grid's own bytes are stepped over unseen. The sieve reads them next, and any that is foreign
//! to the encoding, a newline included, sends its line back to the plain reader.

use std::ops::Range;

use super::grids::line_around;
use crate::check::sieve::{Batch, Spot, sign};
use crate::read::Lane;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stretch {
    /// Lines that fit, as a range of spots.
    Fit(Range<usize>),
    /// Any other whole lines, as a range of bytes.
    Loose(Range<usize>),
}

/// Sorts whole lines into stretches, and replaces `spots` with those of the lines that fit.
pub(super) fn scan(lane: &Lane, text: &[u8], spots: &mut Vec<Spot>) -> Vec<Stretch> {
    let area = lane.frame.blank.puzzle.givens.len();
    let mut stretches = Vec::new();
    let (mut at, mut first_spot) = (0, 0);
    spots.clear();
    while at < text.len() {
        if let Some((spot, next)) = fit(lane, area, text, at) {
            spots.push(spot);
            at = repeat_bare(lane, area, text, at..next, spots);
            continue;
        }
        let next = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |end| at + end + 1);
        push(&mut stretches, Stretch::Fit(first_spot..spots.len()));
        push(&mut stretches, Stretch::Loose(at..next));
        (at, first_spot) = (next, spots.len());
    }
    push(&mut stretches, Stretch::Fit(first_spot..spots.len()));
    stretches
}

/// Takes the lines in which the sieve met a foreign byte out of their stretches.
pub(super) fn release_foreign(
    stretches: Vec<Stretch>,
    batch: &Batch,
    signs: &[u8],
) -> Vec<Stretch> {
    let mut sorted = Vec::new();
    for stretch in stretches {
        let Stretch::Fit(Range { mut start, end }) = stretch else {
            push(&mut sorted, stretch);
            continue;
        };
        while let Some(offset) = memchr::memchr(sign::FOREIGN, &signs[start..end]) {
            let line = line_around(batch, start + offset);
            push(&mut sorted, Stretch::Fit(start..start + offset));
            push(&mut sorted, Stretch::Loose(line.start..line.end + 1));
            start += offset + 1;
        }
        push(&mut sorted, Stretch::Fit(start..end));
    }
    sorted
}

fn push(stretches: &mut Vec<Stretch>, stretch: Stretch) {
    match (stretches.last_mut(), stretch) {
        (_, Stretch::Fit(spots)) if spots.is_empty() => {}
        (Some(Stretch::Loose(last)), Stretch::Loose(next)) => last.end = next.end,
        (_, stretch) => stretches.push(stretch),
    }
}

/// The spot of the line that starts at `start`, and where the next one starts, if it fits.
#[inline]
fn fit(lane: &Lane, area: usize, text: &[u8], start: usize) -> Option<(Spot, usize)> {
    let mut at = start + lane.indent;
    let indented = text.get(start..at)?.iter().all(|&byte| byte == b' ');
    if !indented || matches!(text.get(at)?, b'#' | b'/' | b';') {
        return None;
    }
    let last_grid_field = lane.puzzle_field.max(lane.answer_field.unwrap_or(0));
    let mut spot = Spot { puzzle: 0, answer: 0 };
    let (mut field, mut allowance) = (0, area - 1);
    loop {
        if field == lane.puzzle_field {
            spot.puzzle = at as u32;
            at += area;
        } else if Some(field) == lane.answer_field {
            spot.answer = at as u32;
            at += area;
        } else {
            let length = harmless_length(text.get(at..)?, lane.separator);
            allowance = allowance.checked_sub(length + 1)?;
            at += length;
        }
        let next = match text.get(at..)? {
            [b'\n', ..] => at + 1,
            [b'\r', b'\n', ..] => at + 2,
            &[byte, ..] if byte == lane.separator => {
                (at, field) = (at + 1, field + 1);
                continue;
            }
            _ => return None,
        };
        let complete = field >= last_grid_field && lane.fields.is_none_or(|all| all == field + 1);
        return complete.then_some((spot, next));
    }
}

/// How many bytes come before a separator, a quote, a control character or one outside ASCII.
#[inline]
fn harmless_length(text: &[u8], separator: u8) -> usize {
    const ONES: u64 = u64::MAX / 0xFF;
    // Borrows can mark bytes above the first that matches, but never one below it.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let mut length = 0;
    while let Some(&bytes) = text[length..].first_chunk() {
        let word = u64::from_le_bytes(bytes);
        let stops = word | below(word, b' ') | equal(word, b'"') | equal(word, separator);
        if let marks @ 1.. = stops & (ONES << 7) {
            return length + marks.trailing_zeros() as usize / 8;
        }
        length += bytes.len();
    }
    let harmless = |&&byte: &&u8| (b' '..0x80).contains(&byte) && byte != b'"' && byte != separator;
    length + text[length..].iter().take_while(harmless).count()
}

/// After a line of nothing but its grids, takes all the lines like it that follow, for which it
/// is enough to compare the few bytes between grids. Returns where they end.
#[inline]
fn repeat_bare(
    lane: &Lane,
    area: usize,
    text: &[u8],
    line: Range<usize>,
    spots: &mut Vec<Spot>,
) -> usize {
    let (model, stride) = (&text[line.clone()], line.len());
    let grids_end = if lane.answer_field.is_some() { 2 * area + 1 } else { area };
    let is_bare = matches!(&model[grids_end..], b"\n" | b"\r\n");
    let Some(mut spot) = spots.last().copied().filter(|_| is_bare) else { return line.end };
    let lines = text[line.end..].chunks_exact(stride);
    let count = if stride == area + 1 {
        lines.take_while(|next| next[area] == b'\n').count()
    } else {
        let marks = |line: &[u8]| (line[area], line[grids_end], line[stride - 1]);
        lines.take_while(|next| marks(next) == marks(model)).count()
    };
    spots.extend((0..count).map(|_| {
        spot = Spot { puzzle: spot.puzzle + stride as u32, answer: spot.answer + stride as u32 };
        spot
    }));
    line.end + count * stride
}
