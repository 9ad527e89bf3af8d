//! HoDoKu's grids, in which `+` marks the next digit as placed by the player.

use std::ops::Range;

use super::find::{Content, Find, Form, Spot, Written};
use super::line::Line;
use crate::cells::Token;

/// Whether a word is 81 cells once the marks are left out, so that `+` is not its blank.
pub(super) fn has_marks(word: &[u8]) -> bool {
    let marks = word.windows(2).filter(|pair| matches!(pair, [b'+', b'1'..=b'9'])).count();
    let has_other_blanks = word.contains(&b'.') || word.contains(&b'0');
    let pluses = word.iter().filter(|&&byte| byte == b'+').count();
    marks == pluses
        && marks >= if has_other_blanks { 1 } else { 2 }
        && word.len() - marks > 72
        && word.len() > 81
        && word.len() - marks < 90
}

pub(super) fn find(line: &Line, word: Range<usize>) -> Find {
    let (mut givens, mut all) = (Vec::new(), Vec::new());
    for index in word.clone().filter(|&index| line.plain[index] != b'+') {
        let spot = line.spot(index..index + 1);
        let is_placed = index > word.start && line.plain[index - 1] == b'+';
        givens.push(if is_placed {
            Spot { token: Token::Empty, ..spot.clone() }
        } else {
            spot.clone()
        });
        all.push(spot);
    }
    let content = Content::Progress(Written::run(givens), Written::run(all));
    Find::new(line.span(word), Form::Progress, content)
}

/// In a line of HoDoKu's library, `:0000:x:grid:deleted:…`, candidates may be struck out.
pub(super) fn note(line: &[u8], grid: &Range<usize>) -> Option<&'static str> {
    let has_deleted = line.starts_with(b":") && matches!(line[grid.end..], [b':', b'1'..=b'9', ..]);
    has_deleted.then_some("the candidates that a HoDoKu line strikes out were not checked")
}
