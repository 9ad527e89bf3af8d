//! Whether a value is one field, the fields of a row, or a collection of rows.

use super::walk::Walker;
use super::{Style, chat};
use crate::read::table::names::{self, Hint};
use crate::read::table::{Column, Origin, Row, evidence, stated};
use crate::read::text::literal::{self, Dialect};
use crate::read::text::{Find, Hints, list};
use crate::read::value::{self, Value};
use crate::setters;

/// An object with more members than this maps ids to records, and so many items show what a list holds.
const MOST_MEMBERS: usize = 64;
/// The cells of the largest grid.
const MOST_CELLS: usize = 625;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A string, a number, or a list that is one grid or holds none.
    Field,
    Row,
    Chat,
    Collection,
}

impl Walker<'_> {
    /// The value with its items, and theirs too if they may be one grid's cells.
    pub(super) fn parsed(&self, value: Value) -> Value {
        let dialect = if self.style == Style::Json { Dialect::Json } else { Dialect::Code };
        let mut value = literal::parsed(value, &self.page.text, dialect);
        if let value::Kind::List(list) = &mut value.kind
            && list.items.len() <= MOST_CELLS
        {
            for item in
                list.items.iter_mut().filter(|item| matches!(item.kind, value::Kind::Unparsed))
            {
                *item = literal::parsed(std::mem::take(item), &self.page.text, dialect);
            }
        }
        value
    }

    pub(super) fn grid(&self, value: &Value) -> Option<Find> {
        list::grid(value, &self.page.text, &Hints::of(self.grids))
    }

    pub(super) fn kind(&self, name: &str, value: &Value) -> Kind {
        let text = &self.page.text[..];
        if value.is_scalar()
            || self.grid(value).is_some_and(|find| !find.is_faint || !value.is_object())
        {
            Kind::Field
        } else if value.is_object() {
            let is_setters = setters::may_be_puzzle(value.items().iter().map(Value::name))
                && setters::is_puzzle(&value.text(text));
            if is_setters { Kind::Field } else { self.kind_of_object(value) }
        } else if chat::is_one(value, text) {
            Kind::Chat
        } else if value.items().iter().take(MOST_MEMBERS).any(Value::is_object)
            && !stated::may_state_a_rule(name)
            || names::sure_hint(name) == Some(Hint::Puzzle) && name.ends_with('s')
            || self.contains_grid(value)
        {
            Kind::Collection
        } else {
            Kind::Field
        }
    }

    fn kind_of_object(&self, value: &Value) -> Kind {
        let members = &value.items()[..value.items().len().min(MOST_MEMBERS + 1)];
        let is_id = |member: &Value| {
            !member.name().is_empty() && member.name().bytes().all(|it| it.is_ascii_digit())
        };
        let is_record =
            |member: &Value| member.is_object() && names::hint(member.name()) != Some(Hint::Answer);
        let is_column = |member: &Value| member.items().first().is_some_and(is_id);
        let is_alike = |member: &Value| member.is_scalar() == members[0].is_scalar();
        let is_cell = |member: &Value| member.is_scalar() && member.raw(&self.page.text).len() < 5;
        let are_cells = members.iter().filter(|it| is_cell(it)).count() * 4 > members.len() * 3
            && members.len() >= 16;
        let has_rules = || {
            members.iter().any(|it| stated::may_state_a_rule(it.name()) && !self.contains_grid(it))
        };
        let is_collection = members.iter().all(is_id)
            || members.len() > 1
                && members.iter().all(is_record)
                && !members.iter().all(is_column)
                && !has_rules()
            || members.len() > MOST_MEMBERS && members.iter().all(is_alike);
        if is_collection && !are_cells { Kind::Collection } else { Kind::Row }
    }

    /// Whether an object is a data frame as pandas writes one, with a column for each cell.
    pub(super) fn is_frame(&self, value: &Value) -> bool {
        let is_cell = |cell: &Value| {
            cell.is_scalar() && cell.span.len() < 5 && cell.name().parse::<u64>().is_ok()
        };
        let is_column = |column: &Value| {
            column.items().first().is_some_and(is_cell)
                && column.items().len() == value.items()[0].items().len()
        };
        value.is_object()
            && matches!(value.items().len(), 81 | 162)
            && value.items().iter().all(is_column)
    }

    fn row_of(&self, fields: Vec<Value>) -> Row<'_> {
        Row { page: self.page, span: 0..0, origin: Origin::Tree, fields }
    }

    /// Whether a value is itself a grid, or something close to one.
    pub(super) fn is_grid(&self, value: &Value) -> bool {
        let is_small = value.span.len() < 1 << 20 && value.raw(&self.page.text).len() >= 6;
        let row = || self.row_of(vec![value.clone()]);
        // A list that would be a record in plain text is one here too, however damaged.
        is_small
            && (evidence::holds_grid(&row(), &Column::of_field(0, ""), self.grids)
                || self.grid(value).is_some_and(|find| !find.is_faint))
    }

    pub(super) fn contains_grid(&self, value: &Value) -> bool {
        let inner = value
            .items()
            .iter()
            .enumerate()
            .filter(|(at, item)| *at < MOST_MEMBERS || item.is_scalar());
        let is_container =
            value.items().len() > 1000 || value.is_object() && value.span.len() > 1 << 16;
        !is_container && self.is_grid(value)
            || inner.into_iter().any(|(_, item)| self.contains_grid(item))
    }

    /// Whether a list is a row of a table: `[puzzle, answer]`, or `[7, "puzzle", 2.5]`.
    pub(super) fn is_tuple(&self, value: &Value) -> bool {
        let Some(list) = value.as_list().filter(|list| list.items.len() < 16 && !value.is_object())
        else {
            return false;
        };
        let text = &self.page.text[..];
        let (grids, others): (Vec<_>, Vec<_>) =
            list.items.iter().partition(|item| self.is_grid(item));
        let is_remark = |item: &&Value| {
            item.is_scalar()
                && !item.is_nothing(text)
                && !item.span.is_empty()
                && !list::is_ellipsis(item, text)
        };
        let is_number = |item: &&Value| matches!(item.kind, value::Kind::Word) && is_remark(item);
        let is_mixed = others.iter().any(is_number)
            || others.iter().any(is_remark) && (list.is_round || grids.len() < 2);
        match grids[..] {
            _ if others.iter().any(|item| self.contains_grid(item)) => false,
            [_] | [_, _] if is_mixed => true,
            [one, other] if others.is_empty() => evidence::is_pair(
                &self.row_of(vec![one.clone(), other.clone()]),
                [0, 1],
                self.grids,
            ),
            _ => false,
        }
    }

    /// Whether whatever stands among these items is meant as a record.
    pub(super) fn are_records(&self, items: &[Value]) -> bool {
        let sample = &items[..items.len().min(MOST_MEMBERS)];
        if self.style != Style::Code {
            return sample
                .iter()
                .chain(items.iter().filter(|it| it.is_scalar()))
                .any(|it| self.contains_grid(it));
        }
        let is_words = |item: &&Value| self.is_words(item) && !self.is_grid(item);
        sample.iter().filter(|item| self.contains_grid(item)).count()
            > sample.iter().filter(is_words).count()
    }

    /// Whether a value is a name or a remark, rather than nothing or what is left of a grid.
    pub(super) fn is_words(&self, value: &Value) -> bool {
        let raw = value.raw(&self.page.text);
        let letters = raw.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        value.is_scalar() && letters * 2 > raw.len() && !value.is_nothing(&self.page.text)
    }
}
