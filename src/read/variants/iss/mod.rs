//! Interactive Sudoku Solver text: items such as `.Cage~15~R1C1~R1C2`, run together.
//!
//! An item that is not understood is listed as unread. So is whatever it may change the meaning
//! of, so that what is read is always implied by the whole puzzle.

mod items;
mod killer;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use items::{Fault, Item};

use crate::model::order::sort_by_key;
use crate::model::{BLANK, BoxShape, Entry, Layout, OUT_OF_RANGE, Puzzle, SIZES, Stray, Unread};
use crate::read::grid::shortened;
use crate::rules::{Clues, Diagonal, Plan};

/// Items whose contents, up to a matching `End`, need not hold as they stand.
const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];
/// Items that replace the usual digits or units.
const OTHER_GRIDS: [&str; 3] = ["RegionSize", "ChaosConstruction", "Doppelganger"];
const LAYOUT_ITEMS: [&str; 6] =
    ["Shape", "NoBoxes", "Jigsaw", "Diagonal", "Windoku", "DisjointSets"];
const MOST_LISTED_UNREAD: usize = 50;

/// Whether text has the shape of a puzzle in this format. It may be only the start of one.
pub(crate) fn is_iss(text: &str) -> bool {
    let text = text.trim_start();
    let Some(rest) = text.strip_prefix('.') else { return killer::is_killer(text) };
    let rest = rest.trim_start_matches(|c: char| c == '.' || c.is_whitespace());
    let name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
    match rest[name.len()..].strip_prefix('~') {
        Some(arguments) if name.is_empty() => arguments.starts_with(['R', 'r']),
        Some(_) => name.starts_with(|c: char| c.is_ascii_uppercase()),
        None if items::SWITCHES.contains(&name) => true,
        // A row of a grid with letters also starts with a dot, but has no tilde.
        None => (name.len() > 1 && rest.contains("~R")) || killer::is_killer(text),
    }
}

pub(crate) fn read(text: &str) -> Result<Entry, String> {
    let text: String = text.split_whitespace().collect();
    if killer::is_killer(&text) {
        return killer::read(&text).map(Entry::new);
    }
    let all = || text.split('.').filter(|item| !item.is_empty()).map(Item::new);
    let mut unread = Unreads::default();
    let items = outside_blocks(all(), &mut unread)?;
    let nested_layout = LAYOUT_ITEMS[..2].iter().find(|name| unread.nested.contains(name));
    let other_grid = all().map(|item| item.name).find(|name| OTHER_GRIDS.contains(name));
    if let Some(name) = other_grid.or(nested_layout.copied()) {
        return Ok(unknown_grid(format!("item `{name}`")));
    }
    let size = match size(&items) {
        Ok(size) => size,
        Err(shape) => return Ok(unknown_grid(format!("shape `{}`", shortened(shape)))),
    };

    let layout = layout(size, &items, &mut unread)?;
    let has_extra_cells = all().any(|item| item.name == "Var");
    let mut clues = Clues::new(layout);
    let (mut givens, mut strays) = (vec![BLANK; size * size], Vec::new());
    // The negative rules come last, because they depend on every mark having been read.
    let (strict, others): (Vec<&Item>, _) =
        items.iter().partition(|it| it.name.starts_with("Strict"));
    for item in others.into_iter().chain(strict) {
        let outcome = match item.name {
            "" => item.arguments().try_for_each(|clue| {
                match read_clue(clue, size, &mut clues, &mut givens, &mut strays) {
                    Err(Fault::NoCell(_)) if has_extra_cells => Ok(()),
                    outcome => outcome,
                }
            }),
            name if LAYOUT_ITEMS.contains(&name) => Ok(()),
            "StrictKropki" if unread.any_of(&["WhiteDot", "BlackDot"]) => Err(Fault::Unknown),
            "StrictXV" if unread.any_of(&["X", "V"]) => Err(Fault::Unknown),
            "RegionSumLine" if unread.any_of(&["Jigsaw"]) => Err(Fault::Unknown),
            _ => item.add_to(&mut clues, size),
        };
        match outcome {
            Ok(()) => {}
            Err(Fault::Unknown) => unread.add(item.name),
            Err(Fault::NoCell(_)) if has_extra_cells => unread.add(item.name),
            Err(Fault::NoCell(message) | Fault::Malformed(message)) => return Err(message),
        }
    }
    sort_by_key(&mut strays, |stray: &Stray| stray.cell);
    Ok(Entry { strays, unread: unread.listed, ..Entry::new(clues.finish(givens)) })
}

#[derive(Default)]
struct Unreads<'a> {
    listed: Vec<Unread>,
    /// Those of the items left out that others depend on.
    nested: Vec<&'a str>,
}

impl<'a> Unreads<'a> {
    fn add(&mut self, name: &'a str) {
        self.leave_out(name);
        let unread = Unread::Clue(format!("item `{}`", shortened(name)));
        if self.listed.len() < MOST_LISTED_UNREAD && !self.listed.contains(&unread) {
            self.listed.push(unread);
        }
    }

    fn leave_out(&mut self, name: &'a str) {
        let matters = LAYOUT_ITEMS.contains(&name) || items::MARKS.contains(&name);
        if matters && !self.nested.contains(&name) {
            self.nested.push(name);
        }
    }

    fn any_of(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.nested.contains(name))
    }
}

fn outside_blocks<'a>(
    all: impl Iterator<Item = Item<'a>>,
    unread: &mut Unreads<'a>,
) -> Result<Vec<Item<'a>>, String> {
    let (mut items, mut depth) = (Vec::new(), 0usize);
    for item in all {
        if BLOCKS.contains(&item.name) {
            unread.add(item.name);
            depth += 1;
        } else if item.name == "End" && depth > 0 {
            depth -= 1;
        } else if item.name == "End" {
            // It closes a block of an unknown kind, which may start at any unknown item.
            let start = items.iter().position(|item: &Item| !item.is_known());
            let start = start.ok_or("an `End` item has no block to close")?;
            unread.add(items[start].name);
            items.drain(start..).for_each(|item| unread.leave_out(item.name));
        } else if depth > 0 {
            unread.leave_out(item.name);
        } else if items.len() < items::MOST_ITEMS {
            items.push(item);
        } else {
            return Err(format!("there are more than {} items", items::MOST_ITEMS));
        }
    }
    Ok(items)
}

/// Nothing about a grid of another kind can be checked.
fn unknown_grid(what: String) -> Entry {
    let placeholder = Puzzle::boxed(BoxShape::CLASSIC, vec![BLANK; 81]);
    Entry { unread: vec![Unread::Grid(what)], ..Entry::new(placeholder) }
}

/// The number of digits, or a shape that is not a square grid of the digits from 1.
fn size<'a>(items: &[Item<'a>]) -> Result<usize, &'a str> {
    let shape = |item: &Item<'a>| match item.name {
        "Shape" => Some(item.rest),
        "Jigsaw" => item.rest.split_once('~').map(|(shape, _)| shape),
        _ => None,
    };
    let mut size = None;
    for shape in items.iter().filter_map(shape) {
        let spells = |n: &usize| {
            let digits = shape.strip_prefix(&format!("{n}x{n}")).map(|it| it.trim_end_matches('~'));
            digits
                .is_some_and(|it| it.is_empty() || it == format!("~{n}") || it == format!("~1-{n}"))
        };
        let found = (*SIZES.start()..=16).find(spells).ok_or(shape)?;
        if *size.get_or_insert(found) != found {
            return Err(shape);
        }
    }
    Ok(size.unwrap_or(9))
}

fn layout<'a>(
    size: usize,
    items: &[Item<'a>],
    unread: &mut Unreads<'a>,
) -> Result<Arc<Layout>, String> {
    let named = |name| items.iter().filter(move |item| item.name == name);
    let mut plan = Plan::latin(size)?;
    let boxes = BoxShape::usual(size).filter(|_| named("NoBoxes").next().is_none());
    if let Some(shape) = boxes {
        plan.boxes(shape)?;
    }
    if named("Jigsaw").nth(1).is_some() {
        unread.add("Jigsaw");
    } else if let Some(item) = named("Jigsaw").next() {
        let letters = item.arguments().last().unwrap_or_default();
        let labels: Vec<_> = letters.chars().map(|letter| Some(letter as usize)).collect();
        // One label throughout is how the editor writes a jigsaw with no piece drawn.
        if labels.len() != size * size || labels.iter().any(|&label| label != labels[0]) {
            plan.regions(&labels)?;
        }
    }
    for item in named("Diagonal") {
        match item.rest {
            "1" => plan.diagonal(Diagonal::Rising),
            "-1" => plan.diagonal(Diagonal::Falling),
            other => {
                return Err(format!("`Diagonal` takes 1 or -1, not `{}`", shortened(other)));
            }
        }
    }
    if named("Windoku").next().is_some() && plan.windoku().is_err() {
        unread.add("Windoku");
    }
    if named("DisjointSets").next().is_some() {
        match boxes {
            Some(_) => plan.disjoint_groups()?,
            None => unread.add("DisjointSets"),
        }
    }
    Ok(plan.finish())
}

/// `R1C1_5` is a given, and `R1C1_1_2` lists candidates.
fn read_clue(
    clue: &str,
    size: usize,
    clues: &mut Clues,
    givens: &mut [u8],
    strays: &mut Vec<Stray>,
) -> Result<(), Fault> {
    let mut parts = clue.split('_');
    let cell = items::cell(parts.next().unwrap_or_default())?;
    let index = clues.place("given", &[cell])?[0];
    let digits = parts.map(items::number).collect::<Result<Vec<_>, _>>()?;
    match digits[..] {
        [] => return Err(format!("the given at {cell} has no digit").into()),
        [digit] if givens[index] == BLANK => match u8::try_from(digit) {
            Ok(digit) if (1..=size).contains(&usize::from(digit)) => givens[index] = digit,
            _ => {
                givens[index] = OUT_OF_RANGE;
                strays.push(Stray { cell: index, text: digit.to_string() });
            }
        },
        [digit] if digit == i64::from(givens[index]) => {}
        _ => clues.candidates(cell, &digits)?,
    }
    Ok(())
}
