//! Grids in the text of one field of a table, or in a model's reply.

use std::ops::Range;

use super::find::{Content, Find, Form, Hints, Locator, Spot, Written};
use super::scan::Scanner;
use super::{row, word};
use crate::model::{Answer, Entry, Places, Record, Source};
use crate::read::grid::{GridReader, Token, rounded_to_a_float};

/// Makes a source from places, which are byte offsets into the field's text.
pub(crate) type Locate<'a> = &'a dyn Fn(Places) -> Source;

const OPENING_TAG: &[u8] = b"<answer>";
const CLOSING_TAG: &[u8] = b"</answer>";

/// The grid in a field, if its text is meant as one: bare, a list, a block, a link, or in prose.
pub(crate) fn puzzle(text: &[u8], grids: &mut GridReader, locate: Locate) -> Option<Record> {
    let locator = Locator { origin: 0, source: locate };
    let (mut chosen, mut is_in_doubt) = (None::<Find>, false);
    // A prompt may repeat its puzzle, or show a solved example.
    scan(text, 0..text.len(), Hints::of(grids), &mut |find| {
        let Some(earlier) = &chosen else { return chosen = Some(find) };
        match (digits(earlier), digits(&find)) {
            (Some(earlier), Some(later)) if earlier == later => {}
            (Some(earlier), Some(later)) if earlier.contains(&0) && !later.contains(&0) => {}
            (Some(earlier), Some(later)) if later.contains(&0) && !earlier.contains(&0) => {
                (chosen, is_in_doubt) = (Some(find), false);
            }
            _ => is_in_doubt = true,
        }
    });
    // `[]` and `[1, 2]` are meant as grids only among other grids.
    let is_sure =
        |find: &Find| !find.is_faint && find.written().is_none_or(|cells| !cells.spans.is_empty());
    let find = chosen.filter(|find| {
        is_sure(find) || find.form != Form::Line && grids.expected_size().is_some()
    })?;
    if is_in_doubt {
        let cause = "the field holds several grids, and nothing says which is the puzzle";
        return Some(Find::fault(0..text.len(), find.form, cause).record(grids, &locator));
    }
    Some(find.record(grids, &locator))
}

fn digits(find: &Find) -> Option<Vec<usize>> {
    Some(find.written()?.cells.tokens.iter().map(row::value).collect())
}

/// The answer in a field or a model's free text: the last grid in the last `<answer>` block, or
/// with no such block in the whole text. If that grid is misshapen, no earlier one is tried.
pub(crate) fn answer(
    text: &[u8],
    puzzle: &Entry,
    grids: &mut GridReader,
    locate: Locate,
) -> Answer {
    let hints = Hints { size: Some(puzzle.puzzle.layout.size()), ..Hints::of(grids) };
    let last_in = |range: Range<usize>| {
        let mut last = None;
        scan(text, range, hints.clone(), &mut |find| {
            if !last.as_ref().is_some_and(|earlier| quotes(&find, earlier)) {
                last = Some(find);
            }
        });
        if let Some(Find { content: Content::Grid(written), .. }) = &mut last {
            written.drop_full_stop();
        }
        last
    };
    let (closed, unclosed) = answer_blocks(text);
    // A tag that is never closed was cut off, or is only mentioned.
    let find =
        unclosed.and_then(&last_in).or_else(|| last_in(closed.clone().unwrap_or(0..text.len())));
    if let Some(find) = find {
        return find.answer(puzzle, grids, &Locator { origin: 0, source: locate });
    }
    let cause = match &closed {
        _ if text.trim_ascii().is_empty() => "the answer is empty",
        Some(_) => "the last `<answer>` block holds no grid",
        None => "the answer holds no grid",
    };
    let source = locate(Places::Whole(closed.unwrap_or(0..text.len())));
    Answer { source, file: None, attempt: Err(cause.to_owned()) }
}

/// Whether a find is only a few rows of an earlier grid, repeated to discuss them.
fn quotes(find: &Find, earlier: &Find) -> bool {
    let (Some(part), Some(whole)) = (find.written(), earlier.written()) else { return false };
    let Some(size) = word::side(whole.spans.len()) else { return false };
    let (rows, tokens) = (&part.cells.rows, &part.cells.tokens);
    (1..=size / 2).contains(&rows.len())
        && rows.iter().all(|&width| width == size)
        && tokens.chunks(size).all(|row| whole.cells.tokens.chunks(size).any(|other| other == row))
}

/// Whether text has an `<answer>` tag, which makes its field a candidate for the answer.
pub(crate) fn has_answer_tag(text: &[u8]) -> bool {
    last_tag(text, OPENING_TAG).is_some()
}

fn last_tag(text: &[u8], tag: &[u8]) -> Option<usize> {
    let is_tag = |&at: &usize| {
        text[at..].get(..tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    };
    memchr::memrchr_iter(b'<', text).find(is_tag)
}

/// The inside of the last complete block, and what follows a later tag that is never closed.
fn answer_blocks(text: &[u8]) -> (Option<Range<usize>>, Option<Range<usize>>) {
    let start_before = |end: usize| Some(last_tag(&text[..end], OPENING_TAG)? + OPENING_TAG.len());
    let end = last_tag(text, CLOSING_TAG);
    let closed = end.and_then(|end| Some(start_before(end)?..end));
    let unclosed = start_before(text.len()).filter(|&start| end.is_none_or(|end| start > end));
    (closed, unclosed.map(|start| start..text.len()))
}

fn scan(text: &[u8], range: Range<usize>, hints: Hints, sink: &mut dyn FnMut(Find)) {
    let part = &text[range.clone()];
    let is_usual = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let is_bare = part.len() == 81 || hints.size.is_some() && word::side(part.len()) == hints.size;
    if is_bare && part.iter().all(is_usual) {
        let spot = |at: usize| Spot { token: Token::Char(char::from(text[at])), span: at..at + 1 };
        return sink(Find::new(
            range.clone(),
            Form::Line,
            Content::Grid(Written::run(range.map(spot))),
        ));
    }
    if let Some(cause) =
        str::from_utf8(part).ok().filter(|part| part.len() < 32).and_then(rounded_to_a_float)
    {
        return sink(Find::fault(range, Form::Line, cause));
    }
    let mut scanner = Scanner::new(hints);
    if let Err(error) = scanner.part(text, range.clone(), sink) {
        sink(Find::fault(range, Form::NestedList, error.to_string()));
    }
}
