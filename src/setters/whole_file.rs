//! Formats in which a file is one puzzle.

use std::ops::Range;

use crate::io::input::{InputError, Intake, ReadOptions};
use crate::io::pieces::Document;
use crate::model::{Excerpt, Places, Record, Source};

const MOST_BYTES: usize = 1 << 20;

pub(super) fn open<'a>(
    read: fn(&str) -> Record,
    mut intake: Intake,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    intake.look_ahead(MOST_BYTES + 1)?;
    if !intake.is_whole() {
        return Err(InputError::new("a file that holds one puzzle may have at most 1 MiB"));
    }
    let Record { source, entry, .. } = read(&tidied(&String::from_utf8_lossy(intake.head())));
    let entry = entry.and_then(|entry| super::recognised(entry, &options.variants));
    Ok(Document::of_records(vec![Record::new(source, entry)]))
}

/// Without what pasting from a page or a chat adds. Every line keeps its number.
fn tidied(text: &str) -> String {
    let lines = text.split('\n').map(|line| if is_fence(line) { "" } else { line });
    lines.collect::<Vec<_>>().join("\n").replace('\u{a0}', " ")
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphanumeric))
}

/// The lines of `text` that `span` touches. `cells`, if known, are each cell's place in `text`.
pub(super) fn excerpt(text: &str, span: Range<usize>, cells: Option<Vec<Range<usize>>>) -> Source {
    let bytes = text.as_bytes();
    let span = span.start.min(bytes.len())..span.end.min(bytes.len());
    let start = memchr::memrchr(b'\n', &bytes[..span.start]).map_or(0, |at| at + 1);
    let end = memchr::memchr(b'\n', &bytes[span.end..]).map_or(bytes.len(), |at| span.end + at);
    let within = |at: usize| (at.clamp(start, end) - start) as u32;
    let places = match cells {
        Some(cells) => Places::Each(cells.iter().map(|c| within(c.start)..within(c.end)).collect()),
        None => Places::Whole(span.start - start..span.end - start),
    };
    let line = 1 + memchr::memchr_iter(b'\n', &bytes[..start]).count() as u64;
    Source::Text(Excerpt { line, skipped: 0, text: bytes[start..end].into(), places })
}
