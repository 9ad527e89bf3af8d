//! A copy of a Parquet file with only some of its rows, and all of its columns.

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;

use crate::io::input::Stored;

/// `kept` are rising row numbers, counted from 0.
pub(super) fn copy(file: Stored, kept: &[u64]) -> Result<Vec<u8>> {
    let file = SerializedFileReader::new(file)?;
    let metadata = file.metadata().file_metadata();
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_key_value_metadata(metadata.key_value_metadata().cloned());
    let mut writer = SerializedFileWriter::new(
        Vec::new(),
        metadata.schema_descr().root_schema_ptr(),
        Arc::new(properties.build()),
    )?;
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
        copied.close()?;
        first = rows.end;
    }
    writer.into_inner()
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
