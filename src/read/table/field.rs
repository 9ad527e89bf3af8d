//! The puzzle or the answers in one column of a row.

use super::{Column, Row};
use crate::cells::{Cells, GridReader};
use crate::io::input::limits;
use crate::io::pieces::Frame;
use crate::model::{Answer, Cause, Entry, Excerpt, OUT_OF_RANGE, Places, Record, Source};
use crate::read::reply;
use crate::read::text::{Find, Hints, list};
use crate::read::value::{Kind, Quoting, Unescaped, Value};
use crate::setters;

impl Row<'_> {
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
            let entry = grids.entry(&self.cells(column)).map_err(|misfit| misfit.cause);
            return Some(Record::new(self.source_of_cells(column, entry.is_ok()), entry));
        } else if let Some(record) = self.setters_puzzle(column, grids) {
            return Some(record);
        } else if !value.is_scalar() {
            let is_meant = |find: &Find| find.is_sure() || grids.expected_size().is_some();
            let find = self.list(value, grids).filter(is_meant)?;
            return Some(find.record(grids, &|places| self.source(column, places)));
        }
        let text = self.unescaped(value);
        let Some(mut record) = reply::puzzle(&text.text, grids, &unplaced) else {
            return self.bare_run(column, grids);
        };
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

    pub(super) fn list(&self, value: &Value, grids: &GridReader) -> Option<Find> {
        list::grid(value, &self.page.text, &Hints::of(grids))
    }

    /// The replies in a field, which are several if it is a list of more than cells.
    pub(super) fn replies(&self, column: &Column, grids: &GridReader) -> &[Value] {
        let value = self.value(column.fields.start);
        let is_long = |item: &Value| item.raw(&self.page.text).len() >= 16;
        let are_several = !value.is_object()
            && value.items().iter().any(is_long)
            && self.list(value, grids).is_none();
        if are_several { value.items() } else { std::slice::from_ref(value) }
    }

    /// The answer in one of a column's [`Row::replies`].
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
            let attempt = grids.attempt(&self.cells(column), puzzle).map_err(|misfit| misfit.cause);
            return Answer::new(self.source_of_cells(column, attempt.is_ok()), attempt);
        } else if let Some(find) = self.list(value, grids) {
            return find.answer(puzzle, grids, &|places| self.source(column, places));
        }
        let value = last_message(value);
        let (text, area) = (self.unescaped(value), puzzle.puzzle.givens.len());
        reply::answer(&text.text, puzzle, grids, &|places| {
            self.locate(column, value, &text, places, area)
        })
    }

    fn cells(&self, column: &Column) -> Cells {
        let tokens = column.fields.clone().map(|index| self.token(index)).collect();
        Cells { tokens, is_listed: true, ..Cells::default() }
    }

    fn source_of_cells(&self, column: &Column, fits: bool) -> Source {
        let Some(cells) = self.fields.get(column.fields.clone()).filter(|_| fits) else {
            return self.whole(column);
        };
        if cells.iter().any(|cell| cell.span.end == 0 && self.span.start > 0) {
            return self.whole(column);
        }
        let places = cells.iter().map(|cell| cell.span.start as u32..cell.span.end as u32);
        self.source(column, Places::Each(places.collect()))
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

    /// Digits too few to stand out in free text are still meant as a grid when they fill a field.
    fn bare_run(&self, column: &Column, grids: &mut GridReader) -> Option<Record> {
        let text = self.string(column);
        let is_run =
            text.len() >= 12 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
        let entry = is_run.then(|| grids.entry(&Cells::of_run(&text)))?;
        Some(Record::new(self.whole(column), entry.map_err(|misfit| misfit.cause)))
    }

    fn setters_puzzle(&self, column: &Column, grids: &GridReader) -> Option<Record> {
        let text = Some(self.string(column)).filter(|text| setters::is_puzzle(text))?;
        let source = self.whole(column);
        let entry = setters::from_text(&text, &source, grids.options())?;
        Some(Record::new(source, entry))
    }
}

/// The text of a reply that comes as a message, or as a list of them.
pub(super) fn last_message(reply: &Value) -> &Value {
    let message = reply.items().last().filter(|_| !reply.is_object()).unwrap_or(reply);
    let message = message.member(&["message"]).unwrap_or(message);
    message.member(&["content", "text"]).filter(|text| text.is_scalar()).unwrap_or(reply)
}

/// Holds places until the grid's size is known, without which a run cannot be placed.
fn unplaced(places: Places) -> Source {
    Source::Text(Excerpt { line: 0, skipped: 0, text: Default::default(), places })
}
