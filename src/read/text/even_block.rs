//! A short cut for the commonest block, which has nothing but digits and dots, evenly spaced.

use std::ops::Range;

use super::find::{Content, Find, Form, Spot, Written};
use crate::cells::Token;
use crate::read::shape::{CLASSIC, Expected};

const SEPARATORS: [&[u8]; 4] = [b" ", b"", b", ", b","];

/// What [`scan`](super::scan) would find in a text, if that is such a 9x9 and nothing else.
pub(super) fn find(text: &[u8], range: Range<usize>, expected: &Expected) -> Option<Find> {
    let block = text[range.clone()].trim_ascii();
    let start = range.end - text[range].trim_ascii_start().len();
    let line = |separator: &[u8]| CLASSIC + (CLASSIC - 1) * separator.len() + 1;
    let separator = SEPARATORS.into_iter().find(|it| CLASSIC * line(it) == block.len() + 1)?;
    if expected.size.is_some_and(|it| it != CLASSIC)
        || expected.format.is_some()
        || !expected.symbols.is_empty()
    {
        return None;
    }
    let (mut written, step) = (Written::default(), separator.len() + 1);
    for (index, row) in block.split(|&byte| byte == b'\n').enumerate() {
        let is_cell = |cell: &[u8]| {
            matches!(cell[0], b'0'..=b'9' | b'.') && (cell.len() == 1 || cell[1..] == *separator)
        };
        // A row of dots alone may be a rule, which only the whole scan can tell.
        let has_digit = row.iter().any(u8::is_ascii_digit);
        if row.len() + 1 != line(separator) || !row.chunks(step).all(is_cell) || !has_digit {
            return None;
        }
        let offset = start + index * line(separator);
        written.push_row((0..row.len()).step_by(step).map(|at| Spot {
            token: Token::Char(char::from(row[at])),
            span: offset + at..offset + at + 1,
        }));
    }
    Some(Find::new(start..start + block.len(), Form::Block, Content::Grid(written), expected))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::GridReader;
    use crate::model::{BoxShape, Layout};
    use crate::read::ReadOptions;
    use crate::read::text::scan;
    use crate::samples::{punch, solved};

    #[test]
    fn it_finds_what_the_scan_does() {
        let (mut rng, mut taken) = (fastrand::Rng::with_seed(2), 0);
        let expected = &Expected::of(&GridReader::new(&ReadOptions::default()));
        let solution = solved(BoxShape::CLASSIC, &mut rng);
        for _ in 0..400 {
            let grid = punch(&solution, rng.usize(20..=81), &mut rng);
            let cells = Layout::boxed(BoxShape::CLASSIC).spell(&grid).into_bytes();
            let separator = SEPARATORS[rng.usize(..SEPARATORS.len())];
            let row = |row: &[u8]| row.chunks(1).collect::<Vec<_>>().join(separator);
            let mut text = cells.chunks(CLASSIC).map(row).collect::<Vec<_>>().join(&b'\n');
            for _ in 0..rng.usize(..3) {
                let at = rng.usize(..text.len());
                text[at] = *rng.choice(b"07. ,\n|-").unwrap();
            }
            let Some(fast) = find(&text, 0..text.len(), expected) else { continue };
            let plain = scan::all(&text, 0, expected, usize::MAX).unwrap().finds;
            let cells = |find: &Find| {
                let written = find.written().unwrap();
                (find.look, written.cells.tokens.clone(), written.spans.clone())
            };
            let plain: Vec<_> = plain.iter().map(cells).collect();
            assert_eq!(plain, [cells(&fast)], "{}", String::from_utf8_lossy(&text));
            taken += 1;
        }
        assert!(taken > 100);
    }
}
