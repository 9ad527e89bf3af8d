//! Grids in the text of one field of a table, or in a model's reply.

use std::ops::Range;

use super::find::{Content, Find, Form, Locate, Spot, Written};
use super::literal::{self, Dialect};
use super::{as_cells, even_block, list, scan};
use crate::cells::{GridReader, Token};
use crate::model::{Answer, Entry, Record};
use crate::read::shape::{
    CLASSIC, Expected, FEWEST_CELLS, Look, MOST_CELLS, Place, Reading, Shape, side,
};
use crate::read::value::{Kind, Quoting, Value};
use crate::setters;

/// The look of what is most like a grid in some text.
pub(crate) fn look(text: &[u8], expected: &Expected) -> Look {
    let mut best = Look::default();
    each_in_text(text, 0..text.len(), expected, &mut |find| best = best.max(find.look));
    best
}

/// The look of a value that is itself a grid, or is text with one in it.
pub(crate) fn look_at(value: &Value, text: &[u8], expected: &Expected) -> Look {
    let (raw, is_scalar) = (value.raw(text), value.is_scalar());
    match list::grid(value, text, expected) {
        Some(find) => find.look,
        None if is_scalar
            && (raw.len() >= FEWEST_CELLS || raw.contains(&b'E') || raw.contains(&b':')) =>
        {
            look(&value.unescaped(text).text, expected)
        }
        None if value.is_object()
            && setters::may_be_puzzle(value.items().iter().map(Value::name)) =>
        {
            if setters::is_puzzle(&value.text(text)) {
                Look::PUZZLE
            } else {
                Look::default()
            }
        }
        None => Look::default(),
    }
}

/// The look of what is most like a grid in a list or an object, at any depth.
pub(crate) fn look_within(value: &Value, text: &[u8], expected: &Expected) -> Look {
    let mut best = Look::default();
    for item in value.items() {
        let own = look_at(item, text, expected);
        best = best.max(if own.shape == Shape::Other {
            look_within(item, text, expected)
        } else {
            own
        });
        if best.is_real {
            break;
        }
    }
    best
}

/// The grid of a field that is in a record's place and has at most one.
pub(crate) fn puzzle(text: &[u8], grids: &mut GridReader, locate: Locate) -> Option<Record> {
    let (expected, mut best) = (Expected::of(grids), None::<Find>);
    each_in_text(text, 0..text.len(), &expected, &mut |find| {
        best = best.take().filter(|best| best.look >= find.look).or(Some(find));
    });
    let has_cells = |find: &Find| {
        expected.size.is_some()
            && find.written().is_none_or(|it| it.spans.len() >= FEWEST_CELLS || it.cells.is_listed)
    };
    let find = best.or_else(|| as_cells(text, 0..text.len(), &expected).filter(has_cells))?;
    Some(find.record(grids, locate))
}

/// The grid in a value, if it has just one.
pub(super) fn only_find(value: &Value, text: &[u8], expected: &Expected) -> Option<Find> {
    let mut finds = Vec::new();
    each_in_value(value, text, expected, &mut |find| finds.push(find));
    finds.pop().filter(|_| finds.is_empty())
}

/// Every grid of a text as a puzzle, in order.
pub(crate) fn puzzles(text: &[u8], grids: &mut GridReader, locate: Locate) -> Vec<Record> {
    every_grid(text, &Expected::of(grids)).iter().map(|find| find.record(grids, locate)).collect()
}

/// Every grid of a text as an answer, in order, but for rows quoted from the grid before them.
pub(crate) fn answers(
    text: &[u8],
    puzzle: &Entry,
    grids: &mut GridReader,
    locate: Locate,
) -> Vec<Answer> {
    let expected = Expected { size: Some(puzzle.puzzle.layout.size()), ..Expected::of(grids) };
    every_grid(text, &expected).iter().map(|find| find.answer(puzzle, grids, locate)).collect()
}

fn every_grid(text: &[u8], expected: &Expected) -> Vec<Find> {
    let mut finds = Vec::<Find>::new();
    each_in_text(text, 0..text.len(), expected, &mut |mut find| {
        let is_grid = find.look.reading(Place::Named, expected.size) != Reading::Nothing;
        if is_grid && !finds.last().is_some_and(|earlier| quotes(&find, earlier)) {
            if let Content::Grid(written) = &mut find.content {
                written.drop_full_stop();
            }
            finds.push(find);
        }
    });
    finds
}

/// Whether a find is only a few rows of an earlier grid, repeated to discuss them.
fn quotes(find: &Find, earlier: &Find) -> bool {
    let (Some(part), Some(whole)) = (find.written(), earlier.written()) else { return false };
    let Some(size) = side(whole.spans.len()) else { return false };
    let (rows, tokens) = (&part.cells.rows, &part.cells.tokens);
    (1..=size / 2).contains(&rows.len())
        && rows.iter().all(|&width| width == size)
        && tokens.chunks(size).all(|row| whole.cells.tokens.chunks(size).any(|other| other == row))
}

fn each_in_text(text: &[u8], range: Range<usize>, expected: &Expected, sink: &mut dyn FnMut(Find)) {
    let part = &text[range.clone()];
    let is_bare = side(part.len()).is_some_and(|it| it == CLASSIC || Some(it) == expected.size);
    if is_bare && part.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.') {
        let spot = |at: usize| Spot { token: Token::Char(char::from(text[at])), span: at..at + 1 };
        let content = Content::Grid(Written::run(range.clone().map(spot)));
        return sink(Find::new(range, Form::Line, content, expected));
    } else if let Some(find) = even_block::find(text, range.clone(), expected) {
        return sink(find);
    }
    // Saves reading a long essay line by line.
    if part.len() > MOST_CELLS
        && !part.iter().any(|it| it.is_ascii_digit() || it.is_ascii_uppercase() || !it.is_ascii())
    {
        return;
    }
    let finds = match scan::all(&text[..range.end], range.start, expected, usize::MAX) {
        Ok(all) if all.finds.is_empty() => Vec::from_iter(
            as_cells(text, range, expected).filter(|it| it.look.shape != Shape::Other),
        ),
        Ok(all) => all.finds,
        Err(error) => {
            vec![Find::fault(
                range,
                Form::NestedList,
                &**error.message(),
                Look::unsure(Shape::Fragment),
            )]
        }
    };
    for find in finds {
        match &find.content {
            Content::Tree(tree) => each_in_value(tree, text, expected, sink),
            _ => sink(find),
        }
    }
}

fn each_in_value(value: &Value, text: &[u8], expected: &Expected, sink: &mut dyn FnMut(Find)) {
    match (&value.kind, list::grid(value, text, expected)) {
        (_, Some(find)) if find.look.shape != Shape::Other => sink(find),
        (Kind::List(list), _) => {
            list.items.iter().for_each(|item| each_in_value(item, text, expected, sink))
        }
        (Kind::Text(Quoting::Joined), _) => {
            let joined = value.unescaped(text);
            each_in_text(&joined.text, 0..joined.text.len(), expected, &mut |find| {
                sink(find.moved(&|offset| value.span.start + joined.raw_offset(offset)));
            });
        }
        (Kind::Unparsed, _) => each_in_value(
            &literal::parsed(value.clone(), text, Dialect::Code),
            text,
            expected,
            sink,
        ),
        (Kind::Repeats(_), _) => {}
        _ if value.span.len() < FEWEST_CELLS => {}
        _ => each_in_text(text, value.span.clone(), expected, sink),
    }
}
