//! Finds the rows in a tree of any shape, and names their fields by path: `metadata.puzzle`.

use std::ops::Range;
use std::sync::Arc;

use super::chat::{self, Exchange};
use super::kind::{LONGEST_TUPLE, Node};
use super::repeats::Repeating;
use super::rows::Keyed;
use super::{Style, TreeReader, pruned};
use crate::io::input::{InputError, Page, limits};
use crate::read::ledger;
use crate::read::names::{self, Role};
use crate::read::roles::{self, Candidate, Grouping, Holds};
use crate::read::shape::Shape;
use crate::read::table::{SAMPLE_ROWS, stated};
use crate::read::text::list;
use crate::read::value::{Kind, Value};

/// A key is part of the name of every field under it, so only its start is kept.
const LONGEST_KEY: usize = 256;
/// How many items show what a list holds.
const FIRST_ITEMS: usize = 16;

/// What the items of one list have in common.
#[derive(Default)]
pub(crate) struct Siblings {
    pub(super) path: String,
    /// Fields further up the tree that may state a rule for everything under them.
    rules: Vec<Value>,
    are_tuples: bool,
    /// There is only one value, which is in no list.
    pub(super) is_root: bool,
    /// Set if most of them are records.
    pub(super) keyed: Option<Keyed>,
}

impl Siblings {
    pub(crate) fn of_root(name: &str) -> Self {
        Self { path: name.to_owned(), is_root: true, ..Self::default() }
    }
}

pub(super) enum Work {
    Value(Value, Arc<Siblings>),
    Row(TreeRow),
    Repeating(Repeating),
    Describe(String),
    /// `...` stands in the place of some records.
    LeftOut(Range<usize>),
    /// What is at this place cannot be read.
    Fault(InputError, Range<usize>),
}

pub(super) struct TreeRow {
    /// Each has its path as its key.
    pub fields: Vec<Value>,
    pub span: Range<usize>,
    pub siblings: Arc<Siblings>,
    /// The first field is an item of a list by itself.
    pub is_bare: bool,
    /// It holds lists of further rows, so need not be a record itself.
    pub has_lists: bool,
}

impl Work {
    pub(super) fn length(&self) -> usize {
        match self {
            Self::Value(Value { span, .. }, _) | Self::Row(TreeRow { span, .. }) => span.len(),
            Self::Repeating(_) | Self::Describe(_) | Self::LeftOut(_) | Self::Fault(..) => 0,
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
    pub reader: &'a TreeReader,
}

fn text_field(name: &str, text: &str) -> Value {
    Value::new(0..0, Kind::Decoded(text.into())).named(name)
}

/// Among the members of a long object, `solution7` goes with the one before it.
fn paired(items: Vec<Value>) -> Vec<Value> {
    let is_answer = |it: &Value| it.key.is_some() && names::role(it.name()) == Some(Role::Answer);
    if !items.iter().take(FIRST_ITEMS).any(is_answer) {
        return items;
    }
    let pair = |some: &[Value]| match some {
        [only] => only.clone(),
        _ => Value::spanning(some[0].span.clone(), some.to_vec()),
    };
    items.chunk_by(|one, next| !is_answer(one) && is_answer(next)).map(pair).collect()
}

impl Walker<'_> {
    /// The rows that a value is, if any, and then the items of the lists in it.
    pub(super) fn open(&self, value: Value, siblings: &Arc<Siblings>) -> Vec<Work> {
        let value = self.parsed(value);
        if self.is_frame(&value) {
            return self.abreast(value.into_items(), siblings.rules.clone());
        }
        let (rows, collections) = self.rows(value, siblings);
        if let Some(row) = rows.iter().find(|row| row.fields.len() > limits::FIELDS) {
            let cause = format!("a record has over {} fields, the limit", limits::FIELDS);
            return vec![Work::Fault(InputError::new(cause), row.span.clone())];
        }
        let fields =
            rows.iter().take(usize::from(!collections.is_empty())).flat_map(|row| &row.fields);
        let rule = |field: &Value| match stated::may_state_a_rule(field.name()) {
            true => Some(field.clone()),
            false => {
                let is_title = field.is_scalar()
                    && names::has_word(field.name(), "title name description pack");
                let words = is_title
                    .then(|| field.text(&self.page.text))
                    .filter(|it| ledger::names_a_rule(it))?;
                Some(text_field("type", &words))
            }
        };
        let mut rules: Vec<_> = fields.filter_map(rule).collect();
        rules.extend(siblings.rules.iter().filter(|_| rows.is_empty()).cloned());
        rows.into_iter().map(Work::Row).chain(self.lists(collections, rules)).collect()
    }

    /// A value's own rows, and the lists in it.
    fn rows(&self, mut value: Value, siblings: &Arc<Siblings>) -> (Vec<TreeRow>, Vec<Value>) {
        let (mut members, span, key) = (Members::default(), value.span.clone(), value.key.take());
        // The parser's fault follows, and speaks for a record that it cut off.
        let is_cut_off =
            self.reader.style == Style::Data && value.as_list().is_some_and(|it| !it.is_closed);
        let is_tuple = siblings.are_tuples
            && !value.is_scalar()
            && !value.is_object()
            && value.items().len() <= LONGEST_TUPLE;
        let node = match self.node(&siblings.path, &value) {
            Node::Field | Node::Collection if is_tuple && !self.is_grid(&value) => Node::Row,
            node => node,
        };
        let name = if node == Node::Row { String::new() } else { siblings.path.clone() };
        self.add(node, name, value, &mut members);
        let collections = self.part_collections(&mut members);
        let Members { mut fields, exchanges, .. } = members;
        if is_cut_off || fields.is_empty() && exchanges.is_empty() && !collections.is_empty() {
            return (Vec::new(), collections);
        }
        let inherited = siblings.rules.iter().cloned().chain(key.map(|id| text_field("id", &id)));
        let inherited: Vec<_> =
            inherited.filter(|it| fields.iter().all(|own| own.key != it.key)).collect();
        fields.extend(inherited);
        let (is_bare, has_lists) = (node == Node::Field, !collections.is_empty());
        let row = |fields| TreeRow {
            fields,
            span: span.clone(),
            siblings: siblings.clone(),
            is_bare,
            has_lists,
        };
        if exchanges.is_empty() {
            return (vec![row(fields)], collections);
        }
        let asks = |it: &Exchange| it.user.as_ref().is_none_or(|user| self.is_grid(user));
        let exchange =
            |it: Exchange| row(fields.iter().cloned().chain(it.user).chain(it.assistant).collect());
        (exchanges.into_iter().filter(asks).map(exchange).collect(), collections)
    }

    fn add_items(&self, path: &str, value: Value, members: &mut Members) {
        let mut items: Vec<_> = value
            .into_items()
            .into_iter()
            .take(limits::FIELDS + 1)
            .map(|it| self.parsed(it))
            .collect();
        let records = self.take_records(&mut items);
        if let Some(first) = records.first() {
            members.collections.push(Value::spanning(first.span.clone(), records).named(path));
        }
        for (number, item) in (1..).zip(items) {
            let own = item.key.as_deref().map_or_else(
                || format!("{number}"),
                |key| key[..key.floor_char_boundary(LONGEST_KEY)].to_owned(),
            );
            let name = if path.is_empty() { own } else { format!("{path}.{own}") };
            self.add(self.node(&name, &item), name, item, members);
        }
    }

    fn add(&self, node: Node, name: String, value: Value, members: &mut Members) {
        match node {
            Node::Field => members.fields.push(value.named(name)),
            Node::Collection => members.collections.push(value.named(name)),
            Node::Row => self.add_items(&name, value, members),
            Node::Chat => {
                let messages: Vec<_> =
                    value.into_items().into_iter().map(|it| self.parsed(it)).collect();
                let mut all = chat::exchanges(&name, &messages, &self.page.text);
                // The earlier exchanges of a prompt are worked examples.
                let is_prompt = names::role(&name).is_some();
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

    /// Makes part of a row each list of answers to its puzzle, and returns the other lists.
    fn part_collections(&self, members: &mut Members) -> Vec<Value> {
        let is_puzzle = |it: &Value| !stated::may_state_a_rule(it.name()) && self.is_grid(it);
        let has_grid = !members.collections.is_empty() && members.fields.iter().any(is_puzzle);
        let wanted = self.reader.options.answer_column.as_deref();
        let wants_one_item =
            wanted.is_some_and(|it| it.split('.').any(|part| part.parse::<usize>().is_ok()));
        let mut apart = Vec::new();
        while let Some(collection) = members.collections.pop() {
            let name = collection.name().to_owned();
            let is_answers = names::role(&name) == Some(Role::Answer)
                || wanted.is_some_and(|it| names::is_called(&name, it));
            let may_hold_answer = wanted.is_some()
                && collection.items().len() <= LONGEST_TUPLE
                && names::sure_role(&name).is_none();
            if has_grid && is_answers && !wants_one_item && !collection.is_object() {
                members.fields.push(collection);
            } else if has_grid && (is_answers || may_hold_answer) {
                let items = (1..).zip(collection.into_items());
                for (number, item) in items.map(|(number, item)| (number, self.parsed(item))) {
                    let name =
                        format!("{name}.{}", item.key.as_deref().unwrap_or(&format!("{number}")));
                    self.add(self.node(&name, &item), name, item, members);
                }
            } else {
                apart.push(collection);
            }
        }
        apart.sort_by_key(|collection| collection.span.start);
        apart
    }

    /// Lists side by side are the columns of a table, where their names make one the answers to another.
    fn lists(&self, collections: Vec<Value>, rules: Vec<Value>) -> Vec<Work> {
        let candidate = |(index, list): (usize, &Value)| {
            let first = &list.items()[..list.items().len().min(FIRST_ITEMS)];
            let look = first.iter().map(|item| self.look(item)).max().unwrap_or_default();
            let holds = match look.shape {
                Shape::Other | Shape::Words | Shape::Mask if first.iter().all(Value::is_scalar) => {
                    Holds::Words
                }
                Shape::Other | Shape::Words | Shape::Mask => Holds::Numbers,
                _ if look.is_finished() => Holds::Finished,
                _ => Holds::Unfinished,
            };
            let name = list.name().to_owned();
            Candidate {
                label: names::quoted(&name),
                name,
                number: index + 1,
                holds,
                distance: Some(0),
                is_beside: false,
            }
        };
        let candidates: Vec<_> = collections
            .iter()
            .filter(|_| collections.len() > 1)
            .enumerate()
            .map(candidate)
            .collect();
        let records = match roles::choose(&candidates, Grouping::Lists, &self.reader.options) {
            Ok(records) => records,
            Err(error) => return vec![Work::Fault(error, collections[0].span.clone())],
        };
        let mut collections: Vec<_> = collections.into_iter().map(Some).collect();
        let mut work = Vec::new();
        for index in 0..collections.len() {
            let is_left_out = candidates.get(index).is_some_and(|it| it.holds.are_grids());
            match records.iter().find(|it| it.puzzle == index).map(|it| it.answer) {
                Some(Some(answers)) => {
                    let columns =
                        [index, answers].into_iter().flat_map(|it| collections[it].take());
                    work.extend(self.abreast(columns.collect(), rules.clone()));
                }
                None if is_left_out || records.iter().any(|it| it.answer == Some(index)) => {}
                _ => work.extend(
                    collections[index]
                        .take()
                        .into_iter()
                        .flat_map(|it| self.each(it, rules.clone())),
                ),
            }
        }
        work
    }

    fn each(&self, collection: Value, mut rules: Vec<Value>) -> Vec<Work> {
        let path = collection.name().to_owned();
        // Grids are often called `x`, which would name the diagonal rule anywhere else.
        let is_letter = path.rsplit('.').next().is_some_and(|name| name.len() == 1);
        if stated::may_state_a_rule(&path) && !is_letter {
            rules.insert(0, text_field("type", &path));
        }
        let items = paired(collection.into_items());
        let siblings = match self.siblings(&items, path, rules) {
            Ok(siblings) => Arc::new(siblings),
            Err(error) => return vec![Work::Fault(error, items[0].span.clone())],
        };
        let description = siblings.description(self.reader).map(Work::Describe);
        let work = |item: Value| match list::is_ellipsis(&item, &self.page.text) {
            true => siblings.keyed.as_ref().map(|_| Work::LeftOut(item.span)),
            false => Some(Work::Value(item, siblings.clone())),
        };
        description.into_iter().chain(items.into_iter().filter_map(work)).collect()
    }

    /// Settles a table from the first items of a list.
    pub(super) fn siblings(
        &self,
        items: &[Value],
        path: String,
        rules: Vec<Value>,
    ) -> Result<Siblings, InputError> {
        let lists = items.iter().take(FIRST_ITEMS).filter(|item| item.as_list().is_some());
        let are_tuples =
            lists.clone().filter(|it| self.is_tuple(it, true)).count() * 2 >= lists.count().max(1);
        let siblings = Arc::new(Siblings { path, rules, are_tuples, ..Siblings::default() });
        let rows = items
            .iter()
            .take(SAMPLE_ROWS)
            .flat_map(|it| self.rows(self.parsed(pruned(it)), &siblings).0);
        let keyed = Keyed::of_sample(*self, rows.collect())?;
        Ok(Siblings {
            keyed,
            path: siblings.path.clone(),
            rules: siblings.rules.clone(),
            ..*siblings
        })
    }

    /// The rows of a table that is given as a list for each column.
    fn abreast(&self, columns: Vec<Value>, rules: Vec<Value>) -> Vec<Work> {
        let Some(shortest) = columns.iter().min_by_key(|column| column.items().len()) else {
            return Vec::new();
        };
        let count = shortest.items().len();
        let fault = columns.iter().any(|column| column.items().len() > count).then(|| {
            let cause = format!(
                "{} is shorter than the list that it goes with",
                names::quoted(shortest.name())
            );
            Work::Fault(InputError::new(cause), shortest.span.clone())
        });
        let mut columns: Vec<_> =
            columns.into_iter().map(|it| (it.key.clone(), it.into_items().into_iter())).collect();
        let row = |_| {
            let fields = columns
                .iter_mut()
                .filter_map(|(key, items)| Some(Value { key: key.clone(), ..items.next()? }));
            let fields: Vec<_> = fields.collect();
            Value::list(fields[0].span.clone(), fields)
        };
        self.each(Value::list(0..0, (0..count).map(row).collect()), rules)
            .into_iter()
            .chain(fault)
            .collect()
    }
}
