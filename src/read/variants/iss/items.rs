//! One item's arguments, and the rule that it stands for.

use crate::model::Cell;
use crate::model::order::sort;
use crate::read::grid::shortened;
use crate::rules::{Clues, Indexer, Plan, Side};

pub(super) const MOST_ITEMS: usize = 20_000;
/// More than any rule accepts, so that a huge item is refused before its cells are compared.
const MOST_ARGUMENTS: usize = 1_001;
/// The items with no arguments.
pub(super) const SWITCHES: [&str; 9] = [
    "NoBoxes",
    "Windoku",
    "DisjointSets",
    "AntiKnight",
    "AntiKing",
    "AntiConsecutive",
    "StrictKropki",
    "StrictXV",
    "GlobalEntropy",
];
/// The items that exempt a pair of cells from a negative rule.
pub(super) const MARKS: [&str; 4] = ["WhiteDot", "BlackDot", "X", "V"];

pub(super) enum Fault {
    /// The item may be sound, but is not one that is read here.
    Unknown,
    /// An argument names no cell of the grid. It may name one that a `Var` item adds.
    NoCell(String),
    Malformed(String),
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::Malformed(message)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub name: &'a str,
    /// All the arguments.
    pub rest: &'a str,
}

impl<'a> Item<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let (name, rest) = text.split_once('~').unwrap_or((text, ""));
        Self { name, rest }
    }

    pub(super) fn arguments(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rest.split_terminator('~')
    }

    pub(super) fn is_known(&self) -> bool {
        let tried = |plan: Plan| Self::new(self.name).add_to(&mut Clues::new(plan.finish()), 4);
        self.name.is_empty()
            || super::LAYOUT_ITEMS.contains(&self.name)
            || !matches!(Plan::latin(4).map(tried), Ok(Err(Fault::Unknown)))
    }

    pub(super) fn add_to(&self, clues: &mut Clues, size: usize) -> Result<(), Fault> {
        let arguments: Vec<_> = self.arguments().take(MOST_ARGUMENTS + 1).collect();
        let (first, later) = arguments.split_first().map_or(("", &[][..]), |(a, b)| (*a, b));
        if SWITCHES.contains(&self.name) && !arguments.is_empty() {
            return Err(Fault::Unknown);
        }
        match self.name {
            "AntiKnight" => clues.anti_knight(),
            "AntiKing" => clues.anti_king(),
            "AntiConsecutive" => clues.strictly_non_consecutive(),
            "GlobalEntropy" => clues.global_entropy(),
            "StrictXV" => clues.negative_xv(),
            "StrictKropki" => {
                clues.non_consecutive();
                clues.negative_ratio();
            }
            "Cage" if first.is_empty() => cage(clues, &cells(later)?, 0)?,
            "Cage" => cage(clues, &cells(later)?, number(first)?)?,
            // The total is followed by a weight for each cell.
            "Sum" if first.contains('_') => return Err(Fault::Unknown),
            "Sum" => clues.sum(&cells(later)?, number(first)?)?,
            "AllDifferent" => clues.killer_cage(&cells(&arguments)?, None)?,
            "Thermo" => clues.thermometer(&cells(&arguments)?)?,
            "Renban" => clues.renban(&cells(&arguments)?)?,
            "Palindrome" => clues.palindrome(&cells(&arguments)?)?,
            "Between" => clues.between_line(&cells(&arguments)?)?,
            "RegionSumLine" => clues.region_sum_line(&cells(&arguments)?)?,
            "Entropic" => clues.entropic_line(&cells(&arguments)?)?,
            "Zipper" => clues.zipper_line(&cells(&arguments)?)?,
            "DoubleArrow" => clues.double_arrow(&cells(&arguments)?)?,
            "Arrow" => clues.arrow(&[cell(first)?], &cells(&arguments)?)?,
            "PillArrow" => pill_arrow(clues, size, number(first)?, cells(later)?)?,
            "Whisper" => match number(first) {
                Ok(gap) => clues.whisper(&cells(later)?, Some(gap))?,
                Err(_) => clues.whisper(&cells(&arguments)?, Some(5))?,
            },
            "Lockout" => clues.lockout(&cells(later)?, number(first)?)?,
            "Modular" => clues.modular_line(&cells(later)?, number(first)?)?,
            "SameValues" => clues.same_values(&cells(later)?, number(first)?)?,
            "WhiteDot" => self.each_pair(clues, &arguments, |it, pair| it.difference(pair, 1))?,
            "BlackDot" => self.each_pair(clues, &arguments, |it, pair| it.ratio(pair, 2))?,
            "X" => self.each_pair(clues, &arguments, |it, pair| it.xv(pair, 10))?,
            "V" => self.each_pair(clues, &arguments, |it, pair| it.xv(pair, 5))?,
            "GreaterThan" => self.each_pair(clues, &arguments, Clues::greater_than)?,
            "Quad" => {
                let corner = cell(first)?;
                let square = [0, 1, 2, 3]
                    .map(|at| Cell::new(corner.row() + at / 2, corner.column() + at % 2));
                let digits = later.iter().map(|digit| number(digit));
                clues.quadruple(&square, &digits.collect::<Result<Vec<_>, _>>()?)?;
            }
            "LittleKiller" => {
                let start = cell(self.sole(later)?)?;
                clues.little_killer(start, diagonal_from(start, size)?, number(first)?)?;
            }
            "Sandwich" => {
                let ([side, _], line) = line(self.sole(later)?)?;
                clues.sandwich(side, line, number(first)?)?;
            }
            "XSum" | "Skyscraper" => {
                let add = if self.name == "XSum" { Clues::x_sum } else { Clues::skyscraper };
                let (sides, line) = line(first)?;
                if later.len() > 2 {
                    return Err(Fault::Unknown);
                }
                for (side, clue) in sides.into_iter().zip(later).filter(|(_, it)| !it.is_empty()) {
                    add(clues, side, line, number(clue)?)?;
                }
            }
            "Indexing" => {
                let indexer = match first {
                    "R" => Indexer::Row,
                    "C" => Indexer::Column,
                    _ => {
                        return Err(
                            format!("`Indexing` takes R or C, not `{}`", shortened(first)).into()
                        );
                    }
                };
                cells(later)?.into_iter().try_for_each(|cell| clues.indexer(indexer, cell))?;
            }
            _ => return Err(Fault::Unknown),
        }
        Ok(())
    }

    /// The second of exactly two arguments.
    fn sole(&self, later: &[&'a str]) -> Result<&'a str, String> {
        match later {
            [argument] => Ok(argument),
            _ => Err(format!("`{}` takes 2 arguments", self.name)),
        }
    }

    /// Adds a rule for each pair of side neighbours among the cells, the earlier one first.
    fn each_pair(
        &self,
        clues: &mut Clues,
        arguments: &[&str],
        add: impl Fn(&mut Clues, [Cell; 2]) -> Result<(), String>,
    ) -> Result<(), Fault> {
        let cells = cells(arguments)?;
        clues.place(&format!("`{}` item", self.name), &cells)?;
        let mut paired = false;
        for (at, &a) in cells.iter().enumerate() {
            for &b in &cells[at + 1..] {
                if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1 {
                    add(clues, [a, b])?;
                    paired = true;
                }
            }
        }
        if !paired {
            return Err(
                format!("the `{}` item at {} joins no neighbours", self.name, cells[0]).into()
            );
        }
        Ok(())
    }
}

/// A total of 0 is none, and a cell that is listed twice counts twice.
fn cage(clues: &mut Clues, cells: &[Cell], total: i64) -> Result<(), String> {
    let repeats = (0..cells.len()).any(|at| cells[..at].contains(&cells[at]));
    clues.killer_cage(cells, Some(total).filter(|_| total != 0 && !repeats))?;
    if total != 0 && repeats { clues.sum(cells, total) } else { Ok(()) }
}

/// A pill is read left to right or top to bottom, however its cells are listed.
fn pill_arrow(clues: &mut Clues, size: usize, length: i64, cells: Vec<Cell>) -> Result<(), String> {
    let length = usize::try_from(length).ok().filter(|length| (1..cells.len()).contains(length));
    let length = length.ok_or("a `PillArrow` item needs a pill and then a shaft")?;
    let mut pill = cells[..length].to_vec();
    sort(&mut pill);
    clues.arrow(&pill, &cells[length - 1..])?;
    if size > 9 {
        // Here each cell after the first is one figure.
        let figures: Vec<_> = (1..=9).collect();
        pill[1..].iter().try_for_each(|&cell| clues.candidates(cell, &figures))?;
    }
    Ok(())
}

/// Little killers run anticlockwise round the edge.
fn diagonal_from(start: Cell, size: usize) -> Result<(isize, isize), String> {
    let last = size - 1;
    match (start.row(), start.column()) {
        (row, 0) if row < last => Ok((1, 1)),
        (0, _) => Ok((1, -1)),
        (_, column) if column == last => Ok((-1, -1)),
        (row, _) if row == last => Ok((-1, 1)),
        _ => Err(format!("the little killer at {start} does not start on the edge")),
    }
}

/// A row or column such as `R3`: its two sides, and its index.
fn line(text: &str) -> Result<([Side; 2], usize), String> {
    match *text.to_ascii_lowercase().as_bytes() {
        [b'r', at] => coordinate(at).map(|row| ([Side::Left, Side::Right], row)),
        [b'c', at] => coordinate(at).map(|column| ([Side::Top, Side::Bottom], column)),
        _ => None,
    }
    .ok_or_else(|| format!("`{}` is not a row or column such as R3", shortened(text)))
}

fn coordinate(letter: u8) -> Option<usize> {
    (char::from(letter).to_digit(36)? as usize).checked_sub(1)
}

pub(super) fn cell(text: &str) -> Result<Cell, Fault> {
    let position = match *text.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
        _ => None,
    };
    let no_cell = || Fault::NoCell(format!("`{}` is not a cell such as R1C1", shortened(text)));
    position.map(|(row, column)| Cell::new(row, column)).ok_or_else(no_cell)
}

fn cells(arguments: &[&str]) -> Result<Vec<Cell>, Fault> {
    if arguments.len() >= MOST_ARGUMENTS {
        return Err(format!("an item has more than {} cells", MOST_ARGUMENTS - 1).into());
    }
    arguments.iter().map(|text| cell(text)).collect()
}

pub(super) fn number(text: &str) -> Result<i64, String> {
    text.parse().map_err(|_| format!("`{}` is not a whole number", shortened(text)))
}
