//! Cells that are set apart by spaces or commas, among the other words of a line.

use std::ops::Range;

use super::cut;
use super::find::{Content, Find, Form, Written};
use super::line::Line;
use super::word::runs;
use crate::read::shape::{Expected, FEWEST_CELLS, Shape};

/// `so the rows are 1234, 3412, 2143, 4321.`
pub(super) fn finds(line: &Line, within: Range<usize>, expected: &Expected) -> Vec<Find> {
    /// A line with more numbers than this among its words is no grid in a sentence.
    const MOST_TRIES: usize = 8;
    let text = &line.plain[..];
    let is_cell = |byte: &u8| byte.is_ascii_digit() || b"._".contains(byte);
    let cells = text[within.clone()].iter().filter(|byte| is_cell(byte)).count();
    if within.len() > cut::LONGEST || cells < FEWEST_CELLS {
        return Vec::new();
    }
    // Cells can start only where prose stops, so no word is read twice.
    let mut follows_prose = true;
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || is_cell(&byte);
    let starts = runs(text, within.clone(), is_in_word).filter(|word| {
        let word = &text[word.clone()];
        let is_prose = word.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1;
        std::mem::replace(&mut follows_prose, is_prose) && word.iter().all(is_cell)
    });
    let find = |start: Range<usize>| {
        let row = cut::row(line, start.start..within.end, expected)?;
        let mut written = Written::run(row.spots);
        written.drop_full_stop();
        let find = Find::new(row.extent, Form::Line, Content::Grid(written), expected);
        // Sixteen small numbers in a sentence are a grid only where one is expected.
        let is_likely =
            find.look.size > 4 || expected.size == Some(4) && find.look.shape == Shape::Grid;
        (find.look.shape != Shape::Other && is_likely).then_some(find)
    };
    let mut finds: Vec<Find> = starts.take(MOST_TRIES).filter_map(find).collect();
    finds.dedup_by(|later, earlier| later.extent.start < earlier.extent.end);
    finds
}
