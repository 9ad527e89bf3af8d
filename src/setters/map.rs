//! Cutting a drawn row into its cells.

use std::ops::Range;

use crate::cells::plain_char;

/// The runs of a line that are neither space nor the bars between boxes.
pub(super) fn words(line: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for mark in characters(line) {
        match words.last_mut() {
            Some(word) if word.end == mark.start => word.end = mark.end,
            _ => words.push(mark),
        }
    }
    words
}

/// The characters of a line that are neither space nor the bars between boxes.
pub(super) fn characters(line: &str) -> impl Iterator<Item = Range<usize>> {
    let marks = line.char_indices().filter(|&(_, char)| !is_spacing(char));
    marks.map(|(at, char)| at..at + char.len_utf8())
}

/// Whether a line is empty, or only the rule between two bands.
pub(super) fn has_no_cells(line: &str) -> bool {
    line.chars().all(|char| is_spacing(char) || matches!(plain_char(char), '-' | '+' | '='))
}

fn is_spacing(char: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&char);
    is_box_drawing || matches!(plain_char(char), ' ' | '|' | '\t' | '\r' | '\n')
}
