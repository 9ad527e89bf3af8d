//! CSV and its kin, with commas, tabs, semicolons or bars.

mod split;

use split::{Split, Splitter, is_run};

use super::header::{Listing, Start, is_comment, usual_width};
use super::quoting::Quoting;
use super::row::{Origin, Row};
use super::sheet::{self, Sheet};
use super::{Column, Content, HEAD_ROWS, names};
use crate::model::order::sort_by_key;
use crate::read::grid::rounded_to_a_float;
use crate::read::intake::Intake;
use crate::read::{Body, Document, InputError, InputFormat, Lane, LineReader, Piece};
use crate::read::{ReadOptions, limits, variants};

/// In the order in which they win a tie: a comma may be a decimal point, or part of a name.
const SEPARATORS: [(u8, &str); 4] =
    [(b'\t', "TSV"), (b';', "CSV with semicolons"), (b',', "CSV"), (b'|', "a table with bars")];

pub(in crate::read) struct Form {
    separator: u8,
    name: &'static str,
    /// The line on which the records start.
    first_line: u64,
    content: Content,
}

/// The form of the text, if it is a table.
pub(in crate::read) fn detect(
    intake: &mut Intake,
    options: &ReadOptions,
) -> Result<Option<Form>, InputError> {
    let is_demanded = options.format == Some(InputFormat::Csv)
        || options.puzzle_column.is_some()
        || options.answer_column.is_some();
    // Rows of a model's reasoning are long, and a few of them are too small a sample.
    if intake.head().contains(&b'"') {
        intake.look_ahead(limits::SAMPLE)?;
    }
    let head = intake.whole_lines();
    let mut readings: Vec<_> = SEPARATORS
        .into_iter()
        .filter(|&(separator, _)| head.contains(&separator) || separator == b',')
        .map(|(separator, name)| (separator, name, rows(head, separator)))
        .collect();
    sort_by_key(&mut readings, |(.., rows)| std::cmp::Reverse(regularity(rows)));
    for (separator, name, rows) in &readings {
        let (separator, name) = (*separator, *name);
        let is_one_column = usual_width(rows).is_none_or(|width| width == 1);
        if is_one_column && !is_demanded && !rows.iter().any(needs_a_table) {
            continue;
        }
        if let Some(start) = Start::find(rows, options)
            && (is_demanded || is_listing(rows, &start))
            && let Some(listing) = Listing::infer(rows, &start, options)?
        {
            let first_line = rows.get(start.first_record).map_or(1, line_of);
            let first_line = start.header.map_or(first_line, |at| last_line_of(&rows[at]) + 1);
            let content = Content::Listing(Box::new(listing));
            return Ok(Some(Form { separator, name, first_line, content }));
        }
        if separator != b'|'
            && options.puzzle_column.is_none()
            && options.answer_column.is_none()
            && sheet::is_sheet(rows, is_demanded)
        {
            let content = Content::Sheet(Box::new(Sheet::rehearsed(rows, options)));
            return Ok(Some(Form { separator, name, first_line: 1, content }));
        }
    }
    match options.format {
        Some(InputFormat::Csv) => Err(InputError::no_grid("no column of this CSV holds a grid")),
        _ => Ok(None),
    }
}

fn rows(head: &[u8], separator: u8) -> Vec<Row<'_>> {
    let mut splitter = Splitter::new(separator, None);
    let lines = (1..).zip(head.strip_suffix(b"\n").unwrap_or(head).split(|&byte| byte == b'\n'));
    let splits = lines.flat_map(|(number, line)| splitter.line(number, line)).flatten();
    let rows = splits.filter_map(|split| match split {
        Split::Row(row) => Some(row),
        Split::Broken(..) => None,
    });
    rows.take(HEAD_ROWS).collect()
}

fn line_of(row: &Row) -> u64 {
    match row.origin {
        Origin::Lines(line) | Origin::Text { line, .. } => line,
        Origin::Binary(_) => 1,
    }
}

fn last_line_of(row: &Row) -> u64 {
    line_of(row) + memchr::memchr_iter(b'\n', &row.text).count() as u64
}

/// How well a separator suits the text: the grids that it sets apart, then the rows that agree.
fn regularity(rows: &[Row]) -> (usize, usize) {
    let Some(width) = usual_width(rows).filter(|&width| width > 1) else { return (0, 0) };
    let runs = rows.iter().map(|row| row.filled().filter(|&i| is_run(row.raw(i))).count()).sum();
    (runs, rows.iter().filter(|row| row.fields.len() == width).count())
}

/// Whether a row of one field is more than the free-text reader should be given.
fn needs_a_table(row: &Row) -> bool {
    let is_quoted = row.fields[0].quoting == Quoting::Csv && row.fields.len() == 1;
    is_quoted || (row.raw(0).len() < 32 && rounded_to_a_float(&row.field(0)).is_some())
}

/// Tells a table from prose, a program or a drawing that happens to have its separator.
fn is_listing(rows: &[Row], start: &Start) -> bool {
    let sample = start.sample(rows);
    let is_grid = |row: &Row, index: usize| {
        let (text, is_quoted) = (row.field(index), row.fields[index].quoting == Quoting::Csv);
        is_run(text.as_bytes())
            || (is_quoted && text.len() >= 16)
            || rounded_to_a_float(&text).is_some()
            || variants::is_puzzle(&text)
    };
    let is_named = start.header.is_some_and(|at| {
        let is_hint = |name: &str| !name.contains([' ', '[', '=']) && names::hint(name).is_some();
        let header = &rows[at];
        header.filled().count() > 1 && header.filled().any(|index| is_hint(&header.field(index)))
    });
    let is_record = |row: &&Row| {
        let is_code = matches!(row.text.trim_ascii_start(), [b'[' | b'(' | b'{', ..]);
        let is_tabular = row.filled().count() > 1 || (row.fields.len() == 1 && needs_a_table(row));
        let has_grid = row.filled().any(|index| is_grid(row, index));
        match is_named {
            true => row.fields.len() > 1 || has_grid,
            false => !is_code && (is_tabular && has_grid || is_wide(row)),
        }
    };
    let is_in_brackets = rows[..start.first_record].iter().any(opens_a_list);
    !is_in_brackets && sample.iter().filter(is_record).count() * 2 > sample.len()
}

fn is_wide(row: &Row) -> bool {
    super::cells::is_row_of_cells(row) && !row.text.iter().any(|byte| b"[]{}()".contains(byte))
}

fn opens_a_list(row: &Row) -> bool {
    !is_comment(row) && matches!(row.text.trim_ascii_end().last(), Some(b'[' | b'{' | b'('))
}

pub(in crate::read) fn open(form: Form, intake: Intake<'_>) -> Document<'_> {
    let (description, header, lane) = match &form.content {
        Content::Listing(listing) => {
            let lines = intake.head().split_inclusive(|&byte| byte == b'\n');
            let header = lines.take(form.first_line as usize - 1).flatten().copied().collect();
            (listing.table.describe(form.name), Some(header), lane(listing, form.separator))
        }
        Content::Sheet(_) => (format!("{}, a cell in each field", form.name), None, None),
    };
    let width = match &form.content {
        Content::Listing(listing) => Some(listing.width),
        Content::Sheet(_) => None,
    };
    let (splitter, is_past_header) = (Splitter::new(form.separator, width), form.first_line == 1);
    let reader = Box::new(Reader { splitter, form, is_past_header });
    let body = Body::Lines { bytes: intake.into_bytes(), reader, lane };
    Document { description: Some(description), header, body }
}

fn lane(listing: &Listing, separator: u8) -> Option<Lane> {
    let table = &listing.table;
    if table.puzzle.is_cells() || table.answer.as_ref().is_some_and(Column::is_cells) {
        return None;
    }
    Some(Lane {
        frame: table.frame.clone()?,
        indent: 0,
        separator,
        puzzle_field: table.puzzle.fields.start,
        answer_field: table.answer.as_ref().map(|answer| answer.fields.start),
        fields: Some(listing.width),
    })
}

struct Reader {
    splitter: Splitter,
    form: Form,
    is_past_header: bool,
}

impl Reader {
    fn read(&mut self, split: Split, out: &mut Vec<Piece>) -> Result<(), InputError> {
        match (split, &mut self.form.content) {
            (Split::Row(row), content) => content.read(&row, out),
            (Split::Broken(row, cause), content) => {
                if let Content::Sheet(sheet) = content {
                    sheet.flush(out)?;
                }
                out.push(row.malformed(cause).into());
                Ok(())
            }
        }
    }
}

impl LineReader for Reader {
    fn line(&mut self, number: u64, line: &[u8], out: &mut Vec<Piece>) -> Result<(), InputError> {
        self.is_past_header = number + 1 >= self.form.first_line;
        if number < self.form.first_line {
            return Ok(());
        }
        let splits = self.splitter.line(number, line);
        splits.into_iter().flatten().try_for_each(|split| self.read(split, out))
    }

    fn stand_aside(&mut self, _: &mut Vec<Piece>) -> bool {
        self.is_past_header && !self.splitter.is_inside_quotes()
    }

    fn finish(&mut self, out: &mut Vec<Piece>) -> Result<(), InputError> {
        if let Some(split) = self.splitter.finish() {
            self.read(split, out)?;
        }
        self.form.content.finish(out)
    }
}
