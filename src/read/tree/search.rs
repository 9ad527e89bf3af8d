//! Reads a tree's rows, whose keys may differ from one to the next.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::Style;
use super::walk::{Around, Found, Walker, Work};
use crate::cells::GridReader;
use crate::io::input::{InputError, Page, ReadOptions, limits};
use crate::io::pieces::{Free, Output, Part};
use crate::model::{Encoding, Record};
use crate::read::reply;
use crate::read::table::names::{self, Hint};
use crate::read::table::{Column, Origin, Row, SAMPLE_ROWS, Table, cells, evidence, stated};
use crate::read::text::{Form, list};
use crate::read::value::Value;

const NOT_PAIRED: &str = "grids under different keys are separate records, and were not paired";
/// The longest line that each of several records in it may have a copy of.
const SHARED_LINE: usize = 4096;
/// How many rows with no grid are looked through for the first record.
const MOST_IDLE_ROWS: usize = 4096;

/// One input's frozen plan.
pub(crate) struct Search {
    format: &'static str,
    style: Style,
    /// The table of the first records.
    main: Option<Keyed>,
    /// For grids that are in no table.
    grids: GridReader,
    roots: Arc<Around>,
}

/// A table, and the place of each key among its fields.
struct Keyed {
    table: Table,
    places: HashMap<Box<str>, usize>,
    path: String,
}

impl Keyed {
    fn infer(
        sample: &[Row],
        path: &str,
        options: &ReadOptions,
    ) -> Result<Option<Self>, InputError> {
        // A key that is misspelt in a few rows must not put the whole table in doubt.
        let is_usual = |name: &str| {
            sample.iter().filter(|row| row.fields.iter().any(|it| it.name() == name)).count() * 2
                > sample.len()
        };
        Self::of_keys(sample, &|_| true, path, options).or_else(|doubt| {
            Self::of_keys(sample, &is_usual, path, options)?.map(Some).ok_or(doubt)
        })
    }

    fn of_keys(
        sample: &[Row],
        is_wanted: &dyn Fn(&str) -> bool,
        path: &str,
        options: &ReadOptions,
    ) -> Result<Option<Self>, InputError> {
        let (mut places, mut names) = (HashMap::new(), Vec::new());
        for name in sample.iter().flat_map(|row| &row.fields).map(Value::name) {
            if names.len() < limits::FIELDS && !places.contains_key(name) && is_wanted(name) {
                places.insert(name.into(), names.len());
                names.push(name.to_owned());
            }
        }
        let rows: Vec<_> = sample.iter().map(|row| arranged(row.clone(), &places)).collect();
        let table = Table::infer(cells::columns(&names, &rows, options), &rows, options)?;
        Ok(table.map(|table| Self { table, places, path: path.to_owned() }))
    }

    fn is_role(&self, field: &Value) -> bool {
        let is_in = |column: &Column| {
            self.places.get(field.name()).is_some_and(|it| column.fields.contains(it))
        };
        is_in(&self.table.puzzle) || self.table.answer.as_ref().is_some_and(is_in)
    }
}

/// A row with its fields in the order of a table's columns.
fn arranged<'a>(mut row: Row<'a>, places: &HashMap<Box<str>, usize>) -> Row<'a> {
    for field in std::mem::replace(&mut row.fields, vec![Value::default(); places.len()]) {
        if let Some(&index) = places.get(field.name()) {
            row.fields[index] = field;
        }
    }
    row
}

impl Search {
    /// Settles the plan from the first values of an input, or from a copy of all of them.
    pub(crate) fn infer(
        format: &'static str,
        style: Style,
        page: &Page,
        roots: Vec<Value>,
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        let mut search = Self {
            format,
            style,
            main: None,
            grids: GridReader::new(options).unrehearsed(),
            roots: Arc::default(),
        };
        search.roots = Arc::new(match roots.len() {
            1 => Around { is_root: true, ..Around::default() },
            _ => search.walker(page).around(&roots),
        });
        let mut work: Vec<_> = roots.into_iter().rev().map(|root| search.start(root)).collect();
        let (mut sample, mut first, mut idle) = (Vec::new(), None, 0);
        while let Some(next) = work.pop_if(|_| sample.len() < SAMPLE_ROWS && idle < MOST_IDLE_ROWS)
        {
            match next {
                Work::Value(value, around) => {
                    work.extend(search.walker(page).open(value, &around).into_iter().rev())
                }
                Work::Row(Found { fields, span, around, is_bare }) => {
                    let row = Row { page, span, origin: Origin::Tree, fields };
                    if first.is_none()
                        && let Some(key) = search.key_of(&row)
                    {
                        sample.clear();
                        first = Some((key, around, is_bare));
                    }
                    let has_key = |key: &str| row.fields.iter().any(|field| field.name() == key);
                    match &first {
                        Some((key, ..)) if has_key(key) => sample.push(row),
                        None if sample.len() + 1 < SAMPLE_ROWS => sample.push(row),
                        _ => idle += 1,
                    }
                }
                Work::PassedOver(_) | Work::LeftOut(_) | Work::Fault(_) => {}
            }
        }
        let (around, is_bare) =
            first.map_or((Arc::default(), false), |(_, around, is_bare)| (around, is_bare));
        if sample.first().is_some_and(|row| !search.is_map_of_grids(row, &around)) {
            search.main = search.leniently(Keyed::infer(&sample, &around.path, options))?;
        }
        if let Some(main) = search.main.as_ref().filter(|_| is_bare) {
            search.grids = main.table.grids.clone();
            let form =
                search.walker(page).grid(sample[0].value(0)).map_or(Form::Line, |find| find.form);
            search.format = if style == Style::Code { form.description() } else { format };
        }
        Ok(search)
    }

    fn leniently<T>(&self, result: Result<Option<T>, InputError>) -> Result<Option<T>, InputError> {
        let options = self.grids.options();
        let is_asked = options.puzzle_column.is_some() || options.answer_column.is_some();
        match result {
            Err(error)
                if self.style != Style::Json
                    && !is_asked
                    && !error.message().advice().is_empty() =>
            {
                Ok(None)
            }
            result => result,
        }
    }

    pub(super) fn walker<'a>(&'a self, page: &'a Page<'a>) -> Walker<'a> {
        Walker { page, grids: &self.grids, style: self.style }
    }

    pub(super) fn start(&self, root: Value) -> Work {
        let around = match &root.key {
            Some(name) => Arc::new(Around { path: name.to_string(), ..Around::clone(&self.roots) }),
            None => self.roots.clone(),
        };
        Work::Value(Value { key: None, ..root }, around)
    }

    fn describe(&self, keyed: &Keyed) -> String {
        let is_bare = keyed.table.puzzle.name == keyed.path
            && (keyed.path.is_empty() || self.style == Style::Code);
        if is_bare { self.format.to_owned() } else { keyed.table.describe(self.format) }
    }

    pub(crate) fn description(&self) -> String {
        self.main.as_ref().map_or(self.format.to_owned(), |main| self.describe(main))
    }

    pub(crate) fn opening(&self) -> Output {
        let main = self.main.as_ref().filter(|_| self.style == Style::Json);
        main.map(|main| main.table.opening()).unwrap_or_default()
    }

    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.main.as_ref()?.table.encoding()
    }

    /// Whether a value is one row, with no collection in it.
    pub(crate) fn is_one_row(&self, page: &Page, value: Value) -> bool {
        matches!(self.walker(page).open(value, &self.roots)[..], [Work::Row(_)])
    }

    /// Reads one outermost value. `line` is given if that is a line of JSON Lines.
    pub(crate) fn read_root(
        &self,
        page: &Page,
        root: Value,
        line: Option<Range<usize>>,
        out: &mut Output,
    ) -> Result<(), InputError> {
        self.read(page, self.start(root), line.as_ref(), out)
    }

    pub(super) fn read(
        &self,
        page: &Page,
        work: Work,
        line: Option<&Range<usize>>,
        out: &mut Output,
    ) -> Result<(), InputError> {
        match work {
            Work::Value(value, around) => {
                let work = self.walker(page).open(value, &around);
                let line = line.filter(|line| work.len() == 1 || line.len() <= SHARED_LINE);
                work.into_iter().try_for_each(|work| self.read(page, work, line, out))
            }
            Work::Row(Found { fields, span, around, is_bare }) => {
                let (span, origin) =
                    line.map_or((span, Origin::Tree), |line| (line.clone(), Origin::Lines));
                let row = Row { page, span, origin, fields };
                if is_bare {
                    self.read_bare(&row, &around, out)
                } else {
                    self.read_row(row, &around, out)
                }
            }
            Work::PassedOver(span) => {
                out.pass_over(page.whole(span));
                Ok(())
            }
            Work::LeftOut(span) => {
                out.record(Record::new(page.whole(span), Err(list::ELIDED.into())));
                Ok(())
            }
            Work::Fault(error) => Err(error),
        }
    }

    fn holds_grid(&self, row: &Row, index: usize) -> bool {
        let name = row.value(index).name();
        let is_rule = || stated::may_state_a_rule(name) && names::hint(name).is_none();
        evidence::holds_grid(row, &Column::of_field(index, ""), &self.grids) && !is_rule()
    }

    fn grid_fields(&self, row: &Row) -> Vec<usize> {
        (0..row.fields.len()).filter(|&index| self.holds_grid(row, index)).collect()
    }

    /// The key that marks a row as a record: the one that the options name, or a grid's.
    fn key_of(&self, row: &Row) -> Option<String> {
        let name = |index: usize| row.value(index).name().to_owned();
        if let Some(wanted) = &self.grids.options().puzzle_column {
            return (0..row.fields.len()).map(name).find(|name| names::is_called(name, wanted));
        }
        let of_cells = || cells::is_row_of_cells(row).then(|| name(row.fields.len() / 2));
        self.grid_fields(row)
            .into_iter()
            .map(name)
            .min_by_key(|it| names::hint(it) != Some(Hint::Puzzle))
            .or_else(of_cells)
    }

    /// Whether an object gives each of several grids a name, as `{"easy": …, "hard": …}` does.
    fn is_map_of_grids(&self, row: &Row, around: &Around) -> bool {
        let (grids, options) = (self.grid_fields(row), self.grids.options());
        let names = || grids.iter().map(|&index| row.value(index).name());
        let is_numbered = |name: &str| {
            name.contains(|it: char| it.is_ascii_digit()) && name.contains(char::is_alphabetic)
        };
        let hints_alike = |hint| names().all(|name| names::hint(name) == hint);
        let has_answer = |field: &Value| {
            names::sure_hint(field.name()) == Some(Hint::Answer)
                || reply::is_marked(field.raw(&row.page.text))
        };
        grids.len() > 1
            && (around.is_root || grids.len() > 2 || names().all(is_numbered))
            && (hints_alike(None) || hints_alike(Some(Hint::Puzzle)))
            && options.puzzle_column.is_none()
            && options.answer_column.is_none()
            && !row.fields.iter().any(has_answer)
            && !(grids.len() == 2 && evidence::is_pair(row, [grids[0], grids[1]], &self.grids))
    }

    /// Reads one field of a row as a record, under the rules that the other fields state.
    fn read_field(&self, row: &Row, index: usize, out: &mut Output) -> Result<(), InputError> {
        let columns: Vec<_> =
            row.fields.iter().enumerate().map(|(at, it)| Column::of_field(at, it.name())).collect();
        Table::of_puzzles(columns[index].clone(), &columns, self.grids.clone()).read(row, out)
    }

    fn read_bare(&self, row: &Row, around: &Around, out: &mut Output) -> Result<(), InputError> {
        let (walker, options, name) = (self.walker(row.page), self.grids.options(), &around.path);
        let is_wanted =
            options.puzzle_column.as_ref().is_none_or(|wanted| names::is_called(name, wanted));
        let is_meant =
            around.are_records && (self.style != Style::Code || !walker.is_words(row.value(0)));
        match self
            .main
            .as_ref()
            .filter(|main| main.path == *name && main.table.puzzle.name != *name)
        {
            // It stands where the others have a row.
            Some(main) if is_meant && !walker.is_grid(row.value(0)) => {
                main.table.read(&arranged(row.clone(), &HashMap::new()), out)
            }
            _ if is_wanted && (is_meant || walker.is_grid(row.value(0))) => {
                self.read_field(row, 0, out)
            }
            _ => {
                out.parts.extend(around.are_records.then(|| Part::PassedOver(row.all())));
                Ok(())
            }
        }
    }

    fn read_row(&self, row: Row, around: &Around, out: &mut Output) -> Result<(), InputError> {
        if let Some(main) = self
            .main
            .as_ref()
            .filter(|main| self.suits(main, &row) || self.lacks_puzzle(main, &row, around))
        {
            return self.read_by(main, row, out);
        }
        let options = self.grids.options();
        let lacks = |wanted: &String| {
            !row.fields.iter().any(|field| names::is_called(field.name(), wanted))
        };
        let has_no_puzzle = options.puzzle_column.iter().any(lacks)
            || options.answer_column.iter().any(lacks) && self.key_of(&row).is_none();
        let is_alone = !has_no_puzzle && !self.is_map_of_grids(&row, around);
        let keyed = is_alone.then(|| {
            self.leniently(Keyed::infer(std::slice::from_ref(&row), &around.path, options))
        });
        if let Some(keyed) = keyed.transpose()?.flatten() {
            out.describe(self.describe(&keyed));
            out.parts.extend(
                keyed.table.opening().parts.into_iter().filter(|_| self.style == Style::Json),
            );
            return self.read_by(&keyed, row, out);
        }
        let grids = if has_no_puzzle { Vec::new() } else { self.grid_fields(&row) };
        match grids.first() {
            Some(&first) => {
                let is_meant = |index: usize| {
                    grids.contains(&index) || evidence::resembles(&row, index, first)
                };
                self.read_each(
                    &row,
                    (0..row.fields.len()).filter(|&it| is_meant(it)).collect(),
                    out,
                )?;
            }
            None if around.are_records && row.fields.is_empty() => {
                out.record(row.malformed("the grid is missing here"))
            }
            None if around.are_records => out.pass_over(row.all()),
            None => {}
        }
        Ok(())
    }

    /// Whether a row has the puzzle's key, and nothing of note under a key that is new.
    fn suits(&self, main: &Keyed, row: &Row) -> bool {
        let options = self.grids.options();
        let is_settled = options.puzzle_column.is_some() && options.answer_column.is_some();
        let is_of_note = |(index, field): (usize, &Value)| {
            let may_be_role = || {
                names::sure_hint(field.name()).is_some()
                    || reply::is_marked(row.raw(index))
                    || self.holds_grid(row, index)
            };
            !main.places.contains_key(field.name())
                && (stated::may_state_a_rule(field.name()) || !is_settled && may_be_role())
        };
        row.fields.iter().any(|field| field.name() == main.table.puzzle.name)
            && !row.fields.iter().enumerate().any(is_of_note)
    }

    /// Whether a row stands among the table's and shares a key with them, but has no puzzle.
    fn lacks_puzzle(&self, main: &Keyed, row: &Row, around: &Around) -> bool {
        let is_sibling = around.path == main.path
            && around.are_records
            && row.fields.iter().any(|it| main.places.contains_key(it.name()));
        let has_puzzle = || match self.grids.options().puzzle_column {
            Some(_) => self.key_of(row).is_some(),
            None => {
                row.fields.iter().any(|it| it.name() == main.table.puzzle.name)
                    || self
                        .grid_fields(row)
                        .into_iter()
                        .any(|index| !main.is_role(row.value(index)))
            }
        };
        is_sibling && !has_puzzle()
    }

    fn read_by(&self, keyed: &Keyed, row: Row, out: &mut Output) -> Result<(), InputError> {
        let is_further = |&index: &usize| {
            self.style != Style::Json
                && !keyed.is_role(row.value(index))
                && self.holds_grid(&row, index)
        };
        let further: Vec<_> = (0..row.fields.len()).filter(is_further).collect();
        let whole = (!further.is_empty()).then(|| row.clone());
        let row = arranged(row, &keyed.places);
        keyed.table.read(&row, out)?;
        keyed.table.let_vary(&row, Free::Word, out);
        whole.map_or(Ok(()), |row| self.read_each(&row, further, out))
    }

    fn read_each(&self, row: &Row, fields: Vec<usize>, out: &mut Output) -> Result<(), InputError> {
        out.note(NOT_PAIRED);
        for index in fields {
            let before = out.parts.len();
            self.read_field(row, index, out)?;
            out.records_since(before)
                .for_each(|record| record.label = Some(row.value(index).name().to_owned()));
        }
        Ok(())
    }
}
