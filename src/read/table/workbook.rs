//! Excel workbooks. Each sheet is read as a CSV of it would be.

use std::io::{BufReader, Write};
use std::ops::Range;
use std::sync::Arc;

use calamine::{DataRef, Reader as _, SheetType, Xlsx};

use super::header::{Listing, Start};
use super::row::{Field, Origin, Row};
use super::sheet::Sheet;
use super::{Content, HEAD_ROWS, names};
use crate::model::Address;
use crate::read::batches::{self, Batches};
use crate::read::contain::contained;
use crate::read::intake::Stored;
use crate::read::{Document, InputError, Piece, ReadOptions, limits};

type Workbook = Xlsx<BufReader<Stored>>;

/// `unpacked` is the size that the workbook's parts claim.
pub(in crate::read) fn open(
    stored: Stored,
    unpacked: u128,
    options: &ReadOptions,
) -> Result<Document<'static>, InputError> {
    if unpacked > limits::HELD as u128 {
        return Err(limits::too_big_to_hold("a workbook"));
    }
    let workbook = contained("workbook", || Xlsx::new(BufReader::new(stored)).map_err(damaged))?;
    let sheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<_> = sheets.map(|sheet| Arc::from(sheet.name.as_str())).collect();
    let options = options.clone();
    let reader = Reader { workbook, names: names.into_iter(), options, current: None, doubt: None };
    Ok(batches::document(None, reader))
}

fn damaged(error: calamine::XlsxError) -> InputError {
    InputError::new(format!("the workbook is damaged: {error}"))
}

/// The cells of one sheet, as text.
struct Cells {
    name: Arc<str>,
    text: Vec<u8>,
    /// Row, column and text, in reading order.
    filled: Vec<(u32, u32, Range<u32>)>,
    rows: Range<u32>,
    columns: Range<u32>,
}

impl Cells {
    fn load(workbook: &mut Workbook, name: Arc<str>) -> Result<Self, InputError> {
        let mut cells =
            Self { name, text: Vec::new(), filled: Vec::new(), rows: 0..0, columns: 0..0 };
        let mut drawn = Vec::new();
        let mut reader = workbook.worksheet_cells_reader(&cells.name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let ((row, column), start) = (cell.get_position(), cells.text.len());
            write_value(cell.get_value(), &mut cells.text)?;
            if cells.text.len() > limits::HELD || cells.filled.len() == limits::SHEET_CELLS {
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
        if cells.rows.len().saturating_mul(cells.columns.len()) > 8 * limits::SHEET_CELLS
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

    fn row(&self, row: u32) -> Row<'static> {
        let first = self.filled.partition_point(|&(earlier, ..)| earlier < row);
        let (mut text, mut fields) = (Vec::new(), vec![Field::default(); self.columns.len()]);
        for (_, column, span) in self.filled[first..].iter().take_while(|cell| cell.0 == row) {
            let start = text.len();
            text.extend_from_slice(&self.text[span.start as usize..span.end as usize]);
            if let Some(field) = fields.get_mut((column - self.columns.start) as usize) {
                field.span = start..text.len();
            }
            text.push(b'\t');
        }
        let (sheet, column) = (self.name.clone(), self.columns.start as usize);
        let origin = Origin::Binary(Address::SheetCell { sheet, row: row as usize, column });
        Row { origin, text: text.into(), fields }
    }
}

fn too_big() -> InputError {
    InputError::new(format!(
        "a sheet is over the limit of {} cells; save it as CSV",
        limits::SHEET_CELLS
    ))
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

struct Current {
    cells: Cells,
    content: Content,
    rows: Range<u32>,
    has_grid: bool,
}

struct Reader {
    workbook: Workbook,
    names: std::vec::IntoIter<Arc<str>>,
    options: ReadOptions,
    current: Option<Current>,
    /// What was wrong with a sheet, which waits until the others have been read.
    doubt: Option<InputError>,
}

impl Reader {
    /// `None` for a sheet with no grid.
    fn start(&self, cells: Cells, out: &mut Vec<Piece>) -> Result<Option<Current>, InputError> {
        let mut rows = cells.rows.clone();
        let head: Vec<_> = rows.clone().take(HEAD_ROWS).map(|row| cells.row(row)).collect();
        let format = format!("workbook sheet {}", names::quoted(&cells.name));
        if let Some(start) = Start::find(&head, &self.options)
            && let Some(listing) = Listing::infer(&head, &start, &self.options)?
        {
            out.push(Piece::Description(listing.table.describe(&format)));
            rows.start += start.first_record as u32;
            return Ok(Some(Current {
                cells,
                content: Content::Listing(Box::new(listing)),
                rows,
                has_grid: true,
            }));
        }
        let content = Content::Sheet(Box::new(Sheet::rehearsed(&head, &self.options)));
        Ok((!rows.is_empty()).then_some(Current { cells, content, rows, has_grid: false }))
    }
}

impl Current {
    /// Reads a row, and says whether more follow.
    fn step(&mut self, out: &mut Vec<Piece>) -> Result<bool, InputError> {
        let row = self.rows.next().map(|row| self.cells.row(row));
        match &row {
            Some(row) => self.content.read(row, out)?,
            None => self.content.finish(out)?,
        }
        let name = || names::quoted(&self.cells.name);
        if !self.has_grid && !out.is_empty() {
            self.has_grid = true;
            out.insert(
                0,
                Piece::Description(format!("workbook sheet {}, a digit in each cell", name())),
            );
        } else if !self.has_grid && row.is_none() {
            out.push(Piece::Note(format!("sheet {} holds no grid", name())));
        }
        Ok(row.is_some())
    }
}

impl Batches for Reader {
    fn next_batch(&mut self, out: &mut Vec<Piece>) -> Result<bool, InputError> {
        let (name, next) = match self.current.take() {
            Some(mut current) => {
                (current.cells.name.clone(), current.step(out).map(|more| more.then_some(current)))
            }
            None => {
                let Some(name) = self.names.next() else {
                    return self.doubt.take().map_or(Ok(false), Err);
                };
                let cells =
                    contained("workbook", || Cells::load(&mut self.workbook, name.clone()))?;
                (name, self.start(cells, out))
            }
        };
        match next {
            Ok(current) => self.current = current,
            Err(error) => {
                self.doubt.get_or_insert(InputError::new(format!(
                    "sheet {}: {error}",
                    names::quoted(&name)
                )));
            }
        }
        Ok(true)
    }
}
