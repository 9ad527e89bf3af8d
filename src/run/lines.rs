//! Jobs from text. Threads read and sieve their blocks side by side, then take turns only to
//! number their lines and to show the plain reader those that did not fit the lane.

use std::io;
use std::ops::Range;

use super::blocks::Blocks;
use super::grids::{First, Grids, line_around};
use super::job::{self, Item, Job, Pace};
use super::lane::{self, Stretch};
use super::pieces;
use super::turns::Turns;
use crate::check::sieve::{self, Batch, Spot};
use crate::model::BoxShape;
use crate::read::{Bytes, InputError, Lane, LineReader, Piece};

pub(super) struct Feed<'a> {
    blocks: Blocks<'a>,
    lane: Option<(Lane, BoxShape)>,
    reading: Turns<Reading<'a>>,
}

#[derive(Default)]
pub(super) struct Buffers {
    text: Vec<u8>,
    spots: Vec<Spot>,
    signs: Vec<u8>,
}

struct Reading<'a> {
    reader: Box<dyn LineReader + 'a>,
    lines: u64,
    records: u64,
    failed: bool,
}

/// A block after the part of its work that needs no turn.
struct Sieved<'a> {
    text: &'a [u8],
    stretches: Vec<Stretch>,
    /// All of the block's spots, of which each fitting stretch is a part.
    grids: Option<Grids<'a>>,
}

impl<'a> Feed<'a> {
    pub(super) fn new(
        bytes: Bytes<'a>,
        reader: Box<dyn LineReader + 'a>,
        lane: Option<Lane>,
        pace: Pace,
    ) -> io::Result<Self> {
        let lane = lane.and_then(|lane| lane.frame.blank.puzzle.plain_boxes().map(|it| (lane, it)));
        let reading = Turns::new(Reading { reader, lines: 0, records: 0, failed: false });
        Ok(Self { blocks: Blocks::new(bytes, pace)?, lane, reading })
    }

    fn sieve<'b>(&'b self, lines: Range<usize>, buffers: &'b mut Buffers) -> Sieved<'b> {
        let Buffers { text, spots, signs } = buffers;
        let text = &text[lines];
        let Some((lane, shape)) = &self.lane else {
            return Sieved { text, stretches: vec![Stretch::Loose(0..text.len())], grids: None };
        };
        let stretches = lane::scan(lane, text, spots);
        let (encoding, answers) = (lane.frame.encoding, lane.answer_field.map(|_| text));
        let batch = Batch { shape: *shape, encoding, puzzles: text, answers, spots };
        sieve::sieve(&batch, signs);
        let stretches = lane::release_foreign(stretches, &batch, signs);
        let grids = Grids { frame: &lane.frame, batch, signs, first: First::Memory };
        Sieved { text, stretches, grids: Some(grids) }
    }
}

impl job::Feed for Feed<'_> {
    type Buffers = Buffers;

    fn next<'a>(&'a self, buffers: &'a mut Buffers) -> Option<Job<'a>> {
        let block = self.blocks.next(&mut buffers.text)?;
        let sieved = block.lines.map(|lines| self.sieve(lines, buffers));
        self.reading.take(block.index, |reading| {
            if reading.failed {
                return None;
            }
            let mut items = Vec::new();
            let error = sieved.and_then(|it| reading.read(it, block.is_last, &mut items)).err();
            let first_record = reading.records + 1;
            reading.records += items.iter().map(Item::records).sum::<usize>() as u64;
            reading.failed = error.is_some();
            let (index, is_last, part) = (block.index, block.is_last || reading.failed, block.part);
            Some(Job { index, first_record, items, error, is_last, part })
        })?
    }

    fn close(&self) {
        self.reading.close();
    }
}

impl Reading<'_> {
    fn read<'a>(
        &mut self,
        block: Sieved<'a>,
        is_last: bool,
        items: &mut Vec<Item<'a>>,
    ) -> Result<(), InputError> {
        for stretch in block.stretches {
            match (stretch, &block.grids) {
                (Stretch::Loose(bytes), _) => self.read_plainly(&block.text[bytes], items)?,
                (Stretch::Fit(spots), Some(grids)) => self.bypass(grids, spots, items)?,
                (Stretch::Fit(_), None) => {}
            }
        }
        if is_last { collect(items, |out| self.reader.finish(out)) } else { Ok(()) }
    }

    fn read_plainly(&mut self, text: &[u8], items: &mut Vec<Item>) -> Result<(), InputError> {
        collect(items, |out| {
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', text) {
                self.lines += 1;
                self.reader.line(self.lines, &text[start..end], out)?;
                start = end + 1;
            }
            Ok(())
        })
    }

    fn bypass<'a>(
        &mut self,
        all: &Grids<'a>,
        spots: Range<usize>,
        items: &mut Vec<Item<'a>>,
    ) -> Result<(), InputError> {
        for index in spots.clone() {
            if collect(items, |out| self.reader.stand_aside(out)) {
                let batch = Batch { spots: &all.batch.spots[index..spots.end], ..all.batch };
                let (signs, first) = (&all.signs[index..spots.end], First::Line(self.lines + 1));
                self.lines += signs.len() as u64;
                items.push(Item::Grids(Grids { frame: all.frame, batch, signs, first }));
                break;
            }
            let line = line_around(&all.batch, index);
            self.read_plainly(&all.batch.puzzles[line.start..=line.end], items)?;
        }
        Ok(())
    }
}

/// Keeps what a reader puts out, even if it then fails.
fn collect<R>(items: &mut Vec<Item>, read: impl FnOnce(&mut Vec<Piece>) -> R) -> R {
    let mut out = Vec::new();
    let result = read(&mut out);
    out.into_iter().for_each(|piece| pieces::unpack(piece, |item| items.push(item)));
    result
}
