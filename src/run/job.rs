//! The unit of work that a thread takes, and how big it should be.

use super::grids::Grids;
use super::{Settings, Show};
use crate::model::Record;
use crate::read::InputError;

/// A source of jobs that several threads draw on.
pub(super) trait Feed: Sync {
    /// A thread's own buffers, which its job borrows.
    type Buffers: Default;

    /// Jobs are numbered from 0 without gaps. One that holds an error is the last.
    fn next<'a>(&'a self, buffers: &'a mut Self::Buffers) -> Option<Job<'a>>;

    /// Wakes any thread that waits in `next`, and hands out nothing more.
    fn close(&self);
}

pub(super) struct Job<'a> {
    pub index: u64,
    /// Counted from 1.
    pub first_record: u64,
    pub items: Vec<Item<'a>>,
    pub error: Option<InputError>,
    pub is_last: bool,
    /// How much of the input is done after this job, from 0 to 1.
    pub part: Option<f64>,
}

pub(super) enum Item<'a> {
    Record(Box<Record>),
    Grids(Grids<'a>),
    Description(String),
    Note(String),
}

impl Item<'_> {
    pub(super) fn records(&self) -> usize {
        match self {
            Self::Record(_) => 1,
            Self::Grids(grids) => grids.signs.len(),
            Self::Description(_) | Self::Note(_) => 0,
        }
    }
}

/// The size of each job, in bytes of input.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    most: usize,
    /// Set if threads search. Searches vary so much in cost that the last jobs must be small.
    searchers: Option<u64>,
    /// Jobs cost little beyond reading and sieving them.
    pub is_light: bool,
}

impl Pace {
    /// Small enough to stay in a core's cache between the read and the kernel.
    const QUIET: usize = 128 << 10;
    /// Findings can take a hundred times the room of their grids.
    const VERBOSE: usize = 8 << 10;
    const LEAST: usize = 512;

    pub(super) fn new(settings: &Settings, show: Show) -> Self {
        let threads = settings.thread_count();
        let verbose = matches!(show, Show::Reports | Show::Findings(_) | Show::Records(_));
        Self {
            most: if verbose { Self::VERBOSE } else { Self::QUIET },
            searchers: (settings.claim.expect.needs_search() && threads > 1)
                .then_some(threads as u64),
            is_light: !(verbose || settings.claim.expect.needs_search() || settings.duplicates),
        }
    }

    /// Where the input's length is known, jobs shrink towards its end.
    pub(super) fn bytes_before(self, left: u64) -> usize {
        self.part_of(left, 2)
    }

    /// Where it is not, any job may be the last, so jobs grow only slowly.
    pub(super) fn bytes_after(self, done: u64) -> usize {
        self.part_of(done, 8)
    }

    fn part_of(self, bytes: u64, jobs_per_thread: u64) -> usize {
        let Some(threads) = self.searchers else { return self.most };
        (bytes / (threads * jobs_per_thread)).clamp(Self::LEAST as u64, self.most as u64) as usize
    }
}
