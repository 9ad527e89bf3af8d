//! Grids in the text of one field of a table, or in a model's reply.

use std::ops::Range;

use super::find::{Content, Find, Form, Hints, Locate, Spot, Written};
use super::literal::{self, Dialect};
use super::{list, row, scan, word};
use crate::cells::{GridReader, Token, rounded_to_a_float};
use crate::model::{Answer, Entry, Record};
use crate::read::value::{Kind, Quoting, Value};

/// The grid in a field, if its text is meant as one: bare, a list, a block, a link, or in prose.
pub(crate) fn puzzle(text: &[u8], grids: &mut GridReader, locate: Locate) -> Option<Record> {
    let (mut chosen, mut is_in_doubt) = (None::<Find>, false);
    // A prompt may repeat its puzzle, or show a solved example.
    scan(text, 0..text.len(), &Hints::of(grids), &mut |find| {
        let Some(earlier) = &chosen else { return chosen = Some(find) };
        match (digits(earlier), digits(&find)) {
            (Some(earlier), Some(later)) if earlier == later => {}
            (Some(earlier), Some(later)) if earlier.contains(&0) && !later.contains(&0) => {}
            (Some(earlier), Some(later)) if later.contains(&0) && !earlier.contains(&0) => {
                (chosen, is_in_doubt) = (Some(find), false);
            }
            _ => is_in_doubt = true,
        }
    });
    // `[]` and `[1, 2]` are meant as grids only among other grids.
    let find = chosen.filter(|find| {
        find.is_sure() || find.form != Form::Line && grids.expected_size().is_some()
    })?;
    if is_in_doubt {
        let cause = "the field holds several grids, and nothing says which is the puzzle";
        return Some(Find::fault(0..text.len(), find.form, cause).record(grids, locate));
    }
    Some(find.record(grids, locate))
}

fn digits(find: &Find) -> Option<Vec<usize>> {
    Some(find.written()?.cells.tokens.iter().map(row::value).collect())
}

/// Every grid of a text as a puzzle, in order. A puzzle and its solution on one line are two.
pub(crate) fn puzzles(text: &[u8], grids: &mut GridReader, locate: Locate) -> Vec<Record> {
    every_grid(text, &Hints::of(grids)).iter().map(|find| find.record(grids, locate)).collect()
}

/// Every grid of a text as an answer, in order, but for rows quoted from the grid before them.
pub(crate) fn answers(
    text: &[u8],
    puzzle: &Entry,
    grids: &mut GridReader,
    locate: Locate,
) -> Vec<Answer> {
    let hints = Hints { size: Some(puzzle.puzzle.layout.size()), ..Hints::of(grids) };
    every_grid(text, &hints).iter().map(|find| find.answer(puzzle, grids, locate)).collect()
}

fn every_grid(text: &[u8], hints: &Hints) -> Vec<Find> {
    let mut finds = Vec::<Find>::new();
    scan(text, 0..text.len(), hints, &mut |mut find| {
        if !find.is_sure() || finds.last().is_some_and(|earlier| quotes(&find, earlier)) {
            return;
        }
        if let Content::Pair(puzzle, answer) = find.content {
            finds.push(Find::new(find.extent.clone(), find.form, Content::Grid(puzzle)));
            find.content = Content::Grid(answer);
        }
        if let Content::Grid(written) = &mut find.content {
            written.drop_full_stop();
        }
        finds.push(find);
    });
    finds
}

/// Whether a find is only a few rows of an earlier grid, repeated to discuss them.
fn quotes(find: &Find, earlier: &Find) -> bool {
    let (Some(part), Some(whole)) = (find.written(), earlier.written()) else { return false };
    let Some(size) = word::side(whole.spans.len()) else { return false };
    let (rows, tokens) = (&part.cells.rows, &part.cells.tokens);
    (1..=size / 2).contains(&rows.len())
        && rows.iter().all(|&width| width == size)
        && tokens.chunks(size).all(|row| whole.cells.tokens.chunks(size).any(|other| other == row))
}

fn scan(text: &[u8], range: Range<usize>, hints: &Hints, sink: &mut dyn FnMut(Find)) {
    let part = &text[range.clone()];
    let is_usual = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let is_bare = part.len() == 81 || hints.size.is_some() && word::side(part.len()) == hints.size;
    if is_bare && part.iter().all(is_usual) {
        let spot = |at: usize| Spot { token: Token::Char(char::from(text[at])), span: at..at + 1 };
        return sink(Find::new(
            range.clone(),
            Form::Line,
            Content::Grid(Written::run(range.map(spot))),
        ));
    }
    if let Some(cause) =
        str::from_utf8(part).ok().filter(|part| part.len() < 32).and_then(rounded_to_a_float)
    {
        return sink(Find::fault(range, Form::Line, cause));
    }
    match scan::all(&text[..range.end], range.start, hints, usize::MAX) {
        Ok(all) => {
            for find in all.finds.into_iter().chain(all.faint) {
                match &find.content {
                    Content::Tree(tree) => each_in(tree, text, hints, sink),
                    _ => sink(find),
                }
            }
        }
        Err(error) => sink(Find::fault(range, Form::NestedList, error.to_string())),
    }
}

/// Every grid in a list or an object, at any depth.
fn each_in(value: &Value, text: &[u8], hints: &Hints, sink: &mut dyn FnMut(Find)) {
    match (&value.kind, list::grid(value, text, hints)) {
        (_, Some(find)) if find.is_faint => {}
        (_, Some(find)) => sink(find),
        (Kind::List(list), _) => {
            list.items.iter().for_each(|item| each_in(item, text, hints, sink))
        }
        (Kind::Text(Quoting::Joined), _) => {
            let joined = value.unescaped(text);
            scan(&joined.text, 0..joined.text.len(), hints, &mut |find| {
                sink(find.moved(&|offset| value.span.start + joined.raw_offset(offset)));
            });
        }
        (Kind::Unparsed, _) => {
            each_in(&literal::parsed(value.clone(), text, Dialect::Code), text, hints, sink)
        }
        _ if value.span.len() < 16 => {}
        _ => scan(text, value.span.clone(), hints, &mut |find| {
            if !find.is_faint {
                sink(find);
            }
        }),
    }
}

/// Whether some text is meant as a grid, or has one in it.
pub(crate) fn has_grid(text: &[u8], hints: &Hints) -> bool {
    let mut has_grid = false;
    if text.len() >= 16 {
        scan(text, 0..text.len(), hints, &mut |find| {
            has_grid |= !find.is_faint || text.len() == 16
        });
    }
    has_grid
}
