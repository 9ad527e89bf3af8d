//! Grids written as one unbroken word, wherever it stands in a line.

use std::ops::Range;

use super::census::{self, Kind};
use super::find::{Content, Find, Form, Hints, Written};
use super::line::Line;
use super::{hodoku, sukaku};
use crate::cells::{is_blank_mark, regions, rounded_to_a_float};
use crate::io::input::InputFormat;
use crate::model::SIZES;
use crate::setters;

/// More cells than any row has, even a wrong one.
pub(super) const LONGER_THAN_A_ROW: usize = 28;
/// Past this, a word or list is not cut into cells, only counted.
pub(super) const MOST_CELLS: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub range: Range<usize>,
    pub kind: Kind,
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

/// The words of `body` that are meant as grids. `in_block` says that rows of 16 came before.
pub(super) fn words(line: &Line, body: Range<usize>, hints: &Hints, in_block: bool) -> Vec<Word> {
    let text = &line.plain[..];
    if could_be_variant(&text[body.clone()]) && setters::is_puzzle(&line.text(body.clone())) {
        return vec![Word { range: body, kind: Kind::Variant }];
    }
    let is_cell = |byte: u8| {
        byte.is_ascii_alphanumeric() || is_blank_mark(char::from(byte)) || hints.is_digit(byte)
    };
    let mut words = Vec::new();
    let (mut others, mut has_wide_row) = (0, false);
    for chunk in runs(text, body.clone(), |byte| {
        !matches!(byte, b' ' | b'\t' | b'"' | b'\'' | b'`' | b'<' | b'>')
    }) {
        if let Some(range) = variant(line, chunk.clone(), &body) {
            words.push(Word { range, kind: Kind::Variant });
            continue;
        }
        for range in runs(text, chunk, is_cell) {
            let leads = range.start <= body.start + 1;
            let range = without_punctuation(text, range, leads);
            match census::kind(&text[range.clone()], leads, hints) {
                Some(kind) => words.push(Word { range, kind }),
                None => {
                    has_wide_row |= range.len() == 16 && census::is_row_of_16(&text[range], hints);
                    others += 1;
                }
            }
        }
    }
    // Sixteen cells alone on a line, or among others that cannot be a 4x4, may be one row.
    let is_alone = others == 0 && words.len() == 1;
    let is_settled = hints.size == Some(4) || hints.format == Some(InputFormat::Lines);
    let are_stated_rows = hints.size == Some(16) && hints.format == Some(InputFormat::Blocks);
    if are_stated_rows || in_block || !is_settled && (is_alone || has_wide_row) {
        words.retain(|word| word.range.len() >= LONGER_THAN_A_ROW || word.kind != Kind::Grid);
    }
    words.retain(|word| word.kind != Kind::Float || others <= 2);
    if words.is_empty() && hints.is_line_file {
        words.extend(remnant(text, body, hints).map(|range| Word { range, kind: Kind::Misfit }));
    }
    let best = words.iter().map(|word| word.standing(text)).max();
    words.retain(|word| Some(word.standing(text)) == best);
    words
}

impl Word {
    /// Beside a word of higher standing, this one is only an id, a rating or a source.
    fn standing(&self, text: &[u8]) -> u8 {
        match self.kind {
            Kind::Float => 0,
            Kind::Variant if self.range.len() < 80 && text[self.range.clone()].contains(&b'/') => 1,
            Kind::Grid | Kind::Misfit if self.range.len() < LONGER_THAN_A_ROW => 2,
            _ => 3,
        }
    }
}

/// In a file of one grid per line: what is left of a grid, on a line that shows none.
fn remnant(text: &[u8], body: Range<usize>, hints: &Hints) -> Option<Range<usize>> {
    let start = body.start;
    runs(text, body, |byte| !b" \t,;:|/".contains(&byte)).find(|range| {
        let least = if range.start == start { LONGER_THAN_A_ROW } else { 20 };
        range.len() >= least && census::is_remnant(&text[range.clone()], hints)
    })
}

/// A line of 81 digits and spaces, the spaces being blanks. In a file of grids, one a little off.
pub(super) fn with_space_blanks(line: &Line, hints: &Hints) -> Option<Find> {
    let text = &line.plain[..];
    let is_sized = text.len() == 81 || hints.is_line_file && (60..=90).contains(&text.len());
    if !is_sized || !text.iter().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) {
        return None;
    }
    let words: Vec<_> =
        runs(text, 0..text.len(), |byte| byte != b' ').map(|word| &text[word]).collect();
    let is_row = matches!(words.len(), 9 | 16 | 25)
        && words.iter().all(|word| word.len() < 3 || word.is_sorted());
    let is_spaced = text.windows(2).any(|pair| pair == b"  ") && words.len() >= 10;
    let content = || Content::Grid(Written::run(line.spots(0..text.len())));
    (is_spaced && !is_row && words.iter().any(|word| word.len() > 1))
        .then(|| Find::new(line.span(0..text.len()), Form::Line, content()))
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
    if word.len() < 17 || side(word.len()).is_some() {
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

/// The size of a grid with this many cells.
pub(super) fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && SIZES.contains(&side))
}

pub(super) fn find(line: &Line, word: &Word) -> Find {
    let range = word.range.clone();
    let extent = line.span(range.clone());
    let before = &line.plain[range.start.saturating_sub(200)..range.start];
    let chunk = before.rsplit(|&byte| byte == b' ').next().unwrap_or_default();
    let is_link = memchr::memmem::find(chunk, b"://").is_some();
    let form = if is_link { Form::Link } else { Form::Line };
    let find = match word.kind {
        Kind::Variant => {
            Find::new(extent, Form::Variant, Content::Variant(line.text(range).into()))
        }
        Kind::Float => {
            Find::fault(extent, form, rounded_to_a_float(&line.text(range)).unwrap_or_default())
        }
        _ if range.len() == 162
            && regions::of(&line.plain[range.start + 81..range.end]).is_some() =>
        {
            pair_of(line, range.start..range.start + 81, range.start + 81..range.end)
        }
        _ if word.kind == Kind::Packed || is_link && range.len() == 162 => {
            let cause = "SudokuWiki's packed form is not read; export the 81 digits instead";
            Find::fault(extent, form, cause)
        }
        _ if range.len() > MOST_CELLS => {
            Find::fault(extent, form, format!("{} cells, more than any grid has", range.len()))
        }
        _ if range.len() == sukaku::LENGTH => sukaku::find(line, range),
        _ if hodoku::has_marks(&line.plain[range.clone()]) => hodoku::find(line, range),
        _ => Find::new(extent, form, Content::Grid(Written::run(line.spots(range)))),
    };
    Find { note: hodoku::note(&line.plain, &word.range).or(find.note), ..find }
}

/// A puzzle and the answer that follows it on its line.
pub(super) fn pair_of(line: &Line, puzzle: Range<usize>, answer: Range<usize>) -> Find {
    let extent = line.span(puzzle.start.min(answer.start)..puzzle.end.max(answer.end));
    let [puzzle, answer] = [puzzle, answer].map(|range| Written::run(line.spots(range)));
    Find::new(extent, Form::Pair, Content::Pair(puzzle, answer))
}

/// Whether a line's only two grids are a puzzle and its answer, rather than two puzzles.
pub(super) fn is_pair(line: &Line, first: &Word, second: &Word, hints: &Hints) -> bool {
    let (puzzle, answer) = (&line.plain[first.range.clone()], &line.plain[second.range.clone()]);
    let is_plain = puzzle.len() < sukaku::LENGTH && !hodoku::has_marks(puzzle);
    let is_grid = matches!(second.kind, Kind::Grid | Kind::Misfit) && answer.len() <= MOST_CELLS;
    if !matches!(first.kind, Kind::Grid | Kind::Misfit) || !is_plain || !is_grid {
        return false;
    }
    let is_given = |byte: &u8| {
        !is_blank_mark(char::from(*byte)) && (!b"0xX".contains(byte) || puzzle.len() > 81)
    };
    let givens = |word: &[u8]| word.iter().filter(|byte| is_given(byte)).count();
    let kept = puzzle.iter().zip(answer).filter(|&(a, b)| is_given(a) && a == b).count();
    let is_full = givens(answer) == answer.len();
    let grows = givens(answer) > givens(puzzle) || is_full;
    let is_listed =
        line.plain[first.range.end..second.range.start].iter().any(|b| b"\"'".contains(b));
    let completes = is_full && givens(puzzle) < puzzle.len() && !is_listed;
    let is_alike = answer.len().abs_diff(puzzle.len()) <= puzzle.len() / 4;
    hints.has_pairs
        || regions::of(answer).is_some()
        || is_alike && (completes || grows && kept * 4 >= givens(puzzle) * 3)
}
