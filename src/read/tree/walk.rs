//! Finds the rows in a tree of any shape, and names their fields by path: `metadata.puzzle`.

use std::ops::Range;
use std::sync::Arc;

use super::Style;
use super::chat::{self, Exchange};
use super::kind::Kind;
use crate::cells::GridReader;
use crate::io::input::{InputError, Page, limits};
use crate::read::table::names::{self, Hint};
use crate::read::table::stated;
use crate::read::text::list;
use crate::read::value::{self, Value};

/// A list that is no longer than this may be part of a row.
const SHORT_LIST: usize = 8;
/// A key is part of the name of every field under it, so only its start is kept.
const LONGEST_KEY: usize = 256;

/// What the items of one collection have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Around {
    pub path: String,
    /// Fields further up the tree that may state a rule for everything under them.
    pub rules: Vec<Value>,
    /// Whatever stands here is meant as a record.
    pub are_records: bool,
    pub are_tuples: bool,
    /// The value is the whole document.
    pub is_root: bool,
}

pub(super) enum Work {
    Value(Value, Arc<Around>),
    Row(Found),
    PassedOver(Range<usize>),
    /// `...` stands in the place of some records.
    LeftOut(Range<usize>),
    Fault(InputError),
}

pub(super) struct Found {
    /// Each has its path as its key.
    pub fields: Vec<Value>,
    pub span: Range<usize>,
    pub around: Arc<Around>,
    /// The first field is an item of a list by itself.
    pub is_bare: bool,
}

impl Work {
    pub(super) fn span(&self) -> Range<usize> {
        match self {
            Self::Value(Value { span, .. }, _)
            | Self::Row(Found { span, .. })
            | Self::PassedOver(span)
            | Self::LeftOut(span) => span.clone(),
            Self::Fault(_) => 0..0,
        }
    }
}

/// The values in an object, however deep.
#[derive(Default)]
struct Members {
    fields: Vec<Value>,
    collections: Vec<Value>,
    /// The exchanges of a chat that has several.
    exchanges: Vec<Exchange>,
}

#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub page: &'a Page<'a>,
    pub grids: &'a GridReader,
    pub style: Style,
}

fn text_field(name: &str, text: &str) -> Value {
    Value::new(0..0, value::Kind::Decoded(text.into())).named(name)
}

impl Walker<'_> {
    /// The row that a value is, if any, and then the items of the collections in it.
    pub(super) fn open(&self, value: Value, around: &Arc<Around>) -> Vec<Work> {
        let (mut members, mut value) = (Members::default(), self.parsed(value));
        let (span, key) = (value.span.clone(), value.key.take());
        // The parser's fault follows, and speaks for a record that it cut off.
        let is_cut_off =
            self.style != Style::Code && value.as_list().is_some_and(|list| !list.is_closed);
        let is_tuple = |it: &Value| {
            around.are_tuples && it.items().len() < 16 || around.is_root && self.is_tuple(it)
        };
        if self.is_frame(&value) {
            let mut work = Vec::new();
            add_abreast(value.into_items(), around.rules.clone(), &mut work);
            return work;
        }
        let kind = self.kind(&around.path, &value);
        match kind {
            Kind::Row => self.add_items("", value, &mut members),
            Kind::Collection if !value.is_object() && is_tuple(&value) => {
                self.add_items("", value, &mut members)
            }
            _ => self.add_as(kind, around.path.clone(), value, &mut members),
        }
        let collections = self.part_collections(&mut members);
        if members.fields.len() > limits::FIELDS {
            return vec![Work::Fault(InputError::new(format!(
                "a record has over {} fields, the limit",
                limits::FIELDS
            )))];
        }
        let is_bare = kind == Kind::Field;
        let own_rules =
            members.fields.iter().filter(|it| !is_bare && stated::may_state_a_rule(it.name()));
        let rules: Vec<Value> =
            own_rules.filter(|_| !collections.is_empty()).chain(&around.rules).cloned().collect();
        let is_row = !is_cut_off
            && (collections.is_empty()
                || !members.fields.is_empty()
                || !members.exchanges.is_empty());
        let is_known = |field: &Value| members.fields.iter().any(|own| own.key == field.key);
        let inherited: Vec<_> = around
            .rules
            .iter()
            .cloned()
            .chain(key.map(|id| text_field("id", &id)))
            .filter(|it| !is_known(it))
            .collect();
        members.fields.extend(inherited);
        // What only holds collections is no record, though it stands among some.
        let own = if collections.is_empty() {
            around.clone()
        } else {
            Arc::new(Around { are_records: false, ..Around::clone(around) })
        };
        let row =
            |fields| Work::Row(Found { fields, span: span.clone(), around: own.clone(), is_bare });
        let mut work = Vec::new();
        for Exchange { user, assistant } in std::mem::take(&mut members.exchanges) {
            work.push(match user.as_ref().filter(|user| !self.is_grid(user)) {
                Some(user) => Work::PassedOver(user.span.clone()),
                None => row(members.fields.iter().cloned().chain(user).chain(assistant).collect()),
            });
        }
        if is_row && work.is_empty() {
            work.push(row(members.fields));
        }
        self.add_collections(collections, rules, &mut work);
        work
    }

    fn add_items(&self, path: &str, value: Value, members: &mut Members) {
        for (number, item) in (1..).zip(value.into_items()).take(limits::FIELDS + 1) {
            let item = self.parsed(item);
            let own = item.key.as_deref().map_or_else(
                || format!("{number}"),
                |key| key[..key.floor_char_boundary(LONGEST_KEY)].to_owned(),
            );
            let name = if path.is_empty() { own } else { format!("{path}.{own}") };
            self.add_as(self.kind(&name, &item), name, item, members);
        }
    }

    fn add_as(&self, kind: Kind, name: String, value: Value, members: &mut Members) {
        match kind {
            Kind::Field => members.fields.push(value.named(name)),
            Kind::Collection => members.collections.push(value.named(name)),
            Kind::Row => self.add_items(&name, value, members),
            Kind::Chat => {
                let messages: Vec<_> =
                    value.into_items().into_iter().map(|it| self.parsed(it)).collect();
                let mut all = chat::exchanges(&name, &messages, &self.page.text);
                // The earlier exchanges of a prompt are worked examples.
                let is_prompt = names::hint(&name).is_some();
                let has_puzzles =
                    || all.iter().flat_map(|it| &it.user).any(|user| self.is_grid(user));
                if all.len() > 1 && !is_prompt && has_puzzles() {
                    members.exchanges.append(&mut all);
                }
                members.fields.extend(
                    all.pop().into_iter().flat_map(|it| it.user.into_iter().chain(it.assistant)),
                );
            }
        }
    }

    fn is_answers(&self, name: &str) -> bool {
        let is_wanted = |wanted: &String| names::is_called(name, wanted);
        names::hint(name) == Some(Hint::Answer)
            || self.grids.options().answer_column.iter().any(is_wanted)
    }

    /// Makes part of a row each collection that goes with its grid, and returns the others.
    fn part_collections(&self, members: &mut Members) -> Vec<Value> {
        let is_puzzle =
            |field: &Value| !stated::may_state_a_rule(field.name()) && self.is_grid(field);
        let has_grid = !members.collections.is_empty() && members.fields.iter().any(is_puzzle);
        let wanted = self.grids.options().answer_column.as_deref().unwrap_or_default();
        let wants_one_item = wanted.split('.').any(|part| part.parse::<usize>().is_ok());
        let mut apart = Vec::new();
        while let Some(collection) = members.collections.pop() {
            let name = collection.name().to_owned();
            let is_short = collection.items().len() <= SHORT_LIST
                && names::sure_hint(&name) != Some(Hint::Puzzle);
            if has_grid && self.is_answers(&name) && !wants_one_item && !collection.is_object() {
                members.fields.push(collection);
            } else if has_grid && (self.is_answers(&name) || is_short && self.style == Style::Json)
            {
                self.add_items(&name, collection, members);
            } else {
                apart.push(collection);
            }
        }
        apart.sort_by_key(|collection| collection.span.start);
        apart
    }

    /// Lists side by side are the columns of a table, if one of them holds answers.
    fn add_collections(
        &self,
        mut collections: Vec<Value>,
        rules: Vec<Value>,
        work: &mut Vec<Work>,
    ) {
        let is_column = |list: &Value| {
            let first = list.items().iter().find(|item| !item.is_nothing(&self.page.text));
            let is_named = self.is_answers(list.name()) || names::hint(list.name()).is_some();
            first.is_some_and(|first| {
                self.kind("", first) == Kind::Field && is_named || self.is_grid(first)
            })
        };
        let mut tables = Vec::new();
        while let Some(at) =
            collections.iter().position(|it| self.is_answers(it.name()) && is_column(it))
        {
            // `easy_solutions` goes with `easy_puzzles`, and not with `hard_puzzles`.
            let (name, stem) = (collections[at].key.clone(), names::stem(collections[at].name()));
            let has_twin = collections
                .iter()
                .any(|it| it.key != name && names::stem(it.name()) == stem && is_column(it));
            let is_beside = |it: &mut Value| {
                is_column(it) && (!has_twin || names::stem(it.name()) == stem || stem.is_empty())
            };
            tables.push(collections.extract_if(.., is_beside).collect::<Vec<_>>());
        }
        tables.extend(collections.into_iter().map(|collection| vec![collection]));
        tables.sort_by_key(|columns| columns[0].span.start);
        for mut columns in tables {
            let is_alone = columns.len() == 1;
            match columns.pop_if(|_| is_alone) {
                Some(collection) => self.add_each(collection, rules.clone(), work),
                None => add_abreast(columns, rules.clone(), work),
            }
        }
    }

    fn add_each(&self, collection: Value, mut rules: Vec<Value>, work: &mut Vec<Work>) {
        let path = collection.name().to_owned();
        // Grids are often called `x`, which would name the diagonal rule anywhere else.
        let is_letter = path.rsplit('.').next().is_some_and(|name| name.len() == 1);
        if stated::may_state_a_rule(&path) && !is_letter {
            rules.insert(0, text_field("type", &path));
        }
        let items = collection.into_items();
        let around = Arc::new(Around { path, rules, ..self.around(&items) });
        work.extend(items.into_iter().map(|item| {
            match list::is_ellipsis(&item, &self.page.text) {
                true => Work::LeftOut(item.span),
                false => Work::Value(item, around.clone()),
            }
        }));
    }

    pub(super) fn around(&self, items: &[Value]) -> Around {
        let lists = items.iter().take(16).filter(|item| item.as_list().is_some());
        let are_tuples =
            lists.clone().filter(|item| self.is_tuple(item)).count() * 2 >= lists.count().max(1);
        Around { are_records: self.are_records(items), are_tuples, ..Around::default() }
    }
}

fn add_abreast(columns: Vec<Value>, rules: Vec<Value>, work: &mut Vec<Work>) {
    let around = Arc::new(Around { rules, are_records: true, ..Around::default() });
    let length = |column: &&Value| column.items().len();
    let shortest =
        columns.iter().min_by_key(length).map(|it| (names::quoted(it.name()), it.items().len()));
    let (name, count) = shortest.unwrap_or_default();
    let is_uneven = columns.iter().any(|column| column.items().len() > count);
    let mut columns: Vec<_> =
        columns.into_iter().map(|it| (it.key.clone(), it.into_items().into_iter())).collect();
    for _ in 0..count {
        let items = columns
            .iter_mut()
            .filter_map(|(key, items)| Some(Value { key: key.clone(), ..items.next()? }));
        let fields: Vec<_> = items.collect();
        let span = if fields.len() > 16 {
            fields[0].span.start..fields[fields.len() - 1].span.end
        } else {
            fields[0].span.clone()
        };
        work.push(Work::Value(Value::list(span, fields), around.clone()));
    }
    let fault = || InputError::new(format!("{name} is shorter than the list that it goes with"));
    work.extend(is_uneven.then(|| Work::Fault(fault())));
}
