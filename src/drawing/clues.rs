//! Figures as the clues that a puzzle file would write, for the rules to read and to vet.

use super::board::Board;
use super::figures::Figure;
use super::statements::Statement;
use super::strokes::listed;
use crate::model::{Cell, Puzzle};
use crate::rules::Negative;
use crate::rules::convention::{Look, Reading, Value};

/// The clues that a statement makes of its figures, unless one does not have the right form.
pub(super) fn written(
    statement: &Statement,
    figures: &[&Figure],
    board: Board,
) -> Option<Vec<String>> {
    let parts = || figures.iter().flat_map(|it| it.parts.iter().map(Vec::as_slice));
    let lists =
        |lists: &[&[Cell]]| lists.iter().map(|it| listed(it)).collect::<Vec<_>>().join(" = ");
    let places = match statement.convention.reading {
        Reading::Written(text) => vec![text.into()],
        Reading::Together => vec![listed(&parts().collect::<Vec<_>>().concat())],
        Reading::Lists => vec![lists(&parts().collect::<Vec<_>>())],
        Reading::Copies => copies(figures)?.iter().map(|it| lists(it)).collect(),
        _ if figures.is_empty() => vec![String::new()],
        reading => {
            let mut clues = Vec::new();
            for figure in figures {
                let is_shown = statement.convention.value == Value::Shown;
                let value = if is_shown { &figure.text } else { &statement.value };
                clues.extend(places(figure, reading, board)?.iter().map(|it| clue(value, it)));
            }
            return Some(clues);
        }
    };
    Some(places.iter().map(|place| clue(&statement.value, place)).collect())
}

/// A negative rule, from which the pairs are exempt that the puzzle marks.
pub(super) fn unmarked(statement: &Statement, puzzle: &Puzzle) -> Option<String> {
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

fn places(figure: &Figure, reading: Reading, board: Board) -> Option<Vec<String>> {
    let all = || figure.parts.concat();
    match (reading, figure.look, &figure.parts[..]) {
        _ if figure.place.is_some() => Some(Vec::from_iter(figure.place.clone())),
        (_, Look::Sign, [pair]) => Some(vec![format!("{} > {}", pair[0], pair[1])]),
        (Reading::Steps, _, paths) => Some(paths.iter().map(|it| listed(it)).collect()),
        (Reading::Cells, _, paths) => {
            Some(vec![paths.iter().map(|it| listed(it)).collect::<Vec<_>>().join(" ~ ")])
        }
        (Reading::Regions, ..) if all().len() == board.0.size() => Some(vec![listed(&all())]),
        (Reading::Regions, _, areas) => {
            areas.iter().map(|it| (it.len() == board.0.size()).then(|| listed(it))).collect()
        }
        (_, Look::Line, [path]) => Some(vec![listed(&in_order(path, reading, board)?)]),
        (_, Look::Line, _) => None,
        _ => Some(vec![listed(&all())]),
    }
}

/// A line for a rule that depends on the order of its cells.
fn in_order(path: &[Cell], reading: Reading, board: Board) -> Option<Vec<Cell>> {
    // Editors draw a branch by going back over a stretch of the line.
    path.windows(3).all(|it| it[0] != it[2]).then_some(())?;
    if path.first() != path.last() {
        return Some(path.to_vec());
    }
    match reading {
        Reading::Threes => Some([path, &path[1..2]].concat()),
        Reading::Boxes => {
            let cut = path.windows(2).position(|it| board.region(it[0]) != board.region(it[1]))?;
            Some([&path[cut + 1..], &path[1..=cut]].concat())
        }
        _ => None,
    }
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
