//! The fields of one entry in a list of clues.

use serde_json::Value;

use super::{Object, integer, is_off, text};
use crate::model::Cell;
use crate::setters::unread::{UnreadList, quoted};

/// Fields that only say how a clue looks.
const STYLE_FIELDS: [&str; 7] = ["outlineC", "fontC", "baseC", "width", "height", "size", "angle"];

#[derive(Clone, Copy)]
pub(super) struct ClueFields<'a> {
    pub key: &'a str,
    pub fields: &'a Object,
}

/// A row and a column as named, from 1. Row 0 and the one after the last are the margin.
pub(super) type NamedCell = (usize, usize);

#[derive(Clone, Copy)]
pub(super) enum ClueNumber {
    Stated(i64),
    /// No value, or a question mark.
    Absent,
    /// Text, which has been listed as unread.
    Unread,
}

pub(super) fn list<'a>(object: &'a Object, key: &'a str) -> Result<Vec<ClueFields<'a>>, String> {
    let Some(value) = object.get(key).filter(|value| !is_off(value)) else { return Ok(Vec::new()) };
    let clue = |entry: &'a Value| entry.as_object().map(|fields| ClueFields { key, fields });
    let clues = value.as_array().and_then(|entries| entries.iter().map(clue).collect());
    clues.ok_or_else(|| format!("`{key}` is not a list of objects"))
}

impl<'a> ClueFields<'a> {
    pub(super) fn field(self, name: &str) -> Option<&'a Value> {
        self.fields.get(name).filter(|value| !is_off(value))
    }

    pub(super) fn fault(self, fault: &str) -> String {
        format!("an entry of `{}` {fault}", self.key)
    }

    pub(super) fn report_fields_other_than(self, read: &[&str], unread: &mut UnreadList) {
        let is_known = |name: &str| read.contains(&name) || STYLE_FIELDS.contains(&name);
        for (name, value) in self.fields {
            // Here `false` may well say something, as in `"unique": false`.
            if !is_known(name) && (!is_off(value) || value.is_boolean()) {
                unread.clue(format!("key {} in `{}`", quoted(name), self.key));
            }
        }
    }

    pub(super) fn number(self, unread: &mut UnreadList) -> ClueNumber {
        match self.field("value").filter(|value| text(value) != "?") {
            None => ClueNumber::Absent,
            Some(value) => integer(value).map(ClueNumber::Stated).unwrap_or_else(|| {
                unread.clue(format!("value {} in `{}`", quoted(&text(value)), self.key));
                ClueNumber::Unread
            }),
        }
    }

    /// The entry's `cell`.
    pub(super) fn spot(self) -> Result<NamedCell, String> {
        self.spot_named(self.field("cell").ok_or_else(|| self.fault("has no `cell`"))?)
    }

    pub(super) fn spots(self, name: &str) -> Result<Vec<NamedCell>, String> {
        self.spots_in(self.items(name)?)
    }

    pub(super) fn cells(self, name: &str) -> Result<Vec<Cell>, String> {
        self.spots(name)?.into_iter().map(|spot| self.cell_at(spot)).collect()
    }

    /// The paths of `lines` that have a cell.
    pub(super) fn paths(self) -> Result<Vec<Vec<Cell>>, String> {
        let path = |path: &Value| {
            let names =
                path.as_array().ok_or_else(|| self.fault("has a line that is not a list"))?;
            self.spots_in(names)?.into_iter().map(|spot| self.cell_at(spot)).collect()
        };
        self.items("lines")?.iter().filter(|path| !is_off(path)).map(path).collect()
    }

    pub(super) fn cell_at(self, (row, column): NamedCell) -> Result<Cell, String> {
        let cell = row.checked_sub(1).zip(column.checked_sub(1));
        let fault = || self.fault(&format!("has r{row}c{column}, which is outside the grid"));
        cell.map(|(row, column)| Cell::new(row, column)).ok_or_else(fault)
    }

    /// A list that the entry must have, though it may be empty.
    pub(super) fn items(self, name: &str) -> Result<&'a [Value], String> {
        let items = self.fields.get(name).and_then(Value::as_array).map(Vec::as_slice);
        items.ok_or_else(|| self.fault(&format!("has no list of `{name}`")))
    }

    fn spots_in(self, names: &[Value]) -> Result<Vec<NamedCell>, String> {
        names.iter().map(|name| self.spot_named(name)).collect()
    }

    fn spot_named(self, name: &Value) -> Result<NamedCell, String> {
        let fault = || format!("has {}, which is not a cell such as R1C1", quoted(&text(name)));
        spot(name).ok_or_else(|| self.fault(&fault()))
    }
}

pub(super) fn spot(name: &Value) -> Option<NamedCell> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse::<u16>().ok()?.into(), column.parse::<u16>().ok()?.into()))
}
