//! Whether a value is one field, the fields of a row, or a list of rows.

use super::walk::Walker;
use super::{Style, chat};
use crate::read::names::{self, Role};
use crate::read::shape::{CLASSIC, FEWEST_CELLS, Look, MOST_CELLS, Shape};
use crate::read::table::{cells, stated};
use crate::read::text::literal::{self, Dialect};
use crate::read::text::{field, list};
use crate::read::value::{Kind, Value};
use crate::setters;

/// An object with more members than this maps ids to records.
const MOST_MEMBERS: usize = 64;
/// A longer list is no tuple, and no call has more arguments.
pub(super) const LONGEST_TUPLE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    /// A string, a number, or a list that is one grid or can hold none.
    Field,
    Row,
    Chat,
    Collection,
}

impl Walker<'_> {
    /// The value with its items, and theirs too if they may be one grid's cells.
    pub(super) fn parsed(&self, value: Value) -> Value {
        let dialect = if self.reader.style == Style::Data { Dialect::Json } else { Dialect::Code };
        let mut value = literal::parsed(value, &self.page.text, dialect);
        if let Kind::List(list) = &mut value.kind
            && list.items.len() <= MOST_CELLS
        {
            for item in list.items.iter_mut().filter(|item| matches!(item.kind, Kind::Unparsed)) {
                *item = literal::parsed(std::mem::take(item), &self.page.text, dialect);
            }
        }
        value
    }

    /// The look of a value that is itself a grid, or text with one in it.
    pub(super) fn look(&self, value: &Value) -> Look {
        field::look_at(value, &self.page.text, &self.reader.expected)
    }

    pub(super) fn is_grid(&self, value: &Value) -> bool {
        self.look(value).shape > Shape::Mask
    }

    pub(super) fn node(&self, name: &str, value: &Value) -> Node {
        let text = &self.page.text[..];
        let as_grid = list::grid(value, text, &self.reader.expected);
        let is_rule = || {
            stated::may_state_a_rule(name)
                && !field::look_within(value, text, &self.reader.expected).is_real
        };
        let is_cited = || {
            names::cites(name) && value.items().iter().all(|it| it.raw(text).starts_with(b"http"))
        };
        if value.is_scalar()
            || is_cited()
            || as_grid.as_ref().is_some_and(|it| it.look.shape != Shape::Other)
        {
            Node::Field
        } else if value.is_object() {
            let is_setters = setters::may_be_puzzle(value.items().iter().map(Value::name))
                && setters::is_puzzle(&value.text(text));
            if is_setters { Node::Field } else { self.node_of_object(value) }
        } else if chat::is_one(value, text) {
            Node::Chat
        } else if !self.has_room_for_grid(value) || is_rule() {
            Node::Field
        } else if self.is_tuple(value, false) {
            Node::Row
        } else if as_grid.is_some() && !value.items().iter().any(|item| self.is_grid(item)) {
            Node::Field
        } else {
            Node::Collection
        }
    }

    /// Whether some item of a list is long enough to be a grid, or to hold one.
    fn has_room_for_grid(&self, list: &Value) -> bool {
        list.items().iter().any(|item| match item.kind {
            Kind::List(_) => {
                item.items().len() >= 4 || item.is_object() || self.has_room_for_grid(item)
            }
            _ => item.raw(&self.page.text).len() >= FEWEST_CELLS,
        })
    }

    fn node_of_object(&self, value: &Value) -> Node {
        let members = &value.items()[..value.items().len().min(MOST_MEMBERS + 1)];
        let is_id = |member: &Value| member.name().parse::<u64>().is_ok();
        let is_alike = |member: &Value| member.is_scalar() == members[0].is_scalar();
        let is_map = members.iter().all(is_id)
            || members.len() > MOST_MEMBERS && members.iter().all(is_alike);
        let are_cells = || cells::are_cells(members.iter().map(|it| it.token(&self.page.text)));
        if is_map && !are_cells() { Node::Collection } else { Node::Row }
    }

    /// The members of an object that are records of one kind, as in `{"easy": {…}, "hard": {…}}`.
    pub(super) fn take_records(&self, members: &mut Vec<Value>) -> Vec<Value> {
        let is_record = |it: &Value| {
            it.is_object()
                && names::role(it.name()) != Some(Role::Answer)
                && it.items()[0].name().parse::<u64>().is_err()
                && !stated::may_state_a_rule(it.name())
        };
        let keys =
            |it: &Value| -> Vec<_> { it.items().iter().map(|member| member.key.clone()).collect() };
        let mut all = members.iter().filter(|it| is_record(it)).map(keys);
        let Some(first) = all.next().filter(|first| all.any(|other| other == *first)) else {
            return Vec::new();
        };
        members.extract_if(.., |it| is_record(it) && keys(it) == first).collect()
    }

    /// Whether an object is a data frame as pandas writes one, with a column for each cell.
    pub(super) fn is_frame(&self, value: &Value) -> bool {
        let is_cell = |cell: &Value| {
            cell.name().parse::<u64>().is_ok() && cell.token(&self.page.text).is_cell()
        };
        let is_column = |column: &Value| {
            column.items().first().is_some_and(is_cell)
                && column.items().len() == value.items()[0].items().len()
        };
        let is_sized = [1, 2].map(|grids| grids * CLASSIC * CLASSIC).contains(&value.items().len());
        value.is_object() && is_sized && value.items().iter().all(is_column)
    }

    /// Whether a list is a row of a table: `[puzzle, answer]`, `[7, "puzzle", 2.5]`, or a call.
    pub(super) fn is_tuple(&self, value: &Value, is_item: bool) -> bool {
        let Some(list) =
            value.as_list().filter(|it| it.items.len() <= LONGEST_TUPLE && !value.is_object())
        else {
            return false;
        };
        let looks: Vec<_> = list.items.iter().map(|item| self.look(item)).collect();
        let others =
            || list.items.iter().zip(&looks).filter(|it| it.1.shape <= Shape::Mask).map(|it| it.0);
        let grids = list.items.len() - others().count();
        let is_number =
            |item: &Value| matches!(item.kind, Kind::Word) && !item.is_nothing(&self.page.text);
        match looks[..] {
            _ if grids > 2 => false,
            [puzzle, answer] if grids == 2 && puzzle.has_blanks && answer.is_finished() => true,
            // `listOf(Level(…), Level(…))` is a list, though it is written as a call.
            _ if list.is_round => grids > 0 || others().any(Value::is_scalar),
            _ if grids == 0 || others().any(|item| !item.is_scalar()) => false,
            _ => {
                is_item && grids < list.items.len()
                    || others().count() > 1 && others().any(is_number)
            }
        }
    }
}
