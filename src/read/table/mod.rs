//! Tables: rows of fields, in which each column has one role.
//!
//! Each format turns its input into [`TableRow`]s. A sample of them settles a [`Table`], which then
//! reads every row. Where a grid is a block of rows, a cell to a field, [`sheet`] reads it.

pub(crate) mod cells;
mod evidence;
mod field;
pub(crate) mod header;
mod infer;
mod row;
pub(crate) mod sheet;
pub(crate) mod stated;

use std::ops::Range;

pub(crate) use infer::Setting;
pub(crate) use row::{RowOrigin, TableRow};
use stated::RowRules;

use super::ledger;
use super::names;
use super::shape::Expected;
use super::value::{Kind, Quoting};
use crate::cells::{GridReader, tokens};
use crate::io::input::{InputError, ReadOptions, Tokens};
use crate::io::pieces::{Frame, Free, Output};
use crate::model::{Answer, Attempt, Encoding, Record, Sample};
use crate::setters;

/// How many rows decide what the columns hold.
pub(crate) const SAMPLE_ROWS: usize = 128;
/// How many rows are looked at: the sample, and titles above it.
pub(crate) const HEAD_ROWS: usize = SAMPLE_ROWS + 32;
/// Columns in which a rule's name means something else.
const NO_RULES: &str = "symmetry technique strategy strategie method hint step difficulty level \
                        author url link source path file";

/// A field that may hold a grid, or a run of fields that hold a cell each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Column {
    /// Empty in a table with no header.
    pub name: String,
    pub fields: Range<usize>,
}

impl Column {
    pub(crate) fn of_field(index: usize, name: &str) -> Self {
        Self { name: name.to_owned(), fields: index..index + 1 }
    }

    pub(crate) fn is_cells(&self) -> bool {
        self.fields.len() > 1
    }

    /// The column as messages name it.
    fn label(&self) -> String {
        match (self.is_cells(), self.name.is_empty()) {
            (true, _) => format!("columns {}-{}", self.fields.start + 1, self.fields.end),
            (false, true) => format!("column {}", self.fields.end),
            (false, false) => names::quoted(&self.name),
        }
    }
}

/// The role of each column. It is settled once, and every row is held to it.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub puzzle: Column,
    pub answer: Option<Column>,
    pub label: Option<Column>,
    pub group: Option<Column>,
    /// Columns that may state a rule, under the names by which that is known.
    pub rules: Vec<Column>,
    /// Columns with no role, in which every row must prove that no grid or rule lies.
    pub others: Vec<Column>,
    /// Columns of grids that a flag leaves out, or that only repeat the puzzles.
    left_out: Vec<Column>,
    /// The flags have said which columns to check, or another table of the same rows looks.
    ignores_other_grids: bool,
    /// Titles and names that name a rule for every row.
    pub rules_named: Vec<String>,
    is_code: bool,
    /// The puzzles are setters' links or the like, which state their own rules.
    has_links: bool,
    /// The number of fields in all its columns.
    width: usize,
    pub grids: GridReader,
    pub expected: Expected,
    /// How the usual grids are written, if that is a byte to a cell.
    pub frame: Option<Frame>,
}

impl Table {
    /// "CSV, puzzles in `quizzes`, answers in `solutions`"
    pub(crate) fn describe(&self, format: &str) -> String {
        let puzzle = self.puzzle.label();
        match &self.answer {
            Some(answer) => format!("{format}, puzzles in {puzzle}, answers in {}", answer.label()),
            None => format!("{format}, grids in {puzzle}"),
        }
    }

    /// Whether each row has an answer or a map beside its puzzle.
    pub(crate) fn has_two_grids(&self) -> bool {
        self.answer.is_some() || self.grids.options().regions_column.is_some()
    }

    /// How the usual grids are written, if a row's other fields have no say in its record.
    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.frame.as_ref().filter(|_| self.group.is_none()).map(|frame| frame.encoding)
    }

    /// Reads a row that stands in a record's place.
    pub(crate) fn read(&self, row: &TableRow, out: &mut Output) -> Result<(), InputError> {
        let mut grids = self.grids.clone();
        let records = self.records(row, &mut grids).unwrap_or_else(|| vec![self.no_puzzle(row)]);
        self.emit(row, records, &mut grids, out)
    }

    /// A record for each of the row's answers, or `None` if it has no cells for a puzzle.
    fn records(&self, row: &TableRow, grids: &mut GridReader) -> Option<Vec<Record>> {
        match RowRules::of(row, &self.rules) {
            Some(stated) if !setters::is_puzzle(&row.string(&self.puzzle)) => {
                let mut records =
                    self.any_records(row, &mut grids.under(stated.options(grids.options())))?;
                records.iter_mut().for_each(|record| stated.apply(record));
                Some(records)
            }
            _ => self
                .ordinary_record(row)
                .map(|record| vec![record])
                .or_else(|| self.any_records(row, grids)),
        }
    }

    /// The record of a row whose grids are runs in the table's frame.
    fn ordinary_record(&self, row: &TableRow) -> Option<Record> {
        let frame = self.frame.as_ref()?;
        let (givens, source) = row.run(&self.puzzle, frame)?;
        let mut entry = frame.blank.clone();
        entry.puzzle.givens = givens;
        if let Some(column) = &self.answer {
            let (values, source) = row.run(column, frame)?;
            let attempt = Attempt { values, strays: Vec::new(), in_progress: false };
            entry.answer = Some(Answer::new(source, Ok(attempt)));
        }
        Some(Record::new(source, Ok(entry)))
    }

    fn any_records(&self, row: &TableRow, grids: &mut GridReader) -> Option<Vec<Record>> {
        let options = grids.options();
        let reply = (options.holds_answers && self.answer.is_none())
            .then(|| row.unread_reply(&self.puzzle));
        let record = if let Some(reply) = reply.flatten() {
            reply
        } else if self.answer.is_some() && options.tokens == Some(Tokens::FromZero) {
            let options =
                ReadOptions { tokens: tokens::beside_answer(options.tokens), ..options.clone() };
            row.puzzle(&self.puzzle, &mut grids.under(options))?
        } else {
            row.puzzle(&self.puzzle, grids)?
        };
        if let Some(records) = self.with_own_answer(row, &record, grids) {
            return Some(records);
        }
        let entry = record.entry.as_ref().ok().filter(|entry| entry.not_read().is_none());
        let Some((entry, column)) =
            entry.zip(self.answer.as_ref().filter(|it| !self.needs_no_answer(row, it)))
        else {
            return Some(vec![record]);
        };
        let replies = row.replies(column, &self.expected);
        let answered = replies.iter().enumerate().map(|(index, reply)| {
            let mut entry = entry.clone();
            entry.answer = Some(row.answer(column, reply, &entry, grids));
            let sample = (replies.len() > 1).then_some(Sample { index, of: replies.len() });
            Record { sample, ..Record::new(record.source.clone(), Ok(entry)) }
        });
        Some(answered.collect())
    }

    /// A field that is no prompt may show a puzzle and then its solution, as a solver's output does.
    fn with_own_answer(
        &self,
        row: &TableRow,
        record: &Record,
        grids: &mut GridReader,
    ) -> Option<Vec<Record>> {
        let is_output = self.answer.is_none()
            && !names::has_word(&self.puzzle.name, "prompt question input user");
        let mut entry = record
            .entry
            .as_ref()
            .ok()
            .filter(|_| is_output && !grids.options().puzzles_only)?
            .clone();
        let finished =
            entry.prompt.take()?.finished.iter().filter(|it| **it != entry.puzzle.givens).count();
        let value = (finished > 0).then(|| row.value(self.puzzle.fields.start))?;
        entry.answer = Some(row.answer(&self.puzzle, value, &entry, grids));
        let more = (finished > 1)
            .then(|| Record::not_read(row.whole(&self.puzzle), "this holds further grids"));
        Some([Record::new(record.source.clone(), Ok(entry))].into_iter().chain(more).collect())
    }

    /// A setter's link has a solution beside it only if one is known. Where a count of solutions
    /// lies between puzzle and answer, a line stops after any count but 1.
    fn needs_no_answer(&self, row: &TableRow, answer: &Column) -> bool {
        let count = self.puzzle.fields.end;
        let stops_at_count = answer.name.is_empty()
            && [answer.fields.start, row.fields.len()] == [count + 1; 2]
            && row.token(count).number().is_some_and(|it| it != 1);
        row.is_blank(answer)
            && self.grids.options().answer_column.is_none()
            && (stops_at_count || setters::is_puzzle(&row.string(&self.puzzle)))
    }

    /// The record for a row of which [`Table::records`] made nothing.
    fn no_puzzle(&self, row: &TableRow) -> Record {
        let (source, text) = (row.whole(&self.puzzle), row.string(&self.puzzle));
        let cause = match row.is_blank(&self.puzzle) {
            true if self.puzzle.name.is_empty() && row.fields.len() < 2 => {
                "the grid is missing here".to_owned()
            }
            true => format!("the puzzle is missing from {}", self.puzzle.label()),
            // A program may keep names among its grids.
            false if self.is_code && text.contains(char::is_alphabetic) => {
                return Record::not_read(
                    source,
                    format!("{} stands where the others have a grid", names::quoted(&text)),
                );
            }
            false => format!("{} is not a grid", names::quoted(&text)),
        };
        Record::new(source, Err(cause.into()))
    }

    /// Hands on a row's records, after any notes, and accounts for its other fields.
    fn emit(
        &self,
        row: &TableRow,
        records: Vec<Record>,
        grids: &mut GridReader,
        out: &mut Output,
    ) -> Result<(), InputError> {
        grids.report(out)?;
        let label =
            self.label.as_ref().map(|it| row.value(it.fields.start)).filter(|it| it.is_scalar());
        let label = label.and_then(|value| match &value.kind {
            Kind::Decoded(text) => out.label(text.as_bytes(), 0..text.len()),
            _ => out.label(&row.page.text, value.span.clone()),
        });
        let group = self.group.as_ref().map(|column| row.string(column).into_owned());
        let may_name_rules = |it: &&Column| {
            !self.has_links
                && row.value(it.fields.start).is_scalar()
                && !names::has_word(&it.name, NO_RULES)
        };
        let remarks = self.others.iter().filter(may_name_rules).map(|column| row.string(column));
        let mut rules_named = self.rules_named.clone();
        rules_named.extend(remarks.filter(|it| ledger::names_a_rule(it)).map(Into::into));
        for record in records {
            ledger::record(
                Record { label: label.clone(), group: group.clone(), ..record },
                &rules_named,
                &self.grids,
                out,
            );
        }
        let holds_grid = |column: &&Column| {
            !self.ignores_other_grids && row.may_hold_grid(column, &self.expected)
        };
        for column in self.others.iter().filter(holds_grid) {
            let cause =
                format!("{} may hold a grid here, unlike in the other rows", column.label());
            let why = names::choose_answer(cause, &[column.label()]).message().clone();
            out.record(Record::not_read(row.whole(column), why));
        }
        Ok(())
    }

    /// Marks the fields that have no say in a row's record. `bare` is what one with no quotes holds.
    pub(crate) fn let_vary(&self, row: &TableRow, bare: impl Fn(usize) -> Free, out: &mut Output) {
        let columns = self.others.iter().chain(&self.left_out).filter(|_| out.is_learning());
        let fields: Vec<_> =
            columns.flat_map(|it| it.fields.clone().map(move |index| (index, it))).collect();
        for (index, column) in fields {
            let value = row.value(index);
            let free = match value.kind {
                Kind::Word if value.span.end > 0 => bare(index),
                Kind::Text(Quoting::Csv | Quoting::Json)
                    if row.page.text[value.span.end] == b'"' =>
                {
                    Free::Until(b'"')
                }
                Kind::Text(_)
                    if matches!(row.origin, RowOrigin::Tree)
                        && Free::Words.length(&row.page.text[value.span.start..])
                            == Some(value.span.len()) =>
                {
                    Free::Words
                }
                _ => continue,
            };
            out.let_vary(value.span.clone(), free, self.left_out.contains(column));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Address;

    #[test]
    fn an_ordinary_row_is_read_as_any_other_would_be() {
        let mut rng = fastrand::Rng::with_seed(2);
        let pair = |puzzle, answer| TableRow::binary(Address::Row(0), [puzzle, answer]);
        for (digits, blanks) in [("1234", ".0"), ("123456789", ".0"), ("123456789ABCDEFG", ".")] {
            let mut run = |symbols: &str| -> String {
                (0..digits.len().pow(2))
                    .map(|_| char::from(*rng.choice(symbols.as_bytes()).unwrap()))
                    .collect()
            };
            let all = [digits, &blanks.repeat(4)].concat();
            let rows: Vec<_> = (0..20).map(|_| pair(run(&all), run(digits))).collect();
            let columns = vec![Column::of_field(0, "puzzle"), Column::of_field(1, "answer")];
            let table =
                Table::infer(columns, &rows[..4], &ReadOptions::default()).unwrap().unwrap();
            let facts = |Record { source, entry, .. }| {
                let entry = entry.unwrap();
                let answer = entry.answer.map(|answer| (answer.source, answer.attempt));
                (source, entry.puzzle.givens, entry.symbols, entry.boxes_assumed, answer)
            };
            for row in &rows {
                let any = table.any_records(row, &mut table.grids.clone()).unwrap().remove(0);
                assert_eq!(facts(table.ordinary_record(row).unwrap()), facts(any));
            }
            assert!(table.ordinary_record(&pair(run("!"), run(digits))).is_none());
        }
    }
}
