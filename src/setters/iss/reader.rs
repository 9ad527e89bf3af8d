//! Reading items where they stand: inside a choice, or moved by `Replicate`.

use percent_encoding::percent_decode_str;

use super::items;
use super::layout::IssGrid;
use super::names::{self, number};
use super::tree::IssItem;
use crate::model::{BLANK, Cell, OUT_OF_RANGE, Stray, UnitKind};
use crate::rules::notation::{quoted, unpacked};
use crate::rules::{Added, Clues, LABELS};

/// More than any rule accepts, so that a huge item is refused before its cells are compared.
const MOST_CELLS: usize = 1_000;

pub(super) struct IssReader {
    pub grid: IssGrid,
    pub givens: Vec<u8>,
    pub strays: Vec<Stray>,
    pub ranks_may_tie: bool,
    is_in_choice: bool,
    /// How far the cells are moved, in rows and columns.
    shift: Option<(isize, isize)>,
}

impl IssReader {
    pub(super) fn new(grid: IssGrid, ranks_may_tie: bool) -> Self {
        let givens = vec![BLANK; grid.layout.area()];
        Self { grid, givens, strays: Vec::new(), ranks_may_tie, is_in_choice: false, shift: None }
    }

    pub(super) fn add(&mut self, item: &IssItem, clues: &mut Clues) -> Added {
        items::reader(item.name).map_or(Ok(()), |read| read(self, item, clues))
    }

    pub(super) fn add_nested(&mut self, item: &IssItem, clues: &mut Clues) -> Added {
        let is_in = |list: &[items::ItemEntry]| list.iter().any(|it| it.0 == item.name);
        if items::reader(item.name).is_none()
            || is_in(items::GLOBAL)
            || (self.shift.is_some() && is_in(items::OUTSIDE))
        {
            return Err(format!("the `{}` item cannot stand inside this block", item.name));
        }
        if self.shift.is_some() {
            // Even an item that adds no clue takes time to read again.
            clues.count_cells(1 + item.arguments.iter().map(|it| it.len()).sum::<usize>() / 500)?;
        }
        self.add(item, clues)
    }

    pub(super) fn cell(&self, text: &str) -> Result<Cell, String> {
        let layout = &self.grid.layout;
        let cell = layout.extra_named(text).map_or_else(|| names::cell(text), Ok)?;
        let Some(by) = self.shift else { return Ok(cell) };
        let moved = layout.find(cell).and_then(|at| layout.area_of(at).step(at, by));
        moved
            .map(|at| layout.position(at))
            .ok_or_else(|| format!("`Replicate` moves {} out of the grid", quoted(text)))
    }

    pub(super) fn cells(&self, arguments: &[&str]) -> Result<Vec<Cell>, String> {
        if arguments.len() > MOST_CELLS {
            return Err(format!("an item has more than {MOST_CELLS} cells"));
        }
        arguments.iter().map(|text| self.cell(text)).collect()
    }

    /// Lists of cells with `-` between them.
    pub(super) fn lists(&self, arguments: &[&str]) -> Result<Vec<Vec<Cell>>, String> {
        arguments.split(|&it| it == "-").map(|list| self.cells(list)).collect()
    }

    /// `R1C1_5` is a given, and `R1C1_1_2` lists candidates.
    pub(super) fn given(&mut self, clue: &str, clues: &mut Clues) -> Added {
        let (name, digits) = clue.split_once('_').unwrap_or((clue, ""));
        let cell = self.cell(name)?;
        let index = clues.place("given", &[cell])?[0];
        if digits.is_empty() {
            return Err(format!("the given at {} has no digit", clues.name(cell)));
        }
        let digits = names::numbers(digits)?;
        let digit = |number| self.grid.layout.digit_of(number);
        match (&digits[..], self.givens.get_mut(index).filter(|_| !self.is_in_choice)) {
            (&[number], Some(given @ &mut BLANK)) => {
                *given = digit(number).unwrap_or(OUT_OF_RANGE);
                self.strays.extend(
                    digit(number)
                        .is_none()
                        .then(|| Stray { cell: index, text: number.to_string() }),
                );
                Ok(())
            }
            (&[number], Some(given)) if digit(number) == Some(*given) => Ok(()),
            _ => clues.candidates(cell, &digits),
        }
    }

    pub(super) fn choice(&mut self, item: &IssItem, clues: &mut Clues) -> Added {
        let was_in_choice = std::mem::replace(&mut self.is_in_choice, true);
        let options =
            item.inside.iter().map(|item| clues.option(|clues| self.add_nested(item, clues)));
        let options = options.collect::<Result<_, _>>()?;
        self.is_in_choice = was_in_choice;
        clues.choice(options)
    }

    /// The items inside are moved from an origin to each cell that a bit names, counted from it.
    pub(super) fn replicate(&mut self, item: &IssItem, clues: &mut Clues) -> Added {
        let (layout, outer) = (self.grid.layout.clone(), self.shift.take());
        let origin =
            self.cell(Some(item.argument(1)).filter(|it| !it.is_empty()).unwrap_or("R1C1"))?;
        let (start, (down, right)) =
            (clues.place("`Replicate` item", &[origin])?[0], outer.unwrap_or_default());
        for (target, _) in (start..).zip(names::bits(item.argument(0))?).filter(|it| it.1) {
            if !layout.area_of(start).cells().contains(&target) {
                return Err("a `Replicate` item has a target outside its grid".into());
            }
            let by = |part: fn(Cell) -> usize| {
                part(layout.position(target)) as isize - part(origin) as isize
            };
            self.shift = Some((down + by(Cell::row), right + by(Cell::column)));
            clues.count_cells(1)?;
            item.inside.iter().try_for_each(|item| self.add_nested(item, clues))?;
        }
        self.shift = outer;
        Ok(())
    }

    pub(super) fn relations(&self, item: &IssItem, clues: &mut Clues) -> Added {
        // The older items have the last two characters of base 64 the other way round.
        let swap = |letter| match letter {
            '-' if item.name.starts_with("Binary") => '_',
            '_' if item.name.starts_with("Binary") => '-',
            other => other,
        };
        let key: String = item.argument(0).chars().map(swap).collect();
        let relation = names::relation(&key, self.grid.layout.size())?;
        let add = |(title, cells): (String, _)| {
            clues.relation(&self.cells(cells)?, relation, item.name.ends_with('X'), &title)
        };
        titled(item).try_for_each(add)
    }

    pub(super) fn patterns(&self, item: &IssItem, clues: &mut Clues) -> Added {
        let text = match item.argument(0) {
            escaped if escaped.contains('%') => Some(percent_decode_str(escaped).collect()),
            packed => unpacked(packed),
        };
        let text = text.ok_or("the pattern of a `Regex` item is not in base 64")?;
        titled(item).try_for_each(|(_, cells)| {
            clues.pattern(&self.cells(cells)?, &String::from_utf8_lossy(&text))
        })
    }

    pub(super) fn machines(&self, item: &IssItem, clues: &mut Clues) -> Added {
        titled(item).try_for_each(|(title, cells)| {
            clues.state_machine(&self.lists(cells)?, item.argument(0), &title)
        })
    }

    /// Its cell, the number to add to that, and the grid's cells for the labels that it lists.
    pub(super) fn chaos_clue(&self, item: &IssItem) -> Result<(Cell, i64, Vec<Vec<Cell>>), String> {
        let layout = &self.grid.layout;
        let more = if item.argument(1).is_empty() { 0 } else { number(item.argument(1))? };
        let mut lists = item
            .arguments
            .get(2..)
            .filter(|it| !it.is_empty())
            .map_or(Ok(Vec::new()), |it| self.lists(it))?;
        let labels = layout.extra_group(LABELS).map(|area| area.cells()).unwrap_or_default();
        for cell in lists.iter_mut().flatten() {
            if let Some(label) = layout.find(*cell).filter(|at| labels.contains(at)) {
                *cell = layout.position(label - labels.start);
            }
        }
        Ok((self.cell(item.argument(0))?, more, lists))
    }

    /// Cells that are in no region make pieces too, and with no regions it says nothing.
    pub(super) fn region_sum_line(&self, path: &[Cell], clues: &mut Clues) -> Added {
        let IssGrid { layout, regions, .. } = &self.grid;
        let region = |cell: &Cell| {
            layout.find(*cell).and_then(|at| regions.iter().position(|it| it.contains(&at)))
        };
        let has_units =
            layout.units().iter().any(|it| matches!(it.kind, UnitKind::Box | UnitKind::Region));
        if layout.extra_group(LABELS).is_some() {
            return Err("a `RegionSumLine` item needs regions that are known".into());
        }
        if has_units && path.iter().all(|cell| region(cell).is_some()) {
            return clues.region_sum_line(path);
        }
        clues.equal_sums(
            &path.chunk_by(|a, b| region(a) == region(b)).map(<[_]>::to_vec).collect::<Vec<_>>(),
        )
    }

    /// The largest rows, columns, boxes and pieces all hold the same digits.
    pub(super) fn region_same_values(&self, clues: &mut Clues) -> Added {
        use UnitKind::{Box, Column, Region, Row};
        let layout = &self.grid.layout;
        let units =
            || layout.units().iter().filter(|it| matches!(it.kind, Row | Column | Box | Region));
        let Some(longest) = units().map(|it| it.cells.len()).max().filter(|&it| it < layout.size())
        else {
            return Ok(());
        };
        let cells = units().filter(|unit| unit.cells.len() == longest).flat_map(|unit| &unit.cells);
        let cells: Vec<_> = cells.map(|&cell| layout.position(cell)).collect();
        clues.same_values(&cells, (cells.len() / longest) as i64)
    }
}

/// Lists of cells, each with its title. One starts at an empty argument, or at `_` and a new title.
fn titled<'a>(item: &'a IssItem) -> impl Iterator<Item = (String, &'a [&'a str])> {
    let is_break = |argument: &str| argument.is_empty() || argument.starts_with('_');
    let mut title = String::new();
    item.later().chunk_by(move |_, next| !is_break(next)).filter_map(move |list| {
        if let Some(escaped) = list[0].strip_prefix('_') {
            title = percent_decode_str(escaped)
                .decode_utf8_lossy()
                .chars()
                .filter(|it| !it.is_control())
                .take(100)
                .collect();
        }
        let cells = &list[usize::from(is_break(list[0]))..];
        (!cells.is_empty()).then(|| (title.clone(), cells))
    })
}
