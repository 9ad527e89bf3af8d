//! Clues that a prompt describes in words or JSON, as the marks that would be drawn for them.
//!
//! - `The cage r1c1, r1c2 adds up to 7`, `{"cells": [[0, 0], [0, 1]], "sum": 7}`
//! - Sudoku-Bench's `line, color: green, coords: r1c1 r1c2` and `shape: circle, location: r1c1`

use crate::model::{Cell, Colour, DrawnShape, Mark, Outline, Point, Polyline};

/// All that a description of a cage may say, beside its cells and numbers.
const CAGE_WORDS: &str = "\
    a add adds and are as below cage cages cell cells consists constraints containing contains \
    covers digits divided each equal equals following follows form forms given grid group has \
    have here hold id in into is its killer listed must numbers of s specified style sum sums \
    target that the to total totals type up value with within";
/// Words alone do not say how large a mark is, so these are the usual sizes, in cells.
const LINE_WIDTH: f64 = 0.15;
const SHAPE_IN_CELL: f64 = 0.8;
const SHAPE_ON_EDGE: f64 = 0.3;
const SHAPE_ON_CORNER: f64 = 0.6;
/// How far from the centre of its cell an arrow outside the grid starts and ends.
const OUTSIDE_ARROW: [f64; 2] = [0.15, 0.45];

pub(super) enum PromptClue {
    /// A heading over a list of cages.
    CagesFollow,
    Cage(PromptCage),
    Drawn(Vec<Mark>),
}

pub(super) struct PromptCage {
    /// Each cell's row and column, as they were written.
    cells: Vec<[usize; 2]>,
    /// They were written as `r1c1`, which always counts from 1.
    are_named: bool,
    total: Option<usize>,
}

/// The clue in a passage, if that is all it says. Without `has_cages`, a sum is not a cage's.
pub(super) fn described(passage: &str, has_cages: bool) -> Option<PromptClue> {
    let passage = passage.to_lowercase();
    drawn(&passage).map(PromptClue::Drawn).or_else(|| has_cages.then(|| cage(&passage))?)
}

/// The marks of all the clues. Rows and columns count from 0 or from 1 in all of them alike.
pub(super) fn marks(clues: &[PromptClue], size: usize) -> Result<Vec<Mark>, &'static str> {
    let cages =
        clues.iter().filter_map(|it| if let PromptClue::Cage(it) = it { Some(it) } else { None });
    let numbers = cages.filter(|it| !it.are_named).flat_map(|it| it.cells.as_flattened());
    let first = match [0, size].map(|end| numbers.clone().any(|&it| it == end)) {
        [true, false] => Ok(0),
        [false, true] => Ok(1),
        _ => Err("cages whose rows and columns may count from 0 or from 1"),
    };
    let mut marks = Vec::new();
    for clue in clues {
        match clue {
            PromptClue::CagesFollow => {}
            PromptClue::Drawn(drawn) => marks.extend_from_slice(drawn),
            PromptClue::Cage(PromptCage { cells, are_named, total }) => {
                let first = if *are_named { 1 } else { first? };
                let cell = |[row, column]: &[usize; 2]| {
                    Some(Cell::new(row.checked_sub(first)?, column.checked_sub(first)?))
                };
                let cells = cells.iter().map(cell).collect::<Option<_>>();
                let text = total.map(|it| it.to_string()).unwrap_or_default();
                marks.push(Mark::Cage { cells: cells.ok_or("a cage in row or column 0")?, text });
            }
        }
    }
    Ok(marks)
}

fn words(passage: &str) -> impl Iterator<Item = &str> {
    passage.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// The numbers of `r1c2`. Marks outside the grid lie in row or column 0.
fn cell_named(word: &str) -> Option<[usize; 2]> {
    let (row, column) = word.strip_prefix('r')?.split_once('c')?;
    Some([row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()])
}

fn cage(passage: &str) -> Option<PromptClue> {
    // A sum that is only bounded, or a product, is another rule.
    let has_operator = passage.contains(['<', '≤', '≥', '≠', '×', '÷', '/'])
        || passage.replace("->", "").replace("=>", "").contains('>');
    let (mut cells, mut rest) = (Vec::new(), String::new());
    for part in passage.split_inclusive([')', ']']) {
        let (before, inside) = part.rsplit_once(['(', '[']).unwrap_or((part, ""));
        match words(inside).map(str::parse::<u8>).collect::<Vec<_>>()[..] {
            [Ok(row), Ok(column)] => {
                cells.push([row.into(), column.into()]);
                rest.extend([before, " cell "]);
            }
            _ => rest.push_str(part),
        }
    }
    let (are_named, mut before) = (cells.is_empty(), "");
    // Each number, and whether it may be the cage's own.
    let mut numbers = Vec::new();
    for word in words(&rest) {
        match (cell_named(word), word.parse::<usize>()) {
            (Some(cell), _) if are_named => cells.push(cell),
            (_, Ok(number)) => numbers.push((number, matches!(before, "cage" | "id" | ""))),
            _ if CAGE_WORDS.split(' ').any(|it| it == word)
                || before == "cage" && word.len() == 1 => {}
            _ => return None,
        }
        before = word;
    }
    let is_about_sums = words(&rest).any(|it| it.starts_with("sum") || it.starts_with("add"));
    let total = match (&numbers[..], cells.is_empty()) {
        _ if has_operator => return None,
        ([], true) if !rest.contains("equal") => return Some(PromptClue::CagesFollow),
        ([], false) if !is_about_sums && rest.contains("killer") => None,
        // In "cage 3: r1c1 r1c2" the number may be either.
        ([(_, true)], false) if rest.contains("cage") => return None,
        ([(total, _)] | [(_, true), (total, false)] | [(total, false), (_, true)], false) => {
            Some(*total)
        }
        _ => return None,
    };
    Some(PromptClue::Cage(PromptCage { cells, are_named, total }))
}

/// What follows a name, as in `color: light gray,` or `"color_name": "light gray"`.
fn field<'a>(passage: &'a str, names: &[&str]) -> Option<&'a str> {
    let mut starts = names.iter().flat_map(|name| passage.match_indices(name));
    let value = |(at, name): (usize, &str)| {
        let is_whole = !passage[..at].ends_with('_') && !passage[..at].ends_with("stroke ");
        let after = passage[at + name.len()..].trim_start_matches(['"', '\\']).strip_prefix(':')?;
        let value = after.split([',', '(', ')']).next()?.trim_matches([' ', '"', '\\', '\n']);
        Some(value).filter(|value| is_whole && !value.is_empty())
    };
    starts.find_map(value)
}

fn drawn(passage: &str) -> Option<Vec<Mark>> {
    let centre = |[row, column]: [usize; 2]| Point::new(row as f64 - 0.5, column as f64 - 0.5);
    let points: Vec<_> = words(passage).filter_map(cell_named).map(centre).collect();
    let has = |wanted: &[&str]| words(passage).any(|word| wanted.contains(&word));
    if points.is_empty() || !has(&["coords", "location"]) {
        return None;
    }
    let colour = |names| match field(passage, names) {
        Some(name) => Colour::named(&words(name).last()?.replace("gray", "grey")),
        None => Some(Colour::WHITE),
    };
    let (fill, border) =
        (colour(&["color", "color_name"])?, colour(&["stroke color", "border_color_name"])?);
    let line = |points, has_head| {
        let line = Mark::Line(Polyline { points, width: LINE_WIDTH, colour: fill, has_head });
        (fill != Colour::WHITE).then(|| vec![line])
    };
    let centre = Point::among(&points);
    if has(&["diagonal"]) {
        let [down, right] =
            [["lower", "down"], ["right"; 2]].map(|it| if has(&it) { 1.0 } else { -1.0 });
        let along = |by: f64| Point::new(centre.row + down * by, centre.column + right * by);
        return line(OUTSIDE_ARROW.map(along).into(), true);
    } else if has(&["line", "lines", "arrow", "arrows"]) {
        return line(Some(points).filter(|it| it.len() > 1)?, has(&["arrow", "arrows"]));
    }
    let width = match points.len() {
        1 => SHAPE_IN_CELL,
        2 => SHAPE_ON_EDGE,
        _ => SHAPE_ON_CORNER,
    };
    let outline = match field(passage, &["shape"]) {
        None => None,
        Some("circle") => Some(Outline::Round),
        Some("square" | "rectangle") => Some(Outline::Square),
        Some(_) => return None,
    };
    let text = field(passage, &["text"]).map(|it| Mark::Text { centre, text: it.to_uppercase() });
    // A white shape with nothing in it is seen by its outline.
    let border = if fill == Colour::WHITE && text.is_none() { Colour::BLACK } else { border };
    let shape =
        |outline| Mark::Shape(DrawnShape { outline, centre, width, height: width, fill, border });
    Some(outline.map(shape).into_iter().chain(text).collect()).filter(|it: &Vec<_>| !it.is_empty())
}
