//! The one search for grids, pairs and rules in a tree of values, whatever format it came from.
//!
//! [`walk`] flattens the tree into rows, whose fields are named by their paths. The first rows
//! settle a table, and [`search`] holds the others to it.

pub(super) mod chat;
mod kind;
mod search;
mod walk;

use std::sync::Arc;

pub(crate) use search::Search;
use walk::Work;

use super::value::{Kind, Value};
use crate::io::input::{InputError, Page, ReadOptions};
use crate::io::pieces::{Document, Output, Task};

/// How far a tree's format can be trusted to hold one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A choice of columns that the content does not settle is an error.
    Json,
    /// YAML, TOML and XML. Grids that make no table are each checked alone.
    Settings,
    /// The same, and a list may hold names and other code beside its grids.
    Code,
}

/// A part of a tree that is larger than this is shared out among tasks.
const LARGEST_TASK: usize = 16 << 10;

/// A tree that is handed out in tasks.
pub(crate) struct Tasks {
    page: Arc<Page<'static>>,
    search: Arc<Search>,
    /// The last is next.
    work: Vec<Work>,
}

impl Tasks {
    pub(crate) fn new(page: Arc<Page<'static>>, search: Arc<Search>, roots: Vec<Value>) -> Self {
        let work = roots.into_iter().rev().map(|root| search.start(root)).collect();
        Self { page, search, work }
    }

    /// A task for about so many bytes of the page.
    pub(crate) fn next(&mut self, bytes: usize) -> Option<Task<'static>> {
        let (mut taken, mut left) = (Vec::new(), bytes.min(LARGEST_TASK));
        while let Some(work) = self.work.pop_if(|_| left > 0) {
            match work {
                Work::Value(value, around)
                    if value.span.len() > left.max(1024) && !value.is_scalar() =>
                {
                    self.work.extend(
                        self.search.walker(&self.page).open(value, &around).into_iter().rev(),
                    );
                }
                work => {
                    left = left.saturating_sub(work.span().len().max(64));
                    taken.push(work);
                }
            }
        }
        let (page, search) = (self.page.clone(), self.search.clone());
        let is_empty = taken.is_empty();
        let task = move |out: &mut Output| {
            taken.into_iter().try_for_each(|it| search.read(&page, it, None, out))
        };
        (!is_empty).then(|| Box::new(task) as Task)
    }
}

/// The document of a text that was parsed whole. `fault` is why the parser stopped early.
pub(crate) fn document<'a>(
    (format, style): (&'static str, Style),
    text: Vec<u8>,
    roots: Vec<Value>,
    mut fault: Option<InputError>,
    options: &ReadOptions,
) -> Result<Document<'a>, InputError> {
    let page = Arc::new(Page::new(text, 1));
    let search = Search::infer(format, style, &page, roots.iter().map(pruned).collect(), options)?;
    let (description, opening) = (search.description(), search.opening());
    let mut tasks = Tasks::new(page, Arc::new(search), roots);
    let document = Document::of_tasks(move |bytes| match tasks.next(bytes) {
        None => fault.take().map_or(Ok(None), Err),
        task => Ok(task),
    });
    Ok(document.described(description).opened_with(opening))
}

/// Whether there is a grid anywhere near the start of each list in a tree.
pub(crate) fn holds_grid(text: &[u8], value: &Value, options: &ReadOptions) -> bool {
    let grids = crate::cells::GridReader::new(options);
    walk::Walker { page: &Page::new(text, 1), grids: &grids, style: Style::Settings }
        .contains_grid(value)
}

/// A copy of a tree with only the start of each list that is too long to be a grid.
pub(crate) fn pruned(value: &Value) -> Value {
    let Kind::List(list) = &value.kind else { return value.clone() };
    let kept = if list.items.len() > 1000 { super::table::HEAD_ROWS } else { usize::MAX };
    let list =
        super::value::List { items: list.items.iter().take(kept).map(pruned).collect(), ..**list };
    Value { key: value.key.clone(), span: value.span.clone(), kind: Kind::List(Box::new(list)) }
}
