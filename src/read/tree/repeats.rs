//! The fast twin of [`super::rows`], for items that repeat a model: their cells go straight to the sieve.

use std::ops::Range;
use std::sync::Arc;

use super::TreeReader;
use super::walk::{Siblings, Walker, Work};
use crate::io::input::Page;
use crate::io::pieces::{Addressed, Output, Part, RecordPattern};
use crate::model::Source;
use crate::read::value::{Kind, Repeats, Value};

/// Some repeats, in a list that reads their model as an ordinary record.
#[derive(Clone)]
pub(super) struct Repeating {
    repeats: Arc<Repeats>,
    range: Range<usize>,
    pattern: Arc<RecordPattern>,
    siblings: Arc<Siblings>,
}

impl Walker<'_> {
    /// The work on a tree. Repeats that are anything but records of a list are spelled out.
    pub(super) fn plan(&self, mut root: Value, name: &str) -> Vec<Work> {
        let (spans, siblings) = (root.spans_of_repeats(), Arc::new(Siblings::of_root(name)));
        if !spans.is_empty() {
            let work = self.open_around(Work::Value(root.clone(), siblings.clone()), &spans);
            let mut last = None;
            let work: Vec<_> =
                work.into_iter().map(|it| self.as_repeating(it, &mut last)).collect();
            if work.iter().filter(|it| matches!(it, Work::Repeating(_))).count() == spans.len() {
                return work;
            }
            root.spell_out(&self.page.text);
        }
        vec![Work::Value(root, siblings)]
    }

    /// Opens every value that has one of some spans inside it. Those are in the order of the text.
    pub(super) fn open_around(&self, root: Work, spans: &[Range<usize>]) -> Vec<Work> {
        let holds_one = |own: &Range<usize>| {
            let first = spans.get(spans.partition_point(|span| span.start < own.start));
            first.is_some_and(|span| span.end <= own.end && span != own)
        };
        let (mut done, mut rest) = (Vec::new(), vec![root]);
        while let Some(work) = rest.pop() {
            match work {
                Work::Value(value, siblings) if holds_one(&value.span) => {
                    rest.extend(self.open(value, &siblings).into_iter().rev())
                }
                work => done.push(work),
            }
        }
        done
    }

    /// The pattern of an item that is one ordinary record. `period` reaches to the next item.
    pub(super) fn learn(
        &self,
        item: &Value,
        period: Range<usize>,
        siblings: &Arc<Siblings>,
    ) -> Option<RecordPattern> {
        let read = |out: &mut Output| {
            _ = self.read(Work::Value(item.clone(), siblings.clone()), None, out)
        };
        RecordPattern::learn(self.page, period, siblings.encoding()?, read)
    }

    /// Only the whole tree says how a list is read, so the pattern is learnt once more for each.
    fn as_repeating(&self, work: Work, last: &mut Option<Repeating>) -> Work {
        let Work::Value(Value { kind: Kind::Repeats(repeats), .. }, siblings) = &work else {
            return work;
        };
        let (model, same) =
            (&repeats.model, last.take().filter(|it| Arc::ptr_eq(&it.siblings, siblings)));
        let pattern = same.map(|it| it.pattern).or_else(|| {
            let pattern = self.learn(&model.item, model.pattern.model(), siblings)?;
            pattern.is_like(&model.pattern).then(|| Arc::new(pattern))
        });
        *last = pattern.map(|pattern| Repeating {
            range: 0..repeats.starts.len(),
            repeats: repeats.clone(),
            pattern,
            siblings: siblings.clone(),
        });
        last.clone().map_or(work, Work::Repeating)
    }
}

impl Repeating {
    /// Keeps about so many bytes of them, and returns the others.
    pub(super) fn split_off(&mut self, bytes: usize) -> Option<Self> {
        let end = self.range.start + bytes.div_ceil(self.pattern.model().len()).max(1);
        let rest =
            (end < self.range.end).then(|| Self { range: end..self.range.end, ..self.clone() })?;
        self.range.end = end;
        Some(rest)
    }

    pub(super) fn read(
        self,
        page: &Arc<Page<'static>>,
        reader: &Arc<TreeReader>,
        out: &mut Output,
    ) {
        let placed =
            PlacedRepeats { items: self.clone(), page: page.clone(), reader: reader.clone() };
        let starts = &self.repeats.starts[self.range];
        let packed = self.pattern.pack(&page.text, starts, Arc::new(placed));
        out.parts.push(Part::Packed(Box::new(packed)));
    }

    fn start(&self, index: usize) -> u32 {
        self.repeats.starts[self.range.start + index]
    }
}

/// Repeats on their page.
struct PlacedRepeats {
    items: Repeating,
    page: Arc<Page<'static>>,
    reader: Arc<TreeReader>,
}

impl Addressed for PlacedRepeats {
    /// Few records are shown, so these are read the plain way.
    fn sources(&self, index: usize) -> [Source; 2] {
        let Self { items, page, reader } = self;
        let (item, mut out) =
            (items.repeats.model.item_at(&page.text, items.start(index)), Output::default());
        let _ = reader.read(page, item, items.siblings.clone(), None, &mut out);
        let Some(record) = out.records_since(0).next() else { return Default::default() };
        let mut sources = record.sources_mut().map(std::mem::take);
        std::array::from_fn(|_| sources.next().unwrap_or_default())
    }

    fn label(&self, index: usize) -> Option<String> {
        self.items.pattern.label(&self.page.text, self.items.start(index) as usize)
    }

    fn line(&self, index: usize) -> Option<u64> {
        let line = self.page.position(self.items.start(index) as usize).line;
        Some(line + self.items.pattern.lines_before_puzzle())
    }
}
