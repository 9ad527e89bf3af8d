//! What a run is asked to do.

use std::path::{Path, PathBuf};

use crate::judge::Claim;
use crate::model::FrontEnd;
use crate::questions::Questions;
use crate::read::ReadOptions;
use crate::solve::Limits;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub claim: Claim,
    pub limits: Limits,
    /// Whether findings may cost further searches.
    pub explain: bool,
    pub questions: Questions,
    pub front_end: FrontEnd,
    /// 0 for all cores.
    pub threads: usize,
    pub read: ReadOptions,
    /// Fail a record that repeats an earlier one.
    pub duplicates: bool,
    /// Only plain copies are duplicates.
    pub exact: bool,
    /// Files and folders whose puzzles no record may repeat.
    pub against: Vec<PathBuf>,
    /// A file of answers, paired with the records by position; `-` is standard input.
    pub answers: Option<PathBuf>,
    /// Pictures are read even in a folder or zip that has other grids.
    pub pictures: bool,
    /// Whether `.gitignore` and `.sudokuignore` leave files out of a folder.
    pub ignore_files: bool,
    /// Globs for more files to leave out.
    pub exclude: Vec<String>,
    /// Whether text for people names each file that was skipped.
    pub show_skipped: bool,
    /// How many records the inputs must hold.
    pub records: Option<u64>,
    /// Whether the results are being written to this file, which must then not be read.
    pub is_own_output: fn(&Path) -> bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            claim: Claim::default(),
            limits: Limits::default(),
            explain: true,
            questions: Questions::default(),
            front_end: FrontEnd::default(),
            threads: 0,
            read: ReadOptions::default(),
            duplicates: false,
            exact: false,
            against: Vec::new(),
            answers: None,
            pictures: false,
            ignore_files: true,
            exclude: Vec::new(),
            show_skipped: false,
            records: None,
            is_own_output: |_| false,
        }
    }
}

impl Settings {
    /// Without the options that are about a whole run's inputs.
    pub(crate) fn for_one_record(&self) -> Self {
        Self { against: Vec::new(), answers: None, records: None, ..self.clone() }
    }

    pub(crate) fn thread_count(&self) -> usize {
        const MOST_THREADS: usize = 256;
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads.min(MOST_THREADS),
        }
    }
}
