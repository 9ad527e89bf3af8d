//! Figures as the clues that a puzzle file would write, for the rules to read and to vet.

use std::collections::BTreeSet;

use super::board::BoardLines;
use super::figures::Figure;
use super::statements::StatedRule;
use super::strokes::{groups, listed};
use crate::model::{Cell, Puzzle};
use crate::rules::Negative;
use crate::rules::convention::{ClueLook, ClueReading, ValueSource};

/// The clues that a statement makes of its figures, unless one does not have the right form.
pub(super) fn written(
    statement: &StatedRule,
    figures: &[&Figure],
    board: BoardLines,
) -> Option<Vec<String>> {
    let parts = || figures.iter().flat_map(|it| it.parts.iter().map(Vec::as_slice));
    let lists =
        |lists: &[&[Cell]]| lists.iter().map(|it| listed(it)).collect::<Vec<_>>().join(" = ");
    let places = match statement.convention.reading {
        ClueReading::Written(text) => vec![text.into()],
        ClueReading::Together => vec![listed(&parts().collect::<Vec<_>>().concat())],
        ClueReading::Lists => vec![lists(&parts().collect::<Vec<_>>())],
        ClueReading::Copies => copies(figures)?.iter().map(|it| lists(it)).collect(),
        _ if figures.is_empty() => vec![String::new()],
        reading => {
            let (mut clues, said) = (Vec::new(), said(statement, board));
            for figure in figures {
                let is_shown = statement.convention.value == ValueSource::Shown;
                let value = if is_shown { &figure.text } else { &said };
                clues.extend(places(figure, reading, board)?.iter().map(|it| clue(value, it)));
            }
            return Some(clues);
        }
    };
    Some(places.iter().map(|place| clue(&statement.value, place)).collect())
}

/// The value of a statement's clues. A relation's is the pairs that it allows.
fn said(statement: &StatedRule, BoardLines(layout): BoardLines) -> String {
    let Some(allows) = statement.convention.allows else { return statement.value.clone() };
    let numbers = || (1..=layout.size() as u8).map(|digit| layout.number_of(digit));
    let pairs = numbers().flat_map(|a| numbers().map(move |b| (a, b)));
    let allowed = pairs.filter(|&(a, b)| allows(a, b, statement.value.parse().unwrap_or(0)));
    allowed.map(|(a, b)| format!("{a}-{b} ")).collect::<String>() + "none"
}

/// A negative rule, from which the pairs are exempt that the puzzle marks.
pub(super) fn unmarked(statement: &StatedRule, puzzle: &Puzzle) -> Option<String> {
    let negative = Negative::of(statement.rule.name)?;
    let marks = puzzle.rules.iter().filter(|it| negative.is_excused_by(it.name()));
    let name = |cell: &usize| puzzle.layout.name(*cell);
    let mut pairs = Vec::new();
    for mark in marks {
        // Which differences or ratios are ruled out is then anyone's guess.
        mark.statement().value.parse::<u8>().is_err().then_some(())?;
        pairs.push(mark.cells().iter().map(name).collect::<Vec<_>>().join(" "));
    }
    let except = if pairs.is_empty() { "" } else { " except " };
    Some(clue(&statement.value, &format!("grid{except}{}", pairs.join(" = "))))
}

fn clue(value: &str, place: &str) -> String {
    if value.is_empty() { place.into() } else { format!("{value}: {place}") }
}

fn places(figure: &Figure, reading: ClueReading, board: BoardLines) -> Option<Vec<String>> {
    let all = || figure.parts.concat();
    match (reading, figure.look, &figure.parts[..]) {
        _ if figure.place.is_some() => Some(Vec::from_iter(figure.place.clone())),
        (_, ClueLook::Sign, [pair]) => Some(vec![format!("{} > {}", pair[0], pair[1])]),
        (ClueReading::Steps, _, paths) => Some(paths.iter().map(|it| listed(it)).collect()),
        (ClueReading::Cells, _, [path]) if distinct(path).len() == path.len() => {
            Some(vec![listed(path)])
        }
        (ClueReading::Cells, ..) => Some(vec![jumping(&distinct(&all()))]),
        (ClueReading::Boxes, _, paths)
            if paths.len() > 1 || distinct(&all()).len() < all().len() =>
        {
            Some(vec![jumping(&by_boxes(paths, board)?)])
        }
        (ClueReading::Regions, ..) if all().len() == board.0.size() => Some(vec![listed(&all())]),
        (ClueReading::Regions, _, areas) => {
            areas.iter().map(|it| (it.len() == board.0.size()).then(|| listed(it))).collect()
        }
        (_, ClueLook::Line, [path]) => Some(vec![listed(&in_order(path, reading)?)]),
        (_, ClueLook::Line, _) => None,
        _ => Some(vec![listed(&all())]),
    }
}

/// A line for a rule that depends on the order of its cells.
fn in_order(path: &[Cell], reading: ClueReading) -> Option<Vec<Cell>> {
    // Editors draw a branch by going back over a stretch of the line.
    path.windows(3).all(|it| it[0] != it[2]).then_some(())?;
    if path.first() != path.last() {
        return Some(path.to_vec());
    }
    (reading == ClueReading::Threes).then(|| [path, &path[1..2]].concat())
}

/// The cells of a line that loops or branches, piece by piece, with no two pieces running that
/// are in one box.
fn by_boxes(paths: &[Vec<Cell>], board: BoardLines) -> Option<Vec<Cell>> {
    let steps = paths.iter().flat_map(|path| path.windows(2));
    let steps: BTreeSet<_> =
        steps.filter(|it| board.region(it[0]) == board.region(it[1])).collect();
    let is_step = |&a: &Cell, &b: &Cell| steps.contains(&[a, b][..]) || steps.contains(&[b, a][..]);
    let mut pieces = groups(distinct(&paths.concat()), is_step);
    let mut cells: Vec<Cell> = Vec::new();
    while !pieces.is_empty() {
        let (last, region) =
            (cells.last().map(|&it| board.region(it)), |at: usize| board.region(pieces[at][0]));
        let crowd = |&at: &usize| (0..pieces.len()).filter(|&it| region(it) == region(at)).count();
        let next =
            (0..pieces.len()).rev().filter(|&at| Some(region(at)) != last).max_by_key(crowd)?;
        cells.extend(pieces.remove(next));
    }
    Some(cells)
}

/// Each cell once, in the order in which they come.
fn distinct(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    cells.iter().copied().filter(|&it| seen.insert(it)).collect()
}

/// A line whose cells need not touch.
fn jumping(cells: &[Cell]) -> String {
    listed(cells).replace(' ', " ~ ")
}

/// The areas of each colour, or else of all colours, in groups of two or more with one shape.
fn copies<'a>(figures: &[&'a Figure]) -> Option<Vec<Vec<&'a [Cell]>>> {
    let areas = |figure: &&'a Figure| figure.parts.iter().map(Vec::as_slice).collect::<Vec<_>>();
    let groups: Vec<Vec<_>> = match figures.iter().all(|it| it.parts.len() == 1) {
        true => vec![figures.iter().flat_map(areas).collect()],
        false => figures.iter().map(areas).collect(),
    };
    let shape = |area: &[Cell]| {
        let offset =
            |it: &Cell| (it.row() - area[0].row(), it.column().wrapping_sub(area[0].column()));
        area.iter().map(offset).collect::<Vec<_>>()
    };
    let are_alike =
        |it: &Vec<&[Cell]>| it.len() > 1 && it.iter().all(|area| shape(area) == shape(it[0]));
    groups.iter().all(are_alike).then_some(groups)
}
