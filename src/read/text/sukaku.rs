//! 729 characters: nine slots for each cell, holding that slot's digit or a blank.

use std::ops::Range;

use super::find::{Content, Find, Form, Spot, Written};
use super::line::Line;
use crate::cells::Token;
use crate::read::shape::{CLASSIC, Look, Shape};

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
            return Find::fault(extent, Form::Candidates, cause, Look::unsure(Shape::Fragment));
        }
        let digits: Vec<i64> = filled.iter().map(|&(_, digit)| i64::from(digit - b'0')).collect();
        let token = if let [digit] = digits[..] { Token::from(digit) } else { Token::Empty };
        lone.push(Spot { token, span: line.span(start..start + 9) });
        if !matches!(digits.len(), 1 | CLASSIC) {
            candidates.push((lone.len() - 1, digits));
        }
    }
    // A run of blanks alone shows no notation.
    let is_real = candidates.iter().all(|(_, digits)| !digits.is_empty());
    let content = Content::Grid(Written::run(lone));
    let look = if is_real { Look::PUZZLE } else { Look::unsure(Shape::Fragment) };
    Find { candidates, ..Find::looking(extent, Form::Candidates, content, look) }
}
