//! A copy of a Parquet file with only some of its rows, and all of its columns.

use std::sync::Arc;

use parquet::basic::{Compression, Repetition, Type as Physical};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{DataType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;
use serde_json::{Value, json};

use crate::io::input::Stored;

/// `kept` are rising row numbers, counted from 0.
pub(super) fn copy(file: Stored, kept: &[u64]) -> Result<Vec<u8>> {
    let file = SerializedFileReader::new(file)?;
    let metadata = file.metadata().file_metadata();
    let mut notes = metadata.key_value_metadata().cloned();
    let mut schema = metadata.schema_descr().root_schema_ptr();
    let ids = notes.as_mut().and_then(Ids::take_from);
    if ids.is_some() {
        let column = Type::primitive_type_builder(Ids::COLUMN, Physical::INT64)
            .with_repetition(Repetition::REQUIRED);
        let fields = [schema.get_fields(), &[Arc::new(column.build()?)]].concat();
        schema = Arc::new(Type::group_type_builder(schema.name()).with_fields(fields).build()?);
    }
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_key_value_metadata(notes);
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::new(properties.build()))?;
    let mut first = 0;
    for index in 0..file.num_row_groups() {
        let (group, mut copied) = (file.get_row_group(index)?, writer.next_row_group()?);
        let rows = first..first + group.metadata().num_rows().unsigned_abs();
        let wanted = || rows.clone().map(|row| kept.binary_search(&row).is_ok());
        for index in 0..group.num_columns() {
            let mut column =
                copied.next_column()?.ok_or(ParquetError::General("a column is missing".into()))?;
            match (group.get_column_reader(index)?, column.untyped()) {
                (ColumnReader::BoolColumnReader(from), ColumnWriter::BoolColumnWriter(to)) => {
                    copy_rows(from, to, wanted())
                }
                (ColumnReader::Int32ColumnReader(from), ColumnWriter::Int32ColumnWriter(to)) => {
                    copy_rows(from, to, wanted())
                }
                (ColumnReader::Int64ColumnReader(from), ColumnWriter::Int64ColumnWriter(to)) => {
                    copy_rows(from, to, wanted())
                }
                (ColumnReader::Int96ColumnReader(from), ColumnWriter::Int96ColumnWriter(to)) => {
                    copy_rows(from, to, wanted())
                }
                (ColumnReader::FloatColumnReader(from), ColumnWriter::FloatColumnWriter(to)) => {
                    copy_rows(from, to, wanted())
                }
                (ColumnReader::DoubleColumnReader(from), ColumnWriter::DoubleColumnWriter(to)) => {
                    copy_rows(from, to, wanted())
                }
                (
                    ColumnReader::ByteArrayColumnReader(from),
                    ColumnWriter::ByteArrayColumnWriter(to),
                ) => copy_rows(from, to, wanted()),
                (
                    ColumnReader::FixedLenByteArrayColumnReader(from),
                    ColumnWriter::FixedLenByteArrayColumnWriter(to),
                ) => copy_rows(from, to, wanted()),
                _ => Err(ParquetError::General("a column changes its type".into())),
            }?;
            column.close()?;
        }
        if let Some(ids) = &ids
            && let Some(mut column) = copied.next_column()?
        {
            let own = kept.iter().filter(|row| rows.contains(row)).map(|&row| ids.of(row));
            column.typed::<Int64Type>().write_batch(&Vec::from_iter(own), None, None)?;
            column.close()?;
        }
        copied.close()?;
        first = rows.end;
    }
    writer.into_inner()
}

/// The ids that pandas keeps only as a range, which no longer holds once rows are dropped.
struct Ids {
    start: i64,
    step: i64,
}

impl Ids {
    /// The name that pandas itself gives to a stored index.
    const COLUMN: &str = "__index_level_0__";

    /// Rewrites the file's metadata to say that the ids are in a column. Plain row numbers are no ids.
    fn take_from(notes: &mut Vec<KeyValue>) -> Option<Self> {
        let note = notes.iter_mut().find(|note| note.key == "pandas")?.value.as_mut()?;
        let mut pandas: Value = serde_json::from_str(note).ok()?;
        let range = pandas.get_mut("index_columns")?.get_mut(0)?;
        let ids = Self { start: range.get("start")?.as_i64()?, step: range["step"].as_i64()? };
        let name = std::mem::replace(range, json!(Self::COLUMN))["name"].take();
        if (ids.start, ids.step, name.is_null()) == (0, 1, true) {
            return None;
        }
        pandas["columns"].as_array_mut()?.push(json!({
            "name": name,
            "field_name": Self::COLUMN,
            "pandas_type": "int64",
            "numpy_type": "int64",
            "metadata": null,
        }));
        *note = pandas.to_string();
        // This lists the old columns, and holds a copy of the old note.
        notes.retain(|note| note.key != "ARROW:schema");
        Some(ids)
    }

    fn of(&self, row: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row.cast_signed()))
    }
}

fn copy_rows<T: DataType>(
    mut from: ColumnReaderImpl<T>,
    to: &mut ColumnWriterImpl<T>,
    wanted: impl Iterator<Item = bool>,
) -> Result<()> {
    let (mut defined, mut repeats, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for is_wanted in wanted {
        let before = (defined.len(), repeats.len(), values.len());
        from.read_records(1, Some(&mut defined), Some(&mut repeats), &mut values)?;
        if !is_wanted {
            defined.truncate(before.0);
            repeats.truncate(before.1);
            values.truncate(before.2);
        }
    }
    let is_empty = defined.is_empty() && values.is_empty();
    let [defined, repeats] =
        [&defined[..], &repeats[..]].map(|levels| Some(levels).filter(|it| !it.is_empty()));
    if is_empty { Ok(()) } else { to.write_batch(&values, defined, repeats).map(drop) }
}
