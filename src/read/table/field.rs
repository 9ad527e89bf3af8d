//! The puzzle or the answers in one column of a row.

use super::{Column, TableRow};
use crate::cells::GridReader;
use crate::io::input::limits;
use crate::io::pieces::{Frame, Output};
use crate::model::{Answer, Cause, Entry, Excerpt, OUT_OF_RANGE, Places, Record, Source};
use crate::read::ledger::{self, Owner};
use crate::read::shape::{self, Expected, Look};
use crate::read::text::{Content, Find, Form, Spot, Written, field, list};
use crate::read::value::{Kind, Quoting, Unescaped, Value};
use crate::read::{names, reply};
use crate::setters;

impl TableRow<'_> {
    /// The look of a column's field, or of the first reply in it.
    pub(crate) fn look(&self, column: &Column, expected: &Expected) -> Look {
        if column.is_cells() {
            return shape::look(&self.cells(column).cells, expected);
        }
        let reply = self.replies(column, expected).first().map(last_message);
        match reply.filter(|reply| reply.raw(&self.page.text).len() <= limits::ROW) {
            Some(reply) if reply.is_scalar() && reply.raw(&self.page.text).ends_with(b".0") => {
                field::look(&self.unescaped(reply).text, expected)
            }
            reply => {
                reply.map_or(Look::default(), |it| field::look_at(it, &self.page.text, expected))
            }
        }
    }

    /// Whether a field that has no role must be reported.
    pub(crate) fn may_hold_grid(&self, column: &Column, expected: &Expected) -> bool {
        let (text, is_text) = (
            self.raw(column.fields.start),
            !column.is_cells() && self.value(column.fields.start).is_scalar(),
        );
        !(is_text && ledger::is_no_grid(text, expected))
            && ledger::may_hold_grid(self.look(column, expected), text, expected)
    }

    /// Accounts for a row that holds no record. `is_among_records` if its neighbours do.
    pub(crate) fn account_for_fields(
        &self,
        expected: &Expected,
        is_among_records: bool,
        out: &mut Output,
    ) {
        let mut columns =
            self.fields.iter().enumerate().map(|(at, it)| Column::of_field(at, it.name()));
        match columns.find(|it| !names::is_reasoning(&it.name) && self.may_hold_grid(it, expected))
        {
            Some(column) => out.record(Record::not_read(
                self.whole(&column),
                "this may be a grid, or what is left of one",
            )),
            None if is_among_records => {
                let owner =
                    ledger::owner(self.words().as_bytes(), ledger::LinePosition::Aside, expected);
                let owner = if owner == Owner::Record { Owner::Nobody } else { owner };
                ledger::enter(
                    owner,
                    || self.all(),
                    || self.malformed("the grid is missing here"),
                    out,
                );
            }
            None => {}
        }
    }

    /// Whether a field is a list, or the text of one.
    pub(super) fn is_list(&self, column: &Column) -> bool {
        let value = self.value(column.fields.start);
        !value.is_scalar() || self.raw(column.fields.start).starts_with(b"[")
    }

    /// The values and source of a field that is nothing but one byte of the frame for each cell.
    pub(super) fn run(&self, column: &Column, frame: &Frame) -> Option<(Vec<u8>, Source)> {
        let (value, text) = (self.value(column.fields.start), self.raw(column.fields.start));
        if column.is_cells() || text.len() != frame.area() {
            return None;
        }
        let values: Vec<_> = text.iter().map(|&byte| frame.encoding.value(byte)).collect();
        let is_decoded = matches!(value.kind, Kind::Decoded(_));
        let source = || {
            if is_decoded {
                self.whole(column)
            } else {
                self.source(column, Places::Run(value.span.start))
            }
        };
        (!values.contains(&OUT_OF_RANGE)).then(|| (values, source()))
    }

    /// The record in a column, if that is meant as a grid.
    pub(crate) fn puzzle(&self, column: &Column, grids: &mut GridReader) -> Option<Record> {
        let value = self.value(column.fields.start);
        if self.is_blank(column) || self.raw(column.fields.start).len() > limits::ROW {
            return None;
        } else if column.is_cells() {
            let find = Find::new(
                0..0,
                Form::FlatList,
                Content::Grid(self.cells(column)),
                &Expected::of(grids),
            );
            return Some(find.record(grids, &|places| self.source_of_cells(column, places)));
        } else if let Some(record) = self.setters_puzzle(column, grids) {
            return Some(record);
        } else if !value.is_scalar() {
            let find = self.list(value, &Expected::of(grids))?;
            return Some(find.record(grids, &|places| self.source(column, places)));
        }
        let text = self.unescaped(value);
        let mut record = reply::puzzle(&text.text, grids, &unplaced)?;
        let area = record.entry.as_ref().map_or(0, |entry| entry.puzzle.givens.len());
        for source in record.sources_mut() {
            if let Source::Text(excerpt) = std::mem::take(source) {
                *source = self.locate(column, value, &text, excerpt.places, area);
            }
        }
        Some(record)
    }

    /// In a file of answers, a field of prose. Its answer can only be chosen once its puzzle is known.
    pub(super) fn unread_reply(&self, column: &Column) -> Option<Record> {
        let value = last_message(self.value(column.fields.start));
        let text = value.unescaped(&self.page.text).text;
        let is_prose = value.is_scalar()
            && text.iter().filter(|byte| byte.is_ascii_lowercase()).count() > 4
            && text.iter().any(|byte| b" \n<\\".contains(byte));
        let line = self.whole(column).line().unwrap_or(1);
        let excerpt = || Excerpt {
            line,
            skipped: 0,
            places: Places::Whole(0..text.len()),
            text: (*text).into(),
        };
        is_prose.then(|| Record::new(Source::Text(excerpt()), Err(Cause::IsAReply.into())))
    }

    fn list(&self, value: &Value, expected: &Expected) -> Option<Find> {
        list::grid(value, &self.page.text, expected)
    }

    /// The replies in a field, which are several if it is a list of more than cells.
    pub(super) fn replies(&self, column: &Column, expected: &Expected) -> &[Value] {
        let value = self.value(column.fields.start);
        let is_long = |item: &Value| item.raw(&self.page.text).len() >= shape::FEWEST_CELLS;
        let are_several = !value.is_object()
            && value.items().iter().any(is_long)
            && self.list(value, expected).is_none();
        if are_several { value.items() } else { std::slice::from_ref(value) }
    }

    /// The answer in one of a column's [`TableRow::replies`].
    pub(super) fn answer(
        &self,
        column: &Column,
        value: &Value,
        puzzle: &Entry,
        grids: &mut GridReader,
    ) -> Answer {
        if self.is_blank(column) {
            return Answer::new(self.whole(column), Err("the answer is empty".into()));
        } else if column.is_cells() {
            let find = Find::looking(
                0..0,
                Form::FlatList,
                Content::Grid(self.cells(column)),
                Look::default(),
            );
            return find.answer(puzzle, grids, &|places| self.source_of_cells(column, places));
        } else if let Some(find) = self.list(value, &Expected::of(grids)) {
            return find.answer(puzzle, grids, &|places| self.source(column, places));
        }
        let value = last_message(value);
        let (text, area) = (self.unescaped(value), puzzle.puzzle.givens.len());
        reply::answer(&text.text, puzzle, grids, &|places| {
            self.locate(column, value, &text, places, area)
        })
    }

    fn cells(&self, column: &Column) -> Written {
        let spot =
            |index: usize| Spot { token: self.token(index), span: self.value(index).span.clone() };
        let mut written = Written::run(column.fields.clone().map(spot));
        written.cells.is_listed = true;
        written
    }

    fn source_of_cells(&self, column: &Column, places: Places) -> Source {
        let is_placed =
            |index: usize| self.value(index).span.end > 0 || self.span.start == 0 && index == 0;
        match places {
            Places::Each(_)
                if self.page.text.is_empty() || column.fields.clone().all(is_placed) =>
            {
                self.source(column, places)
            }
            _ => self.whole(column),
        }
    }

    /// A field's text, without the `.0` of a grid that was saved as a whole number.
    fn unescaped<'v>(&'v self, value: &'v Value) -> Unescaped<'v> {
        let is_grid = |digits: &&[u8]| {
            matches!(digits.len(), 16 | 36 | 64 | 81) && digits.iter().all(u8::is_ascii_digit)
        };
        match value.raw(&self.page.text).strip_suffix(b".0").filter(is_grid) {
            Some(digits) => Quoting::None.unescape(digits),
            None => value.unescaped(&self.page.text),
        }
    }

    /// The source of places in a field's text, for a grid of `area` cells.
    fn locate(
        &self,
        column: &Column,
        value: &Value,
        text: &Unescaped,
        places: Places,
        area: usize,
    ) -> Source {
        match text.text.is_empty() || matches!(value.kind, Kind::Decoded(_)) {
            true => self.whole(column),
            false => self.source(column, text.raw_places(places, area, value.span.start)),
        }
    }

    fn setters_puzzle(&self, column: &Column, grids: &GridReader) -> Option<Record> {
        let text = Some(self.string(column)).filter(|text| setters::is_puzzle(text))?;
        let source = self.whole(column);
        let entry = setters::from_text(&text, &source, grids.options())?;
        Some(Record::new(source, entry))
    }
}

/// The text of a reply that comes as a message, or as a list of them.
fn last_message(reply: &Value) -> &Value {
    let message = reply.items().last().filter(|_| !reply.is_object()).unwrap_or(reply);
    let message = message.member(&["message"]).unwrap_or(message);
    message.member(&["content", "text"]).filter(|text| text.is_scalar()).unwrap_or(reply)
}

/// Holds places until the grid's size is known, without which a run cannot be placed.
fn unplaced(places: Places) -> Source {
    Source::Text(Excerpt { line: 0, skipped: 0, text: Default::default(), places })
}
