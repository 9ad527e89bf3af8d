//! Grids written as one unbroken word, wherever it stands in a line.

use std::ops::Range;

use super::find::{Content, Find, Form, Written};
use super::line::Line;
use super::{hodoku, sukaku};
use crate::cells::{is_blank_mark, regions};
use crate::io::input::InputFormat;
use crate::read::shape::{CLASSIC, Expected, LONGER_THAN_A_ROW, Look, MOST_CELLS, Shape, side};
use crate::setters;

const AREA: usize = CLASSIC * CLASSIC;
/// The cells of a 4x4, or of one row of a 16x16.
const SMALL: usize = 16;

/// A find, and where it stands in its line's plain text.
pub(super) struct Word {
    pub range: Range<usize>,
    pub find: Find,
}

/// The maximal runs of the bytes for which `belongs` holds.
pub(super) fn runs<'a>(
    text: &'a [u8],
    within: Range<usize>,
    belongs: impl Fn(u8) -> bool + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut at = within.start;
    std::iter::from_fn(move || {
        let start = at + text[at..within.end].iter().position(|&byte| belongs(byte))?;
        at = start + text[start..within.end].iter().take_while(|&&byte| belongs(byte)).count();
        Some(start..at)
    })
}

/// The words of `body` that may be grids. `in_block` says that rows of 16 came before.
pub(super) fn words(
    line: &Line,
    body: Range<usize>,
    expected: &Expected,
    in_block: bool,
) -> Vec<Word> {
    let text = &line.plain[..];
    if could_be_variant(&text[body.clone()]) && setters::is_puzzle(&line.text(body.clone())) {
        return vec![of_variant(line, body)];
    }
    let is_cell = |byte: u8| {
        byte.is_ascii_alphanumeric() || is_blank_mark(char::from(byte)) || expected.is_digit(byte)
    };
    let word = |range: Range<usize>| {
        let find = find(line, range.clone(), expected)?;
        (find.look.shape != Shape::Other).then_some(Word { range, find })
    };
    let (mut words, mut others, mut has_wide_row) = (Vec::new(), 0, false);
    for chunk in runs(text, body.clone(), |byte| !b" \t\"'`<>".contains(&byte)) {
        if let Some(range) = variant(line, chunk.clone(), &body) {
            words.push(of_variant(line, range));
            continue;
        }
        for symbols in runs(text, chunk, |byte| !b",;:=|/\\()[]{}".contains(&byte)) {
            // Any symbols at all may be a grid's, if there are just as many as it has cells.
            let is_area =
                side(symbols.len()).is_some_and(|it| it == CLASSIC || Some(it) == expected.size);
            let has_own_blanks = symbols.len().abs_diff(AREA) <= CLASSIC
                && text[symbols.clone()].iter().filter(|&&byte| !is_cell(byte)).count()
                    > 2 * CLASSIC;
            if let Some(whole) = (is_area || has_own_blanks)
                .then(|| word(symbols.clone()))
                .flatten()
                .filter(|it| it.range.len() > SMALL)
            {
                words.push(whole);
                continue;
            }
            for range in runs(text, symbols, is_cell) {
                let range = without_punctuation(text, range.clone(), range.start <= body.start + 1);
                let before = words.len();
                words.extend(word(range.clone()));
                if words.len() == before {
                    // A lost line break runs a grid into the word before it.
                    let digits =
                        runs(text, range.clone(), |byte| byte.is_ascii_digit() || byte == b'.');
                    let large = runs(text, range.clone(), |byte| !byte.is_ascii_lowercase())
                        .filter(|it| it.len() == SMALL * SMALL);
                    words.extend(large.filter(|it| it.len() < range.len()).filter_map(word));
                    let is_apart = words.len() == before;
                    words.extend(
                        digits
                            .filter(|it| {
                                is_apart && (LONGER_THAN_A_ROW..range.len()).contains(&it.len())
                            })
                            .filter_map(word),
                    );
                    has_wide_row |= range.len() == SMALL && text[range].contains(&b'.');
                    others += 1;
                }
            }
        }
    }
    // Sixteen cells alone on a line, or among others that cannot be a 4x4, may be one row.
    let is_alone = others == 0 && words.len() == 1;
    let is_settled = expected.size == Some(4) || expected.format == Some(InputFormat::Lines);
    let are_stated_rows =
        expected.size == Some(SMALL) && expected.format == Some(InputFormat::Blocks);
    let is_long =
        |word: &Word| word.range.len() >= LONGER_THAN_A_ROW || word.find.form == Form::Variant;
    // Beside a longer grid, they are an id.
    if are_stated_rows
        || in_block
        || !is_settled && (is_alone || has_wide_row)
        || words.iter().any(is_long)
    {
        words.retain(is_long);
    }
    // A short link beside a grid only says where that is from.
    if words.len() > 1 {
        words.retain(|word| word.find.form != Form::Variant || word.find.look.is_real);
    }
    words
}

fn of_variant(line: &Line, range: Range<usize>) -> Word {
    let text = line.text(range.clone());
    let look =
        if setters::is_short_link(&text) { Look::unsure(Shape::Fragment) } else { Look::PUZZLE };
    let find =
        Find::looking(line.span(range.clone()), Form::Variant, Content::Variant(text.into()), look);
    Word { range, find }
}

/// A line of 81 digits and spaces, the spaces being blanks.
pub(super) fn with_space_blanks(line: &Line, expected: &Expected) -> Option<Find> {
    let text = &line.plain[..];
    if text.len() != AREA || !text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) {
        return None;
    }
    let words: Vec<_> = runs(text, 0..AREA, |byte| byte != b' ').map(|word| &text[word]).collect();
    let is_row = matches!(words.len(), 9 | 16 | 25)
        && words.iter().all(|word| word.len() < 3 || word.is_sorted());
    let is_spaced = text.windows(2).any(|pair| pair == b"  ") && words.len() > CLASSIC;
    let content = || Content::Grid(Written::run(line.spots(0..AREA)));
    (is_spaced && !is_row && words.iter().any(|word| word.len() > 1))
        .then(|| Find::new(line.span(0..AREA), Form::Line, content(), expected))
}

/// Only the Solo id of a nearly empty grid, such as `2x2:1o`, is shorter than eight characters.
fn could_be_variant(text: &[u8]) -> bool {
    text.len() >= 8 || matches!(text.first_chunk(), Some(b"2x2:" | b"2x3:" | b"3x2:"))
}

/// A link or id of a variant, without the punctuation of the sentence or markup around it.
fn variant(line: &Line, chunk: Range<usize>, body: &Range<usize>) -> Option<Range<usize>> {
    let text = &line.plain[chunk.clone()];
    if !could_be_variant(text) || chunk == *body && !text.contains(&b'(') {
        return None;
    }
    let start = memchr::memmem::find(text, b"](").map_or(usize::from(text[0] == b'('), |at| at + 2);
    let end = text.iter().rposition(|byte| !b").,;]".contains(byte))? + 1;
    let range = chunk.start + start..chunk.start + end;
    (start < end && setters::is_puzzle(&line.text(range.clone()))).then_some(range)
}

/// Leaves out emphasis, a file's extension, or a sentence's full stop, if a grid remains.
fn without_punctuation(text: &[u8], range: Range<usize>, leads: bool) -> Range<usize> {
    let word = &text[range.clone()];
    if word.len() <= SMALL || side(word.len()).is_some() {
        return range;
    }
    let inner = |front: usize, back: usize| {
        Some(range.start + front..range.end - back).filter(|inner| side(inner.len()).is_some())
    };
    let letters = word.iter().rev().take_while(|byte| byte.is_ascii_lowercase()).count();
    let only_dot_is =
        |back: usize| word.iter().position(|&byte| byte == b'.') == Some(word.len() - back);
    let starts_sentence = matches!(text[range.end..], [b' ', b'A'..=b'Z', b'a'..=b'z', ..])
        && text[..range.start].ends_with(b" ")
        && text[0].is_ascii_alphabetic();
    let trimmed = match word {
        [b'*', b'*', .., b'*', b'*'] => inner(2, 2),
        [b'*', b'*', .., b'*', b'*', b'.'] => inner(2, 3),
        [.., b'.'] if !leads && (only_dot_is(1) || starts_sentence) => inner(0, 1),
        _ if (3..=4).contains(&letters) && only_dot_is(letters + 1) => inner(0, letters + 1),
        _ => None,
    };
    trimmed.unwrap_or(range)
}

/// A word as cells, unless it is too short or too long for any grid, or is a name in mixed case.
fn find(line: &Line, range: Range<usize>, expected: &Expected) -> Option<Find> {
    const MIXED: usize = 4;
    let word = &line.plain[range.clone()];
    let is_small =
        word.len() == SMALL || expected.size == Some(4) && word.len().abs_diff(SMALL) <= 2;
    if !is_small && !(LONGER_THAN_A_ROW..=MOST_CELLS).contains(&word.len()) {
        return None;
    }
    let extent = line.span(range.clone());
    let before = line.plain[..range.start].rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    let is_link =
        memchr::memmem::find(&before[before.len().saturating_sub(MOST_CELLS)..], b"://").is_some();
    let form = if is_link { Form::Link } else { Form::Line };
    let map = (word.len() == 2 * AREA).then(|| regions::of(&word[AREA..])).flatten();
    let count = |is_case: fn(&u8) -> bool| word.iter().filter(|byte| is_case(byte)).count();
    Some(if let Some(map) = map {
        let givens = Written::run(line.spots(range.start..range.start + AREA));
        Find::new(extent, form, Content::Jigsaw(givens, map), expected)
    } else if word.starts_with(b"S9B") && word.len() == 2 * AREA + 3
        || is_link && word.len() == 2 * AREA
    {
        let cause = "SudokuWiki's packed form is not read; export the 81 digits instead";
        Find::fault(
            extent,
            form,
            cause,
            Look { is_real: word.starts_with(b"S9B"), ..Look::unsure(Shape::Unknown) },
        )
    } else if word.len() != AREA
        && count(u8::is_ascii_lowercase).min(count(u8::is_ascii_uppercase)) > MIXED
    {
        return None;
    } else if word.len() == sukaku::LENGTH {
        sukaku::find(line, range)
    } else {
        hodoku::find(line, range, form, expected)
    })
}
