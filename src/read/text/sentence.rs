//! A whole grid inside a sentence, with its cells or its rows set apart.

use std::ops::Range;

use super::cut;
use super::find::{Content, Find, Form, Hints, Written};
use super::line::Line;
use super::row::fits;
use super::word::{runs, side};

/// `so the rows are 1234, 3412, 2143, 4321.`
pub(super) fn find(line: &Line, body: Range<usize>, hints: &Hints) -> Option<Find> {
    let text = &line.plain[..];
    let is_cell = |byte: &u8| byte.is_ascii_digit() || b"._".contains(byte);
    if body.len() > cut::LONGEST
        || text[body.clone()].iter().filter(|byte| is_cell(byte)).count() < 16
    {
        return None;
    }
    // Cells can start only where prose stops, so no word is read twice.
    let mut follows_prose = false;
    let starts = runs(text, body.clone(), |byte| byte.is_ascii_alphanumeric() || is_cell(&byte))
        .filter(|word| {
            let word = &text[word.clone()];
            let is_prose = word.iter().filter(|byte| byte.is_ascii_lowercase()).count() > 1;
            std::mem::replace(&mut follows_prose, is_prose) && word.iter().all(is_cell)
        });
    starts.take(8).find_map(|start| {
        let row = cut::row(line, start.start..body.end, hints)?;
        let mut written = Written::run(row.spots);
        written.drop_full_stop();
        let size = side(written.spans.len())?;
        // Sixteen small numbers in a sentence are a grid only where one is expected.
        let is_likely = size == 9 || hints.size == Some(size);
        let is_grid = is_likely && written.cells.tokens.iter().all(|token| fits(token, size));
        is_grid.then(|| Find::new(row.extent, Form::Line, Content::Grid(written)))
    })
}
