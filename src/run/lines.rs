//! Jobs from text. Threads read and sieve their blocks side by side, then take turns only to
//! number their lines and to show the plain reader those that did not fit the lane.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use super::blocks::{Block, Blocks};
use super::grids::{First, Grids, line_around};
use super::job::{self, Item, Job, Pace};
use super::lane::{self, Stretch};
use super::pieces;
use super::turns::Turns;
use crate::check::sieve::{self, Batch, Spot};
use crate::model::BoxShape;
use crate::read::{Bytes, InputError, Lane, LineReader, Piece};

/// A thread whose turn has not come reads on, so that a slower one does not set its pace.
const MOST_BLOCKS_IN_HAND: usize = 4;

pub(super) struct Feed<'a> {
    blocks: Blocks<'a>,
    blocks_in_hand: usize,
    lane: Option<(Lane, BoxShape)>,
    reading: Turns<Reading<'a>>,
}

#[derive(Default)]
pub(super) struct Buffers {
    awaiting_turn: VecDeque<(Block, Sieved)>,
    /// What the thread's present job borrows.
    in_use: Option<Sieved>,
    spare: Vec<Sieved>,
}

/// A block after the part of its work that needs no turn.
#[derive(Default)]
struct Sieved {
    buffer: Vec<u8>,
    stretches: Vec<Stretch>,
    spots: Vec<Spot>,
    signs: Vec<u8>,
}

struct Reading<'a> {
    reader: Box<dyn LineReader + 'a>,
    lines: u64,
    records: u64,
    failed: bool,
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
        // Blocks in hand hold up other threads if their holder waits on a pipe or a long job.
        let reads_ahead = pace.is_light && lane.is_some() && matches!(bytes, Bytes::File { .. });
        let blocks_in_hand = if reads_ahead { MOST_BLOCKS_IN_HAND } else { 1 };
        Ok(Self { blocks: Blocks::new(bytes, pace)?, blocks_in_hand, lane, reading })
    }

    /// Reads and sieves blocks until the turn of the first has come, or the hand is full.
    fn fill_hand(&self, Buffers { awaiting_turn, spare, .. }: &mut Buffers) {
        while awaiting_turn.len() < self.blocks_in_hand
            && !awaiting_turn.front().is_some_and(|(block, _)| self.reading.is_due(block.index))
        {
            let mut sieved = spare.pop().unwrap_or_default();
            let Some(block) = self.blocks.next(&mut sieved.buffer) else { return };
            self.sieve(block.lines.clone().unwrap_or_default(), &mut sieved);
            awaiting_turn.push_back((block, sieved));
        }
    }

    fn sieve(&self, lines: Range<usize>, Sieved { buffer, stretches, spots, signs }: &mut Sieved) {
        let text = &buffer[lines];
        let Some((lane, shape)) = &self.lane else {
            return *stretches = vec![Stretch::Loose(0..text.len())];
        };
        let scanned = lane::scan(lane, text, spots);
        let batch = batch(lane, *shape, text, spots);
        sieve::sieve(&batch, signs);
        *stretches = lane::release_foreign(scanned, &batch, signs);
    }

    /// All of a block's spots, of which each fitting stretch is a part.
    fn grids<'b>(&'b self, text: &'b [u8], sieved: &'b Sieved) -> Option<Grids<'b>> {
        let (lane, shape) = self.lane.as_ref()?;
        let batch = batch(lane, *shape, text, &sieved.spots);
        Some(Grids { frame: &lane.frame, batch, signs: &sieved.signs, first: First::Memory })
    }
}

fn batch<'a>(lane: &Lane, shape: BoxShape, text: &'a [u8], spots: &'a [Spot]) -> Batch<'a> {
    let (encoding, answers) = (lane.frame.encoding, lane.answer_field.map(|_| text));
    Batch { shape, encoding, puzzles: text, answers, spots }
}

impl job::Feed for Feed<'_> {
    type Buffers = Buffers;

    fn next<'a>(&'a self, buffers: &'a mut Buffers) -> Option<Job<'a>> {
        buffers.spare.extend(buffers.in_use.take());
        self.fill_hand(buffers);
        let (Block { index, lines, is_last, part }, sieved) = buffers.awaiting_turn.pop_front()?;
        let sieved = &*buffers.in_use.insert(sieved);
        self.reading.take(index, |reading| {
            if reading.failed {
                return None;
            }
            let mut items = Vec::new();
            let read = lines.and_then(|lines| {
                let text = &sieved.buffer[lines];
                reading.read(text, &sieved.stretches, self.grids(text, sieved), &mut items)?;
                if is_last { collect(&mut items, |out| reading.reader.finish(out)) } else { Ok(()) }
            });
            let first_record = reading.records + 1;
            reading.records += items.iter().map(Item::records).sum::<usize>() as u64;
            reading.failed = read.is_err();
            let (error, is_last) = (read.err(), is_last || reading.failed);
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
        text: &[u8],
        stretches: &[Stretch],
        grids: Option<Grids<'a>>,
        items: &mut Vec<Item<'a>>,
    ) -> Result<(), InputError> {
        stretches.iter().cloned().try_for_each(|stretch| match (stretch, &grids) {
            (Stretch::Loose(bytes), _) => self.read_plainly(&text[bytes], items),
            (Stretch::Fit(spots), Some(grids)) => self.bypass(grids, spots, items),
            (Stretch::Fit(_), None) => Ok(()),
        })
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
