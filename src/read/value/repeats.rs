//! Items of a long list that differ from an earlier one only in their cells and in harmless words.

use std::ops::Range;
use std::sync::Arc;

use super::{Kind, Value};
use crate::io::pieces::RecordPattern;

/// The item that the others repeat.
pub(crate) struct Model {
    pub item: Value,
    pub pattern: RecordPattern,
}

pub(crate) struct Repeats {
    pub model: Arc<Model>,
    pub starts: Vec<u32>,
}

impl std::fmt::Debug for Repeats {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} repeats", self.starts.len())
    }
}

impl Model {
    /// The value that a parser would make of the item at `start`.
    pub(crate) fn item_at(&self, text: &[u8], start: u32) -> Value {
        let mut item = self.item.clone();
        item.move_spans(&self.pattern.moved(text, start as usize));
        item
    }
}

impl Value {
    pub(crate) fn move_spans(&mut self, moved: &dyn Fn(&Range<usize>) -> Range<usize>) {
        self.span = moved(&self.span);
        if let Kind::List(list) = &mut self.kind {
            list.items.iter_mut().for_each(|item| item.move_spans(moved));
        }
    }

    /// Where the repeats in a tree stand, in the order of the text.
    pub(crate) fn spans_of_repeats(&self) -> Vec<Range<usize>> {
        let mut spans: Vec<_> = match &self.kind {
            Kind::Repeats(_) => vec![self.span.clone()],
            _ => self.items().iter().flat_map(Self::spans_of_repeats).collect(),
        };
        spans.sort_by_key(|span| span.start);
        spans
    }

    /// Puts the items themselves in the place of all repeats.
    pub(crate) fn spell_out(&mut self, text: &[u8]) {
        let Kind::List(list) = &mut self.kind else { return };
        for mut item in std::mem::take(&mut list.items) {
            item.spell_out(text);
            match &item.kind {
                Kind::Repeats(it) => {
                    list.items.extend(it.starts.iter().map(|&start| it.model.item_at(text, start)))
                }
                _ => list.items.push(item),
            }
        }
    }
}
