//! A puzzle file's clues. A key is a rule's name, and each of its clues reads `VALUE: PLACE`.

use super::file::{Fault, File};
use super::notation::{self, area, path, words};
use crate::model::Cell;
use crate::model::order::sort;
use crate::read::variants::unread::quoted;
use crate::rules::{Clues, Indexer, Side};

type Added = Result<(), String>;
type Add = fn(&mut Clues, &mut Clue) -> Added;

const KEYS: [(&str, Add); 35] = [
    ("killer-cage", |all, it| {
        all.killer_cage(&area(it.place)?, it.number()?.filter(|&total| total != 0))
    }),
    ("sum", |all, it| all.sum(&area(it.place)?, it.needed_number()?)),
    ("odd", |all, it| it.each_cell(|cell| all.odd(cell))),
    ("even", |all, it| it.each_cell(|cell| all.even(cell))),
    ("minimum", |all, it| all.minimum(&area(it.place)?)),
    ("maximum", |all, it| all.maximum(&area(it.place)?)),
    ("candidates", |all, it| {
        let digits = it.digits()?;
        it.each_cell(|cell| all.candidates(cell, &digits))
    }),
    ("quadruple", quadruple),
    ("clone", |all, it| {
        let sets = it.equal_sets()?;
        sets[1..].iter().try_for_each(|copy| all.clone_of(&sets[0], copy))
    }),
    ("same-values", |all, it| {
        let sets = it.equal_sets()?;
        all.same_values(&sets.concat(), sets.len() as i64)
    }),
    ("difference", |all, it| all.difference(it.pair()?, it.number()?.unwrap_or(1))),
    ("ratio", |all, it| all.ratio(it.pair()?, it.number()?.unwrap_or(2))),
    ("xv", |all, it| match it.value.take() {
        Some("X" | "x") => all.xv(it.pair()?, 10),
        Some("V" | "v") => all.xv(it.pair()?, 5),
        _ => Err("a clue starts with `X:` or `V:`".into()),
    }),
    ("greater-than", greater_than),
    ("thermometer", |all, it| all.thermometer(&path(it.place)?)),
    ("slow-thermometer", |all, it| all.slow_thermometer(&path(it.place)?)),
    ("palindrome", |all, it| all.palindrome(&path(it.place)?)),
    ("between-line", |all, it| all.between_line(&path(it.place)?)),
    ("renban", |all, it| all.renban(&path(it.place)?)),
    ("nabner", |all, it| all.nabner(&path(it.place)?)),
    ("region-sum-line", |all, it| all.region_sum_line(&path(it.place)?)),
    ("entropic-line", |all, it| all.entropic_line(&path(it.place)?)),
    ("zipper-line", |all, it| all.zipper_line(&path(it.place)?)),
    ("double-arrow", |all, it| all.double_arrow(&path(it.place)?)),
    ("whisper", |all, it| all.whisper(&path(it.place)?, it.number()?)),
    ("modular-line", |all, it| all.modular_line(&path(it.place)?, it.number()?.unwrap_or(3))),
    ("lockout", |all, it| all.lockout(&path(it.place)?, it.needed_number()?)),
    ("arrow", arrow),
    ("little-killer", little_killer),
    ("sandwich", |all, it| it.outside(all, Clues::sandwich, false)),
    ("x-sum", |all, it| it.outside(all, Clues::x_sum, true)),
    ("skyscraper", |all, it| it.outside(all, Clues::skyscraper, true)),
    ("row-indexer", |all, it| it.each_cell(|cell| all.indexer(Indexer::Row, cell))),
    ("column-indexer", |all, it| it.each_cell(|cell| all.indexer(Indexer::Column, cell))),
    ("box-indexer", |all, it| it.each_cell(|cell| all.indexer(Indexer::Box, cell))),
];

pub(super) fn is_key(key: &str) -> bool {
    KEYS.iter().any(|(name, _)| *name == key)
}

pub(super) fn add_all(file: &File, clues: &mut Clues) -> Result<(), Fault> {
    for (key, add) in KEYS {
        let texts = file.texts(key)?;
        let message = |message| format!("in `{key}`, {message}");
        // Neighbours with the same mark are exempt from each other, so these are one clue.
        if let ("minimum" | "maximum", Some(whole), false) = (key, file.raw(key), texts.is_empty())
        {
            let cells: Vec<&str> = texts.iter().map(|text| text.value).collect();
            add_one(add, &cells.join(" "), clues).map_err(|it| whole.fault(message(it)))?;
            continue;
        }
        for text in texts {
            add_one(add, text.value, clues).map_err(|it| text.fault(message(it)))?;
        }
    }
    Ok(())
}

fn add_one(add: Add, text: &str, clues: &mut Clues) -> Added {
    let mut clue = match text.split_once(':') {
        Some((value, place)) => Clue { value: Some(value.trim()), place },
        None => Clue { value: None, place: text },
    };
    add(clues, &mut clue)?;
    clue.value
        .map_or(Ok(()), |value| Err(format!("a clue takes no value, but has {}", quoted(value))))
}

struct Clue<'a> {
    /// What stands before the colon, until a rule takes it.
    value: Option<&'a str>,
    place: &'a str,
}

fn number(word: &str) -> Result<i64, String> {
    word.parse().map_err(|_| format!("{} is not a whole number", quoted(word)))
}

impl Clue<'_> {
    fn number(&mut self) -> Result<Option<i64>, String> {
        self.value.take().map(number).transpose()
    }

    fn needed_number(&mut self) -> Result<i64, String> {
        self.number()?.ok_or("a clue starts with its number and a colon".into())
    }

    fn digits(&mut self) -> Result<Vec<i64>, String> {
        let listed = self.value.take().filter(|listed| words(listed).next().is_some());
        words(listed.ok_or("a clue starts with its digits and a colon")?).map(number).collect()
    }

    fn each_cell(&self, add: impl FnMut(Cell) -> Added) -> Added {
        area(self.place)?.into_iter().try_for_each(add)
    }

    fn pair(&self) -> Result<[Cell; 2], String> {
        area(self.place)?.try_into().map_err(|_| "a clue has exactly two cells".into())
    }

    /// `CELLS = CELLS`, or more of them.
    fn equal_sets(&self) -> Result<Vec<Vec<Cell>>, String> {
        const MOST_SETS: usize = 100;
        if !(1..MOST_SETS).contains(&self.place.matches('=').count()) {
            return Err(format!("a clue is 2 to {MOST_SETS} lists of cells with `=` between them"));
        }
        let sets = self.place.split('=').map(area).collect::<Result<Vec<_>, _>>()?;
        if sets.iter().any(|set| set.len() != sets[0].len()) {
            return Err(format!("the lists of the clue at {} differ in length", sets[0][0]));
        }
        Ok(sets)
    }

    /// `left r3`, `top c5`; the side may be left out where it makes no difference.
    fn outside(
        &mut self,
        clues: &mut Clues,
        add: fn(&mut Clues, Side, usize, i64) -> Added,
        needs_side: bool,
    ) -> Added {
        let line =
            |side, word, letter| notation::line_number(word, letter).map(|line| (side, line));
        let place = match words(self.place).collect::<Vec<_>>()[..] {
            ["left", row] => line(Side::Left, row, 'r'),
            ["right", row] => line(Side::Right, row, 'r'),
            ["top", column] => line(Side::Top, column, 'c'),
            ["bottom", column] => line(Side::Bottom, column, 'c'),
            [any] if !needs_side => line(Side::Left, any, 'r').or(line(Side::Top, any, 'c')),
            _ => None,
        };
        let (side, line) =
            place.ok_or("a place reads `left r3`, `right r3`, `top c5` or `bottom c5`")?;
        add(clues, side, line, self.needed_number()?)
    }
}

fn quadruple(clues: &mut Clues, clue: &mut Clue) -> Added {
    let mut cells = area(clue.place)?;
    sort(&mut cells);
    let (row, column) = (cells[0].row(), cells[0].column());
    let square = [0, 1, 2, 3].map(|at| Cell::new(row + at / 2, column + at % 2));
    if cells.len() != 1 && cells != square {
        return Err("a place is a 2x2 block, or its top-left cell".into());
    }
    clues.quadruple(&square, &clue.digits()?)
}

fn greater_than(clues: &mut Clues, clue: &mut Clue) -> Added {
    let reversed = || clue.place.split_once('<').map(|(smaller, larger)| (larger, smaller));
    let (larger, smaller) =
        clue.place.split_once('>').or_else(reversed).ok_or("a clue reads `r1c1 > r1c2`")?;
    clues.greater_than([notation::cell(larger.trim())?, notation::cell(smaller.trim())?])
}

/// A line from its bulb, or `PILL = SHAFT`.
fn arrow(clues: &mut Clues, clue: &mut Clue) -> Added {
    let Some((pill, shaft)) = clue.place.split_once('=') else {
        let path = path(clue.place)?;
        return clues.arrow(&path[..1], &path);
    };
    let pill = area(pill)?;
    let first = notation::cell(words(shaft).flat_map(|word| word.split('-')).next().unwrap_or(""))?;
    let start = pill.iter().rev().find(|&&cell| notation::distance(cell, first) == 1);
    let start = start.ok_or_else(|| format!("the shaft at {first} does not touch its bulb"))?;
    clues.arrow(&pill, &path(&format!("{start} {shaft}"))?)
}

/// `TOTAL: r1c3 down-right`, from the first cell inside the grid.
fn little_killer(clues: &mut Clues, clue: &mut Clue) -> Added {
    let (first, step) = match words(clue.place).collect::<Vec<_>>()[..] {
        [first, "up-left"] => (first, (-1, -1)),
        [first, "up-right"] => (first, (-1, 1)),
        [first, "down-left"] => (first, (1, -1)),
        [first, "down-right"] => (first, (1, 1)),
        _ => return Err("a place is the first cell and a direction: `r1c3 down-right`".into()),
    };
    clues.little_killer(notation::cell(first)?, step, clue.needed_number()?)
}
