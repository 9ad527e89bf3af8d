//! Tables: rows of fields, in which the grids' columns are found by content.
//!
//! Each format turns its input into [`Row`]s. A sample of them settles a [`Table`], which then
//! reads every row. Where a grid is a block of rows, a cell to a field, [`sheet`] reads it.

pub(crate) mod cells;
pub(crate) mod evidence;
mod field;
pub(crate) mod header;
pub(crate) mod names;
mod roles;
mod row;
pub(crate) mod sheet;
pub(crate) mod stated;

use std::ops::Range;

use evidence::Evidence;
use roles::Roles;
pub(crate) use row::{Origin, Row};
use stated::Stated;

use super::value::{Kind, Quoting, is_spelled};
use crate::cells::{GridReader, regions, tokens};
use crate::io::input::{InputError, ReadOptions, Tokens};
use crate::io::pieces::{Frame, Free, Output};
use crate::model::{Answer, Attempt, Encoding, Record, Sample};
use crate::setters;

/// How many rows decide what the columns hold.
pub(crate) const SAMPLE_ROWS: usize = 128;
/// How many rows are looked at: the sample, and titles above it.
pub(crate) const HEAD_ROWS: usize = SAMPLE_ROWS + 32;
/// The columns that name a record, from the most to the least telling.
const LABELS: [&str; 6] = ["id", "puzzleid", "name", "title", "levelid", "uuid"];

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

    fn unchecked(&self) -> String {
        format!("the grids in {} are not checked", self.label())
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
    /// Columns that may state a rule.
    pub rules: Vec<Column>,
    /// Columns that the sample left empty, so that nothing is known of them.
    pub unseen: Vec<Column>,
    /// Columns that hold no grid in the sample.
    others: Vec<Column>,
    /// Further columns of grids, which the user is told of.
    unchecked: Vec<Column>,
    pub grids: GridReader,
    /// How the usual grids are written, if that is a byte to a cell.
    pub frame: Option<Frame>,
}

impl Table {
    /// A table whose puzzles are known to be in one column, and which has no answers.
    pub(crate) fn of_puzzles(puzzle: Column, columns: &[Column], grids: GridReader) -> Self {
        let beside = || columns.iter().filter(|column| **column != puzzle && !column.is_cells());
        let called = |name: &&str| beside().find(|column| is_spelled(&column.name, name));
        let wanted = grids.options().group_column.as_deref();
        Self {
            answer: None,
            label: LABELS.iter().find_map(called).cloned(),
            group: wanted
                .and_then(|wanted| beside().find(|it| names::is_called(&it.name, wanted)))
                .cloned(),
            rules: beside()
                .filter(|column| stated::may_state_a_rule(&column.name))
                .cloned()
                .collect(),
            unseen: Vec::new(),
            others: Vec::new(),
            unchecked: Vec::new(),
            frame: grids.frame(),
            puzzle,
            grids,
        }
    }

    /// `None` if no column of the sample holds grids.
    pub(crate) fn infer(
        columns: Vec<Column>,
        sample: &[Row],
        options: &ReadOptions,
    ) -> Result<Option<Self>, InputError> {
        let gather = |column: &Column| Evidence::gather(column.clone(), sample, options);
        let evidence: Vec<_> = columns.iter().map(gather).collect();
        let Some(Roles { puzzle, answer, unchecked }) = roles::choose(&evidence, options)? else {
            return Ok(None);
        };
        let roles = [Some(puzzle), answer].into_iter().flatten();
        if let Some(accident) = roles.clone().find_map(Evidence::accident) {
            return Err(accident);
        }
        let mut table = Self::of_puzzles(puzzle.column.clone(), &columns, puzzle.grids.clone());
        table.frame.take_if(|_| options.tokens == Some(Tokens::FromZero));
        table.answer = answer.map(|answer| answer.column.clone());
        table.rules.retain(|column| Some(column) != table.answer.as_ref());
        table.unchecked = unchecked.iter().map(|found| found.column.clone()).collect();
        let is_settled = options.puzzles_only || options.answer_column.is_some();
        for found in &evidence {
            let has_role = roles.clone().any(|it| it.column == found.column)
                || table.rules.contains(&found.column);
            if !has_role && found.filled == 0 && !is_settled {
                table.unseen.push(found.column.clone());
            } else if !has_role && !found.holds_grids() {
                table.others.push(found.column.clone());
            }
        }
        Ok(Some(table))
    }

    /// "CSV, puzzles in `quizzes`, answers in `solutions`"
    pub(crate) fn describe(&self, format: &str) -> String {
        let puzzle = self.puzzle.label();
        match &self.answer {
            Some(answer) => format!("{format}, puzzles in {puzzle}, answers in {}", answer.label()),
            None => format!("{format}, grids in {puzzle}"),
        }
    }

    /// What the user should be told before the first row.
    pub(crate) fn opening(&self) -> Output {
        let mut out = Output::default();
        self.unchecked.iter().for_each(|column| out.note(column.unchecked()));
        out
    }

    /// How the usual grids are written, if a row's other fields have no say in its record.
    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.frame.as_ref().filter(|_| self.group.is_none()).map(|frame| frame.encoding)
    }

    /// Reads a row that is certainly meant as a record.
    pub(crate) fn read(&self, row: &Row, out: &mut Output) -> Result<(), InputError> {
        let mut grids = self.grids.clone();
        let records =
            self.records(row, &mut grids).unwrap_or_else(|| vec![self.no_puzzle(row, &mut grids)]);
        self.emit(row, records, &mut grids, out)
    }

    /// A record for each of the row's answers, or `None` if it has nothing meant as a puzzle.
    fn records(&self, row: &Row, grids: &mut GridReader) -> Option<Vec<Record>> {
        match Stated::of(row, &self.rules) {
            Some(stated) if !setters::is_puzzle(&row.string(&self.puzzle)) => {
                let mut records =
                    self.any_records(row, &mut grids.under(stated.options(grids.options())))?;
                records
                    .iter_mut()
                    .flat_map(|record| &mut record.entry)
                    .for_each(|entry| stated.apply(entry));
                Some(records)
            }
            _ => self
                .ordinary_record(row)
                .map(|record| vec![record])
                .or_else(|| self.any_records(row, grids)),
        }
    }

    /// The record of a row whose grids are runs in the table's frame.
    fn ordinary_record(&self, row: &Row) -> Option<Record> {
        let frame = self.frame.as_ref()?;
        let (givens, source) = row.run(&self.puzzle, frame)?;
        let mut entry = frame.blank.clone();
        entry.puzzle.givens = givens;
        if let Some(column) = &self.answer {
            let (values, source) =
                row.run(column, frame).filter(|(values, _)| regions::of(values).is_none())?;
            let attempt = Attempt { values, strays: Vec::new(), in_progress: false };
            entry.answer = Some(Answer::new(source, Ok(attempt)));
        }
        Some(Record::new(source, Ok(entry)))
    }

    fn any_records(&self, row: &Row, grids: &mut GridReader) -> Option<Vec<Record>> {
        let options = grids.options();
        let record = if let Some(reply) = row
            .unread_reply(&self.puzzle)
            .filter(|_| options.holds_answers && self.answer.is_none())
        {
            reply
        } else if self.answer.is_some() && options.tokens == Some(Tokens::FromZero) {
            row.puzzle(
                &self.puzzle,
                &mut grids.under(ReadOptions {
                    tokens: tokens::beside_answer(options.tokens),
                    ..options.clone()
                }),
            )?
        } else {
            row.puzzle(&self.puzzle, grids)?
        };
        // A list of setters' puzzles gives a solution only where one is known.
        let is_optional = |column: &&Column| {
            row.is_blank(column)
                && grids.options().answer_column.is_none()
                && setters::is_puzzle(&row.string(&self.puzzle))
        };
        let (Ok(entry), Some(column)) =
            (&record.entry, self.answer.as_ref().filter(|it| !is_optional(it)))
        else {
            return Some(vec![record]);
        };
        let replies = row.replies(column, grids);
        let answered = replies.iter().enumerate().map(|(index, reply)| {
            let mut entry = entry.clone();
            entry.answer = Some(row.answer(column, reply, &entry, grids));
            let sample = (replies.len() > 1).then_some(Sample { index, of: replies.len() });
            Record {
                sample,
                ..Record::new(
                    record.source.clone(),
                    regions::in_place_of_answer(entry).map_err(Into::into),
                )
            }
        });
        Some(answered.collect())
    }

    /// The record for a row of which [`Table::records`] made nothing.
    fn no_puzzle(&self, row: &Row, grids: &mut GridReader) -> Record {
        let (source, text) = (row.whole(&self.puzzle), row.string(&self.puzzle));
        let cause =
            if row.is_blank(&self.puzzle) && self.puzzle.name.is_empty() && row.fields.len() < 2 {
                "the grid is missing here".to_owned()
            } else if row.is_blank(&self.puzzle) {
                format!("the puzzle is missing from {}", self.puzzle.label())
            } else if let Some(find) = row.list(row.value(self.puzzle.fields.start), grids) {
                return find.record(grids, &|places| row.source(&self.puzzle, places));
            } else {
                format!("{} is not a grid", names::quoted(&text))
            };
        Record::new(source, Err(cause.into()))
    }

    /// Hands on a row's records, after any notes.
    fn emit(
        &self,
        row: &Row,
        records: Vec<Record>,
        grids: &mut GridReader,
        out: &mut Output,
    ) -> Result<(), InputError> {
        let holds_grid = |column: &&Column| evidence::holds_grid(row, column, grids);
        if let Some(late) = self.unseen.iter().find(holds_grid) {
            let (column, place) = (late.label(), row.place());
            let cause = format!("{column} is empty at first, but holds a grid at {place}");
            return Err(names::choose_answer(cause, &[column]));
        }
        let length = row.raw(self.puzzle.fields.start).len();
        let is_as_long =
            |column: &&Column| length >= 16 && row.raw(column.fields.start).len() >= length;
        self.others
            .iter()
            .filter(is_as_long)
            .filter(holds_grid)
            .for_each(|it| out.note(it.unchecked()));
        grids.report(out)?;
        let label =
            self.label.as_ref().map(|it| row.value(it.fields.start)).filter(|it| it.is_scalar());
        let label = label.and_then(|value| match &value.kind {
            Kind::Decoded(text) => out.label(text.as_bytes(), 0..text.len()),
            _ => out.label(&row.page.text, value.span.clone()),
        });
        let group = self.group.as_ref().map(|column| row.string(column).into_owned());
        for record in records {
            out.record(Record { label: label.clone(), group: group.clone(), ..record });
        }
        Ok(())
    }

    /// Marks the fields that have no say in a row's record. `bare` is what one with no quotes holds.
    pub(crate) fn let_vary(&self, row: &Row, bare: Free, out: &mut Output) {
        let columns = self.others.iter().chain(&self.unchecked).filter(|_| out.is_learning());
        let values: Vec<_> =
            columns.flat_map(|column| row.fields.get(column.fields.clone())).flatten().collect();
        for value in values {
            match value.kind {
                Kind::Word if value.span.end > 0 => out.let_vary(value.span.clone(), bare),
                Kind::Text(Quoting::Csv | Quoting::Json)
                    if row.page.text[value.span.end] == b'"' =>
                {
                    out.let_vary(value.span.clone(), Free::Until(b'"'));
                }
                _ => {}
            }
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
        let pair = |puzzle, answer| Row::binary(Address::Row(0), [puzzle, answer]);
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
