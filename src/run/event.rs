//! What a run tells its caller.

use std::ops::ControlFlow;

use crate::error::Error;
use crate::model::Advice;
use crate::report::{Report, RowFormat, Totals};
use crate::setters::export::Export;

/// Which records a run shows. The rest are only counted, which is much faster.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Show {
    /// No record.
    Nothing,
    /// Reports on this many records that did not pass, and on each input's first record.
    FirstFailures(usize),
    /// A report on every record.
    Reports,
    /// The text that this function writes for each record that did not pass or was not wholly
    /// read. It is called on all threads.
    Findings(fn(&Report, &mut Vec<u8>)),
    /// The text that this function writes for every record.
    Records(fn(&Report, &mut Vec<u8>)),
    /// What `Records` would give for one of the command's formats, made faster.
    #[doc(hidden)]
    Rows(RowFormat),
    /// Each puzzle in another format. One that cannot be written is an [`Event::Error`].
    Export(Export),
    /// The text of some records, as they stood in the input.
    Keep {
        /// Whether those are the records that pass, or those that do not.
        passing: bool,
    },
}

/// One step of a run. Events come in input order, whatever the number of threads.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The text of one or more records, where [`Show`] asks for text.
    Text(&'a [u8]),
    /// The report on a record, where [`Show`] asks for reports.
    Report(Box<Report>),
    /// How an input is read.
    #[non_exhaustive]
    Description {
        /// The input's name.
        input: &'a str,
        /// Such as "CSV, puzzles in `quizzes`".
        text: &'a str,
        /// The options that the text names, as data.
        #[doc(hidden)]
        advice: &'a [Advice],
    },
    /// Something that the user should know about an input. It may come more than once.
    #[non_exhaustive]
    Note {
        /// The input's name.
        input: &'a str,
        /// Such as "-1 is read as a blank".
        text: &'a str,
        /// The options that the text names, as data.
        #[doc(hidden)]
        advice: &'a [Advice],
    },
    /// A file in a folder or an archive was left out, for this reason.
    Skipped(Error),
    /// Part of the job could not be done. The run goes on with the next input.
    Error(Error),
    /// More records have been judged.
    #[non_exhaustive]
    Progress {
        /// The totals so far.
        totals: &'a Totals,
        /// How much of the present input is done, from 0 to 1, if its length is known.
        part: Option<f64>,
    },
}

/// Takes events one at a time, from any thread. A break ends the run.
pub(crate) type Sink<'a> = &'a mut (dyn FnMut(Event<'_>) -> ControlFlow<()> + Send);
