//! An array's numbers, a batch of grids at a time, in reading order and a byte each.

use std::io::{self, Read};

use super::header::{Header, MINUS_ONE, NumberType, UNFIT, cut_off};
use super::shape::ArrayShape;
use crate::cells::ZERO_AFTER_MINUS_ONE;
use crate::cells::tokens::{self, Histogram};
use crate::io::input::{InputError, Intake, ReadOptions, Stored, Stream};
use crate::model::{BLANK, Encoding, OUT_OF_RANGE, Stray};

pub(super) struct Array<'a> {
    pub header: Header,
    pub shape: ArrayShape,
    data: Data<'a>,
    /// How many records have been read.
    pub done: u64,
    /// The byte for a blank.
    blank: u8,
    /// The byte for a NaN, which is a blank unless 0 is a digit.
    nan: u8,
    has_zero: bool,
    pub minus_one_is_blank: bool,
}

enum Data<'a> {
    InOrder(Stream<'a>),
    /// Each cell has a strip of its own, with its number in every grid.
    Strips(Stored),
}

/// Some whole records.
pub(super) struct NumberBatch {
    /// A byte for each number.
    pub bytes: Vec<u8>,
    /// The numbers as they were, unless they were bytes.
    raw: Vec<u8>,
    element: NumberType,
}

impl<'a> Array<'a> {
    pub fn open(
        mut intake: Intake<'a>,
        options: &ReadOptions,
        stated: Option<usize>,
    ) -> Result<Self, InputError> {
        let header = Header::read(&mut intake)?;
        let blank = tokens::blank(options.tokens);
        let first = header.element.narrow(&intake.head()[..intake.head().len().min(2048)], blank);
        let count =
            |range: std::ops::Range<u8>| first.iter().filter(|byte| range.contains(byte)).count();
        let shape =
            ArrayShape::of(&header, stated, count(6..17) * 2 < count(1..6), options.class_axis)?;
        let nan = if tokens::shift(options.tokens) > 0 { UNFIT } else { blank };
        let data = match header.is_fortran {
            true => Data::Strips(
                intake.into_stored("a Fortran-ordered array that is not a file of its own")?,
            ),
            false => Data::InOrder(intake.into_stream()),
        };
        Ok(Self {
            header,
            shape,
            data,
            done: 0,
            blank,
            nan,
            has_zero: false,
            minus_one_is_blank: false,
        })
    }

    /// Up to `most` records: fewer if the file is cut off, which the next call reports.
    pub fn batch(&mut self, most: usize) -> Result<Option<NumberBatch>, InputError> {
        let element = self.header.element;
        let record = self.shape.numbers() * element.width;
        let count = (self.shape.count - self.done).min(most as u64) as usize;
        if count == 0 {
            return self.end().map(|()| None);
        }
        let mut raw = Vec::with_capacity(count * record);
        match &mut self.data {
            Data::InOrder(stream) => {
                _ = stream.take((count * record) as u64).read_to_end(&mut raw)?
            }
            Data::Strips(stored) => {
                raw.resize(count * record, 0);
                let mut strip = vec![0; count * element.width];
                for (at, place) in self.shape.fortran_order().enumerate() {
                    let start =
                        (place as u64 * self.shape.count + self.done) * element.width as u64;
                    stored.at(start).read_exact(&mut strip).map_err(or_cut_off)?;
                    for (number, record) in strip.chunks(element.width).zip(raw.chunks_mut(record))
                    {
                        record[at * element.width..][..element.width].copy_from_slice(number);
                    }
                }
            }
        }
        if raw.len() < record {
            return Err(cut_off());
        }
        raw.truncate(raw.len() - raw.len() % record);
        let is_first = self.done == 0;
        self.done += (raw.len() / record) as u64;
        if let Some(logits) = self.shape.logits {
            if is_first {
                logits.require_sure_axis(&raw, element)?;
            }
            return Ok(Some(NumberBatch {
                bytes: logits.digits(&raw, element, self.blank),
                raw: Vec::new(),
                element,
            }));
        } else if element.is_byte() {
            return Ok(Some(NumberBatch { bytes: raw, raw: Vec::new(), element }));
        }
        let mut bytes = element.narrow(&raw, self.nan);
        self.settle_minus_one(&mut bytes)?;
        Ok(Some(NumberBatch { bytes, raw, element }))
    }

    /// Reads past the last number, which is when an archive compares its checksum.
    fn end(&mut self) -> Result<(), InputError> {
        let Data::InOrder(stream) = &mut self.data else { return Ok(()) };
        match stream.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(InputError::new(
                "more data follows the array, and was not read; save each array to its own file",
            )),
        }
    }

    /// -1 is a blank only in a file that has no 0.
    fn settle_minus_one(&mut self, bytes: &mut [u8]) -> Result<(), InputError> {
        self.has_zero = self.has_zero || self.blank != BLANK || memchr::memchr(0, bytes).is_some();
        if self.has_zero && self.minus_one_is_blank {
            return Err(InputError::new(ZERO_AFTER_MINUS_ONE));
        }
        if memchr::memchr(MINUS_ONE, bytes).is_some() {
            self.minus_one_is_blank = !self.has_zero;
            let meaning = if self.has_zero { UNFIT } else { BLANK };
            bytes
                .iter_mut()
                .for_each(|byte| *byte = if *byte == MINUS_ONE { meaning } else { *byte });
        }
        Ok(())
    }
}

fn or_cut_off(error: io::Error) -> InputError {
    if error.kind() == io::ErrorKind::UnexpectedEof { cut_off() } else { error.into() }
}

impl NumberBatch {
    /// Takes the second of each two grids out, into a batch of their own.
    pub fn unpair(&mut self, area: usize) -> Self {
        fn split(all: &mut Vec<u8>, grid: usize) -> Vec<u8> {
            let every_other =
                |first| all.chunks(grid).skip(first).step_by(2).collect::<Vec<_>>().concat();
            let (firsts, seconds) = (every_other(0), every_other(1));
            *all = firsts;
            seconds
        }
        let raw = split(&mut self.raw, area * self.element.width);
        Self { bytes: split(&mut self.bytes, area), raw, element: self.element }
    }

    pub fn histogram(&self) -> Histogram {
        let mut histogram = Histogram::default();
        self.bytes.iter().take(8192).for_each(|&byte| histogram.add(byte.into()));
        histogram
    }

    /// The first grid from `from` on that has a number which a byte cannot hold.
    pub fn next_unfit(&self, from: usize, area: usize) -> Option<usize> {
        if self.raw.is_empty() {
            return None;
        }
        memchr::memchr(UNFIT, &self.bytes[from * area..]).map(|at| from + at / area)
    }

    /// One grid's values, and the numbers among them that are out of range.
    pub fn grid(&self, index: usize, area: usize, encoding: Encoding) -> (Vec<u8>, Vec<Stray>) {
        let bytes = &self.bytes[index * area..][..area];
        let values: Vec<_> = bytes.iter().map(|&byte| encoding.value(byte)).collect();
        let width = self.element.width;
        let stray = |cell: usize| {
            let raw = self.raw.get((index * area + cell) * width..).unwrap_or_default();
            let text = raw
                .get(..width)
                .map_or_else(|| bytes[cell].to_string(), |raw| self.element.text(raw));
            Stray { cell, text }
        };
        let strays = (0..area).filter(|&cell| values[cell] == OUT_OF_RANGE).map(stray).collect();
        (values, strays)
    }
}
