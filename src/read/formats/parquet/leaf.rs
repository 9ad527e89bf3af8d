//! One column of a Parquet file, a batch of rows at a time.

use std::ops::Range;

use parquet::basic::{ConvertedType, LogicalType};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;

use crate::model::{Encoding, OUT_OF_RANGE};
use crate::read::value::{Kind, Value};

/// A longer string in a list is a row, a grid or words.
const LONGEST_CELL: usize = 3;

/// The values that are not null.
enum LeafValues {
    Texts(Vec<ByteArray>),
    Integers(Vec<i64>),
    Floats(Vec<f64>),
}

impl LeafValues {
    /// Reads a DECIMAL by its scale, and the two bytes of a 16-bit float.
    fn into_numbers(self, descriptor: &ColumnDescPtr) -> Self {
        let is_decimal = descriptor.converted_type() == ConvertedType::DECIMAL;
        let scaled = |number: f64| number / 10_f64.powi(descriptor.type_scale());
        let big_endian = |bytes: &[u8]| {
            let sign = if bytes.first().is_some_and(|&first| first > 127) { -1.0 } else { 0.0 };
            bytes.iter().fold(sign, |number, &byte| number * 256.0 + f64::from(byte))
        };
        let half = |bytes: &[u8]| {
            bytes.first_chunk().map_or(f64::NAN, |&it| half::f16::from_le_bytes(it).into())
        };
        match self {
            Self::Integers(all) if is_decimal => {
                Self::Floats(all.into_iter().map(|it| scaled(it as f64)).collect())
            }
            Self::Texts(all) if is_decimal => {
                Self::Floats(all.iter().map(|it| scaled(big_endian(it.data()))).collect())
            }
            Self::Texts(all) if descriptor.logical_type_ref() == Some(&LogicalType::Float16) => {
                Self::Floats(all.iter().map(|it| half(it.data())).collect())
            }
            other => other,
        }
    }
}

/// Parquet keeps a list flat, with two levels for each slot: how much of its path is not null,
/// and in which list it goes on, 0 starting a row.
pub(super) struct LeafColumn {
    descriptor: ColumnDescPtr,
    values: LeafValues,
    defined: Vec<i16>,
    repeats: Vec<i16>,
    /// Each row's first slot and first value, and one more for the end.
    starts: Vec<(usize, usize)>,
}

impl LeafColumn {
    /// `None` for a type that cannot hold a grid.
    pub fn read(
        reader: &mut ColumnReader,
        descriptor: ColumnDescPtr,
        rows: usize,
    ) -> Result<Option<Self>> {
        let (mut defined, mut repeats) = (Vec::new(), Vec::new());
        let levels = (rows, &mut defined, &mut repeats);
        let is_unsigned =
            matches!(descriptor.converted_type(), ConvertedType::UINT_32 | ConvertedType::UINT_64);
        let values = match reader {
            ColumnReader::ByteArrayColumnReader(reader) => {
                LeafValues::Texts(values(reader, levels, |text| text)?)
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                LeafValues::Texts(values(reader, levels, ByteArray::from)?)
            }
            ColumnReader::Int32ColumnReader(reader) => {
                let widen = |number: i32| {
                    if is_unsigned { i64::from(number as u32) } else { number.into() }
                };
                LeafValues::Integers(values(reader, levels, widen)?)
            }
            ColumnReader::Int64ColumnReader(reader) => {
                let clamp = |number: i64| if is_unsigned && number < 0 { i64::MAX } else { number };
                LeafValues::Integers(values(reader, levels, clamp)?)
            }
            ColumnReader::FloatColumnReader(reader) => {
                LeafValues::Floats(values(reader, levels, f64::from)?)
            }
            ColumnReader::DoubleColumnReader(reader) => {
                LeafValues::Floats(values(reader, levels, |float| float)?)
            }
            ColumnReader::BoolColumnReader(_) | ColumnReader::Int96ColumnReader(_) => {
                return Ok(None);
            }
        };
        let values = values.into_numbers(&descriptor);
        let count = match &values {
            LeafValues::Texts(texts) => texts.len(),
            LeafValues::Integers(integers) => integers.len(),
            LeafValues::Floats(floats) => floats.len(),
        };
        let slots = count.max(defined.len());
        defined.resize(slots, 0);
        repeats.resize(slots, 0);
        let (mut starts, mut value, full) =
            (Vec::with_capacity(rows + 1), 0, descriptor.max_def_level());
        for (slot, (&defined, &repeat)) in defined.iter().zip(&repeats).enumerate() {
            if repeat == 0 {
                starts.push((slot, value));
            }
            value += usize::from(defined == full);
        }
        starts.push((slots, value));
        if starts.len() != rows + 1 || value != count {
            return Err(parquet::errors::ParquetError::General("a column has too few rows".into()));
        }
        Ok(Some(Self { descriptor, values, defined, repeats, starts }))
    }

    /// A row's slots and its values.
    fn extent(&self, row: usize) -> (Range<usize>, Range<usize>) {
        let (start, end) = (self.starts[row], self.starts[row + 1]);
        (start.0..end.0, start.1..end.1)
    }

    /// The items of a row that is a list of strings.
    pub fn texts(&self, row: usize) -> Vec<String> {
        let LeafValues::Texts(texts) = &self.values else { return Vec::new() };
        let (slots, mut values) = self.extent(row);
        let text = |slot: usize| {
            let at = (self.defined[slot] == self.descriptor.max_def_level())
                .then(|| values.next())
                .flatten();
            at.map_or(String::new(), |at| String::from_utf8_lossy(texts[at].data()).into_owned())
        };
        if self.descriptor.max_rep_level() > 0 { slots.map(text).collect() } else { Vec::new() }
    }

    /// A row as a value. A list keeps its nesting, but a list of longer strings is their lines.
    pub fn value(&self, row: usize) -> Value {
        let (slots, mut values) = self.extent(row);
        let depth = self.descriptor.max_rep_level() as usize;
        if let LeafValues::Texts(texts) = &self.values
            && (depth == 0 || texts[values.clone()].iter().any(|text| text.len() > LONGEST_CELL))
        {
            let lines: Vec<_> = texts[values].iter().map(ByteArray::data).collect();
            return scalar(String::from_utf8_lossy(&lines.join(&b'\n')));
        } else if values.is_empty() && slots.len() == 1 {
            return scalar("");
        }
        // The items so far of the list that is open at each level, the row itself being level 0.
        let mut open = vec![Vec::new(); depth + 1];
        for slot in slots.clone() {
            if slot > slots.start {
                close_lists(&mut open, self.repeats[slot] as usize);
            }
            let is_defined = self.defined[slot] == self.descriptor.max_def_level();
            open[depth].push(match (&self.values, is_defined.then(|| values.next()).flatten()) {
                (_, None) => scalar("null"),
                (LeafValues::Texts(texts), Some(at)) => {
                    scalar(String::from_utf8_lossy(texts[at].data()))
                }
                (LeafValues::Integers(integers), Some(at)) => scalar(integers[at].to_string()),
                (LeafValues::Floats(floats), Some(at)) => scalar(format!("{:?}", floats[at])),
            });
        }
        close_lists(&mut open, 0);
        open[0].pop().unwrap_or_default()
    }

    /// Adds a row's values to `out`, and says whether they were `count` plain cells.
    pub fn pack(&self, row: usize, count: usize, codes: &ValueTables, out: &mut Vec<u8>) -> bool {
        let (slots, values) = self.extent(row);
        let start = out.len();
        let is_regular = match self.descriptor.max_rep_level() {
            0 => true,
            1 => slots.len() == count,
            2 => {
                let is_row = |row: &[i16]| row[0] < 2 && row[1..].iter().all(|&level| level == 2);
                slots.len() == count
                    && self.repeats[slots.clone()].chunks(count.isqrt()).all(is_row)
            }
            _ => false,
        };
        let number = |number: i64| {
            u8::try_from(number).map_or(OUT_OF_RANGE, |n| codes.of_number[usize::from(n)])
        };
        match &self.values {
            _ if !is_regular || slots.len() != values.len() => {}
            LeafValues::Texts(texts) if values.len() == 1 && count > 1 => {
                out.extend(
                    texts[values.start].data().iter().map(|&byte| codes.of_text[usize::from(byte)]),
                );
            }
            LeafValues::Texts(_) => {}
            LeafValues::Integers(integers) => {
                out.extend(integers[values].iter().map(|&n| number(n)))
            }
            LeafValues::Floats(floats) => out.extend(floats[values].iter().map(|&float| {
                if float.fract() == 0.0 { number(float as i64) } else { OUT_OF_RANGE }
            })),
        }
        out.len() - start == count && memchr::memchr(OUT_OF_RANGE, &out[start..]).is_none()
    }
}

fn scalar(text: impl Into<Box<str>>) -> Value {
    Value::new(0..0, Kind::Decoded(text.into()))
}

/// Makes each list that is open below a level an item of the one above it.
fn close_lists(open: &mut [Vec<Value>], level: usize) {
    for inner in (level + 1..open.len()).rev() {
        let items = std::mem::take(&mut open[inner]);
        open[inner - 1].push(Value::list(0..0, items));
    }
}

fn values<T: DataType, V>(
    reader: &mut ColumnReaderImpl<T>,
    (rows, defined, repeats): (usize, &mut Vec<i16>, &mut Vec<i16>),
    convert: impl Fn(T::T) -> V,
) -> Result<Vec<V>> {
    let mut values = Vec::new();
    reader.read_records(rows, Some(defined), Some(repeats), &mut values)?;
    Ok(values.into_iter().map(convert).collect())
}

/// The value of each byte of text, and of each small number.
pub(super) struct ValueTables {
    of_text: [u8; 256],
    of_number: [u8; 256],
}

impl ValueTables {
    /// With no encoding, nothing of that kind is a value.
    pub fn new(text: Option<Encoding>, numbers: Option<Encoding>) -> Self {
        let table = |encoding: Option<Encoding>| {
            std::array::from_fn(|byte| {
                encoding.map_or(OUT_OF_RANGE, |encoding| encoding.value(byte as u8))
            })
        };
        Self { of_text: table(text), of_number: table(numbers) }
    }
}
