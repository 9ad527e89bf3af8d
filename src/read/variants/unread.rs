//! The list of what a puzzle holds that was not understood.

use crate::model::Unread;
use crate::read::grid::shortened;

const MOST_LISTED: usize = 20;

/// Names each thing once, and stays short whatever the input.
#[derive(Default)]
pub(super) struct UnreadList(Vec<Unread>);

impl UnreadList {
    pub(super) fn clue(&mut self, name: impl Into<String>) {
        let name = Unread::Clue(name.into());
        if !self.0.contains(&name) {
            self.add(if self.0.len() < MOST_LISTED { name } else { Unread::Clue("more".into()) });
        }
    }

    pub(super) fn rules_text(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.add(Unread::RulesText);
        }
    }

    fn add(&mut self, unread: Unread) {
        if !self.0.contains(&unread) {
            self.0.push(unread);
        }
    }

    pub(super) fn finish(self) -> Vec<Unread> {
        self.0
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text))
}
