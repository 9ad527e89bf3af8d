//! Parquet, a few rows of one row group at a time.

mod keep;
mod leaf;
mod lists;

use std::collections::HashSet;
use std::io::{BufReader, Read};
use std::sync::Arc;

use leaf::{LeafColumn, ValueTables};
use lists::ListColumns;
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;

use super::split_grids;
use crate::cells::tokens;
use crate::io::input::{InputError, Intake, ReadOptions, Stored, contained, limits};
use crate::io::pieces::{Addressed, Document, Frame, Output, Packed, Part, Task, label};
use crate::model::{Address, Encoding, Record, Source, Symbols};
use crate::read::ledger;
use crate::read::table::{Column, SAMPLE_ROWS, Table, TableRow, cells};
use crate::read::value::Value;

const FORMAT: &str = "Parquet file";
/// What a row counts for in the size of a piece.
const ROW_BYTES: usize = 84;
/// Where rows are long, a batch has fewer.
const BATCH_BYTES: u64 = 4 << 20;

impl Length for Stored {
    fn len(&self) -> u64 {
        self.length()
    }
}

impl ChunkReader for Stored {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::new(self.at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes, ParquetError> {
        if start.saturating_add(length as u64) > self.length() {
            return Err(ParquetError::General("it points past its end".to_owned()));
        }
        let mut bytes = vec![0; length];
        self.at(start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

fn damaged(error: ParquetError) -> InputError {
    let cause = match error {
        ParquetError::General(cause) | ParquetError::EOF(cause) | ParquetError::NYI(cause) => cause,
        other => other.to_string(),
    };
    InputError::new(format!("the {FORMAT} is damaged: {cause}"))
}

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !matches!(intake.head(), [b'P', b'A', b'R', b'1', 0..=8 | 0x15, ..]) {
        return Ok(None);
    }
    let stored = intake.take().into_stored("Parquet that is not a file of its own")?;
    if stored.get_bytes(stored.length().saturating_sub(4), 4).map_err(damaged)? != b"PAR1"[..] {
        return Err(InputError::new(format!("the {FORMAT} is cut off; copy or download it again")));
    }
    let file = contained(FORMAT, || SerializedFileReader::new(stored.clone()).map_err(damaged))?;
    let columns = file.metadata().file_metadata().schema_descr().columns();
    if columns.len() > limits::FIELDS {
        return Err(InputError::new(format!(
            "the table has over {} columns, the limit",
            limits::FIELDS
        )));
    }
    let mut names: Vec<_> = columns.iter().map(|column| name(column)).collect();
    let (rows, lists) = (
        file.metadata().file_metadata().num_rows().unsigned_abs(),
        Arc::new(ListColumns::of(&names)),
    );
    let mut scan = Scan::new(file, vec![true; names.len()], lists.clone());
    let (mut sample, mut is_split) = (Vec::new(), false);
    while sample.len() < SAMPLE_ROWS {
        let Some(batch) = scan.batch(SAMPLE_ROWS - sample.len())? else { break };
        is_split |= split_grids::may_lie_in(
            &names,
            &Vec::from_iter((0..batch.rows).map(|row| batch.texts(row))),
        );
        sample.extend((0..batch.rows).flat_map(|row| batch.records(row)));
    }
    if sample.is_empty() {
        return Err(InputError::no_grid("the Parquet table has no rows"));
    }
    lists.rename(&mut names, &sample);
    let table = Table::infer(cells::columns(&names, &sample, options), &sample, options)?;
    if table.is_none() && is_split {
        let why = split_grids::why("this Parquet table");
        return Ok(Some(Document::of_records(vec![Record::not_read(Source::Memory, why)])));
    }
    let table =
        table.ok_or_else(|| InputError::no_grid("no column of this Parquet table holds a grid"))?;
    // A column of numbers can hold no grid and name no rule.
    let is_numeric = |it: &&Column| sample.iter().any(|row| row.string(it).parse::<f64>().is_ok());
    let remarks: Vec<_> = table.others.iter().filter(|it| !is_numeric(it)).cloned().collect();
    let mut wanted = vec![false; names.len()];
    let roles =
        [&table.answer, &table.label, &table.group].into_iter().flatten().chain([&table.puzzle]);
    roles
        .chain(&remarks)
        .chain(&table.rules)
        .for_each(|column| wanted[column.fields.clone()].fill(true));
    lists.complete(&mut wanted);
    let description = table.describe("Parquet");
    let (plan, mut scan) = (
        Arc::new(RowReader { packing: Packing::of(&table), table, remarks }),
        Scan::new(scan.file, wanted, lists),
    );
    let next = move |bytes: usize| {
        let (batch, plan) = (scan.batch(bytes.div_ceil(ROW_BYTES))?.map(Arc::new), plan.clone());
        Ok(batch.map(|batch| Box::new(move |out: &mut Output| plan.read(&batch, out)) as Task))
    };
    let mut document = Document::of_tasks(next).described(description);
    document.copier = Some(Box::new(move |count, kept| match count == rows {
        true => contained(FORMAT, || keep::copy(stored, kept).map_err(damaged)),
        false => Err(InputError::new(
            "--keep needs one record in each row, and here some have several replies",
        )),
    }));
    Ok(Some(document))
}

/// A column's path, without the levels that Parquet wraps a list in.
fn name(column: &ColumnDescriptor) -> String {
    let is_wrapper = |part: &str| matches!(part, "list" | "element" | "item" | "array" | "bag");
    let parts = column.path().parts().iter().map(String::as_str).enumerate();
    let kept: Vec<_> =
        parts.filter(|&(at, part)| at == 0 || !is_wrapper(part)).map(|(_, part)| part).collect();
    kept.join(".")
}

/// A pass over some of the columns.
struct Scan {
    file: SerializedFileReader<Stored>,
    wanted: Vec<bool>,
    lists: Arc<ListColumns>,
    next_group: usize,
    readers: Vec<Option<ColumnReader>>,
    left_in_group: u64,
    /// The size of an average row in this group.
    row_bytes: u64,
    done: u64,
}

struct ColumnBatch {
    leaves: Vec<Option<LeafColumn>>,
    lists: Arc<ListColumns>,
    first: u64,
    rows: usize,
}

impl Scan {
    fn new(file: SerializedFileReader<Stored>, wanted: Vec<bool>, lists: Arc<ListColumns>) -> Self {
        Self {
            file,
            wanted,
            lists,
            next_group: 0,
            readers: Vec::new(),
            left_in_group: 0,
            row_bytes: 0,
            done: 0,
        }
    }

    fn batch(&mut self, most: usize) -> Result<Option<ColumnBatch>, InputError> {
        contained(FORMAT, || {
            while self.left_in_group == 0 {
                if self.next_group == self.file.num_row_groups() {
                    return Ok(None);
                }
                self.open_group()?;
            }
            let most = BATCH_BYTES.div_ceil(self.row_bytes.max(1)).min(most as u64);
            let (first, rows) = (self.done, self.left_in_group.min(most) as usize);
            self.left_in_group -= rows as u64;
            self.done += rows as u64;
            let schema = self.file.metadata().file_metadata().schema_descr();
            let leaves = self.readers.iter_mut().enumerate().map(|(index, reader)| match reader {
                Some(reader) => {
                    LeafColumn::read(reader, schema.column(index), rows).map_err(damaged)
                }
                None => Ok(None),
            });
            Ok(Some(ColumnBatch {
                leaves: leaves.collect::<Result<_, _>>()?,
                lists: self.lists.clone(),
                first,
                rows,
            }))
        })
    }

    fn open_group(&mut self) -> Result<(), InputError> {
        let group = self.file.get_row_group(self.next_group).map_err(damaged)?;
        self.next_group += 1;
        let rows = u64::try_from(group.metadata().num_rows());
        self.left_in_group =
            rows.map_err(|error| damaged(ParquetError::General(error.to_string())))?;
        self.row_bytes =
            group.metadata().total_byte_size().unsigned_abs() / self.left_in_group.max(1);
        self.readers.clear();
        for (index, &is_wanted) in self.wanted.iter().enumerate() {
            self.readers.push(
                is_wanted.then(|| group.get_column_reader(index)).transpose().map_err(damaged)?,
            );
        }
        Ok(())
    }
}

impl ColumnBatch {
    fn value(&self, row: usize, index: usize) -> Value {
        self.leaves[index].as_ref().map(|leaf| leaf.value(row)).unwrap_or_default()
    }

    /// A field's text, with a comma between the items of a list.
    fn text(&self, row: usize, index: usize) -> String {
        fn joined(value: &Value) -> String {
            match value.is_scalar() {
                true => value.text(&[]).into_owned(),
                false => Vec::from_iter(value.items().iter().map(joined)).join(","),
            }
        }
        joined(&self.value(row, index))
    }

    fn texts(&self, row: usize) -> Vec<String> {
        (0..self.leaves.len()).map(|index| self.text(row, index)).collect()
    }

    /// A row, once for each exchange of its chat if it has one.
    fn records(&self, row: usize) -> Vec<TableRow<'static>> {
        let items =
            |index: usize| self.leaves[index].as_ref().map_or(Vec::new(), |leaf| leaf.texts(row));
        let record = |exchanges_after| {
            let mut record = TableRow::binary(Address::Row(self.first + row as u64), []);
            record.fields = (0..self.leaves.len()).map(|index| self.value(row, index)).collect();
            self.lists.fill_in(&mut record, &items, exchanges_after);
            record
        };
        (0..self.lists.exchanges(&items)).rev().map(record).collect()
    }
}

/// How ordinary rows become values without being written out as text.
struct Packing {
    frame: Frame,
    codes: ValueTables,
}

impl Packing {
    fn of(table: &Table) -> Option<Self> {
        (table.group.is_none()
            && table.rules.is_empty()
            && table.rules_named.is_empty()
            && tokens::shift(table.grids.options().tokens) <= 0)
            .then_some(())?;
        let (size, text) = (table.grids.expected_size()?, table.frame.clone());
        let blank = match &text {
            Some(frame) => frame.blank.clone(),
            None if table.grids.options().symbols.is_some() => return None,
            None => table.grids.clone().blank_entry(size, None).ok()?,
        };
        let numbers = tokens::encoding(size, table.grids.options().tokens);
        let numbers = (blank.symbols == Symbols::Numbers).then_some(numbers);
        let codes = ValueTables::new(text.map(|frame| frame.encoding), numbers);
        let is_square = blank.puzzle.givens.len() == size * size;
        is_square.then_some(Self { frame: Frame { blank, encoding: Encoding::raw(size) }, codes })
    }

    /// Adds a row to `packed`, if it is ordinary.
    fn pack(&self, table: &Table, batch: &ColumnBatch, row: usize, packed: &mut Packed) -> bool {
        let area = self.frame.blank.puzzle.givens.len();
        let pack = |column: &Column, out: &mut Vec<u8>| {
            let count = if column.is_cells() { 1 } else { area };
            let is_plain = |leaf: &Option<LeafColumn>| {
                leaf.as_ref().is_some_and(|l| l.pack(row, count, &self.codes, out))
            };
            column.fields.len() * count == area
                && batch.leaves[column.fields.clone()].iter().all(is_plain)
        };
        let before = packed.puzzles.len();
        let is_ordinary = pack(&table.puzzle, &mut packed.puzzles)
            && table
                .answer
                .as_ref()
                .zip(packed.answers.as_mut())
                .is_none_or(|(column, out)| pack(column, out));
        if !is_ordinary {
            packed.puzzles.truncate(before);
            packed.answers.iter_mut().for_each(|answers| answers.truncate(before));
        }
        is_ordinary
    }
}

struct RowReader {
    table: Table,
    remarks: Vec<Column>,
    packing: Option<Packing>,
}

impl RowReader {
    fn read(&self, batch: &Arc<ColumnBatch>, out: &mut Output) -> Result<(), InputError> {
        let (mut row, mut harmless) = (0, HashSet::new());
        let mut is_harmless = |text: String| {
            harmless.contains(&text)
                || ledger::is_harmless(text.as_bytes(), &self.table.expected)
                    && harmless.insert(text)
        };
        while row < batch.rows {
            if let Some(packing) = &self.packing {
                let labels = self.table.label.as_ref().map(|column| column.fields.start);
                let mut packed = Packed {
                    frame: packing.frame.clone(),
                    puzzles: Vec::new(),
                    answers: self.table.answer.as_ref().map(|_| Vec::new()),
                    addresses: Arc::new(PackedRows { batch: batch.clone(), first: row, labels }),
                };
                while row < batch.rows
                    && self.remarks.iter().all(|it| is_harmless(batch.text(row, it.fields.start)))
                    && packing.pack(&self.table, batch, row, &mut packed)
                {
                    row += 1;
                }
                out.parts
                    .extend((!packed.puzzles.is_empty()).then(|| Part::Packed(Box::new(packed))));
            }
            if row < batch.rows {
                batch.records(row).iter().try_for_each(|record| self.table.read(record, out))?;
                row += 1;
            }
        }
        Ok(())
    }
}

/// Rows of a batch from `first` on, and the column that has their labels.
struct PackedRows {
    batch: Arc<ColumnBatch>,
    first: usize,
    labels: Option<usize>,
}

impl Addressed for PackedRows {
    fn sources(&self, index: usize) -> [Source; 2] {
        Address::Row(self.batch.first).sources(self.first + index)
    }

    fn label(&self, index: usize) -> Option<String> {
        label(self.batch.text(self.first + index, self.labels?).as_bytes())
    }
}
