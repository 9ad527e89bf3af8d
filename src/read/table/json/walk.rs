//! Finds the rows in JSON of any shape, and names their fields by path: `metadata.puzzle`.

use std::ops::Range;

use super::kind::{self, Kind};
use super::syntax::{self, Children, Fault, unquoted};
use crate::model::order::sort_by_key;
use crate::read::table::names::{self, Hint};
use crate::read::table::quoting::Quoting;
use crate::read::table::row::{Field, Origin, Row};
use crate::read::table::{Column, Cursor, evidence};
use crate::read::{ReadOptions, limits};

/// A list that is no longer than this may be part of a row.
const SHORT_LIST: usize = 8;
/// The longest line that each of several records in it may have a copy of.
const SHARED_LINE: usize = 4096;

pub(super) struct Found<'a> {
    pub row: Row<'a>,
    /// One for each field.
    pub names: Vec<String>,
    /// The path of the collection that the row is in.
    pub parent: String,
    /// It is the whole document.
    pub is_root: bool,
    /// Where the row's text starts, if it is one stretch of the input.
    base: Option<usize>,
}

impl<'a> Found<'a> {
    /// The row with all of its line, unless that is a long one which many rows share.
    pub fn on_line(mut self, number: u64, line: &'a [u8]) -> Self {
        if let Some(base) = self.base.filter(|_| self.is_root || line.len() <= SHARED_LINE) {
            for Field { span, .. } in &mut self.row.fields {
                *span = span.start + base..span.end + base;
            }
            (self.row.origin, self.row.text) = (Origin::Lines(number), line.into());
        }
        Self { is_root: false, ..self }
    }
}

/// A collection that is being gone through.
struct List {
    name: String,
    children: Children,
    cursor: Cursor,
}

enum Step {
    Each(List),
    /// Lists that are the columns of a table.
    Abreast(Vec<List>),
}

pub(super) struct Walker {
    options: ReadOptions,
    steps: Vec<Step>,
    /// Where the next outermost value may start.
    at: usize,
    cursor: Cursor,
}

/// The values in an object, however deep.
#[derive(Default)]
struct Members {
    fields: Vec<(String, Range<usize>)>,
    collections: Vec<(String, Range<usize>)>,
}

impl Members {
    fn add(&mut self, text: &[u8], name: String, value: Range<usize>) -> Result<(), Fault> {
        if self.fields.len() + self.collections.len() == limits::FIELDS || name.len() > 1024 {
            let cause = format!(
                "a record has over {} fields, or a key over 1024 bytes long",
                limits::FIELDS
            );
            return Err(Fault { at: value.start, cause });
        }
        match kind::of(text, value.start) {
            Kind::Field => self.fields.push((name, value)),
            Kind::Collection => self.collections.push((name, value)),
            Kind::Row => self.add_children(text, &name, value.start)?,
        }
        Ok(())
    }

    fn add_children(&mut self, text: &[u8], path: &str, start: usize) -> Result<(), Fault> {
        let (mut children, mut index) = (Children::of(text, start), 0);
        while let Some(child) = children.next(text)? {
            index += 1;
            let key = match role(text, child.value.start) {
                _ if !child.key.is_empty() => string(text, child.key),
                Some(role) => role,
                None => index.to_string(),
            };
            self.add(
                text,
                if path.is_empty() { key } else { format!("{path}.{key}") },
                child.value,
            )?;
        }
        Ok(())
    }
}

fn string(text: &[u8], value: Range<usize>) -> String {
    String::from_utf8_lossy(&Quoting::Json.unescape(&text[unquoted(text, value)]).text).into_owned()
}

/// Who speaks, in a message of a chat.
fn role(text: &[u8], start: usize) -> Option<String> {
    let mut members = (text[start] == b'{').then(|| Children::peek(text, start))?.take(4);
    let role = members.find(|member| &text[unquoted(text, member.key.clone())] == b"role")?;
    Some(string(text, role.value))
}

/// A value as a field of a row whose text begins at `base`.
fn field(text: &[u8], value: Range<usize>, base: usize) -> Field {
    let (span, quoting) = match text[value.start] {
        b'"' | b'\'' => (unquoted(text, value), Quoting::Json),
        _ if kind::is_null(&text[value.clone()]) => (value.start..value.start, Quoting::None),
        _ => (value, Quoting::None),
    };
    Field { span: span.start - base..span.end - base, quoting, start: None }
}

impl Walker {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), steps: Vec::new(), at: 0, cursor: Cursor::at_line(1) }
    }

    /// Starts again, on a text that begins a line.
    pub fn restart(&mut self, line: u64) {
        self.steps.clear();
        (self.at, self.cursor) = (0, Cursor::at_line(line));
    }

    pub fn next<'a>(&mut self, text: &'a [u8]) -> Result<Option<Found<'a>>, Fault> {
        loop {
            let found = match self.steps.pop() {
                Some(Step::Each(list)) => self.next_of_list(text, list)?,
                Some(Step::Abreast(lists)) => self.next_abreast(text, lists)?,
                None if syntax::after_space(text, self.at) == text.len() => return Ok(None),
                None => self.next_root(text)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
    }

    fn next_root<'a>(&mut self, text: &'a [u8]) -> Result<Option<Found<'a>>, Fault> {
        let start = syntax::after_space(text, self.at);
        if !b"[{\"".contains(&text[start]) {
            return Err(Fault { at: start, cause: "this is not a list or an object".to_owned() });
        }
        let cursor = self.cursor.advance(text, start);
        if kind::of(text, start) == Kind::Collection {
            // Its end is not looked for, so that the records before a fault are still read.
            let children = Children::of(text, start);
            self.steps.push(Step::Each(List { name: String::new(), children, cursor }));
            return Ok(None);
        }
        self.at = syntax::value_end(text, start)?;
        let found = self.visit(text, start..self.at, "", cursor)?;
        Ok(found.map(|found| Found { is_root: true, ..found }))
    }

    fn next_of_list<'a>(
        &mut self,
        text: &'a [u8],
        mut list: List,
    ) -> Result<Option<Found<'a>>, Fault> {
        let Some(child) = list.children.next(text)? else {
            self.at = self.at.max(list.children.at);
            return Ok(None);
        };
        let (name, cursor) = (list.name.clone(), list.cursor.advance(text, child.value.start));
        self.steps.push(Step::Each(list));
        self.visit(text, child.value, &name, cursor)
    }

    fn next_abreast<'a>(
        &mut self,
        text: &'a [u8],
        mut lists: Vec<List>,
    ) -> Result<Option<Found<'a>>, Fault> {
        let (mut joined, mut fields, mut ended) = (Vec::new(), Vec::new(), None);
        for list in &mut lists {
            let Some(child) = list.children.next(text)? else {
                ended = Some((list.children.at - 1, names::quoted(&list.name)));
                continue;
            };
            let own = field(text, child.value, 0);
            let Cursor { line, skipped, .. } = list.cursor.advance(text, own.span.start);
            let span = joined.len()..joined.len() + own.span.len();
            joined.extend_from_slice(&text[own.span]);
            fields.push(Field { span, start: Some((line, skipped)), ..own });
        }
        if let Some((at, name)) = ended {
            let cause = format!("{name} is shorter than the list that it goes with");
            return if fields.is_empty() { Ok(None) } else { Err(Fault { at, cause }) };
        }
        let Cursor { line, skipped, .. } = lists[0].cursor;
        let row = Row { origin: Origin::Text { line, skipped }, text: joined.into(), fields };
        let names = lists.iter().map(|list| list.name.clone()).collect();
        self.steps.push(Step::Abreast(lists));
        Ok(Some(Found { row, names, parent: String::new(), is_root: false, base: None }))
    }

    /// The row that a value is, if any. Collections in it are put by for later.
    fn visit<'a>(
        &mut self,
        text: &'a [u8],
        value: Range<usize>,
        parent: &str,
        cursor: Cursor,
    ) -> Result<Option<Found<'a>>, Fault> {
        let mut members = Members::default();
        match kind::of(text, value.start) {
            Kind::Field => members.fields.push((parent.to_owned(), value.clone())),
            Kind::Row => members.add_children(text, "", value.start)?,
            Kind::Collection if kind::is_tuple(text, value.start) => {
                members.add_children(text, "", value.start)?
            }
            Kind::Collection => members.collections.push((parent.to_owned(), value.clone())),
        }
        if !members.collections.is_empty() {
            self.sort_collections(text, &mut members, cursor)?;
        }
        // An excerpt shows the start of its line, if that is near.
        let is_near =
            cursor.skipped < 80 && text[value.start - cursor.skipped..value.start].is_ascii();
        let (base, skipped) =
            if is_near { (value.start - cursor.skipped, 0) } else { (value.start, cursor.skipped) };
        let (names, fields) = members
            .fields
            .into_iter()
            .map(|(name, value)| (name, field(text, value, base)))
            .unzip();
        let origin = Origin::Text { line: cursor.line, skipped };
        let row = Row { origin, text: text[base..value.end].into(), fields };
        let found =
            Found { row, names, parent: parent.to_owned(), is_root: false, base: Some(base) };
        Ok(Some(found).filter(|found| !found.names.is_empty()))
    }

    fn holds_grid(&self, text: &[u8], value: Range<usize>) -> bool {
        let fields = vec![field(text, value.clone(), value.start)];
        let row =
            Row { origin: Origin::Text { line: 1, skipped: 0 }, text: text[value].into(), fields };
        evidence::holds_grid(&row, &Column::of_field(0, ""), &self.options)
    }

    fn is_answers(&self, name: &str) -> bool {
        let is_wanted = |wanted: &String| names::is_called(name, wanted);
        names::hint(name) == Some(Hint::Answer) || self.options.answer_column.iter().any(is_wanted)
    }

    /// Makes each collection part of the row, a column of a table, or a source of further rows.
    fn sort_collections(
        &mut self,
        text: &[u8],
        members: &mut Members,
        mut cursor: Cursor,
    ) -> Result<(), Fault> {
        let has_grid = members.fields.iter().any(|(_, value)| self.holds_grid(text, value.clone()));
        let mut apart = Vec::new();
        while let Some((name, value)) = members.collections.pop() {
            let first = kind::first_element(text, value.start);
            let is_chat = first.is_some_and(|first| role(text, first.start).is_some());
            let is_short = || Children::peek(text, value.start).nth(SHORT_LIST).is_none();
            let is_puzzles = names::sure_hint(&name) == Some(Hint::Puzzle);
            if is_chat || has_grid && (self.is_answers(&name) || !is_puzzles && is_short()) {
                members.add_children(text, &name, value.start)?;
            } else {
                apart.push((name, value.start));
            }
        }
        sort_by_key(&mut apart, |&(_, start)| start);
        let (mut columns, mut lists) = (Vec::new(), Vec::new());
        for (name, start) in apart {
            let is_named = self.is_answers(&name) || names::hint(&name).is_some();
            let is_column = kind::first_element(text, start).is_some_and(|first| {
                kind::of(text, first.start) == Kind::Field
                    && (is_named || self.holds_grid(text, first))
            });
            let list = List {
                name,
                children: Children::of(text, start),
                cursor: cursor.advance(text, start),
            };
            if is_column { columns.push(list) } else { lists.push(list) }
        }
        if columns.len() > 1 && columns.iter().any(|list| self.is_answers(&list.name)) {
            self.steps.push(Step::Abreast(std::mem::take(&mut columns)));
        }
        lists.append(&mut columns);
        sort_by_key(&mut lists, |list| list.children.at);
        self.steps.extend(lists.into_iter().rev().map(Step::Each));
        Ok(())
    }
}
