//! Interactive Sudoku Solver text: items such as `.Cage~15~R1C1~R1C2`, run together.
//!
//! An item that is not understood is listed as unread. So is whatever it may change the meaning
//! of, so that what is read is always implied by the whole puzzle.

mod doppelganger;
pub(super) mod export;
mod items;
mod killer;
mod layout;
mod names;
mod reader;
pub(super) mod sections;
#[cfg(test)]
mod tests;
mod tree;

use reader::IssReader;
use tree::IssItem;

use super::unread::{UnreadList, quoted, unknown_grid};
use crate::model::{Entry, Stray};
use crate::rules::Clues;

/// The items with no arguments.
const SWITCHES: [&str; 15] = [
    "NoBoxes",
    "Windoku",
    "DisjointSets",
    "AntiKnight",
    "AntiKing",
    "AntiConsecutive",
    "AntiTaxicab",
    "StrictKropki",
    "StrictXV",
    "GlobalEntropy",
    "GlobalMod",
    "DutchFlatmates",
    "ChaosConstruction",
    "Doppelganger",
    "RegionSameValues",
];
/// Each negative rule, and the items that exempt a pair of cells from it.
const NEGATIVE: [(&str, [&str; 2]); 2] =
    [("StrictKropki", ["WhiteDot", "BlackDot"]), ("StrictXV", ["X", "V"])];

/// Whether text has the shape of a puzzle in this format. It may be only the start of one.
pub(crate) fn is_iss(text: &str) -> bool {
    let text = text.trim_start();
    if sections::is_jigsaw(text) {
        return true;
    }
    let Some(rest) = text.strip_prefix('.') else { return killer::is_killer(text) };
    let rest = rest.trim_start_matches(|c: char| c == '.' || c.is_whitespace());
    let name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
    match rest[name.len()..].strip_prefix('~') {
        Some(arguments) if name.is_empty() => arguments.starts_with(['R', 'r']),
        Some(_) => name.starts_with(|c: char| c.is_ascii_uppercase()),
        None if SWITCHES.contains(&name) || tree::BLOCKS.contains(&name) => true,
        // A row of a grid with letters also starts with a dot, but has no tilde.
        None => (name.len() > 1 && rest.contains("~R")) || killer::is_killer(text),
    }
}

pub(crate) fn read(text: &str) -> Result<Entry, String> {
    let sections = sections::sections(text);
    let text = sections.iter().map(|it| sections::as_items(it)).collect::<Result<String, _>>()?;
    let (mut items, unknown): (Vec<_>, Vec<_>) =
        tree::parse(&text)?.into_iter().partition(|it| it.unknown().is_none());
    tree::drop_replaced(&mut items);

    let mut unread = UnreadList::default();
    for (item, name) in unknown.iter().filter_map(|item| Some((item, item.unknown()?))) {
        if item.holds_any(&layout::ITEMS) || item.holds_any(&["ChaosConstruction", "Doppelganger"])
        {
            return Ok(unknown_grid(format!("item {}", quoted(name))));
        }
        unread.clue(format!("item {}", quoted(name)));
    }
    for (strict, marks) in
        NEGATIVE.iter().filter(|it| items.iter().any(|item| item.name == it.0)).collect::<Vec<_>>()
    {
        if unknown.iter().any(|item| item.holds_any(marks))
            || items.iter().any(|item| may_mark(item, marks))
        {
            items.retain(|item| item.name != *strict);
            unread.clue(format!("item `{strict}`"));
        }
    }
    let grid = match layout::shape(&items) {
        Ok(shape) => layout::read(shape, &items)?,
        Err(shape) => return Ok(unknown_grid(format!("shape {}", quoted(&shape)))),
    };

    let mut clues = Clues::new(grid.layout.clone());
    let ties = items.iter().find(|item| item.name == "FullRankTies").map(|item| item.argument(0));
    match ties {
        None | Some("only-unclued" | "any") => {}
        Some("none") => clues.no_tied_ranks()?,
        Some(other) => {
            return Err(format!(
                "`FullRankTies` takes none, only-unclued or any, not {}",
                quoted(other)
            ));
        }
    }
    let mut reader = IssReader::new(grid, ties == Some("any"));
    items.iter().try_for_each(|item| reader.add(item, &mut clues))?;
    reader.strays.sort_by_key(|stray: &Stray| stray.cell);
    Ok(Entry { strays: reader.strays, ..unread.entry(clues.finish(reader.givens)) })
}

/// The names of the items that stand alone, and neither open a block nor lie in one.
pub(super) fn names_outside_blocks(text: &str) -> Vec<&str> {
    match tree::parse(text) {
        Ok(items) => items.iter().filter(|it| it.inside.is_empty()).map(|it| it.name).collect(),
        Err(_) => Vec::new(),
    }
}

/// Whether one of the marks is only an option, so that nobody can say if its pair is exempt.
fn may_mark(item: &IssItem, marks: &[&str]) -> bool {
    (item.name == "Or" && item.holds_any(marks)) || item.inside.iter().any(|it| may_mark(it, marks))
}
