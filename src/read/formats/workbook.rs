//! Excel workbooks. Each sheet is read as a CSV of it would be.

use std::io::{BufReader, Write};
use std::ops::Range;
use std::sync::Arc;

use calamine::{DataRef, Reader as _, SheetType, Xlsx};

use crate::io::input::{InputError, ReadOptions, Stored, contained, limits};
use crate::io::pieces::{Document, Output, Part, Task};
use crate::model::{Address, Record, SIZES, Source};
use crate::read::names;
use crate::read::table::header::{RowListing, Start};
use crate::read::table::sheet::SheetReader;
use crate::read::table::{HEAD_ROWS, TableRow};

const ROWS_PER_TASK: usize = 32;
/// Stands for a formula with no saved value, and is no cell's digit or blank.
const UNSAVED: &str = "=unsaved-formula";

const SAVE_IT: &str =
    "a formula here has no saved value; open the workbook in a spreadsheet and save it";

type Workbook = Xlsx<BufReader<Stored>>;

/// `unpacked` is the size that the workbook's parts claim. In one that `is_uncalculated`, the
/// program that wrote it has saved 0 for each formula whose value it was not told.
pub(super) fn open(
    stored: Stored,
    unpacked: u128,
    is_uncalculated: bool,
    options: &ReadOptions,
) -> Result<Document<'static>, InputError> {
    if unpacked > limits::HELD as u128 {
        return Err(limits::too_big_to_hold("a workbook"));
    }
    let mut workbook =
        contained("workbook", || Xlsx::new(BufReader::new(stored)).map_err(damaged))?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<Arc<str>> = sheets.map(|sheet| Arc::from(sheet.name.as_str())).collect();
    let (mut names, options) = (names.into_iter(), options.clone());
    // What was wrong with a sheet waits until the others have been read.
    let (mut tasks, mut doubt) = (Vec::new().into_iter(), None);
    Ok(Document::of_tasks(move |_| {
        while tasks.len() == 0 {
            let Some(name) = names.next() else { return doubt.take().map_or(Ok(None), Err) };
            let cells = contained("workbook", || {
                SheetCells::load(&mut workbook, name.clone(), is_uncalculated)
            })?;
            match sheet_tasks(Arc::new(cells), &options) {
                Ok(own) => tasks = own.into_iter(),
                Err(error) => {
                    doubt.get_or_insert(error.after(format!("sheet {}: ", names::quoted(&name))));
                }
            }
        }
        Ok(tasks.next())
    }))
}

fn damaged(error: calamine::XlsxError) -> InputError {
    InputError::new(format!("the workbook is damaged: {error}"))
}

/// The cells of one sheet, as text.
struct SheetCells {
    name: Arc<str>,
    text: Vec<u8>,
    /// Row, column and text, in reading order.
    filled: Vec<(u32, u32, Range<u32>)>,
    rows: Range<u32>,
    columns: Range<u32>,
}

impl SheetCells {
    fn load(
        workbook: &mut Workbook,
        name: Arc<str>,
        is_uncalculated: bool,
    ) -> Result<Self, InputError> {
        let mut cells =
            Self { name, text: Vec::new(), filled: Vec::new(), rows: 0..0, columns: 0..0 };
        let mut drawn = Vec::new();
        let mut reader = workbook.worksheet_cells_reader(&cells.name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            let ((row, column), start) = (cell.pos, cells.text.len());
            let is_zero = matches!(cell.value, DataRef::Float(0.0) | DataRef::Int(0));
            if cell.formula.is_some()
                && (cell.value == DataRef::Empty || is_zero && is_uncalculated)
            {
                cells.text.extend(UNSAVED.bytes());
            } else {
                write_value(&cell.value, &mut cells.text)?;
            }
            if cells.text.len() > limits::HELD || cells.filled.len() == limits::ITEMS {
                return Err(too_big());
            }
            if cells.text.len() > start {
                cells.filled.push((row, column, start as u32..cells.text.len() as u32));
            } else if drawn.len() < 625 {
                drawn.push((row, column));
            }
        }
        cells.filled.sort_by_key(|&(row, column, _)| (row, column));
        cells.set_bounds(&drawn);
        if cells.rows.len().saturating_mul(cells.columns.len()) > 8 * limits::ITEMS
            || cells.columns.len() > limits::FIELDS
        {
            return Err(too_big());
        }
        Ok(cells)
    }

    /// A workbook keeps an empty cell only if it has a border or the like, so a grid whose last
    /// row or column is blank seems smaller than it is.
    fn set_bounds(&mut self, drawn: &[(u32, u32)]) {
        let filled = || self.filled.iter().map(|&(row, column, _)| (row, column));
        let (rows, columns) = bounds(filled());
        let (drawn_rows, drawn_columns) = bounds(filled().chain(drawn.iter().copied()));
        let number = |span: &Range<u32>| {
            let text = str::from_utf8(&self.text[span.start as usize..span.end as usize]).ok()?;
            text.parse::<u32>().ok().filter(|&number| number > 0)
        };
        let highest =
            self.filled.iter().try_fold(0, |high, (.., span)| Some(number(span)?.max(high)));
        let has_empties = self.filled.len() < rows.len().saturating_mul(columns.len());
        let extent = rows.end.max(columns.end);
        let side = [4, 6, 9, 12, 16, 25].into_iter().find(|&side| {
            highest.is_some_and(|highest| highest <= side)
                && (extent..extent.saturating_add(3)).contains(&side)
        });
        let is_cropped = |side: usize| {
            let is_whole = rows.len() == columns.len() && highest == Some(rows.len() as u32);
            !is_whole
                && rows.len().min(columns.len()) + 2 >= side
                && rows.start.min(columns.start) == 0
        };
        let is_drawn_square = drawn_rows.len() == drawn_columns.len() && drawn_rows.len() <= 25;
        (self.rows, self.columns) = match side {
            _ if has_empties
                && is_drawn_square
                && drawn.len() + self.filled.len() == drawn_rows.len().pow(2) =>
            {
                (drawn_rows, drawn_columns)
            }
            Some(side) if has_empties && is_cropped(side as usize) => (0..side, 0..side),
            _ => (rows, columns),
        };
    }

    /// The first cell of what may be a grid of formulas with no saved value. Totals along the edges
    /// of a grid are not that.
    fn unsaved_grid(&self) -> Option<Address> {
        let is_unsaved = |(.., span): &&(u32, u32, Range<u32>)| {
            self.text[span.start as usize..span.end as usize] == *UNSAVED.as_bytes()
        };
        let unsaved: Vec<_> = self.filled.iter().filter(is_unsaved).collect();
        let rows = unsaved.chunk_by(|one, other| one.0 == other.0).filter(|row| row.len() > 1);
        let &(row, column, _) = rows.clone().next()?[0];
        let (sheet, row, column) = (self.name.clone(), row as usize, column as usize);
        (rows.count() >= *SIZES.start()).then_some(Address::SheetCell { sheet, row, column })
    }

    fn row(&self, row: u32) -> TableRow<'static> {
        let first = self.filled.partition_point(|&(earlier, ..)| earlier < row);
        let mut texts = vec![String::new(); self.columns.len()];
        for (_, column, span) in self.filled[first..].iter().take_while(|cell| cell.0 == row) {
            if let Some(text) = texts.get_mut((column - self.columns.start) as usize) {
                *text = String::from_utf8_lossy(&self.text[span.start as usize..span.end as usize])
                    .into_owned();
            }
        }
        let (sheet, column) = (self.name.clone(), self.columns.start as usize);
        TableRow::binary(Address::SheetCell { sheet, row: row as usize, column }, texts)
    }
}

fn too_big() -> InputError {
    InputError::new(format!("a sheet is over the limit of {} cells; save it as CSV", limits::ITEMS))
}

fn bounds(cells: impl Iterator<Item = (u32, u32)>) -> (Range<u32>, Range<u32>) {
    let join =
        |one: Range<u32>, other: Range<u32>| one.start.min(other.start)..one.end.max(other.end);
    let spans =
        cells.map(|(row, column)| (row..row.saturating_add(1), column..column.saturating_add(1)));
    spans.reduce(|one, other| (join(one.0, other.0), join(one.1, other.1))).unwrap_or_default()
}

fn write_value(value: &DataRef, text: &mut Vec<u8>) -> std::io::Result<()> {
    match value {
        DataRef::Empty => Ok(()),
        DataRef::Int(number) => write!(text, "{number}"),
        // A spreadsheet keeps 15 digits, so even a 4x4 has lost its last cell.
        DataRef::Float(number) if number.abs() >= 1e15 => write!(text, "{number:.5E}"),
        DataRef::Float(number) => write!(text, "{number}"),
        DataRef::String(string) => text.write_all(string.as_bytes()),
        DataRef::SharedString(string) => text.write_all(string.as_bytes()),
        DataRef::Bool(flag) => write!(text, "{flag}"),
        DataRef::Error(error) => write!(text, "{error}"),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            write!(text, "date")
        }
    }
}

fn sheet_tasks(
    cells: Arc<SheetCells>,
    options: &ReadOptions,
) -> Result<Vec<Task<'static>>, InputError> {
    let Range { start: mut next, end } = cells.rows;
    let head: Vec<_> = (next..end).take(HEAD_ROWS).map(|row| cells.row(row)).collect();
    let name = names::quoted(&cells.name);
    if let Some(start) = Start::find(&head, options)
        && let Some(listing) = RowListing::infer(&head, &start, options)?.map(Arc::new)
    {
        let mut opening = listing.opening(&head, &start);
        opening.describe(listing.table.describe(&format!("workbook sheet {name}")));
        let task = |first: u32| {
            let (cells, listing) = (cells.clone(), listing.clone());
            let mut rows = (first..end).take(ROWS_PER_TASK);
            Box::new(move |out: &mut Output| {
                rows.try_for_each(|row| listing.read(&cells.row(row), out))
            }) as Task
        };
        let tasks = (next + start.first_record as u32..end).step_by(ROWS_PER_TASK).map(task);
        return Ok([opening.into_task()].into_iter().chain(tasks).collect());
    }
    let (sheet, mut out) =
        (SheetReader::of(&head, head.len() < HEAD_ROWS, options)?, Output::default());
    while let Some(used) = sheet.step((next..end).map(|row| cells.row(row)), true, &mut out)? {
        next += used as u32;
    }
    let has_grid = out.records_since(0).next().is_some();
    let is_unsaved = |record: &&mut Record| {
        record.entry.iter().flat_map(|it| &it.strays).any(|it| it.text == UNSAVED)
    };
    let mut unsaved = cells.unsaved_grid();
    for record in out.records_since(0).filter(is_unsaved) {
        (record.entry, unsaved) = (Err(SAVE_IT.into()), None);
    }
    if has_grid {
        out.parts.insert(
            0,
            Part::Description(format!("workbook sheet {name}, a digit in each cell").into()),
        );
    } else {
        out.parts = Vec::from_iter(
            (!head.is_empty() && unsaved.is_none())
                .then(|| Part::Note(format!("sheet {name} holds no grid").into())),
        );
    }
    unsaved.into_iter().for_each(|at| out.record(Record::not_read(Source::Binary(at), SAVE_IT)));
    Ok(vec![out.into_task()])
}
