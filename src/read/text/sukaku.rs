//! 729 characters: nine slots for each cell, holding that slot's digit or a blank.

use std::ops::Range;

use super::find::{Content, Find, Form, Spot, Written};
use super::line::Line;
use crate::cells::Token;
use crate::model::Entry;
use crate::rules::Clues;

pub(super) const LENGTH: usize = 729;

pub(super) fn find(line: &Line, word: Range<usize>) -> Find {
    let extent = line.span(word.clone());
    let (mut lone, mut candidates) = (Vec::new(), Vec::new());
    for start in word.step_by(9) {
        let slots = line.plain[start..start + 9].iter().zip(b'1'..);
        let filled: Vec<_> = slots.filter(|(byte, _)| !b".0_-".contains(byte)).collect();
        if filled.iter().any(|&(&byte, digit)| byte != digit) {
            let cause = "729 cells that are not candidates, each in its own slot; \
                         if they are nine grids, put each on its own line";
            return Find::fault(extent, Form::Candidates, cause);
        }
        let digits: Vec<i64> = filled.iter().map(|&(_, digit)| i64::from(digit - b'0')).collect();
        let token = if let [digit] = digits[..] { Token::from(digit) } else { Token::Empty };
        lone.push(Spot { token, span: line.span(start..start + 9) });
        candidates.push(digits);
    }
    Find::new(extent, Form::Candidates, Content::Candidates(Written::run(lone), candidates))
}

/// Adds a rule for each cell that is neither given nor free.
pub(super) fn constrain(mut entry: Entry, candidates: &[Vec<i64>]) -> Result<Entry, String> {
    let mut clues = Clues::of(&entry.puzzle);
    for (cell, digits) in candidates.iter().enumerate() {
        if !matches!(digits.len(), 1 | 9) {
            clues.candidates(entry.puzzle.layout.position(cell), digits)?;
        }
    }
    entry.puzzle = clues.finish(entry.puzzle.givens);
    Ok(entry)
}
