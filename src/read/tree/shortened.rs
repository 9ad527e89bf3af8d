//! A long document without the items that only repeat an earlier one, so that its parser is quick.
//!
//! ```text
//!   the text     [ A  B1 B2 B3 B4 B5  C  B6 B7 B8 B9 ]
//!   is parsed    [ A  B1          B5  C  B6       B9 ]
//!   as a tree    [ A  B1 repeats  B5  C  B6 rep.  B9 ]
//! ```
//!
//! The two items around each cut must come out as neighbours in one list. If any do not, the cut
//! lay in a comment, a string or the like, and the whole text is parsed after all.

use std::ops::Range;
use std::sync::Arc;

use super::TreeReader;
use super::walk::{Siblings, Walker, Work};
use crate::io::input::Page;
use crate::partial_build::Module;
use crate::read::ledger;
use crate::read::shape::MOST_CELLS;
use crate::read::value::{Kind, Model, Repeats, Value};

/// How much of a text shows what its items have in common. A fuzzer makes only short texts.
const HEAD: usize = if cfg!(fuzzing) { 400 } else { 32 << 10 };
/// A shorter text is parsed whole in little more time than its head.
const SHORTEST_TEXT: usize = 4 * HEAD;
/// How many items are tried as the model, and how many in a row are worth a cut.
const MODELS: usize = 4;
const SHORTEST_RUN: usize = 4;

pub(crate) struct Shortened {
    pub text: Vec<u8>,
    model: Arc<Model>,
    cuts: Vec<Cut>,
}

struct Cut {
    /// Where it is in the shortened text, and how many bytes are missing up to its end.
    at: usize,
    missing: usize,
    /// Where each item of the run starts. The first and the last are kept.
    starts: Vec<u32>,
}

/// The start of a text that is long enough to be shortened, up to the end of a line if it has one.
pub(crate) fn head_of_long(text: &[u8]) -> Option<&[u8]> {
    let is_long = Module::Medium.is_built() && text.len() >= SHORTEST_TEXT;
    let head = text.get(..HEAD).filter(|_| is_long)?;
    let line_end = memchr::memrchr(b'\n', head).filter(|&end| end > HEAD / 2);
    Some(&head[..=line_end.or_else(|| head.iter().rposition(u8::is_ascii))?])
}

/// The tree of a long text. `parse` gives that of any text, and whether it got through with no fault.
pub(crate) fn parse_long(
    text: &[u8],
    reader: &TreeReader,
    parse: impl Fn(&[u8]) -> Option<(Value, bool)>,
) -> Option<Value> {
    let shortened = Shortened::of(text, parse(head_of_long(text)?)?.0, reader)?;
    let mut root = parse(&shortened.text).filter(|(_, is_sound)| *is_sound)?.0;
    shortened.restore(text, [&mut root]).then_some(root)
}

impl Shortened {
    /// `head` is the tree of the text's head.
    pub(crate) fn of(text: &[u8], head: Value, reader: &TreeReader) -> Option<Self> {
        let page = Page::new(head_of_long(text)?, 1);
        let (model, siblings) = choose_model(reader.on(&page), head)?;
        let expected = &siblings.table()?.expected;
        let runs = model.pattern.runs(text, &|free| ledger::is_harmless(free, expected));
        let (mut kept, mut cuts, mut from) = (Vec::new(), Vec::new(), 0);
        for starts in runs.into_iter().filter(|starts| starts.len() >= SHORTEST_RUN) {
            kept.extend_from_slice(&text[from..starts[1] as usize]);
            from = starts[starts.len() - 1] as usize;
            cuts.push(Cut { at: kept.len(), missing: from - kept.len(), starts });
        }
        cuts.first()?;
        kept.extend_from_slice(&text[from..]);
        Some(Self { text: kept, model: Arc::new(model), cuts })
    }

    /// Where a byte of the shortened text stands in the whole one.
    pub(crate) fn original(&self, offset: usize) -> usize {
        let before = &self.cuts[..self.cuts.partition_point(|cut| cut.at <= offset)];
        offset + before.last().map_or(0, |cut| cut.missing)
    }

    /// Makes trees of the shortened text into those of the whole. Says whether that could be done.
    pub(crate) fn restore<'a>(
        &self,
        text: &[u8],
        trees: impl IntoIterator<Item = &'a mut Value>,
    ) -> bool {
        let moved = |span: &Range<usize>| match span.is_empty() {
            true => self.original(span.start)..self.original(span.start),
            false => self.original(span.start)..self.original(span.end - 1) + 1,
        };
        let restore = |tree: &mut Value| {
            tree.move_spans(&moved);
            self.put_back(text, tree)
        };
        trees.into_iter().map(restore).sum::<usize>() == self.cuts.len()
    }

    /// Fills the cuts in a tree, and counts them.
    fn put_back(&self, text: &[u8], tree: &mut Value) -> usize {
        let Kind::List(list) = &mut tree.kind else { return 0 };
        let mut count = 0;
        for mut item in std::mem::take(&mut list.items) {
            count += self.put_back(text, &mut item);
            if let Some(starts) = list.items.last().and_then(|it| self.cut_between(text, it, &item))
            {
                // The start of a list decides how it is read, so that is spelled out.
                let wanted = (MOST_CELLS + 1).saturating_sub(list.items.len());
                let (first, rest) = starts.split_at(wanted.min(starts.len()));
                list.items.extend(first.iter().map(|&start| self.model.item_at(text, start)));
                list.items.extend(rest.first().map(|&start| {
                    let repeats = Repeats { model: self.model.clone(), starts: rest.to_vec() };
                    Value::new(start as usize..item.span.start, Kind::Repeats(Arc::new(repeats)))
                }));
                count += 1;
            }
            list.items.push(item);
        }
        count
    }

    /// The items that were cut out between two others.
    fn cut_between(&self, text: &[u8], one: &Value, next: &Value) -> Option<&[u32]> {
        let index = self.cuts.binary_search_by_key(&one.span.start, |cut| cut.starts[0] as usize);
        let [first, between @ .., last] = &self.cuts[index.ok()?].starts[..] else { return None };
        let is_at = |item: &Value, start: u32| {
            item.key.is_none() && item.span == self.model.item_at(text, start).span
        };
        (is_at(one, *first) && is_at(next, *last)).then_some(between)
    }
}

/// The item near the start of the longest list that most others repeat, and what reads it.
fn choose_model(walker: Walker, head: Value) -> Option<(Model, Arc<Siblings>)> {
    let items = longest_list(&head).items();
    let candidates = items.windows(2).take(MODELS).filter_map(|pair| {
        let (item, period) = (&pair[0], pair[0].span.start..pair[1].span.start);
        // What lies between two items would be cut out with them.
        let is_alone =
            item.span.end <= period.end && leaves(&head, &period) == leaves(item, &period);
        let root = Work::Value(head.clone(), Arc::new(Siblings::of_root("")));
        let siblings = walker
            .open_around(root, std::slice::from_ref(&item.span))
            .into_iter()
            .find_map(|work| match work {
                Work::Value(value, siblings) if is_alone && value.span == item.span => {
                    Some(siblings)
                }
                _ => None,
            })?;
        let pattern = walker.learn(item, period, &siblings)?;
        Some((Model { item: item.clone(), pattern }, siblings))
    });
    let fitting = |model: &Model| model.pattern.runs(&walker.page.text, &|_| true).concat().len();
    candidates.max_by_key(|(model, _)| fitting(model))
}

/// The list of unnamed items that covers most of a tree's text.
fn longest_list(tree: &Value) -> &Value {
    let is_long = !tree.is_object() && tree.items().len() > SHORTEST_RUN;
    let largest = tree.items().iter().max_by_key(|item| item.span.len());
    largest.filter(|it| !is_long || 2 * it.span.len() > tree.span.len()).map_or(tree, longest_list)
}

/// How many values with no items of their own have a part in a span.
fn leaves(tree: &Value, span: &Range<usize>) -> usize {
    match tree.items() {
        [] => usize::from(tree.span.start < span.end && span.start < tree.span.end),
        items => items.iter().map(|item| leaves(item, span)).sum(),
    }
}
