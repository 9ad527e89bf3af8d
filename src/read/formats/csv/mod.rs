//! CSV and its kin, with commas, tabs, semicolons or bars, and lines with a puzzle and its answer.

mod split;

use split::{SplitRow, Splitter, is_quoted, is_run};

use crate::cells::rounded_to_a_float;
use crate::io::input::{InputError, InputFormat, Intake, Page, ReadOptions, limits};
use crate::io::pieces::{Decoder, Document, Ending, Free, Output};
use crate::model::Encoding;
use crate::read::shape::{Expected, Shape};
use crate::read::table::header::{RowListing, Start, is_comment, usual_width};
use crate::read::table::sheet::{self, SheetReader};
use crate::read::table::{Column, HEAD_ROWS, Table, TableRow, cells};
use crate::read::{ledger, names};
use crate::setters;

/// In the order in which they win a tie: a comma may be a decimal point, or part of a name.
const SEPARATORS: [(u8, &str); 6] = [
    (b'\t', "TSV"),
    (b';', "CSV with semicolons"),
    (b',', "CSV"),
    (b'|', "a table with bars"),
    (b':', "lines"),
    (b' ', "lines"),
];
/// These are in all text, so they make a table only of grids side by side.
const IN_ALL_TEXT: &[u8] = b": ";

enum CsvContent {
    Listing(Box<RowListing>),
    Sheet(SheetReader),
}

struct Csv {
    splitter: Splitter,
    content: CsvContent,
}

/// The text above the records, and what is said of it.
struct Top {
    length: usize,
    description: String,
    opening: Output,
}

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    // The commas of Solo's ids would pass for a table's.
    if options.format.is_none()
        && options.puzzle_column.is_none()
        && setters::has_ids_with_commas(intake.head())
    {
        return Ok(None);
    }
    // Rows of a model's reasoning are long, and a few of them are too small a sample.
    if intake.head().contains(&b'"') {
        intake.look_ahead(limits::SAMPLE)?;
    }
    let Some((csv, Top { length, description, opening })) = detect(intake, options)? else {
        return options
            .format
            .map_or(Ok(None), |_| Err(InputError::no_grid("no column of this CSV holds a grid")));
    };
    let header =
        matches!(csv.content, CsvContent::Listing(_)).then(|| intake.head()[..length].to_vec());
    let mut document = Document::of_text(intake.take(), length, csv)?;
    document.header = header;
    Ok(Some(document.described(description).opened_with(opening)))
}

fn detect(intake: &Intake, options: &ReadOptions) -> Result<Option<(Csv, Top)>, InputError> {
    let names_columns = options.puzzle_column.is_some() || options.answer_column.is_some();
    let is_demanded = options.format == Some(InputFormat::Csv) || names_columns;
    let page = Page::new(intake.whole_lines(), 1);
    let mut readings: Vec<_> = SEPARATORS
        .into_iter()
        .filter(|&(separator, _)| page.text.contains(&separator) || separator == b',')
        .map(|(separator, name)| (separator, name, first_rows(&page, separator)))
        .filter(|(separator, _, rows)| !IN_ALL_TEXT.contains(separator) || has_two_runs(rows))
        .collect();
    readings.sort_by_cached_key(|(.., rows)| std::cmp::Reverse(regularity(rows)));
    for (separator, name, rows) in readings {
        let is_one_column = usual_width(&rows).is_none_or(|width| width == 1);
        if is_one_column && !is_demanded && !rows.iter().any(needs_a_table) {
            continue;
        }
        let is_in_all_text = IN_ALL_TEXT.contains(&separator);
        let only_pairs = |mut tables: Vec<Table>| {
            Ok(tables.pop().filter(|it| tables.is_empty() && it.has_two_grids()))
        };
        if let Some(start) = Start::find(&rows, options)
            && (is_demanded && !is_in_all_text || is_listing(&rows, &start))
            && let Some(listing) = RowListing::choosing(
                &rows,
                &start,
                if is_in_all_text { only_pairs } else { Table::only },
                options,
            )?
            && (!is_in_all_text || are_in_their_columns(&start.sample(&rows), &listing.table))
        {
            let mut opening = listing.opening(&rows, &start);
            let above =
                start.first_record.checked_sub(1).map(|last| page.next_line(rows[last].span.end));
            opening.find_ignore_marks(&page, 0..above.unwrap_or(0));
            let top = Top {
                length: above.unwrap_or(0),
                description: listing.table.describe(name),
                opening,
            };
            let Table { puzzle, answer, rules, .. } = &listing.table;
            let last =
                answer.iter().chain(rules).chain([puzzle]).map(|column| column.fields.end).max();
            let trailer = last.filter(|_| is_in_all_text && start.header.is_none());
            let splitter = Splitter { separator, width: Some(listing.width), trailer };
            return Ok(Some((
                Csv { splitter, content: CsvContent::Listing(Box::new(listing)) },
                top,
            )));
        }
        if separator != b'|'
            && !is_in_all_text
            && !names_columns
            && (is_demanded || sheet::is_sheet(&rows))
        {
            let sheet =
                SheetReader::of(&rows, intake.is_whole() && rows.len() < HEAD_ROWS, options)?;
            let top = Top {
                length: 0,
                description: format!("{name}, a cell in each field"),
                opening: Output::default(),
            };
            return Ok(Some((
                Csv {
                    splitter: Splitter { separator, width: None, trailer: None },
                    content: CsvContent::Sheet(sheet),
                },
                top,
            )));
        }
    }
    Ok(None)
}

fn first_rows<'a>(page: &'a Page<'a>, separator: u8) -> Vec<TableRow<'a>> {
    let (mut splitter, mut rows, mut at) =
        (Splitter { separator, width: None, trailer: None }, Vec::new(), 0);
    while at < page.text.len() && rows.len() < HEAD_ROWS {
        let SplitRow { row, fault, .. } = splitter.row(page, at);
        at = row.span.end + 1;
        if fault.is_none() {
            splitter.width = row.filled().next().map(|_| row.fields.len()).or(splitter.width);
            rows.push(row);
        }
    }
    rows
}

/// How well a separator suits the text: the grids that it sets apart, then the rows that agree.
fn regularity(rows: &[TableRow]) -> (usize, usize) {
    let Some(width) = usual_width(rows).filter(|&width| width > 1) else { return (0, 0) };
    let runs = rows.iter().map(|row| row.filled().filter(|&i| is_run(row.raw(i))).count()).sum();
    (runs, rows.iter().filter(|row| row.fields.len() == width).count())
}

fn has_two_runs(rows: &[TableRow]) -> bool {
    rows.iter().any(|row| row.filled().filter(|&index| is_run(row.raw(index))).count() > 1)
}

/// Whether the grids of a sample keep to their columns, which words of any number before them do not.
fn are_in_their_columns(sample: &[TableRow], table: &Table) -> bool {
    let is_astray = |row: &&TableRow| {
        let holds_grid = |it: &Column| row.look(it, &Expected::default()).shape == Shape::Grid;
        table.others.iter().any(holds_grid)
    };
    sample.iter().filter(is_astray).count() * 4 <= sample.len()
}

/// Whether a row of one field is more than the free-text reader should be given.
fn needs_a_table(row: &TableRow) -> bool {
    let is_quoted = is_quoted(&row.fields[0]) && row.fields.len() == 1;
    is_quoted || (row.raw(0).len() < 32 && rounded_to_a_float(&row.field(0)).is_some())
}

/// Tells a table from prose, a program or a drawing that happens to have its separator.
fn is_listing(rows: &[TableRow], start: &Start) -> bool {
    let sample = start.sample(rows);
    let is_grid = |row: &TableRow, index: usize| {
        let (text, is_quoted) = (row.field(index), is_quoted(&row.fields[index]));
        is_run(text.as_bytes())
            || (is_quoted && text.len() >= 16)
            || rounded_to_a_float(&text).is_some()
            || setters::is_puzzle(&text)
    };
    let is_named = start.header.is_some_and(|at| {
        let is_hint = |name: &str| !name.contains([' ', '[', '=']) && names::role(name).is_some();
        let header = &rows[at];
        header.filled().count() > 1 && header.filled().any(|index| is_hint(&header.field(index)))
    });
    let is_record = |row: &&TableRow| {
        let is_code = matches!(row.text().trim_ascii_start(), [b'[' | b'(' | b'{', ..]);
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

fn is_wide(row: &TableRow) -> bool {
    cells::is_row_of_cells(row) && !row.text().iter().any(|byte| b"[]{}()".contains(byte))
}

fn opens_a_list(row: &TableRow) -> bool {
    !is_comment(row) && matches!(row.text().trim_ascii_end().last(), Some(b'[' | b'{' | b'('))
}

impl Decoder for Csv {
    fn step(
        &self,
        page: &Page,
        at: usize,
        ending: Ending,
        out: &mut Output,
    ) -> Result<Option<usize>, InputError> {
        let is_last = ending != Ending::Later;
        let mut splits = self.splitter.rows(page, at).take_while(|split| is_last || !split.is_open);
        let end = match &self.content {
            CsvContent::Sheet(sheet) => {
                let mut ends = Vec::new();
                let rows = splits.map(|split| split.row).inspect(|row| ends.push(row.span.end));
                sheet.step(rows, is_last, out)?.map(|used| ends[used - 1])
            }
            CsvContent::Listing(listing) => {
                let Some(SplitRow { row, fault, .. }) = splits.next() else { return Ok(None) };
                match fault {
                    Some(cause) => out.record(row.malformed(cause)),
                    None => listing.read(&row, out)?,
                }
                let Splitter { separator, trailer, .. } = self.splitter;
                let free =
                    |index| Free::Until(if Some(index) == trailer { b'\n' } else { separator });
                listing.table.let_vary(&row, free, out);
                Some(row.span.end)
            }
        };
        Ok(end.map(|end| page.next_line(end)))
    }

    fn encoding(&self) -> Option<Encoding> {
        match &self.content {
            CsvContent::Listing(listing) => listing.table.encoding(),
            CsvContent::Sheet(sheet) => sheet.encoding(),
        }
    }

    fn is_harmless(&self, text: &[u8]) -> bool {
        matches!(&self.content, CsvContent::Listing(it) if ledger::is_harmless(text, &it.table.expected))
    }
}
