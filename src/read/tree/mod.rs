//! Grids, pairs and rules in a tree of values, whatever format it came from.
//!
//! [`walk`] flattens the tree into rows, whose fields are named by their paths. The items of each
//! list are the rows of one table, and [`rows`] reads them.

pub(super) mod chat;
mod kind;
mod repeats;
mod rows;
mod shortened;
mod walk;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use shortened::{Shortened, head_of_long, parse_long};
pub(crate) use walk::Siblings;
use walk::{Walker, Work};

use super::names;
use super::shape::Expected;
use super::value::{Kind, List, Value};
use crate::cells::GridReader;
use crate::io::input::{InputError, Page, ReadOptions};
use crate::io::pieces::{Document, Output, Task};
use crate::partial_build::Module;

/// A part of a tree that is larger than this is shared out among tasks.
const LARGEST_TASK: usize = 16 << 10;
/// What the smallest value counts for in a task, and how large one must be to be split.
const SMALLEST_VALUE: usize = 64;
const SMALLEST_SPLIT: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Data,
    /// A value may be the name of another, and grids side by side may have nothing in common.
    Code,
}

/// Reads the trees of one input.
#[derive(Clone)]
pub(crate) struct TreeReader {
    format: &'static str,
    style: Style,
    options: Arc<ReadOptions>,
    expected: Expected,
}

impl TreeReader {
    pub(crate) fn new(format: &'static str, style: Style, grids: &GridReader) -> Self {
        Self {
            format,
            style,
            options: Arc::new(grids.options().clone()),
            expected: Expected::of(grids),
        }
    }

    /// The same reader, in a text whose other grids have this size.
    pub(crate) fn expecting(mut self, size: Option<usize>) -> Self {
        self.expected.size = size;
        self
    }

    fn on<'a>(&'a self, page: &'a Page<'a>) -> Walker<'a> {
        Walker { page, reader: self }
    }

    /// What some outermost values, such as the first lines of JSON Lines, have in common.
    pub(crate) fn siblings(
        &self,
        page: &Page,
        values: &[Value],
    ) -> Result<Arc<Siblings>, InputError> {
        require_columns(values, &self.options)?;
        self.on(page).siblings(values, String::new(), Vec::new()).map(Arc::new)
    }

    /// The same for an input that has only one value.
    pub(crate) fn alone(&self, values: &[Value]) -> Result<Arc<Siblings>, InputError> {
        require_columns(values, &self.options).map(|()| Arc::new(Siblings::of_root("")))
    }

    /// Whether a value is one row, with no list of others in it.
    pub(crate) fn is_one_row(&self, page: &Page, value: Value) -> bool {
        matches!(self.on(page).open(value, &Arc::new(Siblings::of_root("")))[..], [Work::Row(_)])
    }

    /// Reads one outermost value. `line` is given if that is a line of JSON Lines.
    pub(crate) fn read(
        &self,
        page: &Page,
        value: Value,
        siblings: Arc<Siblings>,
        line: Option<&Range<usize>>,
        out: &mut Output,
    ) -> Result<(), InputError> {
        self.on(page).read(Work::Value(value, siblings), line, out)
    }
}

/// A tree that is handed out in tasks.
pub(crate) struct Tasks {
    page: Arc<Page<'static>>,
    reader: Arc<TreeReader>,
    /// The last is next.
    work: Vec<Work>,
}

impl Tasks {
    pub(crate) fn new(
        page: Arc<Page<'static>>,
        reader: TreeReader,
        root: Value,
        name: &str,
    ) -> Self {
        let mut work = match Module::Medium.is_built() {
            true => reader.on(&page).plan(root, name),
            false => vec![Work::Value(root, Arc::new(Siblings::of_root(name)))],
        };
        work.reverse();
        Self { page, reader: Arc::new(reader), work }
    }

    /// A task for about so many bytes of the page.
    pub(crate) fn next(&mut self, bytes: usize) -> Option<Task<'static>> {
        let (mut taken, mut left) = (Vec::new(), bytes.min(LARGEST_TASK));
        while let Some(work) = self.work.pop_if(|_| left > 0) {
            match work {
                Work::Repeating(mut repeating) if Module::Medium.is_built() => {
                    self.work.extend(repeating.split_off(bytes).map(Work::Repeating));
                    taken.push(Work::Repeating(repeating));
                    left = 0;
                }
                Work::Value(value, siblings)
                    if value.span.len() > left.max(SMALLEST_SPLIT) && !value.is_scalar() =>
                {
                    self.work.extend(
                        self.reader.on(&self.page).open(value, &siblings).into_iter().rev(),
                    );
                }
                work => {
                    left = left.saturating_sub(work.length().max(SMALLEST_VALUE));
                    taken.push(work);
                }
            }
        }
        let (page, reader, is_empty) = (self.page.clone(), self.reader.clone(), taken.is_empty());
        let task = move |out: &mut Output| {
            taken.into_iter().try_for_each(|work| match work {
                Work::Repeating(it) if Module::Medium.is_built() => {
                    it.read(&page, &reader, out);
                    Ok(())
                }
                work => reader.on(&page).read(work, None, out),
            })
        };
        (!is_empty).then(|| Box::new(task) as Task)
    }
}

/// The outermost values of a text, as one.
pub(crate) fn root(mut values: Vec<Value>) -> Value {
    let is_alone = values.len() == 1;
    values.pop_if(|_| is_alone).unwrap_or_else(|| Value::spanning(0..0, values))
}

/// The document of a text that was parsed whole. `fault` is why the parser stopped early.
pub(crate) fn document<'a>(
    reader: TreeReader,
    text: Vec<u8>,
    root: Value,
    mut fault: Option<InputError>,
) -> Result<Document<'a>, InputError> {
    require_columns(std::slice::from_ref(&root), &reader.options)?;
    let page = Arc::new(Page::new(text, 1));
    let mut opening = Output::default();
    opening.find_ignore_marks(&page, 0..page.text.len());
    let mut tasks = Tasks::new(page, reader, root, "");
    let document = Document::of_tasks(move |bytes| match tasks.next(bytes) {
        None => fault.take().map_or(Ok(None), Err),
        task => Ok(task),
    });
    Ok(document.opened_with(opening))
}

/// Refuses a column that the flags name, if no key near the start of any list has that name.
fn require_columns(roots: &[Value], options: &ReadOptions) -> Result<(), InputError> {
    fn add_keys<'a>(values: &'a [Value], keys: &mut Vec<&'a str>) {
        for value in values.iter().take(super::table::HEAD_ROWS) {
            keys.extend(value.key.as_deref().filter(|key| !keys.contains(key)));
            add_keys(value.items(), keys);
        }
    }
    let puzzles = options.puzzle_column.as_ref().filter(|_| !options.column_may_be_absent);
    for wanted in puzzles.into_iter().chain(&options.answer_column).chain(&options.regions_column) {
        let (mut keys, last) = (Vec::new(), wanted.rsplit('.').next().unwrap_or(wanted));
        add_keys(roots, &mut keys);
        let is_speaker = names::has_word(last, "user assistant");
        if !is_speaker
            && last.parse::<usize>().is_err()
            && !keys.iter().any(|key| names::is_called(key, last))
        {
            return Err(names::not_found(wanted, keys.into_iter().map(names::quoted)));
        }
    }
    Ok(())
}

/// A copy of a tree with only the start of each list that is too long to be a grid.
fn pruned(value: &Value) -> Value {
    let Kind::List(list) = &value.kind else { return value.clone() };
    let kept = if list.items.len() > super::shape::MOST_CELLS {
        super::table::HEAD_ROWS
    } else {
        usize::MAX
    };
    let list = List { items: list.items.iter().take(kept).map(pruned).collect(), ..**list };
    Value { key: value.key.clone(), span: value.span.clone(), kind: Kind::List(Box::new(list)) }
}
