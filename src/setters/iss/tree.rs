//! Items, and the blocks in which they nest.

use std::collections::HashSet;

use super::{items, layout};
use crate::rules::DEEPEST_CHOICE;

const MOST_ITEMS: usize = 20_000;
/// Items that hold all those up to a matching `End`.
pub(super) const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];

pub(super) struct IssItem<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    pub inside: Vec<IssItem<'a>>,
}

impl<'a> IssItem<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let (name, rest) = text.split_once('~').unwrap_or((text, ""));
        Self { name, arguments: rest.split_terminator('~').collect(), inside: Vec::new() }
    }

    /// An argument, or nothing if there are too few.
    pub(super) fn argument(&self, at: usize) -> &'a str {
        self.arguments.get(at).copied().unwrap_or_default()
    }

    /// The arguments after the first.
    pub(super) fn later(&self) -> &[&'a str] {
        self.arguments.get(1..).unwrap_or_default()
    }

    /// This item, or the first one inside it, that is not understood.
    pub(super) fn unknown(&self) -> Option<&'a str> {
        let is_known = match super::SWITCHES.contains(&self.name) {
            true => self.arguments.is_empty(),
            false => items::reader(self.name).is_some() || layout::ITEMS.contains(&self.name),
        };
        if is_known { self.inside.iter().find_map(Self::unknown) } else { Some(self.name) }
    }

    pub(super) fn holds_any(&self, names: &[&str]) -> bool {
        names.contains(&self.name) || self.inside.iter().any(|item| item.holds_any(names))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<IssItem<'_>>, String> {
    let (mut open, mut items) = (Vec::<(IssItem, Vec<IssItem>)>::new(), Vec::new());
    for (count, item) in
        text.split('.').filter(|item| !item.is_empty()).map(IssItem::new).enumerate()
    {
        if count == MOST_ITEMS {
            return Err(format!("there are more than {MOST_ITEMS} items"));
        }
        if BLOCKS.contains(&item.name) {
            if open.len() == DEEPEST_CHOICE {
                return Err(format!("blocks are nested more than {DEEPEST_CHOICE} deep"));
            }
            open.push((item, std::mem::take(&mut items)));
        } else if item.name != "End" {
            items.push(item);
        } else if let Some((block, outer)) = open.pop() {
            let inside = std::mem::replace(&mut items, outer);
            items.push(IssItem { inside, ..block });
        } else {
            // It closes a block of an unknown kind, which may start at any unknown item.
            let start = items.iter().position(|item| item.unknown().is_some());
            let start = start.ok_or("an `End` item has no block to close")?;
            let later = items.split_off(start + 1);
            items[start].inside.extend(later);
        }
    }
    match open.pop() {
        Some((block, _)) => Err(format!("the `{}` item has no `End`", block.name)),
        None => Ok(items),
    }
}

/// Of several clues that stand in one place the last wins, so earlier ones lose their numbers.
pub(super) fn drop_replaced(items: &mut Vec<IssItem>) {
    let mut taken = HashSet::new();
    items.reverse();
    items.retain_mut(|item| {
        if item.name != "Or" {
            drop_replaced(&mut item.inside);
        } else {
            item.inside
                .iter_mut()
                .filter(|it| it.name != "Or")
                .for_each(|it| drop_replaced(&mut it.inside));
        }
        let (name, first, second) = (item.name, item.argument(0), item.argument(1));
        match name {
            "Quad" | "Var" => taken.insert((name, first, 0)),
            "Sandwich" | "LittleKiller" => taken.insert((name, second, 0)),
            "RegionSize" | "FullRankTies" => taken.insert((name, "", 0)),
            "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank" => {
                for (side, clue) in item.arguments.iter_mut().enumerate().skip(1) {
                    if !clue.is_empty() && !taken.insert((name, first, side)) {
                        *clue = "";
                    }
                }
                true
            }
            _ => true,
        }
    });
    items.reverse();
}
