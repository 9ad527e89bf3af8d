//! The list of what a puzzle holds that was not understood.

use crate::cells::shortened;
use crate::model::{BLANK, BoxShape, Entry, Mark, Puzzle, Unread};

const MOST_LISTED: usize = 20;

/// Names each thing once, and stays short whatever the input.
#[derive(Default)]
pub(super) struct UnreadList {
    parts: Vec<Unread>,
    rules_text: Option<String>,
    /// Like the text, these are left for the recogniser.
    pub marks: Vec<Mark>,
}

impl UnreadList {
    pub(super) fn clue(&mut self, name: impl Into<String>) {
        let name = Unread::Clue(name.into());
        if !self.parts.contains(&name) {
            self.add(if self.parts.len() < MOST_LISTED {
                name
            } else {
                Unread::Clue("more".into())
            });
        }
    }

    pub(super) fn rules_text(&mut self, text: &str) {
        if !text.trim().is_empty() {
            let all = self.rules_text.get_or_insert_default();
            all.push_str(if all.is_empty() { "" } else { "\n" });
            all.push_str(text.trim());
        }
    }

    fn add(&mut self, unread: Unread) {
        if !self.parts.contains(&unread) {
            self.parts.push(unread);
        }
    }

    pub(super) fn finish(self) -> Vec<Unread> {
        self.parts
    }

    /// An entry with these unread parts and this rules text.
    pub(super) fn entry(mut self, puzzle: Puzzle) -> Entry {
        Entry {
            rules_text: self.rules_text.take(),
            marks: std::mem::take(&mut self.marks),
            unread: self.finish(),
            ..Entry::new(puzzle)
        }
    }
}

/// Stands for a grid of a kind that cannot be held, about which nothing is checked.
pub(super) fn unknown_grid(what: impl Into<String>) -> Entry {
    let placeholder = Puzzle::boxed(BoxShape::CLASSIC, vec![BLANK; 81]);
    Entry { unread: vec![Unread::Grid(what.into())], ..Entry::new(placeholder) }
}

pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}
