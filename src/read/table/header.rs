//! Tables as people lay them out: titles, a header or none, empty rows, a footer.

use super::{Column, SAMPLE_ROWS, Setting, Table, TableRow, cells};
use crate::cells::{GridReader, Token, commonest};
use crate::io::input::{InputError, ReadOptions};
use crate::io::pieces::Output;
use crate::model::Record;
use crate::read::ledger::{self, LinePosition, Owner};
use crate::read::names;
use crate::read::shape::{Expected, Shape};

/// A table with a record in each row.
#[derive(Clone, Debug)]
pub(crate) struct RowListing {
    pub table: Table,
    /// Empty where there is no header.
    header: Vec<String>,
    /// The number of fields in most rows.
    pub width: usize,
}

/// Where a table's records start among its first rows.
pub(crate) struct Start {
    pub header: Option<usize>,
    pub first_record: usize,
}

impl Start {
    /// `None` if no row holds a grid, and none has a column that the options name.
    pub fn find(rows: &[TableRow], options: &ReadOptions) -> Option<Self> {
        let expected = Expected::of(&GridReader::new(options));
        let holds_grid = |row: &TableRow| {
            !is_comment(row)
                && (cells::is_row_of_cells(row)
                    || row.filled().any(|it| has_cells(row, it, &expected)))
        };
        let is_wanted = |name: &str| {
            let mut wanted = options.puzzle_column.iter().chain(&options.answer_column);
            wanted.any(|wanted| names::is_called(name, wanted))
        };
        let has =
            |row: &TableRow, test: &dyn Fn(&str) -> bool| row.filled().any(|i| test(&row.field(i)));
        let is_sure =
            |name: &str| is_wanted(name) || !name.contains(' ') && names::sure_role(name).is_some();
        let first_grid = match rows.iter().position(holds_grid) {
            Some(first_grid) => first_grid,
            None => rows.iter().position(|row| has(row, &is_sure))? + 1,
        };
        let width = rows.get(first_grid..).and_then(usual_width);
        // `nan` is what is left of a record.
        let is_word =
            |text: &str| text.contains(char::is_alphabetic) && Token::parse(text) != Token::Null;
        let has_words = |row: &TableRow| has(row, &is_word);
        let header = (0..first_grid)
            .filter(|&at| {
                let row = &rows[at];
                let tokens: Vec<_> = row.filled().map(|index| row.token(index)).collect();
                let is_numbered = (0..2).any(|first| cells::counts_from(first, &tokens));
                let fits = width.is_none_or(|width| row.fields.len().abs_diff(width) <= 1);
                let is_title = tokens.len() == 1 && row.fields.len().max(width.unwrap_or(1)) > 1;
                let is_plain = fits && !is_title && !is_comment(row);
                has(row, &is_sure) && (fits || !is_title)
                    || is_plain && (is_numbered || has_words(row))
            })
            .max_by_key(|&at| {
                let row = &rows[at];
                let is_hint = |name: &str| !name.contains(' ') && names::role(name).is_some();
                let is_short = row.filled().count() * 2 <= width.unwrap_or(0);
                (!is_short, has(row, &is_sure), has(row, &is_hint), row.filled().count())
            });
        let after_titles = || {
            let is_title = |row: &TableRow| {
                let is_lost = ledger::owner(row.words().as_bytes(), LinePosition::Top, &expected)
                    == Owner::Record;
                has_words(row) || row.filled().count() < 2 && !is_lost
            };
            rows[..first_grid].iter().rposition(is_title).map_or(0, |at| at + 1)
        };
        Some(Self { header, first_record: header.map_or_else(after_titles, |at| at + 1) })
    }

    /// The rows above the records, but for the header.
    fn titles<'a>(&self, rows: &'a [TableRow]) -> impl Iterator<Item = &'a TableRow<'a>> {
        let above = rows[..self.first_record].iter().enumerate();
        above.filter(|&(at, _)| Some(at) != self.header).map(|(_, row)| row)
    }

    /// The rows that decide what the columns hold.
    pub fn sample<'a>(&self, rows: &[TableRow<'a>]) -> Vec<TableRow<'a>> {
        let is_record = |row: &&TableRow| row.filled().next().is_some() && !is_comment(row);
        let records = rows[self.first_record..].iter().filter(is_record);
        records.take(SAMPLE_ROWS).cloned().collect()
    }
}

fn has_cells(row: &TableRow, index: usize, expected: &Expected) -> bool {
    let look = row.look(&Column::of_field(index, ""), expected);
    look.shape > Shape::Mask && (look.shape != Shape::Fragment || !row.raw(index).contains(&b'/'))
}

/// Puts a row that holds no record down to its owner.
pub(super) fn account_for(
    row: &TableRow,
    position: LinePosition,
    expected: &Expected,
    out: &mut Output,
) {
    let words = if is_comment(row) { format!("# {}", row.words()) } else { row.words() };
    if !words.starts_with("sep=") {
        let lost = || {
            row.malformed(format!("{} stands where the others have a grid", names::quoted(&words)))
        };
        ledger::enter(ledger::owner(words.as_bytes(), position, expected), || row.all(), lost, out);
    }
}

/// The number of fields that most rows have, empty rows aside.
pub(crate) fn usual_width(rows: &[TableRow]) -> Option<usize> {
    let filled = rows.iter().filter(|row| row.filled().next().is_some() && !is_comment(row));
    let widths: Vec<_> = filled.map(|row| row.fields.len()).collect();
    (!widths.is_empty()).then(|| commonest(&widths))
}

/// The fence of a Markdown code block is one. An id such as `#1` is not, nor a spreadsheet's `#N/A`.
pub(crate) fn is_comment(row: &TableRow) -> bool {
    match row.raw(0) {
        [b'#', rest @ ..] => {
            let is_error = |byte: &u8| byte.is_ascii_uppercase() || b"/0!?".contains(byte);
            row.fields.len() == 1
                || !(rest.iter().all(u8::is_ascii_digit) || rest.iter().all(is_error))
        }
        first => first.starts_with(b"//") || first.starts_with(b"```"),
    }
}

impl RowListing {
    pub fn infer(
        rows: &[TableRow],
        start: &Start,
        options: &ReadOptions,
    ) -> Result<Option<Self>, InputError> {
        Self::choosing(rows, start, Table::only, options)
    }

    /// `choose` is given a table for each column of puzzles.
    pub fn choosing(
        rows: &[TableRow],
        start: &Start,
        choose: fn(Vec<Table>) -> Result<Option<Table>, InputError>,
        options: &ReadOptions,
    ) -> Result<Option<Self>, InputError> {
        let sample = start.sample(rows);
        let header: Vec<_> = start.header.map_or(Vec::new(), |at| {
            (0..rows[at].fields.len()).map(|index| rows[at].field(index).into_owned()).collect()
        });
        let Some(width) = usual_width(&sample) else { return Ok(None) };
        let agreeing = sample.iter().filter(|row| row.fields.len() == header.len()).count();
        let width = if agreeing * 3 >= sample.len() { header.len() } else { width };
        let mut names = header.clone();
        // R leaves the row names out of the header.
        let is_numbered = |row: &TableRow| row.token(0).number().is_some();
        let has_row_names = |row: &TableRow| is_numbered(row) && row.is_filled(width - 1);
        if names.len() + 1 == width && !names.is_empty() && sample.iter().all(has_row_names) {
            names.insert(0, String::new());
        }
        let widest = sample.iter().map(|row| row.fields.len()).max().unwrap_or(width);
        // A second grid that only some rows have is still a column.
        let widest = if header.is_empty() && width < 16 { widest } else { width };
        let infer = |width: usize| {
            let names =
                [&names[..], &vec![String::new(); width.saturating_sub(names.len())]].concat();
            choose(Table::infer_all(
                cells::columns(&names, &sample, options),
                &sample,
                Setting::default(),
                options,
            )?)
        };
        // One row that is too long must not put the whole table in doubt.
        let table = match infer(widest) {
            Ok(None) | Err(_) if widest > width => infer(width)?,
            table => table?,
        };
        Ok(table.map(|mut table| {
            table.rules_named.extend(ledger::rules_at_top(start.titles(rows).map(TableRow::words)));
            Self { table, header, width }
        }))
    }

    /// What is said of the rows above the records.
    pub fn opening(&self, rows: &[TableRow], start: &Start) -> Output {
        let mut out = Output::default();
        start
            .titles(rows)
            .for_each(|row| account_for(row, LinePosition::Top, &self.table.expected, &mut out));
        out
    }

    /// Reads a row after the header.
    pub fn read(&self, row: &TableRow, out: &mut Output) -> Result<(), InputError> {
        let (table, mut grids) = (&self.table, self.table.grids.clone());
        if row.filled().next().is_none() || self.is_header(row) {
            return Ok(());
        }
        let is_remark = is_comment(row) && table.puzzle.fields.start == 0;
        let records = match (!is_remark).then(|| table.records(row, &mut grids)).flatten() {
            Some(_) if self.is_ragged(row) => vec![self.ragged(row)],
            Some(records) => records,
            None if is_rule(row) => return Ok(()),
            None if is_comment(row) || self.is_aside(row) => {
                account_for(row, LinePosition::Between, &table.expected, out);
                return Ok(());
            }
            None if row.fields.len() != self.width => vec![self.ragged(row)],
            None => vec![table.no_puzzle(row)],
        };
        table.emit(row, records, &mut grids, out)
    }

    /// Files joined end to end repeat their header.
    fn is_header(&self, row: &TableRow) -> bool {
        let is_same = |(index, name): (usize, &String)| row.field(index) == name.as_str();
        !self.header.is_empty() && self.header.iter().enumerate().all(is_same)
    }

    /// Whether the row's length puts its cells in doubt, or leaves a grid or a rule in no column.
    fn is_ragged(&self, row: &TableRow) -> bool {
        let Table { puzzle, expected, .. } = &self.table;
        if self.cut_column(row).is_some() {
            return true;
        }
        if puzzle.is_cells() {
            let is_short = row.fields.len() < self.width && row.fields.len() != puzzle.fields.end;
            return is_short || (self.width..row.fields.len()).any(|index| row.is_filled(index));
        }
        (self.table.width..row.fields.len())
            .any(|index| !ledger::is_harmless(row.raw(index), expected))
    }

    /// The grid in which the row stops, if it has only some of that grid's fields.
    fn cut_column(&self, row: &TableRow) -> Option<&Column> {
        let mut grids = std::iter::once(&self.table.puzzle).chain(&self.table.answer);
        grids.find(|grid| (grid.fields.start + 1..grid.fields.end).contains(&row.fields.len()))
    }

    fn ragged(&self, row: &TableRow) -> Record {
        let found = row.fields.len();
        let wanted = match self.cut_column(row).filter(|grid| grid.fields.end > self.width) {
            Some(grid) => format!("the table's grids need {}", grid.fields.end),
            None => format!("others have {}", self.width),
        };
        let fields = if found == 1 { "field" } else { "fields" };
        row.malformed(format!("a ragged row: it has {found} {fields}, where {wanted}"))
    }

    /// Whether a row with no puzzle is words alone, as a heading or a footer is.
    fn is_aside(&self, row: &TableRow) -> bool {
        let text = row.field(0);
        let is_alone = row.filled().eq([0])
            && text.starts_with(char::is_alphabetic)
            && row.token(0) != Token::Null;
        let has_grid = || row.filled().any(|index| has_cells(row, index, &self.table.expected));
        (is_alone && self.width > 1 && (text.contains(' ') || row.fields.len() == 1)
            || names::has_word(&text, "total"))
            && !has_grid()
    }
}

/// A ruled line of a drawn table. Dashes in the fields of any other stand for missing values.
fn is_rule(row: &TableRow) -> bool {
    let is_drawn = row.fields.len() == 1 || row.text().contains(&b'|');
    is_drawn
        && row.filled().all(|it| {
            row.raw(it).len() > 2 && row.raw(it).iter().all(|byte| b"-=:|+ ".contains(byte))
        })
}
