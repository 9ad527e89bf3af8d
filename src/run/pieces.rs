//! Jobs from a reader that yields its own pieces. Threads take turns at the reader, and sieve
//! packed grids side by side.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::grids::{self, First, Grids};
use super::job::{self, Item, Job, Pace};
use super::turns::lock;
use crate::check::sieve::{self, Batch, Spot};
use crate::model::{Record, Source};
use crate::read::{InputError, Packed, Piece, Pieces};

/// What a record that is already read counts for in the size of a job.
const RECORD_WEIGHT: usize = 512;

pub(super) struct Feed<'a> {
    reading: Mutex<Reading<'a>>,
    pace: Pace,
}

struct Reading<'a> {
    pieces: Pieces<'a>,
    /// Packed grids, with how many of them have been handed out.
    begun: Option<(Arc<Packed>, usize)>,
    jobs: u64,
    records: u64,
    weight: u64,
    ended: bool,
}

#[derive(Default)]
pub(super) struct Buffers {
    packed: Option<Arc<Packed>>,
    spots: Vec<Spot>,
    signs: Vec<u8>,
}

impl<'a> Feed<'a> {
    pub(super) fn new(pieces: Pieces<'a>, pace: Pace) -> Self {
        let reading = Reading { pieces, begun: None, jobs: 0, records: 0, weight: 0, ended: false };
        Self { reading: Mutex::new(reading), pace }
    }
}

impl job::Feed for Feed<'_> {
    type Buffers = Buffers;

    fn next<'a>(&'a self, buffers: &'a mut Buffers) -> Option<Job<'a>> {
        // Freed first, so that the reader's next piece lands in memory that is still in the cache.
        buffers.packed = None;
        let mut reading = lock(&self.reading);
        if reading.ended {
            return None;
        }
        let (index, first_record) = (reading.jobs, reading.records + 1);
        let size = self.pace.bytes_after(reading.weight);
        let mut items = Vec::new();
        let error = reading.gather(size, &mut items).err();
        let packed = reading.split_packed(size);
        reading.jobs += 1;
        reading.weight += size as u64;
        reading.ended |= error.is_some();
        let is_last = reading.ended;
        drop(reading);

        if let Some((packed, range)) = packed {
            sieve_packed(packed, range, buffers, &mut items);
        }
        Some(Job { index, first_record, items, error, is_last, part: None })
    }

    fn close(&self) {
        lock(&self.reading).ended = true;
    }
}

impl Reading<'_> {
    /// Takes pieces until the job is full or packed grids come.
    fn gather(&mut self, size: usize, items: &mut Vec<Item>) -> Result<(), InputError> {
        while self.begun.is_none() && !self.ended && items.len() * RECORD_WEIGHT < size {
            match self.pieces.next().transpose()? {
                None => self.ended = true,
                Some(Piece::Packed(packed)) => self.begun = Some((packed.into(), 0)),
                Some(piece) => unpack(piece, |item| {
                    self.records += item.records() as u64;
                    items.push(item);
                }),
            }
        }
        Ok(())
    }

    fn split_packed(&mut self, size: usize) -> Option<(Arc<Packed>, Range<usize>)> {
        let (packed, start) = self.begun.take()?;
        let area = packed.frame.blank.puzzle.givens.len();
        let count = packed.puzzles.len() / area;
        let end = count.min(start + size.div_ceil(area));
        self.records += (end - start) as u64;
        self.begun = (end < count).then(|| (packed.clone(), end));
        Some((packed, start..end))
    }
}

fn sieve_packed<'a>(
    packed: Arc<Packed>,
    range: Range<usize>,
    buffers: &'a mut Buffers,
    items: &mut Vec<Item<'a>>,
) {
    let Buffers { packed: held, spots, signs } = buffers;
    let packed = &**held.insert(packed);
    let Some(shape) = packed.frame.blank.puzzle.plain_boxes() else {
        return items.extend(range.map(|index| Item::Record(Box::new(record(packed, index)))));
    };
    let area = shape.size() * shape.size();
    spots.clear();
    spots.extend(sieve::packed_spots(area, range.len()));
    let batch = Batch {
        shape,
        encoding: packed.frame.encoding,
        puzzles: &packed.puzzles[range.start * area..],
        answers: packed.answers.as_ref().map(|answers| &answers[range.start * area..]),
        spots,
    };
    sieve::sieve(&batch, signs);
    let first = First::Address(grids::advanced(&packed.first, range.start));
    items.push(Item::Grids(Grids { frame: &packed.frame, batch, signs, first }));
}

/// The plain way to take a piece: packed grids become one record each.
pub(super) fn unpack(piece: Piece, mut each: impl FnMut(Item<'static>)) {
    match piece {
        Piece::Record(record) => each(Item::Record(record)),
        Piece::Description(text) => each(Item::Description(text)),
        Piece::Note(text) => each(Item::Note(text)),
        Piece::Packed(packed) => {
            let count = packed.puzzles.len() / packed.frame.blank.puzzle.givens.len();
            (0..count).for_each(|index| each(Item::Record(Box::new(record(&packed, index)))));
        }
    }
}

fn record(packed: &Packed, index: usize) -> Record {
    let area = packed.frame.blank.puzzle.givens.len();
    let bytes = index * area..(index + 1) * area;
    let answer = packed.answers.as_ref().map(|answers| &answers[bytes.clone()]);
    let sources = [(); 2].map(|()| Source::Binary(grids::advanced(&packed.first, index)));
    grids::record(&packed.frame, &packed.puzzles[bytes], answer, sources)
}
