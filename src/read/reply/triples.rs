//! Moves written as a row, a column and a digit: `[3 4 7]`, `(3, 4, 7)`, or a line `3 4 7`.

use std::ops::Range;

use super::moves::Move;

/// Prose lists three digits too, so triples count only if no more than this lies between them.
const WIDEST_GAP: usize = 32;
/// `[ 12 , 12 , 12 ]`, or a list of three that JSON prints on five indented lines.
const LONGEST_TRIPLE: usize = 64;

/// The last run of triples in part of a text, in order.
pub(super) fn last_run(text: &[u8], within: Range<usize>) -> Vec<Move> {
    let text = &text[..within.end];
    let marks = memchr::memchr3_iter(b'[', b'(', b'\n', &text[within.clone()]);
    let starts = marks.map(|at| within.start + at + 1);
    let (mut last, mut run) = (Vec::new(), Vec::<Move>::new());
    for start in [within.start].into_iter().chain(starts) {
        let opener = if start == within.start { b'\n' } else { text[start - 1] };
        let Some(triple) = triple_at(text, start, opener) else { continue };
        let goes_on = run.last().is_none_or(|before| {
            let is_near = triple.span.start <= before.span.end + WIDEST_GAP;
            is_near || is_unmistakable(text, before) && is_unmistakable(text, &triple)
        });
        if !goes_on {
            last = if run.len() > 1 { std::mem::take(&mut run) } else { last };
            run.clear();
        }
        run.push(triple);
    }
    let stands_alone = |it: &Move| {
        is_unmistakable(text, it) || !text[within.clone()].iter().any(u8::is_ascii_alphabetic)
    };
    if run.len() > 1 || last.is_empty() && run.iter().all(stands_alone) { run } else { last }
}

/// `[3 4 7]` is how games take a move, and is not how prose lists digits.
fn is_unmistakable(text: &[u8], triple: &Move) -> bool {
    let written = &text[triple.span.clone()];
    written.ends_with(b"]") && !written.contains(&b',')
}

fn triple_at(text: &[u8], start: usize, opener: u8) -> Option<Move> {
    let closer = match opener {
        b'[' => b']',
        b'(' => b')',
        _ => b'\n',
    };
    let rest = &text[start..text.len().min(start + LONGEST_TRIPLE)];
    let is_inside = |byte: &&u8| {
        **byte != closer && (byte.is_ascii_digit() || byte.is_ascii_whitespace() || **byte == b',')
    };
    let length = rest.iter().take_while(is_inside).count();
    let is_closed = rest.get(length) == Some(&closer);
    if !is_closed && (closer != b'\n' || start + length < text.len()) {
        return None;
    }
    let numbers = rest[..length].split(|byte| !byte.is_ascii_digit()).filter(|it| !it.is_empty());
    let mut numbers =
        numbers.map(|it| str::from_utf8(it).ok().filter(|it| it.len() <= 2)?.parse().ok());
    let (row, column, digit) = (numbers.next()??, numbers.next()??, numbers.next()??);
    let span = start..start + length + usize::from(is_closed && closer != b'\n');
    numbers.next().is_none().then_some(Move { row, column, digit, span })
}
