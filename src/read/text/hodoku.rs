//! HoDoKu's grids, in which `+` marks the next digit as placed by the player.

use std::ops::Range;

use super::find::{Content, Find, Form, Spot, Written};
use super::line::Line;
use crate::cells::Token;
use crate::read::shape::{CLASSIC, Expected, Look, Shape};

/// Whether a word is about 81 cells once the marks are left out, so that `+` is not its blank.
fn has_marks(word: &[u8]) -> bool {
    const AREA: usize = CLASSIC * CLASSIC;
    let marks = word.windows(2).filter(|pair| matches!(pair, [b'+', b'1'..=b'9'])).count();
    let has_other_blanks = word.contains(&b'.') || word.contains(&b'0');
    let pluses = word.iter().filter(|&&byte| byte == b'+').count();
    marks == pluses
        && marks >= if has_other_blanks { 1 } else { 2 }
        && word.len() > AREA
        && (word.len() - marks).abs_diff(AREA) < CLASSIC
}

/// A word as cells, with whatever HoDoKu's notation adds to it.
pub(super) fn find(line: &Line, word: Range<usize>, form: Form, expected: &Expected) -> Find {
    let extent = line.span(word.clone());
    let mut find = if has_marks(&line.plain[word.clone()]) {
        let cells = || word.clone().filter(|&index| line.plain[index] != b'+');
        let spot = |index: usize| line.spot(index..index + 1);
        let given = |index: usize| match line.plain[word.start..index].last() {
            Some(b'+') => Spot { token: Token::Empty, ..spot(index) },
            _ => spot(index),
        };
        let content =
            Content::Progress(Written::run(cells().map(given)), Written::run(cells().map(spot)));
        Find::new(extent.clone(), Form::Progress, content, expected)
    } else {
        Find::new(
            extent.clone(),
            form,
            Content::Grid(Written::run(line.spots(word.clone()))),
            expected,
        )
    };
    if line.plain.starts_with(b":") && find.look.shape == Shape::Grid && find.look.size == CLASSIC {
        let Some(candidates) = left_after_striking(&line.plain[word.end..]) else {
            let cause = "the candidates that this HoDoKu line strikes out are not understood";
            return Find::fault(extent, form, cause, Look { shape: Shape::Unknown, ..find.look });
        };
        find.candidates = candidates;
    }
    find
}

/// In HoDoKu's library, `:0000:x:grid:436 257:…` strikes 4 out of r3c6, and 2 out of r5c7.
fn left_after_striking(rest: &[u8]) -> Option<Vec<(usize, Vec<i64>)>> {
    let struck = rest.strip_prefix(b":").unwrap_or_default().split(|&byte| byte == b':').next()?;
    let mut left = std::collections::BTreeMap::new();
    for mark in struck.split(u8::is_ascii_whitespace).filter(|mark| !mark.is_empty()) {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = mark else {
            return None;
        };
        let cell = usize::from(row - b'1') * CLASSIC + usize::from(column - b'1');
        let digits = left.entry(cell).or_insert_with(|| Vec::from_iter(1..=CLASSIC as i64));
        digits.retain(|&it| it != i64::from(digit - b'0'));
    }
    Some(left.into_iter().collect())
}
