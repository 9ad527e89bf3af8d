//! Links of puzz.link and its relatives: `p?sudoku/9/9/h91g5…`.

use crate::model::{BLANK, BoxShape, Entry, OUT_OF_RANGE, Puzzle, Stray, Unread};

/// What follows the name of the genre, if that is Sudoku.
pub(super) fn body(path: &str) -> Option<&str> {
    let (page, query) = path.split_once('?')?;
    let (genre, body) = query.split_once('/')?;
    let is_player = page.ends_with("/p") || page.ends_with("/p.html");
    (is_player && matches!(genre, "sudoku" | "sudoku_edit" | "sudoku_play")).then_some(body)
}

pub(super) fn read(body: &str) -> Result<Entry, String> {
    if let Some(body) = body.strip_prefix("v:/").filter(|it| !it.starts_with("v:")) {
        let unread = vec![Unread::Clue("the link's mark of a variant, `v:`".into())];
        return Ok(Entry { unread, ..read(body)? });
    }
    let parts: Vec<&str> = body.split(['&', '#']).next().unwrap_or(body).split('/').collect();
    let (columns, rows, cells) = match parts[..] {
        [columns, rows, cells] | [columns, rows, cells, ""] => (columns, rows, cells),
        [columns, rows] if columns.parse::<u8>().is_ok() => (columns, rows, ""),
        _ => return Err("the puzz.link link does not read `sudoku/COLUMNS/ROWS/CELLS`".into()),
    };
    let size =
        columns.parse().ok().filter(|size| rows == columns && [4, 6, 9, 16, 25].contains(size));
    let (size, shape) = size
        .and_then(|size| Some((size, BoxShape::usual(size)?)))
        .ok_or("a Sudoku from puzz.link is square, with a side of 4, 6, 9, 16 or 25")?;
    let area = size * size;
    let (mut givens, mut strays, mut rest) = (Vec::new(), Vec::new(), cells);
    while let Some(mark) = rest.chars().next().filter(|_| givens.len() <= area) {
        // A number is one hexadecimal figure, or two after `-`.
        let (figures, length) = if mark == '-' { (rest.get(1..3), 3) } else { (rest.get(..1), 1) };
        match (mark, figures.and_then(|it| usize::from_str_radix(it, 16).ok())) {
            ('g'..='z', _) => givens.resize(givens.len() + mark as usize - 'f' as usize, BLANK),
            // A question mark, which hides its digit.
            ('.', _) => givens.push(BLANK),
            (_, Some(digit)) if (1..=size).contains(&digit) => givens.push(digit as u8),
            (_, Some(stray)) => {
                strays.push(Stray { cell: givens.len(), text: stray.to_string() });
                givens.push(OUT_OF_RANGE);
            }
            (_, None) => return Err(format!("the puzz.link link has the character `{mark}`")),
        }
        rest = &rest[length..];
    }
    match givens.len() {
        count if count > area => Err(format!("the puzz.link link has more than {area} cells")),
        count if count < area => {
            Err(format!("the puzz.link link has {count} cells, not {area}; copy all of it again"))
        }
        _ => Ok(Entry { strays, ..Entry::new(Puzzle::boxed(shape, givens)) }),
    }
}
