//! A clue as a puzzle file writes it: `VALUE: PLACE`, or `PLACE` alone.

use std::sync::Arc;

use super::notation::{self, JUMP, distance, quoted, words};
use super::registry::{self, RuleType};
use super::{Added, Clues, GridSide};
use crate::model::{Cell, Layout, Rule};

const MOST_LISTS: usize = 1_000;
pub(super) const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("up-left", (-1, -1)), ("up-right", (-1, 1)), ("down-left", (1, -1)), ("down-right", (1, 1))];

pub(crate) struct WrittenClue<'a> {
    /// What stands before the colon, until a rule takes it.
    pub(super) value: Option<&'a str>,
    pub(super) place: &'a str,
    pub(super) layout: Arc<Layout>,
}

/// Adds a clue from its text.
pub(crate) fn read(rule: &RuleType, text: &str, clues: &mut Clues) -> Added {
    let (value, place) = text.split_once(':').map_or((None, text), |(a, b)| (Some(a.trim()), b));
    let mut clue = WrittenClue { value, place, layout: clues.layout().clone() };
    (rule.read)(clues, &mut clue)?;
    clue.value
        .map_or(Ok(()), |value| Err(format!("a clue takes no value, but has {}", quoted(value))))
}

pub(super) fn number(word: &str) -> Result<i64, String> {
    word.trim().parse().map_err(|_| format!("{} is not a whole number", quoted(word)))
}

pub(super) fn numbers(text: &str) -> Result<Vec<i64>, String> {
    words(text).map(number).collect()
}

/// "1 2 3"
pub(crate) fn spaced(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

impl<'a> WrittenClue<'a> {
    /// The value, which `what` describes if it is missing.
    pub(super) fn text(&mut self, what: &str) -> Result<&'a str, String> {
        let value = self.value.take().filter(|value| words(value).next().is_some());
        value.ok_or_else(|| format!("a clue starts with its {what} and a colon"))
    }

    pub(super) fn number(&mut self) -> Result<Option<i64>, String> {
        self.value.take().map(number).transpose()
    }

    pub(super) fn needed_number(&mut self) -> Result<i64, String> {
        self.number()?.ok_or("a clue starts with its number and a colon".into())
    }

    pub(super) fn digits(&mut self) -> Result<Vec<i64>, String> {
        numbers(self.text("digits")?)
    }

    /// `1 2 3 / 4 5 6`
    pub(super) fn groups(&mut self) -> Result<Vec<Vec<i64>>, String> {
        self.text("groups of digits")?.split('/').map(numbers).collect()
    }

    pub(super) fn cells(&self) -> Result<Vec<Cell>, String> {
        notation::area(self.place, &self.layout)
    }

    pub(super) fn line(&self) -> Result<Vec<Cell>, String> {
        notation::path(self.place, &self.layout)
    }

    pub(super) fn each_cell(&self, add: impl FnMut(Cell) -> Added) -> Added {
        self.cells()?.into_iter().try_for_each(add)
    }

    pub(super) fn pair(&self) -> Result<[Cell; 2], String> {
        self.cells()?.try_into().map_err(|_| "a clue has exactly two cells".into())
    }

    /// `CELLS = CELLS`: at least `least` lists.
    pub(super) fn lists(&self, least: usize) -> Result<Vec<Vec<Cell>>, String> {
        if !(least..=MOST_LISTS).contains(&self.place.split('=').count()) {
            return Err(format!(
                "a clue is {least} to {MOST_LISTS} lists of cells with `=` between them"
            ));
        }
        self.place.split('=').map(|list| notation::area(list, &self.layout)).collect()
    }

    pub(super) fn equal_lists(&self) -> Result<Vec<Vec<Cell>>, String> {
        let lists = self.lists(2)?;
        if lists.iter().any(|list| list.len() != lists[0].len()) {
            return Err(format!("the lists of the clue at {} differ in length", lists[0][0]));
        }
        Ok(lists)
    }

    /// `CELL = CELLS`: a cell, and at least `least` lists after it.
    pub(super) fn cell_and_lists(&self, least: usize) -> Result<(Cell, Vec<Vec<Cell>>), String> {
        let mut lists = self.lists(least + 1)?;
        match lists.remove(0)[..] {
            [cell] => Ok((cell, lists)),
            _ => Err("a clue has one cell before its first `=`".into()),
        }
    }

    /// Refuses any place for a rule over the whole grid.
    pub(super) fn grid(&self) -> Added {
        match self.place.trim() {
            "" | "grid" => Ok(()),
            other => Err(format!("this rule is over the whole `grid`, not {}", quoted(other))),
        }
    }

    /// `left r3`, `top c5`; the side may be left out where it makes no difference.
    pub(super) fn side(&self, is_needed: bool) -> Result<(GridSide, usize), String> {
        let line =
            |side, word, letter| notation::line_number(word, letter).map(|line| (side, line));
        let place = match words(self.place).collect::<Vec<_>>()[..] {
            ["left", row] => line(GridSide::Left, row, 'r'),
            ["right", row] => line(GridSide::Right, row, 'r'),
            ["top", column] => line(GridSide::Top, column, 'c'),
            ["bottom", column] => line(GridSide::Bottom, column, 'c'),
            [any] if !is_needed => line(GridSide::Left, any, 'r').or(line(GridSide::Top, any, 'c')),
            _ => None,
        };
        place.ok_or("a place reads `left r3`, `right r3`, `top c5` or `bottom c5`".into())
    }

    pub(super) fn outside(
        &mut self,
        clues: &mut Clues,
        add: fn(&mut Clues, GridSide, usize, i64) -> Added,
    ) -> Added {
        let (side, line) = self.side(true)?;
        add(clues, side, line, self.needed_number()?)
    }
}

/// The text that reads back as this clue, in the last of its rule's forms.
pub(crate) fn write(rule: &dyn Rule, layout: &Layout) -> String {
    let (value, lists) = (&rule.statement().value, &rule.statement().lists);
    let form =
        registry::named(rule.name()).and_then(|it| it.forms.last()).copied().unwrap_or_default();
    let (first, mut before) = (lists.first().map_or(&[][..], Vec::as_slice), &[][..]);
    let touch = |a: usize, b: usize| distance(layout.position(a), layout.position(b)) == 1;
    let mut texts = Vec::new();
    for cells in lists {
        let name = |(at, &cell): (usize, &usize)| {
            let previous = if at == 0 { before } else { &cells[at - 1..at] };
            let jumps = !previous.is_empty() && !previous.iter().any(|&it| touch(it, cell));
            if jumps && form.contains("LINE") {
                format!("{JUMP} {}", layout.name(cell))
            } else {
                layout.name(cell)
            }
        };
        texts.push(cells.iter().enumerate().map(name).collect::<Vec<_>>().join(" "));
        before = cells;
    }
    let listed = texts.join(if form.contains('>') { " > " } else { " = " });
    let place = if form.contains("SIDE") {
        match GridSide::of(first, layout) {
            (GridSide::Left, row) => format!("left r{}", row + 1),
            (GridSide::Right, row) => format!("right r{}", row + 1),
            (GridSide::Top, column) => format!("top c{}", column + 1),
            (GridSide::Bottom, column) => format!("bottom c{}", column + 1),
        }
    } else if form.contains("DIRECTION") {
        let leads_on = |step| {
            layout.grid().step(first[0], step).filter(|&it| !layout.is_hole(it))
                == first.get(1).copied()
        };
        let direction = DIRECTIONS.iter().find(|it| leads_on(it.1)).unwrap_or(&DIRECTIONS[0]);
        format!("{} {}", layout.name(first[0]), direction.0)
    } else if form.contains("AREA") {
        layout
            .extras()
            .iter()
            .find(|it| it.area.first == first[0])
            .map_or("grid", |it| &it.name)
            .into()
    } else if form.contains("grid") || form.is_empty() {
        if lists.is_empty() { "grid".into() } else { format!("grid except {listed}") }
    } else {
        listed
    };
    if value.is_empty() { place } else { format!("{value}: {place}") }
}
