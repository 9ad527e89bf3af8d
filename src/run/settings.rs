//! What a run is asked to do.

use crate::judge::Claim;
use crate::read::ReadOptions;
use crate::report::Report;
use crate::solve::Limits;

#[derive(Clone, Debug)]
pub struct Settings {
    pub claim: Claim,
    pub limits: Limits,
    /// Whether findings may cost further searches.
    pub explain: bool,
    /// 0 for all cores.
    pub threads: usize,
    pub read: ReadOptions,
    /// Fail a record that repeats an earlier one.
    pub duplicates: bool,
    /// Only plain copies are duplicates.
    pub exact: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            claim: Claim::default(),
            limits: Limits::default(),
            explain: true,
            threads: 0,
            read: ReadOptions::default(),
            duplicates: false,
            exact: false,
        }
    }
}

impl Settings {
    pub(crate) fn thread_count(&self) -> usize {
        const MOST_THREADS: usize = 256;
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(MOST_THREADS),
        }
    }
}

/// Which records the caller sees. The rest are only counted, which is much faster.
#[derive(Clone, Copy, Debug)]
pub enum Show {
    Nothing,
    /// Reports on this many records that did not pass, and on each input's first record.
    FirstFailures(usize),
    /// A report on every record.
    Reports,
    /// Text for each record that did not pass or was not wholly read.
    Findings(fn(&Report, &mut Vec<u8>)),
    /// Text for every record.
    Records(fn(&Report, &mut Vec<u8>)),
    /// The records that pass, or those that do not, as they stood.
    Keep {
        passing: bool,
    },
}
