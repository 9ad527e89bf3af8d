//! Batches from a format that hands over its own pieces: sheets, row groups, parts of a tree.

use std::sync::Mutex;

use super::batch::RecordCount;
use super::{Batch, Grids, Origin, Output, Pace, Packed, Part};
use crate::check::sieve::{self, GridStarts};
use crate::io::input::InputError;
use crate::io::queue::{Queue, lock};

/// The decoding of one piece, which needs no lock.
pub(crate) type Task<'a> = Box<dyn FnOnce(&mut Output) -> Result<(), InputError> + Send + 'a>;

/// Gives the next task, for about so many bytes of input. It is not asked again after the last.
pub(super) type NextTask<'a> =
    Box<dyn FnMut(usize) -> Result<Option<Task<'a>>, InputError> + Send + 'a>;

pub(super) struct TaskBody<'a> {
    supply: Mutex<Supply<'a>>,
    pub count: Queue<RecordCount>,
}

struct Supply<'a> {
    /// `None` once it has ended.
    next: Option<NextTask<'a>>,
    /// The second task is fetched with the first, to tell whether more threads are worth starting.
    second: Option<Task<'a>>,
    index: u64,
    bytes: u64,
}

/// Packed grids, and what the sieve saw in them.
pub(super) struct Sieved {
    packed: Box<Packed>,
    spots: Vec<GridStarts>,
    signs: Vec<u8>,
}

impl<'a> Supply<'a> {
    fn fetch(&mut self, pace: Pace) -> Option<Task<'a>> {
        let bytes = pace.bytes_after(self.bytes);
        self.bytes += bytes as u64;
        let task = self.next.as_mut()?(bytes);
        self.next.take_if(|_| !matches!(task, Ok(Some(_))));
        task.unwrap_or_else(|error| Some(Box::new(|_| Err(error))))
    }
}

impl<'a> TaskBody<'a> {
    pub(super) fn new(next: NextTask<'a>, count: RecordCount) -> Self {
        let supply = Mutex::new(Supply { next: Some(next), second: None, index: 0, bytes: 0 });
        Self { supply, count: Queue::new(count) }
    }

    pub(super) fn next<'b>(&self, pace: Pace, held: &'b mut Vec<Sieved>) -> Option<Batch<'b>> {
        // Freed first, so that the next piece lands in memory that is still in the cache.
        held.clear();
        let mut supply = lock(&self.supply);
        supply.next.as_ref().map(drop).or(supply.second.as_ref().map(drop))?;
        let (index, task) = (supply.index, supply.second.take().or_else(|| supply.fetch(pace)));
        if index == 0 {
            supply.second = supply.fetch(pace);
        }
        supply.index += 1;
        let is_last = supply.next.is_none() && supply.second.is_none();
        drop(supply);

        let mut output = Output::default();
        let error = task.and_then(|task| task(&mut output).err());
        let set_aside = |part| match part {
            Part::Packed(packed) if packed.frame.blank.puzzle.plain_boxes().is_some() => {
                held.push(Sieved::of(packed));
                None
            }
            other => Some(other),
        };
        let parts: Vec<Option<Part>> = output.parts.into_iter().map(set_aside).collect();
        let mut grids = held.iter().filter_map(Sieved::grids);
        self.count.take(index, |count| {
            let mut batch = (!count.has_failed).then(|| count.begin(index, is_last, None))?;
            for part in parts {
                match part {
                    Some(part) => count.add(part, &mut batch),
                    None => count.add_grids(grids.next()?, &mut batch),
                }
            }
            Some(count.end(batch, error))
        })?
    }
}

impl Sieved {
    fn of(packed: Box<Packed>) -> Self {
        let area = packed.frame.area();
        let spots = sieve::packed_spots(area, packed.puzzles.len() / area).collect();
        let (mut sieved, mut signs) = (Self { packed, spots, signs: Vec::new() }, Vec::new());
        sieved.grids().iter().for_each(|grids| sieve::sieve(&grids.batch, &mut signs));
        sieved.signs = signs;
        sieved
    }

    fn grids(&self) -> Option<Grids<'_>> {
        let Packed { frame, puzzles, answers, .. } = &*self.packed;
        let (shape, encoding) = (frame.blank.puzzle.plain_boxes()?, frame.encoding);
        let (answers, spots) = (answers.as_deref(), &self.spots[..]);
        let batch = sieve::GridView { shape, encoding, puzzles, answers, spots };
        Some(Grids { frame, batch, signs: &self.signs, origin: Origin::Packed(&self.packed) })
    }
}
