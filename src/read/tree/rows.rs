//! Reads a tree's rows, whose keys may differ from one to the next.

use std::collections::HashMap;
use std::ops::Range;

use super::walk::{Siblings, TreeRow, Walker, Work};
use super::{Style, TreeReader};
use crate::cells::Token;
use crate::io::input::InputError;
use crate::io::pieces::{Free, Output};
use crate::model::{Encoding, Record};
use crate::read::names::Role;
use crate::read::shape::Shape;
use crate::read::table::{Column, RowOrigin, Setting, Table, TableRow, cells, stated};
use crate::read::text::list;
use crate::read::value::{Kind, Value};
use crate::read::{ledger, names, reply};

/// The longest line that each of several records in it may have a copy of.
const SHARED_LINE: usize = 4096;

/// A table for each puzzle in a row, and the place of each key among the fields.
pub(super) struct Keyed {
    tables: Vec<Table>,
    places: HashMap<Box<str>, usize>,
}

impl Keyed {
    /// The tables of a list, if at least half of its first rows have grids.
    pub(super) fn of_sample(
        walker: Walker,
        rows: Vec<TreeRow>,
    ) -> Result<Option<Self>, InputError> {
        let rows: Vec<_> = rows
            .into_iter()
            .filter(|it| !walker.is_bare_name(it))
            .map(|it| (it.has_lists, walker.row(it, None)))
            .collect();
        let is_list_of_texts = rows.iter().all(|(_, row)| row.fields.len() == 1);
        let all = rows.iter().filter(|(has_lists, _)| !has_lists).count();
        let sample: Vec<_> =
            rows.into_iter().map(|it| it.1).filter(|row| walker.may_be_record(row)).collect();
        if sample.is_empty() || sample.len() * if is_list_of_texts { 4 } else { 2 } < all {
            return Ok(None);
        }
        // A key that is misspelt in a few rows must not put the whole table in doubt.
        let mut counts = HashMap::<&str, usize>::new();
        let keys = || sample.iter().flat_map(|row| &row.fields).map(Value::name);
        keys().for_each(|key| *counts.entry(key).or_default() += 1);
        let most = counts.values().copied().max().unwrap_or(0);
        let usual = keys().filter(|key| {
            counts.remove(key).is_some_and(|count| {
                count * 2
                    >= if names::sure_role(key) == Some(Role::Answer) { most } else { sample.len() }
            })
        });
        let names: Vec<_> = usual.map(str::to_owned).collect();
        let places: HashMap<_, _> =
            names.iter().map(|name| name.as_str().into()).zip(0..).collect();
        let sample: Vec<_> = sample.into_iter().map(|row| arranged(row, &places)).collect();
        let tables = walker.tables(names, &sample, false)?;
        Ok((!tables.is_empty()).then_some(Self { tables, places }))
    }

    fn has_role(&self, field: &Value) -> bool {
        let is_in = |column: &Column| {
            self.places.get(field.name()).is_some_and(|it| column.fields.contains(it))
        };
        self.tables
            .iter()
            .any(|table| is_in(&table.puzzle) || table.answer.as_ref().is_some_and(is_in))
    }

    /// Whether a row is held to the tables, rather than read by itself.
    fn suits(&self, walker: Walker, row: &TableRow, is_bare: bool, has_lists: bool) -> bool {
        let (mut is_seen, expected) = (vec![false; self.places.len()], &self.tables[0].expected);
        for (index, field) in row.fields.iter().enumerate() {
            let is_new = self
                .places
                .get(field.name())
                .is_none_or(|&it| std::mem::replace(&mut is_seen[it], true));
            let is_of_note = || {
                names::sure_role(field.name()).is_some() && !is_bare
                    || stated::may_state_a_rule(field.name())
                    || reply::is_marked(row.raw(index))
                    || walker.look(field).shape != Shape::Other
                    || !ledger::is_harmless(row.raw(index), expected)
            };
            if is_new && is_of_note() || self.has_role(field) && walker.is_name(field) {
                return false;
            }
        }
        let is_present = |column: &Column| is_seen.get(column.fields.start) == Some(&true);
        // In code, the rows of one list need not be alike.
        let may_differ = walker.reader.style == Style::Code || self.tables.len() > 1 || has_lists;
        let is_whole =
            self.tables.iter().all(|it| is_present(&it.puzzle) && it.answer.iter().all(is_present));
        let is_short =
            |field: &Value| self.has_role(field) && field.is_scalar() && field.span.len() < 9;
        let has_moved = || {
            row.fields.iter().any(is_short)
                && row.fields.iter().any(|it| !self.has_role(it) && walker.is_grid(it))
        };
        let is_among_them = is_seen.contains(&true) && (is_whole || !may_differ)
            || is_bare
            || row.fields.is_empty();
        is_among_them && !(walker.reader.style == Style::Code && has_moved())
    }
}

/// A row with its fields in the order of a table's columns.
fn arranged<'a>(mut row: TableRow<'a>, places: &HashMap<Box<str>, usize>) -> TableRow<'a> {
    for field in std::mem::replace(&mut row.fields, vec![Value::default(); places.len()]) {
        if let Some(&index) = places.get(field.name()) {
            row.fields[index] = field;
        }
    }
    row
}

impl Siblings {
    pub(crate) fn description(&self, reader: &TreeReader) -> Option<String> {
        Some(reader.describe(self.keyed.as_ref()?.tables.first()?, self))
    }

    /// The table that reads each of them, if one does.
    pub(crate) fn table(&self) -> Option<&Table> {
        self.keyed.as_ref().and_then(|it| it.tables.first().filter(|_| it.tables.len() == 1))
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.table()?.encoding()
    }
}

impl TreeReader {
    fn describe(&self, table: &Table, siblings: &Siblings) -> String {
        let is_bare = table.puzzle.name == siblings.path && siblings.path.is_empty();
        if is_bare || self.style == Style::Code {
            self.format.to_owned()
        } else {
            table.describe(self.format)
        }
    }
}

impl<'a> Walker<'a> {
    pub(super) fn read(
        &self,
        work: Work,
        line: Option<&Range<usize>>,
        out: &mut Output,
    ) -> Result<(), InputError> {
        match work {
            Work::Value(value, siblings) => {
                let work = self.open(value, &siblings);
                let line = line.filter(|line| work.len() == 1 || line.len() <= SHARED_LINE);
                return work.into_iter().try_for_each(|work| self.read(work, line, out));
            }
            Work::Row(row) => return self.read_row(row, line, out),
            Work::Repeating(_) => unreachable!("repeats are a task of their own"),
            Work::Describe(description) => out.describe(description),
            Work::LeftOut(span) => {
                out.record(Record::new(self.page.whole(span), Err(list::ELIDED.into())))
            }
            // No flag can settle one list among many in a program, or one file among many in a folder.
            Work::Fault(error, span)
                if self.reader.style == Style::Code || self.reader.options.is_found =>
            {
                out.record(Record::not_read(self.page.whole(span), error.message().clone()));
            }
            Work::Fault(error, _) => return Err(error),
        }
        Ok(())
    }

    fn row(
        &self,
        TreeRow { fields, span, .. }: TreeRow,
        line: Option<&Range<usize>>,
    ) -> TableRow<'a> {
        let (span, origin) =
            line.map_or((span, RowOrigin::Tree), |line| (line.clone(), RowOrigin::Lines));
        TableRow { page: self.page, span, origin, fields }
    }

    /// Whether a value in code only refers to something: a variable, or a call with no grid.
    fn is_name(&self, value: &Value) -> bool {
        let is_word = || {
            let is_null = value.token(&self.page.text) == Token::Null;
            matches!(value.kind, Kind::Word)
                && value.raw(&self.page.text).first().is_some_and(u8::is_ascii_alphabetic)
                && !is_null
        };
        let is_call = || value.as_list().is_some_and(|list| list.is_round) && !self.is_grid(value);
        self.reader.style == Style::Code && (is_word() || is_call())
    }

    fn is_bare_name(&self, row: &TreeRow) -> bool {
        row.is_bare && self.is_name(&row.fields[0])
    }

    /// Whether a row has the column that the flags name, or else anything like a grid.
    fn may_be_record(&self, row: &TableRow) -> bool {
        let (options, mut fields) = (&self.reader.options, row.fields.iter());
        let is_board = |it: &Value| {
            self.reader.style == Style::Data && !it.is_scalar() && names::is_one_grid(it.name())
        };
        let is_wanted =
            |wanted: &String| row.fields.iter().any(|it| names::is_called(it.name(), wanted));
        match &options.puzzle_column {
            Some(wanted) if !options.column_may_be_absent => is_wanted(wanted),
            _ => {
                let is_reply =
                    |it: &Value| options.holds_answers && reply::is_marked(it.raw(&self.page.text));
                fields.any(|it| self.is_grid(it) || is_board(it) || is_reply(it))
                    || cells::is_row_of_cells(row)
            }
        }
    }

    fn tables(
        &self,
        mut names: Vec<String>,
        sample: &[TableRow],
        is_lone: bool,
    ) -> Result<Vec<Table>, InputError> {
        let TreeReader { options, expected, style, .. } = self.reader;
        // A row that lacks the answers' key has no answer.
        let lacking = options
            .answer_column
            .iter()
            .filter(|it| !names.iter().any(|name| names::is_called(name, it)));
        names.extend(lacking.cloned().collect::<Vec<_>>());
        let is_code = *style == Style::Code;
        let setting = Setting { usual: expected.size, is_code, is_lone: is_lone && is_code };
        Table::infer_all(cells::columns(&names, sample, options), sample, setting, options)
    }

    fn read_row(
        &self,
        row: TreeRow,
        line: Option<&Range<usize>>,
        out: &mut Output,
    ) -> Result<(), InputError> {
        if self.is_bare_name(&row) {
            return Ok(());
        }
        let (siblings, is_bare, has_lists) = (row.siblings.clone(), row.is_bare, row.has_lists);
        let mut row = self.row(row, line);
        if let Some(keyed) =
            siblings.keyed.as_ref().filter(|it| it.suits(*self, &row, is_bare, has_lists))
        {
            let row = arranged(row, &keyed.places);
            siblings
                .table()
                .into_iter()
                .for_each(|table| table.let_vary(&row, |_| Free::Word, out));
            return keyed.tables.iter().try_for_each(|table| table.read(&row, out));
        }
        row.fields.retain(|field| !self.is_name(field) || stated::may_state_a_rule(field.name()));
        let names = row.fields.iter().map(|field| field.name().to_owned()).collect();
        let sample = std::slice::from_ref(&row);
        let tables =
            match self.may_be_record(&row).then(|| self.tables(names, sample, siblings.is_root)) {
                None => Vec::new(),
                Some(Ok(tables)) => tables,
                Some(Err(error)) if siblings.is_root => {
                    return self.read(Work::Fault(error, row.span), line, out);
                }
                Some(Err(error)) => {
                    out.record(Record::not_read(row.all(), error.message().clone()));
                    return Ok(());
                }
            };
        for table in &tables {
            let before = out.parts.len();
            out.describe(self.reader.describe(table, &siblings));
            table.read(&row, out)?;
            let name = (tables.len() > 1 && table.puzzle.name.parse::<usize>().is_err())
                .then_some(&table.puzzle.name);
            out.records_since(before)
                .for_each(|record| record.label = name.cloned().or(record.label.take()));
        }
        if tables.is_empty() && self.reader.options.puzzle_column.is_none() {
            let expected = siblings.table().map_or(&self.reader.expected, |table| &table.expected);
            row.account_for_fields(expected, siblings.keyed.is_some() && !has_lists, out);
        }
        Ok(())
    }
}
