//! The list under `rules`: the names of rules that need no data.

use super::file::{File, FileFault, TextItem};
use crate::rules::{Clues, registry, written};
use crate::setters::unread::{UnreadList, quoted};

pub(super) struct Switches<'a> {
    /// The names that have yet to be applied.
    left: Vec<TextItem<'a>>,
    known: Vec<&'static str>,
}

impl<'a> Switches<'a> {
    pub(super) fn read(file: &File<'a>) -> Result<Self, FileFault> {
        Ok(Self { left: file.texts("rules")?, known: Vec::new() })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.left.iter().any(|switch| switch.value == name)
    }

    pub(super) fn take(&mut self, name: &'static str) -> Option<TextItem<'a>> {
        self.known.push(name);
        self.left.extract_if(.., |switch| switch.value == name).last()
    }

    /// Adds the rules that are not part of the layout. Any name still left is unread.
    pub(super) fn add_to(
        mut self,
        clues: &mut Clues,
        unread: &mut UnreadList,
    ) -> Result<(), FileFault> {
        if self.take("strictly-non-consecutive").is_some() {
            clues.strictly_non_consecutive();
        }
        for rule in registry::all().filter(|rule| rule.is_switch()) {
            if let Some(switch) = self.take(rule.name) {
                written::read(rule, "", clues).map_err(|message| switch.fault(message))?;
            }
        }
        for (at, switch) in self.left.iter().enumerate() {
            let nearest = super::nearest(switch.value, self.known.iter().copied());
            let others = self
                .known
                .iter()
                .copied()
                .filter(|&name| Some(name) != nearest)
                .collect::<Vec<_>>()
                .join(", ");
            let advice = match (nearest, at + 1 == self.left.len()) {
                _ if registry::named(switch.value).is_some() => {
                    " (it has clues, so it is a key of its own)".into()
                }
                (Some(nearest), true) => {
                    format!(" (did you mean `{nearest}`? The others are {others})")
                }
                (Some(nearest), false) => format!(" (did you mean `{nearest}`?)"),
                (None, true) => format!(" (the rules are {others})"),
                (None, false) => String::new(),
            };
            unread.clue(format!("rule {}{advice}", quoted(switch.value)));
        }
        Ok(())
    }
}
