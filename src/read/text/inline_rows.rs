//! Labelled rows that share a line: `Row 1: 1 2 3 4. Row 2: 3 4 1 2. Row 3: ...`

use std::ops::Range;

use super::cut;
use super::line::Line;
use super::margin::{Label, label};
use super::row::Row;
use crate::model::SIZES;
use crate::read::shape::Expected;

/// The rows of a line, if it has enough of them for a grid.
pub(super) fn all(line: &Line, within: Range<usize>, expected: &Expected) -> Option<Vec<Row>> {
    let text = &line.plain[..within.end];
    if within.len() > cut::LONGEST {
        return None;
    }
    memchr::memchr_iter(b':', &text[within.clone()]).nth(SIZES.start() - 1)?;
    let label_at = |at: usize| {
        let starts_word = at == within.start || !text[at - 1].is_ascii_alphabetic();
        let (kind, length) =
            (starts_word && text[at].is_ascii_alphabetic()).then(|| label(&text[at..]))??;
        let is_numbered = matches!(
            text[at..at + length],
            [.., b'0'..=b'9', b':'] | [.., b'0'..=b'9', b' ', b':']
        );
        (kind == Label::Row && is_numbered && !text[at..at + length - 1].contains(&b':'))
            .then_some(at..at + length)
    };
    let labels: Vec<_> = within.clone().filter_map(label_at).collect();
    let ends = labels.iter().skip(1).map(|it| it.start).chain([within.end]);
    let trimmed = |(label, end): (&Range<usize>, usize)| {
        let marks = text.get(label.end..end)?.iter().rev().take_while(|it| b" ,;/".contains(it));
        Some(label.end..end - marks.count())
    };
    let parts: Vec<_> = labels.iter().zip(ends).map(trimmed).collect::<Option<_>>()?;
    let (_, others) = parts.split_last().filter(|_| parts.len() >= *SIZES.start())?;
    // Where every row ends in a dot, it is a full stop and not a blank.
    let are_sentences = others.iter().all(|part| text[part.clone()].ends_with(b"."));
    let row = |mut part: Range<usize>| {
        if are_sentences {
            let is_stop = |&at: &usize| {
                text[at] == b'.'
                    && text[at - 1] != b' '
                    && text.get(at + 1).is_none_or(|it| *it == b' ')
            };
            part.end = part.clone().find(is_stop).unwrap_or(part.end);
        }
        cut::row(line, part, expected)
    };
    parts.into_iter().map(row).collect()
}
