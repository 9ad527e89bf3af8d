//! Grids with an object for each cell, as apps save them: `{"row": 0, "value": 5, "fixed": true}`.

use super::find::{Content, Find, Form, Spot, Written};
use crate::cells::Token;
use crate::model::SIZES;
use crate::partial_build::{Module, require};
use crate::read::shape::{CLASSIC, Expected, Look, MOST_CELLS, Shape, numbers_its_cells, side};
use crate::read::value::{Value, is_spelled};

const DIGIT: [&str; 8] = ["value", "val", "digit", "number", "num", "v", "currentvalue", "current"];
const PLAYED: [&str; 5] = ["uservalue", "userinput", "guess", "entered", "entry"];
const GIVEN: [&str; 16] = [
    "given",
    "isgiven",
    "fixed",
    "isfixed",
    "locked",
    "islocked",
    "readonly",
    "isreadonly",
    "initial",
    "isinitial",
    "original",
    "isoriginal",
    "clue",
    "isclue",
    "prefilled",
    "isprefilled",
];
const NOT_GIVEN: [&str; 5] = ["editable", "iseditable", "mutable", "modifiable", "ismodifiable"];
/// A word that says where a cell's digit came from, and such words for one that is no given.
const ORIGIN: [&str; 5] = ["origin", "source", "type", "state", "status"];
const FILLED_IN: [&str; 8] =
    ["calculated", "computed", "solved", "solver", "player", "typed", "guess", "entered"];
const ROW: [&str; 4] = ["row", "r", "rowindex", "y"];
const COLUMN: [&str; 6] = ["col", "column", "c", "colindex", "columnindex", "x"];
const POSITION: [&str; 3] = ["position", "pos", "coordinates"];
/// A cell that has one of these may belong to a rule, which a classic verdict would ignore.
const RULED: [&str; 6] = ["cage", "cageid", "region", "regionid", "parity", "constraints"];

/// The grid of a list of such objects, or of a list of rows of them.
pub(super) fn grid(list: &Value, text: &[u8], expected: &Expected) -> Option<Find> {
    let first = list.items().iter().find(|item| !item.is_nothing(text))?;
    let is_nested = !first.is_object();
    let rows = if is_nested { list.items() } else { std::slice::from_ref(list) };
    let cells = || rows.iter().flat_map(Value::items).take(MOST_CELLS);
    let is_cell = |cell: &&Value| {
        cell.member(&DIGIT).is_some_and(|it| it.is_scalar() && it.raw(text).len() < 10)
    };
    // The steps of a log may each have a `value`, and a whole board.
    let has_board = |cell: &Value| {
        cell.items()
            .iter()
            .any(|it| it.items().len() >= 4 && it.items().iter().all(|row| row.items().len() >= 4))
    };
    let is_other = |cell: &Value| {
        has_board(cell) || !is_cell(&cell) && !cell.is_nothing(text) && cell.span.len() > 200
    };
    cells().take(64).find(is_cell).filter(|_| !list.is_object() && !cells().any(is_other))?;
    require(Module::Medium).ok()?;
    let (count, with_digit) = (cells().count(), cells().filter(is_cell).count());
    let places: Option<Vec<[i64; 2]>> = cells().map(|cell| place(cell, text)).collect();
    // The cells of one row or one column are no puzzle.
    let is_one_line =
        |all: &Vec<[i64; 2]>| (0..2).any(|side| all.iter().all(|it| it[side] == all[0][side]));
    if with_digit < 4 || places.as_ref().is_some_and(is_one_line) {
        return None;
    }
    let is_sized = side(count).is_some() || places.is_some();
    let fault = |cause: &str, shape| {
        is_sized
            .then(|| Find::fault(list.span.clone(), Form::CellObjects, cause, Look::unsure(shape)))
    };
    if let Some(key) =
        cells().find_map(|cell| cell.member(&RULED).filter(|it| !it.is_nothing(text)))
    {
        let cause = format!("the cells have a `{}`, which may be a rule", key.name());
        return fault(&cause, Shape::Unknown);
    }
    // In a solver's file, it is the givens that a user typed.
    let has_given_word = cells().any(|cell| has_origin(cell, text, &GIVEN));
    let (mut spots, mut widths) =
        (cells().map(|cell| spots(cell, text, has_given_word)).collect::<Vec<_>>(), Vec::new());
    match places.filter(|_| !is_nested) {
        Some(places) => match arranged(&places, spots, list) {
            Ok(all) => spots = all,
            Err(cause) => return fault(cause, Shape::Fragment),
        },
        None if is_nested => widths = rows.iter().map(|row| row.items().len()).collect(),
        None => {}
    }
    let is_played = spots.iter().any(|[given, all]| given.token != all.token);
    let [givens, all] = [0, 1].map(|side| {
        let mut written = Written::run(spots.iter().map(|spots| spots[side].clone()));
        written.cells.rows.clone_from(&widths);
        written
    });
    let content = if is_played { Content::Progress(givens, all) } else { Content::Grid(givens) };
    let find = Find::new(list.span.clone(), Form::CellObjects, content, expected);
    // A list of other things may have a `value` too, and grids inside them.
    Some(find).filter(|find| find.look.shape != Shape::Other)
}

/// The same for small objects or calls whose parts have no known names: `Cell(0, 2, 5)`. The
/// digit is the only part that neither numbers the cells nor is the same in all.
pub(super) fn unnamed(list: &Value, text: &[u8], expected: &Expected) -> Option<Find> {
    const LONGEST_PART: usize = 5;
    let is_cell = |cell: &Value| {
        let is_short = |part: &Value| part.is_scalar() && part.raw(text).len() <= LONGEST_PART;
        let has_parts =
            cell.is_object() || cell.as_list().is_some_and(|it| it.is_round && it.items.len() < 8);
        has_parts && cell.items().iter().all(is_short)
    };
    let is_flat = list.items().len() > *SIZES.end();
    let rows = if is_flat { std::slice::from_ref(list) } else { list.items() };
    let cells = || rows.iter().flat_map(Value::items);
    let size =
        side(rows.iter().map(|row| row.items().len()).sum()).filter(|_| cells().all(is_cell))?;
    require(Module::Medium).ok()?;
    let part = |index: usize| {
        let spot = |cell: &Value| match cell.items().get(index) {
            Some(part) => Spot { token: part.token(text), span: part.span.clone() },
            None => Spot { token: Token::Empty, span: cell.span.clone() },
        };
        Written::run(cells().map(spot))
    };
    let (places, mut others): (Vec<_>, Vec<_>) =
        (0..cells().map(|cell| cell.items().len()).max()?)
            .map(part)
            .filter(|it| it.cells.tokens.iter().any(|token| *token != it.cells.tokens[0]))
            .partition(|it| (0..2).any(|first| numbers_its_cells(&it.cells.tokens, size, first)));
    let digits = others.pop().filter(|_| others.is_empty() && !places.is_empty());
    let find = digits
        .map(|it| Find::new(list.span.clone(), Form::CellObjects, Content::Grid(it), expected));
    let cause = "this list has an item for each cell of a grid, in a form that is not known";
    let unknown =
        || Find::fault(list.span.clone(), Form::CellObjects, cause, Look::unsure(Shape::Unknown));
    find.filter(|it| it.look.shape == Shape::Grid).or_else(|| (size == CLASSIC).then(unknown))
}

/// A list of candidates for each cell of a 9x9, of which nothing says which are givens.
pub(super) fn candidates(list: &Value, text: &[u8]) -> Option<Find> {
    let rows =
        if list.items().len() == CLASSIC { list.items() } else { std::slice::from_ref(list) };
    let cells = || rows.iter().flat_map(Value::items);
    let is_digits = |cell: &Value| {
        !cell.is_scalar() && cell.items().iter().all(|it| matches!(it.raw(text), [b'1'..=b'9']))
    };
    let is_sized = rows.iter().map(|row| row.items().len()).sum::<usize>() == CLASSIC * CLASSIC;
    let cause = "this list has candidates for each cell, which are not read";
    (is_sized && cells().all(is_digits) && cells().any(|cell| cell.items().len() == 1)).then(|| {
        Find::fault(list.span.clone(), Form::CellObjects, cause, Look::unsure(Shape::Unknown))
    })
}

fn has_origin(cell: &Value, text: &[u8], words: &[&str]) -> bool {
    cell.member(&ORIGIN)
        .is_some_and(|origin| words.iter().any(|word| is_spelled(&origin.text(text), word)))
}

/// What a cell holds as a given, and what it holds in all.
fn spots(cell: &Value, text: &[u8], has_given_word: bool) -> [Spot; 2] {
    let spot = |names: &[&str]| {
        let digit =
            cell.member(names).map(|it| Spot { token: it.token(text), span: it.span.clone() });
        let is_blank =
            |spot: &Spot| matches!(spot.token, Token::Null | Token::Empty | Token::Char('0'));
        digit.filter(|spot| !is_blank(spot))
    };
    let blank = Spot { token: Token::Empty, span: cell.span.clone() };
    let flag = |names: &[&str]| cell.member(names)?.flag(text);
    let is_given = flag(&GIVEN).or(flag(&NOT_GIVEN).map(|is_editable| !is_editable)) != Some(false);
    let is_filled_in = if has_given_word {
        !has_origin(cell, text, &GIVEN)
    } else {
        has_origin(cell, text, &FILLED_IN)
    };
    let given = spot(&DIGIT).filter(|_| is_given && !is_filled_in);
    let all = given.clone().or_else(|| spot(&PLAYED)).or_else(|| spot(&DIGIT));
    [given.unwrap_or(blank.clone()), all.unwrap_or(blank)]
}

/// A cell's row and column, as it numbers them.
pub(crate) fn place(cell: &Value, text: &[u8]) -> Option<[i64; 2]> {
    let cell = cell.member(&POSITION).unwrap_or(cell);
    match cell.items() {
        [row, column] if !cell.is_object() => Some([row.number(text)?, column.number(text)?]),
        _ => Some([cell.member(&ROW)?.number(text)?, cell.member(&COLUMN)?.number(text)?]),
    }
}

/// Whether rows and columns count from 0 or from 1, if the numbers in use show it.
pub(crate) fn first_number(places: &[[i64; 2]], size: usize) -> Option<i64> {
    let has = |number: i64| places.iter().flatten().any(|&it| it == number);
    (has(0) != has(size as i64)).then_some(i64::from(!has(0)))
}

/// Every cell in reading order, given some of them with their places.
fn arranged(
    places: &[[i64; 2]],
    spots: Vec<[Spot; 2]>,
    list: &Value,
) -> Result<Vec<[Spot; 2]>, &'static str> {
    let from_zero = places.iter().flatten().any(|&number| number == 0);
    let digits =
        spots.iter().filter_map(|[_, all]| all.token.number()).filter(|&digit| digit <= 25);
    let top = places
        .iter()
        .flatten()
        .map(|number| number.saturating_add(from_zero.into()))
        .chain(digits)
        .max();
    let usual = [4, 6, 9, 12, 16, 25].into_iter().find(|&size| Some(size as i64) >= top);
    let size = side(places.len()).filter(|&size| Some(size as i64) >= top).or(usual).unwrap_or(9);
    let first = first_number(places, size)
        .ok_or("nothing shows whether the cells' rows and columns count from 0 or from 1")?;
    let blank = Spot { token: Token::Empty, span: list.span.start..list.span.start };
    let mut all = vec![None; size * size];
    for (place, spots) in places.iter().zip(spots) {
        let [row, column] = place.map(|number| {
            usize::try_from(number.saturating_sub(first)).ok().filter(|&it| it < size)
        });
        let cell = row.zip(column).ok_or("a cell's row or column lies outside the grid")?;
        if all[cell.0 * size + cell.1].replace(spots).is_some() {
            return Err("two cells have the same row and column");
        }
    }
    Ok(all.into_iter().map(|spots| spots.unwrap_or([blank.clone(), blank.clone()])).collect())
}
